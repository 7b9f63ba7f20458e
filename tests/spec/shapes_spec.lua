local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails, ids = scratch.fails, scratch.ids

after_each(scratch.clean)

local function with(fields, more)
  local all = {}
  for _, source in ipairs { fields, more } do
    for name, value in pairs(source) do
      all[name] = value
    end
  end
  return all
end

local function frustum(bottom, top, halfHeight)
  local points = {}
  for i = 0, 7 do
    local size, angle = i < 4 and bottom or top, (i + 0.5) * math.pi / 2
    points[i + 1] = { size * math.cos(angle), i < 4 and -halfHeight or halfHeight, size * math.sin(angle) }
  end
  return points
end

-- A level square of triangles, `cells` unit cells on a side.
local function sheet(cells, depth)
  local points = {}
  for i = 0, cells * depth - 1 do
    local x, z = i % cells - cells / 2, math.floor(i / cells) - depth / 2
    for _, corner in ipairs { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 1, 0 } } do
      table.insert(points, { x + corner[1], 0, z + corner[2] })
    end
  end
  return points
end

local QUARTER = math.pi / 2
local CUP = { { -2, 0 }, { 2, 0 }, { 2, 3 }, { 1.5, 3 }, { 1.5, 0.5 }, { -1.5, 0.5 }, { -1.5, 3 }, { -2, 3 } }
local ARCH = { -1, -0.5, -0.6, -0.5, -0.6, 0, 0.6, 0, 0.6, -0.5, 1, -0.5, 1, 0.5, -1, 0.5 }

-- A name, the collider's fields, and how high its origin rests. All are as high above it as below.
local SHAPES = {
  [2] = {
    { "box", {}, 0.5 },
    { "circle", { shape = "circle" }, 0.5 },
    { "lying capsule", { shape = "capsule", radius = 0.3, rz = QUARTER }, 0.3 },
    {
      "polygon",
      { shape = "polygon", points = { { -0.6, -0.4 }, { 0.6, -0.4 }, { 0.4, 0.4 }, { -0.4, 0.4 } } },
      0.4,
    },
    { "concave", { shape = "concave", points = ARCH }, 0.5 },
    { "polyline", { shape = "polyline", points = { -1, -0.5, 1, -0.5, 1, 0.5, -1, 0.5, -1, -0.5 } }, 0.5 },
  },
  [3] = {
    { "box", {}, 0.5 },
    { "sphere", { shape = "sphere" }, 0.5 },
    { "lying capsule", { shape = "capsule", radius = 0.3, rz = QUARTER }, 0.3, crossed = true },
    { "cylinder", { shape = "cylinder", halfHeight = 0.4 }, 0.4 },
    { "lying cylinder", { shape = "cylinder", radius = 0.3, rz = QUARTER }, 0.3, crossed = true },
    { "cone", { shape = "cone", halfHeight = 0.4 }, 0.4, inverted = true },
    { "convex", { shape = "convex", points = frustum(0.9, 0.7, 0.4) }, 0.4 },
  },
}

-- Each has its top at y = 0.
local FLOORS = {
  [2] = {
    box = { y = -1, halfW = 5, halfH = 1 },
    polygon = { shape = "polygon", points = { -5, 0, 0, -3, 5, 0 } },
    polyline = { shape = "polyline", points = { -5, 0, -0.4, 0, 0.1, 0, 5, 0 } },
    concave = { shape = "concave", y = -0.5, points = CUP },
  },
  [3] = {
    box = { y = -1, halfW = 5, halfH = 1, halfD = 5 },
    plane = { shape = "plane" },
    trimesh = { shape = "trimesh", points = sheet(6, 6) },
    heightfield = {
      shape = "heightfield",
      y = -1,
      halfW = 3,
      halfD = 3,
      heights = { { 1, 1, 1 }, { 1, 1, 1 }, { 1, 1, 1 } },
    },
    convex = { shape = "convex", y = -1, points = frustum(6, 5, 1) },
  },
}

