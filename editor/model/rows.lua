-- Which of a trait's fields share a row of the inspector. It goes by their names, so a new trait needs no entry.
local schema = require "tumble.ffi.schema"

---@class editor.Row
---@field label string
---@field names string[] of one field, or of a vector's parts

local rows = {}

local WORDS = { [""] = "position", r = "rotation", s = "scale", v = "velocity", av = "angularVel" }
local NEXT_PART = { X = "Y", Y = "Z", W = "H", H = "D" }

---@param field tumble.FieldFacts
---@return string? stem such as "offset"
---@return string? part such as "X"
local function split(field)
  if field.type ~= "number" and field.type ~= "integer" and field.type ~= "bool" then return nil end
  local stem, part = field.name:match("^(%l*)([xyz])$")
  if WORDS[stem] then return WORDS[stem], part:upper() end
  stem, part = field.name:match("^(.+)([XYZWHD])$")
  return stem == "half" and "half size" or stem, part
end

---@param trait string
---@return editor.Row[]
local function group(trait)
  local list, lastStem, lastPart = {}, nil, nil
  for _, name in ipairs(schema.traits[trait].fieldNames) do
    local stem, part = split(schema.describe(trait, name) --[[@as tumble.FieldFacts]])
    if stem and stem == lastStem and part == NEXT_PART[lastPart] then
      local row = list[#list]
      local isSize = (part == "H" or part == "D") and stem ~= "half size"
      row.label, row.names[#row.names + 1] = isSize and stem .. " size" or stem, name
    else
      list[#list + 1] = { label = name, names = { name } }
    end
    lastStem, lastPart = stem, part
  end
  return list
end

local grouped = {}

---The result is shared, so leave it as it is.
---@param trait string
---@return editor.Row[]
function rows.of(trait)
  grouped[trait] = grouped[trait] or group(trait)
  return grouped[trait]
end

return rows
