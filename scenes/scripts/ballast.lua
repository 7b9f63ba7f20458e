-- Makes the body heavier until its joint breaks, and then hangs it up again.
local tumble = require "tumble"

---@class scenes.Ballast: tumble.Behaviour
---@field rate number kilograms a second
local Ballast = { props = { rate = 1 } }

function Ballast:start()
  local entity = self.entity
  local body, joint = entity.RigidBody2D or entity.RigidBody3D, entity.Joint2D or entity.Joint3D
  local home, mass = { entity:worldPosition() }, body.mass
  self:run(function()
    while true do
      while not joint.isBroken do
        tumble.wait(0.1)
        body.mass = body.mass + 0.1 * self.rate
      end
      tumble.wait(2)
      entity:teleport(home[1], home[2], entity.Joint3D and home[3] or nil)
      body.mass, joint.isBroken = mass, false
    end
  end)
end

return Ballast
