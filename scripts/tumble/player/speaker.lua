-- Once a frame, makes the audio device play what `world.sound` says should be heard.
local copy = require "tumble.util.shallow_copy"
local hearing = require "tumble.player.hearing"

---@class tumble.Speaker
---@field private world tumble.Game
---@field private audio? tumble.Audio|false nil until the game first needs it, and false if there is none
---@field private playing table<tumble.Voice, integer> the device's number for each
---@field private started table<tumble.Voice, boolean> loops, so that one which was replaced stays ended
---@field private places table<tumble.Voice, tumble.Place> where each was last heard, for when its entity has gone
---@field private track? tumble.Track that the device was last given, until it is told to stop
local Speaker = {}
Speaker.__index = Speaker

-- Of the device's 32 voices, which leaves room for effects.
local MOST_PLACED_LOOPS = 20
local CULLING_FADE = 0.05
local WEAK = { __mode = "k" }

---@param world tumble.Game
---@return tumble.Speaker
function Speaker.new(world)
  world.sound._output.begun = {}
  local self =
    { world = world, playing = {}, started = setmetatable({}, WEAK), places = setmetatable({}, WEAK) }
  return setmetatable(self, Speaker)
end

function Speaker:close()
  self.world.sound._output.begun = false
  if self.audio then self.audio:close() end
  self.audio = false
end

---Has a file read afresh, and starts again the loops and the music that play it.
---@param path string from the game's folder
---@private
function Speaker:forget(path)
  if not self.audio then return end
  for voice, number in pairs(self.playing) do
    if voice.path == path then
      self.audio:stop(number, 0)
      self.playing[voice] = nil
    end
  end
  for loop in pairs(self.started) do
    if loop.path == path then self.started[loop] = nil end
  end
  if self.track and self.track.path == path and self.track.loop then
    self.audio:stopMusic(0)
    self.track = nil
  end
  self.audio:forget(self.world.root .. "/" .. path)
end

---@param path string
---@param fault? string
---@private
function Speaker:report(path, fault)
  if fault then self.world.sound:_refuse(path, ('"%s" cannot be played (%s)'):format(path, fault)) end
end

---@return table<tumble.Voice, tumble.VoiceSettings> settings for this frame, worked out as they are asked for
---@private
function Speaker:settings()
  local hear = hearing.listen(self.world, self.world.sound._listeners)
  return setmetatable({}, {
    __index = function(all, voice)
      self.places[voice] = voice:_placeNow() or voice._place and (self.places[voice] or voice._place)
      local volume, pan = voice:_heardFrom(hear, self.places[voice])
      all[voice] = { volume = volume, pan = pan, pitch = voice:_clamped("pitch") }
      return all[voice]
    end,
  })
end

---@param voices tumble.Voice[]
---@param heard tumble.Recent
---@param settings table<tumble.Voice, tumble.VoiceSettings>
---@return tumble.Voice[] the loudest of each file in each tick, and none that was stopped at once or is out of range
local function withoutDoubles(voices, heard, settings)
  local kept, places = {}, {}
  for _, voice in ipairs(voices) do
    local key = voice._tick .. " " .. voice.path
    local isAudible = voice._fade ~= 0 and (not voice._place or settings[voice].volume > 0)
    if isAudible and (places[key] or not heard:note(key)) then
      local place = places[key] or #kept + 1
      if not kept[place] or settings[voice].volume > settings[kept[place]].volume then kept[place] = voice end
      places[key] = place
    end
  end
  return kept
end

---A restore takes loops away, and the ticks that are run again make them anew. The new one plays on in the old one's
---place.
---@param audio tumble.Audio
---@param loops tumble.Voice[]
---@private
function Speaker:followRestore(audio, loops)
  local isListed = {}
  for _, loop in ipairs(loops) do
    isListed[loop] = true
  end
  for voice, number in pairs(copy(self.playing)) do
    if voice.loop and not voice._fade and not isListed[voice] then
      local heir
      for _, loop in ipairs(loops) do
        heir = heir or not self.started[loop] and loop.path == voice.path and loop
      end
      self.playing[voice], self.started[voice] = nil, nil
      if heir then
        self.playing[heir], self.started[heir] = number, true
      else
        audio:stop(number, 0)
      end
    end
  end
