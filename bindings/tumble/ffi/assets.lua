-- A world's images, meshes, fonts, sounds and sheets. The core reads each file once.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local assets = {
  ---@type integer
  MAX_EFFECT_SECONDS = C.TB_MAX_EFFECT_SECONDS,
}

---@param world tumble.CoreWorld
---@param asset ffi.cdata*?
---@return any asset
---@return string? fault
local function found(world, asset)
  if asset == nil then return nil, world:_lastError() end
  return asset
end

---@param world tumble.CoreWorld
---@param path string
---@return any image TbImage *, measured and not yet decoded
---@return string? fault
function assets.image(world, path) return found(world, C.tb_world_image(world._handle, path)) end

---@param image any TbImage *
---@param side integer
---@return string? pixels of a square, in rows from the top, each as blue, green, red and alpha
function assets.icon(image, side)
  local pixels = ffi.new("uint32_t[?]", side * side)
  return C.tb_image_icon(image, side, pixels) and ffi.string(pixels, 4 * side * side) or nil
end

---@param world tumble.CoreWorld
---@param path string
---@return any mesh TbMesh *
---@return string? fault
function assets.mesh(world, path) return found(world, C.tb_world_mesh(world._handle, path)) end

---@param world tumble.CoreWorld
---@param path string
---@return any font TbFont *
---@return string? fault
function assets.font(world, path) return found(world, C.tb_world_font(world._handle, path)) end

---@param world tumble.CoreWorld
---@param path string
---@return any shader TbShader *, read and not yet compiled
---@return string? fault
function assets.shader(world, path) return found(world, C.tb_world_shader(world._handle, path)) end

---@param world tumble.CoreWorld
---@param path string
---@return number? seconds
---@return string? fault
function assets.soundLength(world, path)
  local seconds = C.tb_world_sound_length(world._handle, path)
  if seconds > 0 then return seconds end
  return nil, world:_lastError()
end

---@param refresh fun(core: ffi.cdata*, path: string): boolean?
---@return fun(world: tumble.CoreWorld, path: string): string?
local function refresher(refresh)
  return function(world, path) return refresh(world._handle, path) == false and world:_lastError() or nil end
end

-- Each reads a file again. It returns a fault, and keeps the old version, if the new one will not do.
assets.refreshImage = refresher(C.tb_world_refresh_image)
assets.refreshMesh = refresher(C.tb_world_refresh_mesh)
assets.refreshFont = refresher(C.tb_world_refresh_font)
assets.refreshShader = refresher(C.tb_world_refresh_shader)
assets.refreshSheet = refresher(C.tb_world_refresh_sheet)

return assets
