-- What of an entity goes into a prefab, and what stays with the instance.
local Outline = require "editor.model.outline"
local anchors = require "editor.model.anchors"
local layout = require "editor.json.layout"
local nodes = require "editor.model.nodes"
local overrides = require "editor.model.overrides"
local paths = require "editor.model.files.paths"
local poses = require "editor.model.poses"
local schema = require "tumble.ffi.schema"

local prefabs = {}

local POSITION, PLACEMENT = { "x", "y", "z" }, overrides.PLACEMENT

---The entity with what its prefab gave it written out.
---@param editor editor.Editor
---@param node table
---@return table
function prefabs.unpacked(editor, node)
  local definition = layout.plain(node)
  definition.children = node.children and {}
  -- Its parts are named after it, so it needs a name that will last.
  definition.id = node.id or editor.outline:freeId(paths.stem(node.prefab))
  local expanded = layout.from(editor.stage:expand(definition))
  getmetatable(expanded).uid = Outline.uidOf(node)
  expanded = layout.with(expanded, "extensions", node.extensions or expanded.extensions)
  return layout.with(expanded, "children", node.children or expanded.children)
end

---The entity with some fields of a trait as another has them.
---@param node table
---@param model table
---@param trait string
---@param names string[]
---@return table
local function withFieldsOf(node, model, trait, names)
  local old = layout.isObject(node[trait]) and node[trait] or layout.from {}
  local fields = old
  for _, name in ipairs(names) do
    fields = layout.with(fields, name, (layout.isObject(model[trait]) and model[trait] or {})[name])
  end
  if fields == old then return node end
  return layout.with(node, trait, (next(fields) or trait ~= "Transform") and fields or nil)
end

