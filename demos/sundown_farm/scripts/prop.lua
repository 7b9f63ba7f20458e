-- Something to carry, throw or knock over. It stays a dynamic body when held, so it never passes through a wall.
local farm = require "lib.farm"

local GRIP = 18 -- how briskly it follows the hands, in 1/s
local SNAG = 2.5 -- it is dropped if something holds it this far from them

---@class farm.Prop: tumble.Behaviour
---@field name string
---@field sound string
---@field size number from its middle to its underside
---@field throwSpeed number
---@field slack number how far it may shift and still count as in place
---@field comesBack boolean whether it returns to where it began when it is left lying elsewhere
---@field isJointed boolean whether its siblings hang from it
---@field carrier? farm.Farmer
local Prop = {
  props = {
    name = "",
    sound = "thud",
    size = 0.3,
    throwSpeed = 7,
    slack = 0.5,
    comesBack = false,
    isJointed = false,
  },
}

function Prop:start()
  self.home, self.releasedAt = { self.entity:worldPosition() }, 0
  if not self.comesBack then return end
  self:every(1, function()
    local isLeft = not self.carrier and self.world.time > self.releasedAt + 3
    if isLeft and self:isToppled() then self.entity:teleport(unpack(self.home)) end
  end)
end

---@return boolean
function Prop:isToppled()
  local _, y = self.entity:worldPosition()
  return y < self.home[2] - self.slack or farm.distance(self.entity, self.home[1], self.home[3]) > self.slack
end

---@return tumble.Entity[]
function Prop:parts() return self.isJointed and assert(self.entity.parent):children() or { self.entity } end

---@param farmer tumble.Entity
---@param isIgnored boolean
function Prop:passThrough(farmer, isIgnored)
  for _, part in ipairs(self:parts()) do
    part:ignore(farmer, isIgnored)
  end
end

---@param farmer farm.Farmer
function Prop:take(farmer)
  if self.cancelSettling then self.cancelSettling() end
  self.carrier = farmer
  farmer:hold(self.entity)
  self:passThrough(farmer.entity, true)
  farm.sound(self.world, self.entity, "lift")
  self.cancelCarrying = self:every(self.world.dt, function() self:follow(farmer) end)
end

---@param farmer farm.Farmer
function Prop:follow(farmer)
  local x, y, z = farmer:hands(self.size)
  if farm.distance(self.entity, x, z) > SNAG then return self:release(0, 0, 0) end
  local body, px, py, pz = self.entity.RigidBody3D, self.entity:worldPosition()
  local vx, vy, vz = farmer.entity:velocity()
  body.vx, body.vy, body.vz = vx + (x - px) * GRIP, vy + (y - py) * GRIP, vz + (z - pz) * GRIP
  body.avx, body.avy, body.avz = body.avx * 0.7, body.avy * 0.7, body.avz * 0.7
end

---@param vx number
---@param vy number
---@param vz number
function Prop:release(vx, vy, vz)
  local body, farmer = self.entity.RigidBody3D, assert(self.carrier)
  body.vx, body.vy, body.vz = vx, vy, vz
  self.carrier, self.releasedAt = nil, self.world.time
  farmer:hold(nil)
  self.cancelCarrying()
  self.cancelSettling = self:after(0.4, function()
    if farmer.entity.alive then self:passThrough(farmer.entity, false) end
  end)
end

---@param _ tumble.Entity
---@param contact tumble.Contact
function Prop:onCollisionEnter(_, contact)
  if contact.speed < 1.5 then return end
  farm.sound(self.world, self.entity, self.sound, math.min(1, contact.speed / 6))
  farm.puff(self.world, contact.x, contact.y, contact.z, math.min(0.35, contact.speed / 25))
end

return Prop
