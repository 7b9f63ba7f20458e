-- Energy, momentum and angular momentum are kept where nothing should take or add any.
local Stage = require "tests.spec.support.stage"
local energy = require "tests.spec.support.energy"

local function length(x, y, z) return math.sqrt(x * x + y * y + z * z) end

Stage.each(describe, function(newStage, dimensions, solver)
  local function push(entity, x, y) entity:applyForce(x, y, dimensions == 3 and 0 or nil) end

  describe("a script's force", function()
    it("adds no energy to a spring", function()
      local stage, top = newStage { gravityY = 0 }, 0
      local bob = stage:ball { x = 1, mass = 1 }
      for _ = 1, 3600 do
        push(bob, -50 * bob.Transform.x, 0)
        stage:step()
        top = math.max(top, math.abs(bob.Transform.x))
      end
      assert.near(1, top, 0.05)
    end)

    it("keeps an orbit", function()
      local stage = newStage { gravityY = 0 }
      local moon = stage:ball { x = 3, vy = 3, mass = 1 }
      local at = moon.Transform
      for _ = 1, 3600 do
        local pull = -27 / length(at.x, at.y, 0) ^ 3
        push(moon, pull * at.x, pull * at.y)
        stage:step()
      end
      assert.near(3, length(at.x, at.y, 0), 0.06)
    end)

    it("of mg hovers", function()
      local stage = newStage()
      local drone = stage:box { mass = 1 }
      stage.world:system { update = function() push(drone, 0, 10) end }
      stage:step(600)
      assert.near(0, drone.Transform.y, 0.01)
    end)
  end)

  describe("with a restitution of 1", function()
    it("a ball bounces as high after a minute", function()
      local stage, top = newStage(), 0
      stage:floor { restitution = 1 }
      local ball = stage:ball { y = 2.25, radius = 0.25, restitution = 1 }
      stage:step(3420)
      for _ = 1, 180 do
        stage:step()
        top = math.max(top, ball.Transform.y)
      end
      assert.near(2.25, top, 0.1)
    end)

    if solver == "library" then return end

    it("a row of touching balls passes a blow along", function()
      for _, count in ipairs { 5, 12 } do
        local stage, row = newStage { gravityY = 0 }, {}
        for i = 1, count do
          row[i] = stage:ball {
            x = i == 1 and -1 or (i - 2) * 0.5,
            vx = i == 1 and 5 or 0,
            radius = 0.25,
            restitution = 1,
          }
        end
        stage:step(60)
        for i = 1, count do
          assert.near(i == count and 5 or 0, stage:body(row[i]).vx, 0.15)
        end
      end
    end)

    it("a billiards break keeps its energy and its momentum", function()
      for _, shot in ipairs {
        { radius = 0.25, speed = 8, gap = 0, aim = 0 },
        { radius = 0.25, speed = 20, gap = 0.002, aim = 0.3 },
        { radius = 0.0286, speed = 10, gap = 0, aim = 0.1 },
        { radius = 0.0286, speed = 3, gap = 0.0005, aim = -0.7 },
        { radius = 0.0286, speed = 6.4731, gap = 0.0001, aim = 0.388 },
        { radius = 0.15, speed = 9.5948, gap = 0.0001, aim = -0.7052 },
      } do
        local stage, radius, pitch = newStage { gravityY = 0 }, shot.radius, 2 * shot.radius + shot.gap
        local function ball(x, y, vx)
          return stage:body(
            stage:ball { x = x, y = y, vx = vx, radius = radius, mass = 1, restitution = 1, friction = 0 }
          )
        end
        local bodies = { ball(-1, shot.aim * radius, shot.speed) }
        for row = 0, 4 do
          for i = 0, row do
            table.insert(bodies, ball(row * pitch * math.sqrt(0.75), (i - row / 2) * pitch, 0))
          end
        end
        stage:step(120)
        local x, y, squares, moving = 0, 0, 0, 0
        for _, body in ipairs(bodies) do
          local speed = length(body.vx, body.vy, 0)
          x, y, squares = x + body.vx, y + body.vy, squares + speed ^ 2
          moving = moving + (speed > 0.01 * shot.speed and 1 or 0)
        end
        assert.near(1, squares / shot.speed ^ 2, 0.02)
        assert.near(0, length(x - shot.speed, y, 0), 0.005 * shot.speed)
        assert.is_true(moving >= 5)
      end
    end)
  end)

  it("a body that tumbles freely keeps its angular momentum and its energy", function()
    for _, spin in ipairs { 2, 15, 90 } do
      local stage = newStage { gravityY = 0 }
      local book = stage:box { halfW = 0.5, halfH = 0.05, halfD = 0.25, spin = spin }
      local body = stage:body(book)
      if dimensions == 3 then body.avx = 0.02 * spin end
      local gauge, leastSpinX, mostSpinX = energy.gauge(book), math.huge, -math.huge
      local kinetic, _, first = gauge()
      for _ = 1, 1200 do
        stage:step()
        local now, _, momentum = gauge()
        assert.near(1, now / kinetic, 0.005)
        local drift = length(momentum[1] - first[1], momentum[2] - first[2], momentum[3] - first[3])
        assert.near(0, drift / length(unpack(first)), 0.005)
        if dimensions == 3 then
          leastSpinX, mostSpinX = math.min(leastSpinX, body.avx), math.max(mostSpinX, body.avx)
        end
      end
      -- Z is its middle axis, about which no spin is steady.
      assert.is_true(dimensions == 2 or mostSpinX - leastSpinX > 0.3 * spin)
    end
  end)

  if dimensions == 3 then
    it("a gyroscope precesses at mgd / Iw, and gains no spin", function()
      local stage = newStage()
      local wheel = stage.world:spawn { Transform = { x = 0.3 }, RigidBody3D = { avx = 100 } }
      stage:wall { parent = wheel, rz = math.pi / 2, shape = "cylinder", radius = 0.3, halfHeight = 0.03 }
      stage:joint { type = "spherical", entityA = wheel, anchorAX = -0.3 }
      stage:step(120)
      assert.near(2 * 10 * 0.3 / (0.3 ^ 2 / 2 * 100), math.atan2(-wheel.Transform.z, wheel.Transform.x), 0.15)
      stage:step(3480)
      local body = wheel.RigidBody3D
      assert.is_true(length(body.avx, body.avy, body.avz) < 102)
    end)
  end
end)

Stage.each(describe, function(newStage)
  it("a thrown body is on its parabola at any tick rate", function()
    for _, tickRate in ipairs { 10, 60, 240 } do
      local stage = newStage(nil, { tickRate = tickRate })
      local at = stage:box({ vx = 3, vy = 4 }).Transform
      stage:step(2 * tickRate)
      assert.near(3 * 2, at.x, 1e-9)
      assert.near(4 * 2 - 10 * 2 ^ 2 / 2, at.y, 1e-9)
    end
  end)
end, { "wide" })
