-- `world.sound`: what should be heard. It needs no device; player/speaker.lua follows it once a frame.
local Mix = require "tumble.player.mix"
local Recent = require "tumble.util.recent"
local assets = require "tumble.ffi.assets"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local hearing = require "tumble.player.hearing"
local ordered = require("tumble.runtime.order").quietPairs
local sources = require "tumble.ffi.sources"
local value = require "tumble.ffi.value"

---@class tumble.SoundOptions
---@field volume? number from 0 to 1
---@field pan? number from -1, the left, to 1
---@field pitch? number the speed, from 1/8 to 8
---@field loop? boolean
---@field at? tumble.Entity|tumble.Place where it is. It follows an entity
---@field range? number the distance at which it can no longer be heard
---@field group? string "effects"

---@class tumble.Voice
---@field path string
---@field volume number
---@field pan number
---@field pitch number
---@field loop boolean
---@field range? number
---@field _group string
---@field _place? tumble.Place where it was put
---@field _entity? tumble.Entity that it follows from there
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

---@class tumble.Sound: tumble.Mix
---@field _loops tumble.Voice[]
---@field _output tumble.SoundOutput
---@field _track? tumble.Track
---@field _fade number of the last change of track
---@field _isPlayable table<string, boolean> by path
local Sound = setmetatable({ Voice = Voice }, { __index = Mix })
Sound.__index = Sound

local RANGES =
  { volume = { 0, 1 }, pan = { -1, 1 }, pitch = { 1 / 8, 8 }, fade = { 0, 600 }, range = { 0, 1e9 } }
local EFFECT = { volume = 1, pan = 0, pitch = 1, loop = false, at = false, range = false, group = "effects" }
local MUSIC = { volume = 1, fade = 0, loop = true }
local ADJUSTABLE = { volume = true, pan = true, pitch = true, at = true, range = true }
local ORPHAN_FADE = 0.1
local NO_OPTIONS = {}

---@param name string
---@param given any
---@param call string
---@return any
local function checked(name, given, call)
  if name == "at" or name == "group" then return given end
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
  world:_provide("sound", setmetatable(self, Sound))
  self:_startMix()
  world:_hook("sceneEnded", function() self:_endScene() end)
  world:_hook("tickEnded", function() self:_stopOrphans() end)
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

---@param voice tumble.Voice
---@param at any
---@param call string
local function place(voice, at, call)
  voice._place = at and hearing.locate(voice._sound._world, at, call) or nil
  voice._entity = at and value.isEntity(at) and at or nil
end

---@param path any
---@param options any
---@param call string
---@return tumble.Voice
function Sound:_makeVoice(path, options, call)
  local given = withDefaults(options, EFFECT, call)
  self:volume(given.group)
  self:_examine(path, call)
  local voice =
    { path = path, volume = given.volume, pan = given.pan, pitch = given.pitch, loop = given.loop }
  voice.range, voice._group, voice._sound, voice._tick =
    given.range or nil, given.group, self, self._world.tick
  place(voice, given.at, call)
  return setmetatable(voice, Voice)
end

---@param path string
---@param options? tumble.SoundOptions
---@return tumble.Voice
function Sound:play(path, options)
  local voice = self:_makeVoice(path, options, "sound:play")
  local entry = copy(voice._place or NO_OPTIONS)
  entry.path, entry.volume, entry.pan, entry.pitch = path, voice.volume, voice.pan, voice.pitch
  entry.loop, entry.range, entry.group = voice.loop, voice.range, options and options.group
  self._world:_journal("sound", entry)
  local list = voice.loop and self._loops or not self._world:_scripting().isPredicting and self._output.begun
  if list then table.insert(list, voice) end
  return voice
end

---One from a saved game, which is not heard unless it is among the loops.
---@param path any
---@param options any
---@param fade? number
---@return tumble.Voice
function Sound:_newVoice(path, options, fade)
  local voice = self:_makeVoice(path, options, "a voice")
  voice._fade = fade
  return voice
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

---@param options { volume?: number, pan?: number, pitch?: number, range?: number, at?: table|false }
function Voice:set(options)
  errors.checkOptions(options, ADJUSTABLE, "voice:set")
  for name, given in ordered(options) do
    if name == "at" then
      place(self, given, "voice:set")
    else
      self[name] = checked(name, given, "voice:set")
    end
  end
end

---A tween or a script may have assigned anything to a field.
---@param name string
---@return number?
function Voice:_clamped(name)
  local given = self[name]
  if type(given) ~= "number" or given ~= given then return tonumber(EFFECT[name]) end
  return math.max(RANGES[name][1], math.min(given, RANGES[name][2]))
end

---@return tumble.Place? place nil if it has none, or its entity has gone
function Voice:_placeNow()
  if not self._entity then return self._place end
  return self._entity.alive and hearing.locate(self._sound._world, self._entity, "") or nil
end

---@param hear fun(place: tumble.Place, range?: number): number, number
---@param at? tumble.Place
---@return number volume
---@return number pan
function Voice:_heardFrom(hear, at)
  local gain, pan = 1, 0
  if at then
    gain, pan = hear(at, self:_clamped("range"))
  end
  local volume = gain * self:_clamped("volume") * self._sound:_gainOf(self._group)
  return volume, math.max(-1, math.min(pan + self:_clamped("pan"), 1))
end

---How it would sound now, after its place and its groups, whether or not it has ended.
---@return number volume
---@return number pan
function Voice:heard()
  local sound = self._sound
  return self:_heardFrom(hearing.listen(sound._world, sound._listeners), self:_placeNow() or self._place)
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

---A loop ends with the entity that it follows.
function Sound:_stopOrphans()
  for i = #self._loops, 1, -1 do
    local entity = self._loops[i]._entity
    if entity and not entity.alive then self._loops[i]:stop(ORPHAN_FADE) end
  end
end

function Sound:_endScene()
  self._listeners = {}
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

return Sound
