-- `tumble replay`: plays a recording, and checks every tick against it.
local Launch = require "tumble.cli.launch"
local Replay = require "tumble.replay"
local recording = require "tumble.recording"

local USAGE = [[
usage: tumble replay PATH FILE [OPTION...]

Plays FILE, made by `tumble run PATH --record FILE`, in a window. If the game does not do as it did, this names
the first tick that differs, and the entity and the field, and exits with 1. F2 pauses and F3 runs one tick.

  --headless             check it as fast as possible, with no window, and stop at a difference
  --screenshot FILE.png  play it with no window, and save the last frame
  --debug[=only]         start with colliders, contacts, velocities and joints over the art, or alone
  --ticks N              stop after N ticks
  --profile              at the end, print where the time went, by phase and by script
  --hash                 print the hash of the final state as the last line]]

---@type tumble.Command
return {
  summary = "plays a recording, or checks that the game still does the same",
  usage = USAGE,
  main = function(arguments)
    local launch = Launch.new("replay", arguments)
    if launch.status ~= 0 then return launch.status end
    local run, fault = recording.read(launch.options.file)
    launch:refuse(fault)
    if run and launch:open(run.seed) then
      local replay = Replay.new(launch.world, run)
      if not replay.isChecked then
        launch.world:_warn(replay:whyUnchecked() --[[@as string]])
      end
      launch:play(math.min(launch.options.ticks or run.ticks, run.ticks), replay)
      launch:fail(replay:difference())
      if launch.status == 0 then
        local how = replay.isChecked and "replayed exactly" or "played, unchecked"
        io.stderr:write(("%d of %d ticks %s\n"):format(replay.tick, run.ticks, how))
      end
    end
    return launch:close()
  end,
}
