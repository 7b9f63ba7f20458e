-- Poses the farmer's body and limbs by what the farmer is doing.
local farm = require "lib.farm"

local STRIDE = 2.4 -- radians of the walk cycle in a metre

---@class farm.Figure: tumble.Behaviour
local Figure = {}

function Figure:start()
  self.farmer, self.parts = assert(self.entity.parent), {}
  for _, name in ipairs { "body", "leftArm", "rightArm", "leftLeg", "rightLeg" } do
    self.parts[name] = assert(self.farmer:find(name))
  end
  self.cycle, self.wasGrounded = 0, true
end

---Eases a part toward an angle; above 0 swings a limb forward.
---@param name string
---@param angle number
function Figure:swing(name, angle)
  local pose = self.parts[name].Transform
  pose.rx = pose.rx + (angle - pose.rx) * 0.35
end

---@param size number
function Figure:kickDust(size)
  local x, y, z = self.farmer:worldPosition()
  farm.script(self.world, "dust"):puff(x, y - self.farmer.Collider3D.halfHeight - 0.3, z, size)
  farm.sound(self.world, self.farmer, "step", size * 2.5)
end

---@param dt number
function Figure:update(dt)
  local farmer, legs = assert(self.farmer.script), self.farmer.CharacterController3D
  local speed = math.sqrt(legs.velX ^ 2 + legs.velZ ^ 2)
  local steps = math.floor(self.cycle / math.pi)
  self.cycle = self.cycle + speed * STRIDE * dt
  if legs.grounded and not self.wasGrounded then self:kickDust(0.35) end
  if legs.grounded and math.floor(self.cycle / math.pi) > steps then self:kickDust(0.16) end
  self.wasGrounded = legs.grounded

  local stride = legs.grounded and math.sin(self.cycle) * math.min(0.85, speed / 5) or 0.7
  local squat = farmer.isCrouched and 1 or 0
  local hasWon = farm.script(self.world, "game").state == "won"
  local raised = hasWon and 2.8 + 0.3 * math.sin(self.world.time * 10) or farmer.held and 1.5
  self:swing("body", -1.0 * squat - 0.025 * speed)
  self:swing("leftLeg", stride - 0.95 * squat)
  self:swing("rightLeg", -stride - 0.95 * squat)
  self:swing("leftArm", (raised or -stride) + 1.3 * squat)
  self:swing("rightArm", (raised or stride) + 1.3 * squat)

  local pose = self.entity.Transform
  pose.ry, pose.y = farmer.yaw, -0.17 + 0.06 * squat + 0.05 * math.abs(stride)
end

return Figure
