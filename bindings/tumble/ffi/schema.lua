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
  ---Of scenes, prefabs and game.json.
  ---@type integer
  FORMAT_VERSION = C.TB_FORMAT_VERSION,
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

---@param traitName string
---@param key any
---@return { min: number, max: number, isWhole: boolean, saturates: boolean }? limits nil unless it is a number
function schema.limitsOf(traitName, key)
  local field = schema.traits[traitName].fields[key]
  local isWhole = field ~= nil and field.type == C.TB_FIELD_INTEGER
  if not (isWhole or field and field.type == C.TB_FIELD_NUMBER) then return nil end
  return { min = field.min, max = field.max, isWhole = isWhole, saturates = field.saturates or field.is_size }
end

---@param traitName string
---@param key any
---@return boolean
function schema.isColor(traitName, key)
  local field = schema.traits[traitName].fields[key]
  return field ~= nil and field.type == C.TB_FIELD_COLOR
end

---@class tumble.ShapeType
---@field fewestPoints? integer of a shape whose points can be edited one by one
---@field outline? "open"|"closed" if its points are joined in order
---@field takesMesh? boolean
---@field isBox? boolean
---@field hasCaps? boolean its radius adds to its height

---By dimensions, and then by name.
---@type table<integer, table<string, tumble.ShapeType>>
local shapes = { [2] = {}, [3] = {} }

for kind = 0, C.TB_SHAPE_KIND_COUNT - 1 do
  local row = C.tb_shape_type(kind)
  local isHull, isChain = row.source == C.TB_FROM_HULL, row.source == C.TB_FROM_CHAIN
  for dimensions = 2, 3 do
    local isClosed = row.source == C.TB_FROM_LOOP or isHull and dimensions == 2
    shapes[dimensions][ffi.string(row.names[dimensions - 2])] = {
      fewestPoints = isChain and 2 or (isClosed or isHull) and dimensions + 1 or nil,
      outline = isChain and "open" or isClosed and "closed" or nil,
      takesMesh = dimensions == 3 and (isHull or row.source == C.TB_FROM_TRIANGLES),
      isBox = row.height == C.TB_HEIGHT_BOX,
      hasCaps = row.radius == C.TB_RADIUS_ALL,
    }
    shapes[dimensions][""] = nil
  end
end

---What the core's table says of a shape. It is empty for a name that the trait's dimension lacks.
---@param traitName string
---@param name any
---@return tumble.ShapeType
function schema.shape(traitName, name) return shapes[traitName:find "3D$" and 3 or 2][name] or {} end

---@class tumble.JointType
---@field spans? boolean its anchors are apart
---@field pins? string the prefix of the fields of the point in the world that it measures, unless that is given

local jointTypes = {
  [C.TB_TIES_SPAN] = { spans = true },
  [C.TB_TIES_POINT] = { pins = "anchorB" },
  [C.TB_TIES_TARGET] = { pins = "target" },
}

---What the core's table says of a type of joint. It is empty for a name that is none.
---@param name any
---@return tumble.JointType
function schema.jointType(name)
  for index, choice in ipairs(schema.describe("Joint3D", "type").choices) do
    if choice == name then return jointTypes[tonumber(C.tb_joint_ties(index - 1))] or {} end
  end
  return {}
end

---@param terms string
---@param values table
---@return boolean
local function allHold(terms, values)
  for term in terms:gmatch("%S+") do
    local subject, wanted = term:match("^(%w+)=(.*)")
    local holds = subject and ("|" .. wanted .. "|"):find("|" .. values[subject] .. "|", 1, true)
    for name in (subject and "" or term):gmatch("%w+") do
      local value = (schema.traits[name] and values._entity or values)[name]
      holds = holds or (value and value ~= "")
    end
    if not holds then return false end
  end
  return true
end

---Whether a field has any effect, going by the trait's other fields.
---@param traitName string
---@param fieldName string
---@param values table the trait's view
---@return boolean
function schema.applies(traitName, fieldName, values)
  local field = schema.traits[traitName].fields[fieldName]
  if not field or field.when == nil then return field ~= nil end
  for terms in ffi.string(field.when):gmatch("[^,]+") do
    if allHold(terms, values) then return true end
  end
  return false
end

---@class tumble.FieldFacts
---@field name string
---@field type string a TbFieldType, such as "number"
---@field isReadOnly boolean
---@field isKept boolean it is read-only, and yet a scene saves it
---@field default any
---@field min number
---@field max number
---@field mayBeZero boolean below its range, while its shape does not use it
---@field unit string
---@field help string
---@field choices string[]
---@field names string what a text or a path stands for, or ""

local TYPES = {}
for name in
  ("number integer bits bool choice color text layer file mesh image entity data tracks cells points grid"):gmatch(
    "%a+"
  )
do
  TYPES[C["TB_FIELD_" .. name:upper()]] = name
end

---@param field any TbField *, or nil
---@return string? type such as "number"
function schema.typeOf(field) return field and TYPES[tonumber(field.type)] end

---@param text ffi.cdata*?
---@return string
local function textOf(text) return text ~= nil and ffi.string(text) or "" end

---@param field any TbField
---@return tumble.FieldFacts
local function describe(field)
  local facts =
    { name = textOf(field.name), type = TYPES[tonumber(field.type)], isReadOnly = field.read_only }
  facts.isKept = field.is_kept
  facts.min, facts.max, facts.unit, facts.help = field.min, field.max, textOf(field.unit), textOf(field.help)
  facts.mayBeZero = field.may_be_zero
  facts.names, facts.choices, facts.default = textOf(field.names), {}, field.initial
  if facts.type == "bool" then
    facts.default = field.initial ~= 0
  elseif facts.type == "choice" then
    local i = 0
    while field.choices[i].name ~= nil do
      facts.choices[#facts.choices + 1], i = textOf(field.choices[i].name):match(".+"), i + 1
    end
    facts.default = textOf(field.choices[field.initial].name)
  elseif field.type > C.TB_FIELD_CHOICE then
    facts.default = field.type < C.TB_FIELD_DATA and textOf(field.initial_text) or {}
  end
  return facts
end

local described = {}

---What tools need to know of a field. The result is shared, so leave it as it is.
---@param traitName string
---@param fieldName string
---@return tumble.FieldFacts?
function schema.describe(traitName, fieldName)
  local field = schema.traits[traitName] and schema.traits[traitName].fields[fieldName]
  if not field then return nil end
  described[field] = described[field] or describe(field)
  return described[field]
end

---@param traitName string
---@return string
function schema.help(traitName) return textOf(C.tb_trait_help(schema.traits[traitName].index)) end

return schema
