-- Properties that seem to be slips. A game may name its own as it likes, so these are no errors.
local errors = require "tumble.ffi.errors"
local schema = require "tumble.ffi.schema"

---@class tumble.tiled.Doubt
---@field text string a message with its place
---@field name? string of a property, if that is what is in doubt
---@field isHarmless? boolean it is of how the map looks, so `check` only warns

local SHORTEST = 6 -- "pass" is no slip for "mass"

local MEANINGFUL = { "prefab", "collides", "tags", "script" }
for _, names in ipairs { schema.traits.RigidBody2D.fieldNames, schema.traits.Collider2D.fieldNames } do
  for _, name in ipairs(names) do
    if not name:find("^offset") then MEANINGFUL[#MEANINGFUL + 1] = name end
  end
end

---@param name string
---@return string?
local function meantBy(name)
  local trait, field = name:match("^(.-)(%..+)$")
  local meant = errors.typoOf(trait or name, trait and schema.traitNames or MEANINGFUL)
  if not meant or meant == (trait or name) or schema.traits[name] then return nil end
  return (trait or #meant >= SHORTEST or meant:lower() == name:lower()) and meant .. (field or "") or nil
end

---@param map tumble.tiled.Map
---@return tumble.tiled.Doubt[] doubts one for each name, and one for each object that is missing
return function(map)
  local doubts, isJudged, isThere = {}, { [""] = true }, { [0] = true }
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects or {}) do
      isThere[object.id] = true
    end
  end
  for _, node in ipairs(map.files.properties) do
    local name, message = node:text("name", ""), nil
    local meant = not isJudged[name] and meantBy(name)
    local target = node.file == map.path and node.data.type == "object" and node:integer("value", 0, 0)
    if meant then message = ('sets nothing (did you mean "%s"?)'):format(meant) end
    if target and not isThere[target] then
      message = ("the map has no object %d; pick another"):format(target)
    end
    if message then
      table.insert(doubts, { name = meant and name or nil, text = node:place() .. ": " .. message })
    end
    isJudged[name], isThere[target or 0] = true, true
  end
  return doubts
end
