-- The scenes in which a script works in each tick. Tumble runs them beside LÖVE and Bullet.
local Scene = require "tests.bench.scenes.scene"

local box = Scene.box
local scenes = {}

function scenes.swarm2d()
  local s, radius = Scene.new(2, 600), 0.25
  s.gravity, s.friction, s.pull = 0, 0.6, 5 * math.pi * radius ^ 2
  function s.lure(seconds) return 60 * math.cos(seconds / 2), 60 * math.sin(seconds / 2) end
  for side = -1, 1, 2 do
    s.body("static", 0, 101 * side, 0, { box(102, 1, 0) })
    s.body("static", 101 * side, 0, 0, { box(1, 100, 0) })
  end
  for i = 0, 4999 do
    s.body("dynamic", -94.5 + i % 71 * 2.7, -94.5 + math.floor(i / 71) * 2.7, 0, { Scene.ball(radius) })
  end
  return s
end

function scenes.field3d()
  local s = Scene.new(3, 600)
  s.canSleep, s.rays, s.reach = true, {}, 30
  s.body("static", 0, -1, 0, { box(240, 1, 240) })
  for i = 0, 9999 do
    local shape = box(s.random(0.5, 1), s.random(0.5, 1), s.random(0.5, 1))
    s.body("static", (i % 100 - 49.5) * 4, shape[2], (math.floor(i / 100) - 49.5) * 4, { shape })
  end
  for i = 0, 999 do
    local x, y = (i % 32 - 15.5) * 12 + s.random(0, 4), s.random(3, 6)
    s.body("dynamic", x, y, (math.floor(i / 32) - 15.5) * 12 + s.random(0, 4), { box(0.5, 0.5, 0.5) })
  end
  for _ = 1, 1000 * s.ticks do
    local x, z = s.random(-200, 200), s.random(-200, 200)
    local dx, dy, dz = s.random(-0.5, 0.5), -s.random(0.02, 0.12), s.random(-0.5, 0.5)
    local length = math.sqrt(dx * dx + dy * dy + dz * dz)
    table.move({ x, 4, z, dx / length, dy / length, dz / length }, 1, 6, #s.rays + 1, s.rays)
  end
  return s
end

return scenes
