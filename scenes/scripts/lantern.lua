-- Moves a focus from side to side, and draws its radii.
---@class scenes.Lantern: tumble.Behaviour
---@field speed number
local Lantern = { props = { speed = 330 } }

---@param dt number
function Lantern:update(dt)
  local place = self.entity.Transform
  place.x = math.max(0, math.min(960, place.x + self.speed * dt * self.world.input:axis("moveX")))
end

---@param g tumble.Graphics
function Lantern:draw(g)
  local place, focus = self.entity.Transform, self.entity.SimulationFocus
  g:circle(place.x, place.y, focus.farRadius, "#ffafc810")
  g:circle(place.x, place.y, focus.radius, "#ffafc820")
  g:circle(place.x, place.y, 5, "#ffafc8")
end

return Lantern
