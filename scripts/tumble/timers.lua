-- Timers and coroutines. They count the ticks that are not paused, so they replay exactly.
local errors = require "tumble.ffi.errors"
local subscriptions = require "tumble.reload.subscriptions"

---@class tumble.Timer
---@field owner { ended: boolean } it does not fire once this has ended
---@field fire fun(timer: tumble.Timer)
---@field callback function the game's
---@field cancelled boolean

---@class tumble.Timers
---@field private world tumble.World
---@field private due table<integer, tumble.Timer[]> by tick, in the order that they were set
local Timers = {}
Timers.__index = Timers

---The coroutines that `run` started.
local waiters = setmetatable({}, { __mode = "k" })

---@param world tumble.World
---@return tumble.Timers
function Timers.new(world) return setmetatable({ world = world, due = {} }, Timers) end

---@param seconds any
---@param call string
local function checkSeconds(seconds, call)
  errors.expect(seconds, "number", call, "seconds")
  if seconds < 0 or seconds ~= seconds then
    errors.fail("%s: seconds must be 0 or more, not %s", call, seconds)
  end
end

---@param timer tumble.Timer
---@param start integer the tick to count from
---@param seconds number
---@private
function Timers:set(timer, start, seconds)
  if seconds == math.huge then return end
  local tick = math.max(start + math.ceil(seconds / self.world.dt - 1e-6), self.world._playedTicks + 1)
  self.due[tick] = self.due[tick] or {}
  table.insert(self.due[tick], timer)
end

---@param owner { ended: boolean }
---@param callback function
---@param fire fun(timer: tumble.Timer)
---@return tumble.Timer timer
---@return fun() cancel
local function newTimer(owner, callback, fire)
  local timer = { owner = owner, callback = callback, fire = fire, cancelled = false }
  return timer, function() timer.cancelled = true end
end

---@param owner { ended: boolean }
---@param seconds number
---@param fn function
---@param argument any
---@return fun() cancel
function Timers:after(owner, seconds, fn, argument)
  checkSeconds(seconds, "after")
  errors.expect(fn, "function", "after", "the second argument")
  local timer, cancel = newTimer(owner, fn, function() fn(argument) end)
  self:set(timer, self.world._playedTicks, seconds)
  return (subscriptions.note(self.world, "after", fn, cancel))
end

---Each firing is counted from the start, so a period that is not a whole number of ticks does not drift.
---@param owner { ended: boolean }
---@param seconds number
---@param fn function
---@param argument any
---@return fun() cancel
function Timers:every(owner, seconds, fn, argument)
  checkSeconds(seconds, "every")
  errors.expect(fn, "function", "every", "the second argument")
  local start, count = self.world._playedTicks, 1
  local timer, cancel = newTimer(owner, fn, function(timer)
    count = count + 1
    self:set(timer, start, count * seconds)
    fn(argument)
  end)
  self:set(timer, start, seconds)
  return (subscriptions.note(self.world, "every", fn, cancel))
end

---Runs `fn` now, up to its first wait.
---@param owner { ended: boolean }
---@param fn function
---@param argument any
---@return fun() cancel
function Timers:run(owner, fn, argument)
  errors.expect(fn, "function", "run", "its argument")
  local thread = coroutine.create(fn)
  waiters[thread] = true
  local timer, cancel = newTimer(owner, fn, function(timer)
    local ok, result = coroutine.resume(thread, argument)
    if not ok then error(result, 0) end
    if coroutine.status(thread) ~= "dead" then
      self:set(timer, self.world._playedTicks, tonumber(result) or 0)
    end
  end)
  timer:fire()
  return (subscriptions.note(self.world, "run", fn, cancel))
end

---Pauses a function that `self:run` started.
---@param seconds? number until the next tick if left out
function Timers.wait(seconds)
  if not waiters[coroutine.running() or false] then
    errors.fail("tumble.wait works only inside a function that self:run started")
  end
  checkSeconds(seconds or 0, "tumble.wait")
  coroutine.yield(seconds)
end

---@param guard tumble.Guard
function Timers:fireDue(guard)
  local timers = self.due[self.world._playedTicks]
  if not timers then return end
  self.due[self.world._playedTicks] = nil
  for _, timer in ipairs(timers) do
    if not timer.cancelled and not timer.owner.ended then guard:call(timer.fire, timer) end
  end
end

return Timers
