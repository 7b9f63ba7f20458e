-- The handles that move, turn and scale the selection.
local placing = require "editor.view.placing"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---@class editor.Pointer
---@field x number
---@field y number
---@field ctrl? boolean
---@field alt? boolean

---@class editor.Handle
---@field name string
---@field look "arrow"|"knob"|"ring"|"square"|"dot"|"edge"|"tie"|"plane"
---@field path number[] x and y of each of its points in the viewport
---@field color integer
---@field drag? fun(from: editor.Pointer): fun(to: editor.Pointer)
---@field altClick? fun()
---@field doubleClick? fun(at: editor.Pointer)

local gizmo = { COLORS = { x = 0xef5d60ff, y = 0x7bd66aff, z = 0x5c9df5ff, all = 0xffd75eff } }

local LENGTH, RING_SIDES = 80, 48
local PLANE_FROM, PLANE_TO, LEAST_FACING = 22, 44, 0.2
local OTHERS = { x = "yz", y = "xz", z = "xy" }
local ANGLE_STEP, SCALE_STEP = math.rad(15), 0.25

---Drags the selection along an axis or in a plane. With neither it goes across a flat view, or along the ground.
---@param editor editor.Editor
---@param from editor.Pointer
---@param free? string such as "x" or "xz"
---@param through? editor.Vector the point that was taken hold of
---@return fun(to: editor.Pointer)
function gizmo.dragToMove(editor, from, free, through)
  local lens, held, center = editor.view:lens(), poses.hold(editor)
  free, through = free or OTHERS[lens.across or "y"], through or center
  ---@param pointer editor.Pointer
  ---@return editor.Vector?
  local function locate(pointer)
    if #free == 2 then
      return lens:onPlane(pointer.x, pointer.y, through, vector.along(("xyz"):match("[^" .. free .. "]")))
    end
    local distance = lens:alongLine(pointer.x, pointer.y, through, vector.along(free))
    return distance and vector.along(free) * distance
  end
  local start = locate(from)
  return function(to)
    local now = locate(to)
    if not (start and now and held[1]) then return end
    local given, origin = { held = held, center = center }, held[#held].position
    for name in free:gmatch(".") do
      given[name] = vector.snap(origin[name] + now[name] - start[name], editor.view:rounding(center, to.ctrl))
        - origin[name]
    end
    editor:run("transform.move", given)
  end
end

---Drags the selection over the surfaces under the pointer, as if it were being dropped.
---@param editor editor.Editor
---@return fun(to: editor.Pointer)
local function dragOverSurfaces(editor)
  local held, center = poses.hold(editor)
  local piece = placing.measure(editor:entityOf(held[#held].key) --[[@as tumble.Entity]], editor.view.meter)
  return function(to)
    local ignored = {}
    for _, each in ipairs(held) do
      ignored[editor:entityOf(each.key) or false] = true
    end
    local position, rotation = placing.find(editor, piece, to, ignored)
    rotation = rotation or held[#held].rotation
    editor:run("transform.put", { held = held, center = center, position = position, rotation = rotation })
  end
end

---@param editor editor.Editor
---@param from editor.Pointer
---@param axis string
---@return fun(to: editor.Pointer)
local function dragToRotate(editor, from, axis)
  local lens, held, center = editor.view:lens(), poses.hold(editor)
  local x, y = lens:project(center)
  local facesAway = vector.dot(vector.along(axis), lens.dimensions == 2 and lens.back or lens.eye - center)
    < 0
  local last, total = math.atan2(from.y - y, from.x - x), 0
  return function(to)
    local now = math.atan2(to.y - y, to.x - x)
    last, total = now, total + (now - last + math.pi) % (2 * math.pi) - math.pi
    local angle = vector.snap(
      facesAway and total or -total,
      editor.view.snaps ~= (to.ctrl == true) and ANGLE_STEP or math.rad(0.5)
    )
    editor:run("transform.rotate", { held = held, center = center, axis = axis, angle = angle })
  end
end

---@param editor editor.Editor
---@param from editor.Pointer
---@param axis? string
---@param dx number the way across the viewport that makes it larger, over the distance that doubles it
---@param dy number
---@return fun(to: editor.Pointer)
local function dragToScale(editor, from, axis, dx, dy)
  local held, center = poses.hold(editor)
  return function(to)
    local step = editor.view.snaps ~= (to.ctrl == true) and SCALE_STEP or 0.01
    local factor = 1 + ((to.x - from.x) * dx + (to.y - from.y) * dy) / (dx * dx + dy * dy)
    editor:run(
      "transform.scale",
      { held = held, center = center, axis = axis, factor = math.max(step, vector.snap(factor, step)) }
    )
  end
end

---@param lens editor.Lens
---@param center editor.Vector
---@param axis string
---@return number[]
local function ring(lens, center, axis)
  local normal, path = vector.along(axis), {}
  local spoke = vector.new(normal.y, normal.z, normal.x) * (LENGTH * lens:pointSize(center))
  for i = 0, RING_SIDES do
    local x, y =
      lens:project(center + vector.rotate(vector.turn(normal, 2 * math.pi * i / RING_SIDES), spoke))
    if x then table.move({ x, y }, 1, 2, #path + 1, path) end
  end
  return path
end

---A patch between the other two axes, on the sides that are toward the eye. Nil if it is seen edge on.
---@param editor editor.Editor
---@param center editor.Vector
---@param axis string
---@return editor.Handle?
local function planeHandle(editor, center, axis)
  local lens, free, sides, path = editor.view:lens(), OTHERS[axis], {}, {}
  local toEye = vector.unit(lens.eye - center)
  if math.abs(toEye[axis]) < LEAST_FACING then return nil end
  for name in free:gmatch(".") do
    sides[#sides + 1] = vector.along(name) * (lens:pointSize(center) * (toEye[name] < 0 and -1 or 1))
  end
  for i = 0, 4 do
    local first, second = (i == 1 or i == 2) and PLANE_TO or PLANE_FROM, i % 4 >= 2 and PLANE_TO or PLANE_FROM
    local x, y = lens:project(center + sides[1] * first + sides[2] * second)
    if not x then return nil end
    table.move({ x, y }, 1, 2, #path + 1, path)
  end
  local function drag(from) return gizmo.dragToMove(editor, from, free) end
  return { name = free, look = "plane", path = path, color = gizmo.COLORS[axis], drag = drag }
end

---@param editor editor.Editor
---@return editor.Handle[]
function gizmo.handles(editor)
  local lens, tool, held, center = editor.view:lens(), editor.view.tool, poses.hold(editor)
  local x, y = lens:project(center)
  if not (x and held[1]) then return {} end
  local handles = {}
  if tool ~= "rotate" then
    handles[1] = { name = "all", look = "square", path = { x, y }, color = gizmo.COLORS.all }
    handles[1].drag = function(from)
      if tool ~= "move" then return dragToScale(editor, from, nil, LENGTH, -LENGTH) end
      return lens.across and gizmo.dragToMove(editor, from) or dragOverSurfaces(editor)
    end
  end
  -- A scale is along the entity's own axes, and any of those may lie across a flat view.
  local showsAll = not lens.across or (tool == "scale" and lens.dimensions == 3)
  for axis in (showsAll and "xyz" or tool == "rotate" and lens.across or OTHERS[lens.across]):gmatch(".") do
    local handle = { name = axis, color = gizmo.COLORS[axis] }
    local direction = tool == "scale" and vector.rotate(held[#held].rotation, vector.along(axis))
      or vector.along(axis)
    local tipX, tipY = lens:project(center + direction * (LENGTH * lens:pointSize(center)))
    if tool == "rotate" then
      handle.look, handle.path = "ring", ring(lens, center, axis)
      handle.drag = function(from) return dragToRotate(editor, from, axis) end
    elseif tipX and math.abs(tipX - x) + math.abs(tipY - y) > LENGTH / 6 then
      handle.look, handle.path = tool == "move" and "arrow" or "knob", { x, y, tipX, tipY }
      handle.drag = function(from)
        return tool == "move" and gizmo.dragToMove(editor, from, axis)
          or dragToScale(editor, from, axis, tipX - x, tipY - y)
      end
    end
    if handle.path then handles[#handles + 1] = handle end
    handles[#handles + 1] = tool == "move" and not lens.across and planeHandle(editor, center, axis) or nil
  end
  return handles
end

return gizmo
