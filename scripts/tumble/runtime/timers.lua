-- Timers and coroutines. They count the ticks that are not paused, so they replay exactly.
local Roster = require "tumble.util.roster"
local errors = require "tumble.ffi.errors"
local subscriptions = require "tumble.runtime.subscriptions"

---@class tumble.TimerOwner
---@field ended boolean
---@field timers? table<tumble.Timer, boolean> those that are waiting

---@class tumble.Timer: tumble.Subscription
---@field kind "after"|"every"|"run"
---@field owner tumble.TimerOwner it does not fire once this has ended
---@field arguments { n: integer }
---@field cancelled boolean
---@field tick? integer at which it is due
---@field period? number of `every`, in seconds
---@field start? integer the tick from which that counts
---@field count? integer the periods from then until it is due
---@field thread? thread of `run`
local Timer = {}
Timer.__index = Timer

---@class tumble.Timers
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field ticks integer played so far
---@field due table<integer, tumble.Roster> by tick, in the order that they were set
local Timers = { Timer = Timer }
Timers.__index = Timers

local NONE = {}

---The coroutine that a timer is running.
---@type thread|false
local waiter = false

---@param scripting tumble.Scripting
---@return tumble.Timers
function Timers.new(scripting)
  return setmetatable({ world = scripting.world, scripting = scripting, due = {}, ticks = 0 }, Timers)
end

---Counts a tick that is about to be played.
---@return integer ticks
function Timers:advance()
  self.ticks = self.ticks + 1
  return self.ticks
end

---@param seconds any
---@param call string
local function checkSeconds(seconds, call)
  errors.expect(seconds, "number", call, "seconds")
  if seconds < 0 or seconds ~= seconds then
    errors.fail("%s: seconds must be 0 or more, not %s", call, seconds)
  end
end

---@param timer tumble.Timer
---@param tick integer
function Timers:setAt(timer, tick)
  local owner = timer.owner
  self.due[tick], owner.timers = self.due[tick] or Roster.new(), owner.timers or {}
  timer.tick, timer.entry, owner.timers[timer] = tick, self.due[tick]:add(timer), true
end

---@param timer tumble.Timer
---@param start integer the tick to count from
---@param seconds number
---@package
function Timers:set(timer, start, seconds)
  if seconds == math.huge or timer.cancelled or timer.owner.ended then return end
  self:setAt(timer, math.max(start + math.ceil(seconds / self.world.dt - 1e-6), self.ticks + 1))
end

---@param timer tumble.Timer
---@package
function Timers:unset(timer)
  local timers = self.due[timer.tick]
  if not timers then return end
  timers:remove(timer.entry)
  if timers.size == 0 then self.due[timer.tick] = nil end
  timer.tick, timer.entry, timer.owner.timers[timer] = nil, nil, nil
end

---Lets go of an owner's timers now, rather than when they are due.
---@param owner tumble.TimerOwner
function Timers:dropAll(owner)
  for timer in pairs(owner.timers or NONE) do
    self:unset(timer)
  end
end

function Timer:stop()
  self.cancelled = true
  self.scripting.timers:unset(self)
end

---@param timer tumble.Timer
local function resume(timer)
  local timers, outer = timer.scripting.timers, waiter
  local thread = timer.thread --[[@as thread]]
  waiter = thread
  local isNew = not debug.getinfo(thread, 0, "")
  local ok, result = coroutine.resume(thread, unpack(timer.arguments, 1, isNew and timer.arguments.n or 0))
  waiter = outer
  if not ok then error(result, 0) end
  if coroutine.status(thread) ~= "dead" then timers:set(timer, timers.ticks, tonumber(result) or 0) end
end

---Each firing of `every` is counted from the start, so a period that is not a whole number of ticks does not drift.
function Timer:fire()
  if self.kind == "run" then return resume(self) end
  if self.kind == "every" then
    self.count = self.count + 1
    self.scripting.timers:set(self, self.start, self.count * self.period)
  end
  self.handler(unpack(self.arguments, 1, self.arguments.n))
end

---One that has yet to be set.
---@param kind "after"|"every"|"run"
---@param owner tumble.TimerOwner
---@param fn function
---@param ... any for `fn`
---@return tumble.Timer
function Timers:create(kind, owner, fn, ...)
  local timer = { scripting = self.scripting, kind = kind, owner = owner, handler = fn, cancelled = false }
  timer.arguments = { n = select("#", ...), ... }
  return setmetatable(timer, Timer)
end

---@param owner tumble.TimerOwner
---@param seconds number
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:after(owner, seconds, fn, ...)
  checkSeconds(seconds, "after")
  errors.expect(fn, "function", "after", "the second argument")
  local timer = self:create("after", owner, fn, ...)
  self:set(timer, self.ticks, seconds)
  return (subscriptions.note(timer))
end

---@param owner tumble.TimerOwner
---@param seconds number
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:every(owner, seconds, fn, ...)
  checkSeconds(seconds, "every")
  errors.expect(fn, "function", "every", "the second argument")
  local timer = self:create("every", owner, fn, ...)
  timer.period, timer.start, timer.count = seconds, self.ticks, 1
  self:set(timer, self.ticks, seconds)
  return (subscriptions.note(timer))
end

---Runs `fn` now, up to its first wait.
---@param owner tumble.TimerOwner
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:run(owner, fn, ...)
  errors.expect(fn, "function", "run", "its argument")
  local timer = self:create("run", owner, fn, ...)
  timer.thread = coroutine.create(fn)
  timer:fire()
  return (subscriptions.note(timer))
end

---Pauses a function that `self:run` started.
---@param seconds? number until the next tick if left out
function Timers.wait(seconds)
  if waiter ~= coroutine.running() then
    errors.fail("tumble.wait works only inside a function that self:run started")
  end
  checkSeconds(seconds or 0, "tumble.wait")
  -- A tail call leaves only the game's own functions on the stack, which a saved game can name.
  return coroutine.yield(seconds)
end

---@param guard tumble.Guard
function Timers:fireDue(guard)
  local timers = self.due[self.ticks]
  if not timers then return end
  for _, entry in ipairs(timers.entries) do
    local timer = entry.item
    if timer then
      self:unset(timer)
      guard:call(timer.fire, timer)
    end
  end
end

return Timers
