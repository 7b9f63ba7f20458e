-- The same edits in a cave of 1,000 by 1,000 tiles and in one of 100 by 100.
local kit = require "tests.bench.runtime.kit"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local EDITS, ROUNDS = 8000, 7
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

-- Every edit changes colliders, and is undone 20 edits later. After each 20 the physics takes them in, and answers a
-- query. It gives the microseconds for an edit, and with `withPhysics` those too.
local function edit(map, place, withPhysics)
  local layer, cells, editing = map.layer, {}, 0
  local function toggle(first, last, step)
    editing = editing
      + kit.time(function()
        for i = first, last, step do
          local x, y = cells[i][1], cells[i][2]
          layer:setTile(x, y, not layer:getTile(x, y) and 0 or nil)
        end
      end)
    map.world:step()
    map.world:pointQuery2D(0, 0)
  end
  local whole = kit.time(function()
    for _ = 1, EDITS / 40 do
      for i = 1, 20 do
        cells[i] = { place(map) }
      end
      toggle(1, 20, 1)
      toggle(20, 1, -1)
    end
  end)
  return (withPhysics and whole or editing) * 1e6 / EDITS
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
    for _, withPhysics in ipairs { false, true } do
      local function of(map)
        return function() return edit(map, place, withPhysics) end
      end
      local ratio, slow, quick = kit.ratio(ROUNDS, of(large), of(small))
      local label = withPhysics and "  with the physics" or ("setTile in %s, %s"):format(kind[1], name)
      kit.report(label, ratio, not withPhysics and 1.5 or nil, "%.1f µs against %.1f", slow, quick)
    end
  end
  large.world:destroy()
  small.world:destroy()
end
