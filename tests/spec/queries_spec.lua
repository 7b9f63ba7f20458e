-- Queries against a brute force that knows each shape only by its distance from a point.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"

local abs, max, min, sqrt = math.abs, math.max, math.min, math.sqrt
local ids = scratch.ids

local function toSegment(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local t = max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy)))
  return sqrt((x - ax - t * dx) ^ 2 + (y - ay - t * dy) ^ 2)
end

local function toOutline(x, y, points, closed)
  local nearest, inside = math.huge, false
  for i = 1, #points - (closed and 0 or 1) do
    local a, b = points[i], points[i % #points + 1]
    nearest = min(nearest, toSegment(x, y, a[1], a[2], b[1], b[2]))
    if (a[2] > y) ~= (b[2] > y) and x < a[1] + (b[1] - a[1]) * (y - a[2]) / (b[2] - a[2]) then
      inside = not inside
    end
  end
  return closed and inside and 0 or nearest
end

local function toBox(x, y, z, w, h, d)
  return sqrt(max(abs(x) - w, 0) ^ 2 + max(abs(y) - h, 0) ^ 2 + max(abs(z) - d, 0) ^ 2)
end

local STEPS = { { -1, -1 }, { 1, -1 }, { 1, 0 }, { 0, 0 }, { 0, 1 }, { -1, 1 } }
local TRIANGLE = { { -1, -0.5 }, { 1, 0 }, { 0, 0.8 } }
local PRISM = {}
for i = 0, 5 do
  PRISM[i + 1] = { TRIANGLE[i % 3 + 1][1], TRIANGLE[i % 3 + 1][2], i < 3 and -0.4 or 0.4 }
end

-- A collider's fields, its distance from a local point, and the dimension that it is for if only one.
local KINDS = {
  { { halfW = 1, halfH = 0.3, halfD = 0.6 }, function(x, y, z) return toBox(x, y, z, 1, 0.3, 0.6) end },
  {
    { shape = "round", radius = 0.7 },
    function(x, y, z) return max(sqrt(x * x + y * y + z * z) - 0.7, 0) end,
  },
  {
    { shape = "capsule", radius = 0.3 },
    function(x, y, z) return max(toBox(x, y, z, 0, 0.5, 0) - 0.3, 0) end,
  },
  { { shape = "polygon", points = TRIANGLE }, function(x, y) return toOutline(x, y, TRIANGLE, true) end, 2 },
  { { shape = "concave", points = STEPS }, function(x, y) return toOutline(x, y, STEPS, true) end, 2 },
  { { shape = "polyline", points = STEPS }, function(x, y) return toOutline(x, y, STEPS, false) end, 2 },
  {
    { shape = "cylinder", radius = 0.8 },
    function(x, y, z) return toBox(sqrt(x * x + z * z), y, 0, 0.8, 0.5, 0) end,
    3,
  },
  {
    { shape = "cone", radius = 0.8 },
    function(x, y, z)
      return toOutline(sqrt(x * x + z * z), y, { { -0.8, -0.5 }, { 0.8, -0.5 }, { 0, 0.5 } }, true)
    end,
    3,
  },
  {
    { shape = "convex", points = PRISM },
    function(x, y, z) return toBox(toOutline(x, y, TRIANGLE, true), 0, z, 0, 0, 0.4) end,
    3,
  },
  {
    { shape = "trimesh", points = { unpack(PRISM, 1, 3) } },
    function(x, y, z) return toBox(toOutline(x, y, TRIANGLE, true), 0, z + 0.4, 0, 0, 0) end,
    3,
  },
}

local function untwist(a, b, angle)
  return a * math.cos(angle) + b * math.sin(angle), b * math.cos(angle) - a * math.sin(angle)
end

local function distanceTo(thing, p)
  local x, y, z = p[1] - thing.x, p[2] - thing.y, p[3] - thing.z
  y, z = untwist(y, z, thing.rx)
  z, x = untwist(z, x, thing.ry)
  x, y = untwist(x, y, thing.rz)
  return thing.distance(x, y, z)
end

local function along(origin, direction, t)
  return { origin[1] + t * direction[1], origin[2] + t * direction[2], origin[3] + t * direction[3] }
end

-- Steps by the distance that is known to be free. A ball of `radius` stops on the surface.
local function march(thing, origin, direction, radius)
  local t = 0
  for _ = 1, 200000 do
    local free = distanceTo(thing, along(origin, direction, t)) - radius
    if free < 1e-9 then return t end
    t = t + free
    if t > 30 then return nil end
  end
end

Stage.each(describe, function(newStage, dimensions)
  local stage, things, random

  local function point(reach)
    return { random(reach), random(reach), dimensions == 3 and random(reach / 2) or 0 }
  end

  local function aim(origin, target)
    local d = along(target, origin, -1)
    return along({ 0, 0, 0 }, d, 1 / sqrt(d[1] ^ 2 + d[2] ^ 2 + d[3] ^ 2))
  end

  before_each(function()
    stage, things = newStage(), {}
    random = function(reach) return (2 * stage.world:random() - 1) * reach end
    for i = 1, 60 do
      local kind = KINDS[i % #KINDS + 1]
      if (kind[3] or dimensions) == dimensions then
        local p, solid = point(8), dimensions - 2
        local thing = {
          id = tostring(i),
          x = p[1],
          y = p[2],
          z = p[3],
          rx = solid * random(3),
          ry = solid * random(3),
          rz = random(3),
        }
        for name, value in pairs(kind[1]) do
          thing[name] = value == "round" and stage.round or value
        end
        thing.bodyType = i % 3 == 0 and "kinematic" or "static"
        stage:box(thing)
        thing.distance = kind[2]
        table.insert(things, thing)
      end
    end
  end)

  local function allAlong(origin, direction, radius)
    local hits = {}
    for order, thing in ipairs(things) do
      local t = march(thing, origin, direction, radius)
      if t then table.insert(hits, { id = thing.id, distance = t, order = order, thing = thing }) end
    end
    table.sort(
      hits,
      function(a, b) return a.distance < b.distance or (a.distance == b.distance and a.order < b.order) end
    )
    return hits
  end

  local function checkNormal(hit, thing, radius)
    if hit.distance == 0 then return end
    local off = { hit.x + 0.01 * hit.nx, hit.y + 0.01 * hit.ny, hit.z + 0.01 * hit.nz }
    -- Another piece of the same shape may be nearer by then.
    local slack = (thing.shape == "concave" or thing.shape == "polyline") and 0.01 or 1e-5
    assert.near(radius + 0.01, distanceTo(thing, off), slack)
  end

  it("rays find every hit, in order", function()
    local total = 0
    for _ = 1, 150 do
      local origin = point(9)
      local direction = aim(origin, point(6))
      local expected, hits = allAlong(origin, direction, 0), stage:query("raycastAll", origin, direction)
      assert.equal(#expected, #hits)
      for i, hit in ipairs(hits) do
        assert.equal(expected[i].id, hit.entity.id)
        assert.near(expected[i].distance, hit.distance, 1e-5)
        checkNormal(hit, expected[i].thing, 0)
      end
      assert.same(hits[1] and hits[1].distance, (stage:query("raycast", origin, direction) or {}).distance)
      total = total + #hits
    end
    assert.is_true(total > 60)
  end)

  it("a cast ball stops where it first touches", function()
    for _ = 1, 150 do
      local origin, radius = point(12), 0.35 + random(0.3)
      local direction = aim(origin, point(6))
      local expected = allAlong(origin, direction, radius)[1]
      local hit = stage:query("shapeCast", { shape = stage.round, radius = radius }, origin, direction)
      assert.equal(expected and expected.id, hit and hit.entity.id)
      if hit then
        assert.near(expected.distance, hit.distance, 1e-5)
        assert.near(along(origin, direction, hit.distance)[1], hit.x, 1e-9)
        checkNormal(hit, expected.thing, radius)
        assert.is_true(hit.distance == 0 or distanceTo(expected.thing, { hit.px, hit.py, hit.pz }) < 1e-6)
      end
    end
  end)

  it("a ray or a cast that grazes by a micrometre hits or misses as it should", function()
    for _, thing in ipairs(things) do
      local others = {}
      for _, other in ipairs(things) do
        if other ~= thing then table.insert(others, stage.world:find(other.id)) end
      end
      for _, radius in ipairs { 0, 0.2 } do
        -- A line is lowered toward the shape, from above, until its least distance is the radius.
        local direction, low, high = { 1, 0, 0 }, thing.y, thing.y + 3
        local function touches(y)
          local left, right = -3, 3
          for _ = 1, 60 do
            local a, b = left + (right - left) / 3, right - (right - left) / 3
            if
              distanceTo(thing, { thing.x + a, y, thing.z }) < distanceTo(thing, { thing.x + b, y, thing.z })
            then
              right = b
            else
              left = a
            end
          end
          return distanceTo(thing, { thing.x + left, y, thing.z }) <= radius + 1e-9
        end
        local isConvex = thing.shape ~= "concave" and thing.shape ~= "polyline" and thing.shape ~= "trimesh"
        for _ = 1, isConvex and 32 or 0 do
          if touches((low + high) / 2) then
            low = (low + high) / 2
          else
            high = (low + high) / 2
          end
        end
        for side = -1, isConvex and 1 or -2, 2 do
          local origin, options = { thing.x - 5, low + side * 1e-6, thing.z }, { exclude = others }
          local hit = radius == 0 and stage:query("raycast", origin, direction, options)
          if radius > 0 then
            hit =
              stage:query("shapeCast", { shape = stage.round, radius = radius }, origin, direction, options)
          end
          assert.equal(side < 0, hit ~= nil and hit ~= false, thing.shape)
        end
      end
    end
  end)

  it("points and overlaps find what is there, in creation order", function()
    local total = 0
    for _ = 1, 400 do
      local beside = things[stage.world:random(#things)]
      local center, radius, within, near =
        along({ beside.x, beside.y, beside.z }, point(1.5), 1), 0.8 + random(0.7), {}, {}
      for _, thing in ipairs(things) do
        local distance = distanceTo(thing, center)
        if distance == 0 then table.insert(within, thing.id) end
        if distance < radius then table.insert(near, thing.id) end
      end
      assert.equal(within[1], (stage:query("pointQuery", center) or {}).id)
      assert.same(near, ids(stage:query("overlap", { shape = stage.round, radius = radius }, center)))
      total = total + #within
    end
    assert.is_true(total > 5)
  end)

  it("any convex shape that is cast is free until it hits, and overlaps just after", function()
    local hits = 0
    for i = 1, 200 do
      local kind, origin = KINDS[i % #KINDS + 1], point(12)
      if (kind[3] or dimensions) == dimensions and kind[1].shape ~= "round" then
        local shape = { rz = random(3), rx = dimensions == 3 and random(3) or nil }
        for name, value in pairs(stage:definition(kind[1])[stage.Collider]) do
          shape[name] = value
        end
        local direction = aim(origin, point(4))
        local hit = stage:query("shapeCast", shape, origin, direction, { maxDistance = 20 })
        local reach = hit and hit.distance or 20
        for part = 0, reach > 0 and 20 or -1 do
          assert.same(
            {},
            ids(stage:query("overlap", shape, along(origin, direction, (reach - 1e-5) * part / 20)))
          )
        end
        if hit then
          hits = hits + 1
          local inside = along(along(origin, direction, reach), { hit.nx, hit.ny, hit.nz }, -1e-5)
          assert.matches(
            " " .. hit.entity.id .. " ",
            " " .. table.concat(ids(stage:query("overlap", shape, inside)), " ") .. " "
          )
        end
      end
    end
    assert.is_true(hits > 40)
  end)

  it("a box finds the colliders whose bounds it overlaps", function()
    stage = newStage()
    stage:wall { id = "diamond", rz = math.pi / 4 }
    stage:ball { id = "ball", x = 3, isSensor = true }
    local function within(...) return ids(stage:query("aabbQuery", ...)) end
    assert.same({ "diamond" }, within({ 0.7, 0.7, 0 }, { 9, 9, 1 }))
    assert.same({}, within({ 0.71, -9, 0 }, { 9, 9, 1 }))
    assert.same({ "diamond", "ball" }, within({ 2.5, 9, 1 }, { -9, -9, 0 }, { sensors = true }))
  end)

  it("casts and overlaps see a spawn and a move at once, start inside at 0, and exclude", function()
    stage = newStage()
    local ball, wall = { shape = stage.round, radius = 0.5 }, stage:wall { id = "wall", x = 5 }
    local own = stage:ball { id = "own" }
    local hit = stage:query("shapeCast", ball, { 0.2, 0 }, { 1, 0 })
    assert.same({ "own", 0, 0.2 }, { hit.entity.id, hit.distance, hit.x })
    assert.near(4, stage:query("shapeCast", ball, { 0, 0 }, { 1, 0 }, { exclude = own }).x, 1e-7)
    wall.Transform.x = 7
    assert.near(6, stage:query("shapeCast", ball, { 0, 0 }, { 1, 0 }, { solid = false }).x, 1e-7)
    assert.same({ "wall" }, ids(stage:query("overlap", ball, { 7, 0 })))
    assert.is_nil(stage:query("pointQuery", { 0, 0 }, { exclude = { own } }))
    scratch.fails(function() stage:query("overlap", { radus = 1 }, { 0, 0 }) end, 'did you mean "radius"')
    scratch.fails(
      function() stage:query("overlap", { shape = dimensions == 2 and "polygon" or "convex" }, { 0, 0 }) end,
      "points"
    )
  end)

  it("a cast that rests on a floor slides along it", function()
    stage = newStage()
    stage:floor()
    local box = stage:definition()[stage.Collider]
    assert.is_nil(stage:query("shapeCast", box, { 0, 0.5 }, { 1, 0 }))
    assert.is_nil(stage:query("shapeCast", box, { 0, 0.5 }, { 1, 1 }))
    assert.near(1, stage:query("shapeCast", box, { 0, 0.5 }, { 1, -1 }).ny, 1e-6)
  end)

  it("a ray that is not solid leaves a shape of several pieces, or a plane, at its surface", function()
    stage = newStage()
    stage:wall(dimensions == 2 and { shape = "concave", points = STEPS } or { shape = "plane", y = 1 })
    for _, way in ipairs(dimensions == 2 and { { 1, 0, 1.8 }, { 0, 1, 1.5 } } or { { 0, 1, 1.5 } }) do
      assert.near(
        way[3],
        stage:query("raycast", { -0.8, -0.5 }, { way[1], way[2] }, { solid = false }).distance,
        1e-6
      )
    end
    assert.near(4, stage:query("raycast", { -0.8, 5 }, { 0, -1 }).distance, 1e-7)
    assert.near(
      3.5,
      stage:query("shapeCast", { shape = stage.round, radius = 0.5 }, { -0.8, 5 }, { 0, -1 }).distance,
      1e-7
    )
  end)
end, { "wide" })