Stage.each(describe, function(newStage, dimensions)
  describe("at rest in 5 s, at the right height:", function()
    for _, shape in ipairs(SHAPES[dimensions]) do
      local name, fields, height = unpack(shape)
      local function drop(stage, place, expected)
        local body = stage:box(with(fields, place))
        stage:step(300)
        assert.is_true(stage:body(body).isSleeping)
        assert.near(expected, body.Transform.y, 0.01)
        assert.near(place.x or 0, body.Transform.x, 0.05)
        assert.same({ 1, 0 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
      end

      for floorName, floor in tumble.sortedPairs(FLOORS[dimensions]) do
        it(("a %s on a %s"):format(name, floorName), function()
          for _, x in ipairs { 0, 0.13 } do
            local stage = newStage()
            stage:wall(floor)
            drop(stage, { x = x, y = 2, z = 2 * x }, height)
          end
        end)
      end

      it(("a %s on its own kind"):format(name), function()
        local stage = newStage()
        stage:wall(
          with(fields, { rx = shape.inverted and math.pi or nil, ry = shape.crossed and QUARTER or nil })
        )
        drop(stage, { y = 2 * height + 0.3 }, 2 * height)
      end)
    end
  end)

  it("shapes that are thrown in a heap stay above the floor and come to rest", function()
    for floorName, floor in tumble.sortedPairs(FLOORS[dimensions]) do
      local stage, bodies = newStage(), {}
      stage:wall(with(floor, { sx = 4, sz = 4 }))
      for i, shape in ipairs(SHAPES[dimensions]) do
        local pose = { x = 0.1 * i, y = 1.5 + 2.2 * i, rz = i, rx = dimensions == 3 and 2 * i or nil }
        bodies[i] = stage:box(with(with(shape[2], pose), { angularDamping = 3, linearDamping = 0.3 }))
      end
      stage:step(900)
      for i, body in ipairs(bodies) do
        local label = SHAPES[dimensions][i][1] .. " on " .. floorName
        assert.is_true(body.Transform.y > 0.05, label)
        assert.is_true(stage:body(body).isSleeping, label)
      end
    end
  end)

  describe("25 m in 5 s with no hop, over", function()
    local grounds = {
      ["separate tiles"] = function(stage)
        for i = 0, 39 do
          for row = -0.5, dimensions == 3 and 0.5 or -0.5 do
            stage:wall { x = i - 20, y = -0.5, z = row }
          end
        end
      end,
      ["the pieces of one shape"] = function(stage)
        local line = {}
        for i = 0, 40 do
          line[i + 1] = { i - 20, 0 }
        end
        stage:wall(
          dimensions == 2 and { shape = "polyline", points = line }
            or { shape = "trimesh", points = sheet(40, 2) }
        )
      end,
    }
    for name, lay in tumble.sortedPairs(grounds) do
      for _, shape in ipairs { "box", "ball" } do
        it(name .. ", for a " .. shape, function()
          for _, upright in ipairs { true, false } do
            local stage = newStage()
            lay(stage)
            local fields = {
              x = -17.97,
              y = 0.5,
              z = 0.2,
              vx = 5,
              friction = 0,
              frictionCombine = "min",
              fixedRotation = upright,
            }
            local body = stage[shape](stage, fields)
            for _ = 1, 300 do
              stage:step()
              assert.near(0.5, body.Transform.y, 0.003)
            end
            assert.near(25, body.Transform.x + 17.97, 0.25)
          end
        end)
      end
    end
  end)

  it("a wall of tiles still stops a box, and a step of 5 cm does too", function()
    for _, height in ipairs { 0.05, 3 } do
      local stage = newStage()
      for i = -3, 6 do
        stage:wall { x = i, y = -0.5 }
      end
      for y = 0, math.ceil(height) - 1 do
        stage:wall { x = 4, y = math.min(height, y + 1) - 0.5 }
      end
      local box = stage:box { y = 0.5, vx = 5, friction = 0, frictionCombine = "min", fixedRotation = true }
      stage:step(90)
      assert.near(3, box.Transform.x, 0.02)
    end
  end)

  describe("scaling:", function()
    local function extent(stage, x, y, dx, dy)
      local hit = stage:query("raycast", { x + 20 * dx, y + 20 * dy }, { -dx, -dy })
      return hit and 20 - hit.distance
    end
    local wedge = { shape = "polygon", points = { 0, -1, 2, -1, 0, 1 } }
    if dimensions == 3 then
      wedge = { shape = "convex", points = { 0, -1, -1, 2, -1, -1, 0, 1, -1, 0, -1, 1, 2, -1, 1, 0, 1, 1 } }
    end

    it("scale and mirroring reach the collider, at once", function()
      local stage = newStage()
      local box, slope = stage:wall { sx = 3 }, stage:wall(with(wedge, { y = 50, sx = -1 }))
      assert.near(1.5, extent(stage, 0, 0, 1, 0), 1e-9)
      assert.near(1, extent(stage, 0, 50, -1, 0), 1e-7)
      assert.near(0, extent(stage, 0, 50, 1, 0), 1e-7)
      box.Transform.sx, slope.Transform.sx = 1, 2
      assert.near(0.5, extent(stage, 0, 0, 1, 0), 1e-9)
      assert.near(2, extent(stage, 0, 50, 1, 0), 1e-7)
    end)

    it("a scaled, mirrored or turned parent moves and shapes it", function()
      local stage = newStage()
      local parent = stage.world:spawn { Transform = { sx = -3 } }
      stage:wall { parent = parent, x = 1, rz = QUARTER, halfW = 0.25, halfH = 0.5 }
      assert.near(4.5, extent(stage, 0, 0, -1, 0), 1e-9)
      assert.near(0.25, extent(stage, -3, 0, 0, 1), 1e-9)
      parent.Transform.rz = QUARTER
      assert.near(4.5, extent(stage, 0, 0, 0, -1), 1e-9)
    end)

    it("a round shape that cannot follow warns once", function()
      scratch.quietly(finally)
      local stage = newStage()
      local ball = stage:ball { id = "egg", sx = 3, gravityScale = 0 }
      stage:step()
      ball.Transform.sx = 4
      stage:step()
      assert.equal(1, stage:count("warning"))
      assert.matches('"egg".*uneven scale', stage.world:events("warning")[1].message)
      assert.near(2, extent(stage, 0, 0, 0, 1), 1e-9)
    end)
  end)

  it("a compound has the centre of mass and the inertia of its parts", function()
    local stage = newStage { gravityY = 0 }
    local body = stage.world:spawn { [stage.RigidBody] = {} }
    stage:wall { parent = body, density = 1 }
    stage:wall { parent = stage.world:spawn({ Transform = { x = 3 } }, body), x = 1, density = 3 }
    stage:wall { parent = body, y = 9, isSensor = true }
    assert.near(4, body:mass(), 1e-9)
    body:applyTorqueImpulse(unpack(dimensions == 2 and { 1 } or { 0, 0, 1 }))
    assert.near(1 / (4 / 6 + 9 + 3), stage:body(body)[stage.spin], 1e-8)
    stage:step(600)
    assert.near(3 - 3 * math.cos(body.Transform.rz), body.Transform.x, 1e-6)
    assert.near(-3 * math.sin(body.Transform.rz), body.Transform.y, 1e-6)
  end)

  it("a parented body simulates in the world and reads back locally", function()
    local stage = newStage()
    local carrier = stage:box { bodyType = "kinematic", x = 10, rz = QUARTER, sx = 2, sy = 2, sz = 2, vx = 1 }
    local loose = stage:box { parent = carrier, y = 3 }
    local rider = stage:box { parent = carrier, y = -3, bodyType = "kinematic" }
    stage:step(60)
    local x, y = loose:worldPosition()
    assert.near(4, x, 1e-6)
    assert.near(-5, y, 0.1)
    assert.near(y / 2, loose.Transform.x, 1e-6)
    assert.near(3.5, loose.Transform.y, 1e-6)
    assert.equal(rider, stage:query("pointQuery", { 17, 0 }))
  end)

  it("swapping through every shape keeps the body, its speed and its one contact", function()
    local stage = newStage()
    stage:floor { friction = 0, frictionCombine = "min" }
    local body = stage:box { y = 0.5, vx = 1, fixedRotation = true, radius = 0.5, halfHeight = 0.5 }
    local collider = stage:collider(body)
    collider.points = dimensions == 2 and ARCH or frustum(1, 1, 0.5)
    for _, shape in
      ipairs(dimensions == 2 and { "concave", "polygon", "circle" } or { "cylinder", "cone", "convex" })
    do
      collider.shape = shape
      stage:step(10)
    end
    assert.near(1, stage:body(body).vx, 1e-4)
    assert.equal(1, #stage.world:events())
  end)

  if dimensions == 3 then return end

  it("a ball falls into a concave cup, and onto the same points as a polygon", function()
    for shape, height in pairs { concave = 1, polygon = 3.5 } do
      local stage = newStage()
      stage:wall { shape = shape, points = CUP }
      local ball = stage:ball { y = 6 }
      stage:settle(ball)
      assert.near(height, ball.Transform.y, 0.01)
    end
  end)

  describe("a one-way platform", function()
    -- These stages have Y up, so the platform is turned over to be solid from above.
    local function jump(speed)
      local stage = newStage()
      stage:floor()
      local platform =
        stage:wall { id = "platform", y = 2, halfW = 3, halfH = 0.25, rz = math.pi, oneWay = true }
      local box = stage:box { y = 0.5, vy = speed }
      return stage, box, platform
    end

    it("lets a jump through, and holds the landing", function()
      local stage, box = jump(9)
      stage:step(45)
      assert.near(9 - 7.5, stage:body(box).vy, 1e-3)
      stage:settle(box)
      assert.near(2.75, box.Transform.y, 0.01)
      assert.same({ "platform" }, ids(box:touching()))
    end)

    it("lets a jump that peaks inside it fall back smoothly", function()
      for _, peak in ipairs { 1.6, 2, 2.3, 2.65 } do
        local speed = math.sqrt(20 * (peak - 0.5))
        local stage, box = jump(speed)
        for tick = 1, math.floor(speed * 12) - 2 do
          stage:step()
          assert.near(speed - tick / 6, stage:body(box).vy, 1e-3)
        end
        for _, event in ipairs(stage.world:events()) do
          assert.equal("floor", event.a)
        end
      end
    end)

    it("stops only the cast and the ray that come from its solid side", function()
      local stage, box, platform = jump(0)
      local options = { exclude = { box, stage.world:find("floor") } }
      for _, way in ipairs { { 0, -1 }, { 0, 1 }, { 1, 0 }, { -1, 0 } } do
        local from = { -5 * way[1], 2 - 5 * way[2] }
        local cast = stage:query("shapeCast", { shape = "circle", radius = 0.2 }, from, way, options)
        local ray = stage:query("raycast", from, way, options)
        assert.equal(way[2] < 0 and platform or nil, cast and cast.entity)
        assert.equal(way[2] < 0 and platform or nil, ray and ray.entity)
      end
    end)
  end)
end)

describe("points", function()
  it("that cross fall back to their hull, and degenerate ones to a ball, with one warning each", function()
    scratch.quietly(finally)
    local stage = Stage.new(2, "wide", { gravityY = 0 })
    assert.near(4, stage:box({ shape = "concave", points = { 0, 0, 2, 2, 2, 0, 0, 2 } }):mass(), 1e-9)
    assert.near(
      math.pi / 4,
      stage:box({ x = 9, shape = "concave", points = { 0, 0, 1, 1, 2, 2 } }):mass(),
      1e-9
    )
    local flat =
      stage.world:spawn { RigidBody3D = {}, Collider3D = { shape = "convex", points = sheet(2, 2) } }
    assert.near(math.pi / 6, flat:mass(), 1e-9)
    stage:step(5)
    local warnings = stage.world:events("warning")
    assert.equal(3, #warnings)
    assert.matches("crosses itself", warnings[1].message)
    assert.matches("a ball is used", warnings[2].message)
  end)

  it("may be pairs, flat or named, and are read back as pairs", function()
    local collider = tumble.world():spawn({ Collider2D = {} }).Collider2D
    for _, points in ipairs { { { 1, 2 }, { 3, 4 } }, { 1, 2, 3, 4 }, { { x = 1, y = 2 }, { y = 4, x = 3 } } } do
      collider.points = points
      assert.same({ { 1, 2 }, { 3, 4 } }, collider.points)
    end
    fails(function() collider.points = { 1, 2, 3 } end, "Collider2D.points", "has 3 numbers")
    fails(function() collider.points = { { 1, 2 }, { 1, 2, 3 } } end, "[1]: must be a list of 2 numbers")
    fails(function() collider.points = { { 1, 0 / 0 } } end, "[0]: must be from")
    assert.same({ { 1, 2 }, { 3, 4 } }, collider.points)
  end)

  it("give a hull the mass and inertia of the box that they span", function()
    local world, points = tumble.world(), { 1, 0, 0 }
    for corner = 0, 7 do
      table.move(
        { corner % 2 * 2, math.floor(corner / 2) % 2 * 4 - 2, corner < 4 and -3 or 3 },
        1,
        3,
        #points + 1,
        points
      )
    end
    local hull = world:spawn { RigidBody3D = {}, Collider3D = { shape = "convex", points = points } }
    assert.near(48, hull:mass(), 1e-9)
    hull:applyTorqueImpulse(208, 160, 80)
    for _, axis in ipairs { "avx", "avy", "avz" } do
      assert.near(1, hull.RigidBody3D[axis], 1e-6)
    end
  end)
end)

describe("meshes", function()
  local CUBE = [[
v -1 0 -1
v 1 0 -1
v 1 0 1
v -1 0 1
v -1 2 -1
v 1 2 -1
v 1 2 1
v -1 2 1
f 1 2 3 4
f 8 7 6 5
f 1 5 6 2
f 2 6 7 3
f 3 7 8 4
f 4 8 5 1
]]
  -- One triangle in the plane y = 0, on a node that lifts it by 3.
  local function gltf(uri)
    return ([[{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
      "nodes": [{"mesh": 0, "translation": [0, 3, 0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "%s"}]}]]):format(
      uri
    )
  end

  local world
  before_each(function()
    local ffi = require "ffi"
    local triangle = ffi.string(ffi.new("float[9]", -4, 0, -4, 0, 0, 4, 4, 0, -4), 36)
    local files = {
      ["game/cube.obj"] = CUBE,
      ["game/art/deck.gltf"] = gltf("deck.bin"),
      ["game/art/deck.bin"] = triangle,
    }
    files["game/escape.gltf"], files["outside.bin"] = gltf("../outside.bin"), triangle
    files["game/empty.obj"], files["game/cube.stl"] = "# nothing here but a remark\n", CUBE
    world = tumble.world { root = scratch.folder(files) .. "/game" }
  end)

  local function restsAt(definition)
    local ground = world:spawn(definition)
    local ball = world:spawn { Transform = { y = 9 }, RigidBody3D = {}, Collider3D = { shape = "sphere" } }
    world:step(200)
    assert.is_true(ball.RigidBody3D.isSleeping)
    local height = ball.Transform.y - 0.5
    ground:destroy()
    ball:destroy()
    return height
  end

  it("come from OBJ and glTF, as a trimesh or a hull, or from the entity's Renderable3D", function()
    assert.near(2, restsAt { Collider3D = { shape = "trimesh", mesh = "cube.obj" } }, 0.01)
    assert.near(
      4,
      restsAt { Transform = { sy = 2 }, Collider3D = { shape = "convex", mesh = "cube.obj" } },
      0.01
    )
    assert.near(
      3,
      restsAt { Collider3D = { shape = "trimesh" }, Renderable3D = { mesh = "art/deck.gltf" } },
      0.01
    )
  end)

  it("are read once", function()
    world:spawn { Collider3D = { shape = "trimesh", mesh = "cube.obj" } }
    os.remove(world.root .. "/cube.obj")
    assert.near(
      8,
      world:spawn({ RigidBody3D = {}, Collider3D = { shape = "convex", mesh = "cube.obj" } }):mass(),
      1e-9
    )
  end)

  it("that cannot be used say why", function()
    local function use(path)
      return function() world:spawn { Collider3D = { mesh = path } } end
    end
    fails(use("gone.obj"), "Collider3D.mesh", 'no file "gone.obj"')
    fails(use("empty.obj"), '"empty.obj": ')
    fails(use("cube.stl"), ".obj, .gltf or .glb")
    fails(use("escape.gltf"), '"escape.gltf": its buffer cannot be read', '"../outside.bin" leaves')
  end)

  it("cannot be a trimesh on a dynamic body, however that would come about", function()
    local trimesh = { shape = "trimesh", mesh = "cube.obj" }
    local function refused(change) fails(change, "trimesh", '"convex"') end
    refused(function() world:spawn { RigidBody3D = {}, Collider3D = trimesh } end)
    refused(function() world:spawn { RigidBody3D = {}, children = { { Collider3D = trimesh } } } end)
    local crate, terrain =
      world:spawn { RigidBody3D = {}, Collider3D = {} }, world:spawn { Collider3D = trimesh }
    refused(function() crate.Collider3D.shape = "trimesh" end)
    refused(function() terrain.parent = crate end)
    refused(function() terrain:add("RigidBody3D") end)
    terrain:add("RigidBody3D", { bodyType = "kinematic" })
    refused(function() terrain.RigidBody3D.bodyType = "dynamic" end)
    terrain.parent = crate
    refused(function() terrain:remove("RigidBody3D") end)
    assert.same({ "box", "kinematic" }, { crate.Collider3D.shape, terrain.RigidBody3D.bodyType })
  end)
end)

describe("a heightfield", function()
  it("has its rows along Z and its columns along X", function()
    local world = tumble.world()
    world:spawn {
      Collider3D = { shape = "heightfield", halfW = 4, halfD = 1, heights = { { 0, 1, 2 }, { 10, 11, 12 } } },
    }
    assert.near(1.5 + 7.5, world:raycast3D(2, 50, 0.5, 0, -1, 0).y, 1e-7)
    assert.is_nil(world:raycast3D(0, 50, 1.1, 0, -1, 0))
    fails(function() world:spawn { Collider3D = { heights = { { 1, 2 }, { 3 } } } } end, "heights: [1]")
  end)
end)
