local Hero = require "scripts.hero"
local effects = require "lib.effects"

---@class ember.Mushroom: tumble.Behaviour
---@field speed number at which it throws the hero
local Mushroom = { props = { speed = 460 } }

---@param other tumble.Entity
function Mushroom:onSensorEnter(other)
  local hero = Hero.of(other)
  if not hero then return end
  hero:bounce(self.speed)
  local wobble = assert(self.entity:find("cap")).Animator
  wobble.time, wobble.playing = 0, true
  effects.burst(self.world, "glint", 8, self.entity)
  effects.sound(self.world, "spring")
end

return Mushroom
