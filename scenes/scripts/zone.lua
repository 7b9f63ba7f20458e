-- A sensor that lights up while something is in it, and says how many.
---@class scenes.Zone: tumble.Behaviour
local Zone = {}

function Zone:start() self.inside = 0 end

---@param change integer
function Zone:count(change)
  self.inside = self.inside + change
  self.entity.Renderable2D.color = self.inside > 0 and "#ffdc5a50" or "#ffdc5a18"
end

function Zone:onSensorEnter() self:count(1) end

function Zone:onSensorExit() self:count(-1) end

---@param g tumble.Graphics
function Zone:draw(g)
  local place = self.entity.Transform
  local top = place.y - self.entity.Collider2D.halfH - 22
  g:text(("sensor: %d inside"):format(self.inside or 0), place.x, top, { size = 14, align = "center" })
end

return Zone
