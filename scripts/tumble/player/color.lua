local color = {}

color.FORMS = '"#rrggbb" or "#rrggbbaa"'

-- LuaJIT cannot compile a pattern, and `draw` checks the same few colours in every frame.
local MOST_REMEMBERED = 1024
local valid, validCount = {}, 0

---@param value any
---@return boolean
function color.isValid(value)
  if valid[value] then return true end
  if type(value) ~= "string" or (#value ~= 7 and #value ~= 9) or not value:find("^#%x+$") then
    return false
  end
  if validCount == MOST_REMEMBERED then
    valid, validCount = {}, 0
  end
  valid[value], validCount = true, validCount + 1
  return true
end

return color
