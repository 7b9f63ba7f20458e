-- A ball that the keys roll and make jump.
---@class scenes.Roller: tumble.Behaviour
---@field spin number radians a second
---@field jumpSpeed number
local Roller = { props = { spin = 14, jumpSpeed = 520 } }

function Roller:update()
  local input, body = self.world.input, self.entity.RigidBody2D
  if input:down("moveX") then body.angularVel = input:axis("moveX") * self.spin end
  if input:pressed("jump") and #self.entity:touching() > 0 then body.vy = -self.jumpSpeed end
end

return Roller
