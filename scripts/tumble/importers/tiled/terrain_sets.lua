-- Reads terrain sets, from Tiled's tilesets and from TileLayer.terrains.
local Tilesets = require "tumble.importers.tiled.tilesets"
local errors = require "tumble.ffi.errors"
local properties = require "tumble.importers.tiled.properties"

---@class tumble.tiled.TerrainSet
---@field weights number[] of a mismatch at each side, clockwise from the top; 0 for one that it does not use

---@class tumble.tiled.Variant
---@field gid integer with its flips
---@field sides integer[] the rank of the terrain at each, or 0
---@field odds number
---@field penalty number of being flipped, where that is a last resort

---@class tumble.tiled.Terrain
---@field name string
---@field set tumble.tiled.TerrainSet
---@field rank integer in its set, from 1. Where two meet, the higher draws the border
---@field variants tumble.tiled.Variant[]
---@field choices table<string, tumble.tiled.Variant[]> the best, by the sides that are wanted

---@class tumble.tiled.TerrainIndex
---@field byName table<string, tumble.tiled.Terrain>
---@field byGid table<integer, tumble.tiled.Terrain> without flips
---@field isFixed table<integer, boolean> by gid: it counts as its terrain, but is never replaced

local WEIGHTS = {
  corner = { 0, 1, 0, 1, 0, 1, 0, 1 },
  edge = { 1, 0, 1, 0, 1, 0, 1, 0 },
  mixed = { 5, 1, 5, 1, 5, 1, 5, 1 },
}
local LAYOUTS = { corners = "corner", edges = "edge", blob = "mixed" }
local OPTIONS = { layout = true, first = true, joins = true }
local NO_SIDES = { 0, 0, 0, 0, 0, 0, 0, 0 }

---@param index tumble.tiled.TerrainIndex
---@param name string
---@param set tumble.tiled.TerrainSet
---@param rank integer
---@return tumble.tiled.Terrain
local function addTerrain(index, name, set, rank)
  local terrain = { name = name, set = set, rank = rank, variants = {}, choices = {} }
  index.byName[name] = index.byName[name] or terrain
  return terrain
end

---@param index tumble.tiled.TerrainIndex
---@param terrain tumble.tiled.Terrain
---@param gid integer
---@param sides integer[]
local function addPlain(index, terrain, gid, sides)
  index.byGid[gid] = terrain
  table.insert(terrain.variants, { gid = gid, sides = sides, odds = 1, penalty = 0 })
end

---@param sides integer[]
---@param axis integer twice the place of the side that stays, counting from 0 at the top
---@return integer[]
local function mirror(sides, axis)
  local mirrored = {}
  for i = 0, 7 do
    mirrored[i + 1] = sides[(axis - i) % 8 + 1]
  end
  return mirrored
end

---@param node tumble.tiled.Node a tileset
---@return boolean[][] flips each of X, Y and the diagonal that it allows
local function flipsOf(node)
  local allowed, list = node:child("transformations"), {}
  local x, y, turns =
    allowed:flag("hflip", false), allowed:flag("vflip", false), allowed:flag("rotate", false)
  for bits = 0, 7 do
    local flipX, flipY, diagonal = bits % 2 == 1, bits % 4 >= 2, bits >= 4
    local isTurn = (flipX ~= flipY) == diagonal
    local isMirror = not diagonal and (x or not flipX) and (y or not flipY)
    if isMirror or turns and (isTurn or x or y) then table.insert(list, { flipX, flipY, diagonal }) end
  end
  return list
end

