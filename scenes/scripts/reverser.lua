-- Turns the entity's motor round at intervals.
---@class scenes.Reverser: tumble.Behaviour
---@field period number seconds
local Reverser = { props = { period = 2 } }

function Reverser:start()
  local joint = self.entity.Joint2D or self.entity.Joint3D
  self:every(self.period, function()
    joint.motorTargetVel, joint.motorTargetPos = -joint.motorTargetVel, -joint.motorTargetPos
  end)
end

return Reverser
