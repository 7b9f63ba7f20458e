-- Keeps a run as it is played, and writes each line to its file at once, so that a crash loses nothing.
local recording = require "tumble.recording"

---@class tumble.Recorder
---@field recording tumble.Recording the run so far
---@field private world tumble.World
---@field private path? string
---@field private file? file*
---@field private fault? string why the file was given up
local Recorder = {}
Recorder.__index = Recorder

---Opens a file for writing, unless that would destroy something other than a recording.
---@param path string
---@return file*? file
---@return string? fault
local function create(path)
  local file, fault = io.open(path, "a+b")
  if not file then return nil, "cannot write " .. fault end
  local hasContents = (file:seek("end") or 0) > 0
  if not hasContents then return file end
  file:seek("set")
  local start = file:read(#recording.SIGNATURE)
  file:close()
  if start == recording.SIGNATURE then return io.open(path, "wb") end
  return nil, ("%s exists and is not a recording; choose another name"):format(path)
end

---@param world tumble.World at tick 0
---@param path? string
---@return tumble.Recorder? recorder
---@return string? fault
function Recorder.new(world, path)
  local run = recording.new(world._firstSeed, world:hash(), world.progress:all())
  local self = setmetatable({ world = world, path = path, recording = run }, Recorder)
  if path then
    self.file, self.fault = create(path)
  end
  self:write(recording.headerLine(run))
  if self.fault then return nil, self.fault end
  return self
end

---A full disk ends the file, and not the game.
---@param line string
---@private
function Recorder:write(line)
  if not self.file then return end
  local ok, reason = self.file:write(line)
  if ok then
    ok, reason = self.file:flush()
  end
  if ok then return end
  self.file:close()
  self.file = nil
  self.fault = ("cannot write %s past tick %d: %s"):format(self.path, self.recording.ticks, reason)
end

-- When a compiled flush fails, LuaJIT runs it again, and the second has nothing to write and succeeds.
jit.off(Recorder.write)

---They are written before their tick runs, in case that is the tick that crashes.
---@param changes tumble.Change[]
function Recorder:_noteChanges(changes)
  local tick = self.recording.ticks + 1
  self.recording.changes[tick] = changes
  for _, change in ipairs(changes) do
    self:write(recording.changeLine(tick, change))
  end
end

function Recorder:_noteTick()
  local run, tick, hash = self.recording, self.world.tick, self.world:hash()
  self:write(recording.hashLine(tick, hash))
  run.ticks, run.hashes[tick] = tick, hash
end

---Ends the recording. It may be called twice.
---@return string? fault if the file could not be written to the end
function Recorder:stop()
  if rawget(self.world, "_recorder") == self then
    self.world:_takeChanges()
    self.world._recorder = false
  end
  if self.file then self.file:close() end
  self.file = nil
  return self.fault
end

return Recorder
