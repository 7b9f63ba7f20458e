-- Data that can outlast a scene or a run: numbers, strings, booleans, and tables of those.
local errors = require "tumble.ffi.errors"
local value = require "tumble.ffi.value"

local plainData = {}

---@param item any
---@param call string
local function check(item, call)
  if value.isEntity(item) then errors.fail("%s: cannot keep an entity; keep its id", call) end
  if type(item) == "number" and item - item ~= 0 then errors.fail("%s: cannot keep %s", call, item) end
  if type(item) ~= "table" then return end
  for _, member in pairs(item) do
    check(member, call)
  end
end

---Raises an error unless it is plain data.
---@param item any
---@param call string
---@return any
function plainData.copy(item, call)
  local copy = value.take(value.encode(item, call))
  check(item, call)
  return copy
end

---@param character string
---@return string
local function escape(character) return ("\\u%04x"):format(character:byte()) end

---As one line of JSON, in which every number reads back exactly.
---@param item any
---@return string
function plainData.spell(item)
  if type(item) == "string" then return '"' .. item:gsub('[%c"\\]', escape) .. '"' end
  if type(item) == "number" then return ("%.17g"):format(item) end
  if type(item) ~= "table" then return tostring(item) end
  local parts = {}
  for i, member in ipairs(item) do
    parts[i] = plainData.spell(member)
  end
  if parts[1] then return "[" .. table.concat(parts, ",") .. "]" end
  for i, name in ipairs(errors.namesIn(item)) do
    parts[i] = plainData.spell(name) .. ":" .. plainData.spell(item[name])
  end
  return "{" .. table.concat(parts, ",") .. "}"
end

return plainData
