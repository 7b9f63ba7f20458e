-- A headless run of one tick of a small game, beside a LuaJIT that does nothing.
local kit = require "tests.bench.runtime.kit"
local realTime = require "tumble.ffi.real_time"
local tumble = require "tumble"

local function timer(command)
  return function()
    local began = realTime()
    assert(os.execute(("for i in 1 2 3 4 5 6 7 8 9 10; do %s || exit; done"):format(command)) == 0)
    return 1e3 * (realTime() - began) / 10
  end
end

local run = ("'%s' run '%s' --headless --ticks 1"):format(tumble.program, kit.gridGame(10))
local ratio, ms, bareMs = kit.ratio(9, timer(run), timer("luajit -e ''"))
kit.report("ms to start", ms, math.max(30, 3 * bareMs), "%.1f times a bare luajit's %.1f ms", ratio, bareMs)
