-- Walks where the camera looks, crouches, and picks things up.
local farm = require "lib.farm"
local space = require "lib.space"

local TALL, LOW = 0.5, 0.15 -- half heights of the capsule
local REACH = { shape = "sphere", radius = 1.25 }
local TRUCK_REACH = 3.2

---@class farm.Farmer: tumble.Behaviour
---@field yaw number the way that they face
---@field isCrouched boolean
---@field held? tumble.Entity
---@field offered? tumble.Entity what "use" would take: a prop, or the truck
local Farmer = { props = { yaw = 0, isCrouched = false } }

function Farmer:start() self.lens = assert(self.world:find("camera")).Camera3D end

---@param dt number
function Farmer:walk(dt)
  local input, legs = self.world.input, self.entity.CharacterController3D
  local x, z = space.turned(self.lens.yaw, -input:axis("moveZ"), input:axis("moveX"))
  local push = math.sqrt(x * x + z * z)
  local pace = (self.isCrouched and 0.45 or 1) / math.max(1, push)
  legs.moveX, legs.moveZ = x * pace, z * pace

  local isAiming = self.held or self.lens.mode == "firstPerson"
  local wanted = isAiming and self.lens.yaw or push > 0 and space.yawOf(x, z) or self.yaw
  self.yaw = self.yaw + space.turnBetween(self.yaw, wanted) * 14 * dt

  if input:pressed("jump") and not self.isCrouched then
    legs.jump = true
    if legs.grounded then farm.sound(self.world, self.entity, "jump") end
  end
end

function Farmer:crouch()
  local wanted = self.world.input:down("crouch")
  -- `resize` refuses where there is no room, so they stay low until they are out.
  if wanted ~= self.isCrouched and self.entity:resize(wanted and LOW or TALL) then
    self.isCrouched = wanted
  end
end

---@return tumble.Entity?
function Farmer:findNearest()
  local x, y, z = self.entity:worldPosition()
  local dx, dz = space.turned(self.yaw, 0.5, 0)
  local nearest, least = nil, math.huge
  for _, other in ipairs(self.world:overlap3D(REACH, x + dx, y, z + dz)) do
    local distance = space.distance(other, x + dx, z + dz)
    if other:hasTag("portable") and distance < least then
      nearest, least = other, distance
    end
  end
  local truck = assert(self.world:find("truck"))
  return nearest or space.distance(truck, x, z) < TRUCK_REACH and truck or nil
end

---@return number x, number y, number z where a prop is carried
function Farmer:hands()
  local x, y, z = self.entity:worldPosition()
  local isInView = self.lens.mode == "firstPerson"
  local dx, dz = space.turned(self.yaw, isInView and 1.4 or 0.85, 0.45)
  return x + dx, y + ((self.isCrouched or isInView) and 0.1 or 0.35), z + dz
end

---@return number vx, number vy, number vz of the held prop, if it were thrown now
function Farmer:aim()
  local speed = assert(self.held).script.throwSpeed
  local rise = self.lens.pitch + (self.lens.mode == "firstPerson" and 0.2 or 0.36)
  local vx, vz = space.turned(self.lens.yaw, speed * math.cos(rise), 0)
  return vx, speed * math.sin(rise), vz
end

function Farmer:handle()
  local input = self.world.input
  self.offered = not self.held and self:findNearest() or nil
  if self.held and input:pressed("throw") then
    farm.sound(self.world, self.entity, "throw")
    self.held.script:release(self:aim())
  elseif input:pressed("use") then
    if self.held then
      self.held.script:release(0, 0, 0)
    elseif self.offered then
      self.offered.script:take(self)
    end
  end
end

---@param dt number
function Farmer:update(dt)
  if farm.isPlaying(self.world) then
    self:crouch()
    self:walk(dt)
    self:handle()
  else
    local legs = self.entity.CharacterController3D
    legs.moveX, legs.moveZ = 0, 0
  end
end

return Farmer
