-- The handles of a joint: its anchors and points in the world, a gear's ratio and a ball joint's twist limits.
local anchors = require "editor.model.anchors"
local picking = require "editor.view.picking"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

local TIE_COLOR, END_COLORS = 0x6fe3d2ff, { A = 0xff9f43ff, B = 0xc792eaff }
local TWIST_RADIUS, ARC_PIECES = 0.4, 24
local WORLD =
  { position = vector.new(0, 0, 0), rotation = { x = 0, y = 0, z = 0, w = 1 }, scale = vector.new(1, 1, 1) }

---@param shaping editor.Shaping
---@param name string
---@param from editor.Vector
---@param to editor.Vector
---@param color? integer
local function addTie(shaping, name, from, to, color)
  local path = shaping.lens:segment(from, to)
  if path then
    table.insert(shaping.handles, { name = name, look = "tie", path = path, color = color or TIE_COLOR })
  end
end

---@param shaping editor.Shaping
---@param trait string
---@param name string
---@param color integer
---@param point editor.Vector
---@param fieldsAt fun(to: editor.Pointer): table<string, number>?
local function addDot(shaping, trait, name, color, point, fieldsAt)
  ---@param to editor.Pointer
  local function move(to)
    local fields = fieldsAt(to)
    if fields then shaping.editor:run("field.set", { trait = trait, fields = fields }) end
  end
  shaping:add({ name = name, look = "dot", color = color, drag = function() return move end }, point)
end

---@param shaping editor.Shaping
---@param trait string
---@param prefix string of the point's fields
---@param pose editor.Pose that they are local to
---@param point editor.Vector where it is in the world
local function addPoint(shaping, trait, prefix, pose, point)
  addDot(shaping, trait, prefix, END_COLORS[prefix:sub(-1)] or END_COLORS.B, point, function(to)
    local x, y, z = unpack(shaping:locate(pose, point, to))
    return { [prefix .. "X"] = x, [prefix .. "Y"] = y, [prefix .. "Z"] = z }
  end)
end

---The dot is where the teeth meet, and so divides the way from A to B by the ratio.
---@param shaping editor.Shaping
---@param trait string
---@param a editor.Vector
---@param b editor.Vector
local function addRatio(shaping, trait, a, b)
  local ratio, span = shaping.entity[trait].ratio, vector.length(b - a)
  if span == 0 then return end
  local point = a + (b - a) * (math.abs(ratio) / (1 + math.abs(ratio)))
  addTie(shaping, "armA", a, point, END_COLORS.A)
  addTie(shaping, "armB", b, point, END_COLORS.B)
  addDot(shaping, trait, "ratio", TIE_COLOR, point, function(to)
    local radius = shaping.lens:alongLine(to.x, to.y, a, vector.unit(b - a))
    radius = radius and vector.snap(radius, shaping.editor.view:rounding(point, to.ctrl))
    if not radius or radius <= span / 100 or radius >= span * 0.99 then return nil end
    return { ratio = poses.tidy(radius / (span - radius) * (ratio < 0 and -1 or 1)) }
  end)
end

---Dots on a ring round the axis, which turn by whole degrees.
---@param shaping editor.Shaping
---@param pose editor.Pose of A
---@param center editor.Vector
local function addTwist(shaping, pose, center)
  local joint = shaping.entity.Joint3D --[[@as table]]
  local axis = anchors.read(joint, "Joint3D", "axis")
  axis = vector.length(axis) > 0 and vector.unit(axis) or vector.along("y")
  local across = vector.unit(vector.cross(axis, vector.along(math.abs(axis.z) < 0.9 and "z" or "x")))
  local radius = TWIST_RADIUS * picking.meter(shaping.editor:world(), 3)
  ---@param angle number
  local function onRing(angle)
    local spoke = across * math.cos(angle) + vector.cross(axis, across) * math.sin(angle)
    return center + vector.rotate(pose.rotation, spoke) * radius
  end
  local piece = (joint.twistMax - joint.twistMin) / ARC_PIECES
  for i = 1, ARC_PIECES do
    addTie(
      shaping,
      "twist" .. i,
      onRing(joint.twistMin + (i - 1) * piece),
      onRing(joint.twistMin + i * piece)
    )
  end
  for _, field in ipairs { "twistMin", "twistMax" } do
    local least, most = -180, math.floor(math.deg(joint.twistMax))
    if field == "twistMax" then
      least, most = math.ceil(math.deg(joint.twistMin)), 180
    end
    addDot(shaping, "Joint3D", field, TIE_COLOR, onRing(joint[field]), function(to)
      local nearest, fields = math.huge, nil
      for degrees = least, most do
        local x, y = shaping.lens:project(onRing(math.rad(degrees)))
        local distance = x and (x - to.x) ^ 2 + (y - to.y) ^ 2 or math.huge
        if distance < nearest then
          nearest, fields = distance, { [field] = poses.tidy(math.rad(degrees)) }
        end
      end
      return fields
    end)
  end
end

---@param shaping editor.Shaping
---@param trait string
return function(shaping, trait)
  local world, joint, ends, points = shaping.editor:world(), shaping.entity[trait], {}, {}
  for name in ("AB"):gmatch(".") do
    local id = joint["entity" .. name]
    local owner = id ~= "" and world:find(id) or name == "A" and shaping.entity
    ends[name] = owner and poses.of(owner) or WORLD
  end
  if joint.type == "gear" then return addRatio(shaping, trait, ends.A.position, ends.B.position) end
  local pin = anchors.pinOf(shaping.entity, trait, world)
  for name in ("AB"):gmatch(".") do
    local isPinned = name == "B" and pin
    local prefix, pose = isPinned and isPinned.prefix or "anchor" .. name, isPinned and WORLD or ends[name]
    points[name] = isPinned and isPinned.far or poses.apply(pose, anchors.read(joint, trait, prefix))
    addPoint(shaping, trait, prefix, pose, points[name])
    if pose ~= WORLD then addTie(shaping, "arm" .. name, pose.position, points[name], END_COLORS[name]) end
    if joint.type == "pulley" then
      local ground = anchors.read(joint, trait, "ground" .. name)
      addPoint(shaping, trait, "ground" .. name, WORLD, ground)
      addTie(shaping, "rope" .. name, points[name], ground)
      points[name] = ground
    end
  end
  addTie(shaping, "tie", points.A, points.B)
  if joint.type == "spherical" then addTwist(shaping, ends.A, points.A) end
end
