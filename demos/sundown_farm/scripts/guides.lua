-- Marks that are drawn over the 3D world: where to go next, and where a throw would land.
local farm = require "lib.farm"

local GRAVITY = 9.81
local DOT_TIME = 0.05 -- seconds of flight from one dot of the arc to the next

---@class farm.Guides: tumble.Behaviour
local Guides = {}

---Bobs over the next job, or waits at the side of the screen that it lies toward.
---@param g tumble.Graphics
---@param place tumble.Entity
function Guides:drawPointer(g, place)
  local x, y, z = g:position(place)
  local sx, sy = g:project(x, y + 0.55, z)
  local bob, dx, dy = 4 * math.sin(self.world.time * 6), 0, 1
  if not sx or sx < 20 or sx > g.width - 20 then
    dx, dy = assert(self.world:camera(3)):toLocal(x, y, z) < 0 and -1 or 1, 0
    sx, sy = g.width / 2 + dx * (g.width / 2 - 16), g.height / 2
  end
  sx, sy = sx + bob * dx, math.max(30, math.min(g.height - 70, sy)) + bob * dy
  local backX, backY = sx - 20 * dx, sy - 20 * dy
  local arrow = { sx, sy, backX + 12 * dy, backY + 12 * dx, backX - 12 * dy, backY - 12 * dx }
  g:polygon(arrow, "#ffd166")
  g:polygon(arrow, { color = "#4a3226", stroke = 2 })
end

---Dots the path that a throw would take, and rings what it would hit.
---@param g tumble.Graphics
---@param farmer farm.Farmer
function Guides:drawArc(g, farmer)
  local held, vx, vy, vz = assert(farmer.held), farmer:aim()
  local x, y, z = g:position(held)
  local exclude = held.script:parts()
  for _ = 1, 40 do
    local dx, dy, dz = vx * DOT_TIME, (vy - GRAVITY * DOT_TIME / 2) * DOT_TIME, vz * DOT_TIME
    local reach = math.sqrt(dx * dx + dy * dy + dz * dz)
    local hit = self.world:raycast3D(x, y, z, dx, dy, dz, { maxDistance = reach, exclude = exclude })
    x, y, z, vy = x + dx, y + dy, z + dz, vy - GRAVITY * DOT_TIME
    local sx, sy = g:project(hit and hit.x or x, hit and hit.y or y, hit and hit.z or z)
    if sx and sy then g:circle(sx, sy, hit and 9 or 2, { opacity = 0.85, stroke = hit and 2.5 }) end
    if hit then return end
  end
end

---@param g tumble.Graphics
function Guides:draw(g)
  local world = self.world
  if not farm.isPlaying(world) or world.paused then return end
  local farmer = world:find("farmer") and farm.script(world, "farmer")
  local place = farm.script(world, "game"):nextJob().place(world, farmer and farmer.held, not farmer)
  if farmer and farmer.held then self:drawArc(g, farmer) end
  if place then self:drawPointer(g, place) end
end

return Guides
