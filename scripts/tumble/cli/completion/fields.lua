-- The traits' fields, as an editor shows them while it completes.
local schema = require "tumble.ffi.schema"

local fields = {}

---@param trait string
---@return tumble.FieldFacts[]
function fields.of(trait)
  local all = {}
  for i, name in ipairs(schema.traits[trait].fieldNames) do
    all[i] = schema.describe(trait, name)
  end
  return all
end

---@param field tumble.FieldFacts
---@return string help with the unit and the default
function fields.help(field)
  local notes = { field.unit:match(".+") }
  if field.isReadOnly then
    table.insert(notes, "read-only")
  elseif type(field.default) ~= "table" and field.default ~= "" then
    table.insert(notes, "default " .. tostring(field.default))
  end
  return field.help .. (notes[1] and " (" .. table.concat(notes, "; ") .. ")" or "")
end

---An entity's keys, other than its traits.
fields.ENTITY_HELP = {
  id = "unique in the world",
  tags = "names by which `world:tagged` finds it",
  children = "entities whose Transforms are local to this one",
  prefab = "the path of a file that holds one entity, which the other keys override",
  extensions = "anything; it is kept and never read",
}

return fields
