local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"

local fails = scratch.fails

local function within(share, expected, actual) assert.near(expected, actual, math.abs(expected) * share) end

Stage.each(describe, function(newStage, dimensions, solver)
  it("a dropped box rests on the floor, sleeps, and makes one enter and no exit", function()
    for _, height in ipairs { 0.5, 0.8, 2, 5, 9 } do
      local stage = newStage()
      stage:floor()
      local box = stage:box { y = height }
      stage:step(300)
      assert.near(0.5, box.Transform.y, 0.01)
      assert.is_true(stage:body(box).isSleeping)
      assert.same({ 1, 0 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
    end
  end)

  it("a falling box never sinks into the floor that it lands on", function()
    local stage = newStage()
    stage:floor()
    local box = stage:box { y = 8 }
    for _ = 1, 120 do
      stage:step()
      assert.is_true(box.Transform.y > 0.48)
    end
  end)

  describe("forces and mass:", function()
    it("free fall and gravityScale", function()
      local stage = newStage()
      local plain, heavy, rising =
        stage:box(), stage:box { x = 5, gravityScale = 2 }, stage:box { x = 10, gravityScale = -0.5 }
      stage:step(60)
      within(0.02, -5, plain.Transform.y)
      within(0.02, -10, stage:body(plain).vy)
      within(0.02, -10, heavy.Transform.y)
      within(0.02, 2.5, rising.Transform.y)
    end)

    it("an impulse changes the velocity at once by J/m", function()
      local stage = newStage { gravityY = 0 }
      local box = stage:box { mass = 4 }
      box:applyImpulse(10, -2)
      assert.same({ 2.5, -0.5 }, { stage:body(box).vx, stage:body(box).vy })
      stage:step(60)
      within(1e-9, 2.5, box.Transform.x)
    end)

    it("damping decays exponentially", function()
      local stage = newStage { gravityY = 0 }
      local box = stage:box { vx = 10, spin = 4, linearDamping = 2, angularDamping = 0.5 }
      stage:step(60)
      within(0.02, 10 * math.exp(-2), stage:body(box).vx)
      within(0.02, 5 * (1 - math.exp(-2)), box.Transform.x)
      within(0.02, 4 * math.exp(-0.5), stage:body(box)[stage.spin])
    end)

    it("a force lasts one tick, and a constant force until it is changed", function()
      local stage = newStage { gravityY = 0 }
      local once, always = stage:box { mass = 2 }, stage:box { y = 5, mass = 2 }
      once:applyForce(120, 0)
      always:setConstantForce(6, 0)
      stage:step(60)
      always:setConstantForce(0, 0)
      stage:step(30)
      within(1e-6, 1, stage:body(once).vx)
      within(1e-6, 3, stage:body(always).vx)
    end)

    it("torques and off-centre pushes turn a body by its inertia", function()
      local stage = newStage { gravityY = 0 }
      local function aboutZ(amount)
        if dimensions == 2 then return amount end
        return 0, 0, amount
      end
      local inertia = 3 * (2 ^ 2 + 1 ^ 2) / 12
      local struck, driven = stage:box { halfW = 1, mass = 3 }, stage:box { y = 9, halfW = 1, mass = 3 }
      local clipped = stage:box { y = 20, halfW = 1, mass = 3 }
      struck:applyTorqueImpulse(aboutZ(2))
      driven:setConstantTorque(aboutZ(0.5))
      if dimensions == 2 then
        clipped:applyImpulseAt(0, 3, 1, 20)
      else
        clipped:applyImpulseAt(0, 3, 0, 1, 20, 0)
      end
      stage:step(60)
      within(1e-4, 2 / inertia, stage:body(struck)[stage.spin])
      within(1e-4, 2 / inertia, struck.Transform.rz)
      within(1e-4, 0.5 / inertia, stage:body(driven)[stage.spin])
      within(1e-4, 3 / inertia, stage:body(clipped)[stage.spin])
      within(1e-6, 1, stage:body(clipped).vy)
    end)

    it("mass comes from density", function()
      local stage = newStage()
      within(1e-9, 6, stage:box({ halfW = 1, density = 3 }):mass())
      within(
        1e-9,
        dimensions == 2 and 4 * math.pi or 32 / 3 * math.pi,
        stage:ball({ x = 9, radius = 2 }):mass()
      )
    end)
  end)

  it("a box driven at a thin wall stays out of it", function()
    local stage = newStage()
    stage:floor()
    stage:wall { x = 3, y = 5, halfW = 0.1, halfH = 5, halfD = 5 }
    local box = stage:box { y = 0.5 }
    for _ = 1, 240 do
      stage:body(box).vx = 8
      stage:step()
      assert.is_true(box.Transform.x < 2.9)
    end
    assert.near(2.4, box.Transform.x, 0.02)
  end)

  if solver == "wide" then
    local function driftOfStack(count, physics, topDensity)
      local stage = newStage(physics)
      stage:floor()
      local top
      for i = 1, count do
        local density = i == count and topDensity or 1
        top = stage:box {
          x = 0.01 * math.sin(7 * i),
          y = i - 0.5,
          z = 0.01 * math.cos(5 * i),
          canSleep = false,
          density = density,
        }
      end
      local t = top.Transform
      local x, y, z = t.x, t.y, t.z
      stage:step(3600)
      assert.is_false(stage:body(top).isSleeping)
      return math.sqrt((t.x - x) ^ 2 + (t.y - y) ^ 2 + (t.z - z) ^ 2)
    end

    it("stacks and a heavy load stand for 60 s", function()
      assert.near(0, driftOfStack(10), 0.15)
      assert.near(0, driftOfStack(20, { substeps = 4 }), 0.15)
      assert.near(0, driftOfStack(2, { substeps = 4 }, 100), 0.15)
      assert.near(0, driftOfStack(5, { substeps = 4 }, 100), 0.15)
    end)
  end

  it("a bounce keeps the square of the restitution of its height", function()
    for _, shape in ipairs { "ball", "box" } do
      for _, restitution in ipairs { 0.5, 1 } do
        for _, drop in ipairs { 4.93, 5, 5.07 } do
          local stage = newStage()
          stage:floor { restitution = restitution }
          local body = stage[shape](stage, { y = drop + 0.5, restitution = restitution })
          stage:step(70)
          local peak = 0
          for _ = 1, 70 do
            stage:step()
            peak = math.max(peak, body.Transform.y - 0.5)
          end
          within(0.05, drop * restitution ^ 2, peak)
        end
      end
    end
  end)

  it("slow impacts do not bounce, so a bouncy stack sleeps", function()
    local stage = newStage()
    stage:floor { restitution = 1 }
    local low, high = stage:box { y = 0.52, restitution = 1 }, stage:box { y = 1.54, restitution = 1 }
    stage:settle(low, high)
    assert.near(1.5, high.Transform.y, 0.01)
  end)

  describe("friction:", function()
    it("a box slides v²/2μg in a straight line, whatever its heading and mass", function()
      for _, degrees in ipairs(dimensions == 2 and { 0, 180 } or { 0, 20, 45, 110, 250 }) do
        for _, mass in ipairs { 1, 100 } do
          local stage = newStage()
          local dx, dz = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
          stage:floor()
          local box = stage:box { y = 0.5, vx = 5 * dx, vz = 5 * dz, mass = mass }
          stage:step(120)
          within(0.05, 2.5, box.Transform.x * dx + box.Transform.z * dz)
          assert.near(0, box.Transform.z * dx - box.Transform.x * dz, 0.05)
        end
      end
    end)

    local function slideOnSlope(degrees)
      local stage, angle = newStage(), math.rad(degrees)
      stage:floor { y = 0, rz = angle }
      local x, y = -1.5 * math.sin(angle), 1.5 * math.cos(angle)
      local box = stage:box { x = x, y = y, rz = angle }
      stage:step(120)
      return math.sqrt((box.Transform.x - x) ^ 2 + (box.Transform.y - y) ^ 2)
    end

    it("it holds on 24° and slips on 29°", function()
      assert.near(0, slideOnSlope(24), 0.01)
      within(0.1, 20 * (math.sin(math.rad(29)) - 0.5 * math.cos(math.rad(29))), slideOnSlope(29))
    end)

    it("the later combine rule wins", function()
      local cases = {
        { "average", "average", 0.5 },
        { "average", "min", 0.4 },
        { "multiply", "min", 0.24 },
        { "multiply", "max", 0.6 },
      }
      for _, case in ipairs(cases) do
        local stage = newStage()
        stage:floor { friction = 0.4, frictionCombine = case[1] }
        local box = stage:box { y = 0.25, halfH = 0.25, vx = 4, friction = 0.6, frictionCombine = case[2] }
        stage:step(150)
        within(0.05, 16 / (20 * case[3]), box.Transform.x)
      end
    end)
  end)

  describe("sleepers wake on the next tick when their floor", function()
    local changes = {
      ["is destroyed"] = function(_, floor) floor:destroy() end,
      ["loses its collider"] = function(stage, floor) floor:remove(stage.Collider) end,
      ["is moved"] = function(_, floor) floor.Transform.y = -3 end,
      ["is resized"] = function(stage, floor) stage:collider(floor).halfH = 0.25 end,
      ["is made a sensor"] = function(stage, floor) stage:collider(floor).isSensor = true end,
      ["is made a conveyor"] = function(stage, floor) stage:collider(floor).surfaceSpeed = 1 end,
      ["is put on an ignored layer"] = function(stage, floor) stage:collider(floor).physicsLayer = "Ghost" end,
      ["stops colliding with their layer"] = function(stage)
        stage.world:setLayersCollide("Default", "Default", false)
      end,
    }
    for name, change in require("tumble").sortedPairs(changes) do
      it(name, function()
        local stage = newStage(nil, { layers = { "Default", "Ghost" }, ignore = { { "Ghost", "Default" } } })
        local floor, low, high = stage:floor(), stage:box { y = 0.5 }, stage:box { y = 1.5 }
        stage:settle(low, high)
        change(stage, floor)
        stage:step()
        assert.same({ false, false }, { stage:body(low).isSleeping, stage:body(high).isSleeping })
        stage:step(30)
        assert.is_true(math.abs(low.Transform.x) + math.abs(low.Transform.y - 0.5) > 0.2)
      end)
    end
  end)

  it("a conveyor carries a box at its speed, along its own X", function()
    for _, case in ipairs { { rz = 0, vx = 2 }, { rz = math.pi, vx = -2 } } do
      local stage = newStage()
      local box = stage:box { y = 0.5 }
      stage:floor { surfaceSpeed = 2, rz = case.rz }
      stage:step(90)
      within(0.01, case.vx, stage:body(box).vx)
    end
  end)

  describe("a sleeper moves after", function()
    local writes = {
      ["its position is written"] = function(_, box) box.Transform.y = 3 end,
      ["its velocity is written"] = function(stage, box) stage:body(box).vy = 5 end,
      ["a force"] = function(_, box) box:applyForce(0, 300) end,
      ["an impulse"] = function(_, box) box:applyImpulse(0, 5) end,
      ["a constant force"] = function(_, box) box:setConstantForce(0, 30) end,
      ["gravity changes"] = function(stage) stage.settings.gravityY = 20 end,
    }
    for name, write in require("tumble").sortedPairs(writes) do
      it(name, function()
        local stage = newStage()
        stage:floor()
        local box = stage:box { y = 0.5 }
        stage:settle(box)
        write(stage, box)
        stage:step(15)
        assert.is_true(box.Transform.y > 1 and box.Transform.y < 2.9)
      end)
    end
  end)

  it("a sleeper costs the step nothing, and a push of zero leaves it asleep", function()
    local stage = newStage()
    stage:floor()
    local box = stage:box { y = 0.5 }
    stage:settle(box)
    box:applyForce(0, 0)
    stage:step()
    assert.same({ 0, 0 }, { stage.world:stats().awakeBodies, stage.world:stats().contacts })
  end)

  it("a slow body in empty space keeps drifting", function()
    local stage = newStage { gravityY = 0 }
    local box = stage:box { vx = 0.01 }
    stage:step(600)
    within(1e-9, 0.1, box.Transform.x)
  end)

  describe("a kinematic body driven by Transform writes", function()
    local function ride(axis, speed)
      local stage = newStage()
      local platform, load = stage:box { bodyType = "kinematic", halfW = 3, halfD = 3 }, stage:box { y = 1 }
      stage:settle(load)
      for tick = 1, 180 do
        platform.Transform[axis] = speed * tick / 60
        stage:step()
        assert.equal(speed * tick / 60, platform.Transform[axis])
        assert.near(1, load.Transform.y - platform.Transform.y, speed < 0 and 0.06 or 0.02)
      end
      within(0.02, speed, stage:body(load)["v" .. axis])
      assert.near(0, load.Transform.x - platform.Transform.x, 0.15)
      stage:settle(load)
    end

    it("lifts its load", function() ride("y", 2) end)
    it("lowers its load", function() ride("y", -1) end)
    it("carries its load sideways", function() ride("x", 1) end)
    it("carries its load however slowly it goes", function() ride("x", 0.005) end)
  end)

  it("a kinematic body that is made dynamic where it stands does not sink into the floor", function()
    local stage = newStage()
    stage:floor()
    local box = stage:box { bodyType = "kinematic", y = 0.5 }
    stage:step(5)
    stage:body(box).bodyType = "dynamic"
    for _ = 1, 6 do
      stage:step(1)
      assert.near(0.5, box.Transform.y, 0.003)
    end
  end)

  it("a kinematic body with a velocity pushes and is not slowed", function()
    local stage = newStage { gravityY = 0 }
    local ram, box = stage:box { bodyType = "kinematic", vx = 2 }, stage:box { x = 2, mass = 1000 }
    stage:step(120)
    within(1e-5, 4, ram.Transform.x)
    assert.is_true(box.Transform.x > 4.98)
  end)

  it("a change of type, material or shape keeps the body", function()
    local stage = newStage()
    stage:floor { friction = 0 }
    local box = stage:box { y = 0.5, vx = 1, friction = 0 }
    stage:step(10)
    stage:collider(box).shape, stage:collider(box).restitution = stage.round, 0.2
    stage:step(10)
    within(1e-4, 1, stage:body(box).vx)
    assert.same({ 1, 0 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
    box.Transform.y, stage:body(box).bodyType = 3, "static"
    stage:step(10)
    assert.same({ 3, 0 }, { box.Transform.y, stage:body(box).vx })
    stage:body(box).bodyType = "dynamic"
    stage:settle(box)
    assert.near(0.5, box.Transform.y, 0.01)
  end)

  it("writing a dynamic body's Transform keeps its velocity, and teleport does not", function()
    local stage = newStage { gravityY = 0 }
    local box = stage:box { vx = 3 }
    box.Transform.y = 7
    stage:step(60)
    assert.near(3, box.Transform.x, 1e-9)
    box:teleport(-1, 2)
    stage:step(60)
    assert.same({ -1, 2, 0 }, { box:worldPosition() })
  end)

  it("fixedRotation keeps a box upright on one corner of a ledge", function()
    local stage = newStage()
    stage:wall { x = -0.8 }
    local upright = stage:box { y = 1.5, fixedRotation = true, spin = 3 }
    stage:settle(upright)
    assert.same({ 0, 0 }, { upright.Transform.rz, stage:body(upright)[stage.spin] })
    assert.near(1, upright.Transform.y, 0.01)
  end)

  if dimensions == 3 then
    it("a body that is locked along an axis keeps to its plane when it is hit", function()
      local stage = newStage { gravityY = 0 }
      local target = stage:ball { lockTransZ = true }
      stage:ball { x = -2, z = -2, vx = 3, vz = 3 }
      stage:step(90)
      assert.equal(0, target.Transform.z)
      assert.is_true(target.Transform.x > 0.5)
    end)

    it("with X and Y rotation locked, a torque about all axes spins it about Z alone", function()
      local stage = newStage { gravityY = 0 }
      local box = stage:box { rx = 0.3, ry = 0.5, lockRotX = true, lockRotY = true }
      box:setConstantTorque(1, 1, 1)
      stage:step(30)
      assert.same({ 0, 0 }, { stage:body(box).avx, stage:body(box).avy })
      within(1e-4, 3, stage:body(box).avz)
    end)

    it("friction stops a box that spins on the floor", function()
      local stage = newStage()
      stage:floor()
      local box = stage:box { y = 0.5, avy = 5 }
      stage:settle(box)
      -- Its weight is on its corners, at √½ from the axis.
      within(0.1, 25 / (2 * 0.5 * 10 * math.sqrt(0.5) * 6), box.Transform.ry)
    end)
  end

  it("a ball that slides onto rough ground ends up rolling", function()
    local stage = newStage()
    stage:floor()
    local ball = stage:ball { y = 0.5, vx = 7 }
    stage:step(90)
    within(0.01, dimensions == 2 and 7 * 2 / 3 or 5, stage:body(ball).vx)
    within(0.01, -2 * stage:body(ball).vx, stage:body(ball)[stage.spin])
  end)

  it("a plank with more loads than the kernel has colours holds them all", function()
    local stage = newStage()
    stage:floor()
    local plank, loads = stage:box { y = 0.5, halfW = 45, density = 5 }, {}
    for i = 1, 80 do
      loads[i] = stage:ball { x = 1.1 * (i - 40.5), y = 1.5 }
    end
    stage:settle(plank)
    for _, load in ipairs(loads) do
      assert.near(1.5, load.Transform.y, 0.01)
    end
  end)

  it("a reused slot has its own pose, and the old handle raises an error", function()
    local stage = newStage { gravityY = 0 }
    local old = stage:box { id = "old", x = 1, vx = 9 }
    local view = old.Transform
    stage:step()
    old:destroy()
    local new = stage:box { x = 50 }
    stage:step()
    assert.same({ 50, 0 }, { new.Transform.x, stage:body(new).vx })
    assert.same({ "old", false, true }, { old.id, old.alive, new.alive })
    fails(function() return old.Transform end, '"old"', "destroyed")
    fails(function() return view.x end, '"old"', "destroyed")
    fails(function() view.x = 1 end, '"old"', "destroyed")
    fails(function() new.applyImpulse(old, 1, 0) end, '"old"', "destroyed")
    assert.equal(0, stage:body(new).vx)
  end)

  it("a bad value names its entity and field, and the world goes on", function()
    local stage = newStage()
    stage:floor()
    local ball = stage:ball { id = "pearl", y = 2 }
    fails(function() ball.Transform.x = 1e12 end, '"pearl"', "Transform.x", "bodies_spec.lua:")
    fails(function() stage:body(ball).vx = 0 / 0 end, '"pearl"', stage.RigidBody .. ".vx", "NaN")
    fails(function() stage:collider(ball).density = 0 end, '"pearl"', stage.Collider .. ".density")
    fails(function() stage:collider(ball).radius = -1 end, '"pearl"', stage.Collider .. ".radius")
    fails(function() ball:applyImpulse(math.huge, 0) end, '"pearl"', "applyImpulse")
    fails(function() ball:applyImpulse(1e15, 0) end, '"pearl"', "velocity")
    fails(function() ball:teleport(0 / 0, 0) end, '"pearl"', "teleport")
    fails(
      function() stage:ball { id = "twin", x = 1e12, radius = -1 } end,
      '"twin"',
      "Transform.x",
      ".radius"
    )
    assert.is_nil(stage.world:find("twin"))
    stage:settle(ball)
    assert.near(0.5, ball.Transform.y, 0.01)
  end)

  it("a body that flies off is stopped and named", function()
    local stage = newStage()
    scratch.quietly(finally)
    local rocket = stage:box { id = "rocket" }
    rocket:setConstantForce(1e17, 0)
    stage:step(10)
    assert.equal("static", stage:body(rocket).bodyType)
    assert.equal(1, stage:count("warning"))
    assert.matches("rocket", stage.world:events("warning")[1].message)
  end)
end)

describe("units", function()
  it("2D is in pixels with Y down, and shares a world with 3D", function()
    local world = require("tumble").world()
    world:spawn { Transform = { y = 550 }, Collider2D = { halfW = 500 } }
    world:spawn { Transform = { y = -0.5 }, Collider3D = { halfW = 5, halfD = 5 } }
    local flat = world:spawn { Transform = { x = 123.4 }, RigidBody2D = {}, Collider2D = {} }
    local solid = world:spawn { Transform = { y = 9 }, RigidBody3D = {}, Collider3D = {} }
    assert.near(1, flat:mass(), 1e-12)
    world:step(30)
    within(0.02, 981 / 8, flat.Transform.y)
    within(0.02, 9.81 / 8, 9 - solid.Transform.y)
    assert.equal(123.4, flat.Transform.x)
    world:step(200)
    assert.near(450, flat.Transform.y, 1)
    assert.near(0.5, solid.Transform.y, 0.01)
    flat:applyImpulse(100, 0)
    assert.near(100, flat.RigidBody2D.vx, 1e-9)
  end)

  it("a change of pixelsPerMeter leaves things where they are", function()
    local world = require("tumble").world()
    local settings = world:spawn { Physics2D = { gravityY = 0 } }
    local box = world:spawn { Transform = { x = 200 }, RigidBody2D = { vx = 60 }, Collider2D = {} }
    world:step(60)
    settings.Physics2D.pixelsPerMeter = 50
    world:step(60)
    assert.near(320, box.Transform.x, 1e-6)
    assert.near(4, box:mass(), 1e-9)
  end)
end)
