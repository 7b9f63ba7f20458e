-- Loading a scene and running its first tick, as the scene grows.
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

-- Each load is in a process of its own, as a game's is.
if arg[2] then
  local before, world = kit.heapBytes(), nil
  local seconds = kit.time(function()
    world = tumble.load(arg[2])
    world:step()
  end)
  local status = io.open("/proc/self/status"):read("*a")
  -- A script that reads a body gives it a proxy and views, so count those too.
  for entity in world:each("Transform") do
    assert(entity.RigidBody2D.vy > 0)
  end
  print(seconds, (kit.heapBytes() - before) / world:count("Transform"), status:match("VmHWM:%s*(%d+)") / 1024)
  return
end

local results = {}
local function loader(count)
  local folder = kit.gridGame(count)
  return function()
    local seconds, bytes, peak =
      kit.output { "lua", arg[0], "loading", folder }:match("(%S+)%s+(%S+)%s+(%S+)")
    results[count] = { bytes = tonumber(bytes), peak = tonumber(peak) }
    return 1e3 * seconds
  end
end

local ratio, largeMs, smallMs = kit.ratio(7, loader(100000), loader(10000))
local large, small = results[100000], results[10000]
kit.report("loading, 100000 / 10000", ratio, 12, "%.0f and %.0f ms", largeMs, smallMs)
kit.report(
  "memory, 100000 / 10000",
  10 * large.bytes / small.bytes,
  12,
  "the process peaks at %.0f and %.0f MB",
  large.peak,
  small.peak
)
kit.report("KB a body, 10000", small.bytes / 1024, 2, "in C and Lua together")
kit.report("KB a body, 100000", large.bytes / 1024, 2, "in C and Lua together")