---The joints to the world that the selected entity has, and gives an anchor.
---@param editor editor.Editor
---@return editor.Pin[]
local function ownPins(editor)
  local pins, _, entity = {}, editor:primary()
  for _, trait in ipairs { "Joint2D", "Joint3D" } do
    local pin = anchors.pinOf(entity --[[@as tumble.Entity]], trait, editor.stage.world)
    pins[#pins + 1] = pin and pin.isFixed and pin or nil
  end
  return pins
end

---A prefab whose world anchor lies, from its own placement, where the selected entity has it.
---@param editor editor.Editor
---@param prefab table
---@param pin editor.Pin
---@param transform? table the prefab's, with what it inherits
---@return table prefab
local function anchoredLike(editor, prefab, pin, transform)
  local body = pin.body --[[@as tumble.Entity?]]
  while body and body ~= pin.holder do
    body = body.parent
  end
  for _, field in ipairs(anchors.fields(pin.trait, pin.prefix)) do
    prefab = nodes.set(editor.stage, prefab, pin.trait, field, pin.holder[pin.trait][field])
  end
  if not body then return prefab end
  return anchors.carried(
    editor.stage,
    prefab,
    pin,
    poses.of(body),
    poses.ofTransform(editor.stage, transform)
  )
end

---An instance with the selected entity's world anchor, where its new prefab has another.
---@param instance table
---@param prefab table
---@param pin editor.Pin
---@return table instance
local function keepingAnchor(instance, prefab, pin)
  local fields = layout.isObject(instance[pin.trait]) and instance[pin.trait] or layout.from {}
  for _, field in ipairs(anchors.fields(pin.trait, pin.prefix)) do
    local own = pin.holder[pin.trait][field]
    fields = layout.with(fields, field, own ~= (prefab[pin.trait][field] or 0) and own or nil)
  end
  return layout.with(instance, pin.trait, next(fields) and fields)
end

---An entity, or some of its keys, as a prefab's file has them: with the ids of its parts made local.
---@param node table
---@param whole table the entity with its id and all its parts
---@param ownId string what the file calls the entity itself
---@return table prefab
---@return table<string, string> renamed what the scene must now call those parts
function prefabs.packed(node, whole, ownId)
  local owner, inside, outside = whole.id .. "/", { [whole.id] = ownId }, {}
  nodes.map(whole, function(part)
    if part.id ~= whole.id and type(part.id) == "string" then
      inside[part.id] = part.id:sub(1, #owner) == owner and part.id:sub(#owner + 1) or part.id
      outside[part.id] = owner .. inside[part.id]
    end
    return part
  end)
  local prefab = layout.with(nodes.clone(node), "id", nil)
  prefab = nodes.map(prefab, function(part) return nodes.rename(part, inside) end)
  getmetatable(prefab).leads = nil
  -- Instances with no id of their own would all take the file's, so it has one only if its parts refer to it.
  if nodes.map(prefab, function(part) return nodes.rename(part, { [ownId] = owner }) end) ~= prefab then
    prefab = layout.with(prefab, "id", ownId)
  end
  return layout.with(prefab, "version", 1), outside
end

---A prefab with an instance's keys laid over it, as loading does: traits field by field, and props one by one.
---@param under any
---@param over any
---@param name? string of the trait or the field that they are
---@return any
function prefabs.overlaid(under, over, name)
  if not (layout.isObject(under) and layout.isObject(over)) then return over == true and under or over end
  for _, key in ipairs(getmetatable(over).keys) do
    local isMerged = not name and schema.traits[key] or name == "Script" and key == "props"
    under = layout.with(under, key, isMerged and prefabs.overlaid(under[key], over[key], key) or over[key])
  end
  return under
end

---Splits an instance into what goes to its prefab and what it keeps.
---@param editor editor.Editor
---@param node table
---@return table overrides
---@return table instance
function prefabs.splitWhole(editor, node)
  local moved = layout.with(layout.with(node, "id", nil), "prefab", nil)
  local instance =
    withFieldsOf(layout.from { id = node.id, prefab = node.prefab }, node, "Transform", PLACEMENT)
  moved = withFieldsOf(moved, {}, "Transform", PLACEMENT)
  for _, pin in ipairs(ownPins(editor)) do
    local trait, inherited = pin.trait, editor.stage:inherited(node)
    instance = withFieldsOf(instance, node, trait, anchors.fields(trait, pin.prefix))
    moved = withFieldsOf(moved, {}, trait, anchors.fields(trait, pin.prefix))
    if not inherited[trait] then
      moved = anchoredLike(editor, moved, pin, inherited.Transform)
      instance = keepingAnchor(instance, moved, pin)
    elseif layout.isObject(moved[trait]) and not next(moved[trait]) then
      moved = layout.with(moved, trait, nil)
    end
  end
  if not next(moved) then
    error("It sets nothing to apply. Its id, its position and its rotation stay its own.", 0)
  end
  return moved, instance
end

---The same for some of its overrides.
---@param node table
---@param named string[][] their paths
---@return table overrides
---@return table instance
function prefabs.splitSome(node, named)
  local all = layout.from {}
  for _, path in ipairs(named) do
    local taken, left = overrides.take(node, unpack(path))
    if not taken or path[1] == "id" or path[1] == "prefab" then
      error(("It does not set %s."):format(path[3] or table.concat(path, ".")), 0)
    end
    all, node = prefabs.overlaid(all, taken), left
  end
  return all, node
end

---The selected entity as a prefab, and the instance that takes its place.
---@param editor editor.Editor
---@param whole table the entity with an id, and with nothing left to a prefab
---@param path string
---@return table prefab
---@return table instance
---@return table<string, string> renamed
function prefabs.made(editor, whole, path)
  local prefab, renamed = prefabs.packed(whole, whole, whole.id)
  local instance = layout.from { id = whole.id, prefab = path }
  -- Other instances may rely on the placement that the file has now. A new file takes the rotation.
  local inherited = editor.stage:inherited(instance)
  local placement = next(inherited) and PLACEMENT or POSITION
  for _, field in ipairs(placement) do
    instance = nodes.set(editor.stage, instance, "Transform", field, (whole.Transform or {})[field] or 0)
  end
  prefab = withFieldsOf(prefab, layout.from(inherited), "Transform", placement)
  for _, pin in ipairs(ownPins(editor)) do
    prefab = anchoredLike(editor, prefab, pin, prefab.Transform)
    instance = keepingAnchor(instance, prefab, pin)
  end
  return prefab, instance, renamed
end

return prefabs
