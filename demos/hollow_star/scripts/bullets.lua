-- Every bullet in flight. None is an entity: each casts a ray along its travel in each tick, so it cannot
-- pass through anything, however fast it is.
local effects = require "scripts.effects"

---@class hollow.BulletKind
---@field color string
---@field speed number
---@field life number seconds
---@field damage number
---@field width number
---@field length? number without it, the bullet is a ball
---@field pierces? boolean it flies on through sensors
---@field isHostile? boolean

---@class hollow.Bullet
---@field kind hollow.BulletKind
---@field x number
---@field y number
---@field angle number
---@field life number

local PLAYER_TARGETS, ENEMY_TARGETS = { "Enemy", "Rock", "Wall" }, { "Ship", "Rock", "Wall" }

---@class hollow.Bullets: tumble.Behaviour
---@field flying hollow.Bullet[]
local Bullets = { props = { flying = {} } }

---@param kind hollow.BulletKind
---@param from { x: number, y: number, rz: number }
function Bullets:fire(kind, from)
  table.insert(self.flying, { kind = kind, x = from.x, y = from.y, angle = from.rz, life = kind.life })
end

---@param bullet hollow.Bullet
---@param hit tumble.Hit
---@return boolean isStopped
function Bullets:strike(bullet, hit)
  local kind, target = bullet.kind, hit.entity
  if not target.alive then return false end
  local isStopped = not (kind.pierces and target.Collider2D.isSensor)
  effects.sparks(self.world, hit, kind.color, 5, 260)
  effects.bloom(self.world, hit, "glow", kind.color, 90)
  if not kind.isHostile then effects.sound(self.world, "hit.wav", hit) end
  if target.script and target.script.hurt then target.script:hurt(kind.damage) end
  return isStopped
end

local ray = { sensors = true }

---@param bullet hollow.Bullet
---@param dt number
---@return boolean isFlying
function Bullets:advance(bullet, dt)
  local dx, dy, travel = math.cos(bullet.angle), math.sin(bullet.angle), bullet.kind.speed * dt
  ray.maxDistance, ray.layers = travel, bullet.kind.isHostile and ENEMY_TARGETS or PLAYER_TARGETS
  for _, hit in ipairs(self.world:raycastAll2D(bullet.x, bullet.y, dx, dy, ray)) do
    -- A hit at no distance on a sensor is one that the bullet pierced in the tick before.
    local isPierced = hit.distance == 0 and bullet.kind.pierces and bullet.life < bullet.kind.life
    if not isPierced and self:strike(bullet, hit) then return false end
  end
  bullet.x, bullet.y, bullet.life = bullet.x + dx * travel, bullet.y + dy * travel, bullet.life - dt
  return bullet.life > 0
end

---@param dt number
function Bullets:update(dt)
  local flying = self.flying
  for i = #flying, 1, -1 do
    if not self:advance(flying[i], dt) then
      flying[i] = flying[#flying]
      flying[#flying] = nil
    end
  end
end

local look = { blend = "add", pivotY = 0.5 }

---@param g tumble.Graphics
---@param image string
---@param bullet hollow.Bullet
---@param lag number seconds by which the frame trails the tick
local function drawBullet(g, image, bullet, lag)
  local kind = bullet.kind
  local behind = kind.speed * lag
  local x, y = bullet.x - behind * math.cos(bullet.angle), bullet.y - behind * math.sin(bullet.angle)
  look.pivotX, look.rotation, look.opacity =
    kind.length and 0.8 or 0.5, bullet.angle, math.min(1, bullet.life * 10)
  look.color, look.width, look.height = kind.color, kind.length or kind.width, kind.width
  g:image(image, x, y, look)
  look.color, look.width, look.height = "#ffffff", look.width * 0.55, look.height * 0.45
  g:image(image, x, y, look)
end

---@param g tumble.Graphics
function Bullets:draw(g)
  g:space("world")
  local lag = (1 - g.alpha) * self.world.dt
  -- One image after the other, which makes two draw calls in all.
  for _, bullet in ipairs(self.flying) do
    if bullet.kind.length then drawBullet(g, "images/bolt.png", bullet, lag) end
  end
  for _, bullet in ipairs(self.flying) do
    if not bullet.kind.length then drawBullet(g, "images/orb.png", bullet, lag) end
  end
end

return Bullets
