-- Where the live entities came from: the scene's file, a spawn that used a prefab, or a map.
local entities = require "tumble.ffi.entities"
local heap = require "tumble.ffi.heap"
local importers = require "tumble.importers"
local patch = require "tumble.reload.patch"

---@class tumble.Origin
---@field expand fun(draft: tumble.Draft): table[] its definitions, under the texts that are in force
---@field follow fun(before: table[], after: table[], faults: string[], isSame: boolean) applies the difference
---@field handles? fun(): number[]? of its entities; the list is a new one whenever they are made again
---@field isMap? boolean it is followed even if its entities are the same, since its tiles may not be

local origins = {}

---@param world tumble.World
---@return tumble.Origin
function origins.scene(world)
  local scene = world:_scene()
  return {
    handles = function() return scene.handles end,
    expand = function(draft)
      return draft:expandScene(world.scene --[[@as string]])
    end,
    follow = function(before, after, faults)
      scene.handles = patch(world, { before = before, after = after, handles = scene.handles }, faults)
    end,
  }
end

---@param world tumble.World
---@param root number its handle
---@param definition ffi.cdata* TbValue *
---@param made number[] the handles of what it first made
---@return tumble.Origin
local function ofSpawn(world, root, definition, made)
  local patched = assert(world:_scene().patched)
  local handles = patched[root] or made
  return {
    expand = function(draft) return draft:expandSpawn(definition) end,
    follow = function(before, after, faults)
      if not entities.find(world, root) then return end
      patched[root] =
        patch(world, { before = before, after = after, handles = handles, isOneEntity = true }, faults)
    end,
  }
end

---@param world tumble.World
---@param list tumble.Origin[] to add to
function origins.addSpawns(world, list)
  local scene = world:_scene()
  local earlier = scene.patched or {}
  scene.patched = heap.exempt {}
  for _, handle in ipairs(entities.all(world)) do
    scene.patched[handle] = earlier[handle]
    local definition, made = entities.originOf(world, handle)
    if definition and made then table.insert(list, ofSpawn(world, handle, definition, made)) end
  end
end

---@param draft tumble.Draft
---@param path string
---@param entity? tumble.Entity that shows it
---@return table[] definitions of its parts
function origins.expandMap(draft, path, entity)
  local scratch = draft.scratch
  draft.maps = draft.maps or importers.BY_KIND.map.newBuilder(scratch) --[[@as tumble.tiled.Maps]]
  return draft:describe(function()
    local stage = entities.create(scratch, entity and entity.id or "map")
    draft.maps:makeParts(
      stage,
      draft.maps:read(path),
      entity ~= nil and entity.Tilemap.preview,
      { model = entity }
    )
  end)[1].children or {}
end

---@param world tumble.World
---@param maps tumble.tiled.Maps
---@param entity tumble.Entity
---@return tumble.Origin
local function ofMap(world, maps, entity)
  local path = entity.Tilemap.path
  local function follow(before, after, faults, isSame)
    if not entity.alive then return end
    local handles = maps.made[entity]
    -- The parts of a map in a saved scene cannot be traced to it.
    if not handles and not isSame then return maps:replace(entity, path) end
    maps:show(entity, maps:read(path))
    if isSame then return end
    maps.made[entity] =
      patch(world, { before = before, after = after, handles = handles, parent = entity }, faults)
  end
  return {
    expand = function(draft) return origins.expandMap(draft, path, entity) end,
    follow = follow,
    handles = function() return maps.made[entity] end,
    isMap = true,
  }
end

---@param world tumble.World
---@param maps tumble.tiled.Maps
---@param list tumble.Origin[] to add to
function origins.addMaps(world, maps, list)
  for entity, tilemap in world:each("Tilemap") do
    if tilemap.path ~= "" then table.insert(list, ofMap(world, maps, entity)) end
  end
end

return origins
