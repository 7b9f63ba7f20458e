-- A small synthesiser, and the mono sounds that it makes.
local files = require "art.kit.files"
local noise = require "art.kit.noise"

local RATE = 44100

---@class art.Tone
---@field wave? "sine"|"triangle"|"square"|"saw"|"noise" sine without it. Noise takes `pitch` new values a second
---@field pitch? number Hz: 440, or 20000 for noise
---@field pitchTo? number sweeps to this
---@field length? number seconds, 0.2
---@field attack? number seconds to fade in, 0.003
---@field release? number seconds to fade out at the end; all of the length without it
---@field volume? number 0.5
---@field duty? number of a square wave, 0.5
---@field vibrato? number semitones, six times a second
---@field cutoff? number Hz of a low-pass filter
---@field cutoffTo? number sweeps to this
---@field at? number seconds before it starts

---@class art.Sound
---@field samples number[] from -1 to 1
local Sound = {}
Sound.__index = Sound

---@type table<string, fun(cycles: number, duty: number): number>
local WAVES = {
  sine = function(cycles) return math.sin(2 * math.pi * cycles) end,
  triangle = function(cycles) return 4 * math.abs((cycles + 0.75) % 1 - 0.5) - 1 end,
  square = function(cycles, duty) return cycles % 1 < duty and 2 * (1 - duty) or -2 * duty end,
  saw = function(cycles) return 2 * (cycles % 1) - 1 end,
  noise = function(cycles) return 2 * noise.hash(1, math.floor(cycles)) - 1 end,
}

---@param from number
---@param to? number
---@param t number
---@return number
local function sweep(from, to, t) return to and from * (to / from) ^ t or from end

---@param tones? art.Tone[] which play together, each from its `at`
---@return art.Sound
function Sound.new(tones)
  local self = setmetatable({ samples = {} }, Sound)
  for _, tone in ipairs(tones or {}) do
    self:add(tone)
  end
  return self
end

---@param count integer samples
---@private
function Sound:lengthen(count)
  for i = #self.samples + 1, count do
    self.samples[i] = 0
  end
end

---@param tone art.Tone
---@return art.Sound self
function Sound:add(tone)
  local wave = WAVES[tone.wave or "sine"] or error(('there is no wave "%s"'):format(tone.wave), 2)
  local length, pitch = tone.length or 0.2, tone.pitch or tone.wave == "noise" and 20000 or 440
  local attack, release = math.max(tone.attack or 0.003, 1e-9), math.max(tone.release or length, 1e-9)
  local first, count = math.floor((tone.at or 0) * RATE), math.floor(length * RATE)
  self:lengthen(first + count)
  local cycles, once, twice = 0, 0, 0
  for i = 1, count do
    local time, t = i / RATE, i / count
    local bend = tone.vibrato and 2 ^ (tone.vibrato / 12 * math.sin(12 * math.pi * time)) or 1
    cycles = cycles + sweep(pitch, tone.pitchTo, t) * bend / RATE
    local follow = tone.cutoff and 1 - math.exp(-2 * math.pi * sweep(tone.cutoff, tone.cutoffTo, t) / RATE)
      or 1
    once = once + follow * (wave(cycles, tone.duty or 0.5) - once)
    twice = twice + follow * (once - twice)
    local envelope = math.min(time / attack, 1) * math.min((length - time) / release, 1) ^ 2
    self.samples[first + i] = self.samples[first + i] + twice * envelope * (tone.volume or 0.5)
  end
  return self
end

---@param other art.Sound
---@return art.Sound self
function Sound:mix(other)
  self:lengthen(#other.samples)
  for i, sample in ipairs(other.samples) do
    self.samples[i] = self.samples[i] + sample
  end
  return self
end

---@param delay number seconds
---@param feedback number how loud each echo is beside the last, under 1
---@return art.Sound self
function Sound:echo(delay, feedback)
  local gap, samples = math.floor(delay * RATE), self.samples
  self:lengthen(#samples + gap * math.ceil(math.log(0.02) / math.log(feedback)))
  for i = gap + 1, #samples do
    samples[i] = samples[i] + samples[i - gap] * feedback
  end
  return self
end

---Makes it exactly this long, and mixes what rings on past the end into the start, so that it loops cleanly.
---@param seconds number
---@return art.Sound self
function Sound:loop(seconds)
  local count, samples = math.floor(seconds * RATE + 0.5), self.samples
  self:lengthen(count)
  for i = #samples, count + 1, -1 do
    samples[i - count], samples[i] = samples[i - count] + samples[i], nil
  end
  return self
end

---@return string # a 16-bit WAV file, turned down if it would clip
function Sound:wav()
  local peak, words, number = 0.9, {}, files.littleEndian
  for _, sample in ipairs(self.samples) do
    peak = math.max(peak, math.abs(sample))
  end
  for i, sample in ipairs(self.samples) do
    words[i] = number(math.floor(sample * 0.9 / peak * 32767 + 0.5), 2)
  end
  local pcmMono = number(1, 2) .. number(1, 2)
  local format = pcmMono .. number(RATE, 4) .. number(2 * RATE, 4) .. number(2, 2) .. number(16, 2)
  local body = "WAVEfmt "
    .. number(#format, 4)
    .. format
    .. "data"
    .. number(2 * #words, 4)
    .. table.concat(words)
  return "RIFF" .. number(#body, 4) .. body
end

---Writes Ogg Vorbis if the path ends in .ogg, else WAV.
---@param path string
function Sound:save(path)
  if not path:match("%.ogg$") then return files.write(path, self:wav()) end
  local wav = path .. ".wav"
  files.write(wav, self:wav())
  -- Without a serial number of ours, oggenc picks a new one on each run.
  local status =
    os.execute(("oggenc --quiet --serial 1 -q 2 -o %s %s"):format(files.quote(path), files.quote(wav)))
  os.remove(wav)
  if status ~= 0 and status ~= true then error("oggenc failed: is vorbis-tools installed?", 2) end
end

return Sound
