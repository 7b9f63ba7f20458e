-- Runs every scene in scenes/, and checks that it shows what its caption says.
local Sandbox = require "tests.spec.support.sandbox"
local path = require "pl.path"
local tumble = require "tumble"

local function assertFinite(world)
  for entity, place in world:each("Transform") do
    local sum = place.x + place.y + place.z + place.rx + place.ry + place.rz
    assert(math.abs(sum) < 1e4, entity.id .. " is lost, at a place that sums to " .. sum)
  end
end

-- Steps the world, and gives the least and the most of each reading, and the last.
local function watch(world, ticks, readings)
  local seen = {}
  for _ = 1, ticks do
    world:step()
    for name, read in pairs(readings) do
      local value = read(world:find(name))
      local range = seen[name] or { least = value, most = value }
      seen[name] = { least = math.min(range.least, value), most = math.max(range.most, value), last = value }
    end
  end
  return seen
end

local function assertRange(least, most, range, tolerance)
  assert.near(least, range.least, tolerance)
  assert.near(most, range.most, tolerance)
end

-- The entities that have entered a collision or a sensor with this one.
local function met(world, id, event)
  local others = {}
  for _, entry in ipairs(world:events(event or "collisionEnter")) do
    if entry.a == id or entry.b == id then others[entry.a == id and entry.b or entry.a] = true end
  end
  return others
end

local function joint(entity) return entity.Joint2D or entity.Joint3D end
local function height(entity) return entity.Transform.y end
local function angle(entity) return joint(entity).angle end

local function reach(entity)
  local place, link = entity.Transform, joint(entity)
  local depth = entity.Joint3D and place.z - link.anchorBZ or 0
  return math.sqrt((place.x - link.anchorBX) ^ 2 + (place.y - link.anchorBY) ^ 2 + depth ^ 2)
end

