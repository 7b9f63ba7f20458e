local Hero = require "scripts.hero"
local effects = require "lib.effects"

---@class ember.Coin: tumble.Behaviour
local Coin = {}

-- Neighbours turn one after another.
function Coin:start() self.entity.SpriteAnimator.time = -self.entity.Transform.x / 160 % 1 end

---@param other tumble.Entity
function Coin:onSensorEnter(other)
  if not Hero.of(other) then return end
  effects.burst(self.world, "glint", 10, self.entity)
  effects.sound(self.world, "coin")
  self.world:emit("coinTaken", {})
  self.entity:destroy()
end

return Coin
