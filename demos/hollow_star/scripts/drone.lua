-- One of the swarm: a kinematic sensor that circles its home, and turns on the ship when it comes near.
local effects = require "scripts.effects"
local plane = require "scripts.plane"

local TURN_RATE, STING = 2.6, 7

---@type hollow.BulletKind
local SPIT = { color = "#ff8a4a", speed = 300, life = 2.6, damage = 9, width = 34, isHostile = true }

---@class hollow.Drone: tumble.Behaviour
---@field home tumble.Entity
---@field health number
---@field speed number
---@field points integer
---@field reload number seconds between shots, or 0 for no gun
---@field repairChance number
local Drone = { props = { health = 1, speed = 210, points = 10, reload = 0, repairChance = 0.015 } }

function Drone:start()
  self.ship, self.place, self.body = self.world:find("ship"), self.entity.Transform, self.entity.RigidBody2D
  -- No two are alike, so the swarm spreads out without its members looking at each other.
  self.orbit, self.sight = math.random(150, 420), math.random(180, 560)
  self.speed = self.speed * (0.75 + 0.5 * math.random())
  if self.reload > 0 then self:every(self.reload + math.random(), function() self:spit() end) end
end

---@param range number
---@return hollow.Point? # where the ship is, if it is that near
function Drone:spotShip(range)
  local ship = self.ship and self.ship.alive and self.ship.Transform
  return ship and plane.distance(self.place, ship) < range and ship or nil
end

function Drone:spit()
  local ship = self:spotShip(560)
  if not ship then return end
  assert(self.world:find("bullets")).script:fire(
    SPIT,
    plane.along(self.place, plane.angle(self.place, ship), 20)
  )
  effects.sound(self.world, "spit.wav", self.place)
end

---@return number angle
function Drone:chooseHeading()
  local ship = self.reload == 0 and self:spotShip(self.sight)
  if ship then return plane.angle(self.place, ship) end
  local home = self.home.Transform
  local tooFar = (plane.distance(self.place, home) - self.orbit) / 80
  return plane.angle(self.place, home) - math.pi / 2 + math.atan(tooFar)
end

function Drone:update()
  local place, body = self.place, self.body
  if not self.home.alive then return end
  local turn = plane.turn(place.rz, self:chooseHeading())
  body.angularVel = math.max(-TURN_RATE, math.min(TURN_RATE, 6 * turn))
  body.vx, body.vy = self.speed * math.cos(place.rz), self.speed * math.sin(place.rz)
end

function Drone:burst()
  effects.explode(self.world, self.entity.Transform, "#ff4f8b", self.entity.Collider2D.radius)
  self.entity:destroy()
end

---@param damage number
function Drone:hurt(damage)
  self.health = self.health - damage
  if self.health > 0 then return end
  self.world:emit("scored", { points = self.points })
  if math.random() < self.repairChance then
    local place = self.entity.Transform
    self.world:spawn { prefab = "prefabs/repair.json", Transform = { x = place.x, y = place.y } }
  end
  self:burst()
end

---The layers let only the ship in.
---@param ship tumble.Entity
function Drone:onSensorEnter(ship)
  if ship.alive then ship.script:hurt(STING) end
  self:burst()
end

return Drone
