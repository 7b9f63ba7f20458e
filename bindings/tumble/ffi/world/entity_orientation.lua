-- The methods of an entity that say which way it faces, turn it, and take points into its axes and out.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local expect = errors.expect

---@class tumble.Entity
local Entity = require "tumble.ffi.world.entity_physics"

local vector, up = ffi.new("TbVec3"), ffi.new("TbVec3")
---@cast vector any

---@param self tumble.Entity
---@param call string
local function fail(self, call) errors.fail("%s: %s", call, ffi.string(C.tb_world_error(self._core))) end

---@param self tumble.Entity
---@return boolean
local function is3D(self) return C.tb_entity_space(self._core, self._handle) == 3 end

---@param into any TbVec3
---@param call string
---@param x any
---@param y any
---@param z any
local function fill(into, call, x, y, z)
  expect(x, "number", call, "x")
  expect(y, "number", call, "y")
  expect(z, "number", call, "z")
  into.x, into.y, into.z = x, y, z
end

---Reads into `vector` an entity, a table with coordinates, or a number for each dimension.
---@param self tumble.Entity
---@param call string
---@param ... any
---@return any, any, any following the arguments after it
local function readPlace(self, call, ...)
  local a, b, c, d, e, f = ...
  if type(a) ~= "table" and is3D(self) then
    fill(vector, call, a, b, c)
    return d, e, f
  elseif type(a) ~= "table" then
    fill(vector, call, a, b, 0)
    return c, d, e
  elseif value.isEntity(a) then
    fill(vector, call, a:worldPosition())
  else
    fill(vector, call, a.x, a.y, a.z or not is3D(self) and 0 or nil)
  end
  return b, c, d
end

---@param self tumble.Entity
---@param which integer TbSide
---@return number, number, any
local function side(self, which)
  C.tb_entity_side(self._core, self._handle, which, vector)
  if is3D(self) then return vector.x, vector.y, vector.z end
  return vector.x, vector.y
end

---The way that it faces in the world: its own -Z, or in 2D its own +X.
---@return number x
---@return number y
---@return number z in 3D
function Entity:forward() return side(self, C.TB_SIDE_FORWARD) end

---Its own +Y in the world, or in 2D its own -Y.
---@return number x
---@return number y
---@return number z in 3D
function Entity:up() return side(self, C.TB_SIDE_UP) end

---Its own +X in the world, or in 2D its own +Y.
---@return number x
---@return number y
---@return number z in 3D
function Entity:right() return side(self, C.TB_SIDE_RIGHT) end

---Its turn about the vertical in the world, however it is tilted.
---@return number radians from -pi to pi: to the left from -Z, or in 2D clockwise from +X
function Entity:heading() return (C.tb_entity_heading(self._core, self._handle)) end

---Turns it about an axis in the world, which is the vertical unless one is given.
---@param radians number
---@param x? number
---@param y? number
---@param z? number
function Entity:turn(radians, x, y, z)
  expect(radians, "number", "turn", "the angle")
  if x ~= nil and not is3D(self) then errors.fail("turn: in 2D it takes only an angle") end
  if x ~= nil then fill(vector, "turn", x, y, z) end
  if not C.tb_entity_turn(self._core, self._handle, radians, x ~= nil and vector or nil) then
    fail(self, "turn")
  end
end

---Turns it about the vertical, and keeps its tilt.
---@param radians number
function Entity:setHeading(radians)
  expect(radians, "number", "setHeading", "the angle")
  if not C.tb_entity_turn(self._core, self._handle, radians - self:heading(), nil) then
    fail(self, "setHeading")
  end
end

---Turns it about the vertical toward a place.
---@param ... any an entity, a table with coordinates, or the coordinates; then the most to turn by, in radians
---@return number radians that are left to turn
function Entity:turnToward(...)
  local most = readPlace(self, "turnToward", ...) or math.pi
  expect(most, "number", "turnToward", "the most to turn by")
  local left = C.tb_entity_turn_toward(self._core, self._handle, vector, most)
  if left ~= left then fail(self, "turnToward") end
  return left
end

---Points its forward at a place.
---@param ... any an entity, a table with coordinates, or the coordinates; then in 3D which way is up, if not +Y
function Entity:lookAt(...)
  local x, y, z = readPlace(self, "lookAt", ...)
  if x == nil then
    x, y, z = 0, 1, 0
  elseif not is3D(self) then
    errors.fail("lookAt: in 2D it takes only a place")
  end
  fill(up, "lookAt: up", x, y, z)
  if not C.tb_entity_look_at(self._core, self._handle, vector, up) then fail(self, "lookAt") end
end

---@param self tumble.Entity
---@param call string
---@param conversion integer TbConversion
---@param x any
---@param y any
---@param z any
---@return number, number, any
local function convert(self, call, conversion, x, y, z)
  fill(vector, call, x, y, z or not is3D(self) and 0 or nil)
  if not C.tb_entity_convert(self._core, self._handle, conversion, vector) then fail(self, call) end
  if z then return vector.x, vector.y, vector.z end
  return vector.x, vector.y
end

---Where a point in its own axes is in the world, as a child's Transform would put it.
---@param x number
---@param y number
---@param z? number
---@return number x
---@return number y
---@return number z in 3D
function Entity:toWorld(x, y, z) return convert(self, "toWorld", C.TB_POINT_TO_WORLD, x, y, z) end

---A point of the world in its own axes.
---@param x number
---@param y number
---@param z? number
---@return number x
---@return number y
---@return number z in 3D
function Entity:toLocal(x, y, z) return convert(self, "toLocal", C.TB_POINT_TO_LOCAL, x, y, z) end

---A direction in its own axes, in the world's. The length is kept.
---@param x number
---@param y number
---@param z? number
---@return number x
---@return number y
---@return number z in 3D
function Entity:directionToWorld(x, y, z)
  return convert(self, "directionToWorld", C.TB_DIRECTION_TO_WORLD, x, y, z)
end

---A direction of the world in its own axes. The length is kept.
---@param x number
---@param y number
---@param z? number
---@return number x
---@return number y
---@return number z in 3D
function Entity:directionToLocal(x, y, z)
  return convert(self, "directionToLocal", C.TB_DIRECTION_TO_LOCAL, x, y, z)
end

return Entity
