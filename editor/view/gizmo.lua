-- The handles that move, turn and scale the selection.
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---@class editor.Pointer
---@field x number
---@field y number
---@field ctrl? boolean
---@field alt? boolean

---@class editor.Handle
---@field name string
---@field look "arrow"|"knob"|"ring"|"square"|"dot"|"edge"|"tie"
---@field path number[] x and y of each of its points in the viewport
---@field color integer
---@field drag? fun(from: editor.Pointer): fun(to: editor.Pointer)
---@field altClick? fun()
---@field doubleClick? fun(at: editor.Pointer)

local gizmo = { COLORS = { x = 0xef5d60ff, y = 0x7bd66aff, z = 0x5c9df5ff, all = 0xffd75eff } }

local LENGTH, RING_SIDES = 80, 48
local ANGLE_STEP, SCALE_STEP = math.rad(15), 0.25

---Drags the selection along an axis, or else across the view in 2D and along the ground in 3D.
---@param editor editor.Editor
---@param from editor.Pointer
---@param axis? string
---@param through? editor.Vector the point that was taken hold of
---@return fun(to: editor.Pointer)
function gizmo.dragToMove(editor, from, axis, through)
  local lens, held, center = editor.view:lens(), poses.hold(editor)
  local free = axis or (lens.dimensions == 2 and "xy" or "xz")
  through = through or center
  ---@param pointer editor.Pointer
  ---@return editor.Vector?
  local function locate(pointer)
    if not axis then
      return lens:onPlane(pointer.x, pointer.y, through, vector.along(free == "xy" and "z" or "y"))
    end
    local distance = lens:alongLine(pointer.x, pointer.y, through, vector.along(axis))
    return distance and vector.along(axis) * distance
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
      return tool == "move" and gizmo.dragToMove(editor, from)
        or dragToScale(editor, from, nil, LENGTH, -LENGTH)
    end
  end
  for axis in (lens.dimensions == 3 and "xyz" or tool == "rotate" and "z" or "xy"):gmatch(".") do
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
  end
  return handles
end

return gizmo
