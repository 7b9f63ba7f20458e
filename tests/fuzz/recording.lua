-- Reads a recording, and plays it into an empty world.
local Replay = require "tumble.replay"
local recording = require "tumble.recording"
local tumble = require "tumble"

return function(input)
  local run, fault = recording.parse(input)
  if not run then
    assert(fault:find("^%d+: "), fault)
    return fault
  end
  local world = tumble.world { seed = run.seed }
  local replay = Replay.new(world, run)
  local _, failure = pcall(replay.step, replay, run.ticks)
  world:destroy()
  return failure
end
