-- The player as a Lua object. Requiring this module loads SDL and OpenGL.
local Devices = require "tumble.ffi.player.devices"
local P = require "tumble.ffi.player.player_library"
local Painter = require "tumble.ffi.player.painter"
local ffi = require "ffi"
local realTime = require "tumble.ffi.real_time"
local C = require("tumble.ffi.library").C

local DEBUG_VIEWS = { off = P.TB_DEBUG_OFF, over = P.TB_DEBUG_OVER, only = P.TB_DEBUG_ONLY }

local point = ffi.new("TbVec3") --[[@as any]]

---@alias tumble.Align "left"|"center"|"right"
---@alias tumble.DebugMode "off"|"over"|"only"

---@class tumble.WindowOptions
---@field title string
---@field width integer
---@field height integer
---@field resizable boolean
---@field offscreen boolean
---@field isTool? boolean it lets the screensaver start, and takes the click that gives it the focus
---@field background? string
---@field icon? any TbImage *

---A window, or a picture offscreen. Colours are not checked here.
---@class tumble.Player: tumble.Devices
---@field width integer of screen space
---@field height integer
---@field painter tumble.Painter
---@field world tumble.World the last one drawn
---@field alpha number
local Player = setmetatable({}, { __index = Devices })
Player.__index = Player

---@param options tumble.WindowOptions
---@return tumble.Player? player
---@return string? reason
function Player.open(options)
  local settings = ffi.new("TbPlayerOptions") --[[@as any]]
  settings.title, settings.width, settings.height = options.title, options.width, options.height
  settings.resizable, settings.offscreen = options.resizable, options.offscreen
  settings.is_tool, settings.icon = options.isTool == true, options.icon
  if options.background then Painter.setColor(settings.background, options.background) end
  local handle = P.tb_player_open(settings)
  if handle == nil then return nil, ffi.string(P.tb_player_error()) end
  local player = setmetatable({ handle = handle, width = options.width, height = options.height }, Player)
  player.painter = Painter.new(handle)
  return player
end

function Player:close()
  P.tb_player_close(self.handle)
  self.handle = nil
end

---@param title string
---@param background? string
function Player:restyle(title, background)
  local color = ffi.new("TbColor")
  if background then Painter.setColor(color, background) end
  P.tb_player_restyle(self.handle, title, color)
end

---@return number seconds
function Player:clock() return realTime() end

---@param world tumble.World
function Player:frameWorld(world)
  C.tb_particles_show(world._handle)
  P.tb_player_frame_world(self.handle, world._handle)
end

---@param world tumble.World
---@param alpha number
function Player:drawWorld(world, alpha)
  self.world, self.alpha = world, alpha
  C.tb_particles_show(world._handle)
  P.tb_player_draw_world(self.handle, world._handle, alpha)
end

---Readies it for what scripts draw among the sprites, which comes before `drawWorld`.
---@param world tumble.World
---@param alpha number
function Player:beginFrame(world, alpha)
  self.world, self.alpha = world, alpha
  P.tb_player_set_time(self.handle, world._handle, alpha)
end

---Runs the ScreenShaders that come after `draw(g)`.
function Player:coverHud() P.tb_player_cover_hud(self.handle, self.world._handle) end

---@param x number
---@param y number
---@param z? number given for a point of the 3D world
---@param camera? tumble.Entity
---@return number? x in screen space, or nil behind the camera
---@return number? y
function Player:project(x, y, z, camera)
  point.x, point.y, point.z = x, y, z or 0
  if P.tb_player_project(self.handle, camera and camera._handle or 0, z and 3 or 2, point) then
    return point.x, point.y
  end
end

---@return integer
function Player:modelCount() return P.tb_player_model_count(self.handle) end

---@param mode tumble.DebugMode
function Player:setDebugView(mode) P.tb_player_set_debug_view(self.handle, DEBUG_VIEWS[mode]) end

