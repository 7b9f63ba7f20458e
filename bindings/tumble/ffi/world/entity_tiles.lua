-- The methods of an entity that has a TileLayer. The runtime's importer does the work, as it knows the tilesets.
local errors = require "tumble.ffi.errors"
local tiles = require "tumble.ffi.tiles"

local expect = errors.expect

---@class tumble.Entity
local Entity = require "tumble.ffi.world.entity_navigation"

---@class tumble.TileOptions
---@field tileset? string its name; by default, the one that the layer has most tiles of in its map
---@field flipX? boolean
---@field flipY? boolean
---@field flipDiagonal? boolean

---@param number any
---@param call string
---@param name string
local function expectWhole(number, call, name)
  expect(number, "number", call, name)
  if number % 1 ~= 0 or math.abs(number) > tiles.MAX_CELL then
    errors.fail("%s: %s must be a whole number within %d of 0, not %s", call, name, tiles.MAX_CELL, number)
  end
end

---@param self tumble.Entity
---@param call string
---@return tumble.tiled.Palette
local function paletteOf(self, call) return (self._world._listener.paletteOf(self, call)) end

---@param self tumble.Entity
---@param call string
---@param column any
---@param row any
---@return tumble.tiled.Palette
local function paletteAt(self, call, column, row)
  expectWhole(column, call, "the column")
  expectWhole(row, call, "the row")
  return (paletteOf(self, call))
end

---@param call string
---@param first integer
---@param count any
---@param noun string
---@return integer last
local function lastOf(call, first, count, noun)
  expectWhole(count, call, "the number of " .. noun .. "s")
  expectWhole(first + count - 1, call, "the last " .. noun)
  return first + count - 1
end

---Changes a cell of its TileLayer, and the colliders with it.
---@param column integer
---@param row integer
---@param id? integer within its tileset; nil empties the cell
---@param options? tumble.TileOptions
function Entity:setTile(column, row, id, options)
  local palette = paletteAt(self, "setTile", column, row)
  palette:put(self, column, row, palette:gidOf(id, options, "setTile"), "setTile")
end

---@param column integer
---@param row integer
---@return integer? id nil if the cell is empty
---@return tumble.TileOptions? options only if `setTile` would need them
function Entity:getTile(column, row) return paletteAt(self, "getTile", column, row):idAt(self, column, row) end

---As `setTile`, for a rectangle of cells.
---@param column integer of its top left
---@param row integer
---@param columns integer
---@param rows integer
---@param id? integer
---@param options? tumble.TileOptions
function Entity:fillTiles(column, row, columns, rows, id, options)
  local palette = paletteAt(self, "fillTiles", column, row)
  local gid, right = palette:gidOf(id, options, "fillTiles"), lastOf("fillTiles", column, columns, "column")
  for y = row, lastOf("fillTiles", row, rows, "row") do
    for x = column, right do
      palette:put(self, x, y, gid, "fillTiles")
    end
  end
end

---Gives a cell a terrain, and chooses the edges and corners of it and its neighbours.
---@param column integer
---@param row integer
---@param name? string nil empties the cell
function Entity:setTerrain(column, row, name)
  local palette = paletteAt(self, "setTerrain", column, row)
  palette:terrains():paint(self, { column, row, column, row }, name, "setTerrain")
end

---@param column integer
---@param row integer
---@return string? name nil if the cell is empty, or its tile is of no terrain
function Entity:getTerrain(column, row)
  return (paletteAt(self, "getTerrain", column, row):terrains():nameAt(self, column, row))
end

---As `setTerrain`, for a rectangle of cells.
---@param column integer of its top left
---@param row integer
---@param columns integer
---@param rows integer
---@param name? string
function Entity:fillTerrain(column, row, columns, rows, name)
  local call = "fillTerrain"
  local palette = paletteAt(self, call, column, row)
  local range = { column, row, lastOf(call, column, columns, "column"), lastOf(call, row, rows, "row") }
  if columns > 0 and rows > 0 then palette:terrains():paint(self, range, name, call) end
end

---The cell of its TileLayer at a point in the world, filled or not.
---@param x number
---@param y number
---@return integer column
---@return integer row
function Entity:cellAt(x, y)
  expect(x, "number", "cellAt", "x")
  expect(y, "number", "cellAt", "y")
  local column, row = paletteOf(self, "cellAt"):cellAt(self, x, y)
  return column, row
end

---Where the middle of a cell is in the world.
---@param column number
---@param row number
---@return number x
---@return number y
function Entity:cellPosition(column, row)
  expect(column, "number", "cellPosition", "the column")
  expect(row, "number", "cellPosition", "the row")
  local x, y = paletteOf(self, "cellPosition"):middleOf(self, column, row)
  return x, y
end

return Entity
