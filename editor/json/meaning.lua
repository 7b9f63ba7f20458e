-- Gives the values of a file that has just been parsed the form that the runtime takes them to have, such as a
-- number for "3". Each keeps its spelling in the file until it is edited.
local ffi = require "ffi"
local layout = require "editor.json.layout"
local schema = require "tumble.ffi.schema"
local spell = require "editor.json.print"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

local meaning = {}

---@param container table
---@param key string|integer
---@param interpret fun(text: string, field: any): any
---@param field? any TbField *
local function settle(container, key, interpret, field)
  local text = container[key]
  for index in ipairs(interpret == value.number and layout.isList(text) and text or {}) do
    settle(text, index, interpret)
  end
  local meant = type(text) == "string" and interpret(text, field)
  if not meant or meant == text then return end
  local shape = getmetatable(container)
  shape.spellings = shape.spellings or {}
  local spelt = shape.spellings[key] and shape.spellings[key].text or spell(text)
  container[key], shape.spellings[key] = meant, { value = meant, text = spelt }
end

---@param text string
---@param field any TbField *
---@return string?
local function choice(text, field)
  local option = field.choices
  while option.name ~= nil and ffi.string(option.name):lower() ~= text:lower() do
    option = option + 1
  end
  return option.name ~= nil and ffi.string(option.name) or nil
end

local BY_TYPE = {
  number = value.number,
  integer = value.number,
  bits = value.number,
  points = value.number,
  grid = value.number,
  choice = choice,
  file = textFile.tidyPath,
  image = textFile.tidyPath,
  mesh = textFile.tidyPath,
}

---@param list any
local function settleEntities(list)
  for _, node in ipairs(layout.isList(list) and list or {}) do
    if layout.isObject(node) then meaning.ofEntity(node) end
  end
end

---@param node table
---@return table node
function meaning.ofEntity(node)
  for name, fields in pairs(node) do
    for key, item in pairs(schema.traits[name] and layout.isObject(fields) and fields or {}) do
      local field = type(item) ~= "number" and schema.traits[name].fields[key]
      local interpret = BY_TYPE[schema.typeOf(field)]
      if interpret then settle(fields, key, interpret, field) end
    end
  end
  if node.prefab then settle(node, "prefab", textFile.tidyPath) end
  settleEntities(node.children)
  return node
end

---@param file table a scene, or game.json
function meaning.ofFile(file)
  settle(file, "version", value.number)
  settle(file, "scene", textFile.tidyPath)
  settleEntities(file.entities)
end

---@param file table after `ofFile`
---@return boolean
function meaning.isFromNewerTumble(file) return type(file.version) == "number" and file.version > 1 end

return meaning
