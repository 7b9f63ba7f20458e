-- Entities that each have a behaviour, in 20 scripts, beside one loop that does the same.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local SCRIPTS = 20
-- Each body is on a spring to its own place, and meets no other, so physics costs as little as it can.
local PUSH = "entity:applyForce((self.x - entity.Transform.x) * %s, (self.y - entity.Transform.y) * %s)"

local files = {}
for i = 1, SCRIPTS do
  local pull = 0.02 + i / 1000
  files[i .. ".lua"] = ("return { update = function(self) local entity = self.entity %s end }"):format(
    PUSH:format(pull, pull)
  )
end
local root = scratch.folder(files)
local loop = assert(load(([[
  local bodies = ...
  for i = 1, #bodies do
    local self = bodies[i]
    local entity = self.entity
    %s
  end]]):format(PUSH:format("self.pull", "self.pull"))))

local function build(count, hasScripts)
  local world, bodies = tumble.world { root = root }, {}
  world:spawn { Physics2D = { gravityY = 0 } }
  for i = 1, count do
    local x, y, script = i % 200 * 100, math.floor(i / 200) * 100, i % SCRIPTS + 1
    local entity = world:spawn {
      Transform = { x = x + 20, y = y },
      RigidBody2D = {},
      Collider2D = { shape = "circle", radius = 10 },
      Script = hasScripts and { path = script .. ".lua", props = { x = x, y = y } } or nil,
    }
    bodies[i] = { entity = entity, x = x, y = y, pull = 0.02 + script / 1000 }
  end
  if not hasScripts then world:system { update = function() loop(bodies) end } end
  world:step(60)
  return world, bodies[count].entity.Transform
end

for _, count in ipairs { 5000, 50000 } do
  local scripted, last = build(count, true)
  local looped, same = build(count, false)
  local ticks = 250000 / count
  local function timer(world)
    return function()
      return 1e3 * kit.time(function() world:step(ticks) end) / ticks
    end
  end
  local ratio, ms, loopMs = kit.ratio(9, timer(scripted), timer(looped))
  assert(math.abs(last.x - same.x) < 1e-3, "the two worlds differ")
  kit.report(("behaviours, %d"):format(count), ratio, 1.25, "%.2f ms a tick, one loop %.2f ms", ms, loopMs)

  -- The compiler's own work is garbage too, so let it finish with the tick first.
  scripted:step(count == 5000 and 2000 or 0)
  collectgarbage("stop")
  local before = collectgarbage("count")
  scripted:step(100)
  local bytes = (collectgarbage("count") - before) * 1024 / 100
  collectgarbage("restart")
  kit.report(("garbage, %d"):format(count), bytes, 0, "bytes a tick")
  scripted:destroy()
  looped:destroy()
end