-- What the two galleries share. `size` has the lengths in which they differ.
local function checkGallery(world, trait, types, size)
  local present, meter = {}, size.meter
  for _, link in world:each(trait) do
    present[link.type] = true
  end
  assert.same(require("pl.tablex").makeset(types), present)

  local tipHeight = height(world:find("tip"))
  local seen = watch(world, 230, {
    spring = reach,
    distance = reach,
    rope = reach,
    hinge = function(entity) return math.abs(angle(entity)) end,
    mill = function(entity) return entity.Joint2D and entity.RigidBody2D.angularVel or entity.RigidBody3D.avz end,
    slider = function(entity) return joint(entity).travel / meter end,
    tip = height,
    car = function(entity) return entity.Transform.x / meter end,
  })
  -- Let go at its length, a spring falls twice its resting stretch.
  local spring = joint(world:find("spring"))
  assert.near(2 * 9.81 / spring.stiffness, (seen.spring.most - spring.length) / meter, 0.05)
  assertRange(size.rod, size.rod, seen.distance, 0.02 * meter)
  assert.is_true(seen.rope.least < 0.5 * size.rope)
  assert.near(size.rope, seen.rope.most, 0.03 * meter)
  assert.near(0.6, seen.hinge.last, 0.012)
  assert.near(2, seen.mill.last, 0.04)
  assertRange(-0.8, 0.8, seen.slider, 0.02)
  assertRange(tipHeight, tipHeight, seen.tip, 0.03 * meter)
  assert.is_true(seen.car.last - seen.car.least > 3)

  -- The weight starts at 1 kg, and gains 1 kg a second.
  local breaks = world:events("jointBreak")
  assert.equal(1, #breaks)
  assert.near(120, breaks[1].tick, 15)
  world:step(50)
  assert.is_true(joint(world:find("weight")).isActive)
end

local JOINTS = { "spring", "distance", "rope", "revolute", "prismatic", "fixed", "wheel" }

local CHECKS = {}

function CHECKS.water(world)
  world:step(900)
  assert.near(1, math.cos(world:find("boat").Transform.rz), 0.01)
  assert.near(300, height(world:find("plank")), 0.5)
  assert.is_true(height(world:find("stone")) > 440 and height(world:find("cork")) < 290)
end

function CHECKS.water_3d(world)
  world:step(600)
  assert.near(2.1, height(world:find("raft")), 0.01)
  assert.near(2, height(world:find("ball")), 0.01)
  assert.is_true(world:find("buoy").Transform.z > 0.5)
end

function CHECKS.force_fields(world)
  local function radius(moon) return math.sqrt((moon.Transform.x - 450) ^ 2 + (moon.Transform.y - 270) ^ 2) end
  local seen = watch(world, 240, { moon = radius, leaf1 = height, chip0 = height })
  assertRange(120, 120, seen.moon, 20)
  assert.is_true(seen.leaf1.last < 400 and seen.chip0.most - seen.chip0.least > 180)
  assert.is_true(met(world, "planet").crate)
end

function CHECKS.explosion(world)
  world:step(60)
  world:hold("jump", 1, 1)
  local function speed(id) return -world:find(id).RigidBody2D.vx end
  assert.is_true(speed("open3") > speed("open6") and speed("open6") > 100)
  assert.equal(0, speed("sheltered1"))
end

function CHECKS.playground(world)
  world:step(120)
  local ghost, ball = world:tagged("ghost")[1], world:tagged("ball")[1]
  assert.same({ ["room/floor"] = true }, met(world, ghost.id))
  assert.is_true(met(world, ball.id).shelf)
  world:step(280)
  local zone = world:find("zone")
  assert.is_true(met(world, "zone", "sensorEnter")[ball.id])
  assert.equal(#zone:overlapping(), zone.script.inside)

  world.input:set("moveX", 1)
  world.input:set("jump", 1)
  local hero = watch(world, 90, { hero = height }).hero
  assert.is_true(hero.least < 350 and world:find("hero").Transform.x > 100)
end

function CHECKS.ccd(world)
  assertRange(
    467,
    560,
    watch(world, 260, { lowerWall = function(wall) return wall.Transform.x end }).lowerWall,
    1
  )
  local function beyond(tag, wall)
    local count = 0
    for _, bullet in ipairs(world:tagged(tag)) do
      assert.is_true(bullet.Transform.x < 780)
      if bullet.Transform.x > world:find(wall).Transform.x then count = count + 1 end
    end
    return count
  end
  assert.equal(11, #world:tagged("ccd"))
  assert.equal(0, beyond("ccd", "lowerWall"))
  assert.is_true(beyond("plain", "upperWall") > 5)
end

function CHECKS.pinball(world)
  local at, board = world:find("ball").Transform, world:find("board").script
  local function isWaiting() return at.x > 766 and at.y > 455 end
  local function isOnFlipper() return at.y > 450 and at.x > 565 and at.x < 671 end
  local returns = 0
  while world.tick < 3600 do
    world:step()
    assert.is_true(at.x > 470 and at.x < 790 and at.y > 20 and at.y < 600)
    if isWaiting() then
      world:hold("jump", 1, 50)
      world:stepUntil(function() return at.x < 766 end)
    elseif isOnFlipper() then
      world:hold(at.x < 618 and "leftFlipper" or "rightFlipper", 1, 12)
      if at.y < 400 then returns = returns + 1 end
    end
  end
  assert.is_true(returns > 10 and board.score > 500)
  local served = board.served
  world:find("ball"):teleport(618, 520)
  world:step(60)
  assert.is_true(isWaiting() and board.served == served + 1)
end

function CHECKS.billiards(world)
  world:hold("jump", 1, 60)
  world:step(600)
  assert.equal(0, world:stats().awakeBodies)
  local scattered = 0
  for _, ball in ipairs(world:tagged("poolBall")) do
    local at = ball.Transform
    assert.near(0.0286, at.y, 0.001)
    assert.is_true(math.abs(at.x) < 1.2 and math.abs(at.z) < 0.64)
    if math.sqrt((at.x - 0.69) ^ 2 + at.z ^ 2) > 0.2 then scattered = scattered + 1 end
  end
  assert.is_true(scattered >= 8)
  local left = #world:tagged("poolBall")
  world:find("ball5"):teleport(0, 0.0286, 0.6)
  world:find("cueBall"):teleport(0, 0.0286, -0.6)
  world:step(3)
  assert.equal(left - 1, #world:tagged("poolBall"))
  assert.near(-0.56, world:find("cueBall").Transform.x, 0.06)
  world:hold("reset", 1, 1)
  assert.equal(16, #world:tagged("poolBall"))
end

function CHECKS.crane(world)
  local function chain(ball)
    local a, b = world:find("link1").Transform, ball.Transform
    return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
  end
  assertRange(260, 260, watch(world, 120, { ball = chain }).ball, 3)
  assert.near(196, height(world:find("floor5")), 2)
  world.input:set("moveX", 1)
  assert.near(260, watch(world, 360, { ball = chain }).ball.most, 3)
  assert.is_true(height(world:find("floor5")) > 260)
end

function CHECKS.compounds(world)
  world:step(900)
  assert.near(0, world:find("hammer").Transform.rz, 0.01)
  assert.near(373, height(world:find("hammer")), 1)
  assert.near(0, world:find("doll").Transform.rz, 0.1)
  for _, leg in ipairs { "leftLeg", "rightLeg" } do
    assert.is_true(met(world, leg)["room/floor"])
    assert.equal("#fff2a8", world:find(leg).Renderable2D.color)
  end
  assert.is_nil(met(world, "top")["room/floor"])
  world.input:set("jump", 1)
  assert.is_true(watch(world, 30, { doll = height }).doll.least < 300)
end

function CHECKS.concave(world)
  world:step(420)
  assert.near(420 + 32 - 24, height(world:find("inCup")), 1)
  assert.near(420 - 50 - 24, height(world:find("onHull")), 1)
  for i = 1, 6 do
    local place = world:tagged("piece")[i].Transform
    assert.is_true(math.abs(place.x - 680) < 200 and place.y > 310 and place.y < 445)
  end
end

function CHECKS.polyline(world)
  world:step(60)
  local ball, crate = world:tagged("ball")[1], world:tagged("crate")[1]
  assert.near(-90, crate.RigidBody2D.vx, 1)
  world:step(115)
  assert.near(370 - 5 - 24, height(world:find("hopper")), 1)
  assert.is_true(ball.Transform.x > 400)
  world:step(90)
  assert.near(280 - 5 - 24, height(world:find("hopper")), 1)
  assert.is_true(met(world, crate.id).terrain)
end

function CHECKS.joints_2d(world)
  checkGallery(world, "Joint2D", JOINTS, { meter = 100, rod = 100, rope = 100 })
  assertRange(-0.8, 0.8, watch(world, 180, { servo = angle }).servo, 0.1)
end

function CHECKS.joints_3d(world)
  local socket, widest = world:find("socket"), 0
  local function measure()
    local place, link = socket.Transform, socket.Joint3D
    widest = math.max(widest, math.sqrt((place.x - link.anchorBX) ^ 2 + (place.z - link.anchorBZ) ^ 2))
  end
  world:system { priority = tumble.TRANSFORM, update = measure }
  checkGallery(world, "Joint3D", { "spherical", unpack(JOINTS) }, { meter = 1, rod = 1.4, rope = 1.5 })
  assert.near(0.5, math.asin(widest / 0.7), 0.01)
end

local function checkMachines(world, meter)
  world:step(100)
  assert.near(-0.5 * angle(world:find("driver")), angle(world:find("idler")), 0.01)
  assert.near(4, math.abs(angle(world:find("follower"))), 0.05)
  assert.equal(0, #world:events("jointBreak"))
  local crate = world:find("crate")
  local place, rest = crate.Transform, height(crate)
  local x, y = world:toScreen(place.x, place.y, crate.Collider3D and place.z)
  world.input:setPointer(x, y)
  world.input:set("grab", 1)
  world:step(2)
  world.input:setPointer(x, y - 120)
  world:step(60)
  assert.is_true(math.abs(height(crate) - rest) > meter)
  world.input:set("grab", 0)
  world:step(60)
  assert.near(rest, height(crate), 0.2 * meter)
  assert.equal("shelf", world:events("jointBreak")[1].a)
  world:step(600)
  for _, id in ipairs { "heavy", "effort" } do
    assert.near(rest, height(world:find(id)), 0.15 * meter)
  end
end

function CHECKS.machines_2d(world) checkMachines(world, 80) end

function CHECKS.machines_3d(world)
  checkMachines(world, 1)
  assertRange(
    -0.8,
    0.8,
    watch(world, 240, { vane = function(vane) return vane.Joint3D.twist end }).vane,
    0.02
  )
end

function CHECKS.shapes_3d(world)
  world:step(480)
  for id, y in pairs { box = 0.45, sphere = 0.5, capsule = 0.3, cylinder = 0.5, cone = 0.55, convex = 0.4 } do
    local entity = world:find(id)
    assert.same({ id, true }, { entity.Collider3D.shape, entity.RigidBody3D.isSleeping })
    assert.near(y, height(entity), 0.01)
  end
  assert.same({ trimesh = true }, met(world, "inRing"))
  assert.same({ heightfield = true }, met(world, "inCrater"))
  assert.equal("plane", world:find("ground").Collider3D.shape)
end

function CHECKS.mesh_terrain(world)
  world:step(480)
  local rocks = world:tagged("rock")
  assert.equal(24, #rocks)
  for i = 1, 16 do
    local x, y, z = rocks[i]:worldPosition()
    local ground = world:raycast3D(x, y, z, 0, -1, 0, { exclude = rocks })
    assert.equal(x < 0 and "valley" or "dunes", ground and ground.entity.id)
    assert.is_true(ground.distance > 0.18 and ground.distance < 1.2)
  end
end

function CHECKS.light(world)
  local light = world:find("light").Light
  world:step()
  local x, z = light.sunX, light.sunZ
  world:step(600)
  assert.near(z, light.sunX, 1e-6)
  assert.near(-x, light.sunZ, 1e-6)
end

function CHECKS.ragdoll(world)
  world:step(600)
  assert.equal(33, #world:tagged("limb"))
  assert.equal(30, world:stats().joints)
  for _, name in ipairs { "ann", "bob", "cat" } do
    local x, y, z = world:find(name .. "/chest"):worldPosition()
    local headX, headY, headZ = world:find(name .. "/head"):worldPosition()
    assert.near(0.345, math.sqrt((headX - x) ^ 2 + (headY - y) ^ 2 + (headZ - z) ^ 2), 0.03)
    assert.is_true(y > 0.09 and y < 1.6 and z > 0)
    assert.is_true(angle(world:find(name .. "/leftShin")) > -0.05)
  end
  assert.equal(0, world:stats().awakeBodies)
end

function CHECKS.driving(world)
  local car = world:find("car")
  world:step(60)
  assert.equal(4, car.Vehicle3D.wheelsOnGround)
  assert.near(2 * math.pi / 10, world:find("parked").RigidBody3D.avy, 0.02)
  world.input:set("moveZ", -1)
  local seen = watch(world, 160, { car = function(entity) return entity.Vehicle3D.wheelsOnGround end })
  assert.equal(0, seen.car.least)
  assert.is_true(world:tagged("carton")[6].Transform.x > 9)
  world.input:set("moveZ", 0)
  world.input:set("reset", 1)
  world:step(60)
  assert.near(-8, car.Transform.x, 0.01)
end

function CHECKS.car_2d(world)
  local car = world:find("car")
  world.input:set("moveX", 1)
  local seen = watch(world, 150, { car = height })
  -- The first hill is 50 high, and the wheels straddle its top.
  assert.near(45, seen.car.most - seen.car.least, 5)
  assert.is_true(car.Transform.x > 650)
  world.input:set("jump", 1)
  world:step(120)
  assert.near(0, car.RigidBody2D.vx, 1)
  assert.near(0, car.Transform.rz, 0.3)
end

-- Holds an input until a condition is met.
local function press(world, name, value, condition)
  world.input:set(name, value)
  world:stepUntil(condition)
  world.input:set(name, 0)
end

function CHECKS.course_2d(world)
  local hero = world:find("hero")
  local at = hero.Transform
  local function on(id)
    return function() return hero:ground() == world:find(id) end
  end
  local function leap(way, condition)
    world.input:set("moveX", way)
    press(world, "jump", 1, function() return hero.CharacterController2D.velY > 0 end)
    press(world, "moveX", way, condition)
    world:step(10)
  end
  world:hold("moveX", 1, 180)
  assert.touching(hero, world:find("roof"))
  world.input:set("crouch", 1)
  press(world, "moveX", 1, function() return at.x > 500 end)
  world.input:set("crouch", 0)
  press(world, "moveX", 1, function() return world:find("heavy").Transform.x > 740 end)
  leap(1, function() return at.x > 805 end)
  world:stepUntil(function() return world:find("lift").Transform.y > 492 end)
  press(world, "moveX", 1, function() return at.x > 885 end)
  world:stepUntil(function() return at.y < 265 end)
  press(world, "moveX", -1, function() return at.x < 690 end)
  world:stepUntil(function() return world:find("ferry").Transform.x > 603 end)
  press(world, "moveX", -1, function() return at.x < 630 end)
  world:stepUntil(function() return world:find("ferry").Transform.x < 407 end)
  press(world, "moveX", -1, on("belt"))
  world:stepUntil(function() return at.x < 240 end)
  leap(-1, function() return at.x < 170 end)
  world:stepUntil(on("shelf"))
  world:hold("jump", 1, 60)
  assert.event(world, "sensorEnter", { a = "goal", b = "hero" })
end

function CHECKS.weight_2d(world)
  local hero, plank = world:find("hero"), world:find("plank5").Transform
  local at = hero.Transform
  world:step(120)
  local unloaded = plank.y
  world.input:set("jump", true)
  press(world, "moveX", 1, function() return at.x > 225 end)
  world:step(60)
  assert.is_true(world:find("seesaw").Transform.rz > 0.15)
  press(world, "moveX", 1, function() return at.x > 415 end)
  world:step(60)
  assert.is_true(plank.y > unloaded + 1)
  press(world, "moveX", 1, function() return at.x > 660 end)
  world:stepUntil(function() return math.abs(hero.CharacterController2D.knockX) > 80 end)
  press(world, "moveX", 0, function() return world:find("press").Transform.y < 305 end)
  hero:teleport(890, 396)
  world:step(200)
  assert.equal(1, #world:events("crushed"))
  assert.near(45, at.x, 1e-6)
end

function CHECKS.weight_3d(world)
  local hero = world:find("hero")
  local at = hero.Transform
  press(world, "moveX", 1, function() return at.x > -2.3 end)
  world:step(60)
  assert.is_true(world:find("seesaw").Transform.rz < -0.1)
  press(world, "moveX", 1, function() return at.x > 1 end)
  local facing = at.ry
  world:step(60)
  assert.near(facing + 1, at.ry, 1e-3)
  press(world, "moveX", 0, function() return world:find("press").Transform.y > 2.9 end)
  hero:teleport(5.5, 0.92, 0)
  world:step(200)
  assert.equal(1, #world:events("crushed"))
end

function CHECKS.top_down(world)
  local at = world:find("hero").Transform
  world:hold("moveX", 1, 240)
  assert.near(305, at.y, 1e-3)
  assert.is_true(met(world, "wire", "sensorEnter").hero)
  assert.resting(world:find("hero"))
  world:hold("moveY", -1, 30)
  assert.is_true(at.y < 250 and at.x < 790)
end

function CHECKS.lights(world)
  world:hold("moveX", 1, 60)
  assert.near(2, world:find("beacon").Transform.rz, 1e-6)
  assert.is_true(world:find("hero").Transform.x > 400)
  assert.equal(world:find("map"), world:camera(2, 860, 490))
end

function CHECKS.navigation(world)
  world:step(90)
  assert.near(-3, world:find("guard2").Transform.x, 0.6)
  world:stepUntil(function() return world:events("targetReached")[1] end)
  assert.is_true(height(world:find(world:events("targetReached")[1].a)) > 2.8)
end

function CHECKS.course_3d(world)
  local hero = world:find("hero")
  local at = hero.Transform
  press(world, "moveX", 1, function() return hero:ground() == world:find("landing") end)
  world:hold("moveX", 1, 120)
  assert.touching(hero, world:find("cliff"))
  press(world, "moveX", -1, function() return at.x < 0.5 end)
  press(world, "moveZ", 1, function() return at.z > 0.3 end)
  world:hold("moveX", 1, 30)
  assert.is_true(at.x < 0.7)
  world.input:set("crouch", 1)
  press(world, "moveX", 1, function() return at.x > 5 end)
  world:step(30)
  local z = at.z
  world:step(60)
  assert.equal(world:find("turntable"), hero:ground())
  assert.is_true(math.abs(at.z - z) > 0.2)
end

function CHECKS.focus(world)
  local function countMoves(id)
    local place, moves = world:find(id).Transform, 0
    for _ = 1, 10 do
      local before = place.y
      world:step()
      moves = moves + (place.y ~= before and 1 or 0)
    end
    return moves
  end
  assert.same({ 10, 5, 0 }, { countMoves("ball3"), countMoves("ball7"), countMoves("ball14") })
  world:hold("moveX", 1, 120)
  assert.same({ 0, 10 }, { countMoves("ball3"), countMoves("ball14") })
end

function CHECKS.effects(world)
  world:step(94)
  assert.near(1, world:find("dissolveShape").Effect2D.dissolve, 0.01)
  world:hold("jump", 1, 1)
  assert.is_true(world:find("easel").ScreenShader.enabled)
  assert.equal("shaders/ripple.glsl", table.remove(world:draw()).shader)
end

describe("the scene", function()
  local files = require("pl.List")(require("pl.dir").getfiles("scenes", "*.json")):sort()
  local names = files:map(function(file) return path.basename(file):sub(1, -6) end):remove_value("game")

  it("folder has a check and a row in its README for each scene, and no other checks", function()
    assert.same(names, require("pl.List")(require("pl.tablex").keys(CHECKS)):sort())
    for name in names:iter() do
      assert.matches(
        ("| [%s](%s.json) |"):format(name, name),
        require("pl.file").read("scenes/README.md"),
        1,
        true
      )
    end
  end)

  for name in names:iter() do
    local file = path.abspath("scenes/" .. name .. ".json")

    it(name .. " shows its feature, and runs on with no warning and nothing lost", function()
      local world = tumble.load(file)
      finally(function() world:destroy() end)
      CHECKS[name](world)
      for _ = 1, 10 do
        assertFinite(world)
        world:step(60)
      end
      assert.same({}, world:events("warning"))
    end)

    it(name .. " is drawn with no fault", function()
      local box = Sandbox.new()
      finally(function() box:remove() end)
      local result =
        box:run(require("pl.utils").quote_arg(file) .. " --debug --ticks 90 --screenshot shot.png")
      assert.same({ status = 0, stdout = "", stderr = "" }, result)
    end)
  end
end)
