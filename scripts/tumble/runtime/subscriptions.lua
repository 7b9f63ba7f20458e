-- Handlers, systems and timers. It notes those that are set up by code which a reload runs again, so that none doubles.
local bound = require "tumble.util.bound"
local errors = require "tumble.ffi.errors"

---@class tumble.Subscription
---@field scripting tumble.Scripting
---@field kind string the call that made it, such as "world:system"
---@field handler? function the game's
---@field stop fun(self) it may be called twice
---@field entry? tumble.RosterEntry once it has been set up
---@field tie? table<tumble.Subscription, true> those that end with the scene, if this does
---@field caller? function that made it
---@field isFromReload? boolean

---@class tumble.Subscriber
---@field subscriptions? tumble.Subscription[]

local subscriptions = {}

local NONE = {}

---@return function?
local function findCaller()
  local level, frame = 2, debug.getinfo(2, "Sf")
  while frame and frame.what ~= "C" do
    if not errors.isInternal(frame) then return frame.func end
    level = level + 1
    frame = debug.getinfo(level, "Sf")
  end
end

---@param subscription tumble.Subscription
function subscriptions.cancel(subscription)
  if subscription.tie then subscription.tie[subscription] = nil end
  subscription:stop()
end

local cancellerOf = bound.define("cancel", subscriptions.cancel)

---@param subscription tumble.Subscription that has just been made
---@return fun() cancel
function subscriptions.note(subscription)
  local subscriber = subscription.scripting.subscriber
  if subscriber then
    subscriber.subscriptions, subscription.caller = subscriber.subscriptions or {}, findCaller()
    table.insert(subscriber.subscriptions, subscription)
  end
  return (cancellerOf(subscription))
end

---Cancels its handlers and systems on the world. Those on an entity last as long as that does.
---@param subscriber tumble.Subscriber
function subscriptions.leaveWorld(subscriber)
  for _, subscription in ipairs(subscriber.subscriptions or NONE) do
    if subscription.kind:find("^world:") then subscriptions.cancel(subscription) end
  end
end

---@param subscriber tumble.Subscriber
function subscriptions.cancelAll(subscriber)
  for _, subscription in ipairs(subscriber.subscriptions or NONE) do
    subscriptions.cancel(subscription)
  end
  subscriber.subscriptions = nil
end

---@param old tumble.Subscription
---@param new tumble.Subscription
---@return boolean
local function repeats(old, new)
  local isSameCaller = old.caller ~= nil and old.caller == new.caller
  local isSameHandler = old.handler ~= nil and old.handler == new.handler
  return old.kind == new.kind and (old.isFromReload or isSameCaller or isSameHandler)
end

---Gives a subscriber what its `onReload` has set up, in place of what that repeats.
---@param subscriber tumble.Subscriber
---@param made tumble.Subscription[]
function subscriptions.renew(subscriber, made)
  local kept = {}
  for _, old in ipairs(subscriber.subscriptions or NONE) do
    local isRepeated = false
    for _, new in ipairs(made) do
      isRepeated = isRepeated or repeats(old, new)
    end
    if isRepeated then
      subscriptions.cancel(old)
    else
      kept[#kept + 1] = old
    end
  end
  for _, new in ipairs(made) do
    kept[#kept + 1], new.isFromReload = new, true
  end
  subscriber.subscriptions = kept
end

return subscriptions
