-- Chasers in a cave of 150 by 150 tiles, whose target moves in every tick.
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local SIZE, TILE, OPTIONS = 150, 16, { radius = 6 }

math.randomseed(1)
local world, open, pebble = tumble.world(), {}, nil
for key = 0, SIZE * SIZE - 1 do
  local x, y = key % SIZE * TILE, math.floor(key / SIZE) * TILE
  if math.random() < 0.15 then
    pebble = world:spawn { Transform = { x = x, y = y }, Collider2D = { halfW = TILE / 2, halfH = TILE / 2 } }
  elseif math.abs(x - 1200) < 500 and math.abs(y - 1200) < 300 then
    table.insert(open, { x = x, y = y })
  end
end
local target, chasers, tick = open[math.floor(#open / 2)], {}, 0
for i = 1, 1000 do
  chasers[i] = open[math.random(#open)]
end

local function chase(count)
  return kit.time(function()
    tick = tick + 1
    for i = 1, count do
      world:chase2D(chasers[i].x, chasers[i].y, target.x + math.sin(tick), target.y, OPTIONS)
    end
  end)
end

chase(1000)
local ratio, many, few = kit.ratio(21, function() return chase(1000) end, function() return chase(100) end)
kit.report(
  "ten times the chasers",
  ratio,
  12,
  "%.2f ms a tick for 1,000, and %.2f ms for 100",
  1000 * many,
  1000 * few
)
local cold, path =
  kit.ratio(5, function()
    pebble.Transform.x = pebble.Transform.x + 1
    return chase(100)
  end, function() return chase(100) end), nil
kit.report("100 chasers after an edit", cold, nil, "over the same with none")
local seconds = kit.time(
  function() path = world:findPath2D(-50, -50, SIZE * TILE + 50, SIZE * TILE, OPTIONS) end
)
kit.report("ms for a path across it", 1000 * seconds, nil, "%d points", #path)
