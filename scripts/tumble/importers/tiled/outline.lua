-- The shapes that Tiled draws, and the colliders that fit them.
local outline = {}

---@class tumble.tiled.Outline
---@field points number[][] a circle has only its centre
---@field radius? number of a circle
---@field isOpen? boolean

local ELLIPSE_SIDES = 24
local SLACK = 1e-9

---@param a number
---@param b number
---@return boolean
local function near(a, b) return math.abs(a - b) < SLACK end

---@param x number
---@param y number
---@param angle number
---@return number, number
function outline.turn(x, y, angle)
  local cos, sin = math.cos(angle), math.sin(angle)
  return x * cos - y * sin, x * sin + y * cos
end

---From the origin. One with no area is a line, or nothing.
---@param width number
---@param height number
---@return tumble.tiled.Outline?
function outline.rectangle(width, height)
  if width == 0 and height == 0 then return nil end
  if width == 0 or height == 0 then return { points = { { 0, 0 }, { width, height } }, isOpen = true } end
  return { points = { { 0, 0 }, { width, 0 }, { width, height }, { 0, height } } }
end

---@param x number
---@param y number
---@param radiusX number
---@param radiusY number
---@return tumble.tiled.Outline
local function ellipse(x, y, radiusX, radiusY)
  if near(radiusX, radiusY) then return { points = { { x, y } }, radius = radiusX } end
  local points = {}
  -- Half a step round, so that it has a flat side to rest on.
  local reach = 1 / math.cos(math.pi / ELLIPSE_SIDES)
  for i = 1, ELLIPSE_SIDES do
    local dx, dy = outline.turn(reach, 0, (i - 0.5) * 2 * math.pi / ELLIPSE_SIDES)
    points[i] = { x + dx * radiusX, y + dy * radiusY }
  end
  return { points = points }
end

---A circle that is drawn out along its longer side.
---@param width number
---@param height number
---@return tumble.tiled.Outline
local function capsule(width, height)
  local radius, points = math.min(width, height) / 2, {}
  if near(width, height) then return ellipse(radius, radius, radius, radius) end
  for half = 0, 1 do
    local x, y = half == 0 and width - radius or radius, half == 0 and height - radius or radius
    for step = 0, ELLIPSE_SIDES / 2 do
      local angle = (half + 2 * step / ELLIPSE_SIDES - (width > height and 0.5 or 0)) * math.pi
      local dx, dy = outline.turn(radius, 0, angle)
      points[#points + 1] = { x + dx, y + dy }
    end
  end
  return { points = points }
end

---By the file's list, which every object of a template shares.
---@type table<table, number[][]>
local knownPoints = setmetatable({}, { __mode = "k" })

---@param node tumble.tiled.Node
---@param key string
---@return number[][]
local function readPoints(node, key)
  if knownPoints[node.data[key]] then return knownPoints[node.data[key]] end
  local points = {}
  for i, point in ipairs(node:list(key, "point")) do
    points[i] = { point:number("x"), point:number("y") }
  end
  knownPoints[node.data[key]] = points
  return points
end

---An object's shape about its own origin, unturned.
---@param node tumble.tiled.Node
---@return tumble.tiled.Outline? outline nil for a point
function outline.read(node)
  local key = node.data.polygon and "polygon" or node.data.polyline and "polyline"
  if key then
    local points = readPoints(node, key)
    return points[2] and { points = points, isOpen = key == "polyline" or not points[3] }
  end
  local width, height = node:number("width", 0, 0), node:number("height", 0, 0)
  if node:flag("point", false) then return nil end
  if node:flag("ellipse", false) and width > 0 and height > 0 then
    return ellipse(width / 2, height / 2, width / 2, height / 2)
  end
  if node:flag("capsule", false) and width > 0 and height > 0 then return capsule(width, height) end
  return outline.rectangle(width, height)
end

---@param shape tumble.tiled.Outline
---@param move fun(x: number, y: number): number, number turns, mirrors, shifts, or stretches along the axes
---@return tumble.tiled.Outline
function outline.map(shape, move)
  if shape.radius then
    local x, y = move(unpack(shape.points[1]))
    local ax, ay = move(shape.points[1][1] + shape.radius, shape.points[1][2])
    local bx, by = move(shape.points[1][1], shape.points[1][2] + shape.radius)
    return ellipse(x, y, math.sqrt((ax - x) ^ 2 + (bx - x) ^ 2), math.sqrt((ay - y) ^ 2 + (by - y) ^ 2))
  end
  local points = {}
  for i, point in ipairs(shape.points) do
    points[i] = { move(point[1], point[2]) }
  end
  return { points = points, isOpen = shape.isOpen }
end

---@param shape tumble.tiled.Outline
---@return number left, number top, number right, number bottom
function outline.bounds(shape)
  local left, top, right, bottom, radius = math.huge, math.huge, -math.huge, -math.huge, shape.radius or 0
  for _, point in ipairs(shape.points) do
    left, right = math.min(left, point[1]), math.max(right, point[1])
    top, bottom = math.min(top, point[2]), math.max(bottom, point[2])
  end
  return left - radius, top - radius, right + radius, bottom + radius
end

---Whether it is the whole of its bounds: an upright rectangle, or a level or upright line.
---@param shape tumble.tiled.Outline
---@return boolean
function outline.fillsBounds(shape)
  local points, left, top, right, bottom = shape.points, outline.bounds(shape)
  if shape.isOpen then return near(left, right) ~= near(top, bottom) end
  local area = 0
  for i, a in ipairs(points) do
    local b = points[i % #points + 1]
    area = area + (a[1] * b[2] - a[2] * b[1]) / 2
  end
  return math.abs(area) > SLACK and near(math.abs(area) / ((right - left) * (bottom - top)), 1)
end

---@param points number[][]
---@return boolean
local function isConvex(points)
  local turns = {}
  for i, a in ipairs(points) do
    local b, c = points[i % #points + 1], points[(i + 1) % #points + 1]
    local cross = (b[1] - a[1]) * (c[2] - b[2]) - (b[2] - a[2]) * (c[1] - b[1])
    -- A point that is given twice hides the turn that is made there.
    if near(a[1], b[1]) and near(a[2], b[2]) then return false end
    if not near(cross, 0) then turns[cross > 0] = true end
  end
  return not (turns[true] and turns[false])
end

---@param shape tumble.tiled.Outline
---@return table fields of a Collider2D
---@return number x where its entity must be
---@return number y
function outline.collider(shape)
  local left, top, right, bottom = outline.bounds(shape)
  if shape.radius then
    return { shape = "circle", radius = shape.radius }, shape.points[1][1], shape.points[1][2]
  end
  if near(left, -right) and near(top, -bottom) and not shape.isOpen and outline.fillsBounds(shape) then
    return { halfW = right, halfH = bottom }, 0, 0
  end
  local kind = shape.isOpen and "polyline" or isConvex(shape.points) and "polygon" or "concave"
  return { shape = kind, points = shape.points }, 0, 0
end

return outline
