-- Loading a scene and running its first tick, as the scene grows, and the memory of a ball that touches nothing.
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local function resident(field)
  collectgarbage()
  collectgarbage()
  return 1024 * io.open("/proc/self/status"):read("*a"):match(field .. ":%s*(%d+)")
end

-- Each measurement is in a process of its own, as a game is.
local jobs = {}

function jobs.load(folder)
  local before = resident("VmRSS")
  local seconds = kit.time(function() tumble.load(folder):step() end)
  print(seconds, resident("VmHWM") - before)
end

function jobs.spawn(count)
  local world = tumble.world()
  local function spawn(i)
    world:spawn {
      Transform = { x = i % 300 * 100, y = math.floor(i / 300) * 100 },
      RigidBody2D = {},
      Collider2D = { shape = "circle", radius = 10 },
    }
  end
  spawn(0)
  world:step()
  local before = resident("VmRSS")
  for i = 1, count do
    spawn(i)
  end
  world:step(2)
  print((resident("VmRSS") - before) / world:count("RigidBody2D"))
end

if arg[3] then return jobs[arg[3]](arg[4]) end

local function run(job, argument)
  return kit.output { "lua", arg[0], "--case", "loading", job, tostring(argument) }
end

local peaks = {}
local function loader(count)
  local folder = kit.gridGame(count)
  return function()
    local seconds, peak = run("load", folder):match("(%S+)%s+(%S+)")
    peaks[count] = peak / 2 ^ 20
    return 1e3 * seconds
  end
end

local ratio, largeMs, smallMs = kit.ratio(7, loader(100000), loader(10000))
kit.report("loading, 100000 / 10000", ratio, 12, "%.0f and %.0f ms", largeMs, smallMs)
kit.report(
  "peak memory, 100000 / 10000",
  peaks[100000] / peaks[10000],
  12,
  "%.0f and %.0f MB",
  peaks[100000],
  peaks[10000]
)
for _, count in ipairs { 10000, 100000 } do
  kit.report("KB a body, " .. count, run("spawn", count) / 1024, 2, "resident, in C and Lua together")
end
