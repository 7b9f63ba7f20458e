-- Directions and distances between things that have an x and a y, such as Transforms.
local plane = {}

---@alias hollow.Point { x: number, y: number }

---@param from hollow.Point
---@param to hollow.Point
---@return number
function plane.distance(from, to) return math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) end

---@param from hollow.Point
---@param to hollow.Point
---@return number
function plane.angle(from, to) return math.atan2(to.y - from.y, to.x - from.x) end

---@param from number
---@param to number
---@return number # the shorter turn from one angle to the other
function plane.turn(from, to) return (to - from + math.pi) % (2 * math.pi) - math.pi end

---@param from hollow.Point
---@param angle number
---@param distance number
---@return { x: number, y: number, rz: number } # the place that far along the angle, facing onward
function plane.along(from, angle, distance)
  return { x = from.x + distance * math.cos(angle), y = from.y + distance * math.sin(angle), rz = angle }
end

return plane
