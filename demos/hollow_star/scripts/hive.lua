-- A hive keeps its swarm up to strength, and the citadel shut.
local Brood = require "scripts.brood"
local effects = require "scripts.effects"
local tumble = require "tumble"

---@class hollow.Hive: tumble.Behaviour
---@field health number
---@field maxHealth number
---@field swarm integer
---@field clearing number how far the asteroids keep off
local Hive = { props = { health = 90, maxHealth = 90, swarm = 120, clearing = 330 } }

function Hive:start()
  self.brood = Brood.new(self.world, self.entity)
  self:run(function()
    for hatched = 1, math.huge do
      self.brood:hatch(self.swarm)
      tumble.wait(hatched < self.swarm and self.world.dt or 0.2)
    end
  end)
end

---@param damage number
function Hive:hurt(damage)
  self.health = self.health - damage
  if self.health > 0 then return end
  local world, place = self.world, self.entity.Transform
  effects.explode(world, place, "#ff4f8b", 110)
  world:spawn { prefab = "prefabs/repair.json", Transform = { x = place.x, y = place.y } }
  self.brood:perish()
  self.entity:destroy()
  world:emit("scored", { points = 500 })
  world:emit("hiveDestroyed", { left = #world:tagged("hive") })
end

return Hive
