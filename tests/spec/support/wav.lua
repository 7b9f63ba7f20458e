-- Writes WAV files, chunk by chunk.
local ffi = require "ffi"

local wav = {}

function wav.pack(type, values)
  local array = ffi.new(type .. "[?]", #values, values)
  return ffi.string(array, ffi.sizeof(array))
end

function wav.chunk(name, data) return name .. wav.pack("uint32_t", { #data }) .. data .. ("\0"):rep(#data % 2) end

-- By default it is 16-bit mono PCM at 48,000 Hz. `before` and `after` are other chunks, around the samples.
function wav.file(samples, form)
  local channels, bits, rate = form.channels or 1, form.bits or 16, form.rate or 48000
  local frame = channels * bits / 8
  local format = wav.pack("uint16_t", { form.encoding or 1, channels })
    .. wav.pack("uint32_t", { rate, rate * frame })
    .. wav.pack("uint16_t", { frame, bits })
    .. (form.extension or "")
  local chunks = wav.chunk("fmt ", format) .. (form.before or "") .. wav.chunk("data", samples)
  return wav.chunk("RIFF", "WAVE" .. chunks .. (form.after or ""))
end

function wav.level(level, frames) return wav.pack("int16_t", { level }):rep(frames) end

-- It holds one level, so that what is heard can be told by its level and its length.
function wav.steady(level, frames, rate) return wav.file(wav.level(level, frames), { rate = rate }) end

-- A sampler's chunk, which loops the frames from `first` to `last` without end.
function wav.loop(first, last)
  return wav.chunk("smpl", wav.pack("uint32_t", { 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, first, last, 0, 0 }))
end

return wav
