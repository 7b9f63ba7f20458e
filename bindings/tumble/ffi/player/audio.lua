-- The audio device as a Lua object. Requiring this module loads SDL.
local P = require "tumble.ffi.player.player_library"
local ffi = require "ffi"

local settings = ffi.new("TbVoiceSettings") --[[@as any]]

---@class tumble.VoiceSettings
---@field volume number
---@field pan number
---@field pitch number

---@class tumble.Audio
---@field private handle ffi.cdata* TbAudio *
---@field private sounds table<string, ffi.cdata*> by file
local Audio = {}
Audio.__index = Audio

---@return tumble.Audio? audio nil if there is no device
function Audio.open()
  local handle = P.tb_audio_open()
  return handle ~= nil and setmetatable({ handle = handle, sounds = {} }, Audio) or nil
end

---@param file string
function Audio:forget(file)
  if self.sounds[file] then P.tb_audio_unload(self.handle, self.sounds[file]) end
  self.sounds[file] = nil
end

function Audio:close()
  for file in pairs(self.sounds) do
    self:forget(file)
  end
  P.tb_audio_close(self.handle)
end

---@param file string
---@param voice tumble.VoiceSettings
---@param loops boolean
---@return integer? number of the voice
---@return string? fault
function Audio:play(file, voice, loops)
  local sound = self.sounds[file] or P.tb_audio_load(self.handle, file)
  if sound == nil then return nil, ffi.string(P.tb_audio_error()) end
  self.sounds[file] = sound
  settings.volume, settings.pan, settings.pitch = voice.volume, voice.pan, voice.pitch
  return P.tb_audio_play(self.handle, sound, settings, loops)
end

---@param number integer
---@param voice tumble.VoiceSettings
---@return boolean isPlaying
function Audio:adjust(number, voice)
  settings.volume, settings.pan, settings.pitch = voice.volume, voice.pan, voice.pitch
  return P.tb_audio_adjust(self.handle, number, settings)
end

---@param number integer
---@param fade number
function Audio:stop(number, fade) P.tb_audio_stop(self.handle, number, fade) end

---@param file string
---@param loops boolean
---@param fade number
---@return string? fault
function Audio:playMusic(file, loops, fade)
  if not P.tb_music_play(self.handle, file, loops, fade) then return ffi.string(P.tb_audio_error()) end
end

---@param fade number
function Audio:stopMusic(fade) P.tb_music_stop(self.handle, fade) end

---@param volume number
function Audio:setMusicVolume(volume) P.tb_music_set_volume(self.handle, volume) end

---@return boolean
function Audio:hasMusic() return P.tb_music_is_playing(self.handle) end

return Audio
