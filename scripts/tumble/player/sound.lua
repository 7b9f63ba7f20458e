-- `world.sound`: what should be heard. It needs no device; player/speaker.lua follows it once a frame.
local Recent = require "tumble.util.recent"
local assets = require "tumble.ffi.assets"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local ordered = require("tumble.runtime.order").quietPairs
local sources = require "tumble.ffi.sources"

---@class tumble.SoundOptions
---@field volume? number from 0 to 1
---@field pan? number from -1, the left, to 1
---@field pitch? number the speed, from 1/8 to 8
---@field loop? boolean

---@class tumble.Voice
---@field path string
---@field volume number
---@field pan number
---@field pitch number
---@field loop boolean
---@field _tick integer in which it began
---@field _fade? number once it has been stopped
---@field _sound tumble.Sound
local Voice = {}
Voice.__index = Voice

---@class tumble.Track
---@field path string
---@field volume number
---@field loop boolean
---@field _tick integer in which it began

---What is between the game and a speaker, and so is no part of a snapshot.
---@class tumble.SoundOutput
---@field begun tumble.Voice[]|false effects that do not loop, until a speaker takes them; false while none listens
---@field heard tumble.Recent by tick and path
---@field changed table<string, boolean> files that a speaker must read afresh

---@class tumble.Sound
---@field _world tumble.World
---@field _loops tumble.Voice[]
---@field _output tumble.SoundOutput
---@field _track? tumble.Track
---@field _fade number of the last change of track
---@field _volumes { effects: number, music: number }
---@field _isPlayable table<string, boolean> by path
local Sound = { Voice = Voice }
Sound.__index = Sound

local RANGES = { volume = { 0, 1 }, pan = { -1, 1 }, pitch = { 1 / 8, 8 }, fade = { 0, 600 } }
local EFFECT = { volume = 1, pan = 0, pitch = 1, loop = false }
local MUSIC = { volume = 1, fade = 0, loop = true }
local ADJUSTABLE = { volume = true, pan = true, pitch = true }
local NO_OPTIONS = {}

---@param name string
---@param given any
---@param call string
---@return any
local function checked(name, given, call)
  local range = RANGES[name]
  errors.expect(given, range and "number" or "boolean", call, name)
  if given ~= given then errors.fail("%s: %s must be a number, not nan", call, name) end
  return range and math.max(range[1], math.min(given, range[2])) or given
end

---@param options any
---@param defaults table
---@param call string
---@return table
local function withDefaults(options, defaults, call)
  errors.checkOptions(options or NO_OPTIONS, defaults, call)
  local all = copy(defaults)
  for name, given in ordered(options or NO_OPTIONS) do
    all[name] = checked(name, given, call)
  end
  return all
end

---@param world tumble.World
function Sound.attach(world)
  local self = { _world = world, _loops = {}, _fade = 0, _isPlayable = {} }
  self._output = heap.exempt { begun = false, heard = Recent.new(), changed = {} }
  self._volumes = { effects = 1, music = 1 }
  world:_provide("sound", setmetatable(self, Sound))
  world:_hook("sceneEnded", function() Sound._stopLoops(self) end)
  world:_hook("restored", function() Sound._dropUndone(self) end)
  world:_hook("savedGameRead", function() self._output.heard:clear() end)
  world:_hook("assetChanged", function(kind, path)
    if kind == "sound" then
      self._isPlayable[path], self._output.changed[path] = true, true
    end
  end)
end

---Whether something other than a sound should reach the player. It does not in a prediction, a fast-forward, or a tick
---that has done the same before.
---@param key string
---@return boolean
function Sound:_isFirstTime(key)
  if not self._output.begun or self._world:_scripting().isPredicting then return false end
  return not self._output.heard:note(self._world.tick .. "\n" .. key)
end

