-- A player: walks, climbs, swims, digs, and throws bombs and a rope.
local Rope = require "lib.rope"

---@class deep.Miner: tumble.Behaviour
---@field player integer
---@field health integer
---@field facing 1|-1
---@field rope deep.Rope
---@field readyAt table<string, number> the time from which each thing can happen again
local Miner = { props = { player = 1, health = 5, facing = 1, readyAt = {}, drawOrder = 7 } }

local WALK, GRIP, SWING, JUMP, CLIMB, SWIM, REACH = 90, 900, 260, 190, 70, 520, 11
local ROCK = { layers = "Rock", maxDistance = 8 }

function Miner:start() self.rope = Rope.new(self) end

---@param name string
---@return number
function Miner:axis(name) return self.world.input:axis(name, self.player) end

---@param what string
---@param seconds number until the next time
---@return boolean
function Miner:mayNow(what, seconds)
  if self.world.time < (self.readyAt[what] or 0) then return false end
  self.readyAt[what] = self.world.time + seconds
  return true
end

---@return boolean
function Miner:isSwimming()
  for _, sensor in ipairs(self.entity:overlapping()) do
    if sensor:hasTag "water" then return true end
  end
  return false
end

---@param dt number
function Miner:move(dt)
  local world, body, place = self.world, self.entity.RigidBody2D, self.entity.Transform
  local across, down = self:axis "moveX", self:axis "moveY"
  local foot = { shape = "circle", radius = 4 }
  local isStanding =
    world:shapeCast2D(foot, place.x, place.y, 0, 1, { maxDistance = 3.5, layers = { "Rock", "Default" } })
  if self.rope.anchor and not isStanding then
    body.vx = body.vx + SWING * across * dt
  else
    body.vx = body.vx + math.max(-GRIP * dt, math.min(WALK * across - body.vx, GRIP * dt))
  end
  if down < 0 and world:raycast2D(place.x, place.y + 5, self.facing, 0, ROCK) then
    body.vy = math.min(body.vy, -CLIMB)
  end
  if self:isSwimming() then
    body.vy = body.vy + SWIM * dt * (world.input:down("jump", self.player) and -1 or down)
  end
  if world.input:pressed("jump", self.player) and (isStanding or self.rope.anchor) then
    self.rope:release()
    body.vy = math.min(body.vy, -JUMP)
  end
  local look = self.entity.Renderable2D
  look.flipX, look.regionX =
    self.facing < 0, 12 * (not isStanding and 1 or across ~= 0 and 1 + math.floor(world.time * 9) % 2 or 0)
end

function Miner:dig()
  local world, place, cave = self.world, self.entity.Transform, assert(self.world:find "cave")
  local down = self:axis "moveY"
  local x, y =
    place.x + (down == 0 and self.facing * REACH or 0), place.y + (down == 0 and 0 or down > 0 and 14 or -14)
  for _, bat in ipairs(world:overlap2D({ shape = "circle", radius = 16 }, x, y, { layers = "Bat" })) do
    bat.script:die()
  end
  local column, row = cave:cellAt(x, y)
  if cave.script:strike(column, row) then
    world.sound:play("sounds/dig.wav", { at = self.entity, pitch = 0.8 + 0.4 * math.random() })
    -- Over the middle of the hole, or it would take two to fall through.
    if down > 0 then self:tween(place, { x = (cave:cellPosition(column, row)) }, 0.1) end
  elseif cave:getTile(column, row) then
    world.sound:play("sounds/clink.wav", { at = self.entity })
  end
end

function Miner:throwBomb()
  local place, isDropped = self.entity.Transform, self:axis "moveY" > 0
  local velocity = isDropped and {} or { vx = 130 * self.facing, vy = -110 }
  self.world:spawn {
    prefab = "prefabs/bomb.json",
    Transform = { x = place.x, y = place.y },
    RigidBody2D = velocity,
  }
end

---@param dt number
function Miner:update(dt)
  local input = self.world.input
  if self:axis "moveX" ~= 0 then self.facing = self:axis "moveX" > 0 and 1 or -1 end
  local lamp = self.entity:find("lamp").Light2D
  lamp.direction = lamp.direction
    + 0.25 * (math.pi / 2 - self.facing * (math.pi / 2 - 0.9 * self:axis "moveY") - lamp.direction)
  self:move(dt)
  self.rope:update(dt)
  if input:down("dig", self.player) and self:mayNow("dig", 0.22) then self:dig() end
  if input:pressed("bomb", self.player) and self:mayNow("bomb", 1) then self:throwBomb() end
end

function Miner:hurt()
  if not self:mayNow("hurt", 1.5) then return end
  self.health, self.entity.Effect2D.flash = self.health - 1, 1
  self:tween(self.entity.Effect2D, { flash = 0 }, 0.6)
  self.world.sound:play("sounds/hurt.wav", { at = self.entity })
  self.world.input:rumble(0.7, 0.2, self.player)
  self.world:emit("hurt", { player = self.player, health = self.health })
  if self.health > 0 then return end
  self.rope:release()
  self.entity:destroy()
end

---@param other tumble.Entity
function Miner:onSensorEnter(other)
  if other.id == "lift" then self.world:emit "reachedLift" end
end

---@param g tumble.Graphics
function Miner:draw(g)
  if self.rope then self.rope:draw(g) end
end

return Miner
