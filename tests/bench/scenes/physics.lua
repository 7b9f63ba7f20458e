-- The scenes that Tumble runs beside Box2D, Box3D and Jolt.
local Scene = require "tests.bench.scenes.scene"

local newScene, box, ball, capsule = Scene.new, Scene.box, Scene.ball, Scene.capsule
local scenes = {}

local function rock(s, radius)
  local shape, count = { kind = "hull" }, s.dimensions == 2 and 6 or 12
  for i = 0, count - 1 do
    local z = s.dimensions == 2 and 0 or 1 - (2 * i + 1) / count
    local angle = (s.dimensions == 2 and i * math.pi / 3 or i * 2.4) + s.random(-0.3, 0.3)
    local ring = radius * math.sqrt(1 - z * z)
    for _, value in ipairs { ring * math.cos(angle), ring * math.sin(angle), radius * z } do
      table.insert(shape, value)
    end
  end
  return shape
end

local function bin(s, half, height)
  s.body("static", 0, -1, 0, { box(half + 2, 1, half + 2) })
  for side = -1, 1, 2 do
    s.body("static", side * (half + 1), height, 0, { box(1, height, half + 2) })
    if s.dimensions == 3 then s.body("static", 0, height, side * (half + 1), { box(half + 2, height, 1) }) end
  end
end

local function drum(s, half, depth)
  local walls = {}
  for side = -1, 1, 2 do
    table.insert(walls, box(0.5, half + 1, depth + 1, side * (half + 0.5), 0, 0))
    table.insert(walls, box(half + 1, 0.5, depth + 1, 0, side * (half + 0.5), 0))
    if s.dimensions == 3 then
      table.insert(walls, box(half + 1, half + 1, 0.5, 0, 0, side * (depth + 0.5)))
    end
  end
  s.body("kinematic", 0, half, 0, walls, 0.4)
end

local function ragdoll(s, x, y, z)
  local function part(parent, dx, dy, radius, halfHeight, jointY, limit)
    local body = s.body("dynamic", x + dx, y + dy, z, { capsule(radius, halfHeight) })
    if parent then s.joint(parent, body, x + dx, y + jointY, z, limit) end
    return body
  end
  local hips = part(nil, 0, 1.05, 0.13, 0.04)
  local chest = part(hips, 0, 1.38, 0.14, 0.08, 1.2, 0.5)
  part(chest, 0, 1.76, 0.11, 0.03, 1.6, 0.6)
  for side = -1, 1, 2 do
    part(part(hips, 0.1 * side, 0.72, 0.08, 0.14, 0.94, 1), 0.1 * side, 0.26, 0.07, 0.15, 0.49, 1.2)
    part(part(chest, 0.23 * side, 1.36, 0.06, 0.11, 1.53, 1.4), 0.23 * side, 1.01, 0.05, 0.12, 1.19, 1.2)
  end
end

local function debris(s, i)
  return ({ rock(s, 0.4), capsule(0.2, 0.2), box(0.3, 0.25, 0.2), rock(s, 0.3) })[i % 4 + 1]
end

function scenes.tower2d()
  local s = newScene(2, 300)
  s.body("static", 0, -1, 0, { box(100, 1, 0) })
  for row = 0, 79 do
    for i = 0, 79 - row do
      s.body("dynamic", i - (79 - row) / 2, row + 0.5, 0, { box(0.5, 0.5, 0) })
    end
  end
  return s
end

function scenes.drum2d()
  local s = newScene(2, 400)
  drum(s, 10, 0)
  for i = 0, 1999 do
    s.body("dynamic", i % 45 * 0.4 - 8.8, 1 + math.floor(i / 45) * 0.4, 0, { box(0.15, 0.15, 0) })
  end
  return s
end

function scenes.rubble2d()
  local s = newScene(2, 400)
  bin(s, 40, 30)
  for i = 0, 2999 do
    s.body(
      "dynamic",
      i % 85 * 0.9 - 38 + s.random(0, 0.08),
      1 + math.floor(i / 85) * 0.9,
      0,
      { debris(s, i) }
    )
  end
  return s
end

function scenes.net2d()
  local s, n = newScene(2, 300), 50
  for row = 0, n - 1 do
    for i = 0, n - 1 do
      local body = s.body(row == 0 and i % 7 == 0 and "static" or "dynamic", i, 60 - row, 0, { ball(0.2) })
      if i > 0 then s.joint(body - 1, body, i - 0.5, 60 - row, 0, 0) end
      if row > 0 then s.joint(body - n, body, i, 60.5 - row, 0, 0) end
    end
  end
  return s
end

function scenes.ragdolls2d()
  local s = newScene(2, 400)
  bin(s, 21, 10)
  for i = 0, 199 do
    ragdoll(s, i % 40 - 19.5 + s.random(-0.15, 0.15), 0.5 + math.floor(i / 40) * 2.1, 0)
  end
  return s
end

function scenes.tower3d()
  local s = newScene(3, 300)
  s.body("static", 0, -1, 0, { box(50, 1, 50) })
  for level = 0, 13 do
    local side = 14 - level
    for i = 0, side * side - 1 do
      local x, z = i % side - (side - 1) / 2, math.floor(i / side) - (side - 1) / 2
      s.body("dynamic", x * 1.1, level + 0.5, z * 1.1, { box(0.5, 0.5, 0.5) })
    end
  end
  return s
end

function scenes.drum3d()
  local s = newScene(3, 300)
  drum(s, 5, 3)
  for i = 0, 999 do
    local x, z = i % 13 * 0.7 - 4.2, math.floor(i / 13) % 8 * 0.7 - 2.45
    s.body("dynamic", x, 1 + math.floor(i / 104) * 0.7, z, { box(0.25, 0.25, 0.25) })
  end
  return s
end

function scenes.rubble3d()
  local s, bowl = newScene(3, 300), { kind = "mesh" }
  for i = 0, 40 * 40 - 1 do
    for _, corner in ipairs { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } } do
      local x, z = i % 40 + corner[1] - 20, math.floor(i / 40) + corner[2] - 20
      for _, value in ipairs { x, (x * x + z * z) / 50 + 0.2 * math.sin(x) * math.cos(z), z } do
        table.insert(bowl, value)
      end
    end
  end
  s.body("static", 0, 0, 0, { bowl })
  for i = 0, 999 do
    local x, z = i % 15 - 7 + s.random(0, 0.1), math.floor(i / 15) % 15 - 7 + s.random(0, 0.1)
    s.body("dynamic", x, 3 + math.floor(i / 225), z, { debris(s, i) })
  end
  return s
end

function scenes.net3d()
  local s, n = newScene(3, 300), 40
  for row = 0, n - 1 do
    for i = 0, n - 1 do
      local pinned = row % (n - 1) == 0 and i % 3 == 0
      local body = s.body(pinned and "static" or "dynamic", i, 20, row, { ball(0.2) })
      if i > 0 then s.joint(body - 1, body, i - 0.5, 20, row, 0) end
      if row > 0 then s.joint(body - n, body, i, 20, row - 0.5, 0) end
    end
  end
  return s
end

function scenes.ragdolls3d()
  local s = newScene(3, 300)
  bin(s, 3.5, 6)
  for i = 0, 99 do
    local x, z = i % 5 - 2 + s.random(-0.15, 0.15), math.floor(i / 5) % 5 - 2 + s.random(-0.15, 0.15)
    ragdoll(s, x, 0.5 + math.floor(i / 25) * 2.1, z)
  end
  return s
end

return scenes
