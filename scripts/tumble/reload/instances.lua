-- Carries the instances of behaviours through a reload.
local Behaviours = require "tumble.runtime.behaviours"
local entities = require "tumble.ffi.entities"
local ordered = require("tumble.runtime.order").quietPairs
local props = require "tumble.runtime.props"
local subscriptions = require "tumble.runtime.subscriptions"
local value = require "tumble.ffi.value"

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
  for name, member in ordered(new) do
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
  for path in ordered(renewed) do
    if behaviours.classes[path] then behaviours:furnish(path) end
  end
  for _, actor in ipairs(behaviours.actors) do
    if renewed[actor.path] and not actor.ended then
      local own = actor.entity.Script.props
      for name, default in ordered(behaviours:defaultsOf(actor.path)) do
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
---@param behaviours tumble.Behaviours
---@param entity tumble.Entity
---@param given table
---@param changed string[]
function instances.setProps(behaviours, entity, given, changed)
  local actor = behaviours.byEntity[entity]
  if actor then props.check(given, ('entity "%s": Script.props'):format(entity.id)) end
  entities.set(entity, "Script", "props", given)
  if not actor then return end
  local defaults = behaviours:defaultsOf(actor.path)
  local own = props.of(entity, defaults)
  for _, name in ipairs(changed) do
    if own[name] == nil then own[name] = props.copy(defaults[name]) end
    Behaviours.setProp(actor, name, own[name])
  end
end

---@param scripting tumble.Scripting
---@param actor tumble.Actor
local function callOnReload(scripting, actor)
  local made = { subscriptions = {} }
  scripting.subscriber = made
  scripting.guard:call(actor.instance.onReload, actor.instance)
  scripting.subscriber = false
  subscriptions.renew(actor, made.subscriptions)
end

---Calls `onReload` where the code is new, and tries again each `start` that failed.
---@param scripting tumble.Scripting
---@param renewed table<string, boolean> by path
---@return table<string, string> faults by path
function instances.notify(scripting, renewed)
  local behaviours, guard, faults = scripting.behaviours, scripting.guard, {}
  for i = 1, behaviours.startedCount do
    local actor = behaviours.actors[i]
    if actor.hasFailedToStart and not actor.ended then
      subscriptions.cancelAll(actor)
      behaviours:startOne(actor)
    elseif renewed[actor.path] and not actor.ended and actor.instance.onReload then
      callOnReload(scripting, actor)
    end
    local ok, fault = pcall(guard.settle, guard)
    if not ok then faults[actor.path] = faults[actor.path] or tostring(fault) end
  end
  return faults
end

return instances
