-- Shapes for `Picture:fill`. Each is a function that gives a point's distance from the edge, negative inside.

---@alias art.Shape fun(x: number, y: number): number

local shape = {}

---@param x number
---@param y number
---@return number
local function length(x, y) return math.sqrt(x * x + y * y) end

---@param cx number
---@param cy number
---@param radius number
---@return art.Shape
function shape.circle(cx, cy, radius)
  return function(x, y) return length(x - cx, y - cy) - radius end
end

---@param cx number
---@param cy number
---@param radiusX number
---@param radiusY number
---@return art.Shape
function shape.ellipse(cx, cy, radiusX, radiusY)
  return function(x, y)
    local u, v = (x - cx) / radiusX, (y - cy) / radiusY
    local reach, slope = length(u, v), length(u / radiusX, v / radiusY)
    return slope > 0 and reach * (reach - 1) / slope or -math.min(radiusX, radiusY)
  end
end

---@param left number
---@param top number
---@param width number
---@param height number
---@param rounding? number the radius of the corners
---@return art.Shape
function shape.box(left, top, width, height, rounding)
  local radius = rounding or 0
  return function(x, y)
    local dx = math.abs(x - left - width / 2) - width / 2 + radius
    local dy = math.abs(y - top - height / 2) - height / 2 + radius
    return length(math.max(dx, 0), math.max(dy, 0)) + math.min(math.max(dx, dy), 0) - radius
  end
end

---@param x number
---@param y number
---@param dx number
---@param dy number
---@return number # the distance from a point to the segment that runs from the origin to dx, dy
local function toSegment(x, y, dx, dy)
  local t = math.max(0, math.min(1, (x * dx + y * dy) / math.max(dx * dx + dy * dy, 1e-12)))
  return length(x - dx * t, y - dy * t)
end

---A line with round ends.
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param width number
---@return art.Shape
function shape.line(x0, y0, x1, y1, width)
  return function(x, y) return toSegment(x - x0, y - y0, x1 - x0, y1 - y0) - width / 2 end
end

---@param points number[][] `{ { x, y }, ... }`, convex or not
---@return art.Shape
function shape.polygon(points)
  return function(x, y)
    local nearest, sign = math.huge, 1
    for i, a in ipairs(points) do
      local b = points[i % #points + 1]
      local dx, dy = b[1] - a[1], b[2] - a[2]
      nearest = math.min(nearest, toSegment(x - a[1], y - a[2], dx, dy))
      if (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) / dy * dx then sign = -sign end
    end
    return sign * nearest
  end
end

---@param inner art.Shape
---@param margin number negative to shrink
---@return art.Shape
function shape.grow(inner, margin)
  return function(x, y) return inner(x, y) - margin end
end

---A band along a shape's edge.
---@param inner art.Shape
---@param width number
---@return art.Shape
function shape.stroke(inner, width)
  return function(x, y) return math.abs(inner(x, y)) - width / 2 end
end

return shape
