-- The world that games are given: a World with maps, sound, saving, drawing, recording and reloading attached.
local Builders = require "tumble.importers.builders"
local Graphics = require "tumble.player.graphics"
local Progress = require "tumble.progress"
local Recorder = require "tumble.recording.recorder"
local Revisions = require "tumble.reload.revisions"
local Saves = require "tumble.saves"
local Sound = require "tumble.player.sound"
local Ui = require "tumble.ui"
local Watchdog = require "tumble.reload.watchdog"
local World = require "tumble.runtime.world"
local assets = require "tumble.ffi.assets"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local passes = require "tumble.player.passes"
local recording = require "tumble.recording"
local sources = require "tumble.ffi.sources"

local expect = errors.expect

---@class tumble.Game: tumble.World
---@field package _firstSeed number
---@field package _builders tumble.Builders
---@field package _watchdog tumble.Watchdog|false
---@field package _revisions tumble.Revisions
---@field package _tools { recorder?: tumble.Recorder, reloader?: tumble.Reloader, jumps?: integer } in no snapshot
local Game = setmetatable(copy(World), getmetatable(World)) -- a copy, so that a method is found no later

local WORLD_OPTIONS = {
  seed = true,
  root = true,
  layers = true,
  ignore = true,
  input = true,
  tickRate = true,
  progress = true,
  saves = true,
}

---@class tumble.GameOpening: tumble.Opening
---@field progress? table|string
---@field saves? string
---@field interrupted? tumble.Interrupted lets a script that is stuck be stopped
---@field sources? table<string, string> texts to use in place of the disk's, by path

---@type fun(options: tumble.GameOpening, followsGameFile?: boolean): tumble.Game
local open

---Loads a scene into a world of its own, so that this one runs no risk.
---@param self tumble.Game
---@param path string
---@param interrupted? tumble.Interrupted
---@return string? faults
local function tryScene(self, path, interrupted)
  local trial =
    open { root = self.root, game = { layers = self.game.layers }, lender = self, interrupted = interrupted }
  local faults = trial:_scene():add(path)
  trial:_release()
  return faults
end

function open(options, followsGameFile)
  local self = World._new(options, Game) --[[@as tumble.Game]]
  local interrupted = options.interrupted
  for path, text in pairs(options.sources or {}) do
    sources.set(self, path, text)
  end
  if followsGameFile then sources.read(self, "game.json") end
  self._firstSeed, self._tools = options.seed or 1, heap.exempt {}
  self._builders, self._revisions = Builders.attach(self), Revisions.new(self)
  self._watchdog = interrupted and Watchdog.attach(self, interrupted) or false
  Sound.attach(self)
  Progress.attach(self)
  Saves.attach(self)
  Ui.attach(self)
  self:_hook("sceneAsked", function(path) return tryScene(self, path, interrupted) end)
  if options.progress then self.progress:_open(options.progress) end
  if options.saves then self.saves:_open(options.saves) end
  self:_begin(options)
  return self
end

---A world from a path, or from parts that need not be on the disk.
---@param options tumble.GameOpening
---@return tumble.Game
function Game._open(options) return (open(options, not options.path and not options.isInert)) end

---@class tumble.WorldOptions
---@field seed? number
---@field progress? table|string what the player has saved, or the file that keeps it
---@field saves? string the folder of saved games, which are else kept in memory
---@field root? string the game's folder
---@field layers? string[] this and the rest are as in game.json
---@field ignore? string[][]
---@field input? table
---@field tickRate? number

---An empty world.
---@param options? tumble.WorldOptions
---@return tumble.Game
function Game._create(options)
  options = options or {}
  errors.checkOptions(options, WORLD_OPTIONS, "tumble.world")
  expect(options.root or ".", "string", "tumble.world", "root")
  local game =
    { layers = options.layers, ignore = options.ignore, input = options.input, tickRate = options.tickRate }
  return (
    open {
      root = options.root,
      game = game,
      seed = options.seed,
      progress = options.progress,
      saves = options.saves,
    }
  )
end

---A world from a game's folder or a scene file. The error lists every fault that was found.
---@param path string
---@param options? { seed?: number, progress?: table|string, saves?: string }
---@return tumble.Game
function Game._load(path, options)
  expect(path, "string", "tumble.load", "the path")
  options = options or {}
  errors.checkOptions(options, { seed = true, progress = true, saves = true }, "tumble.load")
  return (open { path = path, seed = options.seed, progress = options.progress, saves = options.saves })
