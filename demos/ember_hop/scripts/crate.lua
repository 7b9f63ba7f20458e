-- A crate that is lost in the water comes back, since the way on may need it.
local effects = require "lib.effects"

---@class ember.Crate: tumble.Behaviour
local Crate = {}

function Crate:start() self.home = { self.entity:worldPosition() } end

---@param other tumble.Entity
function Crate:onSensorEnter(other)
  if not other:hasTag("water") then return end
  effects.burst(self.world, "splash", 24, self.entity)
  effects.sound(self.world, "splash")
  self:after(1, function()
    self.entity:teleport(self.home[1], self.home[2] - 40)
    self.entity.Transform.rz = 0
    effects.burst(self.world, "dust", 16, self.entity)
  end)
end

return Crate
