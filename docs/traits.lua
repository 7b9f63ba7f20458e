-- Prints traits.md from the schema: build/tumble lua docs/traits.lua > docs/traits.md
local schema = require "tumble.ffi.schema"

---@param field tumble.FieldFacts
---@return string default
---@return string values
local function describe(field)
  if field.isReadOnly then return field.isKept and "read-only, saved" or "read-only", field.unit end
  if type(field.default) == "table" then return "", "" end
  if type(field.default) ~= "number" then
    return tostring(field.default), table.concat(field.choices, ", ")
  end
  local range = field.min == -field.max and ("±%g"):format(field.max)
    or ("%g to %g"):format(field.min, field.max)
  return ("%g"):format(field.default), field.type == "bits" and "32 bits" or range .. " " .. field.unit
end

print("# Traits\n\nThis page is made from the schema by `build/tumble lua docs/traits.lua > docs/traits.md`.")
for _, name in ipairs(schema.traitNames) do
  print(("\n## %s\n\n%s\n"):format(name, schema.help(name)))
  print("| field | default | values | meaning |\n| --- | --- | --- | --- |")
  for _, fieldName in ipairs(schema.traits[name].fieldNames) do
    local field = schema.describe(name, fieldName) --[[@as tumble.FieldFacts]]
    local default, values = describe(field)
    print(("| `%s` | %s | %s | %s |"):format(fieldName, default, values:gsub(" $", ""), field.help))
  end
end
