-- Between screen space and the world, through the cameras as the last tick left them, without their shake.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.Screen
---@field _handle ffi.cdata* TbWorld *
---@field _proxy fun(self: any, raw: any): tumble.Entity?
local Screen = {}

local point = ffi.new("TbVec3") --[[@as any]]
local direction = ffi.new("TbVec3") --[[@as any]]

---@param call string
---@param x any
---@param y any
---@param z any
local function expectPoint(call, x, y, z)
  if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" or (x + y + z) * 0 ~= 0 then
    errors.fail("%s: the point must be finite numbers, not %s, %s", call, tostring(x), tostring(y))
  end
end

---@param call string
---@param dimensions 2|3
---@param x number
---@param y number
---@return any origin a TbVec3 that the next call overwrites
---@return any direction
function Screen:_ray(call, dimensions, x, y)
  expectPoint(call, x, y, 0)
  C.tb_screen_ray(self._handle, dimensions, x, y, point, direction)
  return point, direction
end

---@return number width of screen space
---@return number height
function Screen:screenSize()
  C.tb_screen_size(self._handle, point)
  return point.x, point.y
end

---The entity whose camera is in use.
---@param dimensions 2|3
---@return tumble.Entity?
function Screen:camera(dimensions)
  if dimensions ~= 2 and dimensions ~= 3 then errors.fail("camera: dimensions must be 2 or 3") end
  return self:_proxy(C.tb_camera_in_use(self._handle, dimensions))
end

---The point of the 2D world that is under a point of screen space.
---@param x number
---@param y number
---@return number x
---@return number y
function Screen:toWorld(x, y)
  self:_ray("toWorld", 2, x, y)
  return point.x, point.y
end

---@param x number
---@param y number
---@param z? number given for a point of the 3D world
---@return number? x in screen space, or nil behind the camera
---@return number? y
function Screen:toScreen(x, y, z)
  expectPoint("toScreen", x, y, z or 0)
  point.x, point.y, point.z = x, y, z or 0
  if C.tb_screen_project(self._handle, z and 3 or 2, point) then return point.x, point.y end
end

---The ray from the 3D camera through a point of screen space, as the first six arguments of `raycast3D`.
---@param x number
---@param y number
---@return number, number, number, number, number, number
function Screen:screenRay(x, y)
  self:_ray("screenRay", 3, x, y)
  return point.x, point.y, point.z, direction.x, direction.y, direction.z
end

---@return number width of screen space
---@return number height
function Screen:_screenSize()
  local size = ffi.new("TbVec3") --[[@as any]]
  C.tb_screen_size(self._handle, size)
  return size.x, size.y
end

return Screen
