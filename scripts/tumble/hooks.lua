-- What the runtime does when entities come, change and go.
local C = require("tumble.ffi.library").C

local hooks = {}

---@param world tumble.World
---@return tumble.Hooks
function hooks.new(world)
  return {
    spawned = function(scripted) return world._behaviours:attach(scripted) end,
    changed = function(entity, trait, field)
      if trait == "Script" then world._behaviours:refresh(entity, field) end
    end,
    ending = function(entity)
      world._behaviours:detach(entity)
      world._events:forget(entity)
    end,
    ended = function() world._guard:settle() end,
    subscribe = function(entity, event, handler) return (world._events:subscribe(entity, event, handler)) end,
    scriptOf = function(entity) return world._behaviours:instanceOf(entity) end,
  }
end

---Takes on the entities that the world was loaded with.
---@param world tumble.World
---@return string? faults
function hooks.adoptScene(world)
  return world._behaviours:attach(world:_proxies(C.tb_world_with_trait(world._handle, C.TB_SCRIPT)))
end

return hooks
