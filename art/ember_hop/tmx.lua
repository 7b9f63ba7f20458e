-- Spells Tiled's XML.
local tmx = {}

---@param name string
---@param attributes table<string, string|number|nil>
---@param children? string[] elements, or one text
---@return string
function tmx.element(name, attributes, children)
  local pairsOfText = {}
  for key, value in pairs(attributes) do
    table.insert(pairsOfText, (' %s="%s"'):format(key, value))
  end
  table.sort(pairsOfText)
  local opening = "<" .. name .. table.concat(pairsOfText)
  if not (children and children[1]) then return opening .. "/>" end
  return ("%s>\n %s\n</%s>"):format(opening, (table.concat(children, "\n"):gsub("\n", "\n ")), name)
end

---@param values table<string, string|number|boolean|{ object: integer }>
---@return string
function tmx.properties(values)
  local TYPES, list = { boolean = "bool", number = "float", string = "string", table = "object" }, {}
  for name, value in pairs(values) do
    local text = tostring(type(value) == "table" and value.object or value)
    table.insert(list, tmx.element("property", { name = name, type = TYPES[type(value)], value = text }))
  end
  table.sort(list)
  return tmx.element("properties", {}, list)
end

---@param root string
---@return string
function tmx.file(root) return '<?xml version="1.0" encoding="UTF-8"?>\n' .. root .. "\n" end

return tmx
