-- Bodies that come and go beside others that stay: what each costs as the world grows, and whether memory does.
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local A_TICK, LIFE, LONG_RUN = 200, 5, tonumber(os.getenv("TICKS")) or 100000

local function build(live, canSleep)
  local world, ring = tumble.world(), {}
  world:spawn { Physics2D = { gravityY = 0 } }
  local ball =
    { Transform = {}, RigidBody2D = { canSleep = canSleep }, Collider2D = { shape = "circle", radius = 10 } }
  local function spawn(x, y)
    ball.Transform.x, ball.Transform.y = x, y
    return world:spawn(ball)
  end
  local side = math.ceil(math.sqrt(live))
  for i = 0, live - 1 do
    spawn(i % side * 100, math.floor(i / side) * 100)
  end
  -- They appear in the gaps all over the world.
  local function churn()
    for i = 1, A_TICK do
      local place = world.tick % LIFE * A_TICK + i
      if ring[place] then ring[place]:destroy() end
      local cell = (place * 7919) % live
      ring[place] = spawn(cell % side * 100 + 50, math.floor(cell / side) * 100 + 50)
    end
  end
  return world, churn
end

local function run(world, churn, ticks)
  for _ = 1, ticks do
    churn()
    world:step()
  end
end

-- The others sleep, so that a tick's time is that of the spawning, with all that it leaves for the step to do.
local function timer(live)
  local world, churn = build(live, true)
  run(world, churn, 100)
  return function()
    return 1e6 * kit.time(function() run(world, churn, 200) end) / 200 / A_TICK
  end
end

local ratio, large, small = kit.ratio(7, timer(50000), timer(5000))
kit.report("spawning, 50000 / 5000", ratio, 1.5, "%.2f and %.2f µs for a spawn and a destroy", large, small)

local world, churn = build(5000, true)
run(world, churn, LONG_RUN / 10)
local early = kit.heapBytes()
run(world, churn, LONG_RUN * 9 / 10)
local late = kit.heapBytes()
kit.report(
  ("memory over %d ticks"):format(LONG_RUN),
  late / early,
  1.05,
  "%.1f MB at the end, %.1f after a tenth",
  late / 2 ^ 20,
  early / 2 ^ 20
)
