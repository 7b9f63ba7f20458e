-- Hands the core what it keeps of a map: the tiles to draw, and the read-only fields of Tilemap.
local Tilesets = require "tumble.importers.tiled.tilesets"
local assets = require "tumble.ffi.assets"
local coreTiles = require "tumble.ffi.tiles"
local properties = require "tumble.importers.tiled.properties"

local upload = {}

---@param color? string
---@return table TbColor
local function colorOf(color)
  if not color then return {} end
  local function channel(i) return tonumber((color .. "ff"):sub(2 * i, 2 * i + 1), 16) end
  return { channel(1), channel(2), channel(3), channel(4), true }
end

---@param map tumble.tiled.Map
---@param tile tumble.tiled.Tile
function upload.tile(map, tile)
  if tile.isUploaded then return end
  local frames, time = {}, 0
  for i, frame in ipairs(tile.frames[1] and tile.frames or { { picture = tile, duration = 0 } }) do
    local picture = frame.picture
    local size, offset, inset = Tilesets.fitCell(tile, picture, map)
    -- Tiled stops on a frame of no duration.
    time = frame.duration > 0 and time + frame.duration or math.huge
    frames[i] = {
      gid = tile.gid,
      ["end"] = time,
      image = assets.image(map.files.world, picture.image),
      color_key = colorOf(picture.colorKey),
      region = picture.isGone and {} or picture.region,
      size = size,
      offset = offset,
      inset = inset,
    }
  end
  coreTiles.add(map.files.world, map.path, frames)
  tile.isUploaded = true
end

---Those that the map uses, and those that scripts have set since it was first read.
---@param map tumble.tiled.Map
function upload.tiles(map)
  local cellSize, tiles = { map.tileWidth, map.tileHeight }, {}
  for _, gid in ipairs(coreTiles.begin(map.files.world, map.path, cellSize, map.isReversed)) do
    pcall(map.tilesets.tile, map.tilesets, gid)
  end
  for _, tile in pairs(map.tilesets.used) do
    tiles[#tiles + 1] = tile
  end
  table.sort(tiles, function(a, b) return a.gid < b.gid end)
  for _, tile in ipairs(tiles) do
    upload.tile(map, tile)
  end
end

---@param entity tumble.Entity
---@param map? tumble.tiled.Map
---@param ids? table<integer, string>
function upload.facts(entity, map, ids)
  if not map then return coreTiles.describe(entity, {}) end
  local column, row, columns, rows = unpack(map.extent)
  local width, height = map.tileWidth, map.tileHeight
  local fields = {
    area = { column * width, row * height, columns * width, rows * height },
    columns = columns,
    rows = rows,
    tile_width = width,
    tile_height = height,
    background = colorOf(map.background),
  }
  coreTiles.describe(entity, fields, properties.resolve(map.properties, ids or {}), map.path)
end

return upload