end

---Of the loops that have a place, only the loudest take a voice of the device.
---@param loops tumble.Voice[]
---@param settings table<tumble.Voice, tumble.VoiceSettings>
---@return table<tumble.Voice, boolean>
local function findLoudest(loops, settings)
  local audible, ranks, isLoudest = {}, {}, {}
  for i, loop in ipairs(loops) do
    if loop._place and settings[loop].volume > 0 then
      audible[#audible + 1], ranks[loop] = loop, i
    end
  end
  table.sort(audible, function(a, b)
    local difference = settings[a].volume - settings[b].volume
    return difference > 0 or difference == 0 and ranks[a] < ranks[b]
  end)
  for i = 1, math.min(#audible, MOST_PLACED_LOOPS) do
    isLoudest[audible[i]] = true
  end
  return isLoudest
end

---@param audio tumble.Audio
---@param begun tumble.Voice[]
---@param settings table<tumble.Voice, tumble.VoiceSettings>
---@param isStill boolean
---@private
function Speaker:updateEffects(audio, begun, settings, isStill)
  local sound = self.world.sound
  local isLoudest = findLoudest(sound._loops, settings)
  self:followRestore(audio, sound._loops)
  for _, loop in ipairs(sound._loops) do
    if loop._place and not isLoudest[loop] then
      if self.playing[loop] then audio:stop(self.playing[loop], CULLING_FADE) end
      self.playing[loop], self.started[loop] = nil, nil
    elseif not self.started[loop] then
      self.started[loop], begun[#begun + 1] = true, loop
    end
    if isStill then settings[loop].volume = 0 end
  end
  for _, voice in ipairs(begun) do
    if sound._isPlayable[voice.path] then
      local number, fault = audio:play(self.world.root .. "/" .. voice.path, settings[voice], voice.loop)
      self.playing[voice] = number
      self:report(voice.path, fault)
    end
  end
  for voice, number in pairs(self.playing) do
    if voice._fade then
      audio:stop(number, voice._fade)
      self.started[voice] = nil
    end
    if voice._fade or not audio:adjust(number, settings[voice]) then self.playing[voice] = nil end
  end
end

---The device streams one track, so the next waits until the last has faded.
---@param audio tumble.Audio
---@private
function Speaker:updateMusic(audio)
  local sound = self.world.sound
  local wanted = sound._track
  if self.track and not (wanted and wanted.path == self.track.path and wanted._tick == self.track._tick) then
    audio:stopMusic(sound._fade)
    self.track = nil
  end
  if not wanted or (not self.track and audio:hasMusic()) then return end
  audio:setMusicVolume(wanted.volume * sound:_gainOf("music"))
  if not self.track and sound._isPlayable[wanted.path] then
    self:report(wanted.path, audio:playMusic(self.world.root .. "/" .. wanted.path, wanted.loop, sound._fade))
  end
  self.track = wanted
end

---@param isStill boolean the game is paused, so its loops are silent
function Speaker:update(isStill)
  local sound = self.world.sound
  local output, settings = sound._output, self:settings()
  local begun = withoutDoubles(output.begun or {}, output.heard, settings)
  output.begun = {}
  for path in pairs(output.changed) do
    output.changed[path] = nil
    self:forget(path)
  end
  if self.audio == nil and (begun[1] or sound._loops[1] or sound._track) then
    self.audio = require("tumble.ffi.player.audio").open() or false
  end
  local audio = self.audio
  if not audio then return end
  self:updateEffects(audio, begun, settings, isStill)
  self:updateMusic(audio)
end

return Speaker
