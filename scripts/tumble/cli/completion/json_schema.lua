-- JSON Schemas for scenes, prefabs and game.json. They describe the plain spelling, which is what Tumble saves.
local errors = require "tumble.ffi.errors"
local color = require "tumble.ffi.color"
local fields = require "tumble.cli.completion.fields"
local json = require "dkjson"
local schema = require "tumble.ffi.schema"

local jsonSchema = { KINDS = { "scene", "prefab", "game" } }

---@param items table
---@return table
local function listOf(items) return { type = "array", items = items } end

---@param properties table<string, table>
---@return table
local function object(properties)
  return { type = "object", properties = properties, additionalProperties = false }
end

---@param low number
---@param high number
---@return table
local function range(low, high) return { type = "number", minimum = low, maximum = high } end

---A copy with more keywords.
---@param base table
---@param more table
---@return table
local function with(base, more)
  for key, item in pairs(base) do
    if more[key] == nil then more[key] = item end
  end
  return more
end

---@param description string
---@param base table
---@return table
local function described(description, base) return with(base, { description = description }) end

local TEXT, NUMBER, FLAG = { type = "string" }, { type = "number" }, { type = "boolean" }
local COLOR = {
  anyOf = {
    { type = "string", pattern = "^(#([0-9a-fA-F]{3,4}|([0-9a-fA-F]{2}){3,4}))?$", format = "color-hex" },
    { enum = color.names() },
    { type = "array", items = { type = "number", minimum = 0, maximum = 1 }, minItems = 3, maxItems = 4 },
    { type = "integer", minimum = 0, maximum = 0xffffff },
  },
}
local VERSION =
  { type = "integer", minimum = 1, maximum = schema.FORMAT_VERSION, default = schema.FORMAT_VERSION }
local EXTENSIONS = { description = fields.ENTITY_HELP.extensions }
local ENTITIES = listOf { ["$ref"] = "#/definitions/entity" }

local BY_TYPE = {
  number = NUMBER,
  integer = { type = "integer" },
  bits = { type = "integer" },
  bool = FLAG,
  color = COLOR,
  entity = { anyOf = { TEXT, object { ["$entity"] = TEXT } } },
  data = { type = "object" },
  tracks = listOf { type = "object" },
  cells = listOf(TEXT),
  points = { anyOf = { listOf(NUMBER), listOf(listOf(NUMBER)) } },
  grid = listOf(listOf(NUMBER)),
}

---@param field tumble.FieldFacts
---@return table
local function ofField(field)
  local rule = described(fields.help(field), BY_TYPE[field.type] or TEXT)
  if type(field.default) ~= "table" then rule.default = field.default end
  if field.type == "choice" then rule.enum = field.choices end
  if field.type == "number" or field.type == "integer" then
    rule.minimum, rule.maximum = field.mayBeZero and 0 or field.min, field.max
  end
  return rule
end

---@return table<string, table> definitions of each trait and of an entity
local function entityDefinitions()
  local all, keys =
    {}, { id = TEXT, prefab = TEXT, tags = listOf(TEXT), children = ENTITIES, extensions = {} }
  for key, help in pairs(fields.ENTITY_HELP) do
    keys[key] = described(help, keys[key])
  end
  for _, trait in ipairs(schema.traitNames) do
    local properties = {}
    for _, field in ipairs(fields.of(trait)) do
      if not field.isReadOnly or field.isKept then properties[field.name] = ofField(field) end
    end
    all[trait], keys[trait] =
      described(schema.help(trait), object(properties)), { ["$ref"] = "#/definitions/" .. trait }
  end
  all.entity = object(keys)
  return all
end

local build = {}

function build.scene()
  local state = described("what world:save keeps besides the traits", { type = "object" })
  local scene = object { version = VERSION, entities = ENTITIES, state = state, extensions = EXTENSIONS }
  return with(scene, { required = { "entities" }, definitions = entityDefinitions() })
end

function build.prefab()
  local all = entityDefinitions()
  return with(object(with(all.entity.properties, { version = VERSION })), { definitions = all })
end

function build.game()
  local controls, pixels = { anyOf = { TEXT, listOf(TEXT) } }, range(16, 16384)
  local axis = object { negative = controls, positive = controls, axis = TEXT, deadZone = range(0, 0.95) }
  return object {
    version = VERSION,
    title = described("the window's title", TEXT),
    scene = described("the path of the scene to start in", TEXT),
    window = object {
      width = pixels,
      height = pixels,
      resizable = FLAG,
      fullscreen = FLAG,
      cursor = { enum = { "shown", "hidden", "captured" } },
      background = COLOR,
    },
    layers = described("the names of the physics layers", with(listOf(TEXT), { maxItems = 32 })),
    ignore = described(
      "pairs of layers that pass through each other",
      listOf(with(listOf(TEXT), { minItems = 2, maxItems = 2 }))
    ),
    input = described(
      "the controls of each named input",
      { type = "object", additionalProperties = { anyOf = { controls, axis } } }
    ),
    tickRate = described("ticks a second", range(1, 1000)),
    adaptive = described("lets physics do less under overload", FLAG),
    icon = described("a PNG for the window, and for play.exe", TEXT),
    saveFolder = described("the folder in which players' progress is kept", TEXT),
    extensions = EXTENSIONS,
  }
end

---@param item any
---@param keys table<string, boolean> to add to
---@return table<string, boolean> keys at every depth
local function keysIn(item, keys)
  for key, member in pairs(type(item) == "table" and item or {}) do
    keys[key] = true
    keysIn(member, keys)
  end
  return keys
end

---@param kind "scene"|"prefab"|"game"
---@return string
function jsonSchema.text(kind)
  local whole = with(build[kind](), { ["$schema"] = "http://json-schema.org/draft-07/schema#" })
  return json.encode(whole, { indent = true, keyorder = errors.namesIn(keysIn(whole, {})) }) .. "\n"
end

return jsonSchema
