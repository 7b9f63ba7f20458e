-- Entities in bulk and by handle, for loaders. No hook hears of what is done here, and no proxy is made for it.
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local entities = {}

local frame = ffi.new("TbFrame") --[[@as any]]

---@param list any TbEntityList *
---@param handles number[] to add to
---@return number[] handles
local function append(list, handles)
  for i = 0, list.count - 1 do
    handles[#handles + 1] = tonumber(list.items[i])
  end
  return handles
end

---@param entity tumble.Entity
---@return number
function entities.handleOf(entity) return entity._handle end

---@param world tumble.CoreWorld
---@param handle number
---@return tumble.Entity? entity nil if it is gone
function entities.find(world, handle)
  return C.tb_entity_alive(world._handle, handle) and world:_proxy(handle) or nil
end

---@param world tumble.CoreWorld
---@return number[] handles in creation order
function entities.all(world) return append(C.tb_world_with_trait(world._handle, C.TB_TRANSFORM), {}) end

---@param world tumble.CoreWorld
---@param root number
---@param handles number[] gets those at or below it, each parent before its children
function entities.addSubtree(world, root, handles) append(C.tb_entity_subtree(world._handle, root), handles) end

---@param world tumble.CoreWorld
---@param root number
---@return integer
function entities.sizeOfSubtree(world, root) return C.tb_entity_subtree(world._handle, root).count end

---@param world tumble.CoreWorld
---@return number[] handles in the order of a saved scene
function entities.asSaved(world)
  local handles = {}
  for _, handle in ipairs(entities.all(world)) do
    if C.tb_entity_parent(world._handle, handle) == 0 then entities.addSubtree(world, handle, handles) end
  end
  return handles
end

---@param world tumble.CoreWorld
---@param path string a scene or a map
---@return string? faults
function entities.load(world, path)
  return not C.tb_scene_or_map_load(world._handle, path) and world:_lastError() or nil
end

---@param world tumble.CoreWorld
---@param definition table|ffi.cdata* the latter from `originOf`
---@param source string names the definition in an error
---@param parent? number
---@return number? handle
---@return string? faults
function entities.spawn(world, definition, source, parent)
  local own = type(definition) == "table" and value.encode(definition, source) or nil
  local handle = tonumber(C.tb_scene_spawn(world._handle, own or definition, parent or 0))
  C.tb_value_free(own)
  if handle == 0 then return nil, world:_lastError() end
  return handle
end

---What a spawn that used a prefab was given, and what it made.
---@param world tumble.CoreWorld
---@param handle number
---@return ffi.cdata*? definition TbValue *; nil for any other entity, and for a part of a map
---@return number[]? handles
function entities.originOf(world, handle)
  local kept = C.tb_entity_origin(world._handle, handle)
  if kept == nil or C.tb_entity_trait(world._handle, handle, C.TB_MAP_OBJECT) ~= nil then return nil end
  local definition = C.tb_value_next(kept, nil)
  return definition, value.decode(C.tb_value_next(kept, definition))
end

---@param world tumble.CoreWorld
---@param id string
---@return tumble.Entity entity with only a Transform
function entities.create(world, id)
  return world:_proxy(C.tb_entity_create(world._handle, id, 0)) --[[@as tumble.Entity]]
end

---@param world tumble.CoreWorld
---@param handle number
---@param tag string
function entities.addTag(world, handle, tag) C.tb_entity_set_tag(world._handle, handle, tag, true) end

---@param entity tumble.Entity
---@param traitName string
---@return boolean
function entities.has(entity, traitName)
  return C.tb_entity_trait(entity._core, entity._handle, schema.traits[traitName].index) ~= nil
end

---@param entity tumble.Entity
---@param traitName string
---@param fieldName string
---@param item any
function entities.set(entity, traitName, fieldName, item)
  local trait = schema.traits[traitName]
  C.tb_entity_set(
    entity._core,
    entity._handle,
    trait.index,
    trait.fields[fieldName],
    value.hold(item, fieldName)
  )
end

---@param world tumble.CoreWorld
---@param handle number
---@param alpha number how far it is from the tick before to the last
---@return any TbFrame in the world, which lasts until the next call
function entities.frameOf(world, handle, alpha)
  C.tb_entity_frame(world._handle, handle, alpha, frame)
  return frame
end

---@param world tumble.CoreWorld
---@return table[] definitions as a scene would have them
function entities.describe(world) return value.take(C.tb_scene_describe(world._handle)) end

---For a scratch world, whose proxies nothing keeps.
---@param world tumble.CoreWorld
function entities.clear(world)
  world._proxySet:closeAll()
  for _, handle in ipairs(entities.all(world)) do
    C.tb_entity_destroy(world._handle, handle)
  end
end

return entities
