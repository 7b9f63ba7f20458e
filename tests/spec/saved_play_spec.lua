-- A world that is saved in mid-play goes on as the first does.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

local function reload(world)
  local folder =
    scratch.folder { ["game.json"] = '{ "layers": ["Default", "A", "B"], "ignore": [["A", "Default"]] }' }
  world:save(folder .. "/saved.json")
  return tumble.load(folder .. "/saved.json"), folder
end

local function assertAlike(world, again, ticks, tolerance, label)
  world:step(ticks)
  again:step(ticks)
  for _, entity in ipairs(world:tagged("watched")) do
    local a, b = { entity:worldPosition() }, { again:find(entity.id):worldPosition() }
    for axis = 1, #a do
      assert.near(
        a[axis],
        b[axis],
        tolerance,
        ("%s, %s at tick %d"):format(label or "", entity.id, world.tick)
      )
    end
  end
end

local function watch(fields, id)
  fields.id, fields.tags = id, { "watched" }
  return fields
end

-- Each builds something about `x`, and may return what to do to it just before the save.
local EXHIBITS = {}

function EXHIBITS.ignoring(stage, x, id, random)
  local shelf = stage:wall { x = x, y = 3, halfW = 2 }
  stage:box(watch({ x = x, y = 5 + 9 * random() }, id)):ignore(shelf)
end

function EXHIBITS.layers(stage, x, id, random)
  stage:wall { x = x, y = 3, halfW = 2, physicsLayer = "B" }
  stage:box(watch({ x = x, y = 5 + 9 * random(), physicsLayer = "A" }, id))
  stage.world:setLayersCollide("A", "B", false)
  stage.world:setLayersCollide("A", "Default", true)
end

function EXHIBITS.oneWay(stage, x, id, random)
  if stage.dimensions == 3 then return end
  stage:wall { x = x, y = 3, sy = -1, halfW = 2, halfH = 0.1, oneWay = true }
  local jumper = stage:box(watch({ x = x, y = 1, halfH = 1, fixedRotation = true }, id))
  stage:body(jumper).vy = 6.5 + random()
end

function EXHIBITS.animated(stage, x, id, random)
  local lift = stage:box { x = x, y = 1, halfW = 4, halfD = 4, bodyType = "kinematic", friction = 1 }
  local animator = lift:add("Animator", {
    mode = "pingPong",
    tracks = {
      {
        field = "Transform.y",
        ease = "sine",
        keys = { { time = 0, value = 1 }, { time = 2 + random(), value = 6 } },
      },
    },
  })
  stage:box(watch({ x = x, y = 2 }, id))
  return function()
    if lift.Transform.y < 2.5 and random() < 0.5 then animator.time = 2 end -- a cut, to well clear of its load
  end
end

function EXHIBITS.target(stage, x, id, random)
  local bat = stage:box { x = x, y = 0.6, bodyType = "kinematic" }
  stage:ball(watch({ x = x + 1.005, y = 0.5 }, id))
  return function() bat.Transform.x = x + 0.03 + 0.05 * random() end
end

function EXHIBITS.pusher(stage, x, id)
  local ram = stage:box { x = x, y = 0.6, bodyType = "kinematic" }
  local keys = { { time = 0, value = x }, { time = 0.5, value = x + 2 } }
  local animator = ram:add(
    "Animator",
    { mode = "once", playing = false, tracks = { { field = "Transform.x", keys = keys } } }
  )
  stage:ball(watch({ x = x + 1.005, y = 0.5 }, id))
  return function() animator.playing = true end
end

function EXHIBITS.force(stage, x, id, random)
  local ball = stage:ball(watch({ x = x, y = 0.5, mass = 1 }, id))
  return function() ball:applyForce(0, 200 + 200 * random(), stage.dimensions == 3 and 0 or nil) end
end

function EXHIBITS.stack(stage, x, id)
  for level = 1, 6 do
    stage:box(watch({ x = x, y = level - 0.5 }, id .. level))
  end
end

