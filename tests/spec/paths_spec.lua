-- Paths, against searches that try everything. TUMBLE_CHAOS sets how many maps.
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local MAPS = tonumber(os.getenv("TUMBLE_CHAOS")) or 4
local SIZE, TILE = 22, 16

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

local function lengthOf(path)
  local length = 0
  for i = 2, #path do
    length = length + distance(path[i - 1], path[i])
  end
  return length
end

local function wall(world, x, y, collider)
  return world:spawn { Transform = { x = x, y = y }, Collider2D = collider }
end

local function isClear(world, a, b, radius)
  local disc = { shape = "circle", radius = radius }
  if distance(a, b) == 0 then return not world:overlap2D(disc, a.x, a.y)[1] end
  return not world:shapeCast2D(disc, a.x, a.y, b.x - a.x, b.y - a.y, { maxDistance = distance(a, b) })
end

local function assertJoins(world, path, from, to, radius)
  assert.same({ from.x, from.y, to.x, to.y }, { path[1].x, path[1].y, path[#path].x, path[#path].y })
  for i = 2, #path do
    assert.is_true(isClear(world, path[i - 1], path[i], radius - 0.02))
  end
end

-- The lengths from one point to all the others, by Bellman and Ford's search.
local function flood(points, from)
  local costs, hasChanged = { [from] = 0 }, true
  while hasChanged do
    hasChanged = false
    for _, point in ipairs(points) do
      for _, other in ipairs(costs[point] and point.next or {}) do
        local cost = costs[point] + distance(point, other)
        if cost < (costs[other] or math.huge) - 1e-9 then
          costs[other], hasChanged = cost, true
        end
      end
    end
  end
  return costs
end

-- A box for each solid tile, within a solid border. Gives the centres of the rest.
local function cave(world)
  local open, at, walls = {}, {}, {}
  for row = 1, SIZE do
    for column = 1, SIZE do
      local isEdge = row == 1 or row == SIZE or column == 1 or column == SIZE
      if isEdge or math.random() < 0.33 then
        table.insert(walls, wall(world, column * TILE, row * TILE, { halfW = TILE / 2, halfH = TILE / 2 }))
      else
        table.insert(open, { x = column * TILE, y = row * TILE, key = row * SIZE + column, next = {} })
        at[row * SIZE + column] = open[#open]
      end
    end
  end
  for _, point in ipairs(open) do
    for _, across in ipairs { -1, 1 } do
      point.next[#point.next + 1] = at[point.key + across]
      point.next[#point.next + 1] = at[point.key + across * SIZE]
      for _, down in ipairs { -SIZE, SIZE } do
        point.next[#point.next + 1] = at[point.key + across]
          and at[point.key + down]
          and at[point.key + across + down]
      end
    end
  end
  return open, walls
end

describe("findPath2D", function()
  for seed = 1, MAPS do
    it("finds a way through tiles exactly where there is one, and as short, with seed " .. seed, function()
      math.randomseed(seed)
      local world, radius = tumble.world(), ({ 7.9, 0.5, 5, 8 })[seed % 4 + 1]
      local open, found, ours, theirs = cave(world), 0, 0, 0
      for _ = 1, 4 do
        local from = open[math.random(#open)]
        local costs = flood(open, from)
        for _ = 1, 15 do
          local to = open[math.random(#open)]
          local path = world:findPath2D(from.x, from.y, to.x, to.y, { radius = radius })
          assert.equal(costs[to] ~= nil, path ~= nil)
          assert.equal(path ~= nil, world:chase2D(to.x, to.y, from.x, from.y, { radius = radius }) ~= nil)
          if path then
            assertJoins(world, path, from, to, radius)
            assert.is_true(lengthOf(path) <= 1.1 * costs[to])
            found, ours, theirs = found + 1, ours + lengthOf(path), theirs + costs[to]
          end
        end
      end
      assert.is_true(found > 5 and ours < theirs)
    end)

    it("keeps clear of every shape, and misses no way that a lattice has, with seed " .. seed, function()
      math.randomseed(seed)
      local world, radius, points, at = tumble.world(), 3 + seed % 5, {}, {}
      local shapes = {
        { halfW = 30, halfH = 4 },
        { shape = "circle", radius = 14 },
        { shape = "capsule", radius = 5, halfH = 25 },
        { shape = "polygon", points = { 0, 0, 40, 5, 10, 30 } },
        { shape = "polyline", points = { 0, 0, 50, 0, 50, 40, 20, 60 } },
        { shape = "concave", points = { 0, 0, 50, 0, 50, 40, 25, 10, 0, 40 } },
      }
      for i = 1, 36 do
        local place = wall(world, math.random(300), math.random(300), shapes[i % #shapes + 1]).Transform
        place.rz, place.sy = 7 * math.random(), i % 5 == 0 and -1 or 1
      end
      for key = 0, 31 * 31 - 1 do
        local point = { x = key % 31 * 10, y = math.floor(key / 31) * 10, next = {} }
        if isClear(world, point, point, 1.05 * radius + 0.2) then
          points[#points + 1], at[key] = point, point
          for _, step in ipairs { 1, 30, 31, 32 } do
            local other = at[key - step]
            if
              other
              and distance(point, other) < 15
              and isClear(world, point, other, 1.05 * radius + 0.2)
            then
              table.insert(point.next, other)
              table.insert(other.next, point)
            end
          end
        end
      end
      for _ = 1, 3 do
        local from = points[math.random(#points)]
        local costs = flood(points, from)
        for _ = 1, 12 do
          local to = points[math.random(#points)]
          local path = world:findPath2D(from.x, from.y, to.x, to.y, { radius = radius })
          assert.is_true(not costs[to] or lengthOf(path) <= 1.1 * costs[to])
          if path then assertJoins(world, path, from, to, radius) end
        end
      end
    end)
  end

  it("goes round a disc by its tangents and arc", function()
    local world = tumble.world()
    wall(world, 0, 0, { shape = "circle", radius = 40 })
    local exact = 2 * math.sqrt(100 ^ 2 - 50 ^ 2) + 50 * math.pi / 3
    assert.near(exact, lengthOf(world:findPath2D(-100, 0, 100, 0, { radius = 10 })), 0.5)
  end)

  it("sees each edit at once, and only solid static colliders on its layers", function()
    local world = tumble.world { layers = { "Default", "Glass" } }
    local function bends(options) return #world:findPath2D(-50, 0, 50, 0, options) - 2 end
    assert.equal(0, bends())
    local door = wall(world, 0, 0, { halfW = 5, halfH = 30, physicsLayer = "Glass" })
    local snapshot = world:snapshot()
    assert.same({ 2, 0 }, { bends(), bends { layers = "Default" } })
    for _, open in ipairs {
      function() door.Transform.y = 31 end,
      function() door.Collider2D.isSensor = true end,
      function() door:add("RigidBody2D") end,
      function() door:destroy() end,
    } do
      open()
      assert.equal(0, bends())
      world:restore(snapshot)
      assert.equal(2, bends())
    end
  end)

  it("steps away from a wall that an end is too near, and has no way into one", function()
    local world = tumble.world()
    wall(world, 0, 0, { halfW = 5, halfH = 300 })
    local path = world:findPath2D(8, 0, -7, 0, { radius = 10 })
    assert.near(0, distance(path[2], { x = 15, y = 0 }) + distance(path[#path], { x = -15, y = 0 }), 1e-3)
    assert.is_nil(world:findPath2D(50, 0, 4, 0, { radius = 10 }))
    scratch.fails(function() world:findPath2D(0, 0, 0 / 0, 0) end, "findPath2D: both ends must be")
    scratch.fails(function() world:chase2D(0, 0, 1, 1, { radios = 1 }) end, '"radius"?')
    scratch.fails(function() world:findPath2D(0, 0, 1) end, "needs four numbers")
  end)
end)

describe("chase2D", function()
  it("brings bodies to a target, and answers alike whatever was asked before", function()
    math.randomseed(3)
    local world, options = tumble.world(), { radius = 6 }
    world:spawn { Physics2D = { gravityY = 0 } }
    local open, walls = cave(world)
    local target, chasers = open[math.floor(#open / 2)], {}
    for point in pairs(flood(open, target)) do
      local body = {
        shape = "circle",
        radius = 6,
        friction = 0,
        physicsLayer = "",
        collisionGroups = 2,
        collisionMask = 1,
      }
      if point.key % 9 == 0 then
        table.insert(
          chasers,
          world:spawn { Transform = { x = point.x, y = point.y }, RigidBody2D = {}, Collider2D = body }
        )
      end
    end
    for tick = 1, 400 do
      for _, chaser in ipairs(chasers) do
        local x, y = chaser.Transform.x, chaser.Transform.y
        local dx, dy, left = world:chase2D(x, y, target.x, target.y, options)
        if tick % 40 == 1 then
          walls[1].Collider2D.friction = math.random() -- drops the caches
          assert.same({ dx, dy, left }, { world:chase2D(x, y, target.x, target.y, options) })
        end
        chaser.RigidBody2D.vx, chaser.RigidBody2D.vy = 120 * dx, 120 * dy
      end
      world:step()
    end
    assert.is_true(#chasers > 10)
    for _, chaser in ipairs(chasers) do
      assert.is_true(distance(chaser.Transform, target) < 4)
    end
  end)
end)
