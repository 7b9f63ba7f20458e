local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function within(share, expected, actual) assert.near(expected, actual, math.abs(expected) * share) end

local function merge(base, more)
  for name, value in pairs(more or {}) do
    base[name] = value
  end
  return base
end

-- 1000 kg, 2 m by 4 m. With no `wheel` it gets the default four; else four with those fields, 2.8 m apart.
local function addCar(stage, options)
  options = options or {}
  local car = stage:box(merge({ y = 0.9, halfW = 1, halfH = 0.3, halfD = 2, mass = 1000 }, options.body))
  car:add("Vehicle3D", options.vehicle)
  local wheels = {}
  for i = 1, options.wheel and 4 or 0 do
    wheels[i] = stage.world:spawn({
      Transform = { x = i % 2 == 1 and -1 or 1, y = -0.2, z = i <= 2 and -1.4 or 1.4 },
      Wheel3D = merge({ steered = i <= 2 }, options.wheel),
    }, car).Wheel3D
  end
  return car, car.Vehicle3D, wheels
end

local function uprightness(car)
  local place = car.Transform
  return math.cos(place.rx) * math.cos(place.rz)
    - math.sin(place.rx) * math.sin(place.ry) * math.sin(place.rz)
end

local function warnings(world)
  local messages = {}
  for i, entry in ipairs(world:events("warning")) do
    messages[i] = entry.message
  end
  return table.concat(messages, "\n"), #messages
end

after_each(scratch.clean)

