-- A running game: the core's world, with the tick and everything that scripts hang on it.
local Behaviours = require "tumble.behaviours"
local Clock = require "tumble.clock"
local CoreWorld = require "tumble.ffi.world"
local Events = require "tumble.events"
local Governor = require "tumble.governor"
local Guard = require "tumble.guard"
local Input = require "tumble.input"
local Modules = require "tumble.modules"
local Pipeline = require "tumble.pipeline"
local Recorder = require "tumble.recorder"
local Timers = require "tumble.timers"
local errors = require "tumble.ffi.errors"
local excerpt = require "tumble.excerpt"
local hooks = require "tumble.hooks"
local realTime = require "tumble.ffi.real_time"
local settings = require "tumble.settings"
local systems = require "tumble.systems"
local C = require("tumble.ffi.library").C

local expect = errors.expect

---@class tumble.World: tumble.CoreWorld
---@field tick integer ticks run so far; during a tick, its number
---@field dt number the length of a tick, in seconds
---@field timeScale number scales `advance`
---@field paused boolean stops `advance`, but not `step`
---@field strategy tumble.Strategy how often physics runs
---@field input tumble.Input
---@field _settings table holds the three fields above, so that assigning to one can be checked
---@field _clock tumble.Clock
---@field _now fun(): number real time, which only the governor hears of
---@field _governor tumble.Governor|false
---@field _physicsSeconds number of the last tick, if there is a governor
---@field _skipped integer ticks that the next physics step must make up
---@field _firstSeed number
---@field _repeats boolean what is running now will run again in a replay, and so needs no recording
---@field _changes tumble.Change[] made from outside since the last tick
---@field _recorder tumble.Recorder|false
---@field _isDrawing boolean
---@field _guard tumble.Guard
---@field _pipeline tumble.Pipeline
---@field _modules tumble.Modules
---@field _timers tumble.Timers
---@field _events tumble.Events
---@field _behaviours tumble.Behaviours
local World = setmetatable({}, { __index = CoreWorld })
local METATABLE = { __index = World }

local STEP_UNTIL_LIMIT = 600
local WORLD_OPTIONS =
  { seed = true, root = true, layers = true, ignore = true, input = true, tickRate = true }

---@param self tumble.World
---@param change tumble.Change
local function note(self, change)
  if not self._repeats then table.insert(self._changes, change) end
end

---@param self tumble.World
---@param name string
---@param value any
local function changeSetting(self, name, value)
  local before, repeats = self._settings[name], self._repeats
  if value == before then return end
  self._settings[name] = value
  note(self, { [name] = value })
  if name ~= "strategy" then return end
  self._repeats = true
  self._events:emit("strategyChange", { from = before, to = value })
  self._repeats = repeats
  self._guard:settle()
end

---@param self tumble.World
---@param name any
---@param value any
local function assign(self, name, value)
  if not settings.faults[name] then
    rawset(self, name, value)
    return
  end
  local fault = settings.faults[name](value)
  if fault then errors.fail("world: %s", fault) end
  if name == "strategy" and self._governor then self._governor:choose(value) end
  changeSetting(self, name, value)
end

---@param self tumble.World
local function loadActions(self)
  if not self._modules:exists("actions.lua") then return end
  local actions = self._modules:load("actions.lua")
  if type(actions) ~= "table" then error("actions.lua: must end by returning a table of functions", 0) end
  for _, name in ipairs(errors.namesIn(actions)) do
    if type(actions[name]) == "function" then self:action(name, actions[name]) end
  end
end

