-- Takes the farmer in, drives, and lets them out where there is room.
local farm = require "lib.farm"

local FARMER = { shape = "capsule", radius = 0.37, halfHeight = 0.5 }
local EXITS = { { -1.7, 0 }, { 1.7, 0 }, { 0, 2.8 }, { 0, -2.8 }, { 0, 0 } } -- its own x and z; last, the roof

---@class farm.Truck: tumble.Behaviour
---@field isDriven boolean
local Truck = { props = { name = "truck", isDriven = false } }

function Truck:start()
  self.driver, self.secondsOver = assert(self.entity:find("driver")), 0
  self:every(0.1, function() self:raiseDust() end)
end

---@param isDriven boolean
function Truck:setDriven(isDriven)
  self.isDriven, self.driver.Renderable3D.visible = isDriven, isDriven
  farm.sound(self.world, self.entity, "door")
end

---@param farmer farm.Farmer
function Truck:take(farmer)
  farmer.entity:destroy()
  self:setDriven(true)
  self.engine = self.world.sound:play("sounds/engine.wav", { loop = true, volume = 0.5, at = self.entity })
end

---@return number? x, number? y, number? z
function Truck:findExit()
  local world, x, y, z = self.world, self.entity:worldPosition()
  for _, exit in ipairs(EXITS) do
    local dx, _, dz = self.entity:directionToWorld(exit[1], 0, exit[2])
    local reach = math.sqrt(dx * dx + dz * dz)
    local wall = reach > 0
      and world:raycast3D(x, y + 1, z, dx, 0, dz, { maxDistance = reach, exclude = self.entity })
    local floor = world:shapeCast3D(FARMER, x + dx, y + 2.5, z + dz, 0, -1, 0, { maxDistance = 6 })
    if not wall and floor and floor.distance > 0 then
      return floor.x, floor.y - FARMER.halfHeight - FARMER.radius, floor.z
    end
  end
end

function Truck:letOut()
  local x, y, z = self:findExit()
  if not x then return end
  self.world:spawn {
    id = "farmer",
    prefab = "prefabs/farmer.json",
    Transform = { x = x, y = y, z = z, ry = self.entity:heading() },
  }
  self:setDriven(false)
  self.engine:stop(0.3)
end

function Truck:raiseDust()
  local speed = math.abs(self.entity.Vehicle3D.speed)
  if speed < 3 then return end
  for _, name in ipairs { "rearLeft", "rearRight" } do
    local wheel = assert(self.entity:find(name)).Wheel3D
    local size = math.min(0.6, 0.15 + speed / 45 + math.abs(wheel.slip) / 10)
    if wheel.contact then farm.puff(self.world, wheel.contactX, wheel.contactY, wheel.contactZ, size) end
  end
end

---Puts it back on its wheels once it has lain on its side or its roof for a while.
---@param dt number
function Truck:recover(dt)
  local _, uprightness = self.entity:up()
  self.secondsOver = uprightness < 0.5 and self.secondsOver + dt or 0
  if self.secondsOver < 2 then return end
  local pose = self.entity.Transform
  pose.rx, pose.ry, pose.rz = 0, self.entity:heading(), 0
  self.entity:teleport(pose.x, pose.y + 1, pose.z)
end

---@param dt number
function Truck:update(dt)
  local input, vehicle = self.world.input, self.entity.Vehicle3D
  self:recover(dt)
  if self.isDriven and farm.isPlaying(self.world) then
    vehicle.throttle, vehicle.steer, vehicle.brake =
      input:axis("pedal"), input:axis("moveX"), input:axis("jump")
    if input:pressed("use") then self:letOut() end
  else
    vehicle.throttle, vehicle.brake = 0, 1
  end
  if self.isDriven then
    self.engine:set { pitch = 1 + math.abs(vehicle.speed) / 9 + math.abs(vehicle.throttle) / 5 }
  end
end

---@param _ tumble.Entity
---@param contact tumble.Contact
function Truck:onCollisionEnter(_, contact)
  if not self.isDriven or contact.speed < 3 then return end
  farm.script(self.world, "camera"):shake(math.min(0.3, contact.speed / 40))
  farm.sound(self.world, self.entity, "door", contact.speed / 8)
end

return Truck
