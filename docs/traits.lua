-- Prints traits.md from the schema: build/tumble lua docs/traits.lua > docs/traits.md
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local C = require("tumble.ffi.library").C

---@param text ffi.cdata*?
---@return string
local function textOf(text) return text ~= nil and ffi.string(text) or "" end

---@param field any TbField
---@return string default
---@return string values
local function describe(field)
  if field.type == C.TB_FIELD_BOOL then
    return field.read_only and "read-only" or tostring(field.initial ~= 0), ""
  end
  if field.type == C.TB_FIELD_CHOICE then
    local names, i = {}, 0
    while field.choices[i].name ~= nil do
      names[#names + 1], i = textOf(field.choices[i].name):match(".+"), i + 1
    end
    return textOf(field.choices[field.initial].name), table.concat(names, ", ")
  end
  if field.type > C.TB_FIELD_CHOICE then return textOf(field.initial_text), "" end
  if field.read_only then return "read-only", textOf(field.unit) end
  local range = field.min == -field.max and ("±%g"):format(field.max)
    or ("%g to %g"):format(field.min, field.max)
  return ("%g"):format(field.initial),
    field.type == C.TB_FIELD_BITS and "32 bits" or range .. " " .. textOf(field.unit)
end

print("# Traits\n\nThis page is made from the schema by `build/tumble lua docs/traits.lua > docs/traits.md`.")
for _, name in ipairs(schema.traitNames) do
  local trait = schema.traits[name]
  print(("\n## %s\n\n%s\n"):format(name, textOf(C.tb_trait_help(trait.index))))
  print("| field | default | values | meaning |\n| --- | --- | --- | --- |")
  for _, fieldName in ipairs(trait.fieldNames) do
    local default, values = describe(trait.fields[fieldName])
    print(
      ("| `%s` | %s | %s | %s |"):format(
        fieldName,
        default,
        values:gsub(" $", ""),
        textOf(trait.fields[fieldName].help)
      )
    )
  end
end
