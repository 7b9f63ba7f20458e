-- Edits to one entity's JSON. Each returns a new version of it.
local layout = require "editor.json.layout"
local meaning = require "editor.json.meaning"
local parse = require "editor.json.parse"
local schema = require "tumble.ffi.schema"
local spell = require "editor.json.print"

local nodes = {}

local NOTHING = layout.from {}

---Keeps a flat list of points flat.
---@param old any
---@param new any
---@return any
local function inFormOf(old, new)
  if not (layout.isList(old) and type(old[1]) == "number" and type(new[1]) == "table") then return new end
  local flat = {}
  for _, point in ipairs(new) do
    table.move(point, 1, #point, #flat + 1, flat)
  end
  return flat
end

---Whether a 0 has to be written, because the joint would otherwise measure this point.
---@param stage editor.Stage
---@param node table
---@param trait string
---@param field string
---@return boolean
local function isMeasured(stage, node, trait, field)
  if trait ~= "Joint2D" and trait ~= "Joint3D" then return false end
  if field:find("^target") then return not stage:baseline(node, trait, "hasTarget") end
  local other = layout.isObject(node[trait]) and node[trait].entityB or stage:baseline(node, trait, "entityB")
  return field:find("^anchorB") ~= nil and other == "" and not stage:baseline(node, trait, "hasAnchorB")
end

---Sets a field, or leaves it out if it would have that value anyway or if `value` is nil.
---@param stage editor.Stage
---@param node table
---@param trait string
---@param field string
---@param value any
---@return table
function nodes.set(stage, node, trait, field, value)
  local fields = layout.isObject(node[trait]) and node[trait] or NOTHING
  local isUsual = value ~= nil and layout.equal(value, stage:baseline(node, trait, field))
  if isUsual and not isMeasured(stage, node, trait, field) then value = nil end
  if type(value) == "table" then value = layout.revise(fields[field], inFormOf(fields[field], value)) end
  local changed = layout.with(fields, field, value)
  if changed == fields then return node end
  local isImplied = trait == "Transform" or stage:inherited(node)[trait]
  return layout.with(node, trait, (next(changed) or not isImplied) and changed or nil)
end

---Sets one of a Script's props, or leaves it out if it would have that value anyway or if `value` is nil.
---@param stage editor.Stage
---@param node table
---@param name string
---@param value any
---@return table
function nodes.setProp(stage, node, name, value)
  local script = layout.isObject(node.Script) and node.Script or NOTHING
  local usual = stage:baseline(node, "Script", "props")[name]
  if usual == nil then usual = stage:propsOf(script.path or stage:baseline(node, "Script", "path"))[name] end
  if layout.equal(value, usual) then value = nil end
  local before = layout.isObject(script.props) and script.props or NOTHING
  local props = layout.with(before, name, layout.revise(before[name], value))
  if props == before then return node end
  script = layout.with(script, "props", next(props) and props)
  return layout.with(node, "Script", (next(script) or not stage:inherited(node).Script) and script or nil)
end

---A copy that is another entity to the editor.
---@param node table
---@return table
function nodes.clone(node) return meaning.ofEntity((parse(spell(node)))) end

---@param item any
---@param rename fun(id: string): string
---@return any
local function renameInData(item, rename)
  if layout.isList(item) then
    local items, isChanged = {}, false
    for i, member in ipairs(item) do
      items[i] = renameInData(member, rename)
      isChanged = isChanged or items[i] ~= member
    end
    return isChanged and layout.relist(item, items) or item
  end
  for key, member in pairs(layout.isObject(item) and item or {}) do
    local isReference = key == "$entity" and type(member) == "string"
    item = layout.with(item, key, isReference and rename(member) or renameInData(member, rename))
  end
  return item
end

---Changes the entity's own id and the ids that its fields refer to, but not its children's.
---@param node table
---@param renamed table<string, string> new ids by old; the parts of a prefab or a map go with their owner
---@return table
function nodes.rename(node, renamed)
  ---@param id string
  local function rename(id)
    local owner = id
    while not renamed[owner] and owner:find("/") do
      owner = owner:gsub("/[^/]*$", "")
    end
    return renamed[owner] and renamed[owner] .. id:sub(#owner + 1) or id
  end
  local result = renamed[node.id] and layout.with(node, "id", renamed[node.id]) or node
  for name, fields in pairs(node) do
    for field, item in pairs(schema.traits[name] and layout.isObject(fields) and fields or {}) do
      local isId = schema.typeOf(schema.traits[name].fields[field]) == "entity" and type(item) == "string"
      result = layout.with(
        result,
        name,
        layout.with(result[name], field, isId and rename(item) or renameInData(item, rename))
      )
    end
  end
  return result
end

---Changes an entity and each one below it.
---@param node table
---@param change fun(node: table): table
---@return table
function nodes.map(node, change)
  if layout.isList(node.children) then
    local children, isChanged = {}, false
    for i, child in ipairs(node.children) do
      children[i] = layout.isObject(child) and nodes.map(child, change) or child
      isChanged = isChanged or children[i] ~= child
    end
    if isChanged then node = layout.with(node, "children", layout.relist(node.children, children)) end
  end
  return change(node)
end

---Copies of entities, with ids that are free in `into`. Joints and props among the copies refer to the copies.
---@param from editor.Outline
---@param originals editor.Entry[] none of which is below another
---@param into editor.Outline
---@return table[] copies
---@return integer[] uids
function nodes.copies(from, originals, into)
  local renamed, taken, copies, uids = {}, {}, {}, {}
  for _, original in ipairs(originals) do
    for i = original.index, original.last do
      local id = from.entries[i].node.id
      if type(id) == "string" then renamed[id] = into:freeId(id, taken) end
    end
  end
  for i, original in ipairs(originals) do
    copies[i] = nodes.map(nodes.clone(original.node), function(node) return nodes.rename(node, renamed) end)
    uids[i] = into.uidOf(copies[i])
  end
  return copies, uids
end

---The scene with `rename` done to every entity.
---@param outline editor.Outline
---@param renamed table<string, string>
---@return table scene
function nodes.renameAll(outline, renamed)
  local edits = {}
  for uid in pairs(outline.byUid) do
    edits[uid] = function(node) return nodes.rename(node, renamed) end
  end
  return outline:rewrite(edits)
end

return nodes
