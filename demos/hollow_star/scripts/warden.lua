-- The boss. It sleeps, and cannot be hurt, until the citadel is sealed.
local Brood = require "scripts.brood"
local effects = require "scripts.effects"
local plane = require "scripts.plane"
local tumble = require "tumble"

local SPOKES = 6

---@type hollow.BulletKind
local SLOW = { color = "#ff3f8b", speed = 200, life = 5, damage = 10, width = 38, isHostile = true }
---@type hollow.BulletKind
local FAST = { color = "#ff8a2a", speed = 340, life = 3, damage = 12, width = 34, isHostile = true }

---@class hollow.Warden: tumble.Behaviour
---@field health number
---@field maxHealth number
---@field isAwake boolean
local Warden = { props = { health = 380, maxHealth = 380, isAwake = false } }

function Warden:start()
  self.eye, self.brood = assert(self.entity:find("eye")), Brood.new(self.world, self.entity)
  self.bullets = assert(self.world:find("bullets")).script --[[@as hollow.Bullets]]
  self.gaze = 0
  self.world:on("sealed", function() self:wake() end)
end

function Warden:wake()
  self.isAwake, self.eye.Renderable2D.color = true, "#ffffff"
  self.stopAttacking = self:run(function()
    tumble.wait(1.2)
    while true do
      for _, attack in ipairs { self.spiral, self.summon, self.fans, self.rings } do
        attack(self)
        tumble.wait(0.3 + 0.9 * self.health / self.maxHealth)
      end
    end
  end)
end

---@param kind hollow.BulletKind
---@param count integer
---@param first number angle
---@param gap number from each to the next
function Warden:volley(kind, count, first, gap)
  local place = self.entity.Transform
  for i = 0, count - 1 do
    self.bullets:fire(kind, plane.along(place, first + i * gap, 130))
  end
  effects.sound(self.world, "spit.wav", place)
end

function Warden:spiral()
  local body = self.entity.RigidBody2D
  body.angularVel = body.angularVel > 0 and -0.7 or 0.7
  for _ = 1, 18 do
    self:volley(SLOW, SPOKES, self.entity.Transform.rz, 2 * math.pi / SPOKES)
    tumble.wait(0.2)
  end
end

function Warden:summon()
  for _ = 1, 30 do
    self.brood:hatch(45)
    tumble.wait(0.03)
  end
end

function Warden:fans()
  for _ = 1, 4 do
    self:volley(FAST, 5, self.gaze - 0.44, 0.22)
    tumble.wait(0.55)
  end
end

function Warden:rings()
  for ring = 1, 3 do
    self:volley(SLOW, 24, ring * math.pi / 24, 2 * math.pi / 24)
    tumble.wait(0.8)
  end
end

function Warden:update()
  local ship, place = self.world:find("ship"), self.entity.Transform
  if ship and self.isAwake then self.gaze = plane.angle(place, ship.Transform) end
  self.eye.Transform.rz = self.gaze - place.rz
end

---@param damage number
function Warden:hurt(damage)
  if not self.isAwake then return end
  self.health = math.max(0, self.health - damage)
  if self.health == 0 then self:run(function() self:die() end) end
end

function Warden:die()
  local world, place = self.world, self.entity.Transform
  self.isAwake = false
  self.stopAttacking()
  self.brood:perish()
  for _ = 1, 9 do
    effects.explode(world, plane.along(place, 2 * math.pi * math.random(), 85), "#ff4f8b", 40)
    tumble.wait(0.14)
  end
  effects.explode(world, place, "#ffc45e", 170)
  world:spawn { prefab = "prefabs/star.json", Transform = { x = place.x, y = place.y } }
  world:emit("scored", { points = 3000 })
  world:emit("wardenDestroyed")
  self.entity:destroy()
end

return Warden
