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
  -- A mesh's extent takes all its points, and a level has thousands of them.
  local look = entity.Renderable3D
  if look and look.visible and look.mesh ~= "" then return false end
  if authoring.extent(entity, 2) or authoring.extent(entity, 3) then return false end
  for _, child in ipairs(entity:children()) do
    if not picking.isBare(child) then return false end
  end
  return true
end

---@class editor.Hit
---@field entity tumble.Entity
---@field distance number
---@field point editor.Vector
---@field normal editor.Vector
---@field isSurface boolean false for a sensor, and for a collider that has a mesh to show for it

---The 3D art and colliders along a ray, in no order.
---@param world tumble.World
---@param origin editor.Vector
---@param direction editor.Vector
---@return editor.Hit[]
function picking.along(world, origin, direction)
  local hits, o, d = {}, origin, direction
  ---@param entity tumble.Entity
  ---@param distance number
  ---@param normal editor.Vector
  ---@param isSeen boolean
  local function add(entity, distance, normal, isSeen)
    local isSurface = isSeen and not (entity.Collider3D and entity.Collider3D.isSensor)
    hits[#hits + 1] = {
      entity = entity,
      distance = distance,
      point = o + d * distance,
      normal = normal,
      isSurface = isSurface,
    }
  end
  for _, hit in ipairs(world:raycastAll3D(o.x, o.y, o.z, d.x, d.y, d.z, { sensors = true, solid = false })) do
    local look = hit.entity.Renderable3D
    local normal = vector.new(hit.nx, hit.ny, hit.nz)
    add(hit.entity, hit.distance, normal, not (look and look.visible and look.mesh ~= ""))
  end
  for entity in world:each("Renderable3D") do
    local distance, normal = authoring.artDistance(entity, o, d)
    if distance then add(entity, distance, vector.from(normal), true) end
  end
  return hits
end

---The nearest surface along a ray.
---@param world tumble.World
---@param origin editor.Vector
---@param direction editor.Vector
---@param ignored? table<tumble.Entity, true> with all that is below them
---@return editor.Hit?
function picking.surface(world, origin, direction, ignored)
  local nearest
  for _, hit in ipairs(picking.along(world, origin, direction)) do
    local above = ignored and hit.entity
    while above and not (ignored and ignored[above]) do
      above = above.parent
    end
    if hit.isSurface and not above and not (nearest and nearest.distance <= hit.distance) then
      nearest = hit
    end
  end
  return nearest
end

---@param world tumble.World
---@param lens editor.Lens
---@param x number
---@param y number
---@param found fun(entity: tumble.Entity, depth: number)
local function search3D(world, lens, x, y, found)
  for _, hit in ipairs(picking.along(world, lens:ray(x, y))) do
    found(hit.entity, hit.distance)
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

---The point of the scene at a point of the viewport: on a surface, or else on the grid.
---@param editor editor.Editor
---@param x number
---@param y number
---@param ignored? table<tumble.Entity, true>
---@return editor.Vector point
---@return editor.Hit? hit
function picking.ground(editor, x, y, ignored)
  local view, lens = editor.view, editor.view:lens()
  local origin, direction = lens:ray(x, y)
  if lens.dimensions == 2 then return vector.new(origin.x, origin.y, 0) end
  local hit = picking.surface(editor:world(), origin, direction, ignored)
  local standpoint, across = view.standpoints[3], lens.across or "y"
  local through = across == "y" and vector.new(0, view.level, 0) or standpoint.center
  local onGrid = lens:onPlane(x, y, through, vector.along(across))
  -- A grid that has been raised is a storey to build on, and covers what is below it.
  local isCovered = hit
    and onGrid
    and across == "y"
    and view.level ~= 0
    and hit.point.y < view.level - 1e-4 * view.meter
  if hit and not (isCovered and direction.y < 0) then return hit.point, hit end
  return onGrid or origin + direction * standpoint.span
end

return picking
