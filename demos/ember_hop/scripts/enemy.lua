-- Paces to and fro. It pops when it is landed on, and douses the hero from any other side.
local Hero = require "scripts.hero"
local effects = require "lib.effects"

---@class ember.Enemy: tumble.Behaviour
---@field speed number
---@field range number how far it strays from its place on the map
---@field flies boolean
local Enemy = { props = { speed = 22, range = 32, flies = false } }

local BOUNCE, HIGH_BOUNCE = 200, 320

function Enemy:start()
  self.home, self.heading = self.entity.Transform.x, -1
end

---@return boolean
function Enemy:mustTurn()
  local x, y = self.entity:worldPosition()
  if (self.entity.Transform.x - self.home) * self.heading > self.range then return true end
  if self.flies then return false end
  local ahead = x + 8 * self.heading
  local wall, floor = self.world:pointQuery2D(ahead, y), self.world:pointQuery2D(ahead, y + 10)
  return not floor or wall ~= nil and not wall:hasTag("hero")
end

function Enemy:update()
  local body, sprite = self.entity.RigidBody2D, self.entity.SpriteAnimator
  if sprite.finished then return self.entity:destroy() end
  if sprite.clip == "pop" then return end
  if self:mustTurn() then self.heading = -self.heading end
  body.vx, sprite.mirrored = self.speed * self.heading, self.heading < 0
  if self.flies then body.vy = 10 * math.cos(3 * self.world.time) end
end

---@param other tumble.Entity
function Enemy:onSensorEnter(other)
  local hero = Hero.of(other)
  if not hero then return end
  -- Close calls go to the player.
  local height = self.entity.Transform.y - other.Transform.y
  if height < (hero.fallSpeed > 0 and 0 or 7) then return hero:douse() end

  hero:bounce(hero.controller.jumpHeld and HIGH_BOUNCE or BOUNCE)
  self.entity:remove("Collider2D")
  self.entity.SpriteAnimator.clip, self.entity.RigidBody2D.vx = "pop", 0
  effects.burst(self.world, "splash", 16, self.entity)
  effects.shake(self.world, 1.5)
  effects.sound(self.world, "stomp")
  self.world:emit("stomped", {})
end

return Enemy
