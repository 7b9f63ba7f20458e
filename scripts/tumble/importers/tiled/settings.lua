-- Sorts an item's properties into the fields of traits, and the rest.
local errors = require "tumble.ffi.errors"
local ordered = require("tumble.runtime.order").quietPairs
local properties = require "tumble.importers.tiled.properties"
local props = require "tumble.runtime.props"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"

---@class tumble.tiled.Settings
---@field traits table<string, table> fields by trait
---@field geometry table<string, any> fields that change a collider, but call for none
---@field props table<string, any>
---@field tags string[]
---@field prefab? string
---@field collides? boolean

local GEOMETRY = { shape = true, radius = true, halfW = true, halfH = true }
local SPELT_AS_JSON = {
  number = true,
  integer = true,
  bits = true,
  bool = true,
  data = true,
  tracks = true,
  points = true,
}

---@param item any
---@return any item what a string spells, if that is JSON
local function parsed(item)
  local spelt = nil
  if type(item) == "string" then spelt = value.parse(item) end
  if spelt == nil then return item end
  return spelt
end

---@param traits table<string, table>
---@param trait string
---@param name string
---@param item any
---@param ids table<integer, string>
local function setField(traits, trait, name, item, ids)
  local outer, inner = tostring(name):match("^(.-)%.(.+)$")
  local kind = schema.typeOf(schema.traits[trait].fields[name])
  if outer then
    name, item = outer, { [inner] = item }
  end
  if SPELT_AS_JSON[kind] then item = parsed(item) end
  if kind == "entity" and type(item) == "number" then item = ids[item] end
  traits[trait] = properties.merge(traits[trait] or {}, { [name] = item })
end

---@param name string
---@return string? trait
---@return string? field
local function fieldNamed(name)
  local trait, field = name:match("^(.-)%.(.+)$")
  if schema.traits[trait] then return trait, field end
  if name == "script" then return "Script", "path" end
  if schema.traits.RigidBody2D.fields[name] then return "RigidBody2D", name end
  if schema.traits.Collider2D.fields[name] and name ~= "points" and not name:find("^offset") then
    return "Collider2D", name
  end
end

---@param given table<string, any> an item's properties
---@param ids table<integer, string> of the entities, by the number of their object
---@return tumble.tiled.Settings
return function(given, ids)
  local settings = { traits = {}, geometry = {}, props = {}, tags = {} }
  given = properties.resolve(given, ids)
  for _, name in ipairs(errors.namesIn(given)) do
    local item, trait, field = given[name], fieldNamed(name)
    if name == "prefab" then
      settings.prefab = item ~= "" and tostring(item) or nil
    elseif name == "collides" then
      settings.collides = parsed(item) == true or parsed(item) == 1
    elseif name == "tags" then
      for _, words in ipairs(type(item) == "table" and item or { item }) do
        for tag in tostring(words):gmatch("[^,]+") do
          settings.tags[#settings.tags + 1] = tag:match("^%s*(.-)%s*$")
        end
      end
    elseif GEOMETRY[name] then
      settings.geometry[name], settings.props[name] = parsed(item), item
    elseif trait and field then
      if not (name == "script" and item == "") then setField(settings.traits, trait, field, item, ids) end
    elseif schema.traits[name] and item then
      settings.traits[name] = settings.traits[name] or {}
      for member, memberItem in ordered(type(parsed(item)) == "table" and parsed(item) or {}) do
        setField(settings.traits, name, member, memberItem, ids)
      end
    elseif not props.faultOfName(name) then
      settings.props[name] = item
    end
  end
  return settings
end
