-- The handles on the selected entity's own shape: its sizes, its points, and its joint's anchors.
local addFieldHandles = require "editor.view.field_handles"
local authoring = require "tumble.ffi.authoring"
local jointHandles = require "editor.view.joint_handles"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local vector = require "editor.model.vector"

local SHAPE_COLOR = 0x6fe3d2ff
local AXIS_OF = { halfW = "x", halfH = "y", halfD = "z", halfHeight = "y", radius = "x" }
local SIZES = { "halfW", "halfH", "halfD", "halfHeight", "radius" }
local MOST_POINTS = 2000

---@class editor.Shaping
---@field editor editor.Editor
---@field lens editor.Lens
---@field entity tumble.Entity
---@field pose editor.Pose of the shape
---@field handles editor.Handle[]
---@field add fun(self: editor.Shaping, handle: table, point: editor.Vector)
---@field locate fun(self: editor.Shaping, pose: editor.Pose, through: editor.Vector, pointer: editor.Pointer): number[]

---@param shaping editor.Shaping
---@param handle table
---@param point editor.Vector
local function add(shaping, handle, point)
  local x, y = shaping.lens:project(point)
  handle.path, handle.color = { x, y }, handle.color or SHAPE_COLOR
  if x then table.insert(shaping.handles, handle) end
end

---The pointer, across the view from `through`, rounded and then made local.
---@param shaping editor.Shaping
---@param pose editor.Pose
---@param through editor.Vector
---@param pointer editor.Pointer
---@return number[]
local function locate(shaping, pose, through, pointer)
  local point = shaping.lens:onPlane(pointer.x, pointer.y, through) or through
  local step, numbers = shaping.editor.view:rounding(through, pointer.ctrl), {}
  point = poses.unapply(
    pose,
    vector.new(vector.snap(point.x, step), vector.snap(point.y, step), vector.snap(point.z, step))
  )
  for i = 1, shaping.lens.dimensions do
    numbers[i] = poses.tidy(point[vector.AXES[i]])
  end
  return numbers
end

---The other side of a box stays where it is, unless Alt is down. Other shapes grow about their middle.
---@param shaping editor.Shaping
---@param trait string
---@param field string
---@param side 1|-1
local function addSize(shaping, trait, field, side)
  local editor, pose, fields, axis = shaping.editor, shaping.pose, shaping.entity[trait], AXIS_OF[field]
  local size, scale = fields[field], math.abs(pose.scale[axis])
  local shape = schema.shape(trait, fields.shape)
  local cap = shape.hasCaps and field ~= "radius" and fields.radius or 0
  local point = poses.apply(pose, vector.along(axis) * (side * (size + cap)))
  local outward = vector.unit(point - pose.position)
  ---@param from editor.Pointer
  local function drag(from)
    local held, center = poses.hold(editor)
    local start = shaping.lens:alongLine(from.x, from.y, point, outward)
    return function(to)
      local now = shaping.lens:alongLine(to.x, to.y, point, outward)
      if not (start and now) or scale == 0 then return end
      local step, isOneSided = editor.view:rounding(point, to.ctrl), shape.isBox and not to.alt
      local growth = vector.snap(now - start, step) / (isOneSided and 2 or 1)
      growth = math.max(growth, step / 2 - size * scale)
      editor:run("field.set", { trait = trait, field = field, value = poses.tidy(size + growth / scale) })
      local shift = outward * (isOneSided and growth or 0)
      editor:run("transform.move", { held = held, center = center, x = shift.x, y = shift.y, z = shift.z })
    end
  end
  add(shaping, { name = field .. (side > 0 and "+" or "-"), look = "square", drag = drag }, point)
end

---@param shaping editor.Shaping
---@param trait string
local function addPoints(shaping, trait)
  local editor, pose, shape = shaping.editor, shaping.pose, schema.shape(trait, shaping.entity[trait].shape)
  local points = shape.fewestPoints and authoring.read(shaping.entity, trait, "points") or {}
  if #points > MOST_POINTS then return end
  for i, numbers in ipairs(points) do
    local point = poses.apply(pose, vector.new(unpack(numbers)))
    ---@param to editor.Pointer
    local function move(to) editor:run("points.move", { index = i, point = locate(shaping, pose, point, to) }) end
    add(shaping, {
      name = "point" .. i,
      look = "dot",
      drag = function() return move end,
      altClick = function() editor:run("points.delete", { index = i }) end,
    }, point)
    local following = points[i + 1] or shape.outline == "closed" and points[1]
    local path = shape.outline
      and following
      and shaping.lens:segment(point, poses.apply(pose, vector.new(unpack(following))))
    ---@param at editor.Pointer
    local function insert(at)
      editor:run("points.insert", { after = i, point = locate(shaping, pose, point, at) })
    end
    if path then
      table.insert(
        shaping.handles,
        { name = "edge" .. i, look = "edge", path = path, color = SHAPE_COLOR, doubleClick = insert }
      )
    end
  end
end

---Puts the other handles where the collider's shape is, and one at its middle to move it by.
---@param shaping editor.Shaping
---@param trait string
local function addOffset(shaping, trait)
  local collider, own = shaping.entity[trait], poses.of(shaping.entity)
  local offset =
    vector.new(collider.offsetX, collider.offsetY, trait == "Collider3D" and collider.offsetZ or 0)
  local point = poses.apply(own, offset)
  shaping.pose.position = point
  ---@param to editor.Pointer
  local function move(to)
    local x, y, z = unpack(locate(shaping, own, point, to))
    shaping.editor:run("field.set", { trait = trait, fields = { offsetX = x, offsetY = y, offsetZ = z } })
  end
  add(shaping, { name = "offset", look = "dot", drag = function() return move end }, point)
end

---@param editor editor.Editor
---@return editor.Handle[]
return function(editor)
  local lens, _, entity = editor.view:lens(), editor:primary()
  if not entity or editor.selection[2] then return {} end
  local shaping = {
    editor = editor,
    lens = lens,
    entity = entity,
    pose = poses.of(entity),
    handles = {},
    add = add,
    locate = locate,
  }
  local suffix = lens.dimensions .. "D"
  if entity["Joint" .. suffix] then jointHandles(shaping, "Joint" .. suffix) end
  local trait = (entity["Collider" .. suffix] and "Collider" or "Renderable") .. suffix
  local fields = entity[trait]
  -- Of handles at one place the first is taken, and a flame is moved more often than a collider.
  addFieldHandles(shaping)
  if entity["Collider" .. suffix] then addOffset(shaping, trait) end
  for _, field in ipairs(fields and SIZES or {}) do
    if schema.applies(trait, field, fields) then
      addSize(shaping, trait, field, 1)
      addSize(shaping, trait, field, -1)
    end
  end
  if fields and schema.applies(trait, "points", fields) then addPoints(shaping, trait) end
  return shaping.handles
end
