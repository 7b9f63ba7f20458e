-- Checks game.json, and keeps as much of it as the rest of a check can use.
local CoreWorld = require "tumble.ffi.world"
local data = require "tumble.cli.check.data"
local sources = require "tumble.ffi.sources"

local FILE = "game.json"

---@param world tumble.World
---@param scene any
---@param report tumble.check.Report
local function checkFirstScene(world, scene, report)
  if scene == nil then report:add(FILE, 1, 'needs "scene", the path of the scene to start in') end
  local reason = type(scene) == "string" and world:_faultOfFile(scene)
  if not reason then return end
  local before = (sources.read(world, FILE) or ""):match('^(.-)"scene"%s*:') or ""
  report:add(FILE, 1 + select(2, before:gsub("\n", "")), "scene: " .. reason)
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
  if needsScene then checkFirstScene(world, given.scene, report) end
  return salvage(root, given), type(given.scene) == "string" and given.scene or nil
end
