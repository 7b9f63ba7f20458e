-- The runtime's own objects in a saved game: entities, views, classes, voices, timers, handlers and systems.
local Element = require "tumble.ui.element"
local Events = require "tumble.runtime.events"
local Pipeline = require "tumble.runtime.pipeline"
local Sound = require "tumble.player.sound"
local Timers = require "tumble.runtime.timers"
local Tweens = require "tumble.runtime.tweens"
local damage = require "tumble.saves.damage"
local elements = require "tumble.saves.elements"
local entities = require "tumble.ffi.entities"
local entity = require "tumble.ffi.world.entity"
local ffi = require "ffi"
local hearing = require "tumble.player.hearing"
local schema = require "tumble.ffi.schema"
local tweens = require "tumble.saves.tweens"
local value = require "tumble.ffi.value"
local view = require "tumble.ffi.world.view"

local parts = {}

---@type table<string, fun(reader: tumble.SaveReader, description: table): any>
local MAKERS = { element = elements.make }
parts.MAKERS = MAKERS

---@param writer tumble.SaveWriter
---@param item tumble.Entity
---@param description table
local function describeEntity(writer, item, description)
  description.type, description.handle = "entity", entities.handleOf(item)
  if item.alive then return end
  description.id, description.serial, description.tags =
    writer:value(item.id), entity.serialOf(item), writer:values(item.tags)
end

function MAKERS.entity(reader, description)
  local handle = damage.count(description.handle, "an entity's handle")
  if description.id == nil then
    return entities.find(reader.world, handle) or damage.raise("it names an entity that it does not have")
  end
  local tags = {}
  for i, tag in ipairs(damage.list(description.tags, "the tags")) do
    tags[i] = damage.expect(reader:value(tag), "string", "a tag")
  end
  local id = damage.expect(reader:value(description.id), "string", "an id")
  return entity.departed(
    handle,
    { id = id, serial = damage.count(description.serial, "a serial"), tags = tags }
  )
end

---@param reader tumble.SaveReader
---@param spelt any
---@return tumble.Entity
function parts.readEntity(reader, spelt)
  local item = reader:value(spelt)
  return value.isEntity(item) and item or damage.raise("an entity is expected")
end

---@param writer tumble.SaveWriter
---@param item table
---@param description table
local function describeView(writer, item, description)
  local owner, trait = view.identify(item)
  description.type, description.entity, description.trait = "view", writer:value(owner), trait
end

function MAKERS.view(reader, description)
  local owner, trait = parts.readEntity(reader, description.entity), description.trait
  if not schema.traits[trait] then damage.raise('there is no trait "%s"', tostring(trait)) end
  return entity.viewOf(owner, trait)
end

function MAKERS.class(reader, description)
  local modules = reader.world:_scripting().modules
  if not modules.versions[description.path] then return {} end
  local behaviours = reader.world:_scripting().behaviours
  local ok, class = pcall(behaviours.classOf, behaviours, description.path)
  return ok and class or {}
end

---@param writer tumble.SaveWriter
---@param voice tumble.Voice
---@param description table
local function describeVoice(writer, voice, description)
  description.type, description.path, description.fade = "voice", writer:value(voice.path), voice._fade
  description.options, description.at = { loop = voice.loop == true }, voice._place
  description.entity, description.group =
    voice._entity and writer:value(voice._entity), writer:value(voice._group)
  for _, name in ipairs { "volume", "pan", "pitch", "range" } do
    description.options[name] = type(voice[name]) == "number"
        and voice[name] - voice[name] == 0
        and voice[name]
      or nil
  end
end

function MAKERS.voice(reader, description)
  local fade = description.fade and damage.expect(description.fade, "number", "a fade")
  local voice = reader.world.sound:_newVoice(reader:value(description.path), description.options, fade)
  voice._group = damage.expect(reader:value(description.group) or "effects", "string", "a group")
  voice._entity = description.entity and parts.readEntity(reader, description.entity) or nil
  voice._place = description.at and hearing.placeOf(description.at, "a voice") or nil
  return voice
end

---@param subscription tumble.Subscription
---@return boolean
function parts.isActive(subscription) return subscription.entry ~= nil and subscription.entry.item ~= false end

---@param writer tumble.SaveWriter
---@param item any a tumble.Timer, Handler or Stage
---@param description table
local function describeSubscription(writer, item, description)
  local class = getmetatable(item)
  description.type = "spent"
  if not parts.isActive(item) then return end
  description.handler, description.endsWithScene = writer:value(item.handler, item.kind), item.tie and true
  description.caller = writer:isGames(item.caller) and writer:value(item.caller) or nil
  if class == Pipeline.Stage then
    description.type, description.priority = "system", writer:value(item.priority)
  elseif class == Events.Handler then
    description.type, description.event = "handler", writer:value(item.event)
    description.entity = item.entity and writer:value(item.entity)
  else
    description.type, description.kind, description.due = "timer", item.kind, math.min(item.tick, 2 ^ 53)
    description.owner, description.arguments = writer.actorPlaces[item.owner], writer:values(item.arguments)
    description.period, description.start, description.count = item.period, item.start, item.count
    description.coroutine = item.thread and writer:value(item.thread)
  end
