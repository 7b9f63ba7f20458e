-- What is where in the viewport.
local authoring = require "tumble.ffi.authoring"
local schema = require "tumble.ffi.schema"
local vector = require "editor.model.vector"

local picking = {}

local REACH = 6 -- points by which a click may miss a thin thing

---@param world tumble.World
---@param dimensions 2|3
---@return number units in a metre
function picking.meter(world, dimensions)
  local trait, field = "Physics" .. dimensions .. "D", dimensions == 2 and "pixelsPerMeter" or "unitsPerMeter"
  local _, settings = world:each(trait)()
  return settings and settings[field] or schema.describe(trait, field).default
end

---@param world tumble.World
---@return tumble.Entity[]
function picking.everything(world)
  local roots = {}
  for entity in world:each("Transform") do
    if not entity.parent then roots[#roots + 1] = entity end
  end
  return roots
end

---@param world tumble.World
---@param trait string
---@return tumble.Entity[]
function picking.having(world, trait)
  local entities = {}
  for entity in world:each(trait) do
    entities[#entities + 1] = entity
  end
  return entities
end

---The box round the art and the colliders of some entities and all that is below them.
---@param entities tumble.Entity[]
---@param dimensions integer
---@return editor.Vector? low nil if there are none
---@return editor.Vector high
function picking.extent(entities, dimensions)
  local low, high
  for _, entity in ipairs(entities) do
    local extent = authoring.extent(entity, dimensions, true)
    if extent then
      low, high =
        vector.zip(math.min, low or extent.low, extent.low),
        vector.zip(math.max, high or extent.high, extent.high)
    end
  end
  return low, high
end

---Whether an entity of the scene has nothing to show for itself, and so gets a marker.
---@param entity tumble.Entity
---@return boolean
function picking.isBare(entity)
  return not (authoring.extent(entity, 2, true) or authoring.extent(entity, 3, true))
end

---@param origin editor.Vector
---@param direction editor.Vector
---@param extent any
---@return number? distance to where the ray enters the box
local function enters(origin, direction, extent)
  local near, far = 0, math.huge
  for _, axis in ipairs(vector.AXES) do
    local a, b =
      (extent.low[axis] - origin[axis]) / direction[axis],
      (extent.high[axis] - origin[axis]) / direction[axis]
    near, far = math.max(near, math.min(a, b)), math.min(far, math.max(a, b))
  end
  return near > 0 and near <= far and near or nil
end

---@param world tumble.World
---@param lens editor.Lens
---@param x number
---@param y number
---@param found fun(entity: tumble.Entity, depth: number)
local function search3D(world, lens, x, y, found)
  local o, d = lens:ray(x, y)
  for _, hit in ipairs(world:raycastAll3D(o.x, o.y, o.z, d.x, d.y, d.z, { sensors = true, solid = false })) do
    found(hit.entity, hit.distance)
  end
  for entity in world:each("Renderable3D") do
    local extent = not entity.Collider3D and authoring.extent(entity, 3)
    local distance = extent and enters(o, d, extent)
    if distance then found(entity, distance) end
  end
end

---The smallest comes first, since what is larger can be clicked elsewhere.
---@param world tumble.World
---@param lens editor.Lens
---@param x number
---@param y number
---@param found fun(entity: tumble.Entity, depth: number)
local function search2D(world, lens, x, y, found)
  local point = lens:ray(x, y)
  ---@param extent any
  local function sizeOf(extent)
    return extent and extent.high.x - extent.low.x + extent.high.y - extent.low.y or 0
  end
  local probe = { shape = "circle", radius = math.max(REACH / 2 * lens:pointSize(point), 1e-6) }
  for _, entity in ipairs(world:overlap2D(probe, point.x, point.y, { sensors = true })) do
    found(entity, sizeOf(authoring.extent(entity, 2)))
  end
  for entity, look in world:each("Renderable2D") do
    local extent = (not entity.Collider2D or look.image ~= "" or entity.SpriteAnimator)
      and authoring.extent(entity, 2)
    if
      extent
      and point.x >= extent.low.x
      and point.x <= extent.high.x
      and point.y >= extent.low.y
      and point.y <= extent.high.y
    then
      found(entity, sizeOf(extent))
    end
  end
end

---@param editor editor.Editor
---@param x number
---@param y number
---@return editor.Key[] keys the likeliest first
function picking.at(editor, x, y)
  local lens, keys, depths, arrival = editor.view:lens(), {}, {}, {}
  ---@param entity tumble.Entity
  ---@param depth number
  local function found(entity, depth)
    local key = editor:keyOf(entity)
    if key and not depths[key] then keys[#keys + 1] = key end
    if key then
      depths[key], arrival[key] = math.min(depth, depths[key] or depth), #keys
    end
  end
  (lens.dimensions == 2 and search2D or search3D)(editor:world(), lens, x, y, found)
  for _, entry in ipairs(editor.play and {} or editor.outline.entries) do
    local entity = editor:entityOf(entry.uid) --[[@as tumble.Entity]]
    local px, py = lens:project(vector.new(entity:worldPosition()))
    if px and math.abs(px - x) <= REACH and math.abs(py - y) <= REACH and picking.isBare(entity) then
      found(entity, -1)
    end
  end
  table.sort(
    keys,
    function(a, b) return depths[a] < depths[b] or (depths[a] == depths[b] and arrival[a] > arrival[b]) end
  )
  return keys
end

---@param low { x: number, y: number, z: number }
---@param high { x: number, y: number, z: number }
---@param number integer from 0 to 7
---@return editor.Vector
function picking.corner(low, high, number)
  return vector.new(
    (number % 2 < 1 and low or high).x,
    (number % 4 < 2 and low or high).y,
    (number < 4 and low or high).z
  )
end

---The scene's entities that lie wholly within a box of the viewport.
---@param editor editor.Editor
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@return editor.Key[]
function picking.within(editor, x0, y0, x1, y1)
  local lens, keys = editor.view:lens(), {}
  ---@param point editor.Vector
  local function holds(point)
    local x, y = lens:project(point)
    return x and (x - x0) * (x - x1) <= 0 and (y - y0) * (y - y1) <= 0
  end
  for _, entry in ipairs(editor.outline.entries) do
    local entity = editor:entityOf(entry.uid)
    local extent = entity and authoring.extent(entity, lens.dimensions, true)
    local isWithin = extent
      or (entity and picking.isBare(entity) and holds(vector.new(entity:worldPosition())))
    for number = 0, extent and 2 ^ lens.dimensions - 1 or -1 do
      isWithin = isWithin and extent and holds(picking.corner(extent.low, extent.high, number))
    end
    if isWithin then keys[#keys + 1] = entry.uid end
  end
  return keys
end

---Where something that is dropped at a point of the viewport, or in its middle, should go.
---@param editor editor.Editor
---@param x? number
---@param y? number
---@return editor.Vector point
---@return boolean isOnSomething
function picking.ground(editor, x, y)
  local view, lens = editor.view, editor.view:lens()
  x, y = x or lens.width / 2, y or lens.height / 2
  local origin, direction = lens:ray(x, y)
  local hit = lens.dimensions == 3
    and editor:world():raycast3D(origin.x, origin.y, origin.z, direction.x, direction.y, direction.z)
  local point = hit and vector.from(hit)
    or lens:onPlane(x, y, vector.new(0, 0, 0), vector.along(lens.dimensions == 2 and "z" or "y"))
    or origin + direction * view.standpoints[3].span
  local step = view:rounding(point)
  return vector.new(
    vector.snap(point.x, step),
    hit and point.y or vector.snap(point.y, step),
    vector.snap(point.z, step)
  ),
    hit and true or false
end

return picking
