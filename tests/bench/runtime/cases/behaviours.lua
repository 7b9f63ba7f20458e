-- Entities that each have a behaviour, from 20 scripts in turn, beside one loop that does the same.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local SCRIPTS = 20
local PUSH = [[
  local entity = self.entity
  local dx, dy = self.x - entity.Transform.x, self.y - entity.Transform.y
  local scale = %s / (math.sqrt(dx * dx + dy * dy) + 1)
  entity:applyForce(dx * scale, dy * scale)]]

local function pullOf(script) return 10 + script / 4 end

local files = {}
for i = 1, SCRIPTS do
  files[i .. ".lua"] = ("return { update = function(self) %s end }"):format(PUSH:format(pullOf(i)))
end
local root = scratch.folder(files)
local LOOP = ("local bodies = ... for i = 1, #bodies do local self = bodies[i] %s end"):format(
  PUSH:format("self.pull")
)

-- In a crowd they make for the middle, as in swarm2d. Apart, each swings about its own place and meets no other,
-- so that physics costs as little as it can.
local function build(count, isCrowd, hasScripts)
  local world, bodies, side = tumble.world { root = root }, {}, math.ceil(math.sqrt(count))
  world:spawn { Physics2D = { gravityY = 0 } }
  for i = 1, count do
    local x, y, script = (i % side - side / 2) * 100, (math.floor(i / side) - side / 2) * 100, i % SCRIPTS + 1
    local goal = isCrowd and { x = 0, y = 0 } or { x = x + 10, y = y }
    local entity = world:spawn {
      Transform = { x = x, y = y },
      RigidBody2D = {},
      Collider2D = { shape = "circle", radius = 10 },
      Script = hasScripts and { path = script .. ".lua", props = goal } or nil,
    }
    bodies[i] = { entity = entity, x = goal.x, y = goal.y, pull = pullOf(script) }
  end
  local loop = assert(load(LOOP))
  if not hasScripts then world:system { update = function() loop(bodies) end } end
  world:step(60)
  return world, bodies[count].entity.Transform
end

local function garbageOf(world)
  collectgarbage("stop")
  local bytes = {}
  for tick = 1, 51 do
    local before = collectgarbage("count")
    world:step()
    bytes[tick] = (collectgarbage("count") - before) * 1024
  end
  collectgarbage("restart")
  -- Not the mean, since the compiler's own work is garbage too.
  return kit.percentile(bytes, 0.5)
end

for _, count in ipairs { 5000, 50000 } do
  for _, kind in ipairs { "crowd", "apart" } do
    local scripted, last = build(count, kind == "crowd", true)
    local looped, same = build(count, kind == "crowd", false)
    local function timer(world)
      return function()
        return 1e3 * kit.time(function() world:step(20) end) / 20
      end
    end
    local ratio, ms, loopMs = kit.ratio(count > 5000 and 7 or 27, timer(scripted), timer(looped))
    assert(last.x == same.x, "the two worlds differ")
    kit.report(
      ("behaviours, %d, %s"):format(count, kind),
      ratio,
      1.25,
      "%.2f ms a tick, one loop %.2f ms",
      ms,
      loopMs
    )
    if kind == "apart" then
      kit.report(("garbage, %d"):format(count), garbageOf(scripted), 0, "bytes a tick")
    end
    scripted:destroy()
    looped:destroy()
  end
end
