-- `require "tumble"`: worlds, the priorities of the tick, and a few helpers for scripts.
local Game = require "tumble.game"
local Pipeline = require "tumble.runtime.pipeline"
local Replay = require "tumble.replay"
local Timers = require "tumble.runtime.timers"
local library = require "tumble.ffi.library"
local order = require "tumble.runtime.order"

-- LuaJIT's defaults suit small programs. A game that outgrows them has all its compiled code thrown away.
require("jit.opt").start("maxtrace=8000", "maxside=500", "maxmcode=32768", "sizemcode=256")
-- Compiling a loop costs about as much as interpreting it 1,000 times. Any sooner, and one busy tick compiles a dozen.
-- A rare branch can cost a millisecond to compile, so it waits nearly as long as LuaJIT's one-byte count allows.
require("jit.opt").start("hotloop=1000", "hotexit=200")
-- Tail calls count against this too, and a script that reads many traits makes many.
require("jit.opt").start("loopunroll=60")
-- It corrupts the stack if a trace runs out of snapshots at a C call that returns a bool. With more snapshots than
-- a trace may have instructions, that cannot happen.
require("jit.opt").start("maxsnap=5000")
-- On x86 it would fuse a read of C memory into its first use, even past a call that overwrites that memory.
require("jit.opt").start("-fuse")
-- A system's LuaJIT from before the dated releases of 2023 may miscompile `pairs`, as cmake/luajit/ shows.
if jit.version:find("beta", 1, true) and not debug.getregistry()["tumble.isLuaJitChecked"] then
  jit.off()
  jit.flush()
end

---@class tumble
local tumble = {
  ---@type string
  version = require("tumble.build").version,
  ---The path of the `tumble` program.
  program = library.folder:gsub("runtime$", "tumble" .. require("tumble.build").programEnding),
  TIME = Pipeline.TIME,
  INPUT = Pipeline.INPUT,
  GAME = Pipeline.GAME,
  ANIMATION = Pipeline.ANIMATION,
  PHYSICS = Pipeline.PHYSICS,
  TRANSFORM = Pipeline.TRANSFORM,
  PROJECTION = Pipeline.PROJECTION,
  world = Game._create,
  load = Game._load,
  replay = Replay.run,
  wait = Timers.wait,
  ---The `pairs` of a game's scripts, for specs and tools.
  sortedPairs = order.pairs,
}

-- Under a busted that Tumble did not start.
if package.loaded.luassert then require "tumble.assertions" end

return tumble
