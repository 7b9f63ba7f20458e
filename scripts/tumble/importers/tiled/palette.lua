-- The tiles that a layer can hold. Each is made ready to draw and to collide when it is first used.
local Budget = require "tumble.importers.tiled.format.budget"
local Terrains = require "tumble.importers.tiled.terrains"
local Tilesets = require "tumble.importers.tiled.tilesets"
local coreTiles = require "tumble.ffi.tiles"
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"
local stampsOf = require "tumble.importers.tiled.stamps"
local tileLayer = require "tumble.ffi.tile_layer"
local upload = require "tumble.importers.tiled.upload"

---@class tumble.Tile
---@field id integer within its tileset
---@field tileset string
---@field class string
---@field properties table<string, any>
---@field layer tumble.Entity
---@field column integer
---@field row integer
---@field flipX boolean
---@field flipY boolean
---@field flipDiagonal boolean

---All that a palette depends on besides the files.
---@class tumble.tiled.LayerSettings
---@field source string
---@field index integer
---@field name string
---@field properties table<string, any>
---@field terrains table<string, any>

---It is an asset, which layers with the same settings share.
---@class tumble.tiled.Palette
---@field map tumble.tiled.Map
---@field layer tumble.tiled.LayerSettings
---@field place string for its faults
---@field stamps ffi.cdata* TbStamps *
---@field mainSet? tumble.tiled.Tileset
---@field private stampCounts table<integer, integer> by gid, for those that are ready
---@field private terrainSets? tumble.tiled.Terrains
local Palette = {}
Palette.__index = Palette

local TILE_OPTIONS = { tileset = true, flipX = true, flipY = true, flipDiagonal = true }

---@param map tumble.tiled.Map
---@param layer tumble.tiled.LayerSettings
---@return tumble.tiled.Palette
function Palette.new(map, layer)
  local inFile = map.tileLayers[layer.index + 1]
  return setmetatable({
    map = map,
    layer = layer,
    place = inFile and inFile.node:place() or ('the TileLayer of "%s"'):format(map.path:match("^[^?]*")),
    stamps = coreTiles.newStamps(map.tileWidth, map.tileHeight),
    mainSet = inFile and inFile.cells.mainSet or map.tilesets.sets[1],
    stampCounts = { [0] = 0 },
  }, Palette)
end

---@param gid integer with its flips
---@param budget? tumble.tiled.Budget
---@return integer? stampCount nil if no tileset has the tile
function Palette:prepare(gid, budget)
  local tile = not self.stampCounts[gid] and self.map.tilesets:tile(gid)
  if tile then
    local stamps = stampsOf(tile, gid, self, budget or Budget.new())
    upload.tile(self.map, tile)
    coreTiles.addStamps(self.stamps, gid, stamps)
    self.stampCounts[gid] = #stamps
  end
  return self.stampCounts[gid]
end

---@return tumble.tiled.Terrains
function Palette:terrains()
  self.terrainSets = self.terrainSets or Terrains.new(self)
  return self.terrainSets
end

---@param name any
---@param call string
---@return tumble.tiled.Tileset?
---@private
function Palette:setNamed(name, call)
  local names = {}
  for i, set in ipairs(self.map.tilesets.sets) do
    if set.name == name then return set end
    names[i] = set.name
  end
  errors.fail('%s: no tileset "%s"%s', call, tostring(name), errors.options(name, names))
end

---@param id any
---@param options any
---@param call string
---@return integer gid 0 for no id
function Palette:gidOf(id, options, call)
  if id == nil then return 0 end
  errors.expect(id, "number", call, "the id")
  if options ~= nil then errors.checkOptions(options, TILE_OPTIONS, call) end
  local set = options and options.tileset and self:setNamed(options.tileset, call) or self.mainSet
  if not set then errors.fail("%s: %s has no tileset", call, self.map.path) end
  ---@cast set -nil
  local tile = id % 1 == 0 and self.map.tilesets:tileIn(set, id) or nil
  if not tile then
    local advice = set.sheet and ("; its ids run from 0 to %d"):format(set.count - 1) or ""
    errors.fail('%s: the tileset "%s" has no tile %s%s', call, set.name, id, advice)
  end
  ---@cast tile -nil
  return options and Tilesets.flipped(tile.gid, options.flipX, options.flipY, options.flipDiagonal)
    or tile.gid
end

---@param entity tumble.Entity
---@param column integer
---@param row integer
---@param gid integer
---@param call string
function Palette:put(entity, column, row, gid, call)
  local old = tileLayer.get(entity, column, row)
  if old == gid then return end
  if not (self.stampCounts[old] and self.stampCounts[gid]) then
    local ok, fault = pcall(function() return self:prepare(old), self:prepare(gid) end)
    if not ok then errors.fail("%s: %s", call, tostring(fault)) end
  end
  local fault = tileLayer.set(entity, self.stamps, column, row, gid)
  if fault then errors.fail("%s: %s", call, fault) end
end

---@param entity tumble.Entity
---@param column integer
---@param row integer
---@return integer? id
---@return tumble.TileOptions? options
function Palette:idAt(entity, column, row)
  local gid = tileLayer.get(entity, column, row)
  local tile = gid ~= 0 and self.map.tilesets:tile(gid)
  if not tile then return nil end
  if gid == tile.gid and tile.set == self.mainSet then return tile.id end
  local flipX, flipY, flipDiagonal = Tilesets.flips(gid)
  return tile.id, { tileset = tile.set.name, flipX = flipX, flipY = flipY, flipDiagonal = flipDiagonal }
end

---@param entity tumble.Entity
---@return any TbFrame
---@return number angle
---@private
function Palette:frameOf(entity)
  local frame = entities.frameOf(self.map.files.world, entities.handleOf(entity), 1)
  return frame, 2 * math.atan2(frame.rotation.z, frame.rotation.w)
end

---@param entity tumble.Entity
---@param x number in the world
---@param y number
---@return integer column
---@return integer row
function Palette:cellAt(entity, x, y)
  local frame, angle = self:frameOf(entity)
  x, y = outline.turn(x - frame.position.x, y - frame.position.y, -angle)
  return math.floor(x / frame.scale.x / self.map.tileWidth),
    math.floor(y / frame.scale.y / self.map.tileHeight)
end

---@param entity tumble.Entity
---@param column number
---@param row number
---@return number x in the world
---@return number y
function Palette:middleOf(entity, column, row)
  local frame, angle = self:frameOf(entity)
  local x, y = (column + 0.5) * self.map.tileWidth, (row + 0.5) * self.map.tileHeight
  x, y = outline.turn(x * frame.scale.x, y * frame.scale.y, angle)
  return frame.position.x + x, frame.position.y + y
end

---@param entity tumble.Entity
---@param x number in the world
---@param y number
---@return tumble.Tile?
function Palette:tileAt(entity, x, y)
  local column, row = self:cellAt(entity, x, y)
  if not (math.abs(column) <= coreTiles.MAX_CELL and math.abs(row) <= coreTiles.MAX_CELL) then return nil end
  local gid = tileLayer.get(entity, column, row)
  local tile = gid ~= 0 and self.map.tilesets:tile(gid)
  if not tile then return nil end
  local flipX, flipY, flipDiagonal = Tilesets.flips(gid)
  return {
    id = tile.id,
    tileset = tile.set.name,
    class = tile.class,
    properties = properties.resolve(tile.properties, {}),
    layer = entity,
    column = column,
    row = row,
    flipX = flipX,
    flipY = flipY,
    flipDiagonal = flipDiagonal,
  }
end

return Palette
