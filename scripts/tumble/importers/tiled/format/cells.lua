-- The cells of a tile layer, from any of Tiled's encodings.
local Node = require "tumble.importers.tiled.format.node"
local ffi = require "ffi"
local tiles = require "tumble.ffi.tiles"

---@class tumble.tiled.Cells
---@field lines string[] as TileLayer.cells has them
---@field bounds number[] the first and then the last column and row that are filled
---@field mainSet? tumble.tiled.Tileset the one that most are from

local MAX_CELLS = 2 ^ 24

---@param chunk tumble.tiled.Node
---@param count integer
---@param compression string
---@param files tumble.tiled.Files
---@return any gids uint32_t[]
local function readGids(chunk, count, compression, files)
  local data, gids = chunk.data.data, ffi.new("uint32_t[?]", count) --[[@as any]]
  if type(data) == "string" then
    local fault = tiles.unpack(files.world, data, compression, gids, count)
    if not fault then return gids end
    chunk:fail("the data %s", fault)
  end
  if type(data) ~= "table" then chunk:fail('needs "data", its tiles') end
  if #data ~= count then chunk:fail("has %d tiles, and its size calls for %d", #data, count) end
  for i = 1, count do
    local gid = tonumber(data[i])
    if not (gid and gid >= 0 and gid < 2 ^ 32 and gid % 1 == 0) then
      chunk:fail("cell %d must be a tile's number, not %s", i, Node.show(data[i]))
    end
    gids[i - 1] = gid
  end
  return gids
end

---@param layer tumble.tiled.Node
---@param map tumble.tiled.Map
---@return tumble.tiled.Node[]
local function chunksOf(layer, map)
  if layer.data.chunks then return layer:list("chunks", "chunk") end
  local data = layer.data.data
  local isEmpty = data == nil
    or (type(data) == "string" and not data:find("%S"))
    or (type(data) == "table" and #data == 0)
  return map.isInfinite and isEmpty and {} or { layer }
end

---@param layer tumble.tiled.Node
---@param map tumble.tiled.Map
---@return tumble.tiled.Cells
return function(layer, map)
  layer:choice("encoding", { csv = true, base64 = true }, "csv")
  local chunks, count = {}, 0
  for i, node in ipairs(chunksOf(layer, map)) do
    local width, height = node:integer("width", nil, 0), node:integer("height", nil, 0)
    map.cellCount = map.cellCount + width * height
    if map.cellCount > MAX_CELLS then node:fail("a map holds at most %d cells; split it", MAX_CELLS) end
    local gids = readGids(node, width * height, layer:text("compression", ""):lower(), map.files)
    -- The file's cells would otherwise be kept as well as the layer's.
    node.data.data = nil
    chunks[i] = {
      gids = gids,
      width = width,
      size = width * height,
      x = node:integer("x", 0),
      y = node:integer("y", 0),
    }
    for j = 0, width * height - 1 do
      if gids[j] % tiles.GIDS ~= 0 then count = count + 1 end
    end
  end

  local items = ffi.new("TbCell[?]", count) --[[@as any]]
  local filled, uses, mainSet = 0, {}, nil
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, chunk in ipairs(chunks) do
    for j = 0, chunk.size - 1 do
      local gid = chunk.gids[j]
      if gid % tiles.GIDS ~= 0 then
        local column, row = chunk.x + j % chunk.width, chunk.y + math.floor(j / chunk.width)
        local cell, tile = items[filled], map.tilesets:tile(gid)
        if not tile then
          layer:fail("column %d, row %d: no tileset has tile %d; erase it", column, row, gid % tiles.GIDS)
        end
        ---@cast tile -nil
        cell.column, cell.row, cell.gid, filled = column, row, gid, filled + 1
        left, right = math.min(left, column), math.max(right, column)
        top, bottom = math.min(top, row), math.max(bottom, row)
        uses[tile.set] = (uses[tile.set] or 0) + 1
        if uses[tile.set] > (uses[mainSet] or 0) then mainSet = tile.set end
      end
    end
  end
  return { lines = tiles.spell(items, count), bounds = { left, top, right, bottom }, mainSet = mainSet }
end
