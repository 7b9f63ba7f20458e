-- Runs the motor of the entity's joint from an action. With no key down, the motor holds still.
---@class scenes.Lever: tumble.Behaviour
---@field action string
---@field speed number
local Lever = { props = { action = "moveX", speed = 1 } }

function Lever:update() self.entity.Joint2D.motorTargetVel = self.world.input:axis(self.action) * self.speed end

return Lever
