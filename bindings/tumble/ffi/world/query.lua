-- Queries, written once and named for each dimension.
local Screen = require "tumble.ffi.world.screen"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local expect = errors.expect

---@class tumble.QueryOptions
---@field maxDistance? number
---@field layers? string|string[] only colliders on these
---@field exclude? tumble.Entity|tumble.Entity[] a body stands for all of its colliders
---@field sensors? boolean whether sensors count (false)
---@field solid? boolean whether a ray that starts inside hits at distance 0 (true), or on its way out

---@class tumble.ExplosionOptions
---@field layers? string|string[] only colliders on these are thrown
---@field exclude? tumble.Entity|tumble.Entity[] these are not thrown, and shelter nothing
---@field throughWalls? boolean (false)

---@class tumble.Hit
---@field entity tumble.Entity
---@field x number
---@field y number
---@field z number
---@field nx number
---@field ny number
---@field nz number
---@field distance number
---@field px? number where a cast shape touches; its x, y and z are its centre
---@field py? number
---@field pz? number

---@class tumble.Queries: tumble.Screen
local Queries = setmetatable({}, { __index = Screen })

local OPTIONS = { maxDistance = true, sensors = true, solid = true, layers = true, exclude = true }
local EXPLOSION_OPTIONS = { layers = true, exclude = true, throughWalls = true }
local NO_OPTIONS = {}
local query = ffi.new("TbQuery") --[[@as any]]
local excluded, excludedRoom = ffi.new("TbEntity[1]"), 1

---@param world tumble.CoreWorld
---@param layers any
---@param call string
---@return number
local function layerMask(world, layers, call)
  if type(layers) == "string" then layers = { layers } end
  expect(layers, "table", call, "layers")
  local mask = 0
  for _, name in ipairs(layers) do
    expect(name, "string", call, "each layer")
    local layerBit = C.tb_world_layer_bit(world._handle, name)
    if layerBit == 0 then errors.failIn(world._handle) end
    mask = bit.bor(mask, layerBit)
  end
  return mask % 2 ^ 32
end

Queries._layerMask = layerMask

---@param world tumble.CoreWorld
---@param entities any
---@param call string
local function exclude(world, entities, call)
  expect(entities, "table", call, "exclude")
  local single = value.isEntity(entities)
  local count = single and 1 or #entities
  if count > excludedRoom then
    excluded, excludedRoom = ffi.new("TbEntity[?]", 2 * count), 2 * count
  end
  query.exclude, query.exclude_count = excluded, count
  for i = 1, count do
    local entity = single and entities or entities[i]
    local isGone = value.isEntity(entity) and not entity.alive
    excluded[i - 1] = isGone and 0 or world:_handleOf(entity, call .. ": exclude")
  end
end

---@param world tumble.CoreWorld
---@param call string
---@param dimensions integer
---@param options? tumble.QueryOptions|tumble.ExplosionOptions
---@param known? table<string, true> the options of this call, if they are not those of a query
local function begin(world, call, dimensions, options, known)
  options = options or NO_OPTIONS
  errors.checkOptions(options, known or OPTIONS, call)
  if options.maxDistance ~= nil then expect(options.maxDistance, "number", call, "maxDistance") end
  if options.sensors ~= nil then expect(options.sensors, "boolean", call, "sensors") end
  if options.solid ~= nil then expect(options.solid, "boolean", call, "solid") end
  query.dimensions = dimensions
  query.max_distance = options.maxDistance or math.huge
  query.sensors, query.solid = options.sensors == true, options.solid ~= false
  query.layers = options.layers and layerMask(world, options.layers, call) or 2 ^ 32 - 1
  query.exclude_count = 0
  if options.exclude then exclude(world, options.exclude, call) end
end

---@param target any TbVec3
---@param call string
---@param name string
---@param x any
---@param y any
---@param z any
local function fill(target, call, name, x, y, z)
  if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
    errors.fail("%s: %s must be %d numbers", call, name, query.dimensions)
  end
  target.x, target.y, target.z = x, y, z
end

---@param world tumble.CoreWorld
---@param call string
---@param result ffi.cdata*?
---@return any result
local function succeed(world, call, result)
  if result == nil then errors.fail("%s: %s", call, ffi.string(C.tb_world_error(world._handle))) end
  return result
end

---@param world tumble.CoreWorld
---@param hit any TbHit
---@return tumble.Hit
local function toTable(world, hit)
  local point, normal = hit.position, hit.normal
  return {
    entity = world:_proxy(hit.entity),
    x = point.x,
    y = point.y,
    z = point.z,
    nx = normal.x,
    ny = normal.y,
    nz = normal.z,
    distance = hit.distance,
  }
end

---@param world tumble.CoreWorld
---@param hits any TbHitList
---@return tumble.Hit[]
local function toList(world, hits)
  local list = {}
  for i = 1, hits.count do
    list[i] = toTable(world, hits.items[i - 1])
  end
  return list
