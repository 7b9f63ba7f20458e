local Sound = require "art.kit.sound"
local music = require "art.kit.music"

local chime = {}
for i, pitch in ipairs { 660, 880, 1100, 1320 } do
  chime[i] = { wave = "triangle", pitch = pitch, length = 0.25, volume = 0.3, at = 0.06 * i - 0.06 }
end

return {
  ["dig.wav"] = Sound.new { { wave = "noise", length = 0.1, cutoff = 1400, cutoffTo = 300 } },
  ["clink.wav"] = Sound.new { { wave = "square", pitch = 1900, length = 0.06, volume = 0.15, cutoff = 5000 } },
  ["boom.wav"] = Sound.new {
    { wave = "noise", length = 0.7, volume = 0.9, cutoff = 1200, cutoffTo = 60 },
    { pitch = 110, pitchTo = 30, length = 0.5 },
  },
  ["hurt.wav"] = Sound.new { { wave = "saw", pitch = 320, pitchTo = 90, length = 0.2, cutoff = 1800 } },
  ["squeak.wav"] = Sound.new { { pitch = 2200, pitchTo = 3200, length = 0.09, volume = 0.2 } },
  ["chime.wav"] = Sound.new(chime),
  ["depths.ogg"] = music.render {
    tempo = 66,
    bars = 4,
    tracks = {
      {
        voice = { wave = "triangle", attack = 0.4, release = 0.8, volume = 0.25 },
        notes = "D2+A2 - - - | Bb1+F2 - - - | F2+C3 - - - | C2+G2 - - -",
      },
      { voice = { volume = 0.14 }, notes = "A4 . D5 . | F5 . . D5 | C5 . A4 . | G4 . . E5", echo = 0.4 },
    },
  },
}
