local color = {}

color.FORMS = '"#rrggbb" or "#rrggbbaa"'

---@param value any
---@return boolean
function color.isValid(value)
  return type(value) == "string" and (#value == 7 or #value == 9) and value:find("^#%x+$") ~= nil
end

return color
