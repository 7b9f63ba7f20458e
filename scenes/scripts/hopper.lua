-- Jumps from each landing to the next one up, and starts again from the top.
---@class scenes.Hopper: tumble.Behaviour
---@field jumpSpeed number
---@field jumps integer
local Hopper = { props = { jumpSpeed = 480, jumps = 2 } }

function Hopper:start()
  local x, y = self.entity:worldPosition()
  local jumped = 0
  self:every(1.5, function()
    jumped = (jumped + 1) % (self.jumps + 1)
    if jumped == 0 then
      self.entity:teleport(x, y)
    else
      self.entity.RigidBody2D.vy = -self.jumpSpeed
    end
  end)
end

return Hopper
