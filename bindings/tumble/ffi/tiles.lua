-- What the core does for a tile map: it unpacks and finds cells, and keeps the tiles to draw.
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.Cells
---@field items any TbCell[], by row and then by column
---@field count integer

local mapExtensions = {}
while C.tb_map_extension(#mapExtensions) ~= nil do
  table.insert(mapExtensions, ffi.string(C.tb_map_extension(#mapExtensions)))
end

local tiles = {
  ---Those of a map's own file, with spaces between.
  MAP_EXTENSIONS = table.concat(mapExtensions, " "),
  ---A cell's number holds its tile's below this, and its flips above.
  ---@type integer
  GIDS = 2 ^ C.TB_GID_BITS,
  FLIP_X_BIT = C.TB_GID_FLIP_X_BIT,
  FLIP_Y_BIT = C.TB_GID_FLIP_Y_BIT,
  DIAGONAL_BIT = C.TB_GID_DIAGONAL_BIT,
}

local searched = ffi.new("TbCells") --[[@as any]]

---@param world tumble.CoreWorld
---@param data string
---@param compression string
---@param gids ffi.cdata* uint32_t[], to fill
---@param count integer
---@return string? fault
function tiles.unpack(world, data, compression, gids, count)
  return not C.tb_gids_unpack(world._handle, data, compression, gids, count) and world:_lastError() or nil
end

---@param cells tumble.Cells
function tiles.sort(cells) C.tb_cells_sort(ffi.new("TbCells", cells.items, cells.count)) end

---@param cells tumble.Cells
---@param column integer
---@param row integer
---@return integer? gid
function tiles.find(cells, column, row)
  searched.items, searched.count = cells.items, cells.count
  local index = C.tb_cells_seek(searched, column, row)
  local cell = index < cells.count and cells.items[index]
  return cell and cell.column == column and cell.row == row and cell.gid or nil
end

-- A struct's pointers do not keep its arrays alive.
local lent = {}

---@param world tumble.CoreWorld
---@param path string of the map
---@param map { cellSize: number[], isReversed: boolean[], frames: table[], layers: tumble.Cells[] } with TbTileFrames
function tiles.upload(world, path, map)
  local set = ffi.new("TbTiles") --[[@as any]]
  lent.frames, lent.layers = ffi.new("TbTileFrame[?]", #map.frames), ffi.new("TbCells[?]", #map.layers)
  set.cell_size, set.is_reversed = map.cellSize, map.isReversed
  set.frames, set.frame_count, set.layers, set.layer_count =
    lent.frames, #map.frames, lent.layers, #map.layers
  for i, frame in ipairs(map.frames) do
    lent.frames[i - 1] = frame
  end
  for i, cells in ipairs(map.layers) do
    lent.layers[i - 1] = cells
  end
  C.tb_world_set_tiles(world._handle, path, set)
  lent.frames, lent.layers = nil, nil
end

---Sets the read-only fields of its Tilemap.
---@param entity tumble.Entity
---@param fields table those of a TbTilemap, but for its properties
---@param properties? table
---@param source? string names them in an error
function tiles.describe(entity, fields, properties, source)
  local facts = ffi.new("TbTilemap", fields) --[[@as any]]
  facts.properties = properties and value.encode(properties, source or "Tilemap")
  C.tb_tilemap_describe(entity._core, entity._handle, facts)
  C.tb_value_free(facts.properties)
end

return tiles