---@param node tumble.tiled.Node
---@param count integer of its set's terrains
---@return integer[]
local function readSides(node, count)
  local given, sides = node.data.wangid, {}
  for word in (type(given) == "table" and table.concat(given, ",") or tostring(given)):gmatch("[^,]+") do
    local rank = tonumber(word)
    sides[#sides + 1] = rank and rank % 1 == 0 and rank >= 0 and rank <= count and rank or -1
  end
  if #sides ~= 8 or math.min(unpack(sides)) < 0 then
    node:fail(
      "wangid must be 8 numbers from 0 to %d; save the file again if it is from Tiled 1.4 or older",
      count
    )
  end
  return sides
end

---@param index tumble.tiled.TerrainIndex
---@param node tumble.tiled.Node
---@param tileset tumble.tiled.Tileset
local function readWangSet(index, node, tileset)
  local set, terrains, flips = { weights = node:choice("type", WEIGHTS, "mixed") }, {}, flipsOf(tileset.node)
  local penalty = tileset.node:child("transformations"):flag("preferuntransformed", false) and 0.5 or 0
  for rank, color in ipairs(node:list("colors", "terrain", "name")) do
    if rank > 255 then color:fail("a set has at most 255 terrains") end
    local name = color:text("name", "")
    -- Tiled gives a new terrain no name.
    terrains[rank] = addTerrain(index, name ~= "" and name or node:text("name", ""), set, rank)
  end
  for _, tile in ipairs(node:list("wangtiles", "tile", "tileid")) do
    local id, sides = tile:integer("tileid", nil, 0), readSides(tile, #terrains)
    local owner, gid = terrains[math.max(unpack(sides))], tileset.firstGid + id
    local odds = tileset.described[id] and tileset.described[id]:number("probability", 1, 0) or 1
    for i, flip in ipairs(owner and id < tileset.count and flips or {}) do
      local turned = flip[3] and mirror(sides, 6) or sides
      turned = flip[1] and mirror(turned, 0) or turned
      turned = flip[2] and mirror(turned, 4) or turned
      local variant = { gid = Tilesets.flipped(gid, unpack(flip)), sides = turned, odds = odds }
      variant.penalty, index.byGid[gid] = i > 1 and penalty or 0, index.byGid[gid] or owner
      table.insert(owner.variants, variant)
    end
  end
end

---Tiled cannot mark a tile as having none of its terrain at any side, nor as a stand-in, so properties do.
---@param index tumble.tiled.TerrainIndex
---@param tileset tumble.tiled.Tileset
local function readMarkedTiles(index, tileset)
  local ids = {}
  for id in pairs(tileset.described) do
    ids[#ids + 1] = id
  end
  table.sort(ids)
  for _, id in ipairs(ids) do
    local given, gid = properties.read(tileset.described[id]), tileset.firstGid + id
    local alone, joined = index.byName[given.terrainAlone], index.byName[given.terrain]
    if alone then addPlain(index, alone, gid, NO_SIDES) end
    if joined and not index.byGid[gid] then
      index.byGid[gid], index.isFixed[gid] = joined, true
    end
  end
end

---@param kind string one of WEIGHTS
---@return integer[][] sides of each tile of such a layout, in the order of the bits that they make
local function layoutOf(kind)
  local list = {}
  for bits = 0, 255 do
    local sides, isSound = {}, true
    for i = 1, 8 do
      sides[i] = math.floor(bits / 2 ^ (i - 1)) % 2
    end
    for i = 1, 8 do
      local isCutOff = kind == "mixed" and i % 2 == 0 and sides[i - 1] + sides[i % 8 + 1] < 2
      isSound = isSound and not (sides[i] == 1 and (WEIGHTS[kind][i] == 0 or isCutOff))
    end
    if isSound then table.insert(list, sides) end
  end
  return list
end

---@param index tumble.tiled.TerrainIndex
---@param name string
---@param given any
---@param palette tumble.tiled.Palette
local function readLayout(index, name, given, palette)
  local place = "TileLayer.terrains." .. name
  errors.checkOptions(given, OPTIONS, place)
  local kind = LAYOUTS[given.layout]
  if not kind then
    local advice = errors.options(tostring(given.layout), errors.namesIn(LAYOUTS))
    errors.fail("%s: layout cannot be %s%s", place, tostring(given.layout), advice)
  end
  errors.expect(given.first or 0, "number", place, "first")
  errors.expect(given.joins or {}, "table", place, "joins")
  index.byName[name] = nil
  local terrain = addTerrain(index, name, { weights = WEIGHTS[kind] }, 1)
  for i, sides in ipairs(layoutOf(kind)) do
    addPlain(index, terrain, palette:gidOf((given.first or 0) + i - 1, nil, place), sides)
  end
  for _, id in ipairs(given.joins or {}) do
    local gid = palette:gidOf(id, nil, place)
    index.byGid[gid], index.isFixed[gid] = terrain, true
  end
end

---@param palette tumble.tiled.Palette
---@return tumble.tiled.TerrainIndex
return function(palette)
  local index = { byName = {}, byGid = {}, isFixed = {} }
  for _, tileset in ipairs(palette.map.tilesets.sets) do
    for _, node in ipairs(tileset.node:list("wangsets", "terrain set", "name")) do
      readWangSet(index, node, tileset)
    end
  end
  for _, name in ipairs(errors.namesIn(palette.layer.terrains)) do
    readLayout(index, name, palette.layer.terrains[name], palette)
  end
  for _, tileset in ipairs(palette.map.tilesets.sets) do
    readMarkedTiles(index, tileset)
  end
  return index
end
