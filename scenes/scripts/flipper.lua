-- Drives the entity's hinge onto one limit while an action is held, and back onto the other when it is not.
---@class scenes.Flipper: tumble.Behaviour
---@field action string
---@field spin number radians a second
local Flipper = { props = { action = "jump", spin = 20 } }

function Flipper:update()
  self.entity.Joint2D.motorTargetVel = self.world.input:down(self.action) and self.spin or -self.spin / 2
end

return Flipper
