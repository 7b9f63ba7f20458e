-- Keeps a run as it is played, and writes each line to its file at once, so that a crash loses nothing.
local recording = require "tumble.recording"
local sources = require "tumble.ffi.sources"
local textFile = require "tumble.ffi.text_file"

---@class tumble.Recorder
---@field recording tumble.Recording the run so far
---@field private world tumble.World
---@field private unhooks? fun()[] while it is running
---@field private path? string
---@field private file? file*
---@field private fault? string why the file was given up
local Recorder = {}
Recorder.__index = Recorder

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
  local self = setmetatable({ world = world, path = path, recording = run }, Recorder)
  local header = recording.headerLine(run)
  if path then
    self.file, self.fault = create(world, path, header)
  end
  if self.file and (self.file:seek("end") or 0) == 0 then self:write(header) end
  if self.fault then return nil, self.fault end
  self.unhooks = {
    world:_hook("changesTaken", function(changes) self:_noteChanges(changes) end),
    world:_hook("tickEnded", function() self:_noteTick() end),
    world:_hook("diverged", function(reason)
      self:stop()
      if reason then world:_warn(("the recording ends at tick %d, since %s"):format(world.tick, reason)) end
    end),
  }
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
  end
  if self.file then self.file:close() end
  self.file = nil
  return self.fault
end

return Recorder
