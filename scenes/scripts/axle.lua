-- Drives a wheel joint's motor from the keys. With no key down it is a light brake.
---@class scenes.Axle: tumble.Behaviour
---@field spin number radians a second
---@field torque number
local Axle = { props = { spin = 20, torque = 30000 } }

function Axle:update()
  local input, joint = self.world.input, self.entity.Joint2D
  local brakes = input:down("jump")
  joint.motorTargetVel = brakes and 0 or input:axis("moveX") * self.spin
  joint.motorMaxForce = (brakes or input:down("moveX")) and self.torque or self.torque / 8
end

return Axle