end

---@param world any
---@param call string
---@param dimensions integer
---@param all boolean
---@param options? tumble.QueryOptions
---@param ox number
---@param oy number
---@param oz number
---@param dx number
---@param dy number
---@param dz number
---@return any
local function raycast(world, call, dimensions, all, options, ox, oy, oz, dx, dy, dz)
  begin(world, call, dimensions, options)
  fill(query.origin, call, "the origin", ox, oy, oz)
  fill(query.direction, call, "the direction", dx, dy, dz)
  local hits = succeed(world, call, C.tb_query_ray(world._handle, query, all))
  if not all then return hits.count > 0 and toTable(world, hits.items[0]) or nil end
  return toList(world, hits)
end

local ANGLES = { rx = true, ry = true, rz = true }

---Runs a query that takes a shape: a collider's fields, and rx, ry and rz.
---@param world tumble.CoreWorld
---@param call string
---@param shape any
---@param ask fun(core: ffi.cdata*, query: any, collider: ffi.cdata*): ffi.cdata*?
---@return any result
local function withShape(world, call, shape, ask)
  expect(shape, "table", call, "the shape")
  fill(query.angles, call, "the shape's rx, ry and rz", shape.rx or 0, shape.ry or 0, shape.rz or 0)
  local fields = {}
  for name, field in pairs(shape) do
    if not ANGLES[name] then fields[name] = field end
  end
  local trait, item = C.TB_COLLIDER_2D + query.dimensions - 2, value.encode(fields, call)
  local collider = C.tb_trait_parse(world._handle, trait, item)
  C.tb_value_free(item)
  local result = ask(world._handle, query, succeed(world, call, collider))
  C.tb_trait_free(trait, collider)
  return succeed(world, call, result)
end

---@return tumble.Hit?
local function shapeCast(world, call, dimensions, options, shape, ox, oy, oz, dx, dy, dz)
  begin(world, call, dimensions, options)
  fill(query.origin, call, "the origin", ox, oy, oz)
  fill(query.direction, call, "the direction", dx, dy, dz)
  local hits = withShape(world, call, shape, C.tb_query_cast)
  if hits.count == 0 then return nil end
  local hit, point = toTable(world, hits.items[0]), hits.items[0].point
  hit.px, hit.py, hit.pz = point.x, point.y, point.z
  return hit
end

---@return tumble.Entity[]
local function overlap(world, call, dimensions, options, shape, x, y, z)
  begin(world, call, dimensions, options)
  fill(query.origin, call, "the position", x, y, z)
  return world:_proxies(withShape(world, call, shape, C.tb_query_overlap))
end

---@return tumble.Entity?
local function pointQuery(world, call, dimensions, options, x, y, z)
  begin(world, call, dimensions, options)
  fill(query.origin, call, "the point", x, y, z)
  local list = succeed(world, call, C.tb_query_point(world._handle, query))
  return list.count > 0 and world:_proxy(list.items[0]) or nil
end

---@return tumble.Entity[]
local function aabbQuery(world, call, dimensions, options, x0, y0, z0, x1, y1, z1)
  begin(world, call, dimensions, options)
  fill(query.origin, call, "the first corner", x0, y0, z0)
  fill(query.direction, call, "the second corner", x1, y1, z1)
  return world:_proxies(succeed(world, call, C.tb_query_bounds(world._handle, query, query.direction)))
end

---@return tumble.Hit[]
local function explode(world, call, dimensions, options, x, y, z, radius, speed)
  begin(world, call, dimensions, options, EXPLOSION_OPTIONS)
  fill(query.origin, call, "the position", x, y, z)
  expect(radius, "number", call, "the radius")
  expect(speed, "number", call, "the speed")
  local throughWalls = options and options.throughWalls or false
  expect(throughWalls, "boolean", call, "throughWalls")
  query.max_distance = radius
  return toList(world, succeed(world, call, C.tb_physics_explode(world._handle, query, speed, throughWalls)))
end

---The nearest hit along a ray.
---@param options? tumble.QueryOptions
---@return tumble.Hit?
function Queries:raycast2D(ox, oy, dx, dy, options)
  return (raycast(self, "raycast2D", 2, false, options, ox, oy, 0, dx, dy, 0))
end

---Every hit along a ray, nearest first.
---@param options? tumble.QueryOptions
---@return tumble.Hit[]
function Queries:raycastAll2D(ox, oy, dx, dy, options)
  return (raycast(self, "raycastAll2D", 2, true, options, ox, oy, 0, dx, dy, 0))
end

---@param options? tumble.QueryOptions
---@return tumble.Hit?
function Queries:raycast3D(ox, oy, oz, dx, dy, dz, options)
  return (raycast(self, "raycast3D", 3, false, options, ox, oy, oz, dx, dy, dz))
