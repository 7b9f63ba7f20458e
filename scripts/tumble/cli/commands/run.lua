-- `tumble run`: plays a game, and may record it.
local Launch = require "tumble.cli.launch"
local progressFile = require "tumble.progress.file"
local realTime = require "tumble.ffi.real_time"

local HEADLESS_TICKS, SCREENSHOT_TICKS = 600, 1

local run = {}

run.summary = "plays a game folder or a scene file"

run.usage = ([[
usage: tumble run PATH [OPTION...]

Plays a game folder or a scene file in a window. Escape quits, F1 cycles the debug view, F2 pauses, F3 runs
one tick, F5 restarts the scene and F11 fills the screen, unless the game uses those keys.

  --headless             run as fast as possible, with no window, for %d ticks unless --ticks is given
  --screenshot FILE.png  run with no window, for %d tick unless --ticks is given, and save the last frame
  --debug[=only]         start with colliders, contacts, velocities and joints over the art, or alone
  --shipped              play as a packed game does: with no F1 to F5 and no reloading, unless --debug is given
  --ticks N              stop after N ticks
  --seed N               seed the world's random numbers; else it is 1, or in a window a new one each time
  --solver wide|library  use this solver, whatever the scene says
  --record FILE          write the run to FILE, for `tumble replay`
  --progress FILE        keep the player's progress in FILE; else only a run in a window keeps it
  --saves FOLDER         keep saved games in FOLDER; else only a run in a window keeps them
  --profile              at the end, print where the time went, by phase and by script
  --hash                 print the hash of the final state as the last line]]):format(
  HEADLESS_TICKS,
  SCREENSHOT_TICKS
)

---@return integer seed of up to 15 digits, so that `--seed` can repeat it
local function freshSeed() return os.time() % 1e6 * 1e9 + math.floor(realTime() % 1 * 1e9) end

---@param args string[] what follows "run"
---@return integer status
function run.main(args)
  local launch = Launch.new("run", args)
  local options, recorder, fault = launch.options, nil, nil
  if launch.status ~= 0 then return launch:close() end
  local isWatched = not options.headless and not options.screenshot
  local seed = options.seed or isWatched and freshSeed() or nil
  -- These are the numbers that `draw` gets.
  if seed then math.randomseed(seed) end
  if not launch:open(seed) then return launch:close() end
  if options.solver then launch.world:_forceSolver(options.solver) end
  local usual = isWatched and progressFile.usual(launch.world)
  local saves = options.saves or usual and usual:gsub("[^/]*$", "saves", 1)
  launch.world.progress:_open(options.progress or usual or {})
  if saves then launch.world.saves:_open(saves) end
  if options.record then
    recorder, fault = launch.world:_startRecorder(options.record)
    launch:refuse(fault)
  end
  if not fault then
    launch:play(
      options.ticks or options.screenshot and SCREENSHOT_TICKS or options.headless and HEADLESS_TICKS or nil
    )
  end
  if recorder then launch:refuse(recorder:stop()) end
  return launch:close()
end

return run
