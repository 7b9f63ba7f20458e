-- Shows a vehicle's speed, and puts it back where it started on "reset".
---@class scenes.Dashboard: tumble.Behaviour
---@field home number[] x, y, z and ry
local Dashboard = {}

function Dashboard:start()
  local place = self.entity.Transform
  self.home = { place.x, place.y, place.z, place.ry }
end

function Dashboard:update()
  if not self.world.input:pressed("reset") then return end
  local place, x, y, z, ry = self.entity.Transform, unpack(self.home)
  place.rx, place.ry, place.rz = 0, ry, 0
  self.entity:teleport(x, y, z)
end

---@param g tumble.Graphics
function Dashboard:draw(g)
  local vehicle = self.entity.Vehicle3D
  local text = ("%.0f km/h, %d wheels down"):format(math.abs(vehicle.speed) * 3.6, vehicle.wheelsOnGround)
  g:text(text, g.width - 20, g.height - 36, { size = 18, align = "right" })
end

return Dashboard
