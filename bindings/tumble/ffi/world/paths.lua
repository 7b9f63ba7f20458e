-- Ways round the static colliders, as methods of a world.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.PathOptions
---@field radius? number to keep clear (0)
---@field layers? string|string[] only colliders on these are in the way

---@class tumble.Queries
local Queries = require "tumble.ffi.world.query"

local OPTIONS, NO_OPTIONS = { radius = true, layers = true }, {}
local query = ffi.new("TbRouteQuery") --[[@as any]]

---@param world tumble.CoreWorld
---@param call string
---@param x0 any
---@param y0 any
---@param x1 any
---@param y1 any
---@param options? tumble.PathOptions
---@param search function
---@return any TbRoute *
local function ask(world, call, x0, y0, x1, y1, options, search)
  options = options or NO_OPTIONS
  errors.checkOptions(options, OPTIONS, call)
  if type(x0) ~= "number" or type(y0) ~= "number" or type(x1) ~= "number" or type(y1) ~= "number" then
    errors.fail("%s: needs four numbers: x and y of the start, and of the end", call)
  end
  errors.expect(options.radius or 0, "number", call, "radius")
  query.from.x, query.from.y, query.to.x, query.to.y, query.radius = x0, y0, x1, y1, options.radius or 0
  query.layers = options.layers and Queries._layerMask(world, options.layers, call) or 2 ^ 32 - 1
  local route = search(world._handle, query)
  if route == nil then errors.fail("%s: %s", call, world:_lastError()) end
  return route
end

---A tight path round the static colliders and tiles.
---@param self any
---@param x0 number
---@param y0 number
---@param x1 number
---@param y1 number
---@param options? tumble.PathOptions
---@return { x: number, y: number }[]? points from the start to the end; nil if there is no way
function Queries.findPath2D(self, x0, y0, x1, y1, options)
  local route, points = ask(self, "findPath2D", x0, y0, x1, y1, options, C.tb_route_find), {}
  for i = 1, route.count do
    points[i] = { x = route.items[i - 1].x, y = route.items[i - 1].y }
  end
  return points[1] and points
end

---Which way to go now. All who chase one target share the search.
---@param self any
---@param x number
---@param y number
---@param targetX number
---@param targetY number
---@param options? tumble.PathOptions
---@return number? dx with `dy`, of length 1, or 0 at the target; nil if there is no way
---@return number? dy
---@return number? distance along the way, roughly
function Queries.chase2D(self, x, y, targetX, targetY, options)
  local route = ask(self, "chase2D", x, y, targetX, targetY, options, C.tb_route_chase)
  if route.count == 0 then return nil end
  local dx, dy = route.items[0].x - x, route.items[0].y - y
  local length = math.max(math.sqrt(dx * dx + dy * dy), 1e-300)
  return dx / length, dy / length, route.length
end

---@class tumble.PathOptions3D: tumble.PathOptions
---@field height? number of the lowest ceiling that it passes under (1.8)
---@field stepHeight? number of the highest ledge that it climbs (0.5)
---@field maxSlopeDeg? number of the steepest ground that it climbs (46)

local OPTIONS_3D = { radius = true, layers = true, height = true, stepHeight = true, maxSlopeDeg = true }
local WALKER_MEMBERS =
  { radius = "radius", height = "height", stepHeight = "step_height", maxSlopeDeg = "slope_degrees" }
local walker = ffi.new("TbWalker") --[[@as any]]
local from = ffi.new("TbVec3") --[[@as any]]
local to = ffi.new("TbVec3") --[[@as any]]

---A tight path over the static colliders, for something that walks.
---@param self any
---@param x0 number
---@param y0 number
---@param z0 number
---@param x1 number
---@param y1 number
---@param z1 number
---@param options? tumble.PathOptions3D
---@return { x: number, y: number, z: number }[]? points on the ground, from start to end; nil if there is no way
function Queries.findPath3D(self, x0, y0, z0, x1, y1, z1, options)
  options = options or NO_OPTIONS
  errors.checkOptions(options, OPTIONS_3D, "findPath3D")
  for i = 1, 6 do
    if type((select(i, x0, y0, z0, x1, y1, z1))) ~= "number" then
      errors.fail("findPath3D: needs six numbers: x, y and z of the start, and of the end")
    end
  end
  from.x, from.y, from.z, to.x, to.y, to.z = x0, y0, z0, x1, y1, z1
  C.tb_walker_default(self._handle, walker)
  for name, member in pairs(WALKER_MEMBERS) do
    if options[name] ~= nil then errors.expect(options[name], "number", "findPath3D", name) end
    walker[member] = options[name] or walker[member]
  end
  if options.layers then walker.mask = Queries._layerMask(self, options.layers, "findPath3D") end
  local route, points = C.tb_navigation_find(self._handle, from, to, walker), {}
  if route == nil then errors.fail("findPath3D: %s", self:_lastError()) end
  ---@cast route any
  for i = 1, route.count do
    points[i] = { x = route.items[i - 1].x, y = route.items[i - 1].y, z = route.items[i - 1].z }
  end
  return points[1] and points
end

return Queries
