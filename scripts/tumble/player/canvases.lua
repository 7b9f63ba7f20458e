-- The canvases that a game has made. Their pixels are no part of its state, so they go when that jumps, and the game
-- draws them again.
local assets = require "tumble.ffi.assets"
local errors = require "tumble.ffi.errors"

local LARGEST_SIDE, MOST_PIXELS, MOST = 8192, 2 ^ 27, 1024

---@class tumble.Canvas
---@field path string "canvas:" and its name
---@field image ffi.cdata* TbImage *
---@field width integer
---@field height integer

---@class tumble.Canvases
---@field byPath table<string, tumble.Canvas>
---@field private count integer
---@field private pixels integer
---@field private drawnFor table what they are pictures of
local Canvases = {}
Canvases.__index = Canvases

---@return tumble.Canvases
function Canvases.new()
  return setmetatable(
    { byPath = {}, count = 0, pixels = 0, drawnFor = setmetatable({}, { __mode = "v" }) },
    Canvases
  )
end

---Drops them all if the world is another, has been restored, has a new scene, or has reloaded a file.
---@param world tumble.Game
---@param painter tumble.Painter
function Canvases:follow(world, painter)
  local last, scene, revision, jumps = self.drawnFor, world:_scene().tick, world:_epoch()
  if last.revision == revision and last.jumps == jumps and last.scene == scene then return end
  last.revision, last.jumps, last.scene = revision, jumps, scene
  self.byPath, self.count, self.pixels = {}, 0, 0
  painter:dropCanvases()
end

---@param side any
---@return boolean
local function isSide(side)
  return type(side) == "number" and side >= 1 and side <= LARGEST_SIDE and side % 1 == 0
end

---@param world tumble.World
---@param name any
---@param width any
---@param height any
---@return tumble.Canvas
---@return boolean isBlank
function Canvases:open(world, name, width, height)
  if type(name) ~= "string" or not name:find("^[%w_%-\128-\255]+$") then
    errors.fail('g:canvas: the name must be a word of letters, digits, "_" and "-", such as "minimap"')
  end
  if not (isSide(width) and isSide(height)) then
    errors.fail("g:canvas: width and height must be whole numbers from 1 to %d", LARGEST_SIDE)
  end
  local path = "canvas:" .. name
  local old = self.byPath[path]
  if old and old.width == width and old.height == height then return old, false end
  local count = self.count + (old and 0 or 1)
  local pixels = self.pixels + width * height - (old and old.width * old.height or 0)
  if count > MOST or pixels > MOST_PIXELS then
    errors.fail("g:canvas: there may be %d canvases, of %d pixels in all; use one again", MOST, MOST_PIXELS)
  end
  local canvas = old or { path = path, image = assets.image(world, path) }
  canvas.width, canvas.height = width, height
  self.byPath[path], self.count, self.pixels = canvas, count, pixels
  return canvas, true
end

return Canvases
