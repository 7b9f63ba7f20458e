-- Opens a game's images, meshes, sounds and fonts as a player would, each once.
local assets = require "tumble.ffi.assets"
local data = require "tumble.cli.check.data"
local importers = require "tumble.importers"

---@class tumble.check.Assets
---@field private world tumble.World
---@field private faults table<string, string|false> by path
---@field warnings table<string, string> by path, of those that `faultOf` has found no fault in
local Assets = {}
Assets.__index = Assets

---@param path string
---@return (fun(world: tumble.World, path: string): string?)?
local function verifierOf(path)
  local importer = importers.BY_KIND[importers.kindOf(path)]
  return importer and importer.verify
end

---@param world tumble.World
---@return tumble.check.Assets
function Assets.new(world) return setmetatable({ world = world, faults = {}, warnings = {} }, Assets) end

---@param path string
---@return string? fault
function Assets:faultOf(path)
  local verify = verifierOf(path)
  if verify and self.faults[path] == nil then
    local refusal
    local warnings = data.warningsOf(self.world, function() refusal = verify(self.world, path) end)
    local warning = warnings[1] and table.concat(warnings, "; ")
    self.faults[path] = refusal or warning and data.isFault(warning) and warning or false
    self.warnings[path] = not self.faults[path] and warning or nil
  end
  return self.faults[path] or nil
end

---@param path string
---@return string? fault if it is a sound that only `music` can play
function Assets:faultOfEffect(path)
  local isLong = (assets.soundLength(self.world, path) or 0) > assets.MAX_EFFECT_SECONDS
  local message = '"%s" is over the %d s that an effect may last; play it as music'
  return isLong and message:format(path, assets.MAX_EFFECT_SECONDS) or nil
end

---Only scripts name sounds and fonts, and often by paths that they join from parts.
---@param paths string[]
---@param report tumble.check.Report
function Assets:checkUnnamed(paths, report)
  for _, path in ipairs(paths) do
    local kind = self.faults[path] == nil and importers.kindOf(path)
    local fault = (kind == "sound" or kind == "font") and self:faultOf(path)
    if fault then report:add(path, 1, fault) end
  end
end

return Assets
