-- The part of a world that runs its ticks.
local errors = require "tumble.ffi.errors"
local excerpt = require "tumble.runtime.excerpt"
local C = require("tumble.ffi.library").C

local expect = errors.expect

local STEP_UNTIL_LIMIT = 600

---@class tumble.World
local World = {}

---@param call string
function World:_refuseFromScript(call)
  if self._guard.depth > 0 then
    errors.fail("%s cannot be called from the world's own scripts or handlers", call)
  end
end

---@param count any
---@param call string
---@param name string
local function expectTicks(count, call, name)
  expect(count, "number", call, name)
  if count % 1 ~= 0 or count < 0 then
    errors.fail("%s: %s must be a whole number of ticks, not %s", call, name, count)
  end
end

function World:_takeChanges()
  if not self._changes[1] then return end
  if self._recorder then self._recorder:_noteChanges(self._changes) end
  self._changes = {}
end

---@param self tumble.World
local function runPipeline(self)
  self._playedTicks = self._playedTicks + 1
  self._settings.time = self._playedTicks * self.dt
  C.tb_world_begin_tick(self._handle)
  self._pipeline:run(self._guard, self, self.dt)
  C.tb_physics_catch_up(self._handle)
  C.tb_world_end_tick(self._handle)
end

---The core does not hear of a paused tick, so all that it times stands still.
---@param self tumble.World
local function runPaused(self)
  self.input:_sample()
  self._behaviours:start()
  self._behaviours:callAll("pausedUpdate", self.dt)
end

---Runs whole ticks. If a script fails, its tick is finished first, and then its error is raised.
---@param count? integer 1
function World:step(count)
  count = count or 1
  expectTicks(count, "step", "the count")
  self:_refuseFromScript("step")
  for _ = 1, count do
    self:_followGame()
    self:_takeChanges()
    self._settings.tick, self._repeats = self.tick + 1, true
    if self.paused then
      self._guard:call(runPaused, self)
    else
      runPipeline(self)
    end
    self:_changeSceneIfAsked()
    C.tb_physics_catch_up(self._handle)
    self.progress:_save()
    self._repeats = false
    if self._recorder then self._recorder:_noteTick() end
    self._guard:settle()
  end
end

---@param count integer
function World:_stepUnlessQuit(count)
  for _ = 1, count do
    if self.hasQuit then return end
    self:step()
  end
end

---Steps until a condition holds, which it may do at once.
---@param condition fun(world: tumble.World): any
---@param limit? integer the ticks after which it is an error, 600
---@return integer ticks that it took
function World:stepUntil(condition, limit)
  limit = limit or STEP_UNTIL_LIMIT
  expect(condition, "function", "stepUntil", "the condition")
  expectTicks(limit, "stepUntil", "the limit")
  local ticks = 0
  while not condition(self) do
    if ticks == limit then
      errors.fail("stepUntil: the condition was still false after %d ticks.\n%s", limit, excerpt.latest(self))
    end
    self:step()
    ticks = ticks + 1
  end
  return ticks
end

---Steps with an input held, and then puts it back as it was.
---@param name string
---@param value number|boolean
---@param ticks integer
---@param player? integer
function World:hold(name, value, ticks, player)
  expectTicks(ticks, "hold", "the third argument")
  self:_refuseFromScript("hold")
  local before = self.input:_held(name, player)
  self.input:set(name, value, player)
  local ok, fault = pcall(self.step, self, ticks)
  self.input:set(name, before, player)
  if not ok then error(fault, 0) end
end

---@param self tumble.World
---@param governor tumble.Governor
local function stepGoverned(self, governor)
  local began, scale = self._now(), self.timeScale
  self:step()
  -- At twice the speed a tick has half the time.
  local cost, physics = (self._now() - began) * scale, self._physicsSeconds * scale
  local strategy = governor:observe(cost, physics, self:stats().awakeBodies)
  if strategy then self:_changeSetting("strategy", strategy) end
end

---Runs the ticks that are due after `seconds` of real time, six at most.
---@param seconds number
---@return number alpha the part of a tick left over, to draw with
---@return integer ticks
function World:advance(seconds)
  expect(seconds, "number", "advance", "seconds")
  local passed, before = seconds * self.timeScale / self.dt, self.tick
  if seconds < 0 or passed ~= passed or passed == math.huge then
    errors.fail("advance: seconds must be finite and 0 or more, not %s", seconds)
  end
  self:_refuseFromScript("advance")
  for _ = 1, self._clock:take(passed) do
    if self._governor and not self.paused then
      stepGoverned(self, self._governor --[[@as tumble.Governor]])
    else
      self:step()
    end
    -- A script that stops time stops it at the same tick, whatever the frame rate.
    if self.hasQuit or self.timeScale == 0 then break end
  end
  return self._clock.owed, self.tick - before
end

return World
