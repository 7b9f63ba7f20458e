-- Loads a scene, a prefab or a map into a world that never runs, and lists what it has and what it names.
local Game = require "tumble.game"
local assets = require "tumble.ffi.assets"
local authoring = require "tumble.ffi.authoring"
local entities = require "tumble.ffi.entities"
local schema = require "tumble.ffi.schema"
local scrutiny = require "tumble.ffi.scrutiny"
local shaders = require "tumble.cli.check.shaders"
local sources = require "tumble.ffi.sources"

---@alias tumble.check.Kind "scene"|"prefab"|"map"
---@alias tumble.check.Objections table<string, table<string, string>> reasons, by kind and text

---@class tumble.check.Survey
---@field path string
---@field kind tumble.check.Kind
---@field faults string one a line
---@field ids table<string, boolean> with true for an entity that has children
---@field named table<string, table<string, boolean>> the ids, actions and scripts that its fields name, by kind
---@field shaders tumble.check.ShaderUse[]
---@field props table<string, table<string, boolean>> the names of those that it gives, by behaviour
---@field warnings string[] that loading it gave
---@field doubts tumble.tiled.Doubt[] of its maps
---@field uses string[] the files that it led to
---@field images string[] those of them that it has measured, and not decoded

local data = {}

---@param item any
---@param ids table<string, boolean> to add to
local function gatherEntities(item, ids)
  if type(item) ~= "table" then return end
  if type(item["$entity"]) == "string" then ids[item["$entity"]] = true end
  for _, member in pairs(item) do
    gatherEntities(member, ids)
  end
end

---@param world tumble.World
---@return table<string, table<string, boolean>>
local function namesIn(world)
  local named = { entity = {}, action = {}, script = {} }
  for _, trait in ipairs(schema.traitNames) do
    for _, name in ipairs(schema.traits[trait].fieldNames) do
      local field = schema.describe(trait, name) --[[@as tumble.FieldFacts]]
      local set = named[field.type] or named[field.names]
      if set or field.type == "data" then
        for entity in world:each(trait) do
          local item = authoring.read(entity, trait, name)
          if set and item ~= "" then set[item] = true end
          gatherEntities(item, named.entity)
        end
      end
    end
  end
  return named
end

---@param world tumble.World
---@return table<string, table<string, boolean>>
local function propsIn(world)
  local byPath = {}
  for entity, script in world:each("Script") do
    byPath[script.path] = byPath[script.path] or {}
    for name in pairs(authoring.read(entity, "Script", "props") or {}) do
      byPath[script.path][name] = true
    end
  end
  return byPath
end

---@param world tumble.World
---@param path string
---@param kind tumble.check.Kind
---@return string faults
local function load(world, path, kind)
  local faults
  if kind == "prefab" then
    faults = select(2, entities.spawn(world, { prefab = path }, path))
  else
    faults = entities.load(world, path)
  end
  return (faults and faults .. "\n" or "") .. (world:_adopt() or "")
end

---@param root string
---@param settings table in the form of game.json
---@return tumble.Game
function data.openWorld(root, settings)
  local world = Game._open { root = root, game = settings, isInert = true }
  scrutiny.begin(world)
  return world
end

---@param world tumble.World
---@param action function
---@return string[] warnings that the action gave, in the core or in Lua, none of which is printed
function data.warningsOf(world, action)
  local warnings = {}
  world:_divertWarnings(function(warning) table.insert(warnings, warning) end)
  action()
  for warning in world._nextWarning, world do
    table.insert(warnings, warning)
  end
  return warnings
end

-- What the core says when it does without a file that is missing or broken.
local LACKS = {
  "it is drawn without a texture: ",
  "it is drawn without its materials: ",
  "an image inside it ",
  "; a placeholder is drawn for the image",
}

---Any other warning is of something that a game can ship with, such as a feature that Tumble cannot show.
---@param warning string
---@return boolean
function data.isFault(warning)
  for _, lack in ipairs(LACKS) do
    if warning:find(lack, 1, true) then return true end
  end
  return false
end

---@param model tumble.World has the game's folder and settings
---@param path string
---@param kind tumble.check.Kind
---@param objections? tumble.check.Objections
---@return tumble.check.Survey
function data.survey(model, path, kind, objections)
  local world = data.openWorld(model.root, model.game)
  for subject, reasons in pairs(objections or {}) do
    for text, reason in pairs(reasons) do
      scrutiny.objectTo(world, subject, text, reason)
    end
  end
  local survey = { path = path, kind = kind, ids = {}, uses = {}, images = {} }
  survey.warnings = data.warningsOf(world, function() survey.faults = load(world, path, kind) end)
  survey.named, survey.props = namesIn(world), propsIn(world)
  survey.shaders = shaders.usesIn(world)
  local maps = world:_builtBy("map")
  survey.doubts = maps and maps:doubts() or {}
  for entity in world:each("Transform") do
    survey.ids[entity.id] = survey.ids[entity.id] or false
    if entity.parent then survey.ids[entity.parent.id] = true end
  end
  for source in sources.each(world) do
    local used = sources.pathOf(source)
    table.insert(survey.uses, used)
    if sources.kindOf(source) == "image" and assets.image(world, used) then
      table.insert(survey.images, used)
    end
  end
  world:_release()
  return survey
end

---@param path string
---@param document any
---@return tumble.check.Kind? kind nil for a tileset, a sprite sheet, or data of the game's own
function data.kindOf(path, document)
  if type(document) ~= "table" then return nil end
  if not path:lower():find("%.json$") or document.layers and document.tilewidth then return "map" end
  if type(document.entities) == "table" then return "scene" end
  for key, item in pairs(document) do
    if schema.traits[key] and type(item) == "table" then return "prefab" end
  end
  if type(document.prefab) == "string" or path:find("^prefabs/") then return "prefab" end
  return path:find("^scenes/") and document.version and "scene" or nil
end

return data
