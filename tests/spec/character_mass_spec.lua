-- Characters with a mass, against closed forms; turning with the ground; being crushed.
local Stage = require "tests.spec.support.stage"

-- A slab whose top is at y = 0, on a vertical spring that its own weight does not stretch.
local function sprung(stage, mass, stiffness, damping)
  local slab = stage:box { y = -0.1, halfW = 2, halfH = 0.1, halfD = 2, mass = mass, gravityScale = 0 }
  stage:joint { type = "prismatic", entityA = slab, axisX = 0, axisY = 1, anchorBY = -0.1 }
  stage:joint {
    type = "spring",
    entityA = slab,
    anchorBY = 9.9,
    length = 10,
    stiffness = stiffness,
    damping = damping,
  }
  return slab
end

local function seesaw(stage)
  local plank = stage:box { y = -0.1, halfW = 3, halfH = 0.1, mass = 20, angularDamping = 1 }
  local axis = stage.dimensions == 3 and 0 or nil
  stage:joint { type = "revolute", entityA = plank, anchorBY = -0.1, axisX = axis, axisY = axis, axisZ = 1 }
  return plank
end

Stage.each(describe, function(newStage, dimensions, solver)
  for _, shape in ipairs { "capsule", "box" } do
    describe("a " .. shape .. " with a mass", function()
      it("sags a spring by mg/k, however light the slab", function()
        for _, case in ipairs { { 20, 80 }, { 2, 80 }, { 200, 40 }, { 20, 0 } } do
          local stage = newStage()
          local slab = sprung(stage, case[1], 4000, 800)
          local hero, controller = stage:character(shape, { mass = case[2] })
          stage:step(360)
          assert.near(-0.1 - case[2] * 10 / 4000, slab.Transform.y, 0.004)
          assert.near(slab.Transform.y + 1.02, hero.Transform.y, 1e-4)
          assert.is_true(controller.grounded)
        end
      end)

      it("swings on it with the period of the two masses together", function()
        local stage = newStage()
        local slab = sprung(stage, 20, 1000, 0)
        stage:character(shape, { mass = 80 })
        local lowest, when = 0, 0
        for tick = 1, 100 do
          stage:step()
          if slab.Transform.y < lowest then
            lowest, when = slab.Transform.y, tick
          end
        end
        assert.near(math.pi * math.sqrt(100 / 1000), when / 60, 0.05)
        assert.near(-0.1 - 2 * 0.8, lowest, 0.08)
      end)

      it("shares its momentum with what it lands on", function()
        local stage = newStage()
        local raft = stage:box { y = -0.5, mass = 80, gravityScale = 0, fixedRotation = true }
        stage:character(shape, { mass = 80, y = 1.25 })
        stage:step(45)
        assert.near(-10 * 0.75 / 2, stage:body(raft).vy, 0.15)
      end)

      it("kicks away what it jumps from", function()
        local stage = newStage()
        local raft = stage:box { y = -0.5, mass = 800, gravityScale = 0, fixedRotation = true }
        local _, controller = stage:character(shape, { mass = 80, gravityScale = 0 })
        stage:step(3)
        controller.jump = true
        stage:step(3)
        assert.near(-6 * 80 / 880, stage:body(raft).vy, 1e-3)
      end)

      it("tips a seesaw by its torque, which another can balance", function()
        local stage = newStage()
        local plank = seesaw(stage)
        stage:character(shape, { mass = 80, x = 1 })
        local _, other = stage:character(shape, { mass = 40, x = -2 })
        stage:step(60)
        assert.near(0, plank.Transform.rz, 0.01)
        other.mass = 0
        stage:body(plank).angularDamping = 0
        stage:step(12)
        assert.near(-800 / (20 * 36.04 / 12 + 80) * 0.2, stage:body(plank)[stage.spin], 0.08)
      end)

      it("is thrown by a hit, keeping the momentum, and skids v²/2μg", function()
        local stage = newStage()
        stage:floor()
        local hero, controller = stage:character(shape, { mass = 60, grip = 0.5 })
        local ball = stage:ball { x = -3, y = 0.92, radius = 0.2, vx = 12, mass = 30, gravityScale = 0 }
        repeat
          stage:step()
        until stage:body(ball).vx < 5 or stage.world.tick > 60
        assert.near(360, 30 * stage:body(ball).vx + 60 * controller.knockX, 12)
        ball:destroy()
        stage:step(120)
        assert.near(4 ^ 2 / (2 * 5), hero.Transform.x, 0.15)
        assert.equal(0, controller.knockX)
      end)

      it("holds against a wall what is driven into it", function()
        local stage = newStage()
        stage:floor { friction = 0 }
        stage:wall { x = 1.5, y = 1, halfH = 1 }
        local hero = stage:character(shape, { mass = 60 })
        local crate =
          stage:box { x = -1, y = 0.7, halfH = 0.7, mass = 100, friction = 0, fixedRotation = true }
        crate:setConstantForce(1500, 0)
        stage:step(180)
        assert.near(0.68, hero.Transform.x, 1e-3)
        assert.near(0.68 - 0.8, crate.Transform.x, 0.02)
      end)
    end)
  end

  it("an impulse throws a character only if it has a mass", function()
    for mass, peak in pairs { [50] = 1.25, [0] = 0 } do
      local stage, top = newStage(), 0
      stage:floor()
      local hero = stage:character("capsule", { mass = mass })
      stage:step(2)
      hero:applyImpulse(100, 250)
      for _ = 1, 120 do
        stage:step()
        top = math.max(top, hero.Transform.y - 0.92)
      end
      assert.near(peak, top, 0.01)
      assert.near(mass > 0 and 2 + 0.2 or 0, hero.Transform.x, 0.05)
    end
  end)

  it("a top-down character is knocked back too", function()
    local stage = newStage { gravityY = 0 }
    local hero = stage:character("capsule", { mass = 50 })
    stage:ball { y = 4, vy = -6, mass = 50 }
    stage:step(240)
    assert.near(0.92 - 3 ^ 2 / 9.81, hero.Transform.y, 0.1)
  end)

  it("a weight that falls on a seesaw flings the character off its other end", function()
    local stage, top = newStage(), 0
    seesaw(stage)
    stage:floor { y = -1.7 }
    local hero = stage:character("capsule", { mass = 40, x = 2.5 })
    stage:box { x = -2.4, y = 6, mass = 300 }
    for _ = 1, 150 do
      stage:step()
      top = math.max(top, hero.Transform.y)
    end
    assert.is_true(top > 4)
  end)

  it("a bridge sags under it, and it walks across on the ground", function()
    local function cross(mass)
      local stage, planks = newStage(), {}
      for side = -1, 1, 2 do
        stage:wall { x = 8.1 * side, y = -0.5, halfW = 5 }
      end
      for i = 1, 13 do
        planks[i] = i <= 12
            and stage:box {
              x = i / 2 - 3.25,
              y = -0.05,
              halfW = 0.24,
              halfH = 0.05,
              mass = 4,
              linearDamping = 2,
            }
          or nil
        local a, b = planks[i] or planks[12], planks[i] and planks[i - 1]
        local joint =
          { type = "rope", entityA = a, entityB = b, length = 0.03, anchorAX = i == 13 and 0.24 or -0.24 }
        joint.anchorBX, joint.anchorBY = b and 0.24 or i == 1 and -3.01 or 3.01, b and 0 or -0.05
        stage:joint(joint)
      end
      local fields = { mass = mass, x = -4, speed = 2, autostepHeight = 0.3, snapToGroundDist = 0.3 }
      local hero, controller = stage:character("capsule", fields)
      stage:step(120)
      controller.moveX = 1
      local lowest, airborne = 0, 0
      for _ = 1, 300 do
        stage:step()
        lowest, airborne =
          math.min(lowest, planks[3].Transform.y), airborne + (controller.grounded and 0 or 1)
      end
      assert.is_true(hero.Transform.x > 4)
      return lowest, airborne
    end
    local loaded, airborne = cross(80)
    assert.is_true(loaded < cross(0) - 0.05)
    assert.equal(0, airborne)
  end)

  it("turnsWithGround turns it by as much as its ground, and else it keeps facing one way", function()
    for _, turns in ipairs { true, false } do
      local stage = newStage()
      local rate, angle = dimensions == 2 and 0.1 or 1, dimensions == 2 and "rz" or "ry"
      local disc = stage:box { bodyType = "kinematic", y = -0.5, halfW = 3, halfD = 3 }
      local hero = stage:character("box", { x = dimensions == 2 and 1 or 0, turnsWithGround = turns })
      stage:step(2)
      stage:body(disc)[dimensions == 2 and "angularVel" or "avy"] = rate
      stage:step(150)
      assert.near(turns and 2.5 * rate or 0, hero.Transform[angle], 1e-4)
      assert.equal(disc, hero:ground())
    end
  end)

  describe("crushed", function()
    local function scene(shape)
      local stage = newStage()
      stage:floor()
      return stage, stage:character(shape, { id = "hero" })
    end

    it("is heard once, by the character alone, as a press closes on it", function()
      for _, shape in ipairs { "capsule", "box" } do
        for _, speed in ipairs { 0.5, 20 } do
          local stage, hero, controller = scene(shape)
          local press =
            stage:box { id = "press", bodyType = "kinematic", y = 3, halfW = 2, halfD = 2, vy = -speed }
          local heard = {}
          for _, entity in ipairs { hero, press } do
            entity:on("crushed", function(self, other) table.insert(heard, self.id .. " by " .. other.id) end)
          end
          repeat
            assert.equal(press.Transform.y < 2.32, controller.isCrushed)
            stage:step()
          until press.Transform.y < 1.9
          stage:body(press).vy = 0
          stage:step(10)
          assert.same({ "hero by press" }, heard)
          assert.near(0.92, hero.Transform.y, 1e-3)
          press:destroy()
          stage:step()
          assert.is_false(controller.isCrushed)
        end
      end
    end)

    it("is heard between two movers, under a ceiling on a lift, and behind a crate", function()
      for _, build in ipairs {
        function(stage)
          for side = -1, 1, 2 do
            stage:box { bodyType = "kinematic", x = 2 * side, y = 1, halfH = 0.9, vx = -0.7 * side }
          end
        end,
        function(stage)
          stage:box { bodyType = "kinematic", y = -0.5, vy = 0.5 }
          stage:wall { y = 3, halfW = 3, halfD = 3 }
        end,
        -- Chipmunk leaves all of the overlap on the crate's far side.
        solver == "wide" and function(stage)
          stage:wall { x = 0.82, y = 1, halfH = 1 }
          stage:box { x = -1, y = 0.7, halfH = 0.7, fixedRotation = true }
          stage:box { bodyType = "kinematic", x = -2.1, y = 0.7, vx = 0.4 }
        end or nil,
      } do
        local stage = scene("capsule")
        build(stage)
        stage:step(120)
        assert.equal(1, stage:count("crushed"))
      end
    end)

    it("is not heard when it is only pushed along, or bears a load", function()
      local stage, hero = scene("box")
      stage:box { y = 4, halfW = 0.2, halfD = 0.2, mass = 50 }
      stage:step(90)
      stage:box { bodyType = "kinematic", x = -2, y = 1, vx = 15 }
      stage:step(60)
      assert.is_true(hero.Transform.x > 13)
      assert.equal(0, stage:count("crushed"))
    end)
  end)
end)
