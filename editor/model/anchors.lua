-- Joints to the world. Their anchor B is a point in the world, so it has to be taken along with their entity A.
local layout = require "editor.json.layout"
local nodes = require "editor.model.nodes"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---@class editor.Pin
---@field holder tumble.Entity that has the joint
---@field trait string
---@field body tumble.Entity its end A
---@field pose editor.Pose of that
---@field near editor.Vector anchor A, in the world
---@field far editor.Vector anchor B
---@field hangs boolean the body turns freely at a distance from the anchor

local anchors = {
  FIELDS = { Joint2D = { "anchorBX", "anchorBY" }, Joint3D = { "anchorBX", "anchorBY", "anchorBZ" } },
  SPANS = { spring = true, distance = true, rope = true },
}

---@param holder tumble.Entity
---@param trait string
---@param world tumble.World
---@return editor.Pin? pin if it has such a joint to the world
function anchors.pinOf(holder, trait, world)
  local joint = holder[trait]
  local body = joint and joint.entityB == "" and (joint.entityA == "" and holder or world:find(joint.entityA))
  if not body then return nil end
  local pose, isDeep = poses.of(body), trait == "Joint3D"
  local near = poses.apply(pose, vector.new(joint.anchorAX, joint.anchorAY, isDeep and joint.anchorAZ or 0))
  local far = vector.new(joint.anchorBX, joint.anchorBY, isDeep and joint.anchorBZ or near.z)
  local hangs = anchors.SPANS[joint.type] == true
  return { holder = holder, trait = trait, body = body, pose = pose, near = near, far = far, hangs = hangs }
end

---@param stage editor.Stage
---@return editor.Pin[]
local function allPins(stage)
  local pins = {}
  for _, trait in ipairs { "Joint2D", "Joint3D" } do
    for holder in stage.world:each(trait) do
      pins[#pins + 1] = anchors.pinOf(holder, trait, stage.world)
    end
  end
  return pins
end

---The entity with its world anchor where a change of pose puts it. That keeps its distance from anchor A, and what a
---body hangs from stays on the same side of it.
---@param stage editor.Stage
---@param node table
---@param pin editor.Pin
---@param from editor.Pose
---@param to editor.Pose
---@return table node
function anchors.carried(stage, node, pin, from, to)
  local reach = pin.far - pin.near
  if not pin.hangs then reach = vector.rotate(to.rotation, vector.rotate(from.rotation, reach, -1)) end
  local far = poses.apply(to, poses.unapply(from, pin.near)) + reach
  for i, field in ipairs(anchors.FIELDS[pin.trait]) do
    local axis = vector.AXES[i]
    if math.abs(far[axis] - pin.far[axis]) > 1e-9 then
      node = nodes.set(stage, node, pin.trait, field, poses.tidy(far[axis]))
    end
  end
  return node
end

---An instance cannot set the fields of its parts.
---@param editor editor.Editor
---@param pin editor.Pin
local function warnOfPart(editor, pin)
  local owner = editor.outline.byUid[editor:keyOf(pin.holder)]
  if not (owner and owner.node.prefab) then return end
  local warning = ("A world anchor stays behind, since a part of %s has it. Unpack the prefab to move it."):format(
    owner.node.prefab
  )
  if warning ~= (editor.log[#editor.log] or {}).text then editor:say(warning, true) end
end

---Commits a scene in which Transforms have changed, and takes the world anchors along.
---@param editor editor.Editor
---@param label string
---@param scene table
function anchors.commit(editor, label, scene)
  local stage, before = editor.stage, {}
  ---The stage may make an entity afresh.
  ---@param pin editor.Pin
  local function nameOf(pin) return pin.trait .. (stage.uidOf[pin.holder] or (" " .. pin.holder.id)) end
  for _, pin in ipairs(allPins(stage)) do
    before[nameOf(pin)] = pin
  end
  if not next(before) then return editor:commit(label, { scene = scene }) end
  editor:asOneStep(function()
    editor:commit(label, { scene = scene })
    local edits = {}
    for _, pin in ipairs(allPins(stage)) do
      local old, uid = before[nameOf(pin)], stage.uidOf[pin.holder]
      local hasMoved = old and not layout.equal(old.pose, pin.pose)
      if hasMoved and uid then
        local earlier = edits[uid]
        edits[uid] = function(node)
          return anchors.carried(stage, earlier and earlier(node) or node, old, old.pose, pin.pose)
        end
      elseif hasMoved then
        warnOfPart(editor, pin)
      end
    end
    editor:commit(label, { scene = editor.outline:rewrite(edits) })
  end)
end

---@param node table
---@param trait string
---@return boolean
local function isOnlyJoint(node, trait)
  for key in pairs(node) do
    if key ~= trait and key ~= "id" and key ~= "tags" and key ~= "Transform" and key ~= "extensions" then
      return false
    end
  end
  return true
end

---The selection, and the entities that do nothing but join it to the world.
---@param editor editor.Editor
---@return editor.Key[]
function anchors.withSelection(editor)
  local stage, keys = editor.stage, table.move(editor.selection, 1, #editor.selection, 1, {})
  for _, pin in ipairs(allPins(stage)) do
    local holder, body =
      editor.outline.byUid[stage.uidOf[pin.holder]], editor.outline.byUid[editor:keyOf(pin.body)]
    while body and not editor.isSelected[body.uid] do
      body = body.parent
    end
    if body and holder and isOnlyJoint(holder.node, pin.trait) then keys[#keys + 1] = holder.uid end
  end
  return keys
end

return anchors
