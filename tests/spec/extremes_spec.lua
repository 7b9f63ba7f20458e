-- Every number at the ends of its range, in random mixtures. Both libraries abort on what they dislike, so
-- whatever the schema lets in has to be safe. TUMBLE_EXTREMES sets how many seeds run.
local Stage = require "tests.spec.support.stage"
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local scratch = require "tests.spec.support.scratch"
local C = require("tumble.ffi.library").C

local SEEDS = tonumber(os.getenv("TUMBLE_EXTREMES")) or 40

local function scramble(world, entity, name, odds)
  for _, key in ipairs(schema.traits[name].fieldNames) do
    local field, choices = schema.traits[name].fields[key], { true, false }
    if field.type == C.TB_FIELD_NUMBER then
      choices = { field.min, field.max, field.max / 1e3, math.max(field.min, 1e-300), math.max(field.min, 0) }
    end
    if field.type == C.TB_FIELD_CHOICE then
      choices = {}
      while field.choices[#choices].name ~= nil do
        choices[#choices + 1] = ffi.string(field.choices[#choices].name)
      end
    end
    local isChoice = field.type == C.TB_FIELD_CHOICE
    if
      key ~= "solver"
      and not field.read_only
      and (isChoice or field.type == C.TB_FIELD_NUMBER or field.type == C.TB_FIELD_BOOL)
      and world:random(isChoice and 2 or odds) == 1
    then
      local ok, message = pcall(function() entity[name][key] = choices[world:random(#choices)] end)
      assert(ok or isChoice, message)
    end
  end
end

local function run(newStage, seed)
  local stage = newStage(nil, { seed = seed })
  local world, entities = stage.world, { stage:floor() }
  local points = stage.dimensions == 2 and { 0, 0, 1, 0, 1, 1, 0.5, 0.2 }
    or { 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0 }
  for i = 1, 6 do
    entities[i + 1] =
      stage:box { x = i / 4, y = i / 2, points = points, parent = i == 6 and entities[2] or nil }
    if i % 2 == 0 then entities[i + 1]:add(stage.Joint, { entityB = entities[i] }) end
  end
  for _, trait in ipairs { "ForceField", "Fluid" } do
    stage
      :wall({ halfW = 9, halfH = 1.2, isSensor = true, points = points })
      :add(trait .. stage.dimensions .. "D")
  end
  entities[#entities + 1] = stage:character("capsule", { moveX = 1, pushMass = 1 })
  for _ = 1, 4 do
    for entity in world:each("Transform") do
      for _, name in ipairs(schema.traitNames) do
        if entity[name] then scramble(world, entity, name, 6 + seed % 30) end
      end
    end
    stage:step(5)
    stage:query("explode", { 0, 1, 0 }, world:random(2) == 1 and 2 or 1e7, 10)
    stage:query("raycastAll", { 0, 9, 0 }, { 0.1, -1, 0 }, { solid = false })
  end
  -- A scene loads only if every field is finite and in range.
  local path = scratch.folder() .. "/scene.json"
  world:save(path)
  require("tumble").load(path):destroy()
  world:destroy()
end

Stage.each(describe, function(newStage)
  it("the ends of every range abort nothing, and leave a world that can be saved and loaded", function()
    scratch.quietly(finally)
    for seed = 1, SEEDS do
      run(newStage, seed)
      scratch.clean()
    end
  end)
end)
