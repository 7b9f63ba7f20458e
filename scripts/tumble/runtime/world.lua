-- The core's world with a tick, behaviours, events and timers. All else attaches to it through hooks: see game.lua.
local CoreWorld = require "tumble.ffi.world"
local Events = require "tumble.runtime.events"
local GameSettings = require "tumble.runtime.game_settings"
local Hooks = require "tumble.runtime.hooks"
local Input = require "tumble.input"
local Pacer = require "tumble.time.pacer"
local Pipeline = require "tumble.runtime.pipeline"
local Recent = require "tumble.util.recent"
local Scene = require "tumble.runtime.scene"
local Scripting = require "tumble.runtime.scripting"
local Snapshots = require "tumble.runtime.snapshots"
local Systems = require "tumble.runtime.systems"
local bound = require "tumble.util.bound"
local copy = require "tumble.util.shallow_copy"
local coreTick = require "tumble.ffi.tick"
local errors = require "tumble.ffi.errors"
local excerpt = require "tumble.runtime.excerpt"
local heap = require "tumble.ffi.heap"
local prediction = require "tumble.runtime.prediction"
local schema = require "tumble.ffi.schema"
local settings = require "tumble.runtime.settings"
local subscriptions = require "tumble.runtime.subscriptions"

local expect = errors.expect

local STEP_UNTIL_LIMIT = 600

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
---@field saves tumble.Saves
---@field ui tumble.Ui
---@field scene? string the path of the current scene, from the game's folder
---@field sceneData table what `loadScene` passed to it
---@field hasQuit boolean
---@field package _settings table holds the public fields, so that assigning can be checked
---@field package _scripts tumble.Scripting
---@field package _sceneState tumble.Scene
---@field package _gameSettings tumble.GameSettings
---@field package _systems tumble.Systems
---@field package _pacer tumble.Pacer
---@field package _hooks tumble.Hooks
---@field package _changes tumble.Change[] made from outside since the last tick
---@field package _repeats boolean what is running now will run again in a replay, and so is not among those
---@field package _warned table<string, boolean>|false
---@field package _output { onWarning?: fun(message: string), printed: tumble.Recent }
---@field package _ownFields table<string, true> the names of those that it had before any script ran
---@field package _snapshots tumble.Snapshots
---@field package _isRuntime true
local World = setmetatable({}, { __index = CoreWorld })
World.burst = require("tumble.ffi.world.burst").burst
World.burst3D = require("tumble.ffi.world.burst").burst3D

---@param self tumble.World
---@param change tumble.Change
local function note(self, change)
  if not self._repeats then table.insert(self._changes, change) end
end

World._note = note

---@param name string
---@param value any
function World:_changeSetting(name, value)
  local before, repeats = self._settings[name], self._repeats
  if value == before then return end
  self._settings[name] = value
  note(self, { [name] = value })
  if name ~= "strategy" then return end
  self._repeats = true
  self._scripts.events:emit("strategyChange", { from = before, to = value })
  self._repeats = repeats
  self._scripts.guard:settle()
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
  if name == "strategy" and self._pacer.governor then self._pacer.governor:choose(value) end
  if type(value) == "table" then
    self._settings[name] = value
  else
    self:_changeSetting(name, value)
  end
end

---Compiled code holds on to the functions that it calls, and through them to their worlds, however long ago those
---were dropped.
local function releaseOlderWorlds() jit.flush() end

---@class tumble.Opening
---@field path? string a game's folder or a scene file, in place of `root` and `game`
---@field root? string
---@field game? table in the form of game.json
---@field scene? string to load, from the game's folder
---@field seed? number
---@field isInert? boolean for a world that is only looked at
---@field lender? tumble.World for a scratch world, which reads that one's files

---@param options tumble.Opening
---@return tumble.CoreWorld
local function openCore(options)
  if options.path then return CoreWorld._open(options.path) end
  -- Extensions may hold what Lua cannot hand back, such as a list with a null in it.
  local game = copy(options.game or {})
  game.extensions = nil
  return CoreWorld._configure(options.root or ".", game)
end

