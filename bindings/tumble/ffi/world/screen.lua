-- Between screen space and the world, through the cameras as the last tick left them, without their shake.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.Screen
---@field _handle ffi.cdata* TbWorld *
---@field _handleOf fun(self: any, proxy: any, what: string): any
---@field _proxy fun(self: any, raw: any): tumble.Entity?
local Screen = {}

local point = ffi.new("TbVec3") --[[@as any]]
local shown = ffi.new("TbCameraList") --[[@as any]]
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

---Raises an error unless the entity has a camera of that dimension.
---@param call string
---@param dimensions 2|3
---@param camera any
---@return any handle
function Screen:_cameraHandle(call, dimensions, camera)
  local handle, trait =
    self:_handleOf(camera, call .. ": the camera"), dimensions == 2 and "Camera2D" or "Camera3D"
  if not camera[trait] then errors.fail('%s: entity "%s" has no %s', call, camera.id, trait) end
  return handle
end

---@param call string
---@param dimensions 2|3
---@param x number
---@param y number
---@param camera? tumble.Entity
---@return any origin a TbVec3 that the next call overwrites
---@return any direction
function Screen:_ray(call, dimensions, x, y, camera)
  expectPoint(call, x, y, 0)
  if camera == nil then
    C.tb_screen_ray(self._handle, dimensions, x, y, point, direction)
  else
    C.tb_camera_ray(
      self._handle,
      self:_cameraHandle(call, dimensions, camera),
      dimensions,
      x,
      y,
      point,
      direction
    )
  end
  return point, direction
end

---@return number width of screen space
---@return number height
function Screen:screenSize()
  C.tb_screen_size(self._handle, point)
  return point.x, point.y
end

---The entity of the main camera, or of the one that shows a point of screen space.
---@param dimensions 2|3
---@param x? number
---@param y? number
---@return tumble.Entity?
function Screen:camera(dimensions, x, y)
  if dimensions ~= 2 and dimensions ~= 3 then errors.fail("camera: dimensions must be 2 or 3") end
  if x == nil then return self:_proxy(C.tb_camera_in_use(self._handle, dimensions)) end
  expectPoint("camera", x, y, 0)
  return self:_proxy(C.tb_camera_at(self._handle, dimensions, x, y))
end

---The entities whose cameras are shown, from the back to the front.
---@param dimensions 2|3
---@return tumble.Entity[]
function Screen:cameras(dimensions)
  if dimensions ~= 2 and dimensions ~= 3 then errors.fail("cameras: dimensions must be 2 or 3") end
  C.tb_cameras_shown(self._handle, dimensions, shown)
  local cameras = {}
  for i = 1, shown.count do
    cameras[i] = self:_proxy(shown.items[i - 1])
  end
  return cameras
end

---The point of the 2D world that is under a point of screen space.
---@param x number
---@param y number
---@param camera? tumble.Entity by default, the one that shows that point
---@return number x
---@return number y
function Screen:toWorld(x, y, camera)
  self:_ray("toWorld", 2, x, y, camera)
  return point.x, point.y
end

---@param x number
---@param y number
---@param z? number|tumble.Entity given for a point of the 3D world; in 2D, the camera may stand here
---@param camera? tumble.Entity by default, the main one
---@return number? x in screen space, or nil behind the camera
---@return number? y
function Screen:toScreen(x, y, z, camera)
  if value.isEntity(z) then
    z, camera = nil, z --[[@as tumble.Entity]]
  end
  expectPoint("toScreen", x, y, z or 0)
  local dimensions = z and 3 or 2
  local handle = camera == nil and C.tb_camera_in_use(self._handle, dimensions)
    or self:_cameraHandle("toScreen", dimensions, camera)
  ---@cast z number?
  point.x, point.y, point.z = x, y, z or 0
  if C.tb_camera_project(self._handle, handle, dimensions, point) then return point.x, point.y end
end

---The ray from the 3D camera through a point of screen space, as the first six arguments of `raycast3D`.
---@param x number
---@param y number
---@param camera? tumble.Entity by default, the one that shows that point
---@return number, number, number, number, number, number
function Screen:screenRay(x, y, camera)
  self:_ray("screenRay", 3, x, y, camera)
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
