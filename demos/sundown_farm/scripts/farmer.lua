-- Walks where the camera looks, crouches, and picks things up.
local farm = require "lib.farm"

-- The half height of the capsule, the share of the top speed, and the clips with the pace that each suits.
local STANDING = { halfHeight = 0.5, pace = 1, blend = { idle = 0, walk = 1.5, run = 5.5 } }
local CROUCHED = { halfHeight = 0.15, pace = 0.45, blend = { crouch = 0, sneak = 2.5 } }
local REACH = { shape = "sphere", radius = 1.25 }
local TRUCK_REACH = 3.2

---@class farm.Farmer: tumble.Behaviour
---@field isCrouched boolean
---@field fallSpeed number
---@field held? tumble.Entity
---@field offered? tumble.Entity what "use" would take: a prop, or the truck
local Farmer = { props = { isCrouched = false, fallSpeed = 0 } }

function Farmer:start() self.lens = assert(self.world:find("camera")).Camera3D end

---@param ahead number
---@param right number
---@return number x, number z on the level, as the camera is turned
function Farmer:fromCamera(ahead, right)
  local sin, cos = math.sin(self.lens.yaw), math.cos(self.lens.yaw)
  return right * cos - ahead * sin, -right * sin - ahead * cos
end

---@param dt number
function Farmer:walk(dt)
  local input, legs, place = self.world.input, self.entity.CharacterController3D, self.entity.Transform
  local x, z = self:fromCamera(-input:axis("moveZ"), input:axis("moveX"))
  local push = math.sqrt(x * x + z * z)
  local pace = (self.isCrouched and CROUCHED or STANDING).pace / math.max(1, push)
  legs.moveX, legs.moveZ = x * pace, z * pace

  -- The CharacterAnimator3D turns her the way that she walks. To aim, she turns with the camera.
  if self.lens.mode == "firstPerson" then
    self.entity:setHeading(self.lens.yaw)
  elseif self.held and push == 0 then
    x, z = self:fromCamera(1, 0)
    self.entity:turnToward(place.x + x, place.y, place.z + z, 12 * dt)
  end

  if input:pressed("jump") and not self.isCrouched then
    legs.jump = true
    if legs.grounded then farm.sound(self.world, self.entity, "jump") end
  end
end

function Farmer:crouch()
  local wanted = self.world.input:down("crouch")
  local stance = wanted and CROUCHED or STANDING
  -- `resize` refuses where there is no room, so she stays low until she is out.
  if wanted ~= self.isCrouched and self.entity:resize(stance.halfHeight) then
    self.isCrouched, self.entity.ModelAnimator.blend = wanted, stance.blend
  end
end

---@param size number
function Farmer:kickDust(size)
  local x, y, z = self.entity:worldPosition()
  farm.puff(self.world, x, y + 0.05, z, size)
  farm.sound(self.world, self.entity, "step", size * 2.5)
end

function Farmer:onClipEvent() self:kickDust(0.16) end

---@return tumble.Entity?
function Farmer:findNearest()
  local x, y, z = self.entity:toWorld(0, 0.8, -0.5)
  local nearest, least = nil, math.huge
  for _, other in ipairs(self.world:overlap3D(REACH, x, y, z)) do
    if other:hasTag("portable") and farm.distance(other, x, z) < least then
      nearest, least = other, farm.distance(other, x, z)
    end
  end
  local truck, place = assert(self.world:find("truck")), self.entity.Transform
  return nearest or farm.distance(truck, place.x, place.z) < TRUCK_REACH and truck or nil
end

---@param prop? tumble.Entity
function Farmer:hold(prop)
  self.held = prop
  if prop then
    self.entity:play("carry", { upper = true, loop = true })
  elseif self.entity.alive then
    self.entity.ModelAnimator.upperClip = ""
  end
end

---@param size number how far the prop's middle is from the hand that it rests on
---@return number x, number y, number z where it is carried
function Farmer:hands(size)
  if self.lens.mode == "firstPerson" then
    return self.entity:toWorld(0.45, self.isCrouched and 0.6 or 1, -1.4)
  end
  local x, y, z = self.entity:nodePosition("hand.R")
  local dx, dy, dz = self.entity:directionToWorld(0.4 * size, size, -0.05 - 0.3 * size)
  return x + dx, y + dy, z + dz
end

---@return number vx, number vy, number vz of the held prop, if it were thrown now
function Farmer:aim()
  local speed = assert(self.held).script.throwSpeed
  local rise = self.lens.pitch + (self.lens.mode == "firstPerson" and 0.2 or 0.36)
  local vx, vz = self:fromCamera(speed * math.cos(rise), 0)
  return vx, speed * math.sin(rise), vz
end

function Farmer:handle()
  local input = self.world.input
  -- Ten looks a second are enough for the prompt.
  if input:pressed("use") or self.world.tick % 6 == 0 then
    self.offered = not self.held and self:findNearest() or nil
  end
  if self.held and input:pressed("throw") then
    farm.sound(self.world, self.entity, "throw")
    self.held.script:release(self:aim())
    self.entity:play("throw", { upper = true })
  elseif input:pressed("use") then
    if self.held then
      self.held.script:release(self.entity:directionToWorld(-0.6, 1, -2.2))
    elseif self.offered then
      self.offered.script:take(self)
    end
  end
end

---@param dt number
function Farmer:update(dt)
  local legs = self.entity.CharacterController3D
  if legs.grounded and self.fallSpeed > 3 then self:kickDust(0.35) end
  self.fallSpeed = -legs.velY
  if farm.isPlaying(self.world) then
    self:crouch()
    self:walk(dt)
    self:handle()
  else
    legs.moveX, legs.moveZ = 0, 0
  end
end

return Farmer
