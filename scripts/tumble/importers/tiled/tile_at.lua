-- The tile at a point in the world.
local Tilesets = require "tumble.importers.tiled.tilesets"
local entities = require "tumble.ffi.entities"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"
local tiles = require "tumble.ffi.tiles"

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

---@param entity tumble.Entity
---@param layer tumble.tiled.Layer
---@param map tumble.tiled.Map
---@param x number
---@param y number
---@return tumble.Tile?
local function inLayer(entity, layer, map, x, y)
  local frame = entities.frameOf(map.files.world, entities.handleOf(entity), 1)
  x, y = outline.turn(
    x - frame.position.x,
    y - frame.position.y,
    -2 * math.atan2(frame.rotation.z, frame.rotation.w)
  )
  local column, row =
    math.floor(x / frame.scale.x / map.tileWidth), math.floor(y / frame.scale.y / map.tileHeight)
  if not (math.abs(column) < 2 ^ 31 and math.abs(row) < 2 ^ 31) then return nil end
  local gid = tiles.find(layer.cells, column, row)
  if not gid then return nil end
  local tile = map.tilesets:tile(gid) --[[@as tumble.tiled.Tile]]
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

---@param world tumble.World
---@param maps table<string, tumble.tiled.Map> by path
---@param x number
---@param y number
---@param name? string
---@return tumble.Tile?
return function(world, maps, x, y, name)
  local topmost, topOrder = nil, -math.huge
  for entity, trait in world:each("TileLayer") do
    ---@cast trait table
    local map, order = maps[trait.map], entity.Renderable2D and entity.Renderable2D.order or 0
    local layer = map and map.tileLayers[trait.index + 1]
    local tile = layer
      and order >= topOrder
      and (name or layer.name) == layer.name
      and inLayer(entity, layer, map, x, y)
    if tile then
      topmost, topOrder = tile, order
    end
  end
  return topmost
end
