-- The worst tick of each demo's playthrough, beside its 95th percentile.
local errors = require "tumble.ffi.errors"
local kit = require "tests.bench.runtime.kit"
local runs = require "tests.spec.support.runs"

local RUNS = 5

local helper = require("lfs").currentdir() .. "/tests/bench/runtime/tick_timer.lua"
for _, name in ipairs(errors.namesIn(runs.PLAYTHROUGHS)) do
  local byTick = {}
  for run = 1, RUNS do
    local output =
      kit.output { "test", "demos/" .. name, "--helper=" .. helper, "--filter=" .. runs.PLAYTHROUGHS[name] }
    for tick, seconds in output:gmatch("tick (%d+) (%S+)") do
      byTick[tick] = byTick[tick] or {}
      byTick[tick][run] = 1e6 * seconds
    end
  end
  -- The runs are the same tick for tick, so the median of each leaves out only the machine's own pauses.
  local times, worst, worstTick = {}, 0, nil
  for tick, samples in pairs(byTick) do
    times[#times + 1] = kit.percentile(samples, 0.5)
    if times[#times] > worst then
      worst, worstTick = times[#times], tick
    end
  end
  local usual = kit.percentile(times, 0.95)
  kit.report(
    "worst tick, " .. name,
    worst / usual,
    4,
    "%.0f µs at tick %s of %d, beside %.0f µs",
    worst,
    worstTick,
    #times,
    usual
  )
end
