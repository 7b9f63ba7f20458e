-- Keeps the children of each Tilemap in step with its path.
local Budget = require "tumble.importers.tiled.format.budget"
local Layers = require "tumble.importers.tiled.layers"
local define = require "tumble.importers.tiled.parts"
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local nameAll = require "tumble.importers.tiled.names"
local ordered = require("tumble.runtime.order").quietPairs
local outline = require "tumble.importers.tiled.outline"
local preview = require "tumble.importers.tiled.preview"
local readMap = require "tumble.importers.tiled.map"
local upload = require "tumble.importers.tiled.upload"

---@class tumble.tiled.Maps: tumble.Builder
---@field layers tumble.tiled.Layers
---@field private world tumble.World
---@field private byPath table<string, tumble.tiled.Map>
---@field private uploaded table<string, tumble.tiled.Map> by path; these outlast `forget`
---@field private byEntity table<tumble.Entity, tumble.tiled.Map> what each shows now
---@field made table<tumble.Entity, number[]> the handles of what its map made, each parent before its children
---@field private loading string[] the paths of the maps within which one is being built
---@field private budget? tumble.tiled.Budget that those share
local Maps = {}
Maps.__index = Maps

local MOST_FAULTS, MAX_DEPTH, VALUES_A_MAP, VALUES_AN_ENTITY = 20, 32, 256, 8

---@param world tumble.World
---@return tumble.tiled.Maps
function Maps.new(world)
  local self = { world = world, byEntity = {}, made = {}, loading = {} }
  -- Like the core's tiles, these are assets.
  self.byPath, self.uploaded = heap.exempt {}, heap.exempt {}
  self.layers = Layers.new(world, self)
  return setmetatable(self, Maps)
end

---@param entity tumble.Entity that is being destroyed
function Maps:drop(entity)
  self.byEntity[entity], self.made[entity] = nil, nil
  self.layers:drop(entity)
end

---@param path string
---@return tumble.tiled.Map
function Maps:read(path)
  if not self.byPath[path] then
    local map = heap.exempt(readMap(self.world, path))
    upload.tiles(map)
    self.byPath[path], self.uploaded[path] = map, map
    for _, doubt in ipairs(self.world:_scripting().isInert and {} or map.doubts) do
      self.world:_warnOnce(doubt.text)
    end
  end
  return self.byPath[path]
end

---@param path string of one that has been read
---@return tumble.tiled.Map
function Maps:lastRead(path) return self.uploaded[path] end

---Has a map that had a fault read again at its next use.
---@param path string
function Maps:reread(path) self.byPath[path] = nil end

