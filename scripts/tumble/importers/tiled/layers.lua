-- Gives each TileLayer its palette, and keeps its colliders in step with its fields and its files.
local Budget = require "tumble.importers.tiled.format.budget"
local Palette = require "tumble.importers.tiled.palette"
local coreTiles = require "tumble.ffi.tiles"
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local migrate = require "tumble.importers.tiled.migrate_layer"
local numbering = require "tumble.importers.tiled.numbering"
local properties = require "tumble.importers.tiled.properties"
local schema = require "tumble.ffi.schema"
local tileLayer = require "tumble.ffi.tile_layer"

---@class tumble.tiled.Layers: tumble.Builder
---@field private world tumble.World
---@field private maps tumble.tiled.Maps
---@field private shown table<tumble.Entity, { key: string, settings: tumble.tiled.LayerSettings, fields: table }>
---@field private palettes table<string, tumble.tiled.Palette> by the key of their settings
local Layers = {}
Layers.__index = Layers

-- Those that a file or a script gives, besides the cells.
local FIELDS = { "tileset", "tileWidth", "tileHeight", "solid", "properties", "terrains", "map", "index" }

---@param world tumble.World
---@param maps tumble.tiled.Maps
---@return tumble.tiled.Layers
function Layers.new(world, maps)
  return setmetatable({ world = world, maps = maps, shown = {}, palettes = heap.exempt {} }, Layers)
end

---@param entity tumble.Entity that is being destroyed
function Layers:drop(entity) self.shown[entity] = nil end