---@param core tumble.CoreWorld
---@param seed? number
---@return tumble.World
local function start(core, seed)
  local values = setmetatable(settings.defaults(), METATABLE)
  local self = setmetatable(core, { __index = values, __newindex = assign }) --[[@as tumble.World]]
  self.tick, self.dt, self._settings = 0, C.tb_world_tick_length(self._handle), values
  self._clock, self._now, self._skipped = Clock.new(), realTime, 0
  self._governor, self._physicsSeconds = self.game.adaptive == true and Governor.new(self.dt), 0
  self._firstSeed, self._repeats, self._changes, self._recorder = seed or 1, false, {}, false
  self._isDrawing = false
  self.input = Input.new(self.game.input, function(change) note(self, change) end)
  self._guard, self._pipeline, self._hooks = Guard.new(), Pipeline.new(), hooks.new(self)
  self._modules, self._timers = Modules.new(self), Timers.new(self)
  self._events, self._behaviours = Events.new(self), Behaviours.new(self)
  systems.install(self)
  self:seed(seed or 1)

  local faults = {}
  local ok, fault = pcall(loadActions, self)
  if not ok then faults[1] = tostring(fault) end
  faults[#faults + 1] = hooks.adoptScene(self)
  if #faults > 0 then
    self:_release()
    error(table.concat(faults, "\n"), 0)
  end
  return self
end

---@class tumble.WorldOptions
---@field seed? number
---@field root? string the game's folder
---@field layers? string[] this and the rest are as in game.json
---@field ignore? string[][]
---@field input? table
---@field tickRate? number

---An empty world.
---@param options? tumble.WorldOptions
---@return tumble.World
function World.create(options)
  options = options or {}
  errors.checkOptions(options, WORLD_OPTIONS, "tumble.world")
  expect(options.root or ".", "string", "tumble.world", "root")
  local game =
    { layers = options.layers, ignore = options.ignore, input = options.input, tickRate = options.tickRate }
  return (start(CoreWorld._configure(options.root or ".", game), options.seed))
end

---A world from a game's folder or a scene file. The error lists every fault that was found.
---@param path string
---@param options? { seed?: number }
---@return tumble.World
function World.load(path, options)
  expect(path, "string", "tumble.load", "the path")
  errors.checkOptions(options or {}, { seed = true }, "tumble.load")
  return (start(CoreWorld._open(path), options and options.seed))
end

---@param self tumble.World
---@param call string
local function refuseFromScript(self, call)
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

---Runs whole ticks. If a script fails, its tick is finished first, and then its error is raised.
---@param count? integer 1
function World:step(count)
  count = count or 1
  expectTicks(count, "step", "the count")
  refuseFromScript(self, "step")
  for _ = 1, count do
    self:_takeChanges()
    self.tick, self._repeats = self.tick + 1, true
    C.tb_world_begin_tick(self._handle)
    self._pipeline:run(self._guard, self, self.dt)
    C.tb_physics_catch_up(self._handle)
    C.tb_world_end_tick(self._handle)
    self._repeats = false
    if self._recorder then self._recorder:_noteTick() end
    self._guard:settle()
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
  refuseFromScript(self, "hold")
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
  if strategy then changeSetting(self, "strategy", strategy) end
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
  refuseFromScript(self, "advance")
  for _ = 1, self._clock:take(self.paused and 0 or passed) do
    if self._governor then
      stepGoverned(self, self._governor --[[@as tumble.Governor]])
    else
      self:step()
    end
    -- A script that stops time stops it at the same tick, whatever the frame rate.
    if self.paused or self.timeScale == 0 then break end
  end
  return self._clock.owed, self.tick - before
end

---@param path? string
---@return tumble.Recorder? recorder
---@return string? fault
function World:_startRecorder(path)
  if self.tick > 0 then return nil, "a recording must begin before the first tick" end
  if self._recorder then return nil, "this world is being recorded already" end
  local recorder, fault = Recorder.new(self, path)
  self._recorder = recorder or false
  return recorder, fault
end

---Records the run from its start, until the recorder's `stop` or the world's end.
---@param path? string a file to write it to, as well as keeping it in memory
---@return tumble.Recorder
function World:record(path)
  expect(path or "", "string", "record", "the path")
  local recorder, fault = self:_startRecorder(path)
  if not recorder then errors.fail("record: %s", fault) end
  return recorder --[[@as tumble.Recorder]]
end

---Calls each behaviour's `draw`, outside the tick.
---@param g table
function World:draw(g)
  self._isDrawing = true
  self._behaviours:callAll("draw", g)
  self._isDrawing = false
  self._guard:settle()
end

---@param event string one from physics, or one that the game emits
---@param handler fun(a: any, b: tumble.Entity, contact: tumble.Contact) a game's own event passes only its data
---@return fun() unsubscribe
function World:on(event, handler) return (self._events:subscribe(nil, event, handler)) end

---Names a function for OnCollision traits to run.
---@param name string
---@param action fun(context: tumble.ActionContext)
function World:action(name, action)
  expect(name, "string", "action", "the name")
  expect(action, "function", "action", "the second argument")
  self._events.actions[name] = action
end

---Runs `update` in every tick, after the built-in work of the same priority.
---@param system { priority?: number, update: fun(world: tumble.World, dt: number), name?: string }
---@return fun() remove
function World:system(system)
  errors.checkOptions(system, { priority = true, update = true, name = true }, "system")
  expect(system.priority or Pipeline.GAME, "number", "system", "priority")
  expect(system.update, "function", "system", "update")
  return self._pipeline:add(system.priority or Pipeline.GAME, system.update)
end

---The journal, oldest first. It keeps the latest 131,072 events.
---@param type? string
---@return tumble.JournalEntry[]
function World:events(type)
  if type ~= nil then Events.checkName(type, "events") end
  return self._events.journal:list(type)
end

---Journals an event of the game's own, and calls its handlers at once.
---@param type string
---@param data? any
function World:emit(type, data)
  self._events:emit(type, data)
  self._guard:settle()
end

---Where in the game's scripts the last error that `step` raised came from.
---@return string?
function World:traceback() return self._guard.traceback end

---An error that this world raised, with its traceback if a script's.
---@param fault any
---@return string
function World:_explain(fault)
  local traceback = rawequal(fault, self._guard.fault) and self:traceback() or ""
  return tostring(fault) .. (traceback ~= "" and "\n" .. traceback or "")
end

---Ends every behaviour and frees the world. It may be called twice.
function World:destroy()
  refuseFromScript(self, "destroy")
  local guard, recorder = self._guard, self._recorder
  if recorder then recorder:stop() end
  self._behaviours:detachAll()
  self:_release()
  guard:settle()
end

return World
