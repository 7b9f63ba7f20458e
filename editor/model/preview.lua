-- One entity at a moment of its Animator's tracks, or of a clip. It is laid over the stage, and no document has it.
local animation = require "tumble.ffi.animation"
local clips = require "editor.model.clips"
local models = require "tumble.ffi.models"
local tracks = require "editor.model.tracks"

---@class editor.Preview
---@field uid integer
---@field clip? string nil for the tracks
---@field time number
---@field duration number
---@field isPlaying boolean
---@field private stage editor.Stage
---@field private speed number
---@field private clock number seconds played, which a ping-pong folds into the time
---@field private tracks editor.Track[]
---@field private undo fun()[]
local Preview = {}
Preview.__index = Preview

-- Other commands may take a pose or a value from the stage, and put it in the document.
local SAFE_GROUPS = {
  edit = true,
  field = true,
  key = true,
  preview = true,
  prop = true,
  select = true,
  tool = true,
  track = true,
  transform = true,
  view = true,
}

---@param stage editor.Stage
---@param uid integer
---@param clip? string
---@return editor.Preview
function Preview.new(stage, uid, clip)
  local self = { stage = stage, uid = uid, clip = clip, isPlaying = false, tracks = {}, undo = {} }
  self.time, self.clock, self.duration = 0, 0, 0
  return setmetatable(self, Preview)
end

---Whether it can stay on show through a command.
---@param command string
---@return boolean
function Preview:outlasts(command)
  local group = command:match("^%a+")
  return command == "file.save"
    or command == "node.show"
    or SAFE_GROUPS[group] and not (self.clip and group == "key")
    or false
end

---Whether it shows this field, so that an edit belongs in a key.
---@param key editor.Key
---@param trait string
---@param field string
---@return boolean
function Preview:hasTrack(key, trait, field)
  return key == self.uid and tracks.find(self.tracks, trait .. "." .. field) ~= nil
end

---Puts the stage back as the document has it.
function Preview:lift()
  local entity = self.stage:entityOf(self.uid)
  while self.undo[1] do
    local undo = table.remove(self.undo)
    if entity and entity.alive then undo() end
  end
  models.follow(self.stage.world)
end

---@param view table
---@param field string
---@param value any
---@private
function Preview:write(view, field, value)
  local old = view[field]
  view[field] = value
  table.insert(self.undo, function() view[field] = old end)
end

---@param entity tumble.Entity
---@private
function Preview:layTracks(entity)
  self.tracks, self.duration, self.speed =
    tracks.read(entity), entity.Animator.duration, entity.Animator.speed
  for index, track in ipairs(self.tracks) do
    local trait, field = track.field:match("(%w+)%.(%w+)")
    -- The core may refuse a value that is between two good ones, as it would in play.
    pcall(self.write, self, entity[trait], field, animation.sample(entity, index, self.time))
  end
  models.follow(self.stage.world)
end

---@param entity tumble.Entity
---@private
function Preview:layClip(entity)
  local found = assert(clips.of(self.stage, entity))
  local animator = found.entity[found.trait]
  self.speed = animator and animator.speed or 1
  if found.durations then
    self.duration = found.durations[self.clip]
    models.preview(found.entity, self.clip, self.time)
    return table.insert(self.undo, function() models.preview(found.entity) end)
  end
  -- A new clip starts over, so the time is the last to be put back.
  self:write(animator, "time", 0)
  self:write(animator, "clip", self.clip)
  self.duration, animator.time = animator.duration, self.time
end

---@return boolean isShown false if the entity no longer has what it shows
function Preview:lay()
  self:lift()
  return (pcall(self.clip and self.layClip or self.layTracks, self, self.stage:entityOf(self.uid)))
end

---@param time number
function Preview:seek(time)
  self.time, self.clock = time, time
  self:lay()
end

---Stops on a hundredth of a second, where a key may well be put.
function Preview:pause()
  if not self.isPlaying then return end
  self.isPlaying = false
  self:seek(math.floor(self.time * 100 + 0.5) / 100)
end

---Tracks go by their Animator's mode and speed, and a clip loops.
---@param seconds number
function Preview:advance(seconds)
  local entity = assert(self.stage:entityOf(self.uid))
  local duration, mode = self.duration, self.clip and "loop" or entity.Animator.mode
  local clock = self.clock + seconds * (self.speed ~= 0 and math.abs(self.speed) or 1)
  if mode == "once" or duration == 0 then
    self.time, self.isPlaying = math.min(clock, duration), clock < duration
  else
    self.time = mode == "loop" and clock % duration or duration - math.abs(clock % (2 * duration) - duration)
  end
  self.clock = clock
  self:lay()
end

return Preview
