-- Rolling back 1,000 awake bodies, each with a behaviour that steers it, beside only playing them.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local COUNT, TICKS = 1000, 8

local SCRIPT = [[
local Bee = { props = { pull = 300, phase = 0 } }
function Bee:start() self.home = { x = self.entity.Transform.x, y = self.entity.Transform.y } end
function Bee:update(dt)
  local place, body = self.entity.Transform, self.entity.RigidBody2D
  self.phase = self.phase + dt
  body.vx = body.vx + dt * (self.home.x * SPREAD - place.x + self.pull * math.cos(self.phase * 3))
  body.vy = body.vy + dt * (self.home.y * SPREAD - place.y)
end
return Bee]]

for _, case in ipairs { { "crowded", 0.3 }, { "apart", 1 } } do
  local folder = kit.gridGame(COUNT, ', "Script": { "path": "bee.lua" }')
  scratch.write(folder, "bee.lua", (SCRIPT:gsub("SPREAD", case[2])))
  local world, ring = tumble.load(folder), {}
  world:spawn { Physics2D = { gravityY = 0 } }
  world:step(300)
  local first = world:snapshot()
  local function rollBack()
    world:restore(first)
    for i = 1, TICKS do
      world:step()
      if ring[i] then ring[i]:release() end
      ring[i] = world:snapshot()
    end
  end
  local ratio, rolled, plain = kit.ratio(101, function() return kit.time(rollBack) end, function()
    world:restore(first)
    return kit.time(function() world:step(TICKS) end)
  end)
  local stats = world:stats()
  assert(stats.awakeBodies == COUNT)
  kit.report(
    "rollback, " .. case[1],
    ratio,
    2.5,
    "%.2f ms beside %.2f ms, with %d contacts",
    1000 * rolled,
    1000 * plain,
    stats.contacts
  )
end
