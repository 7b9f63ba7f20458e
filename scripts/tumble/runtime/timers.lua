-- Timers and coroutines. They count the ticks that are not paused, so they replay exactly.
local Roster = require "tumble.util.roster"
local errors = require "tumble.ffi.errors"
local subscriptions = require "tumble.runtime.subscriptions"

---@class tumble.TimerOwner
---@field ended boolean
---@field timers? table<tumble.Timer, boolean> those that are waiting

---@class tumble.Timer
---@field owner tumble.TimerOwner it does not fire once this has ended
---@field tick? integer at which it is due
---@field entry? tumble.RosterEntry among those of that tick
---@field fire fun(timer: tumble.Timer)
---@field callback function the game's
---@field cancelled boolean

---@class tumble.Timers
---@field private world tumble.World
---@field private scripting tumble.Scripting
---@field private ticks integer played so far
---@field private due table<integer, tumble.Roster> by tick, in the order that they were set
local Timers = {}
Timers.__index = Timers

local NONE = {}

---The coroutines that `run` started.
local waiters = setmetatable({}, { __mode = "k" })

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
---@param start integer the tick to count from
---@param seconds number
---@private
function Timers:set(timer, start, seconds)
  local owner = timer.owner
  if seconds == math.huge or timer.cancelled or owner.ended then return end
  local tick = math.max(start + math.ceil(seconds / self.world.dt - 1e-6), self.ticks + 1)
  self.due[tick], owner.timers = self.due[tick] or Roster.new(), owner.timers or {}
  timer.tick, timer.entry, owner.timers[timer] = tick, self.due[tick]:add(timer), true
end

---@param timer tumble.Timer
---@private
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

---@param owner tumble.TimerOwner
---@param callback function
---@param fire fun(timer: tumble.Timer)
---@return tumble.Timer timer
---@return fun() cancel
---@private
function Timers:create(owner, callback, fire)
  local timer = { owner = owner, callback = callback, fire = fire, cancelled = false }
  return timer, function()
    timer.cancelled = true
    self:unset(timer)
  end
end

---@param owner tumble.TimerOwner
---@param seconds number
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:after(owner, seconds, fn, ...)
  checkSeconds(seconds, "after")
  errors.expect(fn, "function", "after", "the second argument")
  local arguments = { n = select("#", ...), ... }
  local timer, cancel = self:create(owner, fn, function() fn(unpack(arguments, 1, arguments.n)) end)
  self:set(timer, self.ticks, seconds)
  return (subscriptions.note(self.scripting, "after", fn, cancel))
end

---Each firing is counted from the start, so a period that is not a whole number of ticks does not drift.
---@param owner tumble.TimerOwner
---@param seconds number
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:every(owner, seconds, fn, ...)
  checkSeconds(seconds, "every")
  errors.expect(fn, "function", "every", "the second argument")
  local start, count = self.ticks, 1
  local arguments = { n = select("#", ...), ... }
  local timer, cancel = self:create(owner, fn, function(timer)
    count = count + 1
    self:set(timer, start, count * seconds)
    fn(unpack(arguments, 1, arguments.n))
  end)
  self:set(timer, start, seconds)
  return (subscriptions.note(self.scripting, "every", fn, cancel))
end

---Runs `fn` now, up to its first wait.
---@param owner tumble.TimerOwner
---@param fn function
---@param ... any for `fn`
---@return fun() cancel
function Timers:run(owner, fn, ...)
  errors.expect(fn, "function", "run", "its argument")
  local thread = coroutine.create(fn)
  waiters[thread] = true
  local arguments = { n = select("#", ...), ... }
  local timer, cancel = self:create(owner, fn, function(timer)
    local ok, result = coroutine.resume(thread, unpack(arguments, 1, arguments.n))
    if not ok then error(result, 0) end
    if coroutine.status(thread) ~= "dead" then self:set(timer, self.ticks, tonumber(result) or 0) end
  end)
  timer:fire()
  return (subscriptions.note(self.scripting, "run", fn, cancel))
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
