-- How loud a sound at a place in the world is, and to which side. A 2D world is the plane z = 0 of a 3D one.
local errors = require "tumble.ffi.errors"
local value = require "tumble.ffi.value"

---@class tumble.Place
---@field x number
---@field y number
---@field z? number only in 3D

---What the screen shows of one dimension.
---@class tumble.Outlook
---@field center tumble.Place the middle of a 2D view, or the eye
---@field right tumble.Place of unit length
---@field range number of a sound that gives none

local hearing = {}

local RANGE_3D, VIEWS_IN_RANGE_2D = 40, 2
-- A sound is at its loudest within this share of its range.
local NEAR = 0.2
-- A sound in one ear alone seems to come from inside it.
local WIDEST_PAN = 0.8

---@param world tumble.World
---@param entity? tumble.Entity
---@return boolean
local function is3D(world, entity)
  if entity and (entity.Collider2D or entity.Renderable2D or entity.RigidBody2D) then return false end
  if entity and (entity.Collider3D or entity.Renderable3D or entity.RigidBody3D) then return true end
  if world:camera(3) or world:camera(2) then return world:camera(3) ~= nil end
  return world:count("Renderable3D") + world:count("Collider3D") > 0
end

---A copy of a point. Raises an error if it is not one.
---@param point any
---@param call string
---@return tumble.Place
function hearing.placeOf(point, call)
  local isTable = type(point) == "table"
  local x, y, z = isTable and point.x, isTable and point.y, isTable and point.z or nil
  if
    type(x) ~= "number"
    or type(y) ~= "number"
    or type(z or 0) ~= "number"
    or (x + y + (z or 0)) * 0 ~= 0
  then
    errors.fail("%s: a place must be an entity, or have finite numbers for x, y and in 3D z", call)
  end
  return { x = x, y = y, z = z }
end

---@param world tumble.World
---@param at any an entity, or a point
---@param call string
---@return tumble.Place
function hearing.locate(world, at, call)
  local entity = value.isEntity(at) and at or nil
  local place = entity and {} or hearing.placeOf(at, call)
  if entity then
    place.x, place.y, place.z = entity:worldPosition()
  end
  -- A Transform has a z in 2D as well.
  place.z = place.z and is3D(world, entity) and place.z or nil
  return place
end

---@param x number
---@param y number
---@param z number
---@return number
local function length(x, y, z) return math.sqrt(x * x + y * y + z * z) end

---@param world tumble.World
---@param isSolid boolean whether of the 3D world
---@return tumble.Outlook
local function lookOut(world, isSolid)
  local width, height = world:screenSize()
  local camera, middleX, middleY = world:camera(isSolid and 3 or 2), width / 2, height / 2
  if camera then
    local view = isSolid and camera.Camera3D or camera.Camera2D --[[@as any]]
    middleX = width * (view.viewportX + math.min(view.viewportW, 1 - view.viewportX) / 2)
    middleY = height * (view.viewportY + math.min(view.viewportH, 1 - view.viewportY) / 2)
  end
  local center, dx, dy, dz
  if isSolid then
    local x, y, z, aheadX, aheadY, aheadZ = world:screenRay(middleX, middleY, camera)
    local _, _, _, besideX, besideY, besideZ = world:screenRay(middleX + 1, middleY, camera)
    center, dx, dy, dz = { x = x, y = y, z = z }, besideX - aheadX, besideY - aheadY, besideZ - aheadZ
  else
    local x, y = world:toWorld(middleX, middleY, camera)
    local besideX, besideY = world:toWorld(middleX + 1, middleY, camera)
    center, dx, dy, dz = { x = x, y = y }, besideX - x, besideY - y, 0
  end
  local pixel = math.max(length(dx, dy, dz), 1e-12)
  local right = { x = dx / pixel, y = dy / pixel, z = dz / pixel }
  return { center = center, right = right, range = isSolid and RANGE_3D or VIEWS_IN_RANGE_2D * width * pixel }
end

---For as long as nothing moves.
---@param world tumble.World
---@param listeners (tumble.Entity|tumble.Place)[] of which the nearest hears. With none alive, the camera does
---@return fun(place: tumble.Place, range?: number): number, number hear gives the gain and the pan
function hearing.listen(world, listeners)
  local ears, outlooks = {}, {}
  for _, listener in ipairs(listeners) do
    if not value.isEntity(listener) or listener.alive then
      ears[#ears + 1] = hearing.locate(world, listener, "")
    end
  end
  return function(place, range)
    local isSolid = place.z ~= nil
    outlooks[isSolid] = outlooks[isSolid] or lookOut(world, isSolid)
    local outlook, distance, sideways = outlooks[isSolid], math.huge, 0
    for _, ear in ipairs(ears[1] and ears or { outlook.center }) do
      local dx, dy, dz = place.x - ear.x, place.y - ear.y, isSolid and place.z - (ear.z or 0) or 0
      if length(dx, dy, dz) < distance then
        distance, sideways =
          length(dx, dy, dz), dx * outlook.right.x + dy * outlook.right.y + dz * outlook.right.z
      end
    end
    range = range or outlook.range
    if distance >= range then return 0, 0 end
    -- The inverse of the distance, as in the open air, and tapered so that it reaches 0.
    local near = NEAR * range
    distance = math.max(distance, near)
    return near / distance * (range - distance) / (range - near), WIDEST_PAN * sideways / distance
  end
end

return hearing