function Sound:_dropUndone()
  local begun = self._output.begun or {}
  while begun[1] and begun[#begun]._tick > self._world.tick do
    table.remove(begun)
  end
end

---@param path string
---@param reason string
function Sound:_refuse(path, reason)
  self._isPlayable[path] = false
  self._world:_warn(reason .. "; the sound is left out")
end

---Looks at a file the first time that it is named.
---@param path any
---@param call string
function Sound:_examine(path, call)
  errors.expect(path, "string", call, "the path")
  if self._isPlayable[path] ~= nil then return end
  self._isPlayable[path] = true
  sources.watchSound(self._world, path)
  local _, fault = assets.soundLength(self._world, path)
  if fault then self:_refuse(path, fault) end
end

---@param path string
---@param options? tumble.SoundOptions
---@return tumble.Voice
function Sound:play(path, options)
  local voice = withDefaults(options, EFFECT, "sound:play")
  self:_examine(path, "sound:play")
  voice.path = path
  self._world:_journal("sound", voice)
  voice._sound, voice._tick = self, self._world.tick
  local list = voice.loop and self._loops or not self._world:_scripting().isPredicting and self._output.begun
  if list then table.insert(list, voice) end
  return setmetatable(voice, Voice)
end

---One from a saved game, which is not heard unless it is among the loops.
---@param path any
---@param options any
---@param fade? number
---@return tumble.Voice
function Sound:_newVoice(path, options, fade)
  local voice = withDefaults(options, EFFECT, "a voice")
  self:_examine(path, "a voice")
  voice.path, voice._sound, voice._tick, voice._fade = path, self, self._world.tick, fade
  return setmetatable(voice, Voice)
end

---@return table? music for a saved game
function Sound:_describeMusic()
  local track = self._track
  return track and { path = track.path, options = { volume = track.volume, loop = track.loop } }
end

---Music that is playing already plays on.
---@param loops tumble.Voice[]
---@param music? table from `_describeMusic`
function Sound:_resume(loops, music)
  self._loops = loops
  if music then
    self:music(music.path, music.options)
  else
    self:stopMusic()
  end
end

---@param options { volume?: number, pan?: number, pitch?: number }
function Voice:set(options)
  errors.checkOptions(options, ADJUSTABLE, "voice:set")
  for name, given in ordered(options) do
    self[name] = checked(name, given, "voice:set")
  end
end

---@param fade? number seconds
function Voice:stop(fade)
  fade = checked("fade", fade or 0, "voice:stop")
  if self._fade then return end
  self._fade = fade
  self._sound._world:_journal("soundStop", { path = self.path, fade = fade })
  for i, loop in ipairs(self._sound._loops) do
    if loop == self then table.remove(self._sound._loops, i) end
  end
end

function Sound:_stopLoops()
  while self._loops[1] do
    self._loops[1]:stop()
  end
end

---@param path string
---@param options? { volume?: number, loop?: boolean, fade?: number }
function Sound:music(path, options)
  local track, old = withDefaults(options, MUSIC, "sound:music"), self._track
  self:_examine(path, "sound:music")
  if old and old.path == path and old.loop and track.loop then
    old.volume = track.volume
    return
  end
  track.path = path
  self._world:_journal("music", track)
  self._track, self._fade, track._tick = track, track.fade, self._world.tick
end

---@param fade? number seconds
function Sound:stopMusic(fade)
  fade = checked("fade", fade or 0, "sound:stopMusic")
  if not self._track then return end
  self._world:_journal("musicStop", { path = self._track.path, fade = fade })
  self._track, self._fade = nil, fade
end

---@param group "effects"|"music"
---@return number
function Sound:volume(group)
  if not self._volumes[group] then
    errors.fail('no group of sounds "%s"%s', tostring(group), errors.options(group, { "effects", "music" }))
  end
  return self._volumes[group]
end

---@param group "effects"|"music"
---@param volume number from 0 to 1
function Sound:setVolume(group, volume)
  self:volume(group)
  self._volumes[group] = checked("volume", volume, "sound:setVolume")
end

return Sound
