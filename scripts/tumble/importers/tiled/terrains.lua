-- Chooses the tile of a terrain that fits a cell's neighbours. A cell's terrain is that of its tile, so a layer
-- needs no other state, and comes out the same in whatever order it is painted.
local coreTiles = require "tumble.ffi.tiles"
local errors = require "tumble.ffi.errors"
local readSets = require "tumble.importers.tiled.terrain_sets"
local tileLayer = require "tumble.ffi.tile_layer"

---@class tumble.tiled.Terrains: tumble.tiled.TerrainIndex
---@field private palette tumble.tiled.Palette
local Terrains = {}
Terrains.__index = Terrains

---@class tumble.tiled.Stroke
---@field entity tumble.Entity
---@field range integer[] the first and then the last column and row
---@field terrain? tumble.tiled.Terrain

local GIDS = coreTiles.GIDS
-- The neighbour at each side, clockwise from the top.
local ACROSS, DOWN = { 0, 1, 1, 1, 0, -1, -1, -1 }, { -1, -1, 0, 1, 1, 1, 0, -1 }
-- A border to the wrong terrain is a smaller fault than one that is missing.
local WRONG_BORDER, WRONG_SHAPE = 1, 32

---@param palette tumble.tiled.Palette
---@return tumble.tiled.Terrains
function Terrains.new(palette)
  local self = readSets(palette) --[[@as tumble.tiled.Terrains]]
  self.palette = palette
  return setmetatable(self, Terrains)
end

---@param entity tumble.Entity
---@param column integer
---@param row integer
---@return string?
function Terrains:nameAt(entity, column, row)
  local terrain = self.byGid[tileLayer.get(entity, column, row) % GIDS]
  return terrain and terrain.name
end

---@param terrain tumble.tiled.Terrain
---@param wanted integer[] the rank at each side
---@return tumble.tiled.Variant[] nearest
local function findNearest(terrain, wanted)
  local nearest, least = {}, math.huge
  for _, variant in ipairs(terrain.variants) do
    local cost = variant.penalty
    for i, side in ipairs(variant.sides) do
      local isBorder = side ~= terrain.rank and wanted[i] ~= terrain.rank
      local fault = side == wanted[i] and 0 or isBorder and WRONG_BORDER or WRONG_SHAPE
      cost = cost + fault * terrain.set.weights[i]
    end
    if cost < least then
      nearest, least = {}, cost
    end
    if cost == least then table.insert(nearest, variant) end
  end
  return nearest
end

---The same for a cell every time, so that painting draws none of the world's random numbers.
---@param column integer
---@param row integer
---@return number fraction from 0 to under 1
local function noiseAt(column, row)
  local hash = bit.bxor(bit.tobit(column * 1103515), bit.rol(bit.tobit(row * 2654435), 13))
  for _ = 1, 3 do
    hash = bit.tobit(bit.bxor(hash, bit.rshift(hash, 15)) * 1664525 + 1013904223)
  end
  return hash / 2 ^ 32 + 0.5
end

---@param variants tumble.tiled.Variant[]
---@param fraction number
---@return integer gid
local function pick(variants, fraction)
  local total = 0
  for _, variant in ipairs(variants) do
    total = total + variant.odds
  end
  local left = fraction * total
  for _, variant in ipairs(variants) do
    left = left - variant.odds
    if left < 0 then return variant.gid end
  end
  return variants[1].gid
end

---@param stroke tumble.tiled.Stroke
---@param column integer
---@param row integer
---@return boolean
local function covers(stroke, column, row)
  local range = stroke.range
  return column >= range[1] and row >= range[2] and column <= range[3] and row <= range[4]
end

local ranks, wanted = {}, {}

---A side has the lowest of the terrains that share it, and empty cells and other sets count as 0.
---@param stroke tumble.tiled.Stroke
---@param terrain tumble.tiled.Terrain
---@param column integer
---@param row integer
---@return tumble.tiled.Variant[] fitting
---@private
function Terrains:fit(stroke, terrain, column, row)
  for i = 1, 8 do
    local x, y, other = column + ACROSS[i], row + DOWN[i], stroke.terrain
    if not covers(stroke, x, y) then other = self.byGid[tileLayer.get(stroke.entity, x, y) % GIDS] end
    ranks[i] = other and other.set == terrain.set and math.min(other.rank, terrain.rank) or 0
  end
  for i = 1, 8 do
    wanted[i] = i % 2 == 1 and ranks[i] or math.min(ranks[i - 1], ranks[i], ranks[i % 8 + 1])
  end
  local key = string.char(unpack(wanted))
  terrain.choices[key] = terrain.choices[key] or findNearest(terrain, wanted)
  return terrain.choices[key]
end

---A neighbour whose tile still fits keeps it, since it may have been picked by hand.
---@param stroke tumble.tiled.Stroke
---@param column integer
---@param row integer
---@return integer gid
---@private
function Terrains:choose(stroke, column, row)
  local gid, terrain = 0, stroke.terrain
  if not covers(stroke, column, row) then
    gid = tileLayer.get(stroke.entity, column, row)
    terrain = not self.isFixed[gid % GIDS] and self.byGid[gid % GIDS] or nil
  end
  if not terrain then return gid end
  local fitting = self:fit(stroke, terrain, column, row)
  for _, variant in ipairs(fitting) do
    if variant.gid == gid then return gid end
  end
  return pick(fitting, noiseAt(column, row))
end

---@param entity tumble.Entity
---@param range integer[] the first and then the last column and row
---@param name any
---@param call string
function Terrains:paint(entity, range, name, call)
  local stroke = { entity = entity, range = range, terrain = self.byName[name] }
  if name ~= nil and not stroke.terrain then
    errors.expect(name, "string", call, "the terrain")
    local advice = next(self.byName) and errors.options(name, errors.namesIn(self.byName))
      or "; add a terrain set to the tileset, or to TileLayer.terrains"
    errors.fail('%s: no terrain "%s"%s', call, name, advice)
  elseif name and not stroke.terrain.variants[1] then
    errors.fail('%s: the terrain "%s" has no tiles; mark some in its tileset', call, name)
  end
  for row = range[2] - 1, range[4] + 1 do
    for column = range[1] - 1, range[3] + 1 do
      self.palette:put(entity, column, row, self:choose(stroke, column, row), call)
    end
  end
end

return Terrains
