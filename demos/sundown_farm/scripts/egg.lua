-- Is gathered when the farmer touches it.
local farm = require "lib.farm"

---@class farm.Egg: tumble.Behaviour
local Egg = {}

---@param other tumble.Entity
function Egg:onSensorEnter(other)
  if other.id ~= "farmer" then return end
  local x, y, z = self.entity:worldPosition()
  farm.script(self.world, "dust"):sparkle(x, y, z)
  self.entity:destroy()
end

return Egg
