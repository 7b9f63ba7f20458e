-- What the runtime does when entities come, change and go.
local subscriptions = require "tumble.runtime.subscriptions"
local C = require("tumble.ffi.library").C

---@class tumble.World
---@field _maps tumble.tiled.Maps|false

local hooks = {}

---The importer is loaded only for a game that has a map.
---@param world tumble.World
---@return tumble.tiled.Maps
local function mapsOf(world)
  world._maps = world._maps or require("tumble.importers.tiled.maps").new(world)
  return world._maps --[[@as tumble.tiled.Maps]]
end

---@param world tumble.World
---@return tumble.Hooks
function hooks.new(world)
  return {
    spawned = function(root)
      local roots = { root }
      local maps = C.tb_world_count(world._handle, C.TB_TILEMAP) > 0 and world:_within(roots, C.TB_TILEMAP)
      local faults = maps and maps[1] and mapsOf(world):load(maps)
      if faults then return faults end
      local scripted = world:_within(roots, C.TB_SCRIPT)
      return scripted[1] and world._behaviours:attach(scripted)
    end,
    changed = function(entity, trait, field)
      if trait == "Script" then world._behaviours:refresh(entity, field) end
      if trait == "Tilemap" then mapsOf(world):refresh(entity, field) end
    end,
    ending = function(entity, isLatecomer)
      world._behaviours:detach(entity, isLatecomer)
      world._events:forget(entity)
      if world._maps then world._maps:drop(entity) end
    end,
    ended = function() world._guard:settle() end,
    subscribe = function(entity, event, handler)
      local cancel = world._events:subscribe(entity, event, handler)
      return (subscriptions.note(world, "entity:on " .. event, handler, cancel))
    end,
    tileAt = function(x, y, layer) return mapsOf(world):tileAt(x, y, layer) end,
    scriptOf = function(entity) return world._behaviours:instanceOf(entity) end,
  }
end

---Takes on the entities that the world was loaded with.
---@param world tumble.World
---@return string? faults
function hooks.adoptScene(world)
  local function having(trait) return world:_proxies(C.tb_world_with_trait(world._handle, trait)) end
  local maps = having(C.TB_TILEMAP)
  return maps[1] and mapsOf(world):load(maps) or world._behaviours:attach(having(C.TB_SCRIPT))
end

return hooks