function EXHIBITS.float(stage, x, id, random)
  stage
    :wall({ x = x, y = 3, halfW = 5, halfH = 3, halfD = 5, isSensor = true })
    :add("Fluid" .. stage.dimensions .. "D")
  stage:box(watch({ x = x, y = 7, halfW = 1, rz = random(), density = 0.4 }, id))
end

function EXHIBITS.vehicle(stage, x, id, random)
  if stage.dimensions == 2 then return end
  local car =
    stage:box(watch({ x = x, y = 0.9, z = -30, halfW = 0.9, halfH = 0.25, halfD = 2, mass = 1000 }, id))
  car:add("Vehicle3D", { throttle = 0.3 + 0.3 * random(), steer = random() - 0.5 })
  stage:box(watch({ x = x, y = 1.4, z = -30, halfH = 0.25, mass = 600, friction = 2 }, id .. "cargo"))
end

Stage.each(describe, function(newStage)
  local function newGame()
    local stage = newStage(nil, { layers = { "Default", "A", "B" }, ignore = { { "A", "Default" } } })
    stage:floor { halfW = 500, halfD = 500 }
    return stage
  end

  it("a busy world goes on alike, whenever it is saved", function()
    for seed = 1, 20 do
      local stage, x, lastActs = newGame(), -100, {}
      local dice = tumble.world { seed = seed }
      local function random() return dice:random() end
      for name, build in tumble.sortedPairs(EXHIBITS) do
        x = x + 20
        lastActs[#lastActs + 1] = build(stage, x, name, random)
      end
      stage:step(seed * 6)
      for _, act in ipairs(lastActs) do
        act()
      end
      local again = reload(stage.world)
      -- Contacts start cold, which may leave a rolling ball 1 cm/s out.
      for _, ticks in ipairs { 1, 9, 50, 60 } do
        assertAlike(stage.world, again, ticks, 0.01 + 0.01 * (again.tick + ticks) / 60, "seed " .. seed)
      end
    end
  end)

  it("a sleeper sleeps on, unless an edit has taken its support away", function()
    local stage = newGame()
    local shelf, box = stage:wall { id = "shelf", y = 2 }, stage:box { id = "box", y = 3 }
    stage:box { y = 9, gravityScale = 0 }:ignore(shelf)
    stage:settle(box)
    local again, folder = reload(stage.world)
    again:step(3)
    assert.is_true(stage:body(again:find("box")).isSleeping)

    local text =
      scratch.read(folder .. "/saved.json"):gsub('"shelf"', '"moved"', 1):gsub('"y":%s*2%f[^%d.]', '"x": 9')
    scratch.write(folder, "edited.json", text)
    again = tumble.load(folder .. "/edited.json")
    again:step(120)
    assert.near(0.5, again:find("box").Transform.y, 0.01)
  end)
end, { "wide" })

it("the editor opens a scene with a state, and keeps that when it saves", function()
  local Workbench = require "tests.spec.support.workbench"
  finally(Workbench.closeAll)
  local world = tumble.world()
  world
    :spawn({ id = "it", RigidBody2D = {}, Collider2D = {} })
    :ignore(world:spawn { Transform = { y = 200 }, Collider2D = {} })
  local _, folder = reload(world)
  local bench = Workbench.open { ["scene.json"] = scratch.read(folder .. "/saved.json") }
  local again = tumble.load(bench:select("it"):set("Transform", "x", 5):run("file.save").folder)
  again:step(90)
  assert.same({ 5, true }, { again:find("it").Transform.x, again:find("it").Transform.y > 500 })
end)

it("a scene's state that is damaged is refused, with each place", function()
  local folder = scratch.folder {
    ["scene.json"] = [=[{ "entities": [], "state": { "ignoring": [["a"]], "pasing": [],
      "motion": [{ "force": [1] }, { "id": "a", "rested": -1 }] } }]=],
  }
  scratch.fails(
    function() tumble.load(folder .. "/scene.json") end,
    "state.ignoring[0]: must be a pair",
    'did you mean "passing"',
    'state.motion[0]: needs the "id"',
    "state.motion[0].force: must be a list of 3",
    "state.motion[1].rested: must be from 0"
  )
end)
