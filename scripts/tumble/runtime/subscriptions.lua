-- Notes the handlers, systems and timers that are set up by code which a reload runs again, so that none doubles.
local errors = require "tumble.ffi.errors"

---@class tumble.Subscription
---@field kind string the call that made it, such as "world:system"
---@field handler function
---@field caller? function that made it
---@field cancel fun()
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

---@param scripting tumble.Scripting
---@param kind string
---@param handler function
---@param cancel fun()
---@return fun() cancel
function subscriptions.note(scripting, kind, handler, cancel)
  local subscriber = scripting.subscriber
  if not subscriber then return cancel end
  subscriber.subscriptions = subscriber.subscriptions or {}
  table.insert(
    subscriber.subscriptions,
    { kind = kind, handler = handler, caller = findCaller(), cancel = cancel }
  )
  return cancel
end

---Cancels its handlers and systems on the world. Those on an entity last as long as that does.
---@param subscriber tumble.Subscriber
function subscriptions.leaveWorld(subscriber)
  for _, subscription in ipairs(subscriber.subscriptions or NONE) do
    if subscription.kind:find("^world:") then subscription.cancel() end
  end
end

---@param subscriber tumble.Subscriber
function subscriptions.cancelAll(subscriber)
  for _, subscription in ipairs(subscriber.subscriptions or NONE) do
    subscription.cancel()
  end
  subscriber.subscriptions = nil
end

---@param old tumble.Subscription
---@param new tumble.Subscription
---@return boolean
local function repeats(old, new)
  local isSameCaller = old.caller ~= nil and old.caller == new.caller
  return old.kind == new.kind and (old.isFromReload or isSameCaller or old.handler == new.handler)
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
      old.cancel()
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
