-- The effects and the tune.
local Sound, music = require "art.kit.sound", require "art.kit.music"
local paint = require "art.ember_hop.paint"

---@param notes string
---@param gap number seconds
---@param wave "square"|"triangle"
---@return art.Tone[]
local function arpeggio(notes, gap, wave)
  local tones = {}
  for note in notes:gmatch("%S+") do
    local pitch, at = music.pitch(note), #tones * gap
    table.insert(
      tones,
      { wave = wave, pitch = pitch, at = at, length = 3 * gap, volume = 0.22, cutoff = 4000 }
    )
  end
  return tones
end

---@param length number
---@param cutoff number
---@param cutoffTo number
---@return art.Tone
local function hiss(length, cutoff, cutoffTo)
  return { wave = "noise", length = length, cutoff = cutoff, cutoffTo = cutoffTo, volume = 0.35 }
end

local kindle = arpeggio("D5 F#5 A5 D6", 0.08, "triangle")
table.insert(kindle, hiss(0.5, 400, 3000))

for name, tones in pairs {
  jump = {
    { wave = "square", duty = 0.25, pitch = 280, pitchTo = 680, length = 0.14, cutoff = 2500, volume = 0.25 },
  },
  land = { hiss(0.08, 900, 300), { pitch = 130, pitchTo = 60, length = 0.08, volume = 0.3 } },
  step = { hiss(0.035, 1400, 600) },
  coin = arpeggio("B5 F#6", 0.06, "square"),
  stomp = { { pitch = 620, pitchTo = 110, length = 0.16 }, hiss(0.12, 3000, 600) },
  spring = { { wave = "triangle", pitch = 150, pitchTo = 760, length = 0.32, vibrato = 2 } },
  douse = {
    hiss(0.7, 9000, 1500),
    { wave = "square", pitch = 500, pitchTo = 90, length = 0.45, volume = 0.15 },
  },
  splash = { hiss(0.35, 2500, 400), { pitch = 180, pitchTo = 520, length = 0.1, volume = 0.25 } },
  kindle = kindle,
  start = arpeggio("A4 D5 A5", 0.06, "square"),
  win = arpeggio("D5 F#5 A5 D6 A5 D6 F#6 A6", 0.12, "square"),
  lose = arpeggio("B4 F#4 D4 B3", 0.22, "triangle"),
} do
  Sound.new(tones):save(paint.FOLDER .. "sounds/" .. name .. ".wav")
end

local BASS = "D3 - . D3 A2 - D3 . | B2 - . B2 F#2 - B2 . | G2 - . G2 D3 - G2 . | A2 - . A2 E3 - C#3 ."
local HARP =
  "D4 A4 F#4 A4 D5 A4 F#4 A4 | B3 F#4 D4 F#4 B4 F#4 D4 F#4 | G3 D4 B3 D4 G4 D4 B3 D4 | A3 E4 C#4 E4 A4 E4 C#4 E4"
local TUNE = [[
  F#5 - - A5 F#5 E5 D5 . | D5 - B4 D5 F#5 - - . | G5 - F#5 G5 B5 - A5 G5 | E5 - - F#5 E5 - - . |
  F#5 - - A5 D6 - C#6 A5 | B5 - F#5 - D5 - E5 F#5 | G5 - B5 - A5 G5 F#5 D5 | E5 - C#5 E5 A4 - - . |
  A5 . A5 B5 A5 - F#5 . | F#5 . F#5 A5 F#5 - D5 . | B4 D5 G5 - F#5 - D5 B4 | C#5 - E5 - D5 - - -
]]

music
  .render({
    tempo = 126,
    bars = 16,
    stepsPerBeat = 2,
    tracks = {
      { voice = { wave = "triangle", volume = 0.3, release = 0.1 }, notes = BASS },
      { voice = { wave = "square", duty = 0.25, volume = 0.07, cutoff = 1600 }, notes = HARP, echo = 0.35 },
      {
        voice = { wave = "square", volume = 0.1, cutoff = 2400, release = 0.2, vibrato = 0.12 },
        notes = TUNE,
        from = 5,
        echo = 0.25,
      },
      {
        voice = { pitch = 130, pitchTo = 45, length = 0.12, volume = 0.3 },
        notes = "x . . x x . . .",
        from = 3,
      },
      {
        voice = { wave = "noise", length = 0.07, volume = 0.08, cutoff = 6000 },
        notes = ". . x . . . x .",
        from = 5,
      },
    },
  })
  :save(paint.FOLDER .. "sounds/dusk.ogg")
