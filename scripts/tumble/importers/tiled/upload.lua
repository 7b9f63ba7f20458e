-- Hands the core what it keeps of a map: the tiles to draw, and the read-only fields of Tilemap.
local Tilesets = require "tumble.importers.tiled.tilesets"
local ffi = require "ffi"
local properties = require "tumble.importers.tiled.properties"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local upload = {}

---@param color? string
---@return table TbColor
local function colorOf(color)
  if not color then return {} end
  local function channel(i) return tonumber((color .. "ff"):sub(2 * i, 2 * i + 1), 16) end
  return { channel(1), channel(2), channel(3), channel(4), true }
end

---@param map tumble.tiled.Map
---@return table[] TbTileFrame
local function framesOf(map)
  local tiles, frames = {}, {}
  for _, tile in pairs(map.tilesets.used) do
    tiles[#tiles + 1] = tile
  end
  table.sort(tiles, function(a, b) return a.gid < b.gid end)
  for _, tile in ipairs(tiles) do
    local time = 0
    for _, frame in ipairs(tile.frames[1] and tile.frames or { { picture = tile, duration = 0 } }) do
      local picture = frame.picture
      local size, offset, inset = Tilesets.fitCell(tile, picture, map)
      -- Tiled stops on a frame of no duration.
      time = frame.duration > 0 and time + frame.duration or math.huge
      frames[#frames + 1] = {
        gid = tile.gid,
        ["end"] = time,
        image = C.tb_world_image(map.files.core, picture.image),
        color_key = colorOf(picture.colorKey),
        region = picture.isGone and {} or picture.region,
        size = size,
        offset = offset,
        inset = inset,
      }
    end
  end
  return frames
end

---@param map tumble.tiled.Map
function upload.tiles(map)
  local list = framesOf(map)
  local frames = ffi.new("TbTileFrame[?]", #list) --[[@as any]]
  local layers = ffi.new("TbCells[?]", #map.tileLayers) --[[@as any]]
  for i, frame in ipairs(list) do
    frames[i - 1] = frame
  end
  for i, layer in ipairs(map.tileLayers) do
    layers[i - 1] = layer.cells
  end
  local tiles = ffi.new("TbTiles") --[[@as any]]
  tiles.cell_size, tiles.is_reversed = { map.tileWidth, map.tileHeight }, map.isReversed
  tiles.frames, tiles.frame_count, tiles.layers, tiles.layer_count = frames, #list, layers, #map.tileLayers
  -- The struct's pointers do not keep the arrays alive.
  map.lent = { frames, layers }
  C.tb_world_set_tiles(map.files.core, map.path, tiles)
  map.lent = nil
end

---@param entity tumble.Entity
---@param map? tumble.tiled.Map
---@param ids? table<integer, string>
function upload.facts(entity, map, ids)
  local facts = ffi.new("TbTilemap") --[[@as any]]
  if map then
    local column, row, columns, rows = unpack(map.extent)
    local width, height = map.tileWidth, map.tileHeight
    facts.area = { column * width, row * height, columns * width, rows * height }
    facts.columns, facts.rows, facts.tile_width, facts.tile_height = columns, rows, width, height
    facts.background = colorOf(map.background)
    facts.properties = value.encode(properties.resolve(map.properties, ids or {}), map.path)
  end
  C.tb_tilemap_describe(entity._core, entity._handle, facts)
  C.tb_value_free(facts.properties)
end

return upload