---A world that has yet to `_begin`, so that hooks can be added first.
---@param options tumble.Opening
---@param class? table has the methods of World, and more
---@return tumble.World
function World._new(options, class)
  local core = openCore(options)
  if not options.lender and not options.isInert then releaseOlderWorlds() end
  local values = setmetatable(settings.defaults(core.game.window or {}), { __index = class or World })
  values.game, values.root, core.game, core.root = core.game, core.root, nil, nil
  values.tick, values.time, values.dt = 0, 0, coreTick.length(core)
  values.scene, values.sceneData, values.hasQuit = options.scene, {}, false
  local self = setmetatable(core, { __index = values, __newindex = assign }) --[[@as tumble.World]]
  if options.lender then self:_borrowFiles(options.lender) end
  if options.isInert then self:_allowMissingFiles() end
  self._settings, self._repeats, self._changes, self._isRuntime = values, false, {}, true
  self._warned, self._output = not options.lender and {}, heap.exempt { printed = Recent.new() }
  self._hooks, self._pacer = Hooks.new(), Pacer.new(self)
  self._gameSettings = GameSettings.new(self, self._pacer)
  values.input = Input.new(self, function(change) note(self, change) end)
  self._scripts = Scripting.new(self, options.isInert or false)
  self._snapshots = Snapshots.new(self, self._scripts.modules.chunks)
  self._listener = self._scripts:listener(self._hooks)
  self._sceneState = Scene.new(self._scripts, function(path) values.scene = path end)
  self._systems = Systems.install(self._scripts, self._pacer)
  self:seed(options.seed or 1)
  return self
end

