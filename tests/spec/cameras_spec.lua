local Sandbox = require "tests.spec.support.sandbox"
local tumble = require "tumble"

local function assertAt(entity, x, y, z)
  for name, expected in pairs { x = x, y = y, z = z } do
    assert.near(expected, entity.Transform[name], 1e-6)
  end
end

-- Moves an entity in every tick, as a script would.
local function drive(world, entity, vx, vy)
  return world:system {
    update = function(_, dt)
      entity.Transform.x, entity.Transform.y = entity.Transform.x + vx * dt, entity.Transform.y + vy * dt
    end,
  }
end

local function stage(trait, fields, start)
  local world = tumble.world()
  local hero = world:spawn { id = "hero", Transform = start }
  fields.target = fields.target or "hero"
  return world, hero, world:spawn { id = "camera", [trait] = fields }
end

describe("a Camera2D", function()
  it("cuts to its first target, and eases after it by its smoothing", function()
    local world, hero, camera = stage("Camera2D", { smoothing = 0.5, offsetY = -10 }, { x = 300, y = 50 })
    world:step()
    assertAt(camera, 300, 40)
    hero.Transform.x = 400
    world:step(30)
    assertAt(camera, 400 - 100 / math.exp(1), 40)
  end)

  it("cuts after a teleport, eases to another target, and stays when that is destroyed", function()
    local world, hero, camera = stage("Camera2D", { smoothing = 1 })
    world:step()
    local stop = world:system { update = function() hero:teleport(5000, 0) end }
    world:step()
    stop()
    assertAt(camera, 5000, 0)
    local other = world:spawn { id = "other", Transform = { x = 6000 } }
    camera.Camera2D.target = "other"
    world:step(60)
    other:destroy()
    world:step(60)
    assertAt(camera, 6000 - 1000 / math.exp(1), 0)
    assert.same({}, world:events("warning"))
  end)

  it("is dragged by the edge of its dead zone", function()
    local world, hero, camera = stage("Camera2D", { smoothing = 0, deadZoneW = 100, deadZoneH = 40 })
    world:step()
    local stop = drive(world, hero, 60, 60)
    world:step(30)
    assertAt(camera, 0, 10)
    world:step(50)
    assertAt(camera, 30, 60)
    stop()
    drive(world, hero, -60, 0)
    world:step(90)
    assertAt(camera, 30, 60)
  end)

  it("looks ahead by the target's velocity", function()
    local world, hero, camera = stage("Camera2D", { smoothing = 0, lookAheadX = 0.5 })
    drive(world, hero, 120, 60)
    world:step(60)
    assertAt(camera, 180, 60)
  end)

  it("sees nothing outside its bounds at any zoom, and centres those that are too small", function()
    local world, hero, camera =
      stage("Camera2D", { smoothing = 0, boundsX = 100, boundsW = 2000, boundsH = 300 })
    for _, zoom in ipairs { 0.5, 1, 1.5 } do
      camera.Camera2D.zoom, hero.Transform.x = zoom, -900
      world:step()
      assert.near(100, world:toWorld(0, 0), 1e-9)
      assert.near(150, select(2, world:toWorld(0, 270)), 1e-9)
      hero.Transform.x = 9000
      world:step()
      assert.near(2100, world:toWorld(960, 0), 1e-9)
    end
    camera.Camera2D.target, camera.Transform.x = "", -5000
    assert.near(100, world:toWorld(0, 0), 1e-9)
  end)

  it("lets a shake die away, and moves nothing for it", function()
    local world, _, camera = stage("Camera2D", { shake = 20, shakeTime = 0.5 })
    world:step(30)
    assert.near(1, camera.Camera2D.shake, 1e-9)
    assert.same({ 0, 0 }, { world:toWorld(480, 270) })
    world:step(120)
    assert.equal(0, camera.Camera2D.shake)
  end)

  it("gives way to a newer one for as long as that is active", function()
    local world, _, first = stage("Camera2D", {})
    local second = world:spawn { Transform = { x = 70 }, Camera2D = { zoom = 4 } }
    assert.equal(second, world:camera(2))
    assert.same({ 520, 310 }, { world:toScreen(80, 10) })
    second.Camera2D.active = false
    assert.equal(first, world:camera(2))
    assert.is_nil(world:camera(3))
  end)

  it("warns once of a target that it cannot follow", function()
    for target, reason in pairs { herp = "no entity has that id", camera = "an entity of its own" } do
      local world = stage("Camera2D", { target = target })
      world:step(5)
      assert.equal(1, #world:events("warning"))
      assert.matches(reason, world:events("warning")[1].message)
    end
  end)
end)

describe("a Camera3D", function()
  it("orbits at its yaw, pitch and distance, with the target in the middle of the screen", function()
    local world, _, camera = stage(
      "Camera3D",
      { mode = "orbit", yaw = 1, pitch = -0.5, offsetY = 2 },
      { x = 3 }
    )
    world:step()
    assertAt(
      camera,
      3 + 6 * math.cos(0.5) * math.sin(1),
      2 + 6 * math.sin(0.5),
      6 * math.cos(0.5) * math.cos(1)
    )
    local x, y = world:toScreen(3, 2, 0)
    assert.near(480, x, 1e-6)
    assert.near(270, y, 1e-6)
    assert.near(480, world:toScreen(3, 3, 0), 1e-6) -- it does not roll
    camera.Camera3D.pitch = -9
    world:step()
    assert.near(-math.pi / 2, camera.Camera3D.pitch, 0.02)
  end)

  it("swings behind its target the short way round", function()
    local world, hero, camera = stage("Camera3D", { pitch = 0, offsetY = 0, turnSmoothing = 1 })
    hero.Transform.ry = 3
    world:step()
    assertAt(camera, 6 * math.sin(3), 0, 6 * math.cos(3))
    hero.Transform.ry = -3
    world:step(60)
    assert.near(3 + (2 * math.pi - 6) * (1 - 1 / math.exp(1)), camera.Camera3D.yaw, 1e-9)
  end)

  it("comes in at once ahead of a wall, backs out gently, and looks past props and sensors", function()
    local world, hero, camera = stage("Camera3D", { pitch = 0, offsetY = 0 })
    hero:add("Collider3D", {})
    world:spawn { Transform = { z = 1.5 }, Collider3D = {}, RigidBody3D = { gravityScale = 0 } }
    world:spawn { Transform = { z = 3 }, Collider3D = { isSensor = true } }
    world:step()
    assertAt(camera, 0, 0, 6)
    local wall = world:spawn { Transform = { z = 4.5 }, Collider3D = { halfW = 9, halfH = 9 } }
    world:step()
    assert.near(3.8, camera.Transform.z, 0.05)
    wall:destroy()
    world:step()
    assert.near(3.9, camera.Transform.z, 0.1)
    world:step(600)
    assertAt(camera, 0, 0, 6)
  end)

  it("looks over a kerb at the feet of a target whose collider is raised", function()
    local world, hero, camera = stage("Camera3D", { pitch = 0, offsetX = 1, offsetY = 1.5 })
    hero:add("Collider3D", { shape = "capsule", radius = 0.3, halfHeight = 0.6, offsetY = 0.9 })
    world:spawn { Transform = { x = 0.9 }, Collider3D = { halfH = 0.6 } }
    world:step()
    assertAt(camera, 1, 1.5, 6)
  end)

  it("keeps its near plane inside a room, wherever the target goes and however it is turned", function()
    local world, hero, camera = stage("Camera3D", { mode = "orbit", offsetX = 0.6, smoothing = 0.3 })
    for _, axis in ipairs { "x", "y", "z" } do
      for side = -1, 1, 2 do
        world:spawn { Transform = { [axis] = 7 * side }, Collider3D = { halfW = 5, halfH = 5, halfD = 5 } }
      end
    end
    for _ = 1, 400 do
      for _, axis in ipairs { "x", "y", "z" } do
        hero.Transform[axis] = 3.4 * (world:random() - 0.5)
      end
      camera.Camera3D.yaw, camera.Camera3D.pitch = 7 * world:random(), 3 * (world:random() - 0.5)
      world:step()
      for corner = 0, 3 do
        local hit = world:raycast3D(world:screenRay(960 * (corner % 2), 540 * math.floor(corner / 2)))
        assert.is_true(hit.distance > 0.1 * math.sqrt(1 + (1 + (16 / 9) ^ 2) / 3))
      end
    end
  end)

  it("stays above the floor that a small target lies on", function()
    local world, _, camera = stage("Camera3D", { mode = "orbit", pitch = 0.8, offsetY = 0 }, { y = 0.05 })
    world:spawn { Collider3D = { shape = "plane" } }
    world:step()
    assert.is_true(camera.Transform.y > 0)
  end)

  it("watches from where it stands when it is fixed", function()
    local world, _, camera = stage("Camera3D", { mode = "fixed", offsetY = 0 }, { x = -4, z = 1 })
    camera.Transform.y = 5
    world:step()
    assertAt(camera, 0, 5, 0)
    local x, y = world:toScreen(-4, 0, 1)
    assert.near(0, math.abs(x - 480) + math.abs(y - 270), 1e-6)
    assert.is_nil(world:toScreen(4, 10, -1))
  end)

  it("looks and picks from its target's eyes in first person", function()
    local world, hero, camera =
      stage("Camera3D", { mode = "firstPerson", yaw = math.pi / 2, pitch = 0, fovDeg = 90 })
    hero:add("Collider3D", { halfH = 1 })
    local wall = world:spawn { Transform = { x = -10.5 }, Collider3D = { halfH = 50, halfD = 50 } }
    drive(world, hero, 0, 1)
    world:step(60)
    assertAt(camera, 0, 1.7, 0)
    local hit = world:pick3D(480 + 135, 0)
    assert.equal(wall, hit.entity)
    assert.near(11.7, hit.y, 1e-4)
    assert.near(-5, hit.z, 1e-4)
  end)
end)

describe("picking in 2D", function()
  it("finds what is in front, through the default view", function()
    local world = tumble.world()
    local function box(x, order)
      return world:spawn { Transform = { x = x, y = -3000 }, Collider2D = {}, Renderable2D = { order = order } }
    end
    local back, front, last = box(-60, 0), box(0, 1), box(60, 0)
    world:step()
    for x, expected in pairs { [-100] = back, [-30] = front, [30] = front, [100] = last } do
      assert.equal(expected, world:pick2D(world:toScreen(x, -3000)))
    end
    assert.is_nil(world:pick2D(1, 1))
    assert.error_matches(function() world:pick2D(0 / 0, 1) end, "pick2D: the point must be finite")
  end)
end)

describe("the player", function()
  local sandbox
  before_each(function() sandbox = Sandbox.new() end)
  after_each(function() sandbox:remove() end)

  it("draws through both cameras, and shakes the picture", function()
    sandbox:game({
      { Transform = { x = 5010, y = 20 }, Renderable2D = { color = "#ff0000", halfW = 5, halfH = 5 } },
      { Transform = { x = 5000 }, Camera2D = { zoom = 2, shake = 10, shakeTime = 0.1 } },
      { Transform = { x = -2, z = -10 }, Renderable3D = { color = "#00ff00", halfD = 0.001 } },
      { Camera3D = { fovDeg = 90 } },
    }, { window = { width = 200, height = 200, background = "#000000" } })
    local function find(ticks)
      assert.equal(0, sandbox:run(". --screenshot shot.png --ticks " .. ticks).status)
      local picture = sandbox:picture("shot.png")
      return picture:find(function(r, g) return r > 128 and g < 50 end),
        picture:find(function(r, g) return g > 60 and r < g / 2 end)
    end
    local flat, deep = find(60)
    assert.same({ 120, 140, 20 }, { flat.x, flat.y, flat.width })
    assert.same({ 80, 100, 10 }, { deep.x, deep.y, deep.width })
    flat = find(1)
    assert.is_true(math.abs(flat.x - 120) + math.abs(flat.y - 140) > 2)
  end)
end)
