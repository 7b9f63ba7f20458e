-- Gives each entity with a Script an instance of its behaviour, and calls the instance's methods.
local errors = require "tumble.ffi.errors"
local methodNames = require "tumble.runtime.method_names"
local prefetch = require "tumble.ffi.prefetch"
local props = require "tumble.runtime.props"
local subscriptions = require "tumble.runtime.subscriptions"

local FEW, BATCH = 1000, 128 -- so few instances stay in the cache; more are fetched a batch at a time

local MAX_GENERATIONS = 10000
local ENDLESS =
  "%s: `start` has spawned what spawns in turn, %d times over in one tick; spawn from a timer instead"

---What every instance can use, besides its own props and methods.
---@class tumble.Behaviour
---@field entity tumble.Entity
---@field world tumble.World
---@field after fun(self, seconds: number, fn: fun(self: any, ...: any), ...: any): fun() calls `fn` once
---@field every fun(self, seconds: number, fn: fun(self: any, ...: any), ...: any): fun() calls `fn` repeatedly
---@field run fun(self, fn: fun(self: any, ...: any), ...: any): fun() starts a coroutine that may call `tumble.wait`
---@field tween fun(self, target: table, fields: table, seconds: number, options?: tumble.TweenOptions): fun()

---@class tumble.Actor: tumble.Subscriber, tumble.TimerOwner
---@field instance any
---@field entity tumble.Entity
---@field path string
---@field props? table the instance's `props`, unless it has none
---@field place integer in `actors`
---@field hasFailedToStart? boolean
---@field wantsStays? boolean

---@class tumble.Behaviours
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field classes table<string, metatable> by path
---@field byEntity table<tumble.Entity, tumble.Actor>
---@field byInstance table<table, tumble.Actor>
---@field actors tumble.Actor[] in creation order; those not yet started are at the end
---@field private instances (table|false)[] theirs, or false once ended. A tick reads only this
---@field startedCount integer
---@field private endedCount integer
local Behaviours = {}
Behaviours.__index = Behaviours

---@param scripting tumble.Scripting
---@return tumble.Behaviours
function Behaviours.new(scripting)
  local self = {
    world = scripting.world,
    scripting = scripting,
    classes = {},
    byEntity = {},
    byInstance = {},
    actors = {},
    instances = {},
  }
  self.startedCount, self.endedCount = 0, 0
  return setmetatable(self, Behaviours)
end

local ENDED, NO_PROPS = { ended = true }, {}

---Raises an error unless it will do as a behaviour.
---@param behaviour any
---@param path string
function Behaviours.check(behaviour, path)
  if type(behaviour) ~= "table" then error(path .. ": must end by returning its behaviour, a table", 0) end
  if type(behaviour.props or {}) ~= "table" then error(path .. ": props must be a table", 0) end
  props.check(behaviour.props or {}, path)
end

---Makes the metatable of a behaviour's instances, or brings it up to date.
---@param path string
---@return metatable
function Behaviours:furnish(path)
  local behaviour = self.scripting.modules:load(path)
  Behaviours.check(behaviour, path)
  for _, name in ipairs(errors.namesIn(behaviour)) do
    local doubt = type(behaviour[name]) == "function" and methodNames.doubt(name)
    if doubt then self.world:_warnOnce(path .. ": " .. doubt) end
  end
  local timers = self.scripting.timers
  local function owner(instance) return self.byInstance[instance] or ENDED end
  local services = {
    after = function(instance, seconds, fn, ...)
      return (timers:after(owner(instance), seconds, fn, instance, ...))
    end,
    every = function(instance, seconds, fn, ...)
      return (timers:every(owner(instance), seconds, fn, instance, ...))
    end,
    run = function(instance, fn, ...) return (timers:run(owner(instance), fn, instance, ...)) end,
    tween = function(instance, ...) return (self.scripting.tweens:startFor(owner(instance), ...)) end,
  }
  for name in pairs(services) do
    if behaviour[name] ~= nil then services[name] = nil end
  end
  services.world = self.world -- shared, since the size of an instance decides how many stay in the cache
  self.classes[path] = self.classes[path] or {}
  self.classes[path].__index = setmetatable(services, { __index = behaviour })
  return self.classes[path]
end

---@param path string
---@return metatable
function Behaviours:classOf(path) return self.classes[path] or self:furnish(path) end

---@param path string
---@return table
function Behaviours:defaultsOf(path) return self:classOf(path).__index.props or NO_PROPS end

---Sets a prop as a field of the instance, and in its `props`, which play does not change.
---@param actor tumble.Actor
---@param name any
---@param prop any
function Behaviours.setProp(actor, name, prop)
  if not actor.props then
    actor.props = {}
    actor.instance.props = rawget(actor.instance, "props") or actor.props
  end
  actor.instance[name], actor.props[name] = prop, prop
end

---@param actor tumble.Actor
---@param given table
local function setProps(actor, given)
  for name, prop in pairs(given) do
    Behaviours.setProp(actor, name, prop)
  end
end

---@param entity tumble.Entity
---@return tumble.Actor? actor nil if the entity has no Script, or one with no path
function Behaviours:instantiate(entity)
  local path = entity.Script and entity.Script.path or ""
  if path == "" or self.scripting.isInert then return nil end
  local instance = setmetatable({ entity = entity }, self:classOf(path))
  local actor = { instance = instance, entity = entity, path = path, ended = false, place = 0 }
  setProps(actor, props.copy(self:defaultsOf(path)))
  setProps(actor, props.of(entity, self:defaultsOf(path)))
  return actor
end

