-- Stops a script that is stuck. Debug hooks do not fire in compiled code, so the script itself is made to count.
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local instrument = require "tumble.reload.instrument"
local realTime = require "tumble.ffi.real_time"

---Asked now and then while a script keeps the game waiting. True stops the script.
---@alias tumble.Interrupted fun(place: string, seconds: number): boolean

---@class tumble.Watchdog
---@field package interrupted tumble.Interrupted
---@field patience number seconds before it first asks
---@field package guard tumble.Guard
---@field package count fun()
---@field package left integer counts until the next look at the clock
---@field package chunks table<string, boolean> the names of those that it has compiled
---@field package depth integer of those chunks, on the stack
---@field package call integer which of the guard's outermost calls is being timed
---@field package since number
---@field package nextAt number when to ask
---@field package stops integer in this call
---@field package stop? string the error that it raises at every count, so that `pcall` cannot swallow it
local Watchdog = { COUNTER = "_tumbleCount" }
Watchdog.__index = heap.exemptKind(Watchdog)

local COUNTS_A_LOOK, PATIENCE, ASKING_PERIOD = 200, 0.5, 0.05
-- Once one script has been stopped, others of its kind are likely stuck too. Each gets less time than the last.
local SECOND_CHANCE = 0.2

---@param world tumble.World whose scripts have yet to load
---@param interrupted tumble.Interrupted
---@return tumble.Watchdog
function Watchdog.attach(world, interrupted)
  local guard = world:_scripting().guard
  local self = setmetatable({ guard = guard, interrupted = interrupted, chunks = {}, depth = 0 }, Watchdog)
  self.patience = PATIENCE
  self:restart()
  function self.count()
    self.left = self.left - 1
    if self.left < 0 then self:look() end
  end
  function guard.afterFailure()
    if not self.stop or self:place() then return end
    self.stop, self.stops = nil, self.stops + 1
    self.nextAt = realTime() + SECOND_CHANCE / self.stops
  end
  world:_scripting().modules.compiler = self
  return self
end

---@package
function Watchdog:restart()
  self.call, self.since, self.left = self.guard.outermostCalls, realTime(), COUNTS_A_LOOK
  self.nextAt, self.stops, self.stop = self.since + self.patience, 0, nil
end

---@return string? place of the innermost script on the stack
---@package
function Watchdog:place()
  local level, frame = 1, debug.getinfo(1, "Sl")
  while frame and (errors.isInternal(frame) or not self.chunks[frame.source]) do
    level = level + 1
    frame = debug.getinfo(level, "Sl")
  end
  return frame and ("%s:%d"):format(frame.short_src, frame.currentline)
end

---@package
function Watchdog:look()
  if self.depth == 0 and self.call ~= self.guard.outermostCalls then return self:restart() end
  if self.stop then error(self.stop, 0) end
  self.left = COUNTS_A_LOOK
  if realTime() < self.nextAt then return end
  local place, seconds = self:place() or "a script", realTime() - self.since
  if self.stops == 0 and not self.interrupted(place, seconds) then
    self.nextAt = realTime() + ASKING_PERIOD
    return
  end
  self.left, self.stop =
    0, ("%s: stopped after %.1f s; is this a loop that never ends?"):format(place, seconds)
  error(self.stop, 0)
end

---@param ok boolean
---@param ... any
---@return any ...
---@package
function Watchdog:leave(ok, ...)
  self.depth = self.depth - 1
  if self.depth == 0 and self.guard.depth == 0 then self:restart() end
  if not ok then error(..., 0) end
  return ...
end

---As `load`.
---@param code string
---@param name string
---@param env table
---@return function? chunk
---@return string? fault
---@return function? inner the code's own, which `chunk` calls
function Watchdog:compile(code, name, env)
  local chunk, fault = load(code, name, "t", env)
  if not chunk then return nil, fault end
  local counted = instrument(code:gsub("^\239\187\191", ""):gsub("^#", "--"), Watchdog.COUNTER .. "()")
  -- This fails only for a function that has all the upvalues that Lua allows.
  local wrapper =
    load(("local %s = ... return function(...) %s\nend"):format(Watchdog.COUNTER, counted), name, "t", env)
  chunk, self.chunks[name] = wrapper and wrapper(self.count) or chunk, true
  return function(...)
    if self.depth == 0 and self.guard.depth == 0 then self:restart() end
    self.depth = self.depth + 1
    return self:leave(pcall(chunk, ...))
  end,
    nil,
    chunk
end

return Watchdog
