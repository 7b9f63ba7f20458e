-- Navigation agents in a hall of 600 pillars, 120 m square.
local grounds = require "tests.spec.support.grounds"
local kit = require "tests.bench.runtime.kit"
local tumble = require "tumble"

local OPTIONS = { radius = 0.4 }

local function hall(count)
  local world, agents, pillar = tumble.world { seed = 1 }, {}, nil
  grounds.floor(world, 60)
  for i = 0, 599 do
    local x, z = i % 25 * 4.6 - 57 + 2 * world:random(), math.floor(i / 25) * 4.8 - 57 + 2 * world:random()
    pillar = grounds.block(world, x, 0, z, x + 1, 3, z + 1)
  end
  for i = 1, count do
    agents[i] = grounds.walker(world, i % 25 * 4.6 - 58, 0, math.floor(i / 25) * 4.8 - 58, {})
  end
  local function tick()
    for _, agent in ipairs(agents) do
      local state = agent.NavigationAgent3D.state
      if state == "idle" or state == "arrived" then
        agent:walkTo(110 * world:random() - 55, 0, 110 * world:random() - 55)
      end
    end
    world:step()
  end
  -- Long enough for all the tiles that are built ahead of need.
  for _ = 1, count > 0 and 1200 or 0 do
    tick()
  end
  return world,
    pillar,
    function()
      return kit.time(function()
        for _ = 1, 30 do
          tick()
        end
      end) / 30
    end
end

local ratio, many, few = kit.ratio(11, select(3, hall(100)), (select(3, hall(10))))
kit.report(
  "ten times the agents",
  ratio,
  nil,
  "%.2f ms a tick for 100, and %.2f ms for 10",
  1000 * many,
  1000 * few
)

local world, pillar = hall(0)
local function cross()
  return kit.time(function() assert(world:findPath3D(-59, 0, -59, 59, 0, 59, OPTIONS)) end)
end
local first = cross()
local changed, after, again = kit.ratio(11, function()
  pillar.Transform.x = pillar.Transform.x + 0.01
  return cross()
end, cross)
kit.report(
  "a path after an edit, over the first",
  after / first,
  0.1,
  "%.0f ms at first, %.2f ms again, and %.1f times that after an edit",
  1000 * first,
  1000 * again,
  changed
)