---What the debug view's colours mean.
---@return { name: string, color: string }[]
function Player:legend()
  local legend, entry = {}, P.tb_player_legend(0)
  while entry ~= nil do
    local color = ("#%02x%02x%02x"):format(entry.color.r, entry.color.g, entry.color.b)
    legend[#legend + 1] = { name = ffi.string(entry.name), color = color }
    entry = P.tb_player_legend(#legend)
  end
  return legend
end

---@return { drawCalls: integer, examined: integer, drawn: integer, particles: integer } counts of this frame so far
function Player:stats()
  local stats = P.tb_player_stats(self.handle)
  return {
    drawCalls = stats.draw_calls,
    examined = stats.examined,
    drawn = stats.drawn,
    particles = stats.particles,
  }
end

---@param text string
---@param x number
---@param y number
---@param size number
---@param color string
---@param align tumble.Align
---@param width? number at which lines wrap
function Player:text(text, x, y, size, color, align, width)
  self.painter:text(false, { size = size, color = color, align = align, wrap = width }, text, x, y)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param color string
function Player:rectangle(x, y, width, height, color)
  self.painter:rectangle(false, { color = color }, x, y, width, height)
end

---@param path string
---@return string? reason why it failed
function Player:screenshot(path)
  if not P.tb_player_screenshot(self.handle, path) then return ffi.string(P.tb_player_error()) end
end

local viewpoint = ffi.new("TbViewpoint") --[[@as any]]
local AXES = { "eye", "right", "up", "back" }

---@alias tumble.Viewpoint table with the fields of TbViewpoint

---@param width number of screen space
---@param height number
---@param pixelScale number
---@param from? tumble.Viewpoint in place of the world's cameras
function Player:setPanel(width, height, pixelScale, from)
  if from then
    viewpoint.dimensions, viewpoint.scale, viewpoint.near = from.dimensions, from.scale, from.near
    for _, name in ipairs(AXES) do
      viewpoint[name] = { from[name].x, from[name].y, from[name].z }
    end
  end
  self.width, self.height = width, height
  P.tb_player_set_panel(self.handle, width, height, pixelScale, from and viewpoint)
end

---@param dimensions 2|3
---@return any TbViewpoint which lasts until the next call
function Player:viewpoint(dimensions)
  P.tb_player_viewpoint(self.handle, dimensions, viewpoint)
  return viewpoint
end

---@alias tumble.Guide { from: table, to: table, fromColor: integer, toColor: integer } colours are 0xRRGGBBAA

---@param color integer
---@return table
local function bytesOf(color)
  return {
    bit.rshift(color, 24),
    bit.band(bit.rshift(color, 16), 255),
    bit.band(bit.rshift(color, 8), 255),
    color % 256,
    true,
  }
end

---Replaces the lines that are drawn in the 3D world from a viewpoint that was given.
---@param lines tumble.Guide[]
function Player:setGuides(lines)
  local guides = ffi.new("TbGuide[?]", #lines) --[[@as any]]
  for i, line in ipairs(lines) do
    local guide, from, to = guides[i - 1], line.from, line.to
    guide.ends[0], guide.ends[1] = { from.x, from.y, from.z }, { to.x, to.y, to.z }
    guide.colors[0], guide.colors[1] = bytesOf(line.fromColor), bytesOf(line.toColor)
  end
  P.tb_player_set_guides(self.handle, guides, #lines)
end

---Has `draw` draw on a thumbnail, and leaves the picture as it was. The viewpoint must be set again afterwards.
---@param number integer from 0
---@param background integer 0xRRGGBBAA
---@param draw fun()
---@return integer texture
function Player:drawThumbnail(number, background, draw)
  local world, width, height = self.world, self.width, self.height
  P.tb_player_begin_thumbnail(self.handle, number, ffi.new("TbColor", bytesOf(background)))
  local ok, fault = pcall(draw)
  local texture = P.tb_player_end_thumbnail(self.handle)
  self.world, self.width, self.height = world, width, height
  if not ok then error(fault, 0) end
  return texture
end

---@param x integer in pixels
---@param y integer
function Player:placePicture(x, y) P.tb_player_place_picture(self.handle, x, y) end

function Player:swap() P.tb_player_swap(self.handle) end

function Player:present() P.tb_player_present(self.handle) end

return Player
