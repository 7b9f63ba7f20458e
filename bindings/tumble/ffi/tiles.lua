-- What the core does for a tile map: it unpacks cells, and keeps how tiles look and collide.
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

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
  ---@type integer
  MAX_CELL = C.TB_MAX_CELL,
  FLIP_X_BIT = C.TB_GID_FLIP_X_BIT,
  FLIP_Y_BIT = C.TB_GID_FLIP_Y_BIT,
  DIAGONAL_BIT = C.TB_GID_DIAGONAL_BIT,
}

---@param world tumble.CoreWorld
---@param data string
---@param compression string
---@param gids ffi.cdata* uint32_t[], to fill
---@param count integer
---@return string? fault
function tiles.unpack(world, data, compression, gids, count)
  return not C.tb_gids_unpack(world._handle, data, compression, gids, count) and world:_lastError() or nil
end

---@param cells ffi.cdata* TbCell[]
---@param count integer
---@return string[] lines for TileLayer.cells
function tiles.spell(cells, count) return value.take(C.tb_cells_describe(cells, count)) end

---Forgets how the tiles of a map or a tileset looked.
---@param world tumble.CoreWorld
---@param source string
---@param cellSize number[]
---@param isReversed boolean[]
---@return integer[] gids of those that it had
function tiles.begin(world, source, cellSize, isReversed)
  local old, gids = C.tb_world_tiles(world._handle, source), {}
  for i = 1, old ~= nil and old.frame_count or 0 do
    gids[i] = old.frames[i - 1].gid
  end
  C.tb_world_set_tiles(world._handle, source, ffi.new("TbTiles", cellSize, isReversed))
  return gids
end

---@param world tumble.CoreWorld
---@param source string
---@param frames table[] the TbTileFrames of one gid
function tiles.add(world, source, frames)
  C.tb_world_add_tile(world._handle, source, ffi.new("TbTileFrame[?]", #frames, frames), #frames)
end

---@param width number of a cell
---@param height number
---@return ffi.cdata* TbStamps *
function tiles.newStamps(width, height) return ffi.gc(C.tb_stamps_create(width, height), C.tb_stamps_destroy) end

---@param stamps ffi.cdata* TbStamps *
---@param gid integer with its flips
---@param list tumble.tiled.Stamp[]
function tiles.addStamps(stamps, gid, list)
  local items = ffi.new("TbStamp[?]", #list) --[[@as any]]
  for i, stamp in ipairs(list) do
    local definition = value.encode(stamp.definition, stamp.place)
    items[i - 1] = { definition, stamp.low, stamp.high, stamp.isBox, stamp.stacks, stamp.cost }
  end
  C.tb_stamps_add(stamps, gid, items, #list)
  for i = 0, #list - 1 do
    C.tb_value_free(items[i].definition)
  end
end

---@param world tumble.CoreWorld
---@param traitName string
---@param fields table
---@param place string
---@return string? faults that an entity with this trait would have
function tiles.faultsOfTrait(world, traitName, fields, place)
  local index = schema.traits[traitName].index
  local parsed = C.tb_trait_parse(world._handle, index, value.hold(fields, place))
  if parsed ~= nil then return C.tb_trait_free(index, parsed) end
  return (world:_lastError():gsub("%f[^\n%z]the shape", function() return place end))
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
