-- Lua values as the console shows them.
local errors = require "tumble.ffi.errors"
local literal = require "editor.play.literal"

local MOST_MEMBERS = 24

---@param item any
---@param depth integer
---@return string
local function show(item, depth)
  if type(item) == "string" and depth > 0 then return literal(item) end
  local metatable = type(item) == "table" and getmetatable(item)
  if type(item) ~= "table" or (metatable and metatable.__tostring) then return tostring(item) end
  if depth == 2 then return "{…}" end
  local parts = {}
  for i = 1, math.min(#item, MOST_MEMBERS + 1) do
    parts[i] = show(item[i], depth + 1)
  end
  for _, name in ipairs(errors.namesIn(item)) do
    if #parts <= MOST_MEMBERS and name:sub(1, 1) ~= "_" then
      parts[#parts + 1] = name .. " = " .. show(item[name], depth + 1)
    end
  end
  parts[MOST_MEMBERS + 1] = parts[MOST_MEMBERS + 1] and "…"
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---@param ... any
---@return string
return function(...)
  local parts = {}
  for i = 1, select("#", ...) do
    parts[i] = show((select(i, ...)), 0)
  end
  return table.concat(parts, "  ")
end