end

---@param kind tumble.ImporterKind
---@return any builder nil until an entity has needed it
function Game:_builtBy(kind) return self._builders.made[kind] end

---The topmost tile of any layer at a point in the world.
---@param x number
---@param y number
---@param layer? string looks only in layers of this name or id
---@return tumble.Tile?
function Game:tileAt(x, y, layer)
  expect(x, "number", "tileAt", "x")
  expect(y, "number", "tileAt", "y")
  expect(layer or "", "string", "tileAt", "the layer")
  return self._builders:get("tileset"):tileAt(x, y, layer)
end

---@param path? string
---@return tumble.Recorder? recorder
---@return string? fault
function Game:_startRecorder(path)
  if self.tick > 0 then return nil, "a recording must begin before the first tick" end
  if self._tools.recorder and self._tools.recorder:_isRunning() then
    return nil, "this world is being recorded already"
  end
  local run = recording.new(self._firstSeed, self.progress:all())
  run.solver = self:_solverForced()
  local recorder, fault = Recorder.attach(self, run, path)
  self._tools.recorder = recorder
  return recorder, fault
end

---Records the run from its start, until the recorder's `stop` or the world's end.
---@param path? string a file to write it to, as well as keeping it in memory
---@return tumble.Recorder
function Game:record(path)
  expect(path or "", "string", "record", "the path")
  local recorder, fault = self:_startRecorder(path)
  if not recorder then errors.fail("record: %s", fault) end
  return recorder --[[@as tumble.Recorder]]
end

---Calls each behaviour's `draw`, and then draws the menus, outside the tick.
---@param g? table with none, it needs no window
---@return table[]? drawn what would have been drawn, if there is no `g`
function Game:draw(g)
  local drawn
  if g == nil then
    g, drawn = Graphics.headless(self)
  end
  passes.overWorld(self, g, Ui._draw, self.ui)
  return drawn
end

---Calls the `draw` of each behaviour that has a `drawOrder`, before a window draws the world.
---@param g tumble.Graphics
function Game:_drawAmongSprites(g) passes.amongSprites(self, g) end

---Says that pictures of its state are stale, since that has been put back or replaced. A prediction does neither.
function Game:_noteJump() self._tools.jumps = (self._tools.jumps or 0) + 1 end

---@return table revision another after each reload
---@return integer jumps
function Game:_epoch() return self._revisions.own, self._tools.jumps or 0 end

---@param given? table<string, string> texts to use in place of the disk's, until that changes
---@return string[] faults of all the files that are still broken
---@return string[] applied the paths of those that have just come into force
function Game:_reload(given)
  self:_refuseFromScript("reload")
  self._tools.reloader = self._tools.reloader
    or require("tumble.reload.reloader").new(self, self._builders, self._revisions)
  return self._tools.reloader:run(given or {})
end

---Does an earlier reload again. It does not look at the disk, and leaves alone the files that wait to be mended.
---@param texts table<string, string> by path
function Game:_revise(texts)
  require("tumble.reload.reloader").new(self, self._builders, self._revisions):replay(texts)
end

---Restores a snapshot, with the files that were in force when it was taken.
---@param snapshot tumble.Snapshot
---@return table<string, string> edits the texts that this has taken out of force, by path
function Game:_rewind(snapshot)
  World.restore(self, snapshot)
  self:_noteJump()
  local edits, maps = self._revisions:follow(), self:_builtBy("map")
  for path in pairs(edits) do
    assets.refreshSheet(self, path)
    if maps then maps:revert(path) end
  end
  return edits
end

---Makes the game as it was at one of its snapshots, which can be used again. Files reloaded since stay in force.
---@param snapshot tumble.Snapshot
function Game:restore(snapshot)
  local edits = self:_rewind(snapshot)
  for _, fault in ipairs(next(edits) and self:_reload(edits) or {}) do
    self:_warn(fault)
  end
end

---Applies the files that have changed on the disk. One that is broken leaves its old version running.
---@return string[] faults a message for each such file, until it is mended
function Game:reload() return (self:_reload()) end

return Game
