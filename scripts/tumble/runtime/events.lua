-- Takes each step's events into the journal, and delivers them in the next tick: to the world's handlers,
-- then for each side to the entity's handlers, its behaviour and its OnCollision action.
local Journal = require "tumble.runtime.journal"
local Listeners = require "tumble.runtime.listeners"
local clips = require "tumble.runtime.clips"
local contact = require "tumble.ffi.contact"
local errors = require "tumble.ffi.errors"

---@class tumble.ActionContext
---@field self tumble.Entity
---@field other tumble.Entity
---@field phase "enter"|"exit"
---@field contact tumble.Contact
---@field world tumble.World

---@class tumble.Handler: tumble.Subscription
---@field event string
---@field entity? tumble.Entity nil for one of the world's
local Handler = {}
Handler.__index = Handler

---@class tumble.Events
---@field journal tumble.Journal
---@field actions table<string, fun(context: tumble.ActionContext)>
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field listeners tumble.Listeners the world's
---@field byEntity table<tumble.Entity, tumble.Listeners>
---@field stayWanters table<tumble.Entity|tumble.World, integer>
---@field pending any TbEventList *, unless they have been delivered
---@field private current any TbEvent: a copy, since `world:predict` in a handler may move the list
---@field parties any[] four for each pending event: a, b, a's body or the joint, and b's body
local Events = { Handler = Handler }
Events.__index = Events

local IS_BUILT_IN = {}
for _, name in ipairs(contact.names) do
  IS_BUILT_IN[name] = true
end

