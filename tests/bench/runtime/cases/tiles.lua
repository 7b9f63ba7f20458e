-- The same edits in a cave of 1,000 by 1,000 tiles and in one of 100 by 100.
local kit = require "tests.bench.runtime.kit"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local EDITS, ROUNDS = 20000, 9
local folder = tiled.folder {}

local function isRock(x, y) return math.sin(x * 0.31 + 2 * math.sin(y * 0.17)) + math.sin(y * 0.29) > -0.5 end

local function cave(side, isFilled)
  local world = tumble.world { root = folder }
  local layer = world:spawn { TileLayer = { tileset = "tiles.png", tileWidth = 16, solid = true } }
  local seconds = kit.time(function()
    for i = 0, side * side - 1 do
      local x, y = i % side, math.floor(i / side)
      layer:setTile(x, y, isFilled(x, y) and 0 or nil)
    end
    world:step()
  end)
  return { world = world, layer = layer, side = side, seconds = seconds, x = side / 2, y = side / 2 }
end

local PLACES = {
  -- A miner's way.
  ["along a path"] = function(map)
    map.x, map.y = (map.x + map.world:random(-1, 1)) % map.side, (map.y + map.world:random(-1, 1)) % map.side
    return map.x, map.y
  end,
  anywhere = function(map) return map.world:random(0, map.side - 1), map.world:random(0, map.side - 1) end,
}

-- Every edit changes colliders, and is undone 20 edits later. The physics takes each 20 in, and answers a query.
local function edit(map, place)
  local layer, done = map.layer, {}
  local function toggle(x, y) layer:setTile(x, y, not layer:getTile(x, y) and 0 or nil) end
  return kit.time(function()
    for _ = 1, EDITS / 40 do
      for i = 1, 20 do
        done[i] = { place(map) }
        toggle(done[i][1], done[i][2])
      end
      map.world:step()
      map.world:pointQuery2D(0, 0)
      for i = 20, 1, -1 do
        toggle(done[i][1], done[i][2])
      end
      map.world:step()
      map.world:pointQuery2D(0, 0)
    end
  end) * 1e6 / EDITS
end

for _, kind in ipairs { { "a cave", isRock }, { "solid rock", function() return true end } } do
  local large, small = cave(1000, kind[2]), cave(100, kind[2])
  print(
    ("tiles: %s takes %.1f s to lay, and has %d colliders"):format(
      kind[1],
      large.seconds,
      #large.layer:children()
    )
  )
  for name, place in tumble.sortedPairs(PLACES) do
    local ratio, slow, quick = kit.ratio(
      ROUNDS,
      function() return edit(large, place) end,
      function() return edit(small, place) end
    )
    kit.report(("setTile in %s, %s"):format(kind[1], name), ratio, 1.5, "%.1f µs against %.1f", slow, quick)
  end
  large.world:destroy()
  small.world:destroy()
end
