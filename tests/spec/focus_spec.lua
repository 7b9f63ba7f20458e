-- Simulation rate by region, against closed forms and twins that have no focus.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local DT, WEIGHTLESS = 1 / 60, { gravityY = 0 }

after_each(scratch.clean)

local function focusAt(stage, x, radius, farRadius)
  return stage.world:spawn {
    Transform = { x = x },
    SimulationFocus = { radius = radius or 10, farRadius = farRadius or 30 },
  }
end

-- In how many of so many ticks each of the entities moves.
local function countMoves(stage, ticks, entities, each)
  local counts = {}
  for _ = 1, ticks do
    local before = {}
    for i, entity in ipairs(entities) do
      before[i] = { entity.Transform.x, entity.Transform.y }
    end
    if each then each() end
    stage:step()
    for i, entity in ipairs(entities) do
      local hasMoved = entity.Transform.x ~= before[i][1] or entity.Transform.y ~= before[i][2]
      counts[i] = (counts[i] or 0) + (hasMoved and 1 or 0)
    end
  end
  return counts
end

local function drifters(stage)
  return { stage:ball { x = 5, vy = 1 }, stage:ball { x = 20, vy = 1 }, stage:ball { x = 40, vy = 1 } }
end

Stage.each(describe, function(newStage, dimensions)
  describe("a focus", function()
    it("runs near bodies in every tick and farther ones in every second, and the rest wait", function()
      local stage = newStage(WEIGHTLESS)
      focusAt(stage, 0)
      local balls = drifters(stage)
      assert.same({ 20, 10, 0 }, countMoves(stage, 20, balls))
      for i, speed in ipairs { 1, 1, 0 } do
        assert.near(speed * 20 * DT, balls[i].Transform.y, 1e-6)
        assert.near(speed, select(2, balls[i]:velocity()), 1e-5)
        assert.same({ 1, false }, { stage:body(balls[i]).vy, stage:body(balls[i]).isSleeping })
      end
      assert.same({ 3, 1 }, { stage.world:stats().awakeBodies, stage.world:stats().waitingBodies })
    end)

    it("has nothing wait without a farRadius, and nothing within the radius", function()
      local stage = newStage(WEIGHTLESS)
      local focus, balls = focusAt(stage, 0, 10, 0), drifters(stage)
      assert.same({ 4, 2, 2 }, countMoves(stage, 4, balls))
      focus.SimulationFocus.radius, focus.SimulationFocus.farRadius = 25, 1
      assert.same({ 4, 4, 0 }, countMoves(stage, 4, balls))
    end)

    it("gives a body the best rate of several, and all run again when the last has gone", function()
      for ticks = 4, 5 do
        local stage = newStage(WEIGHTLESS)
        local first, second, balls = focusAt(stage, 0), focusAt(stage, 45), drifters(stage)
        assert.same({ 4, 2, 4 }, countMoves(stage, 4, balls))
        second:destroy()
        stage:step(ticks)
        first:remove("SimulationFocus")
        stage:step()
        assert.same({ 4, 4, 4 }, countMoves(stage, 4, balls))
        assert.near((ticks + 9) * DT, balls[2].Transform.y, 1e-6)
        assert.near(9 * DT, balls[3].Transform.y, 1e-6)
        assert.equal(0, stage.world:stats().waitingBodies)
      end
    end)

    it("loses and gains no time, however it jumps about", function()
      local stage, twin = newStage(), newStage()
      local focus, random = focusAt(stage, 0, 10, 0), 1
      local ball, other = stage:ball { vx = 2, vy = 9, spin = 3 }, twin:ball { vx = 2, vy = 9, spin = 3 }
      for tick = 1, 120 do
        random = random * 75 % 65537
        focus.Transform.x = tick < 118 and random % 3 * 100 or 0
        stage:step()
      end
      twin:step(120)
      for _, field in ipairs { "x", "y", "rz" } do
        assert.near(other.Transform[field], ball.Transform[field], 1e-4)
      end
    end)

    it("runs what it lands beside in that very tick", function()
      for ticks = 4, 5 do
        local stage = newStage(WEIGHTLESS)
        local focus, balls = focusAt(stage, 0), drifters(stage)
        stage:step(ticks)
        focus:teleport(40, 0, 0)
        assert.same({ 3 }, countMoves(stage, 3, { balls[3] }))
      end
    end)

    it("changes no bit of a world that is all near", function()
      local function play(hasFocus)
        local stage, places = newStage(), {}
        stage:floor()
        for i = 1, 12 do
          places[i] = stage:box { x = i % 3 * 0.4, y = 1.1 * i, rz = i }
        end
        if hasFocus then focusAt(stage, 0, 100) end
        stage:step(120)
        for i, box in ipairs(places) do
          places[i] = { box:worldPosition() }
        end
        return places
      end
      assert.same(play(false), play(true))
    end)
  end)

  describe("an island", function()
    it("runs whole at the rate of its nearest body, through contacts and joints", function()
      local stage = newStage(WEIGHTLESS)
      focusAt(stage, 0)
      local last
      for i = 0, 35 do
        last = stage:box { x = 5 + i, vy = 1 }
      end
      local a, b = stage:ball { id = "a", x = -5, vy = 1 }, stage:ball { id = "b", x = -50, vy = 1 }
      local c, d = stage:ball { id = "c", y = 20, vx = 1 }, stage:ball { id = "d", y = 50, vx = 1 }
      stage:joint { type = "distance", entityA = a, entityB = b }
      stage:joint { type = "distance", entityA = c, entityB = d }
      assert.same({ 10, 10, 10, 5, 5 }, countMoves(stage, 10, { last, a, b, c, d }))
    end)

    it(
      "keeps a tower as tall as its twin, with its touches unbroken, through every change of rate",
      function()
        local function build()
          local stage, top = newStage(), nil
          stage:floor()
          for i = 1, 10 do
            top = stage:box { y = i - 0.5, canSleep = false }
          end
          stage:step(240)
          return stage, top
        end
        local stage, top = build()
        local twin, other = build()
        local focus, enters = focusAt(stage, 0, 15), stage:count("collisionEnter")
        for _, x in ipairs { 25, 100, 0, 100, 25, 0 } do
          focus.Transform.x = x
          for _ = 1, 31 do
            stage:step()
            if x < 100 then twin:step() end
            assert.near(other.Transform.y, top.Transform.y, 5e-4)
          end
          assert.equal(1, #top:touching())
        end
        assert.same({ enters, 0 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
      end
    )

    it("swings on after a wait as if there had been none", function()
      local function swing(wait)
        local stage = newStage()
        local focus, bob = focusAt(stage, 0), stage:ball { id = "bob", x = 2 }
        stage:ball { id = "tail", x = 4 }
        stage:joint { type = "distance", entityA = bob, anchorBX = 0, anchorBY = 0 }
        stage:joint { type = "distance", entityA = bob, entityB = "tail" }
        stage:step(20)
        focus.Transform.x = 100
        stage:step(wait)
        focus.Transform.x = 0
        stage:step(40)
        return bob.Transform
      end
      local plain, waited = swing(0), swing(33)
      assert.is_true(plain.x < 1)
      assert.near(plain.x, waited.x, 1e-5)
      assert.near(plain.y, waited.y, 1e-5)
    end)

    it("sleeps at half rate, and a sleeper stays asleep as the focus comes and goes", function()
      local stage = newStage()
      stage:floor()
      local focus, box = focusAt(stage, 0), stage:box { x = 20, y = 2 }
      stage:settle(box)
      assert.near(0.5, box.Transform.y, 0.005)
      for _, x in ipairs { 100, 20, 0 } do
        focus.Transform.x = x
        stage:step(3)
        assert.same({ true, 0 }, { stage:body(box).isSleeping, stage.world:stats().awakeBodies })
      end
    end)

    it("keeps momentum when it hits one that is slower or waits", function()
      for _, farRadius in ipairs { 10, 30 } do
        for _, speed in ipairs { 3, 3.1, 11, 200 } do
          local stage = newStage(WEIGHTLESS)
          focusAt(stage, 0, 10, farRadius)
          local cue = stage:ball { x = 8, vx = speed, restitution = 1, ccd = speed > 100 }
          local ball = stage:ball { x = 11.3, vx = -0.1, restitution = 1 }
          stage:step(60)
          assert.near(-0.1, stage:body(cue).vx, 0.01 * speed)
          assert.near(speed - 0.1, stage:body(cue).vx + stage:body(ball).vx, 1e-5 * speed)
          assert.equal(1, stage:count("collisionEnter"))
        end
      end
    end)
  end)

  describe("away from a focus", function()
    it("a script's force gives the same speed at half rate, and none to a body that waits", function()
      local stage = newStage(WEIGHTLESS)
      local focus, balls = focusAt(stage, 0), drifters(stage)
      local moves = countMoves(stage, 41, balls, function()
        for _, ball in ipairs(balls) do
          ball:applyForce(0, 3 * ball:mass(), 0)
        end
      end)
      assert.same({ 41, 21, 0 }, moves)
      balls[3]:applyImpulse(0, balls[3]:mass(), 0)
      focus:destroy()
      stage:step(2)
      for i, speed in ipairs { 1 + 3 * 41 * DT, 1 + 3 * 41 * DT, 2 } do
        assert.near(speed, stage:body(balls[i]).vy, 1e-5)
      end
    end)

    it("kinematic bodies and characters keep time, with what they carry", function()
      local stage = newStage()
      focusAt(stage, -100)
      stage:floor()
      local lift = stage:box { bodyType = "kinematic", x = 10, y = 2, halfW = 2, vy = 1 }
      local crate = stage:box { x = 10, y = 3, vy = 1 }
      local walker, controller = stage:character("capsule", { x = -3, pushMass = 70 })
      local pushed = stage:box { x = -1, y = 0.5, mass = 1 }
      controller.moveX = 1
      assert.same({ 60, 60 }, countMoves(stage, 60, { lift, crate }))
      assert.near(4, crate.Transform.y, 0.01)
      assert.is_true(walker.Transform.x > 0 and pushed.Transform.x > walker.Transform.x + 0.75)
    end)

    it("fields and fluids act at half rate, and stir nothing that waits", function()
      local stage = newStage()
      focusAt(stage, 0)
      stage
        :wall({ y = -10, halfW = 60, halfH = 10, halfD = 5, isSensor = true })
        :add(("Fluid%dD"):format(dimensions), {})
      local wind =
        stage:box { bodyType = "kinematic", y = 8, halfW = 60, halfH = 4, isSensor = true, vx = 0.01 }
      wind:add(("ForceField%dD"):format(dimensions), { directionY = 1, strength = 11 })
      local floats, kites = {}, {}
      for i, x in ipairs { 3, 20, 40 } do
        floats[i], kites[i] = stage:ball { x = x, y = -1, density = 0.5 }, stage:ball { x = x, y = 6 }
      end
      assert.same({ 30, 15, 0 }, countMoves(stage, 30, kites))
      assert.near(0.5, stage:body(kites[2]).vy, 1e-4)
      stage:step(400)
      assert.near(0, floats[2].Transform.y, 0.01)
      assert.equal(-1, floats[3].Transform.y)
    end)

    it("queries and sensors find a body that waits, and it can be moved and destroyed", function()
      local stage = newStage(WEIGHTLESS)
      focusAt(stage, 0)
      local ball = stage:ball { x = 40, vy = 1 }
      stage:step(3)
      assert.equal(ball, stage:query("raycast", { 35, 0, 0 }, { 45, 0, 0 }).entity)
      local sensor = stage:wall { x = 40, isSensor = true }
      stage:step(3)
      assert.same({ 1, ball, 0 }, { stage:count("sensorEnter"), sensor:overlapping()[1], ball.Transform.y })
      ball.Transform.x = 50
      stage:step(3)
      assert.same({ 1, 0 }, { stage:count("sensorExit"), ball.Transform.y })
      ball:destroy()
      local heir = stage:ball { x = 1, vy = 1 }
      assert.same({ 4 }, countMoves(stage, 4, { heir }))
      assert.same({ 1, 0 }, { stage.world:stats().awakeBodies, stage.world:stats().waitingBodies })
    end)

    it("a fast body at half rate crosses a sensor and stops at a thin wall", function()
      local stage = newStage(WEIGHTLESS)
      focusAt(stage, -100, 10, 0)
      stage:wall { x = 10, halfW = 0.02, isSensor = true }
      stage:wall { x = 20, halfW = 0.02 }
      local shot = stage:ball { radius = 0.1, vx = 130, ccd = true }
      stage:step(30)
      assert.near(19.88, shot.Transform.x, 0.02)
      assert.same({ 1, 1 }, { stage:count("sensorEnter"), stage:count("sensorExit") })
    end)

    it("a body at half rate meets what was put in its way in either tick", function()
      for ticks = 4, 5 do
        local stage = newStage(WEIGHTLESS)
        focusAt(stage, -100, 10, 0)
        local ball = stage:ball { vx = 0.05 }
        stage:step(ticks)
        stage:wall { x = 1.035 }
        stage:wall { x = 1.025, isSensor = true }
        stage:step(90)
        assert.near(0.035, ball.Transform.x, 0.002)
        assert.same({ 1, 1 }, { stage:count("collisionEnter"), stage:count("sensorEnter") })
      end
    end)

    it("a saved world goes on as the first does, from either tick", function()
      for ticks = 6, 7 do
        local stage, path = newStage(), scratch.folder {} .. "/saved.json"
        focusAt(stage, 0)
        for _, x in ipairs { 5, 20, 40 } do
          stage:ball { id = "at" .. x, x = x, vy = 3 }
        end
        stage:step(ticks)
        stage.world:save(path)
        local again = tumble.load(path)
        for _ = 1, 5 do
          stage:step()
          again:step()
          for _, id in ipairs { "at5", "at20", "at40" } do
            assert.near(stage.world:find(id).Transform.y, again:find(id).Transform.y, 1e-6)
          end
        end
      end
    end)

    it("the simplified strategy slows nothing further, and disabled physics stops all", function()
      local stage = newStage(WEIGHTLESS)
      focusAt(stage, 0)
      local balls = drifters(stage)
      stage:step(2)
      stage.world.strategy = "simplified"
      assert.same({ 4, 4, 0 }, countMoves(stage, 8, balls))
      stage.world.strategy = "disabled"
      assert.same({ 0, 0, 0 }, countMoves(stage, 3, balls))
      stage.world.strategy = "standard"
      assert.same({ 4, 2, 0 }, countMoves(stage, 4, balls))
      assert.near(balls[1].Transform.y, balls[2].Transform.y, 1e-6)
    end)
  end)

  it("a crowd under a roaming focus stays in its pen, with sound events and one hash", function()
    local function play(isWatched)
      local stage, random = newStage(), 7
      local function draw(low, high)
        random = random * 75 % 65537
        return low + (high - low) * random / 65537
      end
      stage:floor { restitution = 0.6 }
      for side = -1, 1, 2 do
        stage:wall { x = 31 * side, halfW = 1, halfH = 99, halfD = 9 }
        if dimensions == 3 then stage:wall { z = 2 * side, halfW = 40, halfH = 99, halfD = 1 } end
      end
      stage:box { bodyType = "kinematic", x = 12, y = 3, halfW = 2, halfH = 0.2, spin = 1 }
      local focus, bodies, touching = focusAt(stage, 0, 6, 18), {}, {}
      local function spawn(i, y)
        bodies[i] =
          stage:ball { x = draw(-28, 28), y = y, vx = draw(-9, 9), restitution = 0.6, ccd = i % 9 == 0 }
      end
      for i = 1, 80 do
        spawn(i, draw(1, 9))
      end
      for type, touches in pairs { collisionEnter = true, collisionExit = false } do
        stage.world:on(type, function(a, b)
          touching[a] = touching[a] or {}
          assert.equal(not touches, touching[a][b] or false)
          touching[a][b] = touches
        end)
      end
      for tick = 1, 400 do
        focus.Transform.x = tick % 47 == 0 and draw(-30, 30) or focus.Transform.x + 0.1
        local i = math.floor(draw(1, 81))
        if tick % 5 == 0 then
          bodies[i]:destroy()
          spawn(i, 10)
        end
        bodies[i]:applyImpulse(draw(-2, 2), draw(0, 2), 0)
        stage:step()
        if isWatched then stage:query("raycast", { -30, 1, 0 }, { 30, 1, 0 }) end
      end
      focus:destroy()
      stage:step(2)
      local awake = 1
      for _, body in ipairs(bodies) do
        assert.is_true(math.abs(body.Transform.x) < 30 and body.Transform.y > 0.3 and body.Transform.y < 30)
        awake = awake + (stage:body(body).isSleeping and 0 or 1)
      end
      assert.same({ awake, 0 }, { stage.world:stats().awakeBodies, stage.world:stats().waitingBodies })
      assert.is_true(stage:count("collisionExit") > 100)
      return stage.world:hash()
    end
    assert.equal(play(false), play(true))
  end)
end)

describe("a focus", function()
  it("measures in the units of the scene, from where its entity is in the world", function()
    local world = tumble.world()
    local holder = world:spawn { Transform = { x = 5000, z = 900 } }
    world:spawn({ SimulationFocus = { radius = 100, farRadius = 300 } }, holder)
    local balls = {}
    for i, x in ipairs { 5050, 5200, 5400 } do
      balls[i] =
        world:spawn { Transform = { x = x }, RigidBody2D = {}, Collider2D = { shape = "circle", radius = 5 } }
    end
    assert.same({ 6, 3, 0 }, countMoves(world, 6, balls))
  end)

  it("on a 2D body leaves 3D ones alone", function()
    local world = tumble.world()
    world:spawn { Transform = { x = 5000 }, RigidBody2D = {}, SimulationFocus = { radius = 1, farRadius = 2 } }
    assert.same({ 4 }, countMoves(world, 4, { world:spawn { RigidBody3D = {} } }))
  end)

  local function drive(radius, farRadius, isOnRaft)
    local stage = Stage.new(3, "wide")
    stage:floor { halfW = 200, halfD = 200, friction = isOnRaft and 0 or 0.5 }
    local raft = isOnRaft and stage:box { x = -20, y = 0.5, halfW = 30, halfD = 30, mass = 5000 }
    local car = stage:box { y = raft and 2 or 1, halfW = 0.9, halfH = 0.3, halfD = 2, mass = 1000 }
    car:add("Vehicle3D", { throttle = 1 })
    focusAt(stage, -60, radius, farRadius)
    stage:step(120)
    return car.Transform
  end

  it("lets a car drive as far at half rate, and stops one that waits", function()
    local near, half, far = drive(500, 0), drive(10, 0), drive(10, 20)
    assert.is_true(near.z < -5)
    assert.near(near.z, half.z, -0.03 * near.z)
    assert.near(near.y, half.y, 0.01)
    assert.same({ 1, 0 }, { far.y, far.z })
  end)

  it("runs a car at the rate of what it drives on", function()
    local near, far = drive(500, 0, true), drive(10, 0, true)
    assert.near(near.z, far.z, 1e-6)
  end)
end)
