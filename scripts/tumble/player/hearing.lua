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
---@param camera? tumble.Entity nil for the view that a world has with no camera
---@return tumble.Outlook
local function lookOut(world, isSolid, camera)
  local width, height = world:screenSize()
  local middleX, middleY = width / 2, height / 2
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

---@param part tumble.Entity?
---@param whole tumble.Entity?
---@return boolean
local function isPartOf(part, whole)
  while part and part ~= whole do
    part = part.parent
  end
  return part ~= nil
end

---In a split screen, each player's sides are those of the camera that follows or rides them.
---@param world tumble.World
---@param isSolid boolean
---@param listener? tumble.Entity
---@return tumble.Outlook
local function outlookOf(world, isSolid, listener)
  local dimensions = isSolid and 3 or 2
  for _, camera in ipairs(listener and world:cameras(dimensions) or {}) do
    local target = (isSolid and camera.Camera3D or camera.Camera2D).target
    local followed = target ~= "" and world:find(target) or nil
    if isPartOf(camera, listener) or isPartOf(listener, followed) then
      return lookOut(world, isSolid, camera)
    end
  end
  local camera = world:camera(dimensions)
  local outlook = lookOut(world, isSolid, camera)
  if listener and isSolid and not camera then
    outlook.right.x, outlook.right.y, outlook.right.z = listener:directionToWorld(1, 0, 0)
  end
  return outlook
end

---For as long as nothing moves.
---@param world tumble.World
---@param listeners (tumble.Entity|tumble.Place)[] of which the nearest hears. With none alive, the camera does
---@return fun(place: tumble.Place, range?: number): number, number hear gives the gain and the pan
function hearing.listen(world, listeners)
  local ears = {}
  for _, listener in ipairs(listeners) do
    local entity = value.isEntity(listener) and listener or nil
    if not entity or entity.alive then
      ears[#ears + 1] = { entity = entity, place = hearing.locate(world, listener, ""), outlooks = {} }
    end
  end
  ears[1] = ears[1] or { outlooks = {} }
  return function(place, range)
    local isSolid, distance, sideways, usualRange = place.z ~= nil, math.huge, 0, 0
    for _, ear in ipairs(ears) do
      ear.outlooks[isSolid] = ear.outlooks[isSolid] or outlookOf(world, isSolid, ear.entity)
      local outlook = ear.outlooks[isSolid]
      local from, right = ear.place or outlook.center, outlook.right
      local dx, dy, dz = place.x - from.x, place.y - from.y, isSolid and place.z - (from.z or 0) or 0
      if length(dx, dy, dz) < distance then
        distance, sideways, usualRange =
          length(dx, dy, dz), dx * right.x + dy * right.y + dz * right.z, outlook.range
      end
    end
    range = range or usualRange
    if distance >= range then return 0, 0 end
    -- The inverse of the distance, as in the open air, and tapered so that it reaches 0.
    local near = NEAR * range
    distance = math.max(distance, near)
    return near / distance * (range - distance) / (range - near), WIDEST_PAN * sideways / distance
  end
end

return hearing
