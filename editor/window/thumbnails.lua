-- Small pictures of the game's files. Only those that are asked for are made, a few in each frame.
local Game = require "tumble.game"
local Lens = require "editor.view.lens"
local authoring = require "tumble.ffi.authoring"
local layout = require "editor.json.layout"
local picking = require "editor.view.picking"
local pieces = require "editor.model.pieces"
local realTime = require "tumble.ffi.real_time"
local sources = require "tumble.ffi.sources"
local vector = require "editor.model.vector"

---@class editor.Thumbnail
---@field path string
---@field number integer the player's
---@field texture? integer nil if there is nothing to show
---@field fault? string why the file does not load
---@field stamps table<string, number> of the files that it was made from
---@field checked number the time at which those were last looked at
---@field used integer the last frame that asked for it

---@class editor.Thumbnails
---@field isBehind boolean some that this frame asked for are yet to be made
---@field private app editor.App
---@field private byPath table<string, editor.Thumbnail>
---@field private all editor.Thumbnail[]
---@field private frame integer
---@field private spent number seconds of this frame
local Thumbnails = {}
Thumbnails.__index = Thumbnails

Thumbnails.BACKGROUND = 0x394052ff

local MOST_KEPT, SECONDS_A_FRAME, SECONDS_TRUSTED = 1000, 0.01, 1
local PICTURED = { mesh = true, prefab = true, image = true, sheet = true, map = true }
local SPREAD, FILL = 0.15, 0.92
local TURN = vector.after(vector.turn(vector.along "y", 0.55), vector.turn(vector.along "x", -0.45))

---@param app editor.App
---@return editor.Thumbnails
function Thumbnails.new(app)
  return setmetatable(
    { app = app, byPath = {}, all = {}, frame = 0, spent = 0, isBehind = false },
    Thumbnails
  )
end

function Thumbnails:beginFrame()
  self.frame, self.spent, self.isBehind = self.frame + 1, 0, false
end

---A lens that the entity's box just fits in, from the front and above.
---@param entity tumble.Entity
---@param side number
---@return editor.Lens?
local function lensFor(entity, side)
  local low, high = picking.extent({ entity }, 3)
  local fields = { dimensions = low and 3 or 2, width = side, height = side, near = 0 }
  if not low then
    low, high = picking.extent({ entity }, 2)
  end
  if not low or vector.length(high - low) == 0 then return nil end
  fields.eye, fields.scale = (low + high) * 0.5, side / 2 / SPREAD
  if fields.dimensions == 3 then
    local distance = vector.length(high - low) / 2 / SPREAD
    fields.right, fields.up = vector.rotate(TURN, vector.along "x"), vector.rotate(TURN, vector.along "y")
    fields.back = vector.rotate(TURN, vector.along "z")
    fields.eye, fields.near = fields.eye + fields.back * distance, distance / 100
  end
  local lens, reach = Lens.new(fields), 0
  for number = 0, 7 do
    local x, y = lens:project(picking.corner(low, high, number))
    reach = math.max(reach, math.abs(x - side / 2), math.abs(y - side / 2))
  end
  lens.scale = lens.scale * FILL * side / 2 / reach
  return lens
end

---@param thumbnail editor.Thumbnail
---@param world tumble.World
---@param kind editor.AssetKind
---@param side number in pixels
---@private
function Thumbnails:draw(thumbnail, world, kind, side)
  local player, entity = self.app.player, world:spawn(pieces.bare(thumbnail.path, kind, 2) --[[@as table]])
  local lens = lensFor(entity, side)
  if not lens then return end
  local hasArt = world:count("Renderable" .. lens.dimensions .. "D") > 0
  thumbnail.texture = player:drawThumbnail(thumbnail.number, Thumbnails.BACKGROUND, function()
    player:setDebugView(hasArt and "off" or "only")
    player:setGuides {}
    player:setPanel(side, side, 1, lens)
    player:drawWorld(world, 1)
  end)
end

---Each has a world of its own, which takes the file's meshes with it when it ends.
---@param thumbnail editor.Thumbnail
---@param kind editor.AssetKind
---@param side number
---@private
function Thumbnails:make(thumbnail, kind, side)
  local editor = self.app.editor
  local options = { root = editor.root, game = layout.plain(editor.history.current.game), isInert = true }
  local world
  thumbnail.texture, thumbnail.checked = nil, realTime()
  thumbnail.stamps = { [thumbnail.path] = authoring.stamp(editor.root .. "/" .. thumbnail.path) }
  local ok, fault = pcall(function()
    world = Game._open(options)
    self:draw(thumbnail, world, kind, side)
  end)
  thumbnail.fault = not ok and tostring(fault):gsub("^[^\n]-%.lua:%d+: ", ""):gsub("^spawn[^:]*: ", "") or nil
  if not world then return end
  for source in sources.each(world) do
    thumbnail.stamps[sources.pathOf(source)] = authoring.stamp(editor.root .. "/" .. sources.pathOf(source))
  end
  world:destroy()
end

---@param thumbnail editor.Thumbnail
---@return boolean
---@private
function Thumbnails:isStale(thumbnail)
  if realTime() - thumbnail.checked < SECONDS_TRUSTED then return false end
  for path, stamp in pairs(thumbnail.stamps) do
    if authoring.stamp(self.app.editor.root .. "/" .. path) ~= stamp then return true end
  end
  thumbnail.checked = realTime()
  return false
end

---A new one, or else the one that has gone longest unseen.
---@param path string
---@return editor.Thumbnail
---@private
function Thumbnails:claim(path)
  local all = self.all
  local number = #all + 1
  if number > MOST_KEPT then
    number = 1
    for i, each in ipairs(all) do
      if each.used < all[number].used then number = i end
    end
    self.byPath[all[number].path] = nil
  end
  all[number] = { path = path, number = number - 1, stamps = {}, checked = 0, used = self.frame }
  self.byPath[path] = all[number]
  return all[number]
end

---None is made while the game runs, as it would stumble.
---@param asset editor.Asset
---@param side number in pixels
---@return editor.Thumbnail? thumbnail nil until it has been made, and for a kind that has none
function Thumbnails:of(asset, side)
  if not PICTURED[asset.kind] then return nil end
  local thumbnail, play = self.byPath[asset.path], self.app.editor.play
  if thumbnail then thumbnail.used = self.frame end
  if play and play.isRunning or thumbnail and not self:isStale(thumbnail) then return thumbnail end
  if self.spent >= SECONDS_A_FRAME then
    self.isBehind = true
    return thumbnail
  end
  local began = realTime()
  thumbnail = thumbnail or self:claim(asset.path)
  self:make(thumbnail, asset.kind, side)
  self.spent = self.spent + realTime() - began
  return thumbnail
end

return Thumbnails
