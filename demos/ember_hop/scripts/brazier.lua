-- Catches fire as the hero passes. Each is a checkpoint, but for the beacon, which is the goal.
local Hero = require "scripts.hero"
local effects = require "lib.effects"

---@class ember.Brazier: tumble.Behaviour
---@field isGoal boolean
---@field size number of its fire
local Brazier = { props = { isGoal = false, size = 1 } }

---@param other tumble.Entity
function Brazier:onSensorEnter(other)
  if not Hero.of(other) then return end
  local world, entity = self.world, self.entity
  entity:remove("Collider2D")
  entity.SpriteAnimator.clip, entity.Particles2D.rate = "lit", 6 * self.size ^ 2
  world:spawn({ prefab = "prefabs/glow.json", Transform = { sx = self.size, sy = self.size } }, entity)
  effects.burst(world, "sparks", 30 * self.size, entity)
  effects.shake(world, self.size)
  effects.sound(world, "kindle")
  local x, y = entity:worldPosition()
  world:emit(self.isGoal and "beaconLit" or "brazierLit", { x = x, y = y })
end

return Brazier
