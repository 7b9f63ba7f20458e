-- Carries the instances of behaviours through a reload.
local Behaviours = require "tumble.runtime.behaviours"
local ffi = require "ffi"
local props = require "tumble.runtime.props"
local subscriptions = require "tumble.runtime.subscriptions"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local instances = {}

---@param item any
---@return boolean
local function isData(item) return type(item) == "table" and not value.isEntity(item) end

---@param behaviours tumble.Behaviours
---@return table<string, table> props a copy of each behaviour's own, by path
function instances.defaults(behaviours)
  local defaults = {}
  for path in pairs(behaviours.classes) do
    defaults[path] = props.copy(behaviours:defaultsOf(path))
  end
  return defaults
end

---Takes a new default wherever play has left the old one.
---@param live table
---@param key any
---@param old any
---@param new any
---@param seen table<table, boolean>
local function follow(live, key, old, new, seen)
  local current = rawget(live, key)
  if not (isData(current) and isData(old) and isData(new)) then
    local isUntouched = rawequal(current, old) or (isData(current) and isData(old) and new ~= nil)
    if isUntouched then rawset(live, key, props.copy(new)) end
    return
  end
  if seen[current] then return end
  seen[current] = true
  for name, member in pairs(new) do
    follow(current, name, old[name], member, seen)
  end
  for name, member in pairs(old) do
    if new[name] == nil and (isData(member) or rawequal(current[name], member)) then current[name] = nil end
  end
end

---@param behaviours tumble.Behaviours
---@param defaults table<string, table> from before the reload
---@param renewed table<string, boolean> by path
function instances.update(behaviours, defaults, renewed)
  for path in pairs(renewed) do
    if behaviours.classes[path] then behaviours:furnish(path) end
  end
  for _, actor in ipairs(behaviours.actors) do
    if renewed[actor.path] and not actor.ended then
      local own = actor.entity.Script.props
      for name, default in pairs(behaviours:defaultsOf(actor.path)) do
        if own[name] == nil then
          follow(actor.instance, name, defaults[actor.path][name], default, {})
          if actor.props then follow(actor.props, name, defaults[actor.path][name], default, {}) end
        end
      end
      behaviours:followStays(actor)
    end
  end
end

---Gives an entity the props of its edited Script, and its instance just those that the edit changed.
---@param entity tumble.Entity
---@param given table
---@param changed string[]
function instances.setProps(entity, given, changed)
  local behaviours = entity._world._behaviours --[[@as tumble.Behaviours]]
  local actor = behaviours.byEntity[entity]
  if actor then props.check(given, ('entity "%s": Script.props'):format(entity.id)) end
  local item = ffi.gc(value.encode(given, "props"), C.tb_value_free)
  C.tb_entity_set(entity._core, entity._handle, C.TB_SCRIPT, C.tb_trait_field(C.TB_SCRIPT, "props"), item)
  if not actor then return end
  local defaults = behaviours:defaultsOf(actor.path)
  local own = props.of(entity, defaults)
  for _, name in ipairs(changed) do
    if own[name] == nil then own[name] = props.copy(defaults[name]) end
    Behaviours.setProp(actor, name, own[name])
  end
end

---@param world tumble.World
---@param actor tumble.Actor
local function callOnReload(world, actor)
  local made = { subscriptions = {} }
  world._subscriber = made
  world._guard:call(actor.instance.onReload, actor.instance)
  world._subscriber = false
  subscriptions.renew(actor, made.subscriptions)
end

---Calls `onReload` where the code is new, and tries again each `start` that failed.
---@param world tumble.World
---@param renewed table<string, boolean> by path
---@return table<string, string> faults by path
function instances.notify(world, renewed)
  local behaviours, guard, faults = world._behaviours, world._guard, {}
  for i = 1, behaviours.startedCount do
    local actor = behaviours.actors[i]
    if actor.hasFailedToStart and not actor.ended then
      subscriptions.cancelAll(actor)
      behaviours:startOne(actor)
    elseif renewed[actor.path] and not actor.ended and actor.instance.onReload then
      callOnReload(world, actor)
    end
    local ok, fault = pcall(guard.settle, guard)
    if not ok then faults[actor.path] = faults[actor.path] or tostring(fault) end
  end
  return faults
end

return instances