end

---@param options? tumble.QueryOptions
---@return tumble.Hit[]
function Queries:raycastAll3D(ox, oy, oz, dx, dy, dz, options)
  return (raycast(self, "raycastAll3D", 3, true, options, ox, oy, oz, dx, dy, dz))
end

---The first thing that a shape hits as it moves from a point.
---@param shape table a collider's fields, and rx, ry and rz
---@param options? tumble.QueryOptions
---@return tumble.Hit?
function Queries:shapeCast2D(shape, ox, oy, dx, dy, options)
  return (shapeCast(self, "shapeCast2D", 2, options, shape, ox, oy, 0, dx, dy, 0))
end

---@param shape table a collider's fields, and rx, ry and rz
---@param options? tumble.QueryOptions
---@return tumble.Hit?
function Queries:shapeCast3D(shape, ox, oy, oz, dx, dy, dz, options)
  return (shapeCast(self, "shapeCast3D", 3, options, shape, ox, oy, oz, dx, dy, dz))
end

---What a shape overlaps, in creation order.
---@param shape table a collider's fields, and rx, ry and rz
---@param options? tumble.QueryOptions
---@return tumble.Entity[]
function Queries:overlap2D(shape, x, y, options)
  return (overlap(self, "overlap2D", 2, options, shape, x, y, 0))
end

---@param shape table a collider's fields, and rx, ry and rz
---@param options? tumble.QueryOptions
---@return tumble.Entity[]
function Queries:overlap3D(shape, x, y, z, options)
  return (overlap(self, "overlap3D", 3, options, shape, x, y, z))
end

---What a point is in: the earliest created, if several.
---@param options? tumble.QueryOptions
---@return tumble.Entity?
function Queries:pointQuery2D(x, y, options) return (pointQuery(self, "pointQuery2D", 2, options, x, y, 0)) end

---@param options? tumble.QueryOptions
---@return tumble.Entity?
function Queries:pointQuery3D(x, y, z, options) return (pointQuery(self, "pointQuery3D", 3, options, x, y, z)) end

---The colliders whose bounding boxes overlap a box, in creation order.
---@param options? tumble.QueryOptions
---@return tumble.Entity[]
function Queries:aabbQuery2D(x0, y0, x1, y1, options)
  return (aabbQuery(self, "aabbQuery2D", 2, options, x0, y0, 0, x1, y1, 0))
end

---@param options? tumble.QueryOptions
---@return tumble.Entity[]
function Queries:aabbQuery3D(x0, y0, z0, x1, y1, z1, options)
  return (aabbQuery(self, "aabbQuery3D", 3, options, x0, y0, z0, x1, y1, z1))
end

---Throws bodies outward: at `speed` from the centre, and not at all from `radius`.
---@param options? tumble.ExplosionOptions
---@return tumble.Hit[] reached one for each body, nearest first
function Queries:explode2D(x, y, radius, speed, options)
  return (explode(self, "explode2D", 2, options, x, y, 0, radius, speed))
end

---@param options? tumble.ExplosionOptions
---@return tumble.Hit[]
function Queries:explode3D(x, y, z, radius, speed, options)
  return (explode(self, "explode3D", 3, options, x, y, z, radius, speed))
end

---What is under a point of screen space: of several colliders, the one that is drawn in front.
---@param self any
---@param x number
---@param y number
---@param options? tumble.QueryOptions
---@return tumble.Entity?
function Queries.pick2D(self, x, y, options)
  begin(self, "pick2D", 2, options)
  query.origin = Screen._ray(self, "pick2D", 2, x, y)
  local front, frontOrder = nil, -math.huge
  for _, entity in ipairs(self:_proxies(succeed(self, "pick2D", C.tb_query_point(self._handle, query)))) do
    local order = entity.Renderable2D and entity.Renderable2D.order or 0
    if order >= frontOrder then
      front, frontOrder = entity, order
    end
  end
  return front
end

---The nearest hit under a point of screen space. A first-person camera looks past its own target.
---@param self any
---@param x number
---@param y number
---@param options? tumble.QueryOptions
---@return tumble.Hit?
function Queries.pick3D(self, x, y, options)
  local origin, direction = Screen._ray(self, "pick3D", 3, x, y)
  local ox, oy, oz, dx, dy, dz = origin.x, origin.y, origin.z, direction.x, direction.y, direction.z
  local camera = self:camera(3, x, y)
  local own = camera and camera.Camera3D.mode == "firstPerson" and self:find(camera.Camera3D.target)
  for _, hit in ipairs(raycast(self, "pick3D", 3, true, options, ox, oy, oz, dx, dy, dz)) do
    local above = hit.entity
    while above and above ~= own do
      above = above.parent
    end
    if not above then return hit end
  end
end

return Queries
