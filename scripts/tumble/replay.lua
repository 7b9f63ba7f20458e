-- Plays a recording into a fresh world, and notes the first tick whose state differs.
local Clock = require "tumble.time.clock"
local Game = require "tumble.game"
local changes = require "tumble.recording.changes"
local errors = require "tumble.ffi.errors"
local recording = require "tumble.recording"

---@class tumble.Replay
---@field world tumble.Game
---@field recording tumble.Recording
---@field differsAt? integer the first tick that differed; 0 is the world as loaded
---@field isChecked boolean false if the hashes are from another version of the simulation, and so tell nothing
---@field private clock tumble.Clock
local Replay = {}
Replay.__index = Replay

---@param world tumble.Game at tick 0, with the recording's seed
---@param run tumble.Recording
---@return tumble.Replay
function Replay.new(world, run)
  if run.solver then world:_forceSolver(run.solver) end
  local self = setmetatable({ world = world, recording = run, clock = Clock.new() }, Replay)
  self.isChecked = run.simulation == recording.SIMULATION
  world.progress:_open(run.progress)
  self:compare()
  return self
end

---@private
function Replay:compare()
  local world = self.world
  if self.isChecked and not self.differsAt and world:hash() ~= self.recording.hashes[world.tick] then
    self.differsAt = world.tick
  end
end

---@param tick integer
---@private
function Replay:applyChanges(tick)
  for _, change in ipairs(self.recording.changes[tick] or {}) do
    local ok, fault = pcall(changes.apply, self.world, change)
    if not ok then error(("tick %d of the recording: %s"):format(tick, tostring(fault)), 0) end
  end
end

---Runs recorded ticks, and stops at the recording's end. It goes on past a difference, and raises a script's
---error as `world:step` does.
---@param count? integer 1
function Replay:step(count)
  local world, last = self.world, self.recording.ticks
  for tick = world.tick + 1, math.min(world.tick + (count or 1), last) do
    self:applyChanges(tick)
    local ok, fault = pcall(world.step, world)
    self:compare()
    -- If the game crashed, this is the input of the tick that did it, and one more step runs that tick.
    if tick == last then self:applyChanges(last + 1) end
    if not ok then error(fault, 0) end
  end
end

---As `world:advance`, but time that stood still is left out, and its strategy comes from the recording alone.
---@param seconds number
---@return number alpha
function Replay:advance(seconds)
  local world = self.world
  self:step(self.clock:take(seconds * (world.timeScale > 0 and world.timeScale or 1) / world.dt))
  return self.clock.owed
end

---Runs up to a tick, or to the first that differs.
---@param lastTick integer
function Replay:verify(lastTick)
  while not self.differsAt and self.world.tick < math.min(lastTick, self.recording.ticks) do
    self:step()
  end
end

---@return string? message nil while the run is as recorded
function Replay:difference()
  if not self.differsAt then return nil end
  local cause = self.differsAt == 0 and "this is another scene, or it or the build has changed"
    or "a script or the build has changed, or play depends on a clock or on the order of pairs"
  return ("the replay first differs from the recording at tick %d: %s"):format(self.differsAt, cause)
end

---@return string? message nil if the hashes are compared
function Replay:whyUnchecked()
  if self.isChecked then return nil end
  return (
    "the recording's hashes are from another version of Tumble's simulation (%.0f, and this is %d), so its input "
    .. "is played unchecked, and the run may go differently; record it again to check it"
  ):format(self.recording.simulation, recording.SIMULATION)
end

---Loads a game and plays a recording into it. The first tick that differs is an error.
---@param path string a game's folder or a scene file
---@param file string
---@param options? { ticks?: integer, verify?: boolean } where to stop; false to play on whatever the state
---@return tumble.Game
function Replay.run(path, file, options)
  options = options or {}
  errors.expect(file, "string", "tumble.replay", "the recording's path")
  errors.checkOptions(options, { ticks = true, verify = true }, "tumble.replay")
  errors.expect(options.ticks or 0, "number", "tumble.replay", "ticks")
  local run, fault = recording.read(file)
  if not run then errors.fail("tumble.replay: %s", fault) end
  ---@cast run tumble.Recording
  local replay, ticks = Replay.new(Game._load(path, { seed = run.seed }), run), options.ticks or run.ticks
  if options.verify == false then
    replay:step(ticks)
  else
    if not replay.isChecked then replay.world:_warn(("%s: %s"):format(file, replay:whyUnchecked())) end
    replay:verify(ticks)
    if replay.differsAt then errors.fail("%s: %s", file, replay:difference()) end
  end
  return replay.world
end

return Replay
