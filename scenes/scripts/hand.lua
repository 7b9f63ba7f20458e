-- Drags the body under the pointer, by a drag joint.
---@class scenes.Hand: tumble.Behaviour
---@field dimensions 2|3
---@field depth number how far along the pointer's ray a 3D body is held
local Hand = { props = { dimensions = 2 } }

local STRENGTH = 20 -- times the body's weight

---@return number x
---@return number y
---@return number? z
function Hand:pointer()
  if self.dimensions == 2 then return self.world.input:pointerWorld() end
  local x, y, z, dx, dy, dz = self.world:screenRay(self.world.input:pointer())
  return x + dx * self.depth, y + dy * self.depth, z + dz * self.depth
end

---@return tumble.Entity?
function Hand:pick()
  if self.dimensions == 2 then return self.world.input:pick2D() end
  local hit = self.world.input:pick3D()
  self.depth = hit and hit.distance or 0
  return hit and hit.entity
end

---@param trait string
function Hand:grab(trait)
  local body = self:pick()
  while body and not (body.RigidBody2D or body.RigidBody3D) do
    body = body.parent
  end
  if not body then return end
  -- The joint's end is a child that lies under the pointer.
  self.grip = self.world:spawn {}
  self.grip:teleport(self:pointer())
  self.grip.parent = body
  local weight = body:mass() * (self.dimensions == 2 and 981 or 9.81)
  self.grip:add(trait, { type = "drag", motorMaxForce = STRENGTH * weight })
end

function Hand:update()
  local input, trait = self.world.input, "Joint" .. self.dimensions .. "D"
  if input:pressed("grab") and not self.grip then self:grab(trait) end
  if not self.grip then return end
  if not input:down("grab") then
    self.grip:destroy()
    self.grip = nil
    return
  end
  local joint, x, y, z = self.grip[trait], self:pointer()
  joint.targetX, joint.targetY = x, y
  if z then joint.targetZ = z end
end

return Hand
