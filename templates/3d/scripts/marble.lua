-- Pushes the marble where the player steers, and brings it back from a fall.

---@class Marble: tumble.Behaviour
---@field push number m/s²
---@field jumpSpeed number m/s
local Marble = { props = { push = 9, jumpSpeed = 5 } }

function Marble:start()
  self.homeX, self.homeY, self.homeZ = self.entity:worldPosition()
end

function Marble:update()
  local input, marble = self.world.input, self.entity
  local force = self.push * marble:mass()
  marble:applyForce(input:axis("moveX") * force, 0, input:axis("moveZ") * force)
  if input:pressed("jump") and #marble:touching() > 0 then marble.RigidBody3D.vy = self.jumpSpeed end
  if marble.Transform.y < -8 then
    marble:teleport(self.homeX, self.homeY, self.homeZ)
    self.world:emit("fell")
  end
end

return Marble
