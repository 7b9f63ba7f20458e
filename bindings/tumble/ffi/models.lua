-- What the runtime and the editor ask of models.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.ModelFacts
---@field nodes { name: string, parent?: string, hasMesh: boolean, isBone: boolean }[] each parent before its children
---@field clips { name: string, duration: number }[]
---@field morphs { name: string }[]
---@field gaits table<"idle"|"walk"|"run"|"jump"|"fall", string> the clips that a CharacterAnimator3D finds

---@class tumble.ClipEvent
---@field entity tumble.Entity
---@field clip string
---@field name? string nil for the end of the clip

local models = {}

---@param world tumble.CoreWorld
---@param path string of a mesh
---@return tumble.ModelFacts? facts
---@return string? fault
function models.describe(world, path)
  local facts = C.tb_model_describe(world._handle, path)
  if facts == nil then return nil, world:_lastError() end
  return value.take(facts)
end

---Poses one entity of a world that does not run, with no change to its traits. What follows its nodes moves too.
---@param entity tumble.Entity whose Renderable3D has a mesh
---@param clip? string nil ends the preview, whichever entity it is of
---@param time? number
function models.preview(entity, clip, time)
  if not C.tb_model_preview(entity._core, entity._handle, clip, time or 0) then
    errors.failIn(entity._core)
  end
end

---A tick of the animators. With no events, it makes no garbage.
---@param world tumble.CoreWorld
---@return tumble.ClipEvent[]?
function models.update(world)
  local count = C.tb_models_update(world._handle)
  if count == 0 then return nil end
  local list, events = C.tb_models_events(world._handle), {}
  for i = 1, count do
    local event = list.items[i - 1]
    local name = event.name ~= nil and ffi.string(event.name) or nil
    events[i] = { entity = world:_proxy(event.entity), clip = ffi.string(event.clip), name = name }
  end
  return events
end

---@param world tumble.CoreWorld
function models.catchUp(world) C.tb_models_catch_up(world._handle) end

---Moves all that follows a node, in a world that does not run.
---@param world tumble.CoreWorld
function models.follow(world) C.tb_models_follow(world._handle) end

---@param entity tumble.Entity
---@return boolean isFollower a node decides its Transform
function models.isFollower(entity) return C.tb_model_is_follower(entity._core, entity._handle) end

---@param model tumble.Entity
---@param node string
---@param isShown boolean
---@return string hiddenNodes that would show or hide the node, and leave the rest as they are
function models.hiddenWith(model, node, isShown)
  local list = C.tb_model_hidden_with(model._core, model._handle, node, isShown)
  if list == nil then errors.failIn(model._core) end
  ---@cast list ffi.cdata*
  return value.take(list --[[@as ffi.cdata*]])
end

---@param entity tumble.Entity
---@return tumble.Entity model itself if it has a mesh, else the nearest below it that has
function models.of(entity)
  local model = entity._world:_proxy(C.tb_model_find(entity._core, entity._handle))
  if not model then errors.failIn(entity._core) end
  return model --[[@as tumble.Entity]]
end

---@param model tumble.Entity
---@return tumble.Entity carrier the nearest at or above it that has a body, or else itself
function models.carrierOf(model)
  return model._world:_proxy(C.tb_model_carrier(model._core, model._handle)) --[[@as tumble.Entity]]
end

---@param options any
---@param call string
---@param kinds table<string, string> the type of each option
---@return table options
function models.checkOptions(options, call, kinds)
  if options == nil then return {} end
  errors.expect(options, "table", call, "the options")
  for _, name in ipairs(errors.namesIn(options)) do
    if not kinds[name] then
      errors.fail('%s: no option "%s"%s', call, name, errors.options(name, errors.namesIn(kinds)))
    end
    errors.expect(options[name], kinds[name], call, name)
  end
  return options
end

return models
