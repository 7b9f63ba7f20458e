-- Turns on the spot until the marble takes it.

---@class Gem: tumble.Behaviour
local Gem = {}

function Gem:update(dt) self.entity.Transform.ry = self.entity.Transform.ry + 2 * dt end

---@param other tumble.Entity
function Gem:onSensorEnter(other)
  if not other:hasTag("marble") then return end
  self.world:emit("gemTaken")
  self.entity:destroy()
end

return Gem
