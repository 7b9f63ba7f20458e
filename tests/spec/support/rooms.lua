-- Closed rooms of each kind of static geometry, and random things to throw in them. Metres, Y up.
local Stage = require "tests.spec.support.stage"

local rooms = {
  KINDS = {
    [2] = { "box", "tiles", "polyline", "concave", "capsule" },
    [3] = { "box", "tiles", "plane", "trimesh", "heightfield", "convex" },
  },
  SHAPES = {
    [2] = { "box", "circle", "capsule", "polygon", "concave", "polyline", "compound" },
    [3] = { "box", "sphere", "capsule", "convex", "cylinder", "cone", "compound" },
  },
}

-- Each turns +Y to face the middle from one side.
local SIDES = {
  {},
  { rz = math.pi / 2 },
  { rz = math.pi },
  { rz = -math.pi / 2 },
  { rx = math.pi / 2 },
  { rx = -math.pi / 2 },
}

-- The colliders of a floor whose top is at y = 0, each with its Transform.
local function floor(kind, half, thick, is3D)
  local wide, depth = half + 2 * thick, is3D and half + 2 * thick or nil
  if kind == "box" then return { { { y = -thick }, { halfW = wide, halfH = thick, halfD = depth } } } end
  if kind == "plane" then return { { {}, { shape = "plane" } } } end
  if kind == "capsule" then
    return { { { y = -thick, rz = math.pi / 2 }, { shape = "capsule", radius = thick, halfH = wide } } }
  end
  if kind == "heightfield" then
    return {
      {
        {},
        { shape = kind, halfW = half, halfD = half, heights = { { 0, 0, 0 }, { 0, 0, 0 }, { 0, 0, 0 } } },
      },
    }
  end
  local parts, points = {}, {}
  for i = 0, kind == "tiles" and (is3D and 8 or 2) or -1 do
    local at =
      { x = (i % 3 - 1) * wide * 2 / 3, y = -thick, z = is3D and (math.floor(i / 3) - 1) * wide * 2 / 3 or 0 }
    parts[i + 1] = { at, { halfW = wide / 3, halfH = thick, halfD = depth and depth / 3 } }
  end
  if parts[1] then return parts end
  if kind == "polyline" then points = { { -half, 0 }, { -half / 3, 0 }, { half / 2, 0 }, { half, 0 } } end
  if kind == "concave" then
    points = { { -wide, 0 }, { wide, 0 }, { wide, -4 * thick }, { 0, -thick }, { -wide, -4 * thick } }
  end
  for i = 0, kind == "convex" and 7 or -1 do
    points[i + 1] = { i % 2 == 0 and wide or -wide, i % 4 < 2 and 0 or -2 * thick, i < 4 and wide or -wide }
  end
  for i, corner in
    ipairs(kind == "trimesh" and { { -1, -1 }, { -1, 1 }, { 1, 1 }, { -1, -1 }, { 1, 1 }, { 1, -1 } } or {})
  do
    points[i] = { corner[1] * half, 0, corner[2] * half }
  end
  return { { {}, { shape = kind, points = points } } }
end

local function between(world, low, high) return low * (high / low) ^ world:random() end

-- It fits in a ball of radius `size`.
local function collider(world, shape, size, is3D)
  local function part() return math.max(size * between(world, 0.03, 0.55), 0.005) end
  if shape == "box" then return { halfW = size * 0.55, halfH = part(), halfD = is3D and part() or nil } end
  if shape == "circle" or shape == "sphere" then return { shape = shape, radius = size } end
  if shape == "capsule" or shape == "cylinder" or shape == "cone" then
    return {
      shape = shape,
      radius = math.min(part(), 0.45 * size),
      [is3D and "halfHeight" or "halfH"] = part(),
    }
  end
  local points, squash = {}, between(world, 0.2, 1)
  for i = 1, shape == "polyline" and 3 or is3D and 10 or 6 do
    local z = is3D and 1 - (2 * i - 1) / 10 or 0
    local angle = (is3D and i * 2.4 or i * math.pi / (shape == "polyline" and 1.5 or 3))
      + 0.6 * world:random()
    local reach = size * math.sqrt(1 - z * z) * (shape == "concave" and i % 2 == 0 and 0.3 or 1)
    points[i] = { reach * math.cos(angle), reach * math.sin(angle) * squash, is3D and size * z or nil }
  end
  return { shape = shape, points = points }
end

local function merged(a, b)
  for key, value in pairs(b) do
    a[key] = value
  end
  return a
end

-- Returns the stage, the thing, and what was chosen.
function rooms.throw(dimensions, seed)
  local is3D, dice = dimensions == 3, require("tumble").world { seed = seed }
  local function pick(list) return list[dice:random(#list)] end
  local throw = {
    kind = pick(rooms.KINDS[dimensions]),
    shape = pick(rooms.SHAPES[dimensions]),
    size = between(dice, 0.01, 10),
    tickRate = pick { 10, 20, 30, 60, 60, 60, 120, 240 },
    speed = between(dice, 0.5, 3000),
    spin = dice:random() < 0.2 and 0 or between(dice, 0.5, 500),
    material = { restitution = pick { 0, 0, 0.5, 1, dice:random() }, friction = pick { 0, 0.5, 0.5, 1 } },
    ccd = dice:random() < 0.3,
  }
  throw.half = throw.size * between(dice, 1.5, 40)
  local stage = Stage.new(dimensions, "wide", nil, { tickRate = throw.tickRate })
  local world, COLLIDER = stage.world, "Collider" .. dimensions .. "D"
  local thick = between(dice, 0.002, 0.5)
  for side = 1, 2 * dimensions do
    local wall = world:spawn({ Transform = { y = -throw.half } }, world:spawn { Transform = SIDES[side] })
    for _, part in ipairs(floor(throw.kind, throw.half, thick, is3D)) do
      world:spawn({ Transform = part[1], [COLLIDER] = merged(part[2], throw.material) }, wall)
    end
  end
  local function way(length)
    local x, y, z = dice:random() - 0.5, dice:random() - 0.5, is3D and dice:random() - 0.5 or 0
    local scale = length / math.sqrt(x * x + y * y + z * z)
    return x * scale, y * scale, z * scale
  end
  local body = { ccd = throw.ccd, mass = between(dice, 0.01, 1000) }
  local vx, vy, vz = way(throw.speed)
  body.vx, body.vy, body.vz = vx, vy, is3D and vz or nil
  if is3D then
    body.avx, body.avy, body.avz = way(throw.spin)
  else
    body.angularVel = throw.spin
  end
  local at = { rz = 7 * dice:random(), rx = is3D and 7 * dice:random() or 0 }
  at.x, at.y, at.z = way((throw.half - throw.size * 1.01) * dice:random())
  local definition = { Transform = at, ["RigidBody" .. dimensions .. "D"] = body, children = {} }
  if throw.shape == "compound" then
    for i = 1, 2 do
      local fields = merged(collider(dice, pick { "box", "capsule" }, throw.size / 2, is3D), throw.material)
      definition.children[i] =
        { Transform = { x = (i - 1.5) * throw.size * 0.9, rz = i }, [COLLIDER] = fields }
    end
  else
    definition[COLLIDER] = merged(collider(dice, throw.shape, throw.size, is3D), throw.material)
  end
  dice:destroy()
  return stage, world:spawn(definition), throw
end

return rooms
