-- tumble lua tumble_snapshots.lua SCENES_FILE NAME STILL_COLLIDERS
-- Prints the median CPU ms of a snapshot and of a restore, as box2d.cpp does under SNAPSHOTS=1.
package.path = "./?.lua;" .. package.path
local kit = require "tests.bench.runtime.kit"

local WARM_UP, ROUNDS, RING = 100, 12, 8

local world = require "tests.bench.engines.tumble_world"(dofile(arg[1])[arg[2]]())
for i = 0, tonumber(arg[3]) - 1 do
  world:spawn {
    Transform = { x = 1000 + i % 300 * 3, y = math.floor(i / 300) * 3 },
    Collider2D = { halfW = 1, halfH = 1 },
  }
end
world:step(WARM_UP)

local ring, takes, restores = {}, {}, {}
for round = 1, ROUNDS do
  for i = 1, RING do
    world:step()
    takes[#takes + 1] = kit.time(function()
      if ring[i] then ring[i]:release() end
      ring[i] = world:snapshot()
    end)
  end
  world:step()
  restores[round] = kit.time(function() world:restore(ring[1]) end)
end
print(("%.4f %.4f"):format(1000 * kit.percentile(takes, 0.5), 1000 * kit.percentile(restores, 0.5)))
