-- A running game: the core's world, with the tick and everything that scripts hang on it.
local Behaviours = require "tumble.runtime.behaviours"
local Clock = require "tumble.time.clock"
local CoreWorld = require "tumble.ffi.world"
local Events = require "tumble.runtime.events"
local Governor = require "tumble.time.governor"
local Graphics = require "tumble.player.graphics"
local Guard = require "tumble.runtime.guard"
local Input = require "tumble.input"
local Modules = require "tumble.runtime.modules"
local Pipeline = require "tumble.runtime.pipeline"
local Progress = require "tumble.progress"
local Recorder = require "tumble.recording.recorder"
local Sound = require "tumble.player.sound"
local Timers = require "tumble.runtime.timers"
local Watchdog = require "tumble.reload.watchdog"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local gameSettings = require "tumble.runtime.game_settings"
local hooks = require "tumble.runtime.hooks"
local realTime = require "tumble.ffi.real_time"
local settings = require "tumble.runtime.settings"
local sources = require "tumble.ffi.sources"
local subscriptions = require "tumble.runtime.subscriptions"
local systems = require "tumble.runtime.systems"
local C = require("tumble.ffi.library").C

local expect = errors.expect

---@class tumble.World: tumble.CoreWorld
---@field tick integer ticks run so far; during a tick, its number
---@field time number seconds of play so far, without pauses
---@field dt number the length of a tick, in seconds
---@field timeScale number scales `advance`
---@field paused boolean a tick only reads input and calls `pausedUpdate`
---@field strategy tumble.Strategy how often physics runs
---@field fullscreen boolean
---@field cursor tumble.Cursor
---@field input tumble.Input
---@field sound tumble.Sound
---@field progress tumble.Progress
---@field _gameInForce tumble.GameInForce
---@field _playedTicks integer
---@field _settings table holds the public fields, so that assigning can be checked
---@field _clock tumble.Clock
---@field _now fun(): number real time, which only the governor hears of
---@field _governor tumble.Governor|false
---@field _physicsSeconds number of the last tick, if there is a governor
---@field _skipped integer ticks that the next physics step must make up
---@field _firstSeed number
---@field _repeats boolean what is running now will run again in a replay, and so needs no recording
---@field _changes tumble.Change[] made from outside since the last tick
---@field _recorder tumble.Recorder|false
---@field _warned table<string, boolean>|false
---@field _isDrawing boolean
---@field _isInert boolean its behaviours never run
---@field _watchdog tumble.Watchdog|false
---@field _subscriber tumble.Subscriber|false to which new handlers, systems and timers are noted
---@field _guard tumble.Guard
---@field _pipeline tumble.Pipeline
---@field _modules tumble.Modules
---@field _timers tumble.Timers
---@field _events tumble.Events
---@field _behaviours tumble.Behaviours
local World = setmetatable({}, { __index = CoreWorld })
local METATABLE = { __index = World }

for _, part in ipairs {
  require "tumble.runtime.stepping",
  require "tumble.reload.methods",
  (require "tumble.runtime.scenes"),
} do
  for name, method in pairs(part) do
    World[name] = method
  end
end
World.burst = require "tumble.ffi.burst"

local WORLD_OPTIONS =
  { seed = true, root = true, layers = true, ignore = true, input = true, tickRate = true, progress = true }

---@param self tumble.World
---@param change tumble.Change
local function note(self, change)
  if not self._repeats then table.insert(self._changes, change) end
end

---@param name string
---@param value any
function World:_changeSetting(name, value)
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
  if settings.READ_ONLY[name] then
    errors.fail("world: %s cannot be assigned; %s", name, settings.READ_ONLY[name])
  elseif not settings.faults[name] then
    local meant = errors.typoOf(name, settings.NAMES)
    if meant then self:_warnOnce(('world: "%s" does nothing (did you mean "%s"?)'):format(name, meant)) end
    rawset(self, name, value)
    return
  end
  local fault = settings.faults[name](value)
  if fault then errors.fail("world: %s", fault) end
  if name == "strategy" and self._governor then self._governor:choose(value) end
  if type(value) == "table" then
    self._settings[name] = value
  else
    self:_changeSetting(name, value)
  end
end