---Loads its actions and its scene. If either has faults, it frees the world and raises them all.
---@param options tumble.Opening
function World:_begin(options)
  local faults = {}
  self._ownFields = heap.exempt { _ownFields = true }
  for name in pairs(self) do
    self._ownFields[name] = true
  end
  local ok, fault = pcall(self._scripts.loadActions, self._scripts)
  if not ok then faults[1] = tostring(fault) end
  if options.scene then
    faults[#faults + 1] = self._sceneState:add(options.scene)
  else
    faults[#faults + 1] = self:_adopt()
  end
  if #faults > 0 then
    self:_release()
    error(table.concat(faults, "\n"), 0)
  end
  if options.path then self._sceneState:nameFirst(options.path) end
end

---@param name tumble.HookName
---@param hook function
---@return fun() remove
function World:_hook(name, hook) return self._hooks:add(name, hook) end

---@param name tumble.HookName
---@param a? any
---@param b? any
---@return string? fault
function World:_tell(name, a, b) return self._hooks:call(name, a, b) end

---Sets a field that scripts can read, and that the World itself never does.
---@param name "sound"|"progress"|"saves"|"ui"
---@param part table
function World:_provide(name, part) self._settings[name] = part end

---@return tumble.Scripting
function World:_scripting() return self._scripts end

---@return tumble.Scene
function World:_scene() return self._sceneState end

---Takes on entities that the core has made.
---@param roots? tumble.Entity[] all of them if left out
---@return string? faults
function World:_adopt(roots)
  local faults = self._hooks:call("entitiesAdded", roots)
  if faults then return faults end
  local scripted = self:_having("Script", roots)
  return scripted[1] and self._scripts.behaviours:attach(scripted)
end

---Does for one of its traits what a script's write to it would.
---@param entity tumble.Entity
---@param trait string
function World:_followTrait(entity, trait) self._listener.changed(entity, trait) end

---Applies what has been written to `world.game`.
function World:_followGame() self._gameSettings:follow() end

---@param game table from `_readGame`
---@param source ffi.cdata* from the same
function World:_applyGame(game, source) self._gameSettings:apply(game, source) end

---Writes the game's settings, with the layer matrix as it is now.
---@param path? string "game.json"
function World:saveGame(path)
  self._gameSettings:follow(true)
  CoreWorld.saveGame(self, path)
end

---Writes the current state as a scene. If that is the current scene, later edits to it apply to what was written.
---@param path string absolute, or relative to the game's folder
function World:save(path)
  CoreWorld.save(self, path)
  self._sceneState:followSave(path)
end

---@param repeats boolean what runs from now on will run again in a replay, so its changes need no noting
---@return boolean before
function World:_setRepeating(repeats)
  local before = self._repeats
  self._repeats = repeats
  return before
end

---Hands the hooks what has been done from outside since it was last called.
function World:_takeChanges()
  local changes = self._changes
  if not changes[1] then return end
  self._changes = {}
  self._hooks:call("changesTaken", changes)
end

---@return tumble.Change[]? changes that the next tick will take, if there are any so far
function World:_pendingChanges() return self._changes[1] and self._changes or nil end

---@return boolean
function World:_isInScript() return self._scripts.guard.depth > 0 end

---@param call string
function World:_refuseFromScript(call)
  if self:_isInScript() then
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

---@param self tumble.World
local function runPipeline(self)
  local scripts = self._scripts
  self._settings.time = scripts.timers:advance() * self.dt
  coreTick.begin(self)
  scripts.pipeline:run(scripts.guard, self, self.dt)
  coreTick.finish(self)
end

---The core does not hear of a paused tick, so all that it times stands still.
---@param self tumble.World
local function runPaused(self)
  self.input:_sample()
  self._hooks:call("inputSampled")
  self._scripts.behaviours:start()
  self._scripts.tweens:advance(true)
  self._scripts.behaviours:callAll("pausedUpdate", self.dt)
end

---@param self tumble.World
---@param count integer
local function predictTicks(self, count)
  for _ = 1, count do
    self._settings.tick, self._settings.time = self.tick + 1, self._scripts.timers:advance() * self.dt
    prediction.step(self)
  end
end

---Runs whole ticks. If a script fails, its tick is finished first, and then its error is raised.
---@param count? integer 1
function World:step(count)
  count = count or 1
  expectTicks(count, "step", "the count")
  if self._scripts.isPredicting then return predictTicks(self, count) end
  self:_refuseFromScript("step")
  for _ = 1, count do
    self:_followGame()
    self:_takeChanges()
    self._hooks:call("tickBegan")
    self._settings.tick, self._repeats = self.tick + 1, true
    if self.paused then
      self._scripts.guard:call(runPaused, self)
    else
      runPipeline(self)
    end
    self._sceneState:changeIfAsked()
    coreTick.catchUp(self)
    self._repeats = false
    self._hooks:call("tickEnded")
    self._scripts.guard:settle()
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
  local alpha = self._pacer:advance(passed)
  return alpha, self.tick - before
end

---A copy of the whole game as it is between two ticks, scripts included.
---@return tumble.Snapshot
function World:snapshot()
  self:_refuseFromScript("snapshot")
  return self._snapshots:take()
end

---Makes the game as it was at one of its snapshots, which can be used again.
---@param snapshot tumble.Snapshot
function World:restore(snapshot)
  self:_refuseFromScript("restore")
  self._snapshots:check(snapshot)
  self._hooks:call("diverged", "the world was restored")
  local before = self.tick
  self._snapshots:restore(snapshot)
  self._hooks:call("restored", before)
end

---Calls `fn`, in which `step` runs physics alone, and then makes all as it was.
---@param fn fun(world: tumble.World): ...
---@return any ... what `fn` returns
function World:predict(fn)
  expect(fn, "function", "predict", "its argument")
  return prediction.run(self, self._snapshots, fn)
end

---@return table clock for a saved game
function World:_describeClock()
  return { tick = self.tick, played = self._scripts.timers.ticks, skipped = self._systems.skipped }
end

---Raises an error if a value is not one that it could have had.
---@param clock table from `_describeClock`
---@param values table of some of the fields that scripts may assign
function World:_resumeClock(clock, values)
  for _, name in ipairs { "tick", "played", "skipped" } do
    expectTicks(clock[name], "the clock", name)
  end
  for _, name in ipairs { "strategy", "timeScale", "paused", "cursor" } do
    local fault = settings.faults[name](values[name])
    if fault then error(fault, 0) end
    self._settings[name] = values[name]
  end
  self._settings.tick, self._settings.time = math.min(clock.tick, 2 ^ 40), clock.played * self.dt
  self._scripts.timers.ticks, self._systems.skipped = math.min(clock.played, 2 ^ 40), clock.skipped % 2
  if self._pacer.governor then self._pacer.governor:choose(self.strategy) end
end

---@param name string
---@return boolean isOwn false for a field that a script has added, or could
function World:_isOwnField(name)
  return self._ownFields[name] or self._settings[name] ~= nil or name == "scene"
end

---@return tumble.Snapshots
function World:_snapshotter() return self._snapshots end

local iteratorOf = bound.define("each", function(state)
  local list, name = state.list, state.name
  local entity
  repeat
    state.place = state.place + 1
    entity = list[state.place]
  until not entity or (entity.alive and entity[name])
  return entity, entity and entity[name]
end)

---Iterates in creation order over the entities that have a trait now, and still do when their turn comes.
---@param name string
---@return fun(): tumble.Entity?, table? next gives the entity and its view of the trait
function World:each(name)
  schema.trait(name, "each")
  return (iteratorOf { list = self:_having(name), name = name, place = 0 })
end

---Replaces every entity, at the end of this tick. A broken scene is an error here, and changes nothing.
---@param path string a scene or a Tiled map, from the game's folder
---@param data? table becomes `sceneData`
function World:loadScene(path, data)
  errors.expect(path, "string", "loadScene", "the path")
  errors.expect(data or {}, "table", "loadScene", "the data")
  self._sceneState:ask(path, data or {})
end

---Ends `tumble run` after this tick.
function World:quit()
  if self.hasQuit then return end
  self._settings.hasQuit = true
  self:_journal("quit", nil)
end

---@param event string one from physics, or one that the game emits
---@param handler fun(a: any, b: tumble.Entity, contact: tumble.Contact) a game's own event passes only its data
---@return fun() unsubscribe
function World:on(event, handler)
  return (subscriptions.note(self._sceneState:tie(self._scripts.events:subscribe(nil, event, handler))))
end

---Names a function for OnCollision traits to run.
---@param name string
---@param action fun(context: tumble.ActionContext)
function World:action(name, action)
  expect(name, "string", "action", "the name")
  expect(action, "function", "action", "the second argument")
  self._scripts.events.actions[name] = action
end

---Runs `update` in every tick, after the built-in work of the same priority.
---@param system { priority?: number, update: fun(world: tumble.World, dt: number), name?: string }
---@return fun() remove
function World:system(system)
  errors.checkOptions(system, { priority = true, update = true, name = true }, "system")
  expect(system.priority or Pipeline.GAME, "number", "system", "priority")
  if system.priority ~= system.priority then errors.fail("system: priority must be a number, not nan") end
  expect(system.update, "function", "system", "update")
  local stage = self._scripts.pipeline:add(system.priority or Pipeline.GAME, system.update)
  return (subscriptions.note(self._sceneState:tie(stage)))
end

---As `self:tween`, for code that is in no behaviour.
---@param target table
---@param fields table
---@param seconds number
---@param options? tumble.TweenOptions
---@return fun() cancel
function World:tween(target, fields, seconds, options)
  local tween = self._scripts.tweens:start(nil, target, fields, seconds, options)
  return (subscriptions.note(self._sceneState:tie(tween)))
end

---The journal, oldest first. It keeps the latest 131,072 events.
---@param type? string
---@return tumble.JournalEntry[]
function World:events(type)
  if type ~= nil then Events.checkName(type, "events") end
  return self._scripts.events.journal:list(type)
end

---Journals an event of the game's own, and calls its handlers at once.
---@param type string
---@param data? any
---@param ... any reach the handlers after `data`, and are left out of the journal
function World:emit(type, data, ...)
  self._scripts.events:emit(type, data, ...)
  self._scripts.guard:settle()
end

---Adds to the journal, and calls no handler.
---@param type string
---@param fields? table
function World:_journal(type, fields) self._scripts.events.journal:addOwn(self.tick, type, fields) end

---@param onWarning fun(message: string) takes each from now on, in place of the journal and the terminal
function World:_divertWarnings(onWarning) self._output.onWarning = onWarning end

---@param message string
function World:_warn(message)
  local output = self._output
  if self._scripts.isPredicting then return end
  if output.onWarning then return output.onWarning(message) end
  self:_journal("warning", { message = message })
  if not output.printed:note(self.tick .. message) then io.stderr:write("warning: ", message, "\n") end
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
function World:traceback() return self._scripts.guard.traceback end

---An error that this world raised, with its traceback if a script's.
---@param fault any
---@return string
function World:_explain(fault)
  local traceback = rawequal(fault, self._scripts.guard.fault) and self:traceback() or ""
  return tostring(fault) .. (traceback ~= "" and "\n" .. traceback or "")
end

---Ends every behaviour and frees the world. It may be called twice.
function World:destroy()
  self:_refuseFromScript("destroy")
  local scripts = self._scripts
  self._hooks:call("diverged")
  scripts.behaviours:detachAll()
  self._hooks:call("ended")
  self:_release()
  if not scripts.isInert then releaseOlderWorlds() end
  scripts.guard:settle()
end

return World
