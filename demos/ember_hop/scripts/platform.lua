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
  -- A kinematic body carries its load to wherever its Transform is put.
  local place = self.entity.Transform
  place.x, place.y = self.homeX + self.dx * eased, self.homeY + self.dy * eased
end

return Platform
