-- Checks game.json, and keeps as much of it as the rest of a check can use.
local Assets = require "tumble.cli.check.assets"
local CoreWorld = require "tumble.ffi.world"
local data = require "tumble.cli.check.data"
local importers = require "tumble.importers"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"

local FILE = "game.json"

---@param world tumble.World
---@param key string
---@param reason? string|false what is wrong with its value, if anything
---@param report tumble.check.Report
local function reportAt(world, key, reason, report)
  if not reason then return end
  local before = (sources.read(world, FILE) or ""):match('^(.-)"' .. key .. '"%s*:') or ""
  report:add(FILE, 1 + select(2, before:gsub("\n", "")), key .. ": " .. reason)
end

---@param world tumble.World
---@param given table
---@param report tumble.check.Report
local function checkFiles(world, given, report)
  local scene, icon = given.scene, given.icon
  if scene == nil then report:add(FILE, 1, 'needs "scene", the path of the scene to start in') end
  reportAt(world, "scene", type(scene) == "string" and world:_faultOfFile(scene), report)
  if type(icon) ~= "string" then return end
  icon = textFile.tidyPath(icon)
  local isImage = importers.kindOf(icon) == "image"
  reportAt(
    world,
    "icon",
    not isImage and "must be a PNG or a JPEG" or Assets.new(world):faultOf(icon),
    report
  )
end

---@param root string
---@param given table
---@return table settings its layers and its inputs' names, whatever else is wrong with it
local function salvage(root, given)
  local settings = { layers = { "Default" }, input = {} }
  for _, layer in ipairs(type(given.layers) == "table" and given.layers or {}) do
    table.insert(settings.layers, layer)
    if not pcall(CoreWorld._configure, root, settings) then table.remove(settings.layers) end
  end
  for name in pairs(type(given.input) == "table" and given.input or {}) do
    settings.input[tostring(name)] = {}
  end
  return settings
end

---@param root string
---@param needsScene boolean
---@param report tumble.check.Report
---@return table? settings nil if the file is there, and cannot be parsed
---@return string? firstScene
return function(root, needsScene, report)
  local world = data.openWorld(root, {})
  if world:_faultOfFile(FILE) and not needsScene then return {} end
  local isSound, faults = world:_readGame()
  if not isSound then report:adopt(FILE, faults) end
  local given = sources.readDocument(world, FILE)
  if type(given) ~= "table" then return nil end
  if needsScene then checkFiles(world, given, report) end
  return salvage(root, given), type(given.scene) == "string" and given.scene or nil
end
