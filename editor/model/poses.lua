-- Where entities are in the world.
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local nodes = require "editor.model.nodes"
local vector = require "editor.model.vector"

---@class editor.Pose
---@field position editor.Vector
---@field rotation editor.Rotation
---@field scale editor.Vector

local poses = {}

---Without the digits that only rounding put there, which would clutter a file.
---@param value number
---@return number
function poses.tidy(value) return tonumber(("%.6f"):format(value)) + 0 end

---@param entity tumble.Entity
---@return editor.Pose
function poses.of(entity)
  local frame = authoring.frame(entity)
  local q = frame.rotation
  return {
    position = vector.from(frame.position),
    rotation = { x = q.x, y = q.y, z = q.z, w = q.w },
    scale = vector.from(frame.scale),
  }
end

---@param pose editor.Pose
---@param point editor.Vector
---@return editor.Vector point in the world
function poses.apply(pose, point)
  return pose.position
    + vector.rotate(pose.rotation, vector.zip(function(a, b) return a * b end, point, pose.scale))
end

---@param pose editor.Pose
---@param point editor.Vector in the world
---@return editor.Vector
function poses.unapply(pose, point)
  local turned = vector.rotate(pose.rotation, point - pose.position, -1)
  return vector.zip(function(length, scale) return scale == 0 and 0 or length / scale end, turned, pose.scale)
end

---An entity with the Transform that keeps it where it is under another parent, or under none.
---@param stage editor.Stage
---@param entry editor.Entry
---@param parent? editor.Entry
---@return table node
function poses.under(stage, entry, parent)
  local node, entity = entry.node, stage:entityOf(entry.uid) --[[@as tumble.Entity]]
  if entry.parent == parent then return node end
  for field, value in pairs(authoring.transformUnder(entity, parent and stage:entityOf(parent.uid))) do
    node = nodes.set(stage, node, "Transform", field, poses.tidy(value))
  end
  return node
end

---The pose that a Transform gives at the top level.
---@param stage editor.Stage
---@param transform? table
---@return editor.Pose
function poses.ofTransform(stage, transform)
  local entity = stage.world:spawn { Transform = layout.plain(transform) }
  local pose = poses.of(entity)
  entity:destroy()
  return pose
end

---@class editor.Held: editor.Pose
---@field key editor.Key
---@field transform table its fields

---The selection as it is now, less what would move with the rest anyway.
---@param editor editor.Editor
---@return editor.Held[] held
---@return editor.Vector center
function poses.hold(editor)
  local held, sum, isSelected = {}, vector.new(0, 0, 0), {}
  for _, key in ipairs(editor.selection) do
    isSelected[editor:entityOf(key) or false] = true
  end
  for _, key in ipairs(editor.selection) do
    local entity = editor:entityOf(key)
    local above = entity and entity.parent
    while above and not isSelected[above] do
      above = above.parent
    end
    if entity and not above then
      local pose = poses.of(entity) --[[@as editor.Held]]
      local transform = entity.Transform
      pose.key, pose.transform =
        key, { rz = transform.rz, sx = transform.sx, sy = transform.sy, sz = transform.sz }
      held[#held + 1], sum = pose, sum + pose.position
    end
  end
  return held, sum * (1 / math.max(#held, 1))
end

return poses
