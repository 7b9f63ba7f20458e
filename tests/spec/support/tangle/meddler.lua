-- Calls the API at random, and more so while "poke" is held.
local ledger = require "ledger"

local Meddler = { props = { made = {}, cancels = {} } }

local function pick(list) return list[math.random(math.max(#list, 1))] end
local function near(reach) return (2 * math.random() - 1) * reach end
local function suffix(entity) return entity:hasTag "flat" and "2D" or "3D" end

local function toggle(entity, trait, fields)
  if entity[trait] then return entity:remove(trait) end
  entity:add(trait, fields)
end

local function spawn(self)
  local isFlat = math.random(2) == 1
  local definition = { tags = { isFlat and "flat" or "solid" }, Script = { path = "mote.lua" } }
  definition.Transform = isFlat and { x = near(90), y = 200 + near(40) } or { x = near(1), y = 2 + near(1) }
  definition[isFlat and "RigidBody2D" or "RigidBody3D"] = { ccd = math.random(4) == 1 }
  definition[isFlat and "Collider2D" or "Collider3D"] = { shape = pick { "box", "capsule" } }
  if #self.world:tagged(definition.tags[1]) < 12 then
    table.insert(self.made, self.world:spawn(definition))
  end
end

local function keep(self, cancel) table.insert(self.cancels, cancel) end

local MOVES = {
  spawn,
  spawn,
  spawn,
  function(_, entity) entity:destroy() end,
  function(_, entity) entity:addTag("tag" .. math.random(3)) end,
  function(_, entity) entity["Collider" .. suffix(entity)].restitution = math.random() end,
  function(_, entity) toggle(entity, "RigidBody" .. suffix(entity)) end,
  function(_, entity) toggle(entity, "Script", { path = "mote.lua", props = { hits = 5 } }) end,
  function(_, entity) toggle(entity, "Joint" .. suffix(entity), { type = "spring" }) end,
  function(_, entity) entity.Transform.rz = near(3) end,
  function(_, entity) ledger.byEntity[entity] = (ledger.byEntity[entity] or 0) + 1 end,
  function(self, entity) self.world:spawn({ Transform = { x = 1 } }, entity) end,
  function(self, entity)
    local other = pick(self.made)
    if other.alive and other ~= entity then entity:ignore(other) end
  end,
  function(self, entity)
    keep(
      self,
      entity:on(pick { "collisionStay", "collisionExit" }, function(_, _, hit) ledger.add(hit.depth) end)
    )
  end,
  function(self)
    local bump, read = ledger.counter(math.random(5))
    keep(self, self:every(0.05 * math.random(4), bump))
    keep(self, self:after(0.05 * math.random(9), function() ledger.add(read()) end))
  end,
  function(self)
    local point = setmetatable({ x = near(9), y = 1 }, ledger.Point)
    keep(
      self,
      self.world:system { priority = 90 + math.random(99), update = function() ledger.add(point:size()) end }
    )
  end,
  function(self)
    for _ = 1, 4 do
      local cancel = #self.cancels > 0 and table.remove(self.cancels, math.random(#self.cancels))
      if cancel then cancel() end
    end
  end,
  function(_, entity)
    if entity.script and entity.script.stopHearing then entity.script.stopHearing() end
  end,
  function(self) self.world:emit("ping", { size = math.random(9) }) end,
  function(self) self.world:setLayersCollide("Default", "Other", math.random(2) == 1) end,
  function(self) self.world.progress:set("visits", self.world.progress:get("visits", 0) + 1) end,
  function(self) self.world.strategy = pick { "standard", "standard", "simplified" } end,
  function(self) self.world.score = (self.world.score or 0) + 1 end,
  function() rawset(_G, "total" .. math.random(3), math.random(2) == 1 and ledger.sum() or nil) end,
  function() ledger.notes[pick { "a", "b", "c", 1, 2.5, true }] = pick { {}, "\0\255é", 1 / 3, false } end,
  function(self, entity)
    ledger.add(self.world:predict(function(world)
      spawn(self)
      world:step(2)
      local height = entity.Transform.y
      entity:destroy()
      return height
    end))
  end,
  function(self)
    if math.random(6) == 1 then self.world:loadScene("yard.json", { sum = ledger.sum() }) end
  end,
}

function Meddler:update()
  local world = self.world
  for _ = 1, world.input:down "poke" and 4 or 1 do
    local entity = pick(self.made)
    if entity and entity.alive then
      ledger.add(ledger.byEntity[entity] or 0)
      pick(MOVES)(self, entity)
    else
      spawn(self)
    end
  end
  if #self.made > 20 then ledger.add(#table.remove(self.made, 1).tags) end
  for key, note in pairs(ledger.notes) do
    ledger.add(#tostring(key) + #type(note))
  end
  ledger.add((rawget(_G, "total2") or 0) + (world.score or 0) + (world.sceneData.sum or 0))
  ledger.add(world.progress:get("visits", 0) + (world.input:pressed "poke" and 1 or 0))
  world:emit("sum", { sum = ledger.sum() })
end

return Meddler
