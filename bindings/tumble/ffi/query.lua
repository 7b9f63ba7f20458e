-- Queries, written once and named for each dimension.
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

---@class tumble.Hit
---@field entity tumble.Entity
---@field x number
---@field y number
---@field z number
---@field nx number
---@field ny number
---@field nz number
---@field distance number

---@class tumble.Queries
local Queries = {}

local OPTIONS = { maxDistance = true, sensors = true, solid = true, layers = true, exclude = true }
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
---@param options? tumble.QueryOptions
local function begin(world, call, dimensions, options)
  options = options or NO_OPTIONS
  errors.checkOptions(options, OPTIONS, call)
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
---@param hit any TbHit
---@return tumble.Hit
local function toTable(world, hit)
  local point, normal = hit.point, hit.normal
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
  local hits = C.tb_query_ray(world._handle, query, all)
  if hits == nil then errors.fail("%s: %s", call, ffi.string(C.tb_world_error(world._handle))) end
  ---@cast hits -nil
  if not all then return hits.count > 0 and toTable(world, hits.items[0]) or nil end
  local list = {}
  for i = 1, hits.count do
    list[i] = toTable(world, hits.items[i - 1])
  end
  return list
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

return Queries
