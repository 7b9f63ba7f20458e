-- findPath3D. TUMBLE_CHAOS sets how many random levels there are.
local grounds = require "tests.spec.support.grounds"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local block, length = grounds.block, grounds.length
local LEVELS = tonumber(os.getenv "TUMBLE_CHAOS") or 2
local PERSON = { radius = 0.4 }

describe("a path in 3D", function()
  local world
  before_each(function() world = tumble.world { layers = { "Default", "Fence" } } end)
  after_each(function() world:destroy() end)

  local function assertOnTheGround(path, tolerance)
    grounds.along(
      path,
      0.1,
      function(x, y, z) assert.near(y, world:raycast3D(x, y + 0.9, z, 0, -1, 0).y, tolerance) end
    )
  end

  it("is one straight line over open ground, from under the start to under the end", function()
    world:spawn { Collider3D = { shape = "plane" } }
    for _, to in ipairs { { 31.7, 12.1 }, { -20, -20 }, { 0.1, -25 }, { 0.1, 0.3 } } do
      assert.same(
        { { x = 0.1, y = 0, z = 0.3 }, { x = to[1], y = 0, z = to[2] } },
        world:findPath3D(0.1, 0.9, 0.3, to[1], 0, to[2], PERSON)
      )
    end
  end)

  it("climbs stairs, if the steps are low enough", function()
    grounds.floor(world, 10)
    grounds.stairs(world)
    local path = world:findPath3D(2, 0, -3, 6, 2, -3, { radius = 0.4, stepHeight = 0.25 })
    assert.same({ x = 6, y = 2, z = -3 }, path[#path])
    assertOnTheGround(path, 0.45)
    grounds.along(path, 0.1, function(x, y, z) assert(y < 0.5 or x > 4 or math.abs(z - 3) < 0.7) end)
    assert.is_nil(world:findPath3D(2, 0, -3, 6, 2, -3, { radius = 0.4, stepHeight = 0.22 }))
    assert.is_nil(world:findPath3D(2, 0, -3, 6, 2, -3, { radius = 1.1 }))
  end)

  it("climbs a ramp up to its limit, with no steps at all", function()
    grounds.floor(world, 10)
    block(world, 3, 0, -2, 6, 3, 2)
    local points = { { 0, 0, -1 }, { 0, 0, 1 }, { 3, 0, -1 }, { 3, 0, 1 }, { 3, 3, -1 }, { 3, 3, 1 } }
    world:spawn { Collider3D = { shape = "convex", points = points } }
    assertOnTheGround(world:findPath3D(-3, 0, 0, 5, 3, 0, { radius = 0.4, stepHeight = 0 }), 0.2)
    assert.is_nil(world:findPath3D(-3, 0, 0, 5, 3, 0, { radius = 0.4, maxSlopeDeg = 44 }))
  end)

  it("goes under a bridge that is high enough, and over the same spot from above", function()
    grounds.floor(world, 12)
    grounds.stairs(world)
    block(world, 5, 1.9, -11, 7, 2, -4)
    assert.equal(2, #world:findPath3D(2, 0, -7, 10, 0, -7, PERSON))
    assert(length(world:findPath3D(2, 0, -7, 10, 0, -7, { radius = 0.4, height = 2 })) > 11)
    local path = world:findPath3D(6, 0, -7, 6, 2, -7, PERSON)
    assert.same({ 0, 2 }, { path[1].y, path[#path].y })
    assert(length(path) > 23)
    assertOnTheGround(path, 0.5)
    -- On its very edge, where the nearest ground across the map is the floor below.
    path = world:findPath3D(6, 2, 0, 6.95, 2, -7, PERSON)
    assert.equal(2, path[#path].y)
  end)

  it("goes through a door once it opens, and not once it has shut", function()
    grounds.floor(world, 8)
    local door = grounds.doorway(world, 1.1, 8)
    local function find() return world:findPath3D(-3, 0, 0, 3, 0, 0, PERSON) end
    assert.is_nil(find())
    local shut = world:snapshot()
    door.Transform.y = 4
    local open = find()
    -- Two tangents, two arcs round the jamb, and its thickness come to 8.39.
    assert.near(8.39 + 0.2, length(open), 0.2)
    assert.is_nil(world:findPath3D(-3, 0, 0, 3, 0, 0, { radius = 0.56 }))
    world:restore(shut)
    assert.is_nil(find())
    for _, change in ipairs {
      function() door.Collider3D.isSensor = true end,
      function() door:add("RigidBody3D", { bodyType = "kinematic" }) end,
      function() door:destroy() end,
    } do
      change()
      assert.same(open, find())
      world:restore(shut)
      assert.is_nil(find())
    end
    door.Collider3D.physicsLayer = "Fence"
    assert.is_nil(find())
    assert.same(open, world:findPath3D(-3, 0, 0, 3, 0, 0, { radius = 0.4, layers = "Default" }))
  end)

  it("keeps its radius from a collider of each shape", function()
    local corners =
      { { -1, -2, -1 }, { 1, -2, -1 }, { 0, -2, 1.5 }, { -1, 2, -1 }, { 1, 2, -1 }, { 0, 2, 1.5 } }
    local sheet = { { 0, -2, -1 }, { 0, -2, 1 }, { 0, 3, 1 }, { 0, -2, -1 }, { 0, 3, 1 }, { 0, 3, -1 } }
    grounds.floor(world, 7)
    for _, collider in ipairs {
      { halfW = 1, halfH = 2, halfD = 1 },
      { shape = "sphere", radius = 1 },
      { shape = "capsule", radius = 1, halfH = 1 },
      { shape = "cylinder", radius = 1, halfH = 1.5 },
      { shape = "cone", radius = 1, halfH = 1 },
      { shape = "convex", points = corners },
      { shape = "trimesh", points = sheet },
    } do
      local thing = world:spawn { Transform = { y = 1, ry = 0.4, sx = -1 }, Collider3D = collider }
      local path = world:findPath3D(-4, 0, 0.1, 4, 0, 0, { radius = 0.4, stepHeight = 0 })
      local function isNear(radius)
        local found = false
        grounds.along(path, 0.05, function(x, _, z)
          local body = { shape = "cylinder", radius = radius, halfH = 0.8 }
          found = found or world:overlap3D(body, x, 0.95, z)[1] == thing
        end)
        return found
      end
      assert.same({ collider.shape, false, true }, { collider.shape, isNear(0.38), isNear(0.65) })
      thing:destroy()
    end
  end)

  it("follows the ground of a heightfield, and goes round its cliffs", function()
    local heights = {}
    for row = 1, 21 do
      heights[row] = {}
      for column = 1, 21 do
        local isPeak = math.abs(row - 11) < 3 and column == 11
        heights[row][column] = math.sin(row / 3) + math.cos(column / 2) + (isPeak and 6 or 0)
      end
    end
    world:spawn { Collider3D = { shape = "heightfield", halfW = 10, halfD = 10, heights = heights } }
    local path = world:findPath3D(-8, 1, 0, 8, 1, 0, PERSON)
    assertOnTheGround(path, 0.5)
    grounds.along(path, 0.1, function(x, _, z) assert(math.abs(x) > 0.5 or math.abs(z) > 2.5) end)
  end)

  it(
    "steps away from a wall first, ends as near as it can, and has none into a wall or off the ground",
    function()
      grounds.floor(world, 6)
      block(world, -0.2, 0, -2, 0.2, 3, 2)
      local path = world:findPath3D(-0.3, 0, 0, 0.3, 0, 0, PERSON)
      assert.same({ x = -0.3, y = 0, z = 0 }, path[1])
      assert.near(-0.65, path[2].x, 0.06)
      assert.near(0.65, path[#path].x, 0.06)
      assert.is_nil(world:findPath3D(-3, 0, 0, 0, 0, 0, PERSON))
      assert.is_nil(world:findPath3D(-3, 0, 0, 9, 0, 0, PERSON))
      assert.is_nil(tumble.world():findPath3D(0, 0, 0, 1, 0, 0))
    end
  )

  it("gives up on a pillar's top without searching an endless floor", function()
    world:spawn { Collider3D = { shape = "plane" } }
    block(world, 4, 0, -1, 6, 3, 1)
    assert.is_nil(world:findPath3D(0, 0, 0, 5, 3, 0, PERSON))
    assert.is_nil(world:findPath3D(5, 3, 0, 0, 0, 0, PERSON))
  end)

  it("is the same in other units, far from the origin, and under a tower's top", function()
    local function lengthAt(units, x, y)
      local other = tumble.world()
      other:spawn { Physics3D = { unitsPerMeter = units } }
      block(other, (x - 6) * units, (y - 1) * units, -6 * units, (x + 6) * units, y * units, 6 * units)
      block(other, (x - 1) * units, y * units, -2 * units, (x + 1) * units, (y + 900) * units, 2 * units)
      local path = other:findPath3D(
        (x - 4) * units,
        y * units,
        0,
        (x + 4) * units,
        y * units,
        0,
        { radius = 0.4 * units }
      )
      other:destroy()
      return length(path) / units
    end
    assert.near(lengthAt(1, 0, 0), lengthAt(100, 0, 0), 0.1)
    assert.near(lengthAt(1, 0, 0), lengthAt(1, 9000, -5000), 0.1)
  end)

  it("crosses a storey among many, and warns of too many", function()
    scratch.quietly(finally)
    local function build(from, to)
      for storey = from, to do
        for x = 0, 3 do
          block(world, x + 0.3, storey * 2, 1, x + 0.8, storey * 2 + 0.1, 2)
        end
      end
      return world:findPath3D(0.5, 20.1, 1.2, 0.5, 20.1, 1.8)
    end
    assert.equal(2, #build(1, 50))
    assert.is_nil(build(51, 63))
    world:step()
    assert.matches("round x = 2, z = 2, .* 62 storeys", world:events("warning")[1].message)
  end)

  for seed = 1, LEVELS do
    -- The 2D search shares no code with this one, and its own spec holds it to brute force.
    it("is as short as a flat one, whatever was built before, in random level " .. seed, function()
      world:seed(seed)
      local function any(size) return (world:random() * 2 - 1) * size end
      local flat, fresh, pairsOfEnds, found = tumble.world(), tumble.world(), {}, {}
      flat:spawn { Physics2D = { pixelsPerMeter = 1 } }
      local function add(x, z, turn, halfW, halfD)
        flat:spawn { Transform = { x = x, y = z, rz = -turn }, Collider2D = { halfW = halfW, halfH = halfD } }
        local box = {
          Transform = { x = x, z = z, ry = turn },
          Collider3D = { halfW = halfW, halfH = 9, halfD = halfD },
        }
        world:spawn(box)
        fresh:spawn(box)
      end
      world:spawn { Collider3D = { shape = "plane" } }
      fresh:spawn { Collider3D = { shape = "plane" } }
      for i = 1, 45 do
        add(any(14), any(14), any(3), 0.2 + world:random() * 3, 0.1 + world:random() / 2)
        if i % 15 == 0 then world:findPath3D(any(14), 0, any(14), any(14), 0, any(14), PERSON) end
      end
      while #pairsOfEnds < 30 do
        local x0, z0, x1, z1 = any(15), any(15), any(15), any(15)
        local room = { shape = "circle", radius = 0.7 }
        if not (flat:overlap2D(room, x0, z0)[1] or flat:overlap2D(room, x1, z1)[1]) then
          table.insert(pairsOfEnds, { x0, 0, z0, x1, 0, z1, PERSON })
        end
      end
      local function flatLength(ends, radius)
        local path = flat:findPath2D(ends[1], ends[3], ends[4], ends[6], { radius = radius })
        for _, point in ipairs(path or {}) do
          point.z = point.y
        end
        return path and length(path) or math.huge
      end
      for i, ends in ipairs(pairsOfEnds) do
        local path = world:findPath3D(unpack(ends))
        found[i] = path or false
        local own = path and length(path) or math.huge
        assert(own >= flatLength(ends, 0.36) / 1.05 and own <= flatLength(ends, 0.6) * 1.1, i)
        grounds.along(
          path or {},
          0.1,
          function(x, _, z) assert.is_nil(flat:overlap2D({ shape = "circle", radius = 0.36 }, x, z)[1]) end
        )
      end
      for i = #pairsOfEnds, 1, -1 do
        assert.same(found[i], fresh:findPath3D(unpack(pairsOfEnds[i])) or false)
      end
      flat:destroy()
      fresh:destroy()
    end)
  end

  it("refuses what is no query", function()
    local function fails(message, ...)
      local arguments = { ... }
      scratch.fails(function() world:findPath3D(unpack(arguments)) end, message)
    end
    fails("needs six numbers", 0, 0, 1, 1)
    fails("both ends must be from -10000 to 10000", 0, 0, 0, 0 / 0, 0, 0)
    fails("radius must be from 0 to 100, not -1", 0, 0, 0, 1, 0, 0, { radius = -1 })
    fails("height must be a number", 0, 0, 0, 1, 0, 0, { height = "tall" })
    fails('did you mean "stepHeight"', 0, 0, 0, 1, 0, 0, { stepheight = 1 })
  end)
end)
