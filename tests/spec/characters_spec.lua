local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function feet(hero) return hero.Transform.y - 0.92 end

-- A slab whose top passes through (x, 0) and rises toward +X.
local function slope(stage, x, degrees, fields)
  local angle = math.rad(degrees)
  fields = fields or {}
  fields.x, fields.y, fields.rz = x + math.sin(angle), -math.cos(angle), angle
  fields.halfW, fields.halfH, fields.halfD = 30, 1, 30
  return stage:wall(fields)
end

local function ledge(stage, x, height)
  return stage:wall { x = x + 10, y = height - 5, halfW = 10, halfH = 5, halfD = 10 }
end

local function eachTick(stage, ticks, check)
  for tick = 1, ticks do
    stage:step()
    check(tick)
  end
end

local function cases(newStage, dimensions, shape)
  local function onFloor(fields)
    local stage = newStage()
    stage:floor()
    local hero, controller = stage:character(shape, fields)
    stage:step(2)
    return stage, hero, controller
  end

  it("walks at full speed and a steady height over seams, in any direction", function()
    for _, degrees in ipairs(dimensions == 2 and { 0, 180 } or { 0, 45, 100, 200 }) do
      for _, snap in ipairs { 0, 0.3 } do
        local stage = newStage()
        for x = -7, 7 do
          for z = dimensions == 3 and -7 or 0, dimensions == 3 and 7 or 0 do
            stage:wall { x = x, y = -0.5, z = z }
          end
        end
        local hero, controller = stage:character(shape, { snapToGroundDist = snap, autostepHeight = snap })
        local dx, dz = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
        controller.moveX = dx
        if dimensions == 3 then controller.moveZ = dz end
        eachTick(stage, 72, function(tick)
          assert.near(0, feet(hero), 1e-4)
          assert.near(tick / 12, hero.Transform.x * dx + hero.Transform.z * dz, 1e-4)
          assert.is_true(controller.grounded)
        end)
      end
    end
  end)

  describe("on a slope:", function()
    it("stands still on 30°, and walks down and up it on the ground", function()
      local stage = newStage()
      local ramp = slope(stage, 0, 30)
      local hero, controller = stage:character(shape, { y = 0.5, snapToGroundDist = 0.2 })
      stage:step(60)
      local x, y = hero.Transform.x, hero.Transform.y
      assert.near(0, x, 1e-6)
      eachTick(stage, 300, function() assert.is_true(controller.grounded) end)
      assert.same({ x, y, ramp.id }, { hero.Transform.x, hero.Transform.y, hero:ground().id })
      assert.near(-0.5, controller.groundNormalX, 1e-6)
      assert.near(math.sqrt(0.75), controller.groundNormalY, 1e-6)
      for way = -1, 1, 2 do
        controller.moveX = way
        eachTick(stage, 60, function() assert.is_true(controller.grounded) end)
        assert.near(way < 0 and -5 or 0, hero.Transform.x, 1e-3)
      end
    end)

    it("does not climb 60° or flicker against it", function()
      local stage, hero, controller = onFloor { autostepHeight = 0.3, snapToGroundDist = 0.3, moveX = 1 }
      slope(stage, 2, 60)
      if dimensions == 3 then controller.moveZ = 0.3 end
      stage:step(60)
      local x = hero.Transform.x
      eachTick(stage, 120, function()
        assert.is_true(controller.grounded)
        assert.near(0, feet(hero), 1e-4)
        assert.near(x, hero.Transform.x, 1e-4)
      end)
    end)

    it("slides down 60° if it is put on it, even while pushing uphill", function()
      for _, push in ipairs { 0, 1 } do
        local stage, hero, controller = onFloor { moveX = push }
        slope(stage, 2, 60)
        hero:teleport(4, 5.1)
        eachTick(stage, 20, function() assert.is_false(controller.grounded) end)
        stage:step(100)
        assert.near(0, feet(hero), 1e-4)
      end
    end)
  end)

  describe("at a step:", function()
    it("steps onto a ledge under autostepHeight, and not one over it, at any speed", function()
      for _, speed in ipairs { 0.3, 5, 15 } do
        for height, climbs in pairs { [0.29] = true, [0.31] = false } do
          local stage, hero, controller = onFloor { autostepHeight = 0.3, speed = speed, moveX = 1 }
          ledge(stage, 1, height)
          eachTick(stage, math.ceil(120 / speed), function() assert.is_true(controller.grounded) end)
          assert.near(climbs and height or 0, feet(hero), 1e-4)
          assert.equal(climbs, hero.Transform.x > 1.8)
        end
      end
    end)

    it("climbs stairs, and comes down them on the ground", function()
      local stage, hero, controller = onFloor { autostepHeight = 0.3, snapToGroundDist = 0.35, moveX = 1 }
      for i = 1, 8 do
        ledge(stage, 1 + 0.3 * i, 0.25 * i)
      end
      eachTick(stage, 70, function() assert.is_true(controller.grounded) end)
      assert.near(2, feet(hero), 1e-4)
      controller.moveX = -1
      eachTick(stage, 70, function() assert.is_true(controller.grounded) end)
      assert.near(0, feet(hero), 1e-4)
    end)

    it("needs autostepMinWidth of room on the ledge", function()
      for width, climbs in pairs { [0.3] = true, [0.7] = false } do
        local stage, hero = onFloor { autostepHeight = 0.3, autostepMinWidth = width, moveX = 1 }
        ledge(stage, 1, 0.25)
        ledge(stage, 1.5, 3)
        stage:step(60)
        assert.equal(climbs, feet(hero) > 0.2)
      end
    end)

    it("never creeps up a large ball", function()
      for _, centre in ipairs { 0, -1, 3 } do
        local stage, hero = onFloor { autostepHeight = 0.3, snapToGroundDist = 0.3, moveX = 1 }
        stage:wall { shape = stage.round, x = 5, y = centre, radius = 3 }
        eachTick(stage, 300, function() assert.near(0, feet(hero), 1e-3) end)
      end
    end)
  end)

  describe("jumping:", function()
    local function peakOf(stage, hero, ticks)
      local peak = -math.huge
      eachTick(stage, ticks, function() peak = math.max(peak, feet(hero)) end)
      return peak
    end

    it("a jump leaves the ground despite snapping and autostep, and reaches v²/2g", function()
      local stage, hero, controller = onFloor { snapToGroundDist = 0.5, autostepHeight = 0.5 }
      controller.jump = true
      stage:step()
      assert.same({ false, false }, { controller.grounded, controller.jump })
      assert.near(6 - 10 / 60, controller.velY, 1e-9)
      assert.near(1.8, peakOf(stage, hero, 90), 1e-3)
      assert.same({ true, 0 }, { controller.grounded, controller.velY })
    end)

    it("a ceiling stops it rising", function()
      local stage, hero, controller = onFloor()
      stage:wall { y = 2.9, halfW = 5, halfD = 5 }
      controller.jump = true
      stage:step(8)
      assert.is_true(controller.velY <= 0)
      assert.near(0.56, feet(hero), 0.02)
    end)

    it("a jump in mid-air is ignored, unless it has air jumps", function()
      for airJumps = 0, 1 do
        local stage, hero, controller = onFloor { airJumps = airJumps }
        for _ = 1, 2 do
          local peak = 0
          for _ = 1, 3 do
            controller.jump = true
            peak = math.max(peak, peakOf(stage, hero, 36 - 6 * (1 - airJumps) * 2))
          end
          assert.near(1.8 * (airJumps + 1), peak, 0.01)
          stage:step(150)
        end
      end
    end)

    it("is honoured within coyote time, and only once", function()
      for late, jumps in pairs { [5] = true, [9] = false } do
        local stage = newStage()
        stage:wall { y = -0.5 }
        local _, controller = stage:character(shape, { coyoteTime = 0.1, moveX = 1 })
        repeat
          stage:step()
        until not controller.grounded
        stage:step(late - 1)
        controller.jump = true
        stage:step()
        assert.equal(jumps, controller.velY > 5)
        local before = controller.velY
        controller.jump = true
        stage:step()
        assert.is_true(controller.velY < before)
      end
    end)

    it("is honoured within the buffer time before landing", function()
      for early, jumps in pairs { [4] = true, [9] = false } do
        local stage, _, controller = onFloor { jumpBufferTime = 0.1 }
        controller.jump = true
        stage:step(72 - early)
        controller.jump = true
        stage:step(early + 4)
        assert.equal(jumps, controller.velY > 0)
      end
    end)

    it("is cut short when it is let go", function()
      local stage, hero, controller = onFloor { jumpCut = 0.5 }
      controller.jump = true
      stage:step(12)
      controller.jumpHeld = false
      assert.near(1 + 0.2, peakOf(stage, hero, 60), 0.01)
    end)

    it("is launched off the ground, to a height that no cut or late jump changes", function()
      local stage, hero, controller = onFloor { jumpCut = 0.5, coyoteTime = 1, snapToGroundDist = 0.5 }
      hero:launch(0, 4)
      controller.jumpHeld = false
      stage:step()
      controller.jump = true
      assert.near(4 ^ 2 / 2 / 10, peakOf(stage, hero, 60), 0.01)
      scratch.fails(function() hero:launch(0 / 0, 0) end, "launch")
    end)
  end)

  describe("stands steady on", function()
    local drives = {
      ["a lift that Transform writes move"] = function(_, lift, t)
        lift.Transform.y = 2 * math.abs(t % 4 - 2) - 4.5
      end,
      ["a lift with a velocity"] = function(stage, lift, t) stage:body(lift).vy = t % 4 < 2 and 2 or -2 end,
      ["a sliding platform"] = function(_, lift, t) lift.Transform.x = 3 * math.sin(t) end,
      ["a turning platform"] = function(_, lift, t)
        lift.Transform[dimensions == 2 and "rz" or "ry"] = dimensions == 2 and 0.3 * math.sin(t) or t
      end,
    }
    for name, drive in tumble.sortedPairs(drives) do
      for _, scripted in ipairs { false, true } do
        it(name .. (scripted and ", while a script calls move" or ""), function()
          local stage = newStage()
          local lift = stage:box { bodyType = "kinematic", y = -0.5, halfW = 3, halfD = 3 }
          local marker = stage.world:spawn({ Transform = { x = 2, y = 1.42 } }, lift)
          local hero, controller = stage:character(shape, { x = 2 })
          stage:step(2)
          stage.world:system {
            update = function(world)
              drive(stage, lift, (world.tick - 2) / 60)
              if scripted then hero:move(0, 0) end
            end,
          }
          local tilts = dimensions == 2 and name:find("turning")
          eachTick(stage, 1200, function()
            assert.is_true(controller.grounded and hero:ground() == lift)
            local x, y, z = marker:worldPosition()
            local t = hero.Transform
            if not tilts then
              assert.near(0, math.sqrt((t.x - x) ^ 2 + (t.y - y) ^ 2 + (t.z - z) ^ 2), 1e-3)
            end
            local fields = stage:collider(hero)
            local own = {
              shape = shape,
              halfW = 0.3,
              halfH = fields.halfH,
              radius = 0.3,
              halfD = dimensions == 3 and 0.3 or nil,
              halfHeight = dimensions == 3 and 0.6 or nil,
            }
            local below = stage:query("shapeCast", own, { t.x, t.y, t.z }, { 0, -1 }, { exclude = hero })
            assert.near(0.02, below.distance * below.ny, 1e-3)
          end)
          assert.near(marker:worldPosition(), hero.Transform.x, 0.1)
        end)
      end
    end
  end)

  it("comes out of a wall that it was spawned in, and is stopped by it from then on", function()
    for _, tiles in ipairs { false, true } do
      local stage = newStage()
      stage:floor()
      for i = 0, tiles and 35 or -1 do
        stage:wall {
          x = 0.25 + i % 3 / 2,
          y = 0.25 + math.floor(i / 3) / 2,
          halfW = 0.25,
          halfH = 0.25,
          halfD = 5,
        }
      end
      if not tiles then ledge(stage, 0, 6) end
      local hero, controller = stage:character(shape, { x = tiles and 0.2 or 0 })
      stage:step()
      assert.is_true(hero.Transform.x < -0.3)
      controller.moveX = 1
      stage:step(60)
      assert.near(-0.32, hero.Transform.x, 1e-4)
      assert.near(0, feet(hero), 1e-4)
    end
  end)

  describe("among props:", function()
    it("pushes a light crate faster than a heavy one, and none without pushMass", function()
      local function pushed(mass, pushMass)
        local stage = onFloor { pushMass = pushMass, moveX = 1 }
        local crate = stage:box { x = 1.5, y = 0.5, mass = mass }
        stage:step(120)
        assert.near(0.5, crate.Transform.y, 0.01)
        return crate.Transform.x - 1.5
      end
      local light, heavy = pushed(2, 10), pushed(300, 10)
      assert.is_true(light > 8 and heavy > 1 and heavy < 0.7 * light)
      assert.near(0, pushed(2, 0), 1e-3)
    end)

    it("is neither blocked nor launched by a prop that it holds and ignores", function()
      local stage, hero, controller = onFloor { moveX = 1, pushMass = 10 }
      local prop = stage:box { gravityScale = 0 }
      hero:ignore(prop)
      eachTick(stage, 60, function() prop:teleport(hero.Transform.x + 0.3, 0.6) end)
      assert.near(5 + 2 / 12, hero.Transform.x, 1e-6)
      assert.same({ true, 0 }, { controller.grounded, stage:body(prop).vx })
    end)
  end)

  it("stays crouched under a low ceiling, even in a jump, and stands once it is clear", function()
    local stage, hero, controller = onFloor()
    local tall, low = shape == "box" and 0.9 or 0.6, shape == "box" and 0.5 or 0.2
    stage:wall { x = 3, y = 1.9, halfW = 2, halfD = 2 }
    assert.is_true(hero:resize(low))
    assert.near(0.52, hero.Transform.y, 1e-6)
    controller.moveX = 1
    stage:step(36)
    controller.moveX, controller.jump = 0, true
    eachTick(stage, 40, function()
      assert.is_false(hero:resize(tall))
      assert.is_true(hero.Transform.y + 0.5 < 1.39)
    end)
    controller.moveX = 1
    stage:step(36)
    assert.is_true(hero:resize(tall) and controller.grounded)
    assert.near(0, feet(hero), 1e-6)
  end)

  it("crouches by its collider's offset, if that puts its origin at its feet", function()
    local stage, hero, controller = onFloor()
    local tall, low = shape == "box" and 0.9 or 0.6, shape == "box" and 0.5 or 0.2
    local collider = hero["Collider" .. dimensions .. "D"]
    collider.offsetY = 0.9
    hero:teleport(0, 0.02)
    stage:wall { x = 3, y = 1.9, halfW = 2, halfD = 2 }
    assert.is_true(hero:resize(low))
    assert.near(0.5, collider.offsetY, 1e-6)
    controller.moveX = 1
    eachTick(stage, 36, function() assert.near(0.02, hero.Transform.y, 1e-6) end)
    assert.is_false(hero:resize(tall))
    stage:step(36)
    assert.is_true(hero:resize(tall) and controller.grounded)
    assert.near(0.9, collider.offsetY, 1e-6)
    assert.near(0.02, hero.Transform.y, 1e-6)
  end)

  it("move is at once, applies no gravity, slides, and says what it met", function()
    local stage = newStage()
    local floor, wall = stage:floor(), ledge(stage, 3, 9)
    local hero = stage:character(shape, { y = 2 })
    hero:remove("CharacterController" .. dimensions .. "D")
    assert.same({ x = 1, y = 0, z = 0, grounded = false, ceiling = false, wall = false }, hero:move(1, 0))
    stage:step(5)
    local moved = hero:move(50, -50)
    assert.is_true(moved.grounded and moved.wall and hero:ground() == floor)
    assert.near(2.68, hero.Transform.x, 1e-6)
    assert.near(-2, moved.y, 1e-6)
    assert.equal(hero, stage:query("pointQuery", { 2.68, 1 }))
    stage:step()
    assert.same(scratch.ids { floor, wall }, scratch.ids(hero:touching()))
  end)

  it("sets off sensors, and hears walls and other characters once each", function()
    local stage, hero = onFloor { id = "hero", moveX = 1 }
    stage:wall { id = "zone", x = 2, y = 1, isSensor = true }
    local _, other = stage:character(shape, { id = "other", x = 5 })
    stage:wall { id = "wall", x = 8, y = 1 }
    stage:step(90)
    assert.near(5 - 0.62, hero.Transform.x, 1e-4)
    other.jumpSpeed, other.jump = 20, true
    stage:step(60)
    local story = {}
    for _, event in ipairs(stage.world:events()) do
      if event.a ~= "floor" then
        table.insert(
          story,
          ("%s %s %s %.0f"):format(
            event.type,
            event.a,
            event.b,
            event.type == "collisionEnter" and event.speed or 0
          )
        )
      end
    end
    assert.same({
      "sensorEnter zone hero 0",
      "sensorExit zone hero 0",
      "collisionEnter hero other 5",
      "collisionExit hero other 0",
      "collisionEnter hero wall 5",
    }, story)
  end)

  it("accelerates, rides a conveyor, and falls when its ground goes", function()
    local stage, hero, controller = onFloor { acceleration = 10 }
    controller.moveX = 1
    stage:step(15)
    assert.near(2.5, controller.velX, 1e-9)
    controller.moveX, stage:collider(stage.world:find("floor")).surfaceSpeed = 0, -2
    stage:step(15)
    local x = hero.Transform.x
    stage:step(60)
    assert.near(x - 2, hero.Transform.x, 1e-6)
    stage.world:find("floor"):destroy()
    stage:step(60)
    assert.near(-5, feet(hero), 1e-6)
    assert.is_nil(hero:ground())
  end)

  it("takes its own player's input", function()
    local stage, first = onFloor { player = 1 }
    local second, controller = stage:character(shape, { x = 20, player = 2 })
    stage.world.input:set("moveX", -1)
    stage.world.input:set("jump", true, 2)
    stage:step(12)
    assert.near(-1, first.Transform.x, 1e-9)
    assert.same({ 20, true }, { second.Transform.x, controller.velY > 3 })
  end)

  it("can jump out of a crevice whose sides are too steep to stand on", function()
    local stage = newStage()
    slope(stage, 0, 65)
    slope(stage, 0, -65)
    local hero, controller = stage:character(shape, { y = 3, x = 0.2 })
    stage:step(120)
    local y = hero.Transform.y
    eachTick(stage, 30, function() assert.is_true(controller.grounded) end)
    controller.jump = true
    stage:step(20)
    assert.is_true(hero.Transform.y > y + 1)
  end)

  if dimensions == 3 then return end

  it("jumps up through a one-way platform, stands on it, and drops back through", function()
    local stage, hero, controller = onFloor { player = 1, snapToGroundDist = 0.3 }
    local shelf = stage:wall { y = 1.3, halfW = 3, halfH = 0.1, rz = math.pi, oneWay = true }
    stage.world.input:set("jump", true)
    stage:step(90)
    assert.near(1.4, feet(hero), 1e-6)
    assert.same({ shelf.id }, scratch.ids(hero:touching()))
    stage.world.input:set("jump", false)
    stage:step()
    stage.world.input:set("moveY", 1)
    stage.world.input:set("jump", true)
    eachTick(stage, 60, function() assert.is_true(controller.velY <= 0) end)
    assert.near(0, feet(hero), 1e-6)
  end)
