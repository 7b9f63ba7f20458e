-- Plays a recording into a fresh world, and notes the first tick that differs, and where.
local Check = require "tumble.recording.check"
local Clock = require "tumble.time.clock"
local Disk = require "tumble.recording.disk"
local Game = require "tumble.game"
local audit = require "tumble.ffi.audit"
local changes = require "tumble.recording.changes"
local entities = require "tumble.ffi.entities"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local naming = require "tumble.recording.naming"
local recording = require "tumble.recording"

-- A sketch may fail to tell where a tick differs. So many more ticks get a try.
local NAMING_TICKS = 20
local NONE = {}

---@class tumble.Replay
---@field world tumble.Game
---@field recording tumble.Recording
---@field tick integer how many it has played. A saved game that is read changes the world's, and not this
---@field differsAt? integer the first tick that differed; 0 is the world as loaded
---@field differsIn? string an entity and its field, or a module and its variable
---@field isChecked boolean false if the hashes are from another version of the simulation, and so tell nothing
---@field private guess? string what to say if `differsIn` stays nil
---@field private clock tumble.Clock
---@field package check? tumble.TickCheck until there is no more to learn
---@field package disk tumble.RecordedDisk
---@field package endedIds table<integer, string> of the entities that this tick destroyed, by slot
---@field private unhooks fun()[]
local Replay = heap.exemptKind {}
Replay.__index = Replay

---@param world tumble.Game at tick 0, with the recording's seed
---@param run tumble.Recording
---@return tumble.Replay
function Replay.new(world, run)
  if run.solver then world:_forceSolver(run.solver) end
  local self =
    setmetatable({ world = world, recording = run, tick = 0, clock = Clock.new(), endedIds = {} }, Replay)
  self.isChecked = recording.isCheckable(run)
  world.progress:_open(run.progress)
  if self.isChecked then
    self.check = Check.of(world)
    self.check.drawn.isHiding = true
    self:compare()
  end
  self.disk = Disk.new(world)
  self.unhooks = {
    world:_hook("tickEnded", function() self:endTick() end),
    world:_hook(
      "askDisk",
      function(question) return self.disk:answer(run.answers, self.tick + 1, question) end
    ),
    world:_hook("entityEnding", function(entity)
      if self.check then self.endedIds[entities.handleOf(entity) % audit.SLOTS] = entity.id end
    end),
  }
  return self
end

---@private
function Replay:stopChecking()
  if self.check then self.check:release() end
  self.check = nil
end

---@param check tumble.TickCheck
---@private
function Replay:noteDifference(check)
  local tick, sketch = self.tick, self.recording.sketches[self.tick]
  if not self.differsAt then
    self.differsAt, self.guess = tick, naming.guess(audit.sketchOf(check.report), sketch)
  end
  if not sketch then return end
  local place, remarks = naming.find(check, sketch, self.endedIds)
  if tick > self.differsAt then table.insert(remarks, ("this was seen later, at tick %d"):format(tick)) end
  self.differsIn = place and (remarks[1] and ("%s (%s)"):format(place, table.concat(remarks, "; ")) or place)
end

---@private
function Replay:compare()
  local check, tick = self.check, self.tick
  if not check then return end
  if audit.hashOf(check.report) ~= self.recording.hashes[tick] then self:noteDifference(check) end
  -- In another scene, later ticks would name entities at random.
  local isOver = self.differsAt and (self.differsAt == 0 or tick >= self.differsAt + NAMING_TICKS)
  if self.differsIn or isOver or tick == self.recording.ticks then self:stopChecking() end
  if next(self.endedIds) then self.endedIds = {} end
end

---Leaves the world to the caller, with its own disk.
---@private
function Replay:detach()
  self:stopChecking()
  self.disk:release()
  for _, unhook in ipairs(self.unhooks) do
    unhook()
  end
end

---The tick after the last, which may have crashed, still gets the disk's answers.
---@package
function Replay:endTick()
  self.tick = self.tick + 1
  self:compare()
  if self.tick > self.recording.ticks then self:detach() end
end

---@param tick integer
---@private
function Replay:applyChanges(tick)
  for _, change in ipairs(self.recording.changes[tick] or NONE) do
    local ok, fault = pcall(changes.apply, self.world, change)
    if not ok then error(("tick %d of the recording: %s"):format(tick, tostring(fault)), 0) end
  end
end

---@param tick integer
---@private
function Replay:runTick(tick)
  self:applyChanges(tick)
  self.world:step()
end

---Runs recorded ticks, and stops at the recording's end. It goes on past a difference, and raises a script's
---error as `world:step` does.
---@param count? integer 1
function Replay:step(count)
  local last = self.recording.ticks
  for tick = self.tick + 1, math.min(self.tick + (count or 1), last) do
    local check = self.check
    if check then
      for _, label in ipairs(self.recording.drawn[tick] or NONE) do
        check:leaveOut(label)
      end
      check.drawn:hide()
    end
    local ok, fault = pcall(self.runTick, self, tick)
    if check then check.drawn:show() end
    -- If the game crashed, this is the input of the tick that did it, and one more step runs that tick.
    if self.tick == last then self:applyChanges(last + 1) end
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

---Runs up to a tick, or to the first that differs, and then for a few more if that is needed to say where.
---@param lastTick integer
function Replay:verify(lastTick)
  while not self.differsAt and self.tick < math.min(lastTick, self.recording.ticks) do
    self:step()
  end
  local isSound = true
  while self.differsAt and self.check and isSound do
    isSound = pcall(self.step, self)
  end
end

---@return string? message nil while the run is as recorded
function Replay:difference()
  if not self.differsAt then return nil end
  local start = ("the replay first differs from the recording at tick %d: "):format(self.differsAt)
  if self.differsAt == 0 then
    local place = self.differsIn and "; see " .. self.differsIn or ""
    return start .. "this is another scene, or it or the build has changed" .. place
  end
  local place = self.differsIn or self.guess
  return start
    .. place
    .. ". A script or the build has changed, or play depends on a clock, an address or a file"
end

---@return string? message nil if the hashes are compared
function Replay:whyUnchecked()
  if self.isChecked then return nil end
  local versions = ("%.0f, and this is %d"):format(self.recording.simulation, recording.SIMULATION)
  if self.recording.simulation == recording.SIMULATION then versions = "an older format" end
  return (
    "the recording's hashes are from another version of Tumble's simulation (%s), so its input "
    .. "is played unchecked, and the run may go differently; record it again to check it"
  ):format(versions)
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
    replay:stopChecking()
    replay:step(ticks)
  else
    if not replay.isChecked then replay.world:_warn(("%s: %s"):format(file, replay:whyUnchecked())) end
    replay:verify(ticks)
    if replay.differsAt then errors.fail("%s: %s", file, replay:difference()) end
  end
  if replay.tick < run.ticks then replay:detach() end
  return replay.world
end

return Replay
