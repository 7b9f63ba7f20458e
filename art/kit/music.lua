-- A sequencer for music that loops.
local Sound = require "art.kit.sound"

---@class art.Track
---@field voice art.Tone the note sets its pitch, and its length unless it has one
---@field notes string a word a step: a note (F#2), a chord (C4+E4), x (the voice as it is), - (hold), . (rest)
---@field from? integer the first bar in which it plays, 1
---@field to? integer the last; it repeats until then, or until the end
---@field echo? number feedback, three steps later

---@class art.Song
---@field tempo number beats a minute
---@field bars integer of four beats
---@field stepsPerBeat? integer 4
---@field tracks art.Track[]

local music = {}

local SEMITONES = { C = -9, D = -7, E = -5, F = -4, G = -2, A = 0, B = 2, ["#"] = 1, b = -1, [""] = 0 }

---@param note string such as "A4" or "F#2"
---@return number # Hz
function music.pitch(note)
  local letter, accidental, octave = note:match("^([A-G])([#b]?)(%d)$")
  if not letter then error(('"%s" is no note: write one like C4, F#2 or Bb3'):format(note), 2) end
  return 440 * 2 ^ (tonumber(octave) - 4 + (SEMITONES[letter] + SEMITONES[accidental]) / 12)
end

---@param track art.Track
---@param first integer step, from 0
---@param last integer
---@param stepLength number seconds
---@return art.Sound
local function renderTrack(track, first, last, stepLength)
  local words, sound = {}, Sound.new()
  for word in track.notes:gmatch("[^%s|]+") do
    words[#words + 1] = word
  end
  for step = first, last do
    local index, held = (step - first) % #words + 1, 1
    while words[index + held] == "-" do
      held = held + 1
    end
    for note in words[index]:gmatch("[^+.-]+") do
      local tone = { at = step * stepLength, length = track.voice.length or held * stepLength }
      if note ~= "x" then tone.pitch = music.pitch(note) end
      sound:add(setmetatable(tone, { __index = track.voice }))
    end
  end
  return track.echo and sound:echo(3 * stepLength, track.echo) or sound
end

---@param song art.Song
---@return art.Sound
function music.render(song)
  local stepsPerBar = 4 * (song.stepsPerBeat or 4)
  local barLength, sound = 4 * 60 / song.tempo, Sound.new()
  for _, track in ipairs(song.tracks) do
    local first, last = ((track.from or 1) - 1) * stepsPerBar, (track.to or song.bars) * stepsPerBar - 1
    sound:mix(renderTrack(track, first, last, barLength / stepsPerBar))
  end
  return sound:loop(song.bars * barLength)
end

return music
