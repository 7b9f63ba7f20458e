-- Plain data as Lua source, in which any text stays text and every number reads back exactly.
local errors = require "tumble.ffi.errors"
local spell = require "editor.json.print"

---@param item any
---@return string
local function literal(item)
  if type(item) == "string" then return (("%q"):format(item):gsub("\\\n", "\\n")) end
  if type(item) == "number" then return spell(item) end
  if type(item) ~= "table" then return tostring(item) end
  local parts = {}
  for i, member in ipairs(item) do
    parts[i] = literal(member)
  end
  for _, name in ipairs(errors.namesIn(item)) do
    local isName = name:find("^[%a_][%w_]*$") and load(("return { %s = 1 }"):format(name))
    parts[#parts + 1] = ("%s = %s"):format(
      isName and name or "[" .. literal(name) .. "]",
      literal(item[name])
    )
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end

return literal
