-- The player's ship. Its rotation is locked, so only aim turns it, and ccd keeps a dash out of the rocks.
local effects = require "scripts.effects"
local hulls = require "scripts.hulls"
local plane = require "scripts.plane"

local DASH_TIME, MERCY_TIME, TURN_RATE = 0.25, 0.4, 22

---@class hollow.Ship: tumble.Behaviour
---@field health number
---@field maxHealth number
---@field hullNumber integer
---@field dashSpeed number
---@field dashRecharge number seconds
---@field sinceDash number
---@field sinceHurt number
---@field untilLoaded number
local Ship = {
  props = {
    health = 100,
    maxHealth = 100,
    hullNumber = 1,
    dashSpeed = 1600,
    dashRecharge = 1.2,
    sinceDash = 10,
    sinceHurt = 10,
    untilLoaded = 0,
  },
}

function Ship:start()
  self.jet = assert(self.entity:find("jet"))
  self.bullets = assert(self.world:find("bullets")).script --[[@as hollow.Bullets]]
  self:wear(self.hullNumber)
end

---The body stays the same one, so it keeps its velocity.
---@param number integer
function Ship:wear(number)
  local hull, entity = hulls[number], self.entity
  self.hullNumber, self.hull = number, hull
  entity.Collider2D.points, entity.Collider2D.density = hull.outline, hull.density
  entity.Renderable2D.image = "images/" .. hull.name .. ".png"
  self.jet.Renderable2D.color, self.jet.Particles2D.color = hull.color, hull.color
end

function Ship:swap()
  self:wear(self.hullNumber % #hulls + 1)
  effects.bloom(self.world, self.entity.Transform, "ring", self.hull.color, 190)
  effects.sound(self.world, "swap.wav", self.entity.Transform)
end

---@param angle number
function Ship:dash(angle)
  local body, place = self.entity.RigidBody2D, self.entity.Transform
  body.vx, body.vy = self.dashSpeed * math.cos(angle), self.dashSpeed * math.sin(angle)
  self.sinceDash = 0
  effects.sparks(self.world, place, self.hull.color, 24, 420)
  effects.sound(self.world, "dash.wav", place)
end

---@param dt number
function Ship:fly(dt)
  local input, body = self.world.input, self.entity.RigidBody2D
  local x, y = input:axis("moveX"), input:axis("moveY")
  local thrust = math.sqrt(x * x + y * y)
  local speed, grip = self.hull.speed / math.max(thrust, 1), self.hull.grip * dt
  body.vx, body.vy = body.vx + (x * speed - body.vx) * grip, body.vy + (y * speed - body.vy) * grip
  self.jet.Particles2D.rate = self.sinceDash < DASH_TIME and 500 or 25 + 110 * math.min(thrust, 1)
  if input:pressed("dash") and self.sinceDash >= self.dashRecharge then
    self:dash(thrust > 0 and math.atan2(y, x) or self.entity.Transform.rz)
  end
end

---@return number angle
---@return boolean isFiring the right stick fires as it aims
function Ship:readAim()
  local input, place = self.world.input, self.entity.Transform
  local x, y = input:axis("aimX"), input:axis("aimY")
  if x ~= 0 or y ~= 0 then return math.atan2(y, x), true end
  if input:device() == "pad" then
    x, y = input:axis("moveX"), input:axis("moveY")
  else
    x, y = input:pointerWorld()
    x, y = x - place.x, y - place.y
  end
  return (x ~= 0 or y ~= 0) and math.atan2(y, x) or place.rz, input:down("fire")
end

function Ship:fire()
  local hull, place = self.hull, self.entity.Transform
  for _, spread in ipairs(hull.volley) do
    self.bullets:fire(hull.bullet, plane.along(place, place.rz + spread, 20))
  end
  self.untilLoaded = hull.reload
  effects.bloom(self.world, plane.along(place, place.rz, 34), "glow", hull.color, 5 * hull.bullet.width)
  effects.sound(self.world, hull.name .. ".wav", place)
  effects.shake(self.world, hull.bullet.damage / 2)
end

---@param dt number
function Ship:update(dt)
  local place = self.entity.Transform
  self.sinceDash, self.sinceHurt = self.sinceDash + dt, self.sinceHurt + dt
  self.untilLoaded = self.untilLoaded - dt
  if self.world.input:pressed("swap") then self:swap() end
  self:fly(dt)
  local aim, isFiring = self:readAim()
  place.rz = place.rz + plane.turn(place.rz, aim) * TURN_RATE * dt
  if isFiring and self.untilLoaded <= 0 then self:fire() end
  self.entity.Effect2D.flash = 1 - self.sinceHurt / MERCY_TIME
end

---@param damage number
function Ship:hurt(damage)
  if self.sinceDash < DASH_TIME or self.sinceHurt < MERCY_TIME then return end
  local world, place = self.world, self.entity.Transform
  self.health, self.sinceHurt = math.max(0, self.health - damage * (1 - self.hull.armour)), 0
  effects.sound(world, "hurt.wav", place)
  effects.shake(world, 12)
  world.input:rumble(0.6, 0.2)
  if self.health > 0 then return end
  effects.explode(world, place, self.hull.color, 70)
  self.entity:destroy()
  world:emit("shipLost")
end

---@param other tumble.Entity
---@param contact tumble.Contact
function Ship:onCollisionEnter(other, contact)
  if contact.speed > 120 then
    effects.sparks(self.world, contact, "#8fb4ff", 12, contact.speed / 2)
    effects.sound(self.world, "thud.wav", contact)
    effects.shake(self.world, contact.speed / 100)
  end
  if other.alive and other.Collider2D.physicsLayer == "Enemy" then self:hurt(15) end
end

return Ship
