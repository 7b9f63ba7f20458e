-- A kit that drifts to a ship nearby, and mends it.
local effects = require "scripts.effects"
local plane = require "scripts.plane"

---@class hollow.Repair: tumble.Behaviour
---@field amount number
---@field reach number
local Repair = { props = { amount = 20, reach = 240 } }

function Repair:update()
  local ship, place, body = self.world:find("ship"), self.entity.Transform, self.entity.RigidBody2D
  if not ship then return end
  local speed = 4 * math.max(0, self.reach - plane.distance(place, ship.Transform))
  local angle = plane.angle(place, ship.Transform)
  body.vx, body.vy = speed * math.cos(angle), speed * math.sin(angle)
end

---@param other tumble.Entity
function Repair:onSensorEnter(other)
  if not other.alive then return end
  local ship = other.script --[[@as hollow.Ship]]
  ship.health = math.min(ship.maxHealth, ship.health + self.amount)
  effects.bloom(self.world, other.Transform, "ring", "#7dffb0", 220)
  effects.sound(self.world, "repair.wav", other.Transform)
  self.entity:destroy()
end

return Repair
