-- Drifts, shrinks and is gone.
---@class ember.Spark: tumble.Behaviour
---@field vx number
---@field vy number
---@field life number seconds
local Spark = { props = { vx = 0, vy = 0, life = 0.45 } }

function Spark:start()
  self.shrinking = self.entity.Renderable2D.radius / self.life
  self:after(self.life, function() self.entity:destroy() end)
end

---@param dt number
function Spark:update(dt)
  local place, look = self.entity.Transform, self.entity.Renderable2D
  place.x, place.y = place.x + self.vx * dt, place.y + self.vy * dt
  look.radius = math.max(0.1, look.radius - self.shrinking * dt)
end

return Spark
