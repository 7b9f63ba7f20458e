-- Where the live entities came from: the scene's file, a spawn that used a prefab, or a map.
local patch = require "tumble.reload.patch"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.Origin
---@field expand fun(draft: tumble.Draft): table[] its definitions, under the texts that are in force
---@field follow fun(before: table[], after: table[], faults: string[], isSame: boolean) applies the difference
---@field handles? fun(): number[]? of its entities; the list is a new one whenever they are made again
---@field isMap? boolean it is followed even if its entities are the same, since its tiles may not be

local origins = {}

---In each world, the entities of the spawns that have been patched, by the root's handle. The core has the rest.
---@type table<tumble.World, table<number, number[]>>
local patched = setmetatable({}, { __mode = "k" })

---@param world tumble.World
---@return tumble.Origin
function origins.scene(world)
  return {
    handles = function() return world._sceneHandles end,
    expand = function(draft)
      return draft:expandScene(world.scene --[[@as string]])
    end,
    follow = function(before, after, faults)
      world._sceneHandles =
        patch(world, { before = before, after = after, handles = world._sceneHandles }, faults)
    end,
  }
end

---@param world tumble.World
---@param entity tumble.Entity
---@param kept ffi.cdata* TbValue *, from tb_entity_origin
---@return tumble.Origin
local function ofSpawn(world, entity, kept)
  local definition = C.tb_value_next(kept, nil)
  local handles = patched[world][entity._handle] or value.decode(C.tb_value_next(kept, definition))
  return {
    expand = function(draft)
      return draft:describe(function(core) return C.tb_scene_spawn(core, definition, 0) ~= 0 end)
    end,
    follow = function(before, after, faults)
      if not entity.alive then return end
      patched[world][entity._handle] =
        patch(world, { before = before, after = after, handles = handles, isOneEntity = true }, faults)
    end,
  }
end

---@param world tumble.World
---@param list tumble.Origin[] to add to
function origins.addSpawns(world, list)
  local core, earlier = world._handle, patched[world] or {}
  patched[world] = {}
  for _, handle in ipairs(world._handles(C.tb_world_with_trait(core, C.TB_TRANSFORM))) do
    patched[world][handle] = earlier[handle]
    local kept = C.tb_entity_origin(core, handle)
    if kept ~= nil and C.tb_entity_trait(core, handle, C.TB_MAP_OBJECT) == nil then
      table.insert(list, ofSpawn(world, world:_proxy(handle) --[[@as tumble.Entity]], kept))
    end
  end
end

---@param draft tumble.Draft
---@param path string
---@param entity? tumble.Entity that shows it
---@return table[] definitions of its parts
function origins.expandMap(draft, path, entity)
  local scratch = draft.scratch
  draft.maps = draft.maps or require("tumble.importers.tiled.maps").new(scratch)
  return draft:describe(function(core)
    local stage = scratch:_proxy(C.tb_entity_create(core, entity and entity.id or "map", 0)) --[[@as tumble.Entity]]
    draft.maps:makeParts(stage, draft.maps:read(path), entity ~= nil and entity.Tilemap.preview, entity)
    return true
  end)[1].children or {}
end

---@param world tumble.World
---@param entity tumble.Entity
---@return tumble.Origin
local function ofMap(world, entity)
  local maps = world._maps --[[@as tumble.tiled.Maps]]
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
---@param list tumble.Origin[] to add to
function origins.addMaps(world, list)
  for entity, tilemap in world:each("Tilemap") do
    if tilemap.path ~= "" then table.insert(list, ofMap(world, entity)) end
  end
end

return origins
