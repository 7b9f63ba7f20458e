-- The drain of a pinball table: it shows the score, and serves a lost ball again.
---@class scenes.Pinball: tumble.Behaviour
---@field ball tumble.Entity
---@field score integer
---@field served integer
local Pinball = { props = { score = 0, served = 1 } }

function Pinball:start() self.home = { self.ball:worldPosition() } end

---@param other tumble.Entity
function Pinball:onSensorEnter(other)
  if other ~= self.ball then return end
  local body = other.RigidBody2D
  body.vx, body.vy, body.angularVel = 0, 0, 0
  other:teleport(self.home[1], self.home[2])
  self.served = self.served + 1
end

---@param g tumble.Graphics
function Pinball:draw(g)
  g:text(tostring(self.score), 420, 230, { size = 48, color = "#f5b056", align = "right" })
  g:text("ball " .. self.served, 420, 290, { size = 18, color = "#c3cbe0", align = "right" })
end

return Pinball
