-- Runs the animators of models, and tells scripts what their clips have come to, in the same tick.
local models = require "tumble.ffi.models"

local clips = {}

---The method of a behaviour that hears each event.
---@type table<string, string>
clips.METHODS = { clipEvent = "onClipEvent", clipEnd = "onClipEnd" }

---@param scripting tumble.Scripting
---@param listener tumble.Entity
---@param kind string
---@param first string
---@param second? string
local function tell(scripting, listener, kind, first, second)
  local listeners = scripting.events.byEntity[listener]
  if listeners then listeners:call(scripting.guard, kind, listener, first, second) end
  local instance, method = scripting.behaviours:instanceOf(listener), clips.METHODS[kind]
  if instance and instance[method] then scripting.guard:call(instance[method], instance, first, second) end
end

---A body hears the clips of a model that is its child.
---@param scripting tumble.Scripting
---@param event tumble.ClipEvent
local function deliver(scripting, event)
  local entity, events = event.entity, scripting.events
  local kind, carrier = event.name and "clipEvent" or "clipEnd", models.carrierOf(entity)
  local first, second = event.name or event.clip, event.name and event.clip
  events.journal:addOwn(scripting.world.tick, kind, { a = entity.id, clip = event.clip, name = event.name })
  events.listeners:call(scripting.guard, kind, entity, first, second)
  if entity.alive then tell(scripting, entity, kind, first, second) end
  if carrier ~= entity and carrier.alive then tell(scripting, carrier, kind, first, second) end
end

---@param scripting tumble.Scripting
function clips.update(scripting)
  local events = models.update(scripting.world)
  for i = 1, events and #events or 0 do
    ---@cast events tumble.ClipEvent[]
    if events[i].entity.alive then deliver(scripting, events[i]) end
  end
end

return clips
