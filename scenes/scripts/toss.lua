-- Throws every body with a tag into the air when jump is pressed.
---@class scenes.Toss: tumble.Behaviour
---@field tag string
---@field speed number
local Toss = { props = { tag = "", speed = 1 } }

function Toss:update()
  if not self.world.input:pressed("jump") then return end
  for _, entity in ipairs(self.world:tagged(self.tag)) do
    local spin = 8 * math.random() - 4
    if entity.RigidBody2D then
      entity.RigidBody2D.vy, entity.RigidBody2D.angularVel = -self.speed, spin
    else
      entity.RigidBody3D.vy, entity.RigidBody3D.avz = self.speed, spin
    end
  end
end

return Toss
