-- Is gathered when the farmer touches it.
local farm = require "lib.farm"

---@class farm.Egg: tumble.Behaviour
local Egg = {}

---@param other tumble.Entity
function Egg:onSensorEnter(other)
  if other.id ~= "farmer" then return end
  farm.sparkle(self.world, self.entity:worldPosition())
  self.entity:destroy()
end

return Egg
