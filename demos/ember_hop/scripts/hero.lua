-- What the controller leaves to a game: squash, dust, sounds, weight, and getting wet.
local effects = require "lib.effects"

---@class ember.Hero: tumble.Behaviour
---@field isDoused boolean
---@field squash number above 0 it is wide and low
local Hero = { props = { isDoused = false, squash = 0, fallSpeed = 0 } }

local WEIGHT = 2200 -- as a force
local FALL_GRAVITY = 1.3 -- a jump feels firmer when it comes down faster than it went up
local HARD_LANDING = 120

function Hero:start()
  self.controller = self.entity.CharacterController2D
  self.sprite, self.glow = assert(self.entity:find("sprite")), assert(self.entity:find("glow"))
end

---@param dt number
function Hero:update(dt)
  local controller = self.controller
  if self.isDoused then
    controller.moveX, controller.jump = 0, false
    return
  end
  if controller.isJumping and not self.wasJumping then self:onJump() end
  if controller.grounded then self:onGround() end
  self.wasJumping, self.fallSpeed = controller.isJumping, controller.velY
  controller.gravityScale = controller.velY > 0 and FALL_GRAVITY or 1

  -- Only the sprite is scaled, so the collider keeps its size.
  self.squash = self.squash * math.exp(-11 * dt)
  self.sprite.Transform.sx, self.sprite.Transform.sy = 1 + self.squash, 1 - self.squash
  self.glow.Renderable2D.opacity = 0.32 + 0.04 * math.sin(11 * self.world.time)
end

function Hero:onJump()
  self.squash = -0.35
  effects.burst(self.world, "dust", 5, self.sprite)
  effects.sound(self.world, "jump", { pitch = 0.95 + 0.1 * math.random() })
end

function Hero:onGround()
  if self.fallSpeed > HARD_LANDING then
    self.squash = self.fallSpeed / 800
    effects.burst(self.world, "dust", 9, self.sprite)
    effects.sound(self.world, "land")
  elseif math.abs(self.controller.velX) > 60 and self.world.tick % 12 == 0 then
    effects.burst(self.world, "dust", 1, self.sprite)
    effects.sound(self.world, "step", { volume = 0.4, pitch = 0.8 + 0.4 * math.random() })
  end
  -- A character puts no weight on its ground, and the bridge should sag.
  local ground = self.entity:ground()
  local plank = ground and ground.parent
  if plank and plank:hasTag("plank") then plank:applyForce(0, WEIGHT) end
end

---@param other tumble.Entity
function Hero:onSensorEnter(other)
  if not other.alive then return end -- a coin hears first, and is gone
  if other:hasTag("water") then
    effects.burst(self.world, "splash", 24, self.entity)
    effects.sound(self.world, "splash")
  end
  if other:hasTag("hazards") then self:douse() end
end

---@param speed number
function Hero:bounce(speed)
  self.entity:launch(self.controller.velX, -speed)
  self.squash = -0.4
end

function Hero:douse()
  if self.isDoused then return end
  self:setDoused(true)
  self.entity:launch(0, 0)
  effects.shake(self.world, 4)
  self.world.input:rumble(0.7, 0.25)
  effects.sound(self.world, "douse")
  self.world:emit("doused", {})
end

---@param x number
---@param y number
function Hero:rekindle(x, y)
  self:setDoused(false)
  self.entity:teleport(x, y)
  self:bounce(180)
  effects.burst(self.world, "sparks", 16, self.entity)
  effects.sound(self.world, "kindle", { pitch = 1.5, volume = 0.6 })
end

---@param isDoused boolean
function Hero:setDoused(isDoused)
  self.isDoused, self.controller.gravityScale = isDoused, isDoused and 0 or 1
  self.sprite.CharacterAnimator2D.active = not isDoused
  self.sprite.SpriteAnimator.clip = isDoused and "doused" or "idle"
  self.glow.Renderable2D.visible, self.glow.Particles2D.rate = not isDoused, isDoused and 0 or 9
end

function Hero:cheer()
  self.sprite.SpriteAnimator.clip = "cheer"
  self:every(0.7, function() self:bounce(170) end)
end

---@param entity tumble.Entity
---@return ember.Hero? # its behaviour, if it is the hero and alight
function Hero.of(entity)
  local hero = entity:hasTag("hero") and entity.script --[[@as ember.Hero]]
  return hero and not hero.isDoused and hero or nil
end

return Hero
