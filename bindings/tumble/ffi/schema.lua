-- The core's schema, as Lua tables.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.TraitSchema
---@field name string
---@field index integer TbTrait
---@field fields table<string, any> TbField *, by name
---@field fieldNames string[]

local schema = {
  ---@type table<string, tumble.TraitSchema>
  traits = {},
  ---@type string[]
  traitNames = {},
}

for index = 0, C.TB_TRAIT_COUNT - 1 do
  local trait = { name = ffi.string(C.tb_trait_name(index)), index = index, fields = {}, fieldNames = {} }
  local field = C.tb_trait_next_field(index, nil)
  while field ~= nil do
    local name = ffi.string(field.name)
    trait.fields[name] = field
    table.insert(trait.fieldNames, name)
    field = C.tb_trait_next_field(index, field)
  end
  schema.traits[trait.name] = trait
  table.insert(schema.traitNames, trait.name)
end

---@param name any
---@param call string
---@return tumble.TraitSchema
function schema.trait(name, call)
  local trait = schema.traits[name]
  if not trait then
    errors.fail('%s: no trait "%s"%s', call, tostring(name), errors.options(name, schema.traitNames))
  end
  return trait
end

return schema