end

local Spent = { kind = "", stop = function() end }
Spent.__index = Spent

function MAKERS.spent() return setmetatable({}, Spent) end

---Its functions come later, as they may well refer to it.
---@param reader tumble.SaveReader
---@param subscription tumble.Subscription
---@param description table
---@return tumble.Subscription subscription
local function complete(reader, subscription, description)
  reader:later(function()
    local handler = reader:value(description.handler)
    subscription.handler = handler ~= nil and damage.expect(handler, "function", "a handler") or nil
    subscription.caller = description.caller
        and reader:fileOf(reader:descriptionOf(description.caller)).isEdited == false
        and reader:value(description.caller)
      or nil
  end)
  subscription.tie = description.endsWithScene and reader.world:_scene().endings or nil
  return subscription
end

function MAKERS.system(reader, description)
  local priority = reader:value(description.priority)
  if type(priority) ~= "number" or priority ~= priority then damage.raise("a priority must be a number") end
  return complete(reader, reader.world:_scripting().pipeline:newStage(priority, Spent.stop), description)
end

function MAKERS.handler(reader, description)
  local owner = description.entity and parts.readEntity(reader, description.entity) or nil
  if owner and not owner.alive then damage.raise("a handler's entity must be alive") end
  local event = damage.expect(reader:value(description.event), "string", "an event")
  return complete(reader, reader.world:_scripting().events:newHandler(owner, event, Spent.stop), description)
end

local TIMER_KINDS = { after = true, every = true, run = true }
local MOST_ARGUMENTS = 5000

function MAKERS.timer(reader, description)
  if not TIMER_KINDS[description.kind] then damage.raise("there is no such kind of timer") end
  local timer = reader.world:_scripting().timers:create(description.kind, { ended = true }, Spent.stop)
  reader.dueTicks[timer] = damage.count(description.due, "the tick of a timer")
  if timer.kind == "every" then
    timer.period = damage.expect(description.period, "number", "a period")
    timer.start, timer.count =
      damage.count(description.start, "its start"), damage.count(description.count, "its count")
  end
  reader:later(function()
    timer.owner, timer.arguments =
      reader.actors[description.owner] or timer.owner, reader:values(description.arguments)
    damage.count(timer.arguments.n, "the count of a timer's arguments", MOST_ARGUMENTS)
    timer.thread = timer.kind == "run"
        and damage.expect(reader:value(description.coroutine), "thread", "what runs")
      or nil
  end)
  return complete(reader, timer, description)
end

MAKERS.tween = tweens.make

local SUBSCRIPTIONS = { spent = true, tween = true, system = true, handler = true, timer = true }

---@param reader tumble.SaveReader
---@param reference any
---@return any subscription
function parts.readSubscription(reader, reference)
  if not SUBSCRIPTIONS[reader:descriptionOf(reference).type] then
    damage.raise("a subscription is expected")
  end
  return reader:value(reference)
end

---@param world tumble.World
---@param item table
---@return function? describe nil unless it is one of these
function parts.describerOf(world, item)
  local class = getmetatable(item)
  if value.isEntity(item) then
    return (not item.alive or entities.find(world, entities.handleOf(item)) == item) and describeEntity or nil
  end
  if view.identify(item) then return describeView end
  if class == Tweens.Tween then return tweens.describe end
  if Element._is(item) then return elements.describe end
  if class == Sound.Voice then return describeVoice end
  if class == Timers.Timer or class == Events.Handler or class == Pipeline.Stage or class == Spent then
    return describeSubscription
  end
  for path, own in
    pairs(not class and rawget(item, "__index") and world:_scripting().behaviours.classes or {})
  do
    if own == item then
      return function(_, _, description)
        description.type, description.path = "class", path
      end
    end
  end
end

---@param item any
---@return function? describe nil unless it is a number of 64 bits
function parts.describerOfNumber(item)
  local isSigned = type(item) == "cdata" and ffi.istype("int64_t", item)
  if not isSigned and not (type(item) == "cdata" and ffi.istype("uint64_t", item)) then return nil end
  return function(_, _, description)
    description.type, description.isSigned = "integer", isSigned
    description.high, description.low = tonumber(bit.rshift(item, 32)), tonumber(bit.band(item, 0xffffffff))
  end
end

function MAKERS.integer(_, description)
  local high = ffi.cast(
    description.isSigned and "int64_t" or "uint64_t",
    damage.count(description.high, "a half", 2 ^ 32)
  )
  return bit.lshift(high --[[@as any]], 32) + damage.count(description.low, "a half", 2 ^ 32)
end

return parts
