-- Turns on the spot until the hero takes it.

---@class Gem: tumble.Behaviour
local Gem = {}

function Gem:update(dt) self.entity:turn(2 * dt) end

---@param other tumble.Entity
function Gem:onSensorEnter(other)
  if not other:hasTag("hero") then return end
  self.world:emit("gemTaken")
  self.entity:destroy()
end

return Gem
