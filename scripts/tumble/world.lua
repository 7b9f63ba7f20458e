-- A running game: the core's world, with the tick and everything that scripts hang on it.
local Behaviours = require "tumble.behaviours"
local CoreWorld = require "tumble.ffi.world"
local Events = require "tumble.events"
local Guard = require "tumble.guard"
local Input = require "tumble.input"
local Modules = require "tumble.modules"
local Pipeline = require "tumble.pipeline"
local Timers = require "tumble.timers"
local animator = require "tumble.animator"
local characters = require "tumble.characters"
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local expect = errors.expect

---@class tumble.World: tumble.CoreWorld
---@field tick integer ticks run so far; during a tick, its number
---@field dt number the length of a tick, in seconds
---@field timeScale number scales `advance`
---@field input tumble.Input
---@field _owed number the part of a tick that `advance` has not yet run
---@field _guard tumble.Guard
---@field _pipeline tumble.Pipeline
---@field _modules tumble.Modules
---@field _timers tumble.Timers
---@field _events tumble.Events
---@field _behaviours tumble.Behaviours
local World = setmetatable({}, { __index = CoreWorld })
local METATABLE = { __index = World }

local MOST_TICKS_A_FRAME = 6
local WORLD_OPTIONS =
  { seed = true, root = true, layers = true, ignore = true, input = true, tickRate = true }

---@param self tumble.World
local function reportWarnings(self)
  local warning = C.tb_world_next_warning(self._handle)
  while warning ~= nil do
    local message = ffi.string(warning)
    self._events.journal:addOwn(self.tick, "warning", { message = message })
    io.stderr:write("warning: ", message, "\n")
    warning = C.tb_world_next_warning(self._handle)
  end
end

---@param self tumble.World
---@param dt number
local function runGame(self, dt)
  self._behaviours:start()
  self._events:deliver()
  self._timers:fireDue(self._guard)
  self._behaviours:start()
  self._behaviours:callAll("update", dt)
end

---@param self tumble.World
local function runPhysics(self)
  self._behaviours:start()
  self._events:record(C.tb_physics_step(self._handle, 1))
  reportWarnings(self)
end

---@param self tumble.World
---@return tumble.Hooks
local function hooksFor(self)
  return {
    spawned = function(scripted) return self._behaviours:attach(scripted) end,
    changed = function(entity, trait, field)
      if trait == "Script" then self._behaviours:refresh(entity, field) end
    end,
    ending = function(entity)
      self._behaviours:detach(entity)
      self._events:forget(entity)
    end,
    ended = function() self._guard:settle() end,
    subscribe = function(entity, event, handler) return (self._events:subscribe(entity, event, handler)) end,
    scriptOf = function(entity) return self._behaviours:instanceOf(entity) end,
  }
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
  local self = setmetatable(core, METATABLE) --[[@as tumble.World]]
  self.tick, self.dt, self.timeScale, self._owed = 0, C.tb_world_tick_length(self._handle), 1, 0
  self.input = Input.new(self.game.input)
  self._guard, self._pipeline, self._hooks = Guard.new(), Pipeline.new(), hooksFor(self)
  self._modules, self._timers = Modules.new(self), Timers.new(self)
  self._events, self._behaviours = Events.new(self), Behaviours.new(self)
  self._pipeline:add(Pipeline.INPUT, function() self.input:_sample() end)
  self._pipeline:add(Pipeline.INPUT, characters.routeInput)
  self._pipeline:add(Pipeline.GAME, runGame)
  self._pipeline:add(Pipeline.ANIMATION, animator.update)
  self._pipeline:add(Pipeline.PHYSICS, runPhysics)
  self:seed(seed or 1)

  local faults = {}
  local ok, fault = pcall(loadActions, self)
  if not ok then faults[1] = tostring(fault) end
  faults[#faults + 1] =
    self._behaviours:attach(self:_proxies(C.tb_world_with_trait(self._handle, C.TB_SCRIPT)))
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
  local settings =
    { layers = options.layers, ignore = options.ignore, input = options.input, tickRate = options.tickRate }
  return (start(CoreWorld._configure(options.root or ".", settings), options.seed))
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

---Runs whole ticks. If a script fails, its tick is finished first, and then its error is raised.
---@param count? integer 1
function World:step(count)
  count = count or 1
  expect(count, "number", "step", "the count")
  if count % 1 ~= 0 or count < 0 then
    errors.fail("step: the count must be a whole number of ticks, not %s", count)
  end
  refuseFromScript(self, "step")
  for _ = 1, count do
    self.tick = self.tick + 1
    C.tb_world_begin_tick(self._handle)
    self._pipeline:run(self._guard, self, self.dt)
    C.tb_physics_catch_up(self._handle)
    C.tb_world_end_tick(self._handle)
    self._guard:settle()
  end
end

---Runs the ticks that are due after `seconds` of real time. Time beyond six ticks is dropped, so a slow
---machine slows the game down instead of falling ever further behind.
---@param seconds number
---@return number alpha the part of a tick left over, to draw with
---@return integer ticks
function World:advance(seconds)
  expect(seconds, "number", "advance", "seconds")
  expect(self.timeScale, "number", "advance", "world.timeScale")
  local more = seconds * self.timeScale / self.dt
  if seconds < 0 or self.timeScale < 0 or more ~= more or more == math.huge then
    errors.fail(
      "advance: seconds and world.timeScale must be finite and 0 or more, not %s and %s",
      seconds,
      self.timeScale
    )
  end
  -- Frames that add up to a whole tick must not fall short of it by a rounding error.
  local due = math.floor(self._owed + more + 1e-9)
  self._owed = math.max(self._owed + more - due, 0)
  due = math.min(due, MOST_TICKS_A_FRAME)
  self:step(due)
  return self._owed, due
end

---Calls each behaviour's `draw`, outside the tick.
---@param g table
function World:draw(g)
  self._behaviours:callAll("draw", g)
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

---Ends every behaviour and frees the world. It may be called twice.
function World:destroy()
  refuseFromScript(self, "destroy")
  local guard = self._guard
  self._behaviours:detachAll()
  self:_release()
  guard:settle()
end

return World
