-- Joints to the world. Their anchor B is a point in the world, so it has to be taken along with their entity A.
local layout = require "editor.json.layout"
local nodes = require "editor.model.nodes"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"
local vector = require "editor.model.vector"

---@class editor.Pin
---@field holder tumble.Entity that has the joint
---@field trait string
---@field body tumble.Entity its end A
---@field pose editor.Pose of that
---@field near editor.Vector anchor A, in the world
---@field far editor.Vector anchor B, or a drag joint's target
---@field prefix string of the fields of that
---@field isFixed boolean the scene says where that is, rather than leave it to follow A
---@field hangs boolean the body turns freely at a distance from the anchor

local anchors = {}

---@param trait string
---@param prefix string
---@return string[] names of a point's fields
function anchors.fields(trait, prefix)
  return { prefix .. "X", prefix .. "Y", trait == "Joint3D" and prefix .. "Z" or nil }
end

---@param joint table
---@param trait string
---@param prefix string
---@return editor.Vector
function anchors.read(joint, trait, prefix)
  return vector.new(
    joint[prefix .. "X"],
    joint[prefix .. "Y"],
    trait == "Joint3D" and joint[prefix .. "Z"] or 0
  )
end

---@param holder tumble.Entity
---@param trait string
---@param world tumble.World
---@return editor.Pin? pin if it has such a joint to the world
function anchors.pinOf(holder, trait, world)
  local joint = holder[trait]
  local isToWorld = joint and (joint.entityB == "" or joint.type == "drag")
  local body = isToWorld and (joint.entityA == "" and holder or world:find(joint.entityA))
  if not body then return nil end
  local pose, kind, isDrag = poses.of(body), schema.jointType(joint.type), joint.type == "drag"
  local pin = { holder = holder, trait = trait, body = body, pose = pose, prefix = kind.pins or "anchorB" }
  local isMeasured = kind.pins and not joint[isDrag and "hasTarget" or "hasAnchorB"]
  pin.near = poses.apply(pose, anchors.read(joint, trait, "anchorA"))
  pin.far = isMeasured and pin.near or anchors.read(joint, trait, pin.prefix)
  pin.hangs, pin.isFixed = kind.spans or isDrag, not isMeasured and joint.type ~= "gear"
  if trait == "Joint2D" then pin.far.z = pin.near.z end
  return pin
end

---The fields of the point that a joint measures in the world, since the scene does not give it.
---@param holder tumble.Entity
---@param trait string
---@param world tumble.World
---@return table<string, number>
function anchors.measured(holder, trait, world)
  local fields, pin = {}, trait:find("^Joint") and anchors.pinOf(holder, trait, world)
  if not pin or pin.isFixed then return fields end
  for i, field in ipairs(anchors.fields(trait, pin.prefix)) do
    fields[field] = poses.tidy(pin.far[vector.AXES[i]])
  end
  return fields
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
  for i, field in ipairs(anchors.fields(pin.trait, pin.prefix)) do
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

---@param stage editor.Stage
---@return table<string, { uid: integer, trait: string, joint: table, a: editor.Vector, b: editor.Vector }>
local function allPulleys(stage)
  local pulleys, world = {}, stage.world
  for _, trait in ipairs { "Joint2D", "Joint3D" } do
    for holder, joint in world:each(trait) do
      local uid = joint.type == "pulley" and stage.uidOf[holder]
      local a = uid and (joint.entityA == "" and holder or world:find(joint.entityA))
      local b = a and (joint.entityB == "" and a or world:find(joint.entityB))
      if a and b then
        pulleys[trait .. uid] =
          { uid = uid, trait = trait, joint = joint, a = poses.of(a).position, b = poses.of(b).position }
      end
    end
  end
  return pulleys
end

---A pulley's grounds stay when one load moves, and go along when both do.
---@param stage editor.Stage
---@param before table from `allPulleys`
---@param edits table<integer, fun(node: table): table> to add to
local function carryGrounds(stage, before, edits)
  for name, pulley in pairs(allPulleys(stage)) do
    local old, earlier = before[name] or pulley, edits[pulley.uid]
    local shift = pulley.a - old.a
    if vector.length(shift) > 1e-9 and vector.length(pulley.b - old.b - shift) < 1e-5 then
      edits[pulley.uid] = function(node)
        node = earlier and earlier(node) or node
        for _, prefix in ipairs { "groundA", "groundB" } do
          for i, field in ipairs(anchors.fields(pulley.trait, prefix)) do
            local value = poses.tidy(pulley.joint[field] + shift[vector.AXES[i]])
            node = nodes.set(stage, node, pulley.trait, field, value)
          end
        end
        return node
      end
    end
  end
end

---Commits a scene in which Transforms have changed, and takes the world anchors along.
---@param editor editor.Editor
---@param label string
---@param scene table
function anchors.commit(editor, label, scene)
  local stage, before = editor.stage, {}
  local pulleys = allPulleys(stage)
  ---The stage may make an entity afresh.
  ---@param pin editor.Pin
  local function nameOf(pin) return pin.trait .. (stage.uidOf[pin.holder] or (" " .. pin.holder.id)) end
  for _, pin in ipairs(allPins(stage)) do
    before[nameOf(pin)] = pin.isFixed and pin or nil
  end
  if not (next(before) or next(pulleys)) then return editor:commit(label, { scene = scene }) end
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
    carryGrounds(stage, pulleys, edits)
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
