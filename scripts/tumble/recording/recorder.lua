-- Keeps a run as it is played, and writes each line to its file at once, so that a crash loses nothing.
local Check = require "tumble.recording.check"
local Disk = require "tumble.recording.disk"
local audit = require "tumble.ffi.audit"
local buffer = require "string.buffer"
local heap = require "tumble.ffi.heap"
local recording = require "tumble.recording"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"

---@class tumble.Recorder
---@field recording tumble.Recording the run so far
---@field private world tumble.World
---@field private check tumble.TickCheck
---@field private disk tumble.RecordedDisk
---@field private leftOutCount integer of the check's labels, that have been noted
---@field private size integer bytes so far
---@field private line string.buffer
---@field package unread string.buffer lines of hashes, which go into `recording` when one is looked up
---@field private unhooks? fun()[] while it is running
---@field private path? string
---@field private file? file*
---@field private fault? string why the file was given up
local Recorder = heap.exemptKind {}
Recorder.__index = Recorder

---Past this, ticks get no sketch, so that a whole day's play stays under the limit on a file that is read.
Recorder.MOST_SKETCHED_BYTES = 64 * 2 ^ 20

---Opens a file for writing, unless that would destroy something other than a recording.
---@param world tumble.World
---@param path string
---@param header string that takes the place of an older recording
---@return file*? file
---@return string? fault
local function create(world, path, header)
  local file, fault = io.open(path, "a+b")
  if not file then return nil, "cannot write " .. fault end
  local hasContents = (file:seek("end") or 0) > 0
  if not hasContents then return file end
  file:seek("set")
  local start = textFile.decode(file:read(4 * #recording.SIGNATURE) or "")
  file:close()
  if start:sub(1, #recording.SIGNATURE) ~= recording.SIGNATURE then
    return nil, ("%s exists and is not a recording; choose another name"):format(path)
  end
  -- On a full disk this fails, and the older recording stays.
  fault = sources.write(world, path, header)
  if fault then return nil, fault end
  return io.open(path, "ab")
end

---@param world tumble.World at tick 0
---@param run tumble.Recording with no ticks yet
---@param path? string
---@return tumble.Recorder? recorder
---@return string? fault
function Recorder.attach(world, run, path)
  local check = Check.of(world)
  local self = setmetatable(
    { world = world, path = path, recording = run, check = check, leftOutCount = 0, size = 0 },
    Recorder
  )
  run.hashes[0], run.sketches[0] = audit.hashOf(check.report), audit.sketchOf(check.report)
  local header = recording.headerLine(run)
  if path then
    self.file, self.fault = create(world, path, header)
  end
  if self.file and (self.file:seek("end") or 0) == 0 then self:write(header) end
  if self.fault then
    check:release()
    return nil, self.fault
  end
  self.disk, self.line, self.unread = Disk.new(world), buffer.new(), buffer.new()
  local lazy = {
    __index = function(list, tick)
      recording.takeHashLines(run, self.unread:get())
      return rawget(list, tick)
    end,
  }
  setmetatable(run.hashes, lazy)
  setmetatable(run.sketches, lazy)
  self.unhooks = {
    world:_hook("changesTaken", function(changes) self:_noteChanges(changes) end),
    world:_hook("tickEnded", function() self:_noteTick() end),
    world:_hook("diskAnswered", function(question, answer) self:_noteAnswer(question, answer) end),
    world:_hook("diverged", function(reason)
      self:stop()
      if reason then world:_warn(("the recording ends at tick %d, since %s"):format(run.ticks, reason)) end
    end),
  }
  return self
end

---A full disk ends the file, and not the game.
---@param line string|string.buffer
---@private
function Recorder:write(line)
  self.size = self.size + #line
  if not self.file then return end
  local reason = textFile.send(self.file, line)
  if not reason then return end
  self.file:close()
  self.file = nil
  self.fault = ("cannot write %s past tick %d: %s"):format(self.path, self.recording.ticks, reason)
end

---They are written before their tick runs, in case that is the tick that crashes.
---@param changes tumble.Change[]
function Recorder:_noteChanges(changes)
  local tick = self.recording.ticks + 1
  self.recording.changes[tick] = changes
  for _, change in ipairs(changes) do
    self:write(recording.changeLine(tick, change))
  end
end

---@param question string
---@param answer string
function Recorder:_noteAnswer(question, answer)
  local kept, tick = self.disk:hear(question, answer), self.recording.ticks + 1
  if not kept then return end
  recording.append(self.recording.answers, tick, kept)
  self:write(recording.answerLine(tick, kept))
end

function Recorder:_noteTick()
  local run, check = self.recording, self.check
  local tick = run.ticks + 1
  while self.leftOutCount < #check.leftOut do
    self.leftOutCount = self.leftOutCount + 1
    recording.append(run.drawn, tick, check.leftOut[self.leftOutCount])
    self:write(recording.drawnLine(tick, check.leftOut[self.leftOutCount]))
  end
  recording.putHashLine(self.line:reset(), tick, check.report, self.size < Recorder.MOST_SKETCHED_BYTES)
  self:write(self.line)
  self.unread:put(self.line)
  run.ticks = tick
end

---@return boolean
function Recorder:_isRunning() return self.unhooks ~= nil end

---Ends the recording. It may be called twice.
---@return string? fault if the file could not be written to the end
function Recorder:stop()
  if self.unhooks then
    self.world:_takeChanges()
    for _, unhook in ipairs(self.unhooks) do
      unhook()
    end
    self.unhooks = nil
    self.check:release()
    self.disk:release()
    recording.takeHashLines(self.recording, self.unread:get())
  end
  if self.file then self.file:close() end
  self.file = nil
  return self.fault
end

return Recorder
