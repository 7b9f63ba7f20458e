-- A behaviour's props as fields. A prop has no schema, so its type is that of its value.
local authoring = require "tumble.ffi.authoring"
local color = require "tumble.ffi.color"
local errors = require "tumble.ffi.errors"

local props = {}

local TYPES = { number = "number", boolean = "bool", string = "text", table = "data" }

---@param item any
---@return any data nil unless a scene could hold it
local function asData(item)
  if type(item) ~= "table" then return TYPES[type(item)] and item or nil end
  local ok, data = pcall(authoring.asData, item)
  return ok and data or nil
end

---Those that the behaviour declares and those that the entity gives. In play they have the instance's values.
---@param entity tumble.Entity
---@param declared table
---@return { field: tumble.FieldFacts, value: any }[]
function props.list(entity, declared)
  local values, list, instance = authoring.read(entity, "Script", "props"), {}, entity.script
  for name, default in pairs(declared) do
    if values[name] == nil then values[name] = default end
  end
  for _, name in ipairs(errors.namesIn(values)) do
    local item = values[name]
    if instance and instance[name] ~= nil then item = instance[name] end
    if item ~= false then item = asData(item) end
    local kind = TYPES[type(item)]
    if kind == "text" and item:find("^#") and color.isValid(item) then kind = "color" end
    if kind == "data" and item["$entity"] then
      kind, item = "entity", item["$entity"]
    end
    local default = type(declared[name]) == "number" and declared[name] or 0
    local field =
      { name = name, type = kind, default = default, min = -1e15, max = 1e15, unit = "", names = "" }
    field.help = declared[name] == nil and "A prop that the script does not declare."
      or "A prop of the script."
    if kind then list[#list + 1] = { field = field, value = item } end
  end
  return list
end

---What a widget's value is in a scene.
---@param field tumble.FieldFacts
---@param item any
---@return any
function props.stored(field, item)
  if field.type ~= "entity" then return item end
  return item ~= "" and { ["$entity"] = item } or nil
end

return props