---Applies what has been written to `world.game`.
function World:_followGame() gameSettings.follow(self) end

---Writes the game's settings, with the layer matrix as it is now.
---@param path? string "game.json"
function World:saveGame(path)
  gameSettings.follow(self, true)
  CoreWorld.saveGame(self, path)
end

function World:_loadActions()
  if self._isInert or not self._modules:exists("actions.lua") then return end
  local actions = self._modules:load("actions.lua")
  if type(actions) ~= "table" then error("actions.lua: must end by returning a table of functions", 0) end
  for _, name in ipairs(errors.namesIn(actions)) do
    if type(actions[name]) == "function" then self:action(name, actions[name]) end
  end
end

---@class tumble.Opening
---@field seed? number
---@field progress? table|string
---@field isInert? boolean for a world that is only looked at
---@field interrupted? tumble.Interrupted lets a script that is stuck be stopped
---@field root? string this and the rest are for `_open` alone
---@field game? table in the form of game.json
---@field scene? string
---@field sources? table<string, string> texts to use in place of the disk's, by path
---@field lender? tumble.World for a scratch world, which reads that one's files

---Compiled code holds on to the functions that it calls, and through them to their worlds, however long ago those
---were dropped.
local function releaseOlderWorlds() jit.flush() end

---@param core tumble.CoreWorld
---@param options tumble.Opening
---@return tumble.World
local function start(core, options)
  if not options.lender and not options.isInert then releaseOlderWorlds() end
  local seed, progress = options.seed, options.progress
  local values = setmetatable(settings.defaults(core.game.window or {}), METATABLE)
  values.game, values.root, core.game, core.root = core.game, core.root, nil, nil
  values.tick, values.time, values.dt = 0, 0, C.tb_world_tick_length(core._handle)
  values.scene, values.sceneData, values.hasQuit = options.scene, {}, false
  local self = setmetatable(core, { __index = values, __newindex = assign }) --[[@as tumble.World]]
  self._settings, self._gameInForce = values, gameSettings.remember(values.game, values.game)
  self._clock, self._now, self._skipped = Clock.new(), realTime, 0
  self._governor, self._physicsSeconds = self.game.adaptive == true and Governor.new(self.dt), 0
  self._firstSeed, self._repeats, self._changes, self._recorder = seed or 1, false, {}, false
  self._isDrawing, self._subscriber, self._reloader, self._maps = false, false, false, false
  values.input = Input.new(self, function(change) note(self, change) end)
  values.sound, values.progress, self._playedTicks = Sound.new(self), Progress.new(self), 0
  self._nextScene, self._sceneEndings = false, {}
  self._sceneTick, self._isInert, self._warned = 0, options.isInert or false, not options.lender and {}
  self._sceneHandles = CoreWorld._handles(C.tb_world_with_trait(self._handle, C.TB_TRANSFORM))
  self._guard, self._pipeline, self._hooks = Guard.new(), Pipeline.new(), hooks.new(self)
  self._watchdog = options.interrupted and Watchdog.new(self._guard, options.interrupted) or false
  self._modules, self._timers = Modules.new(self), Timers.new(self)
  self._events, self._behaviours = Events.new(self), Behaviours.new(self)
  systems.install(self)
  self:seed(seed or 1)
  if progress then self.progress:_open(progress) end

  local faults = {}
  local ok, fault = pcall(self._loadActions, self)
  if not ok then faults[1] = tostring(fault) end
  if options.scene then
    faults[#faults + 1] = self:_addScene(options.scene)
  else
    faults[#faults + 1] = hooks.adoptScene(self)
  end
  if #faults > 0 then
    self:_release()
    error(table.concat(faults, "\n"), 0)
  end
  return self
end

---A world from parts that need not be on the disk.
---@param options tumble.Opening
---@return tumble.World
function World._open(options)
  -- Extensions may hold what Lua cannot hand back, such as a list with a null in it.
  local game = copy(options.game or {})
  game.extensions = nil
  local core = CoreWorld._configure(options.root or ".", game)
  if options.lender then C.tb_world_borrow_files(core._handle, options.lender._handle) end
  if options.isInert then C.tb_world_allow_missing_files(core._handle) end
  for path, text in pairs(options.sources or {}) do
    sources.set(core, path, text)
  end
  if not options.isInert and not options.lender then sources.read(core, "game.json") end
  return (start(core, options))
end

---Loads a scene into a world of its own, so that this one runs no risk.
---@param path string
---@return string? faults
function World:_tryScene(path)
  local trial = World._open {
    root = self.root,
    game = { layers = self.game.layers },
    lender = self,
    interrupted = self._watchdog and self._watchdog.interrupted or nil,
  }
  local faults = trial:_addScene(path)
  trial:_release()
  return faults
end

---@class tumble.WorldOptions
---@field seed? number
---@field progress? table|string what the player has saved, or the file that keeps it
---@field root? string the game's folder
---@field layers? string[] this and the rest are as in game.json
---@field ignore? string[][]
---@field input? table
---@field tickRate? number

---An empty world.
---@param options? tumble.WorldOptions
---@return tumble.World
function World._create(options)
  options = options or {}
  errors.checkOptions(options, WORLD_OPTIONS, "tumble.world")
  expect(options.root or ".", "string", "tumble.world", "root")
  local game =
    { layers = options.layers, ignore = options.ignore, input = options.input, tickRate = options.tickRate }
  return (
    start(
      CoreWorld._configure(options.root or ".", game),
      { seed = options.seed, progress = options.progress }
    )
  )
end

---A world from a game's folder or a scene file. The error lists every fault that was found.
---@param path string
---@param options? { seed?: number, progress?: table|string }
---@return tumble.World
function World._loadGame(path, options)
  expect(path, "string", "tumble.load", "the path")
  options = options or {}
  errors.checkOptions(options, { seed = true, progress = true }, "tumble.load")
  return (World._load(path, options))
end

---@param path string
---@param options tumble.Opening
---@return tumble.World
function World._load(path, options)
  local world = start(CoreWorld._open(path), options)
  world:_nameFirstScene(path)
  return world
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

---For what a replay could not do again.
---@param reason string
function World:_endRecording(reason)
  if not self._recorder then return end
  self._recorder:stop()
  self:_warn(("the recording ends at tick %d, since %s"):format(self.tick, reason))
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
---@param g? table with none, it needs no window
---@return table[]? drawn what would have been drawn, if there is no `g`
function World:draw(g)
  local drawn
  if g == nil then
    g, drawn = Graphics.headless(self)
  end
  self._isDrawing = true
  self._behaviours:callAll("draw", g, Graphics.reset)
  self._isDrawing = false
  self._guard:settle()
  return drawn
end

---@param event string one from physics, or one that the game emits
---@param handler fun(a: any, b: tumble.Entity, contact: tumble.Contact) a game's own event passes only its data
---@return fun() unsubscribe
function World:on(event, handler)
  local cancel = self:_tieToScene(self._events:subscribe(nil, event, handler))
  return (subscriptions.note(self, "world:on " .. event, handler, cancel))
end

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
  if system.priority ~= system.priority then errors.fail("system: priority must be a number, not nan") end
  expect(system.update, "function", "system", "update")
  local remove = self:_tieToScene(self._pipeline:add(system.priority or Pipeline.GAME, system.update))
  return (subscriptions.note(self, "world:system", system.update, remove))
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
---@param ... any reach the handlers after `data`, and are left out of the journal
function World:emit(type, data, ...)
  self._events:emit(type, data, ...)
  self._guard:settle()
end

---@param message string
function World:_warn(message)
  self._events.journal:addOwn(self.tick, "warning", { message = message })
  io.stderr:write("warning: ", message, "\n")
end

---A scratch world keeps quiet, since the one that it serves will meet the same files.
---@param message string
---@param entity? tumble.Entity the first that it is true of
function World:_warnOnce(message, entity)
  if not self._warned or self._warned[message] then return end
  self._warned[message] = true
  self:_warn(entity and ('entity "%s": %s'):format(entity.id, message) or message)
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
  self:_refuseFromScript("destroy")
  local guard, recorder, isInert = self._guard, self._recorder, self._isInert
  if recorder then recorder:stop() end
  self._behaviours:detachAll()
  self.progress:_close()
  self:_release()
  if not isInert then releaseOlderWorlds() end
  guard:settle()
end

return World
