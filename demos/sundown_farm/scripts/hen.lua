-- Potters about near where she starts, and runs from the farmer and the truck.
local farm = require "lib.farm"
local space = require "lib.space"

---@class farm.Hen: tumble.Behaviour
local Hen = {}

function Hen:start()
  self.figure, self.home = assert(self.entity:find("figure")), { self.entity:worldPosition() }
  self.yaw, self.pace = 6 * math.random(), 0
  self:every(0.4, function() self:decide() end)
end

function Hen:decide()
  local threat = assert(self.world:find("farmer") or self.world:find("truck"))
  local x, _, z = self.entity:worldPosition()
  if space.distance(threat, x, z) < 2.5 then
    if self.pace < 1 then farm.sound(self.world, self.entity, "cluck", 0.6) end
    self.entity.CharacterController3D.jump = self.pace < 1
    self.yaw, self.pace = space.yawOf(x - threat.Transform.x, z - threat.Transform.z), 1
  elseif self.pace == 1 or math.random() < 0.3 then
    self.yaw = space.yawOf(self.home[1] - x, self.home[3] - z) + 3 * math.random() - 1.5
    self.pace = math.random() < 0.5 and 0.25 or 0
  end
end

function Hen:update()
  local legs, pose, time = self.entity.CharacterController3D, self.figure.Transform, self.world.time
  legs.moveX, legs.moveZ = space.turned(self.yaw, self.pace, 0)
  pose.ry = pose.ry + 0.2 * space.turnBetween(pose.ry, self.yaw)
  pose.rz = self.pace > 0 and 0.15 * math.sin(time * 18) or 0
end

return Hen