---Those that an entity can hear.
---@type string[]
Events.NAMES = table.move(contact.names, 1, #contact.names, 1, {})
table.move(errors.namesIn(clips.METHODS), 1, 2, #Events.NAMES + 1, Events.NAMES)

---@param scripting tumble.Scripting
---@return tumble.Events
function Events.new(scripting)
  local self =
    { world = scripting.world, scripting = scripting, journal = Journal.new(), listeners = Listeners.new() }
  self.actions, self.byEntity, self.stayWanters, self.parties = {}, {}, {}, {}
  self.current = contact.newEvent()
  return setmetatable(self, Events)
end

---A game may name its own events, but a near miss of a built-in name is a typo that would never fire.
---@param name any
---@param call string
---@param builtInOnly? boolean
function Events.checkName(name, call, builtInOnly)
  errors.expect(name, "string", call, "the event")
  if IS_BUILT_IN[name] or clips.METHODS[name] then return end
  if builtInOnly or errors.typoOf(name, contact.names) then
    errors.fail('%s: no event "%s"%s', call, name, errors.options(name, Events.NAMES))
  end
end

---The core reports stays only while someone wants them.
---@param entity? tumble.Entity all entities if left out
---@param change 1|-1
function Events:countStayWanters(entity, change)
  if entity and not entity.alive then return end
  local key = entity or self.world
  local wanters = (self.stayWanters[key] or 0) + change
  self.stayWanters[key] = wanters > 0 and wanters or nil
  contact.reportStays(self.world, entity, wanters > 0)
end

function Handler:stop()
  if not (self.entry and self.entry.item) then return end
  local events = self.scripting.events
  local listeners = self.entity and events.byEntity[self.entity] or events.listeners
  listeners:remove(self)
  if self.event == "collisionStay" then events:countStayWanters(self.entity, -1) end
end

---One that is not yet listening.
---@param entity tumble.Entity? the world if nil
---@param event string
---@param fn function
---@return tumble.Handler
function Events:newHandler(entity, event, fn)
  local kind = (entity and "entity:on " or "world:on ") .. event
  return setmetatable(
    { scripting = self.scripting, kind = kind, entity = entity, event = event, handler = fn },
    Handler
  )
end

---@param handler tumble.Handler
function Events:listen(handler)
  local entity = handler.entity
  if entity then self.byEntity[entity] = self.byEntity[entity] or Listeners.new() end
  local listeners = entity and self.byEntity[entity] or self.listeners
  listeners:add(handler)
  if handler.event == "collisionStay" then self:countStayWanters(entity, 1) end
end

---@param entity tumble.Entity? the world if nil
---@param event string
---@param fn function
---@return tumble.Handler
function Events:subscribe(entity, event, fn)
  Events.checkName(event, "on", entity ~= nil)
  errors.expect(fn, "function", "on", "the handler")
  local handler = self:newHandler(entity, event, fn)
  self:listen(handler)
  return handler
end

---@param entity tumble.Entity that is being destroyed
function Events:forget(entity)
  if self.byEntity[entity] then self.byEntity[entity]:clear() end
  self.byEntity[entity], self.stayWanters[entity] = nil, nil
end

---@param name string
---@param data any
---@param ... any for the handlers alone
function Events:emit(name, data, ...)
  Events.checkName(name, "emit")
  if IS_BUILT_IN[name] then
    errors.fail('emit: "%s" comes from physics; give the event a name of its own', name)
  end
  self.journal:addOwn(self.world.tick, name, data)
  if select("#", ...) == 0 then
    self.listeners:call(self.scripting.guard, name, data)
  else
    self.listeners:callWith(self.scripting.guard, name, { n = select("#", ...) + 1, data, ... })
  end
end

---@param list any TbEventList *, which lasts until the next step
function Events:record(list)
  local world, parties, journal = self.world, self.parties, self.journal
  for i = 0, list.count - 1 do
    local event = list.items[i]
    local a, b, joint = world:_proxy(event.a), world:_proxy(event.b) or false, world:_proxy(event.joint)
    ---@cast a tumble.Entity
    parties[4 * i + 1], parties[4 * i + 2] = a, b
    parties[4 * i + 3], parties[4 * i + 4] =
      joint or world:_proxy(event.body_a) or false, world:_proxy(event.body_b) or false
    journal:addContact(
      world.tick,
      contact.kinds[tonumber(event.type)].name,
      event,
      a.id,
      b and b.id,
      joint and joint.id
    )
  end
  self.pending = list
  world:_forgetDeparted()
end

---@param context tumble.ActionContext
---@param actions table<string, function>
---@param name string
local function refuseAction(context, actions, name)
  local advice = errors.options(name, errors.namesIn(actions))
  error(
    ('entity "%s": no action "%s" in actions.lua or world:action%s'):format(context.self.id, name, advice),
    0
  )
end

---@param listener tumble.Entity the collider's entity, or its body's
---@param collider tumble.Entity
---@param other tumble.Entity? nil if a joint to the world broke
---@param event any TbEvent
---@param sign 1|-1
---@param joint? tumble.Entity
---@private
function Events:tell(listener, collider, other, event, sign, joint)
  local world, guard, kind = self.world, self.scripting.guard, contact.kinds[tonumber(event.type)]
  local listeners = self.byEntity[listener]
  if listeners and listeners:has(kind.name) then
    listeners:call(guard, kind.name, listener, other, contact.of(event, sign, collider, joint))
  end
  local instance = self.scripting.behaviours:instanceOf(listener)
  if instance and instance[kind.method] then
    guard:call(instance[kind.method], instance, other, contact.of(event, sign, collider, joint))
  end
  local triggers = kind.phase
    and contact.hasTriggers(world)
    and listener.alive
    and (listener.OnCollision2D or listener.OnCollision3D)
  local name = triggers and triggers[kind.actionField]
  if name and name ~= "" then
    local context = { self = listener, other = other, phase = kind.phase, world = world }
    context.contact = contact.of(event, sign, collider, joint)
    if self.actions[name] then
      guard:call(self.actions[name], context)
    else
      guard:call(refuseAction, context, self.actions, name)
    end
  end
end

---A joint's own entity hears it break as a compound's body hears its children.
function Events:deliver()
  local list, parties, guard = self.pending, self.parties, self.scripting.guard
  for i = 0, (list and list.count or 0) - 1 do
    local event = contact.copy(self.current, list.items[i])
    local a, b, bodyA, bodyB = parties[4 * i + 1], parties[4 * i + 2], parties[4 * i + 3], parties[4 * i + 4]
    local kind = contact.kinds[tonumber(event.type)]
    local name = kind.name
    if self.listeners:has(name) then
      self.listeners:call(guard, name, a, b or nil, contact.of(event, 1, a, bodyA))
    end
    self:tell(a, a, b or nil, event, 1, bodyA)
    if bodyA and bodyA ~= a and bodyA ~= b then self:tell(bodyA, a, b or nil, event, 1, bodyA) end
    if not kind.isOneSided then
      if b then self:tell(b, b, a, event, -1, bodyA) end
      if bodyB then self:tell(bodyB, b, a, event, -1) end
    end
  end
  self.pending = nil
end

return Events
