-- The effects, and two tunes in D minor.
local Sound = require "art.kit.sound"
local music = require "art.kit.music"

---@param length number
---@param pitch number of the thump
---@return art.Sound
local function blast(length, pitch)
  return Sound.new {
    { wave = "noise", length = length, cutoff = 40 * pitch, cutoffTo = pitch, volume = 0.9 },
    { pitch = pitch, pitchTo = pitch / 4, length = length * 0.7, volume = 0.6 },
  }
end

---@param notes string
---@param gap number seconds from each to the next
---@return art.Sound
local function chime(notes, gap)
  local sound, at = Sound.new(), 0
  for note in notes:gmatch("%S+") do
    sound:add { wave = "triangle", pitch = music.pitch(note), at = at, length = gap * 3, volume = 0.35 }
    at = at + gap
  end
  return sound
end

---@type table<string, art.Sound>
local sounds = {
  ["dart.wav"] = Sound.new {
    { wave = "square", pitch = 1300, pitchTo = 380, length = 0.09, cutoff = 3500, volume = 0.2 },
  },
  ["manta.wav"] = Sound.new {
    { wave = "saw", pitch = 760, pitchTo = 190, length = 0.17, cutoff = 3000, volume = 0.25 },
    { wave = "saw", pitch = 1010, pitchTo = 240, length = 0.15, cutoff = 3000, volume = 0.2 },
  },
  ["anvil.wav"] = blast(0.3, 130):add { wave = "saw", pitch = 1800, pitchTo = 70, length = 0.3, volume = 0.2 },
  ["spit.wav"] = Sound.new { { wave = "triangle", pitch = 240, pitchTo = 520, length = 0.13, volume = 0.3 } },
  ["hit.wav"] = Sound.new { { wave = "noise", pitch = 6000, length = 0.04, cutoff = 5000, volume = 0.25 } },
  ["pop.wav"] = blast(0.2, 220),
  ["blast.ogg"] = blast(1.3, 90),
  ["thud.wav"] = blast(0.18, 70),
  ["hurt.wav"] = blast(0.3, 120):add { wave = "square", pitch = 220, pitchTo = 60, length = 0.3, volume = 0.3 },
  ["dash.wav"] = Sound.new {
    { wave = "noise", length = 0.35, attack = 0.05, cutoff = 500, cutoffTo = 7000, volume = 0.8 },
  },
  ["swap.wav"] = chime("A4 D5", 0.05):add { wave = "noise", pitch = 3000, length = 0.05, volume = 0.2 },
  ["repair.wav"] = chime("D5 F5 A5 D6", 0.05),
  ["seal.ogg"] = blast(0.9, 60):add { wave = "saw", pitch = 73, length = 0.9, cutoff = 900, vibrato = 0.5 },
  ["won.ogg"] = chime("D4 F#4 A4 D5 F#5 A5 D6", 0.12):echo(0.24, 0.45),
  ["lost.ogg"] = chime("A4 F4 D4 C#4 D3", 0.22):echo(0.33, 0.35),
}

---@type table<string, art.Tone>
local voices = {
  kick = { pitch = 150, pitchTo = 38, length = 0.18, volume = 0.55 },
  snare = { wave = "noise", length = 0.16, cutoff = 5500, volume = 0.26 },
  hat = { wave = "noise", length = 0.03, volume = 0.07 },
  bass = { wave = "saw", cutoff = 1100, cutoffTo = 220, release = 0.08, volume = 0.3 },
  pad = {
    wave = "saw",
    attack = 0.6,
    release = 0.7,
    cutoff = 600,
    cutoffTo = 1400,
    vibrato = 0.06,
    volume = 0.07,
  },
  pluck = { wave = "square", duty = 0.25, length = 0.2, cutoff = 3800, cutoffTo = 700, volume = 0.09 },
  lead = { wave = "triangle", attack = 0.02, release = 0.2, vibrato = 0.15, volume = 0.2 },
}

---@param pattern string a bar in which each digit stands for one of a chord's notes
---@param chords string[][]
---@return string # that bar for each chord in turn
local function over(pattern, chords)
  local bars = {}
  for i, chord in ipairs(chords) do
    bars[i] = pattern:gsub("%d", function(digit) return chord[tonumber(digit)] end)
  end
  return table.concat(bars, " | ")
end

local HELD = "2+3+4" .. (" -"):rep(15)
local DRIFT = {
  { "D2", "D4", "F4", "A4" },
  { "Bb1", "D4", "F4", "Bb4" },
  { "F2", "C4", "F4", "A4" },
  { "C2", "C4", "E4", "G4" },
}
local DREAD = {
  { "D2", "D4", "F4", "A4" },
  { "Eb2", "Eb4", "G4", "Bb4" },
  { "D2", "D4", "F4", "A4" },
  { "A1", "C#4", "E4", "A4" },
}

sounds["drift.ogg"] = music.render {
  tempo = 116,
  bars = 16,
  tracks = {
    { voice = voices.pad, notes = over(HELD, DRIFT) },
    { voice = voices.pluck, notes = over("2 . 4 3 . 2 4 . 3 . 4 2 . 3 4 .", DRIFT), echo = 0.45 },
    { voice = voices.bass, notes = over("1 - . 1 . . 1 - 1 - . 1 . . 1 1", DRIFT) },
    { voice = voices.kick, notes = "x . . .", from = 5 },
    { voice = voices.hat, notes = ". . x . . . x x", from = 3 },
    { voice = voices.snare, notes = ". . . . x . . .", from = 9 },
    {
      voice = voices.lead,
      notes = [[A5 - - - - - F5 - E5 - D5 - - - E5 - | F5 - - - - - D5 - - - - - . . . .
                C5 - - - F5 - - - A5 - - - C6 - A5 - | G5 - - - - - - - E5 - - - - - . .]],
      from = 9,
      echo = 0.35,
    },
  },
}

sounds["warden.ogg"] = music.render {
  tempo = 148,
  bars = 8,
  tracks = {
    { voice = voices.pad, notes = over(HELD, DREAD) },
    { voice = voices.pluck, notes = over("4 3 2 4 3 2 4 3 4 3 2 4 3 2 3 4", DREAD), echo = 0.3 },
    { voice = voices.bass, notes = over("1 1 . 1 1 . 1 1 1 1 . 1 1 . 1 1", DREAD) },
    { voice = voices.kick, notes = "x . . . x . . . x . . x x . . ." },
    { voice = voices.hat, notes = ". x x x" },
    { voice = voices.snare, notes = ". . . . x . . ." },
    { voice = voices.lead, notes = over("4 - - - - - 3 - - - - - 2 - 3 -", DREAD), from = 5, echo = 0.35 },
  },
}

return sounds