end

Stage.each(describe, function(newStage, dimensions)
  for _, shape in ipairs { "capsule", "box" } do
    describe("a " .. shape, function() cases(newStage, dimensions, shape) end)
  end
end, { "wide" })

describe("a character", function()
  it("works with the defaults, in pixels with Y down", function()
    local world = tumble.world()
    world:spawn { Transform = { y = 200 }, Collider2D = { halfW = 1000 } }
    local hero = world:spawn {
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = { shape = "capsule" },
      CharacterController2D = { moveX = 1 },
    }
    local controller = hero.CharacterController2D
    world:step(60)
    assert.near(300, hero.Transform.x, 1e-6)
    assert.near(48, hero.Transform.y, 1e-4)
    assert.same({ true, -1 }, { controller.grounded, controller.groundNormalY })
    controller.jump = true
    world:step()
    assert.near(-650 + 981 / 60, controller.velY, 1e-9)
  end)

  it("that lacks what it needs is told so", function()
    scratch.quietly(finally)
    local world = tumble.world()
    local hero = world:spawn { id = "hero", RigidBody2D = {}, Collider2D = {}, CharacterController2D = {} }
    world:step(3)
    assert.equal(1, #world:events("warning"))
    assert.matches('"hero".*"kinematic"', world:events("warning")[1].message)
    scratch.fails(function() hero:move(1, 0) end, '"hero"', "kinematic")
    hero.RigidBody2D.bodyType, hero.Collider2D.shape = "kinematic", "circle"
    scratch.fails(function() hero:move(0 / 0, 0) end, "move: each component")
    scratch.fails(function() hero:resize(1) end, "a box, a capsule or a cylinder")
  end)

  it("that takes the place of one that was told so is told too", function()
    scratch.quietly(finally)
    local world = tumble.world()
    for count = 1, 3 do
      local hero = world:spawn { RigidBody2D = {}, Collider2D = {}, CharacterController2D = {} }
      world:step(3)
      assert.equal(count, #world:events("warning"))
      hero:destroy()
      world:step()
    end
  end)
end)