---@param item any
---@return string key
local function keyOf(item)
  if type(item) ~= "table" then
    return type(item) == "number" and ("%a"):format(item) or ("%q"):format(item)
  end
  local words = {}
  for i, member in ipairs(item) do
    words[i] = keyOf(member)
  end
  for _, name in ipairs(errors.namesIn(item)) do
    words[#words + 1] = keyOf(name) .. keyOf(item[name])
  end
  return "{" .. table.concat(words, ",") .. "}"
end

---@param entity tumble.Entity
---@return { key: string, settings: tumble.tiled.LayerSettings, fields: table }
local function readSettings(entity)
  local fields = {}
  for _, name in ipairs(FIELDS) do
    fields[name] = tileLayer.read(entity, "TileLayer", name)
  end
  local facts = fields.map ~= "" and entity.MapObject
  local given =
    properties.merge(facts and tileLayer.read(entity, "MapObject", "properties") or {}, fields.properties)
  if fields.solid then given.collides = true end
  local settings = {
    source = tileLayer.source(entity),
    index = fields.index,
    name = facts and facts.name or "",
    properties = given,
    terrains = fields.terrains,
  }
  return heap.exempt { key = keyOf(settings), settings = settings, fields = fields }
end

---@param shown { key: string, settings: tumble.tiled.LayerSettings }
---@param map tumble.tiled.Map
---@return tumble.tiled.Palette
---@private
function Layers:paletteFor(shown, map)
  local palette = self.palettes[shown.key]
  if palette and palette.map == map then return palette end
  self.palettes[shown.key] = Palette.new(map, shown.settings)
  return self.palettes[shown.key]
end

---@param entity tumble.Entity
---@return tumble.tiled.Palette? palette nil unless it has a TileLayer with tilesets
---@private
function Layers:find(entity)
  local shown = self.shown[entity]
  return shown and self:paletteFor(shown, self.maps:lastRead(shown.settings.source))
end

---@param entity tumble.Entity
---@param call string
---@return tumble.tiled.Palette
function Layers:paletteOf(entity, call)
  local palette = self:find(entity)
  if not palette then
    local lack = entity.TileLayer and "its TileLayer has no tileset; give it one" or "has no TileLayer"
    errors.fail('%s: entity "%s": %s', call, entity.id, lack)
  end
  return palette --[[@as tumble.tiled.Palette]]
end

---Readies each tile that it holds, or raises the first fault.
---@param entity tumble.Entity
---@param palette tumble.tiled.Palette
---@param budget tumble.tiled.Budget
---@return integer? stray the id of a tile that no tileset has
local function prepareTiles(entity, palette, budget)
  local stray
  for _, tally in ipairs(tileLayer.tally(entity)) do
    local stampCount = palette:prepare(tally.gid, budget)
    stray = stray or not stampCount and tally.gid % coreTiles.GIDS - 1 or nil
    -- One box to a cell takes no more work than the cell did.
    budget:spend(math.max((stampCount or 0) - 1, 0) / 8 * tally.count, palette.place)
  end
  if next(palette.layer.terrains) then palette:terrains() end
  return stray
end

---Raises what `attach` would for a map's layer, short of making its colliders.
---@param entity tumble.Entity
---@param budget tumble.tiled.Budget
function Layers:check(entity, budget)
  local shown = readSettings(entity)
  prepareTiles(entity, self:paletteFor(shown, self.maps:read(shown.settings.source)), budget)
end

---@param entity tumble.Entity
---@private
function Layers:detach(entity)
  self.shown[entity] = nil
  if entity.TileLayer then tileLayer.build(entity, coreTiles.newStamps(1, 1), 0) end
  for _, child in ipairs(entity:children()) do
    if child.alive and child.TileCollider then child:destroy() end
  end
end

---Reads its tilesets, and brings its colliders up to date. It raises any fault.
---@param entity tumble.Entity
---@param budget? tumble.tiled.Budget
function Layers:attach(entity, budget)
  local shown = readSettings(entity)
  if shown.settings.source == "" then return self:detach(entity) end
  local map = self.maps:read(shown.settings.source)
  local palette = self:paletteFor(shown, map)
  local isUnfilled = shown.fields.map ~= "" and not next(tileLayer.read(entity, "TileLayer", "firstIds"))
  if isUnfilled then migrate.cells(entity, map) end
  if shown.fields.map ~= "" then numbering.follow(entity, map) end
  budget = budget or Budget.new()
  local stray = prepareTiles(entity, palette, budget)
  if stray then
    self.world:_warnOnce(
      ("TileLayer.cells: no tileset has tile %d, so it is left empty"):format(stray),
      entity
    )
  end
  local function build()
    local cost, fault = tileLayer.build(entity, palette.stamps, budget:remaining())
    if fault then error(("%s: %s"):format(palette.place, fault), 0) end
    budget:spend(cost, palette.place)
  end
  build()
  if isUnfilled then
    migrate.colliders(entity)
    build()
  end
  self.shown[entity] = shown
end

---@param list tumble.Entity[]
---@return string? faults
---@private
function Layers:attachAll(list)
  local faults = {}
  for _, entity in ipairs(list) do
    local ok, fault = pcall(function() return entity.alive and self:attach(entity) end)
    if not ok then
      faults[#faults + 1] = tostring(fault)
      self.maps:reread(tileLayer.source(entity))
    end
  end
  return faults[1] and table.concat(faults, "\n")
end

---@param added tumble.Entity[]
---@return string? faults
function Layers:load(added)
  local new = {}
  for _, entity in ipairs(added) do
    if not self.shown[entity] then table.insert(new, entity) end
  end
  return self:attachAll(new)
end

---Follows a change to the entity's TileLayer. One that has a fault is taken back.
---@param entity tumble.Entity
---@param field? string
function Layers:refresh(entity, field)
  if not entity.TileLayer then return self:detach(entity) end
  local old = self.shown[entity]
  if old and (field == "map" or field == "index") and entity.TileLayer[field] ~= old.fields[field] then
    migrate.cells(entity, self.maps:read(tileLayer.source(entity)))
  end
  local fault = self:attachAll { entity }
  if not fault then return end
  if not field then
    entity:remove("TileLayer")
  elseif field ~= "cells" then
    entities.set(
      entity,
      "TileLayer",
      field,
      old and old.fields[field] or schema.describe("TileLayer", field).default
    )
  end
  errors.fail("%s", fault)
end

---Applies an edit to the definition of a layer. Of its cells, only those that the edit changed are touched.
---@param entity tumble.Entity
---@param old table the trait's fields
---@param new table
function Layers:revise(entity, old, new)
  for _, name in ipairs(FIELDS) do
    if keyOf { old[name] } ~= keyOf { new[name] } then
      entities.set(entity, "TileLayer", name, new[name] or schema.describe("TileLayer", name).default)
    end
  end
  local map = new.map and self.maps:read(new.map)
  local function cellsOf(fields)
    return numbering.convert(fields.cells or {}, fields.firstIds or {}, map and numbering.of(map) or {})
  end
  if map then numbering.follow(entity, map) end
  tileLayer.merge(entity, cellsOf(old), cellsOf(new))
  self:attach(entity)
end

---@param path string of a map, a tileset or an image that has changed
---@return string? faults
function Layers:followFile(path)
  local affected = {}
  for _, entity in ipairs(self.world:_having("TileLayer")) do
    local files = self.shown[entity] and self.maps:lastRead(self.shown[entity].settings.source).files
    if files and (files.read[path] or files.imageSizes[path]) then table.insert(affected, entity) end
  end
  return self:attachAll(affected)
end

Layers.followImage = Layers.followFile

---@param x number
---@param y number
---@param name? string
---@return tumble.Tile?
function Layers:tileAt(x, y, name)
  local topmost, topOrder = nil, -math.huge
  for _, entity in ipairs(self.world:_having("TileLayer")) do
    local palette, order = self:find(entity), entity.Renderable2D and entity.Renderable2D.order or 0
    local tile = palette
      and order >= topOrder
      and (not name or name == palette.layer.name or self.world:find(name) == entity)
      and palette:tileAt(entity, x, y)
    if tile then
      topmost, topOrder = tile, order
    end
  end
  return topmost
end

return Layers
