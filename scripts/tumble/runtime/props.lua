-- A behaviour's props: its own defaults, under the Script's.
local errors = require "tumble.ffi.errors"
local methodNames = require "tumble.runtime.method_names"
local ordered = require("tumble.runtime.order").quietPairs
local sources = require "tumble.ffi.sources"
local value = require "tumble.ffi.value"

local props = {}

local FLAGS = { ["true"] = true, ["false"] = false }

---@param name any
---@return string? fault
function props.faultOfName(name)
  if name == "entity" or name == "world" or name == "props" then
    return ('a prop cannot be named "%s"; the instance has that already'):format(name)
  end
  return methodNames.ALL[name] and ('a prop cannot be named "%s", which is a method\'s name'):format(name)
    or nil
end

---Raises an error if one has a name that an instance needs.
---@param given table
---@param place string
function props.check(given, place)
  for name in ordered(given) do
    if props.faultOfName(name) then error(place .. ": " .. props.faultOfName(name), 0) end
  end
end

---@param item any
---@param copies table<table, table>
---@return any
local function deepCopy(item, copies)
  if type(item) ~= "table" or value.isEntity(item) then return item end
  if copies[item] then return copies[item] end
  copies[item] = {}
  for key, member in pairs(item) do
    copies[item][key] = deepCopy(member, copies)
  end
  return setmetatable(copies[item], getmetatable(item))
end

---Instances must not share a table that is among their defaults.
---@param item any
---@return any
function props.copy(item) return deepCopy(item, {}) end

---A number or a flag in quotes is one if its default is.
---@param given any
---@param default any
---@return any
local function unquote(given, default)
  if type(given) ~= "string" then return given end
  if type(default) == "boolean" and FLAGS[given:lower()] ~= nil then return FLAGS[given:lower()] end
  return type(default) == "number" and value.number(given) or given
end

---@param entity tumble.Entity
---@param name string
---@param prop any
---@param defaults table
---@return string?
local function doubtOf(entity, name, prop, defaults)
  if type(prop) == "string" and type(defaults[name]) == "number" then
    return ('expects a number for the prop "%s", such as 1.5, not "%s"'):format(name, prop)
  end
  local meant = defaults[name] == nil and next(defaults) and errors.typoOf(name, errors.namesIn(defaults))
  -- A prop needs no default, but it is of no use unless the script names it.
  if not meant or (sources.read(entity._world, entity.Script.path) or ""):find(name, 1, true) then
    return nil
  end
  return ('has no prop "%s" (did you mean "%s"?)'):format(name, meant)
end

---The props of an entity's Script. One that seems to be a slip is taken as it is, with a warning.
---@param entity tumble.Entity
---@param defaults table
---@return table
function props.of(entity, defaults)
  local own = entity.Script.props
  for name, given in ordered(own) do
    own[name] = unquote(given, defaults[name])
    local fault, doubt = props.faultOfName(name), doubtOf(entity, name, own[name], defaults)
    if fault then error(('entity "%s": Script.props: %s'):format(entity.id, fault), 0) end
    if doubt then entity._world:_warnOnce(("%s %s"):format(entity.Script.path, doubt), entity) end
  end
  return own
end

return props
