-- Custom properties, by name.
local ordered = require("tumble.runtime.order").quietPairs
local properties = {}

---Marks the value of an object property, which is `{ id }`.
local REFERENCE = {}

---@type table<string, fun(node: tumble.tiled.Node): any>
local READERS = {}

function READERS.string(node) return node:text("value", "") end

function READERS.float(node) return node:number("value", 0, -1e308, 1e308) end

function READERS.bool(node) return node:flag("value", false) end

function READERS.color(node) return node:color("value") or "" end

function READERS.file(node) return node:path("value") end

function READERS.object(node) return setmetatable({ node:integer("value", 0, 0) }, REFERENCE) end

---@param node tumble.tiled.Node a property, or an item of a list
---@return any
local function readValue(node)
  -- Other tools leave the type out of JSON, where a value shows its own.
  if node.data.type == nil and node.data.value ~= nil then return node.data.value end
  return node:choice("type", READERS, "string")(node)
end

function READERS.list(node)
  local items = {}
  for i, item in ipairs(node:list("value", "item")) do
    items[i] = readValue(item)
    if item.properties then table.insert(item.properties, item) end
  end
  return items
end

---JSON gives the members of a class without their types, though the items of a list keep theirs.
---@param node tumble.tiled.Node
---@param item any
---@return any
local function readMember(node, item)
  if type(item) ~= "table" then return item end
  if type(item[1]) == "table" and item[1].type then
    return READERS.list(node:below({ value = item }, "list"))
  end
  local members = {}
  for name, member in ordered(item) do
    members[name] = readMember(node, member)
  end
  return members
end

function READERS.class(node)
  node.properties = nil
  return type(node.data.value) == "table" and readMember(node, node.data.value) or properties.read(node)
end

READERS.int = READERS.float

---@param owner tumble.tiled.Node
---@return table<string, any>
function properties.read(owner)
  local found = {}
  for _, node in ipairs(owner:list("properties", "property", "name")) do
    local name = node:text("name")
    if found[name] ~= nil then node:fail("is given twice; remove one") end
    if owner.trail and owner.properties then table.insert(owner.properties, node) end
    found[name] = readValue(node)
  end
  return found
end

---@param item any
---@return boolean
local function isClass(item) return type(item) == "table" and not getmetatable(item) and item[1] == nil end

---A class is overridden member by member.
---@param base table<string, any>
---@param overrides table<string, any>
---@return table<string, any> merged a new table
function properties.merge(base, overrides)
  local merged = {}
  for name, item in pairs(base) do
    merged[name] = item
  end
  for name, item in pairs(overrides) do
    if isClass(item) and isClass(base[name]) then item = properties.merge(base[name], item) end
    merged[name] = item
  end
  return merged
end

---A copy as a scene would hold it, less any reference to an object that is not there.
---@param item any
---@param ids table<integer, string> of the entities, by the number of their object
---@return any
function properties.resolve(item, ids)
  if type(item) ~= "table" then return item end
  if getmetatable(item) == REFERENCE then return ids[item[1]] and { ["$entity"] = ids[item[1]] } end
  local copy = {}
  for _, member in ipairs(item) do
    copy[#copy + 1] = properties.resolve(member, ids)
  end
  for key, member in pairs(item[1] == nil and item or {}) do
    copy[key] = properties.resolve(member, ids)
  end
  return copy
end

return properties
