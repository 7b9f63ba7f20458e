-- What bodies far from a focus add to a tick: nothing if they wait, and less than in full at half rate.
local Stage = require "tests.spec.support.stage"
local kit = require "tests.bench.runtime.kit"

local NEAR, FAR, FAR_RADIUS, TICKS = 1000, 100000, 60, 60

-- Stacks of five that never sleep, within 35 m of the origin.
local function addStacks(stage)
  stage:floor { halfW = 40, halfD = 40 }
  for i = 0, NEAR - 1 do
    local stack = math.floor(i / 5)
    local x, z = stack * 0.3 - 30, 0
    if stage.dimensions == 3 then
      x, z = stack % 15 - 7, math.floor(stack / 15) - 7
    end
    stage:box { x = x, y = i % 5 * 0.2 + 0.1, z = z, halfW = 0.1, halfH = 0.1, halfD = 0.1, canSleep = false }
  end
end

-- On every side, from just beyond the far radius.
local function addCrowd(stage)
  local left, side = FAR, stage.dimensions == 2 and 170 or 80
  for x = -side, side do
    for y = -side, side do
      for z = stage.dimensions == 3 and -4 or 0, stage.dimensions == 3 and 4 or 0 do
        if left > 0 and x * x + y * y + z * z > (FAR_RADIUS + 3) ^ 2 then
          stage:ball { x = x, y = y, z = z, radius = 0.3, vx = 1 }
          left = left - 1
        end
      end
    end
  end
  assert(left == 0)
end

-- The focus sways, so that no search for bodies can be saved.
local function timer(stage, focus)
  local sway = focus and stage.world:spawn { SimulationFocus = focus }.Transform or {}
  local function run()
    for _ = 1, TICKS do
      sway.x = math.sin(stage.world.tick / 10)
      stage:step()
    end
  end
  run()
  return function() return 1e3 * kit.time(run) / TICKS end
end

for dimensions = 2, 3 do
  local alone, crowded, halved =
    Stage.new(dimensions, "wide"), Stage.new(dimensions, "wide"), Stage.new(dimensions, "wide")
  for _, stage in ipairs { alone, crowded, halved } do
    addStacks(stage)
  end
  addCrowd(crowded)
  local plain = timer(alone)
  local ratio, with, without = kit.ratio(15, timer(crowded, { radius = 40, farRadius = FAR_RADIUS }), plain)
  assert(crowded.world:stats().waitingBodies == FAR)
  kit.report(
    ("focus, %dD, %d waiting"):format(dimensions, FAR),
    ratio,
    1.5,
    "%.3f and %.3f ms",
    with,
    without
  )
  halved.world:spawn { Transform = { y = 100 }, SimulationFocus = { radius = 1 } }
  ratio, with, without = kit.ratio(15, timer(halved), plain)
  kit.report(
    ("focus, %dD, half rate / full"):format(dimensions),
    ratio,
    nil,
    "%.3f and %.3f ms",
    with,
    without
  )
  crowded.world:destroy()
end