for _, solver in ipairs { "wide", "library" } do
  local function newStage(physics, options) return Stage.new(3, solver, physics, options) end

  local function parked(options)
    local stage = newStage(nil, options and options.world)
    local floor = stage:floor(merge({ halfW = 2000, halfD = 2000 }, options and options.floor))
    local car, vehicle, wheels = addCar(stage, options)
    stage:settle(car)
    return stage, car, vehicle, wheels, floor
  end

  describe("a vehicle on the " .. solver .. " solver", function()
    it("sags by mg/k, however stiff it is", function()
      for _, stiffness in ipairs { 15000, 60000, 500000 } do
        local stage, car, vehicle, wheels =
          parked { wheel = { stiffness = stiffness }, body = { canSleep = true } }
        car.RigidBody3D.canSleep = false
        stage:step(120)
        for _, wheel in ipairs(wheels) do
          within(0.01, 2500 / stiffness, wheel.compression)
          within(0.01, 2500, wheel.load)
          assert.near(0, wheel.contactY, 1e-6)
          assert.near(1, wheel.normalY, 1e-6)
        end
        assert.near(0.9 - 2500 / stiffness, car.Transform.y, 1e-3)
        assert.equal(4, vehicle.wheelsOnGround)
      end
    end)

    it("goes straight at its acceleration, up to its top speed", function()
      local stage, car, vehicle = parked()
      vehicle.throttle = 1
      stage:step(120)
      within(0.01, 14, vehicle.speed)
      within(0.01, -14, car.Transform.z)
      stage:step(300)
      within(0.002, 25, vehicle.speed)
      assert.near(0, car.Transform.x, 0.02)
    end)

    it("stops in v²/2a, and stays stopped", function()
      local stage, car, vehicle = parked { vehicle = { topSpeed = 20, braking = 8 } }
      vehicle.throttle = 1
      stage:step(300)
      local from = car.Transform.z
      vehicle.throttle, vehicle.brake = 0, 1
      stage:settle(car)
      within(0.02, 25, from - car.Transform.z)
      assert.near(0, car.Transform.x, 0.02)
      assert.equal(0, vehicle.speed)
    end)

    it("turns the right way, on the circle that its steering gives", function()
      for _, way in ipairs { 1, -1 } do
        local stage, car, vehicle, wheels =
          parked { wheel = {}, vehicle = { topSpeed = 2, maxSteerDeg = 30 } }
        vehicle.steer = way
        stage:step(30)
        vehicle.throttle = 1
        stage:step(120)
        assert.is_true(car.Transform.x * way > 1 and car.Transform.z < -1)
        within(0.02, -way * 2 * math.tan(math.rad(30)) / 2.8, car.RigidBody3D.avy)
        assert.is_true(wheels[2].steerAngle > wheels[1].steerAngle and wheels[3].steerAngle == 0)
      end
    end)

    it("rests on the floor of its own layer", function()
      local stage = newStage(nil, {
        layers = { "Default", "Upper", "Lower" },
        ignore = { { "Upper", "Lower" } },
      })
      stage:floor { physicsLayer = "Lower" }
      stage:wall { y = 0.2, halfW = 50, halfH = 0.05, halfD = 50, physicsLayer = "Upper" }
      local upper =
        addCar(stage, { wheel = { stiffness = 25000 }, body = { y = 1.5, physicsLayer = "Upper" } })
      local lower =
        addCar(stage, { wheel = { stiffness = 25000 }, body = { y = 1.5, physicsLayer = "Lower" } })
      stage:settle(upper, lower)
      assert.near(1.05, upper.Transform.y, 0.002)
      assert.near(0.8, lower.Transform.y, 0.002)
    end)

    it("stands on neither sensors, nor what it ignores, nor its own colliders", function()
      local stage, car = parked { wheel = { stiffness = 25000 } }
      stage:wall { y = 0.1, halfW = 9, halfH = 0.05, halfD = 9, isSensor = true }
      car:ignore(stage:wall { y = 0.2, halfW = 9, halfH = 0.05, halfD = 9 })
      stage:wall { parent = car, y = -0.4, halfW = 1.5, halfH = 0.05, halfD = 2 }
      stage:settle(car)
      assert.near(0.8, car.Transform.y, 0.002)
    end)

    it("holds on a slope with the brake, and rolls down it without", function()
      local stage = newStage { gravityY = -10 * math.cos(0.4), gravityZ = -10 * math.sin(0.4) }
      stage:floor()
      local car, vehicle =
        addCar(stage, { vehicle = { brake = 1, coasting = 0 }, body = { canSleep = false } })
      stage:step(180)
      local z = car.Transform.z
      stage:step(600)
      assert.near(z, car.Transform.z, 1e-4)
      car.RigidBody3D.canSleep = true
      stage:settle(car)
      vehicle.brake = 0
      stage:step(60)
      within(0.01, 10 * math.sin(0.4), vehicle.speed)
    end)

    it("sags under cargo, and does not creep with it on a slope", function()
      local stage = newStage { gravityZ = -2 }
      stage:floor()
      local car, _, wheels =
        addCar(stage, { wheel = { stiffness = 40000 }, vehicle = { brake = 1 }, body = { canSleep = false } })
      stage:box { y = 1.4, halfH = 0.2, mass = 600, friction = 1 }
      stage:step(300)
      local z, sag = car.Transform.z, 0
      stage:step(300)
      for _, wheel in ipairs(wheels) do
        sag = sag + wheel.compression / 4
      end
      within(0.01, 0.1, sag)
      assert.near(z, car.Transform.z, 1e-3)
    end)

    it("takes force, brake and steering on each wheel", function()
      local stage, car, vehicle, wheels = parked { wheel = {} }
      wheels[3].engineForce, wheels[4].engineForce = 1500, 1500
      stage:step(120)
      within(0.01, 6, vehicle.speed)
      within(0.02, 6 / 0.35, wheels[1].spin)
      wheels[1].brake, wheels[2].brake = 2500, 2500
      stage:step(60)
      within(0.01, 4, vehicle.speed)
      wheels[1].steer, wheels[2].steer = 0.2, 0.2
      stage:step(30)
      assert.is_true(car.RigidBody3D.avy < -0.1)
    end)

    it("pulls no harder than its tyres grip, and less on ice", function()
      for friction, grip in pairs { [0.5] = 0.4, [0.05] = 0.04 } do
        local stage, _, vehicle =
          parked { wheel = { grip = 0.4 }, vehicle = { acceleration = 50 }, floor = { friction = friction } }
        vehicle.throttle = 1
        stage:step(120)
        within(0.01, 20 * grip, vehicle.speed)
      end
    end)

    it("brakes and then reverses on a backward throttle, and coasts to sleep", function()
      local stage, car, vehicle = parked()
      vehicle.throttle = 1
      stage:step(60)
      vehicle.throttle = -1
      stage:step(30)
      assert.near(2, vehicle.speed, 0.1)
      stage:step(180)
      within(0.01, -12.5, vehicle.speed)
      vehicle.throttle = 0
      stage:step(600)
      within(0.02, -2.5, vehicle.speed)
      stage:settle(car)
    end)

    it("neither rolls over nor spins in a slalom at any speed", function()
      for _, topSpeed in ipairs { 5, 12, 25, 50 } do
        local stage, car, vehicle = parked { vehicle = { topSpeed = topSpeed, throttle = 0 } }
        vehicle.throttle = 1
        stage:step(420)
        for tick = 1, 900 do
          vehicle.steer = tick > 600 and 1 or (math.floor(tick / 50) % 2) * 2 - 1
          vehicle.throttle, vehicle.brake = tick < 750 and 1 or 0, tick > 840 and 1 or 0
          stage:step()
          local body = car.RigidBody3D
          assert.is_true(uprightness(car) > 0.98)
          assert.is_true(vehicle.speed >= 0.8 * math.sqrt(body.vx ^ 2 + body.vz ^ 2) - 0.2)
        end
      end
    end)

    it("lands a drop on its stops, and settles", function()
      local stage, car = parked { wheel = { stiffness = 25000, travel = 0.15 }, body = { y = 4 } }
      assert.near(0.8, car.Transform.y, 0.002)
      assert.equal(0, stage:count("collisionEnter"))
    end)

    it("levels itself in the air, unless told not to", function()
      local stage = newStage()
      local helped = addCar(stage, { body = { rz = 1 }, vehicle = { airLevel = 2 } })
      local free = addCar(stage, { body = { rz = 1, x = 9 }, vehicle = { airLevel = 0 } })
      stage:step(60)
      within(0.02, (1 + 2) * math.exp(-2), helped.Transform.rz)
      assert.equal(1, free.Transform.rz)
    end)

    it("sleeps under steady input, and wakes when that changes or its ground goes", function()
      local stage, car, vehicle, wheels, floor = parked { wheel = {} }
      vehicle.throttle = 0
      stage:step()
      assert.is_true(car.RigidBody3D.isSleeping)
      for _, disturb in ipairs {
        function() vehicle.steer = 1 end,
        function() wheels[1].restLength = 0.4 end,
        function() floor.Transform.y = -1.05 end,
      } do
        disturb()
        stage:step()
        assert.is_false(car.RigidBody3D.isSleeping)
        stage:settle(car)
      end
      floor:destroy()
      stage:step(60)
      within(0.01, -10, car.RigidBody3D.vy)
      assert.same({ 0, false }, { vehicle.wheelsOnGround, wheels[1].contact })
    end)

    it("pushes back on dynamic ground, with its weight and its drive", function()
      local stage = newStage()
      local raft = stage:floor { bodyType = "dynamic", mass = 3000, fixedRotation = true }
      local spring = stage:joint {
        type = "spring",
        entityA = raft,
        anchorBY = 9,
        length = 10,
        stiffness = 4e5,
        damping = 4e4,
      }
      local car, vehicle = addCar(stage)
      stage:settle(car, raft)
      within(0.01, 10.1, spring.travel)
      raft.RigidBody3D.lockTransY, spring.isBroken, vehicle.throttle = true, true, 1
      stage:step(60)
      assert.is_true(car.RigidBody3D.vz < -5)
      within(0.001, -car.RigidBody3D.vz / 3, raft.RigidBody3D.vz)
    end)

    it("rests on a light plank, and drives off it", function()
      local stage = newStage()
      stage:floor()
      local plank = stage:box { y = 0.05, halfW = 2, halfH = 0.05, halfD = 3, mass = 20, friction = 1 }
      local car, vehicle = addCar(stage, { wheel = { stiffness = 25000 }, body = { y = 1 } })
      stage:settle(car, plank)
      assert.near(0.9, car.Transform.y, 0.01)
      vehicle.throttle = 0.5
      stage:step(120)
      within(0.05, 7, vehicle.speed)
      assert.near(0, plank.Transform.z, 0.5)
    end)

    it("rides an animated lift and a conveyor", function()
      local stage, car, _, wheels, lift =
        parked { wheel = { stiffness = 25000 }, floor = { bodyType = "kinematic" }, vehicle = { brake = 1 } }
      lift:add("Animator", {
        tracks = { { field = "Transform.y", keys = { { time = 0, value = -1 }, { time = 9, value = 17 } } } },
      })
      lift.Collider3D.surfaceSpeed = 1.5
      stage:step(240)
      assert.near(8.8, car.Transform.y, 0.002)
      within(0.01, 0.1, wheels[1].compression)
      within(0.01, 1.5, car.RigidBody3D.vx)
    end)

    it("gets four wheels that fit, in any units and at any tick rate or scale", function()
      for _, case in ipairs { { 1, 60, 1 }, { 100, 60, 1 }, { 1, 20, 1 }, { 1, 60, 0.25 } } do
        local meter, rate, scale = unpack(case)
        local stage = newStage({ unitsPerMeter = meter }, { tickRate = rate })
        stage:floor { halfW = 5000, halfD = 5000 }
        local size =
          { id = "car", y = meter, halfW = meter, halfH = 0.3 * meter, halfD = 2 * meter, mass = 0 }
        local car, vehicle = addCar(stage, { body = merge(size, { sx = -scale, sy = scale, sz = scale }) })
        stage:settle(car)
        assert.equal(4, stage.world:count("Wheel3D"))
        local wheel = stage.world:find("car/frontRight")
        local x, y, z = wheel:worldPosition()
        within(0.02, 0.4 * scale * wheel.Wheel3D.travel, wheel.Wheel3D.compression)
        within(0.01, meter * scale, x)
        within(0.01, 0.4 * meter * scale, y)
        assert.is_true(z < 0)
        vehicle.throttle = 1
        stage:step(rate)
        within(0.01, 7, vehicle.speed)
      end
    end)

    it("sags and pulls the same when physics runs at half rate", function()
      local stage, _, vehicle, wheels = parked { wheel = { stiffness = 25000 } }
      stage.world.strategy, vehicle.throttle = "simplified", 1
      stage:step(120)
      within(0.02, 14, vehicle.speed)
      within(0.01, 0.2, wheels[1].compression + wheels[3].compression)
    end)

    it("follows its player's input", function()
      local stage, car, vehicle = parked { vehicle = { player = 2 } }
      stage.world.input:set("moveZ", -1, 1)
      stage:step(10)
      assert.is_true(car.RigidBody3D.isSleeping)
      stage.world.input:set("moveZ", -1, 2)
      stage.world.input:set("moveX", 1, 2)
      stage:step(60)
      assert.is_true(car.Transform.x > 0.5 and car.Transform.z < -1)
      stage.world.input:set("jump", 1, 2)
      stage:step(90)
      assert.near(0, vehicle.speed, 0.05)
    end)

    it("drives the same twice, and on from a save in mid-turn", function()
      local function run()
        local stage, car, vehicle = parked { body = { id = "car" }, world = { root = scratch.folder {} } }
        vehicle.throttle, vehicle.steer = 1, 0.5
        stage:step(90)
        return stage.world, car
      end
      local world, car = run()
      assert.equal(world:hash(), run():hash())
      world:save("a.json")
      local loaded = tumble.load(world.root .. "/a.json")
      world:step(120)
      loaded:step(120)
      assert.equal(4, loaded:count("Wheel3D"))
      for _, name in ipairs { "x", "y", "z" } do
        assert.near(car.Transform[name], loaded:find("car").Transform[name], 0.01)
        assert.near(
          world:find("car/rearLeft").Transform[name],
          loaded:find("car/rearLeft").Transform[name],
          1e-3
        )
      end
    end)
  end)
end

describe("a vehicle that is set up wrongly", function()
  for expected, definition in pairs {
    ["needs a RigidBody3D"] = { Vehicle3D = {}, Collider3D = {} },
    ["needs a Collider3D"] = { Vehicle3D = {}, RigidBody3D = {} },
    ['bodyType is "dynamic"'] = { Vehicle3D = {}, RigidBody3D = { bodyType = "static" }, Collider3D = {} },
    ["direct child"] = { Wheel3D = {} },
    ["is a ray"] = {
      Vehicle3D = {},
      RigidBody3D = {},
      Collider3D = {},
      children = { { Wheel3D = {}, Collider3D = {} } },
    },
  } do
    it("warns once: " .. expected, function()
      local world = tumble.world()
      world:spawn(definition)
      world:step(5)
      local text, count = warnings(world)
      assert.matches(expected, text, 1, true)
      assert.equal(1, count)
    end)
  end
end)