---Has the core report stays if the behaviour listens for them.
---@param actor tumble.Actor
function Behaviours:followStays(actor)
  local wants = not actor.ended and actor.instance.onCollisionStay and true or nil
  if wants ~= actor.wantsStays then
    self.scripting.events:countStayWanters(actor.entity, wants and 1 or -1)
  end
  actor.wantsStays = wants
end

---@param actor tumble.Actor
function Behaviours:enrol(actor)
  self.byEntity[actor.entity], self.byInstance[actor.instance] = actor, actor
  -- Views open on first use. Were that in the first update, it is what would be compiled, for every later one too.
  local _ = actor.entity.Transform and (actor.entity.RigidBody2D or actor.entity.RigidBody3D)
  actor.place = #self.actors + 1
  self.actors[actor.place], self.instances[actor.place] = actor, actor.instance
  self:followStays(actor)
end

---Gives all of the entities their instances, or none.
---@param entities tumble.Entity[]
---@return string? faults
function Behaviours:attach(entities)
  local actors, faults, seen = {}, {}, {}
  for _, entity in ipairs(entities) do
    local ok, result = pcall(self.instantiate, self, entity)
    if ok then
      actors[#actors + 1] = result
    elseif not seen[tostring(result)] then
      seen[tostring(result)], faults[#faults + 1] = true, tostring(result)
    end
  end
  if #faults > 0 then return table.concat(faults, "\n") end
  for _, actor in ipairs(actors) do
    self:enrol(actor)
  end
end

---Ends the entity's instance, with its timers and what its `start` added to the world.
---@param entity tumble.Entity
---@param isLatecomer? boolean it came while its parent or scene was ending. Were `onDestroy` to make another such
---for each that ends, the ending would go on for ever
function Behaviours:detach(entity, isLatecomer)
  local actor = self.byEntity[entity]
  if not actor or actor.ended then return end
  actor.ended, self.endedCount, self.instances[actor.place] = true, self.endedCount + 1, false
  self.scripting.timers:dropAll(actor)
  if actor.instance.onDestroy and not (isLatecomer and actor.place > self.startedCount) then
    self.scripting.guard:call(actor.instance.onDestroy, actor.instance)
  end
  self:followStays(actor)
  subscriptions.leaveWorld(actor)
  if self.byEntity[entity] == actor then self.byEntity[entity] = nil end
  self.byInstance[actor.instance] = nil
end

---Follows a change to the entity's Script. If the new behaviour cannot be loaded, the old one stays.
---@param entity tumble.Entity
---@param field? string
function Behaviours:refresh(entity, field)
  local old = self.byEntity[entity]
  if old and field == "props" then
    setProps(old, props.of(entity, self:defaultsOf(old.path)))
    return
  end
  if old and entity.Script and entity.Script.path == old.path then return end
  local ok, result = pcall(self.instantiate, self, entity)
  if not ok then
    if field then
      entity.Script.path = old and old.path or ""
    else
      entity:remove("Script")
    end
    errors.fail("%s", tostring(result))
  end
  self:detach(entity)
  if result and entity.alive then self:enrol(result) end
  self.scripting.guard:settle()
end

---@param entity tumble.Entity
---@return any instance
function Behaviours:instanceOf(entity)
  local actor = self.byEntity[entity]
  return actor and actor.instance
end

---@param actor tumble.Actor
function Behaviours:startOne(actor)
  local start = actor.instance.start
  self.scripting.subscriber = actor
  actor.hasFailedToStart = start and not self.scripting.guard:call(start, actor.instance) or nil
  self.scripting.subscriber = false
  if actor.ended then subscriptions.leaveWorld(actor) end
end

---Calls `start` on each new instance, and on those that it spawns in turn.
function Behaviours:start()
  local actors, generation, lastOfGeneration = self.actors, 1, #self.actors
  while self.startedCount < #actors do
    if self.startedCount == lastOfGeneration then
      generation, lastOfGeneration = generation + 1, #actors
    end
    self.startedCount = self.startedCount + 1
    local actor = actors[self.startedCount]
    if generation > MAX_GENERATIONS then
      self.scripting.guard:call(error, ENDLESS:format(actor.path, MAX_GENERATIONS), 0)
      actor.instance.onDestroy = false
      self:detach(actor.entity)
    elseif not actor.ended then
      self:startOne(actor)
    end
  end
end

---@private
function Behaviours:dropEnded()
  local kept, instances, started = {}, {}, 0
  for i, actor in ipairs(self.actors) do
    if not actor.ended then
      actor.place = #kept + 1
      kept[actor.place], instances[actor.place] = actor, actor.instance
      if i <= self.startedCount then started = #kept end
    end
  end
  self.actors, self.instances, self.startedCount, self.endedCount = kept, instances, started, 0
end

---Calls a method on every instance that has started, in creation order.
---@param method string
---@param argument any
---@param prepare? fun(argument: any, object: table): boolean? runs before each call, and skips it by returning true
function Behaviours:callAll(method, argument, prepare)
  if 2 * self.endedCount > #self.actors then self:dropEnded() end
  local instances, count = self.instances, self.startedCount
  for first = 1, count, BATCH do
    local last = math.min(first + BATCH - 1, count)
    if count > FEW then prefetch(instances, first, last) end
    self.scripting.guard:callEach(instances, first, last, method, argument, prepare)
  end
end

---Drops every instance, with no word to any.
function Behaviours:forgetAll()
  for _, actor in ipairs(self.actors) do
    actor.ended = true
  end
  self.byEntity, self.byInstance, self.actors, self.instances = {}, {}, {}, {}
  self.startedCount, self.endedCount = 0, 0
end

---Ends every instance, in creation order.
function Behaviours:detachAll()
  local count = #self.actors
  for place, actor in ipairs(self.actors) do
    if not actor.ended then self:detach(actor.entity, place > count) end
  end
end

return Behaviours
