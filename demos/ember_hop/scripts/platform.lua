-- Goes to and fro between where it starts and (dx, dy) from there, resting at each end.
---@class ember.Platform: tumble.Behaviour
---@field dx number
---@field dy number
---@field period number seconds, there and back
local Platform = { props = { dx = 0, dy = 0, period = 4 } }

function Platform:start()
  self.homeX, self.homeY, self.time = self.entity.Transform.x, self.entity.Transform.y, 0
end

---@param dt number
function Platform:update(dt)
  self.time = self.time + dt
  local swing = 1 - math.abs(2 * (self.time / self.period % 1) - 1)
  local travel = math.min(1, math.max(0, 1.4 * swing - 0.2))
  local eased = travel * travel * (3 - 2 * travel)
  -- It is moved by its velocity, which the hero reads to keep pace with it.
  local place, body = self.entity.Transform, self.entity.RigidBody2D
  body.vx = (self.homeX + self.dx * eased - place.x) / dt
  body.vy = (self.homeY + self.dy * eased - place.y) / dt
end

return Platform
