-- The effects, and a porch tune in G.
local Sound = require "art.kit.sound"
local music = require "art.kit.music"

---@param notes string[]
---@param gap number seconds from each to the next
---@param length number
---@return art.Sound
local function chime(notes, gap, length)
  local sound = Sound.new()
  for i, note in ipairs(notes) do
    sound:add {
      wave = "triangle",
      pitch = music.pitch(note),
      at = (i - 1) * gap,
      length = length,
      volume = 0.35,
    }
  end
  return sound
end

---@param pitch number
---@param length number
---@return art.Sound
local function knock(pitch, length)
  return Sound.new {
    { pitch = pitch, pitchTo = pitch / 2, length = length, volume = 0.6 },
    { wave = "noise", length = length / 2, cutoff = pitch * 8, volume = 0.5 },
  }
end

local banjo = { wave = "saw", length = 0.35, cutoff = 4200, cutoffTo = 500, volume = 0.1 }
local whistle = { wave = "triangle", attack = 0.03, release = 0.18, vibrato = 0.12, volume = 0.17 }

return {
  ["step.wav"] = Sound.new { { wave = "noise", length = 0.07, cutoff = 1100, volume = 0.5 } },
  ["jump.wav"] = Sound.new { { wave = "triangle", pitch = 240, pitchTo = 520, length = 0.14, volume = 0.3 } },
  ["lift.wav"] = Sound.new { { pitch = 330, pitchTo = 660, length = 0.09, volume = 0.4 } },
  ["throw.wav"] = Sound.new { { wave = "noise", length = 0.22, attack = 0.06, cutoff = 600, cutoffTo = 3500 } },
  ["thud.wav"] = knock(130, 0.14),
  ["wood.wav"] = knock(260, 0.11),
  ["door.wav"] = knock(95, 0.2):echo(0.05, 0.3),
  ["tin.wav"] = Sound.new {
    { pitch = 1170, length = 0.18, volume = 0.25 },
    { pitch = 1830, length = 0.12, volume = 0.2 },
    { wave = "noise", length = 0.02, volume = 0.3 },
  },
  ["cluck.wav"] = Sound.new {
    { wave = "saw", pitch = 520, pitchTo = 380, length = 0.06, cutoff = 2200, volume = 0.35 },
    { wave = "saw", pitch = 560, pitchTo = 900, length = 0.16, cutoff = 2600, volume = 0.35, at = 0.1 },
  },
  ["engine.wav"] = Sound.new {
    { wave = "saw", pitch = 48, length = 0.5, attack = 0, release = 0, cutoff = 420, volume = 0.4 },
    {
      wave = "square",
      pitch = 24,
      length = 0.5,
      attack = 0,
      release = 0,
      duty = 0.3,
      cutoff = 260,
      volume = 0.3,
    },
  },
  ["tick.wav"] = chime({ "D6" }, 0, 0.06),
  ["point.wav"] = chime({ "D5", "G5" }, 0.07, 0.2),
  ["job.ogg"] = chime({ "G4", "B4", "D5", "G5" }, 0.09, 0.4):echo(0.18, 0.3),
  ["won.ogg"] = chime({ "G4", "B4", "D5", "G5", "E5", "G5", "B5", "D6" }, 0.13, 0.7):echo(0.26, 0.35),
  ["lost.ogg"] = chime({ "D5", "Bb4", "G4", "D4" }, 0.3, 0.8):echo(0.3, 0.3),
  ["porch.ogg"] = music.render {
    tempo = 108,
    bars = 16,
    stepsPerBeat = 2,
    tracks = {
      {
        voice = { wave = "triangle", length = 0.4, volume = 0.3 },
        notes = "G2 . D2 . G2 . D2 . | C3 . G2 . C3 . G2 . | E2 . B2 . E2 . B2 . | D2 . A2 . D2 . F#2 .",
      },
      {
        voice = banjo,
        notes = "G3 B3 D4 G3 B3 D4 G4 D4 | G3 C4 E4 G3 C4 E4 G4 E4 | G3 B3 E4 G3 B3 E4 G4 E4 | A3 D4 F#4 A3 D4 F#4 A4 F#4",
      },
      { voice = { wave = "noise", length = 0.06, cutoff = 6000, volume = 0.07 }, notes = ". . x . . . x x" },
      {
        voice = whistle,
        from = 5,
        to = 12,
        echo = 0.2,
        notes = [[
          B4 - D5 - G5 - - D5 | E5 - G5 E5 C5 - - . | B4 - E5 - G5 - F#5 E5 | D5 - - A4 D5 - - . |
          B4 D5 G5 - B5 - A5 G5 | E5 - C5 E5 G5 - - . | G5 - E5 - B4 - E5 - | A4 - B4 A4 F#4 - A4 - ]],
      },
      { voice = whistle, from = 13, to = 13, echo = 0.3, notes = "G4 - - - - - . ." },
    },
  },
}