---@return tumble.tiled.Doubt[] doubts of every map that has been read
function Maps:doubts()
  local all = {}
  for _, map in ordered(self.uploaded) do
    table.move(map.doubts, 1, #map.doubts, #all + 1, all)
  end
  return all
end

---@param path string
---@return string[] paths of the maps that have been read, and are made from this file
function Maps:madeFrom(path)
  local paths = {}
  for _, mapPath in ipairs(errors.namesIn(self.uploaded)) do
    if self.uploaded[mapPath].files.read[path] then table.insert(paths, mapPath) end
  end
  return paths
end

---Has each map that is made from this file read again at its next use.
---@param path string
function Maps:forget(path)
  for _, mapPath in ipairs(self:madeFrom(path)) do
    self.byPath[mapPath] = nil
  end
end

---Reads those again at once, and changes nothing that a snapshot holds.
---@param path string whose text a restore has put back
function Maps:revert(path)
  for _, mapPath in ipairs(self:madeFrom(path)) do
    local ok, map = pcall(readMap, self.world, mapPath)
    self.byPath[mapPath] = ok and heap.exempt(map) or nil
    if ok then
      upload.tiles(map)
      self.uploaded[mapPath] = map
    end
  end
end

---Cuts the tiles of each map afresh from an image whose size has changed.
---@param path string
---@return string? fault
function Maps:followImage(path)
  for _, mapPath in ipairs(errors.namesIn(self.uploaded)) do
    if self.uploaded[mapPath].files:isResized(path) then
      self.byPath[mapPath] = nil
      local ok, fault = pcall(self.read, self, mapPath)
      if not ok then return tostring(fault) end
    end
  end
end

---@param world tumble.World
---@param entity tumble.Entity
---@return fun(x: number, y: number): number, number
local function frameOf(world, entity)
  local frame = entities.frameOf(world, entities.handleOf(entity), 1)
  local originX, originY, scaleX, scaleY = frame.position.x, frame.position.y, frame.scale.x, frame.scale.y
  local angle = 2 * math.atan2(frame.rotation.z, frame.rotation.w)
  return function(x, y)
    x, y = outline.turn(x * scaleX, y * scaleY, angle)
    return originX + x, originY + y
  end
end

---Makes few proxies, as a map may have very many objects.
---@param world tumble.World
---@param list tumble.tiled.Part[]
---@param parent number its handle
---@param faults string[]
---@param budget tumble.tiled.Budget
---@param onSpawn? fun(handle: number, part: tumble.tiled.Part)
local function spawnAll(world, list, parent, faults, budget, onSpawn)
  for _, part in ipairs(list) do
    if #faults == MOST_FAULTS then return end
    local handle, refusal = entities.spawn(world, part.definition, part.place, parent)
    if not handle then
      local reasons = "\n" .. refusal
      local function placed(opening) return opening .. part.place .. ": " end
      local fault = reasons:gsub("(\n)spawn[^\n]-: ", placed):gsub("(; used by )spawn[^\n]-: ", placed):sub(2)
      if fault ~= faults[#faults] then table.insert(faults, fault) end
    else
      if part.definition.prefab then
        budget:spend(VALUES_AN_ENTITY * entities.sizeOfSubtree(world, handle), part.place)
      end
      for _, tag in ipairs(part.tags) do
        if tag ~= "" then entities.addTag(world, handle, tag) end
      end
      if part.children then spawnAll(world, part.children, handle, faults, budget) end
      if onSpawn then onSpawn(handle, part) end
    end
  end
end

---@param entity tumble.Entity
---@return tumble.Entity[] children that came from its map
local function partsOf(entity)
  local found = {}
  for _, child in ipairs(entity:children()) do
    if entities.has(child, "MapObject") then table.insert(found, child) end
  end
  return found
end

---Raises a fault, and leaves what it has made by then.
---@param parent tumble.Entity
---@param map tumble.tiled.Map
---@param isPreview boolean
---@param draft? { model?: tumble.Entity } makes no colliders of tiles; `model` gives its place in the world
function Maps:makeParts(parent, map, isPreview, draft)
  local world, faults = self.world, {}
  self.budget = self.loading[1] and self.budget or Budget.new()
  self.budget:spend(VALUES_A_MAP, map.path .. ":1")
  local list = define(map, parent.id, frameOf(world, draft and draft.model or parent), self.budget)
  if isPreview then table.insert(list, 1, preview(map, parent.id, world.game.window or {})) end
  local made, layers = heap.exempt {}, self.layers
  self.made[parent] = made
  spawnAll(world, list, entities.handleOf(parent), faults, self.budget, function(handle, part)
    entities.addSubtree(world, handle, made)
    if not (part.definition.TileLayer and part.definition.TileLayer.map) then return end
    local ok, fault =
      pcall(draft and layers.check or layers.attach, layers, entities.find(world, handle), self.budget)
    if not ok and self.budget:remaining() < 0 then error(fault, 0) end
    if not ok then table.insert(faults, tostring(fault)) end
  end)
  if faults[1] then error(table.concat(faults, "\n"), 0) end
end

---The same, with the maps among its parts.
---@param parent tumble.Entity
---@param map tumble.tiled.Map
---@param isPreview boolean
---@private
function Maps:build(parent, map, isPreview)
  local world, mapCount = self.world, self.world:count("Tilemap")
  self:makeParts(parent, map, isPreview)
  local layerFaults = self.layers:load(world:_having("TileLayer", { parent }))
  if layerFaults then error(("%s; used by %s"):format(layerFaults, map.path), 0) end
  if world:count("Tilemap") == mapCount then return end
  table.insert(self.loading, map.path)
  local fault = self:load(world:_having("Tilemap", partsOf(parent)))
  table.remove(self.loading)
  if fault then error(("%s; used by %s"):format(fault, map.path), 0) end
end

---@param entity tumble.Entity
---@param map? tumble.tiled.Map
function Maps:show(entity, map)
  self.byEntity[entity] = map
  upload.facts(entity, map, map and nameAll(map, entity.id))
end

---@param entity tumble.Entity
---@private
function Maps:loadOne(entity)
  local trait = entity.Tilemap
  if trait.path == "" or self.byEntity[entity] then return end
  for depth, path in ipairs(self.loading) do
    if path == trait.path then error(path .. ":1: contains itself; break the cycle", 0) end
    if depth == MAX_DEPTH then error(("%s:1: maps nest at most %d deep"):format(trait.path, MAX_DEPTH), 0) end
  end
  local map = self:read(trait.path)
  if trait.loaded ~= trait.path then
    -- A saved scene whose path was changed by hand.
    for _, part in ipairs(trait.loaded ~= "" and partsOf(entity) or {}) do
      self.world:_discard(part)
    end
    self:build(entity, map, trait.preview)
  end
  self:show(entity, map)
end

---Loads the maps of entities that are new. Their scripts, and undoing a fault, are left to the caller.
---@param added tumble.Entity[]
---@return string? faults
function Maps:load(added)
  local faults = {}
  for _, entity in ipairs(added) do
    local ok, fault = pcall(function() return entity.alive and self:loadOne(entity) end)
    if not ok then
      faults[#faults + 1], self.byPath[entity.Tilemap.path] = tostring(fault), nil
      if self.loading[1] then break end
    end
  end
  return faults[1] and table.concat(faults, "\n")
end

---Builds the map where its ids cannot clash with those of the one that it is to replace.
---@param entity tumble.Entity
---@param map tumble.tiled.Map
---@private
function Maps:rehearse(entity, map)
  local world, behaviours = self.world, self.world:_scripting().behaviours
  local stage = world:spawn({ id = entity.id .. " (next)" }, entity)
  local ok, fault = pcall(self.build, self, stage, map, false)
  for _, scripted in ipairs(ok and world:_having("Script", { stage }) or {}) do
    if ok then
      ok, fault = pcall(behaviours.instantiate, behaviours, scripted)
    end
  end
  for _, trait in ipairs { "Tilemap", "TileLayer" } do
    for _, member in ipairs(world:_having(trait, { stage })) do
      self:drop(member)
    end
  end
  self:drop(stage)
  world:_discard(stage)
  if not ok then error(fault, 0) end
end

---@param entity tumble.Entity
---@param path string
function Maps:replace(entity, path)
  local world, map = self.world, path ~= "" and self:read(path) or nil
  local old = self.byEntity[entity] and partsOf(entity) or {}
  if map and old[1] then self:rehearse(entity, map) end
  for _, part in ipairs(old) do
    part:destroy()
  end
  if not entity.alive then return end
  if map then
    local before = #partsOf(entity)
    local function newParts() return table.move(partsOf(entity), before + 1, #partsOf(entity), 1, {}) end
    local ok, fault = pcall(self.build, self, entity, map, entity.Tilemap.preview)
    if ok then fault = world:_scripting().behaviours:attach(world:_having("Script", newParts())) end
    for _, part in ipairs(fault and newParts() or {}) do
      world:_discard(part)
    end
    if fault then error(fault, 0) end
  end
  self:show(entity, map)
end

---Follows a change to the entity's Tilemap. If the new map cannot be loaded, the old one stays.
---@param entity tumble.Entity
---@param field? string
function Maps:refresh(entity, field)
  local trait, old = entity.Tilemap, self.byEntity[entity]
  local path = trait and trait.path or ""
  if path == (old and old.path or "") and (not trait or trait.loaded == path) then return end
  local ok, fault = pcall(self.replace, self, entity, path)
  if ok then return end
  self.byPath[path] = nil
  if field then
    entities.set(entity, "Tilemap", "path", old and old.path or "")
    self:show(entity, old)
  elseif trait then
    entity:remove("Tilemap")
  end
  errors.fail("%s", tostring(fault))
end

return Maps
