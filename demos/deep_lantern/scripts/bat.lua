-- Sleeps until a miner is near by some way through the cave, and then follows that way.

---@class deep.Bat: tumble.Behaviour
---@field speed number
---@field hearing number
---@field restsUntil number
---@field isAwake? boolean
local Bat = { props = { speed = 58, hearing = 170, restsUntil = 0 } }

local WAY = { radius = 4.5, layers = "Rock" }

---@return number? dx toward the nearest miner that it can hear
---@return number? dy
function Bat:listen()
  local place, nearest, towardX, towardY =
    self.entity.Transform, self.hearing * (self.isAwake and 2 or 1), nil, nil
  for _, miner in ipairs(self.world:tagged "miner") do
    local x, y = miner.Transform.x, miner.Transform.y
    if math.abs(x - place.x) + math.abs(y - place.y) < 1.5 * nearest then
      local dx, dy, distance = self.world:chase2D(place.x, place.y, x, y, WAY)
      if distance and distance < nearest then
        nearest, towardX, towardY = distance, dx, dy
      end
    end
  end
  return towardX, towardY
end

function Bat:update()
  local body = self.entity.RigidBody2D
  if self.world.time < self.restsUntil then return end
  local dx, dy = self:listen()
  if dx and not self.isAwake then self.world.sound:play("sounds/squeak.wav", { at = self.entity }) end
  if dx or self.isAwake then
    body.vx, body.vy = self.speed * (dx or 0), self.speed * (dy or 0)
    self.entity.Renderable2D.regionX = math.floor(self.world.time * 10) % 2 * 12
  end
  self.isAwake = dx ~= nil
end

---@param other tumble.Entity
---@param contact tumble.Contact
function Bat:onCollisionEnter(other, contact)
  if not (other.alive and other:hasTag "miner") or self.restsUntil == math.huge then return end
  other.script:hurt()
  local body = self.entity.RigidBody2D
  body.vx, body.vy, self.restsUntil = -70 * contact.nx, -70 * contact.ny, self.world.time + 0.7
end

function Bat:vanish() self.entity:destroy() end

function Bat:die()
  if self.restsUntil == math.huge then return end
  self.restsUntil, self.entity.RigidBody2D.gravityScale = math.huge, 0.3
  self:tween(self.entity.Effect2D, { dissolve = 1 }, 0.5, { onDone = self.vanish })
  self.world.sound:play("sounds/squeak.wav", { at = self.entity, pitch = 0.6 })
end

return Bat
