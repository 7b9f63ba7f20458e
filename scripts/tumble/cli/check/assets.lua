-- Opens a game's images, meshes, sounds and fonts as a player would, each once.
local data = require "tumble.cli.check.data"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.check.Assets
---@field private world tumble.World
---@field private faults table<string, string|false> by path
local Assets = {}
Assets.__index = Assets

---@param core ffi.cdata*
---@param path string
---@return boolean
local function openImage(core, path)
  return C.tb_world_image(core, path) ~= nil and C.tb_world_refresh_image(core, path)
end

---@param core ffi.cdata*
---@param path string
---@return boolean
local function openMesh(core, path) return C.tb_world_mesh(core, path) ~= nil end

---@param core ffi.cdata*
---@param path string
---@return boolean
local function openSound(core, path) return C.tb_world_sound_length(core, path) > 0 end

---@param core ffi.cdata*
---@param path string
---@return boolean
local function openFont(core, path) return C.tb_world_font(core, path) ~= nil end

local OPENERS = {
  png = openImage,
  jpg = openImage,
  jpeg = openImage,
  obj = openMesh,
  gltf = openMesh,
  glb = openMesh,
  wav = openSound,
  ogg = openSound,
  ttf = openFont,
  otf = openFont,
}

---@param path string
---@return (fun(core: ffi.cdata*, path: string): boolean)?
local function openerOf(path) return OPENERS[(path:match("[^/]%.(%w+)$") or ""):lower()] end

---@param world tumble.World
---@return tumble.check.Assets
function Assets.new(world) return setmetatable({ world = world, faults = {} }, Assets) end

---@param path string
---@return boolean
function Assets.isAsset(path) return openerOf(path) ~= nil end

---@param path string
---@return string? fault
function Assets:faultOf(path)
  local open, core = openerOf(path), self.world._handle
  if open and self.faults[path] == nil then
    local refusal
    local warnings = data.warningsOf(self.world, function()
      if not open(core, path) then refusal = ffi.string(C.tb_world_error(core)) end
    end)
    self.faults[path] = refusal or warnings[1] and table.concat(warnings, "; ") or false
  end
  return self.faults[path] or nil
end

---@param path string
---@return string? fault if it is a sound that only `music` can play
function Assets:faultOfEffect(path)
  local isLong = C.tb_world_sound_length(self.world._handle, path) > C.TB_MAX_EFFECT_SECONDS
  local message = '"%s" is over the %d s that an effect may last; play it as music'
  return isLong and message:format(path, C.TB_MAX_EFFECT_SECONDS) or nil
end

---Only scripts name sounds and fonts, and often by paths that they join from parts.
---@param paths string[]
---@param report tumble.check.Report
function Assets:checkUnnamed(paths, report)
  for _, path in ipairs(paths) do
    local open = self.faults[path] == nil and openerOf(path)
    local fault = (open == openSound or open == openFont) and self:faultOf(path)
    if fault then report:add(path, 1, fault) end
  end
end

return Assets
