-- Tiled numbers a map's tiles afresh when a tileset grows, comes or goes. A layer remembers the numbering of its
-- cells, so that those of a saved or a running game can follow.
local coreTiles = require "tumble.ffi.tiles"
local entities = require "tumble.ffi.entities"
local ordered = require("tumble.runtime.order").quietPairs
local tileLayer = require "tumble.ffi.tile_layer"

local numbering = {}

---@param map tumble.tiled.Map
---@return table<string, integer> firstIds by the name of the tileset
function numbering.of(map)
  local firstIds, uses = {}, {}
  for _, set in ipairs(map.tilesets.sets) do
    uses[set.name] = (uses[set.name] or 0) + 1
    firstIds[set.name .. (uses[set.name] > 1 and "#" .. uses[set.name] or "")] = set.firstGid - 1
  end
  return firstIds
end

---@param old table<string, any>
---@param new table<string, integer>
---@return boolean
local function isSame(old, new)
  for name, first in pairs(new) do
    if old[name] ~= first then return false end
  end
  return true
end

---A tileset whose name has gone is taken to have been renamed.
---@param id integer
---@param old table<string, any>
---@param new table<string, integer>
---@return integer id
local function moved(id, old, new)
  local owner, start = nil, -1
  for name, first in ordered(old) do
    if type(first) == "number" and first % 1 == 0 and first <= id and first > start then
      owner, start = name, first
    end
  end
  return new[owner] and math.min(id - start + new[owner], coreTiles.GIDS - 2) or id
end

---@param lines string[] of cells, as the core spells them
---@param old table<string, any> the first ids that they have
---@param new table<string, integer>
---@return string[] lines
function numbering.convert(lines, old, new)
  if isSame(old, new) then return lines end
  local converted, known = {}, {}
  local function convert(id)
    known[id] = known[id] or (" %d"):format(moved(tonumber(id) --[[@as integer]], old, new))
    return known[id]
  end
  for i, line in ipairs(lines) do
    converted[i] = line:gsub(" (%d+)", convert)
  end
  return converted
end

---@param entity tumble.Entity whose TileLayer names the map
---@param map tumble.tiled.Map
function numbering.follow(entity, map)
  local old, new = tileLayer.read(entity, "TileLayer", "firstIds"), numbering.of(map)
  if isSame(old, new) then return end
  entities.set(entity, "TileLayer", "cells", numbering.convert(entity.TileLayer.cells, old, new))
  entities.set(entity, "TileLayer", "firstIds", new)
end

return numbering
