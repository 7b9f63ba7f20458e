-- What an instance sets in place of its prefab, and the parts that it gets from that.
local anchors = require "editor.model.anchors"
local layout = require "editor.json.layout"
local schema = require "tumble.ffi.schema"

---@class editor.Override
---@field path string[] the keys from the entity down to it, such as { "Script", "props", "speed" }
---@field label string
---@field value any

local overrides = { PLACEMENT = { "x", "y", "z", "rx", "ry", "rz" } }

---The fields that say where this one instance is, by their labels.
---@param stage editor.Stage
---@param entry editor.Entry
---@return table<string, boolean>
local function placementOf(stage, entry)
  local isOwn, entity = { id = true, prefab = true }, stage:entityOf(entry.uid)
  for _, field in ipairs(overrides.PLACEMENT) do
    isOwn["Transform." .. field] = true
  end
  for _, trait in ipairs { "Joint2D", "Joint3D" } do
    local pin = entity and stage:inherited(entry.node)[trait] and anchors.pinOf(entity, trait, stage.world)
    for _, field in ipairs(pin and anchors.fields(trait, pin.prefix) or {}) do
      isOwn[trait .. "." .. field] = true
    end
  end
  return isOwn
end

---Each field and prop that it sets, but for its placement. A trait that the prefab lacks counts as one.
---@param stage editor.Stage
---@param entry editor.Entry
---@return editor.Override[]
function overrides.list(stage, entry)
  local list, isOwn, inherited = {}, placementOf(stage, entry), stage:inherited(entry.node)
  ---@param owner table
  ---@param above string[]
  local function visit(owner, above)
    for _, key in ipairs(getmetatable(owner).keys) do
      local path = { unpack(above) }
      path[#path + 1] = key
      local label = table.concat(path, ".")
      local isMerged = label == "Script.props"
        or label == "Transform"
        or schema.traits[label] and inherited[label]
      if isMerged and layout.isObject(owner[key]) then
        visit(owner[key], path)
      elseif not isOwn[label] then
        list[#list + 1] = { path = path, label = label, value = owner[key] }
      end
    end
  end
  visit(entry.node, {})
  return list
end

---Takes a value out of an entity, with whatever that leaves empty.
---@param owner any
---@param key string
---@param ... string the keys below it
---@return table? taken an entity that has only that value, or nil if this one lacks it
---@return table left
function overrides.take(owner, key, ...)
  if not layout.isObject(owner) or owner[key] == nil then return nil, owner end
  local taken, left = owner[key], nil
  if ... then
    taken, left = overrides.take(owner[key], ...)
    if not taken then return nil, owner end
  end
  return layout.from { [key] = taken }, layout.with(owner, key, left and next(left) and left)
end

---The overrides that a command's arguments name, or nil for all.
---@param given { key?: string, trait?: string, field?: string, fields?: string[], prop?: string }
---@return string[][]? paths
function overrides.named(given)
  if given.prop then return { { "Script", "props", given.prop } } end
  local paths = {}
  for i, field in ipairs(given.fields or { given.field }) do
    paths[i] = { given.trait, field }
  end
  return paths[1] and paths or (given.key or given.trait) and { { given.key or given.trait } } or nil
end

---The entities that an instance gets from its prefab, as definitions.
---@param stage editor.Stage
---@param node table
---@return table[]
function overrides.partsOf(stage, node) return not node.children and stage:inherited(node).children or {} end

---Raises an error if a child would take the place of the entity's parts.
---@param stage editor.Stage
---@param node table
function overrides.checkRoom(stage, node)
  if not overrides.partsOf(stage, node)[1] then return end
  error(
    ("Children would take the place of those of %s. Edit the prefab, or Unpack it first."):format(node.prefab),
    0
  )
end

return overrides
