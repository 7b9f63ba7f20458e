-- The lines that show what a camera takes in and where a light reaches.
local authoring = require "tumble.ffi.authoring"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

local outlines = {}

local CAMERA, LAMP = 0xdfe3ecff, 0xffd9a0ff
local SIDES = 40
-- In points of the viewport.
local CAMERA_LENGTH, BULB_RADIUS, BEAM_LENGTH = 60, 9, 45

---@class editor.Sketch
---@field lens editor.Lens
---@field isSelected boolean
---@field stroke fun(points: editor.Vector[], color: integer)

---@param center editor.Vector
---@param first editor.Vector to the point at an angle of 0
---@param second editor.Vector to that at a quarter turn
---@param from? number
---@param to? number
---@return editor.Vector[]
local function arc(center, first, second, from, to)
  local points = {}
  from, to = from or 0, to or (2 * math.pi)
  for i = 0, SIDES do
    local angle = from + (to - from) * i / SIDES
    points[i + 1] = center + first * math.cos(angle) + second * math.sin(angle)
  end
  return points
end

---@param sketch editor.Sketch
---@param points any TbVec3[5], as `authoring.cameraOutline` gives
local function camera(sketch, points)
  local eye, lens, corners = vector.from(points[0]), sketch.lens, {}
  local length = lens.dimensions == 2 and 1
    or CAMERA_LENGTH * (sketch.isSelected and 2.5 or 1) * lens:pointSize(eye)
  for i = 1, 5 do
    corners[i] = eye + (vector.from(points[(i - 1) % 4 + 1]) - eye) * length
  end
  sketch.stroke(corners, CAMERA)
  -- A peak marks its top.
  local top, along = (corners[1] + corners[2]) * 0.5, (corners[2] - corners[1]) * 0.08
  sketch.stroke(
    { top - along, top + vector.unit(corners[1] - corners[4]) * vector.length(along), top + along },
    CAMERA
  )
  for i = 1, lens.dimensions == 3 and 4 or 0 do
    sketch.stroke({ eye, corners[i] }, CAMERA)
  end
end

---@param sketch editor.Sketch
---@param at editor.Vector
local function bulb(sketch, at)
  local lens = sketch.lens
  for i = 0, 7 do
    local ray = (lens.right * math.cos(i * math.pi / 4) + lens.up * math.sin(i * math.pi / 4))
      * (BULB_RADIUS * lens:pointSize(at))
    sketch.stroke({ at + ray * 0.7, at + ray * 1.3 }, LAMP)
  end
end

---@param sketch editor.Sketch
---@param pose editor.Pose
---@param light table
local function light2D(sketch, pose, light)
  local at = poses.apply(pose, vector.new(light.offsetX, light.offsetY))
  bulb(sketch, at)
  if not sketch.isSelected then return end
  local ahead = poses.apply(pose, vector.new(math.cos(light.direction), math.sin(light.direction)))
    - pose.position
  ahead = vector.unit(ahead) * light.radius
  local half = math.rad(light.coneDeg) / 2
  local rim = arc(at, ahead, vector.new(-ahead.y, ahead.x), -half, half)
  sketch.stroke(rim, LAMP)
  if light.coneDeg < 360 then sketch.stroke({ rim[1], at, rim[#rim] }, LAMP) end
end

---@param sketch editor.Sketch
---@param pose editor.Pose
---@param light table
local function light3D(sketch, pose, light)
  local at, axes = poses.apply(pose, vector.new(light.offsetX, light.offsetY, light.offsetZ)), {}
  local length = sketch.isSelected and light.radius or BEAM_LENGTH * sketch.lens:pointSize(at)
  for i, axis in ipairs(vector.AXES) do
    axes[i] = vector.rotate(pose.rotation, vector.along(axis)) * length
  end
  bulb(sketch, at)
  if light.type == "spot" then
    local half = math.rad(light.coneDeg) / 2
    local rim = arc(at - axes[3] * math.cos(half), axes[1] * math.sin(half), axes[2] * math.sin(half))
    sketch.stroke(rim, LAMP)
    for i = 1, SIDES, SIDES / 4 do
      sketch.stroke({ at, rim[i] }, LAMP)
    end
  elseif sketch.isSelected then
    for i = 1, 3 do
      sketch.stroke(arc(at, axes[i], axes[i % 3 + 1]), LAMP)
    end
  end
end

---The sun is everywhere, so its arrow points at its entity.
---@param sketch editor.Sketch
---@param pose editor.Pose
---@param light table
local function sun(sketch, pose, light)
  local toSun = vector.unit(vector.new(light.sunX, light.sunY, light.sunZ))
  local from = pose.position + toSun * (2 * BEAM_LENGTH * sketch.lens:pointSize(pose.position))
  bulb(sketch, from)
  sketch.stroke({ from, pose.position }, LAMP)
end

local LIGHTS = { [2] = { { "Light2D", light2D } }, [3] = { { "Light3D", light3D }, { "Light", sun } } }

---@param editor editor.Editor
---@param most integer of each trait, besides those that are selected
---@param stroke fun(points: editor.Vector[], color: integer, isSelected: boolean)
function outlines.each(editor, most, stroke)
  local lens, world = editor.view:lens(), editor:world()
  local sketch = { lens = lens }
  function sketch.stroke(points, color) stroke(points, color, sketch.isSelected) end
  ---@param trait string
  ---@param draw fun(entity: tumble.Entity, fields: table)
  local function visit(trait, draw)
    local count = 0
    for entity, fields in world:each(trait) do
      sketch.isSelected, count = editor.isSelected[editor:keyOf(entity) or false] == true, count + 1
      if sketch.isSelected or count <= most then draw(entity, fields) end
    end
  end
  visit(
    "Camera" .. lens.dimensions .. "D",
    function(entity) camera(sketch, authoring.cameraOutline(entity, lens.dimensions)) end
  )
  for _, kind in ipairs(LIGHTS[lens.dimensions]) do
    visit(kind[1], function(entity, light) kind[2](sketch, poses.of(entity), light) end)
  end
end

return outlines
