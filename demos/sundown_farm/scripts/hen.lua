-- Strolls from one patch of feed to another, runs from the farmer and the truck, and goes home at dusk.
-- She only chooses where to go: her NavigationAgent3D finds the way.
local farm = require "lib.farm"

local STROLL, DASH = 0.9, 3.2 -- m/s

---@class farm.Hen: tumble.Behaviour
---@field appetite number seconds for which she will still peck where she is
---@field isAfraid boolean
local Hen = { props = { isAfraid = false } }

function Hen:start()
  self.appetite = 3 + 5 * math.random()
  self:after(0.1, function() self.entity.ModelAnimator.time = 3 * math.random() end) -- so that no two peck in step
  self:every(0.4, function() self:decide(0.4) end)
end

---@param speed number
---@param x number
---@param z number
function Hen:go(speed, x, z)
  self.entity.CharacterController3D.speed = speed
  self.entity:walkTo(x, self.entity.Transform.y, z)
end

---@param threat tumble.Entity
function Hen:flee(threat)
  local here, there = self.entity.Transform, threat.Transform
  if not self.isAfraid then
    farm.sound(self.world, self.entity, "cluck", 0.6)
    self.entity.CharacterController3D.jump = true
  end
  local away = math.atan2(here.z - there.z, here.x - there.x)
  self:go(DASH, here.x + 3 * math.cos(away), here.z + 3 * math.sin(away))
  self.appetite = 1
end

---@param dt number
function Hen:decide(dt)
  local world, place = self.world, self.entity.Transform
  local threat = assert(world:find("farmer") or world:find("truck"))
  local isAfraid = farm.distance(threat, place.x, place.z) < 2.5
  if isAfraid then
    self:flee(threat)
  elseif self.entity.NavigationAgent3D.state ~= "moving" then
    self.appetite = self.appetite - dt
  end
  self.isAfraid = isAfraid
  if self.appetite > 0 then return end

  local isDusk = farm.script(world, "sky").isDusk
  local spots = world:tagged(isDusk and "roost" or "feed")
  local x, _, z = spots[math.random(#spots)]:worldPosition()
  self:go(STROLL, x + 2 * math.random() - 1, z + 2 * math.random() - 1)
  self.appetite = 3 + 5 * math.random()
end

return Hen
