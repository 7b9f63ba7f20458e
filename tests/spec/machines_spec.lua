-- Gears, pulleys, drag joints, twist limits and breakTorque, against closed forms.
local Stage = require "tests.spec.support.stage"

local function within(share, expected, actual) assert.near(expected, actual, math.abs(expected) * share) end

Stage.each(describe, function(newStage, dimensions)
  local roundness = dimensions == 2 and 1 / 2 or 2 / 5

  -- A disc or a ball on a hinge to the world, and its moment of inertia.
  local function cog(stage, x, radius, mass, hinge)
    local body = stage:ball { x = x, radius = radius, mass = mass, canSleep = false }
    hinge = hinge or {}
    hinge.type = "revolute"
    return body, body:add(stage.Joint, hinge), roundness * mass * radius ^ 2
  end

  describe("a gear", function()
    for _, ratio in ipairs { 1, 0.25, 3, -2 } do
      it(("of ratio %g keeps it under load for 100 turns, and passes the torque on"):format(ratio), function()
        local stage = newStage()
        local a, motor = cog(stage, 0, 0.5, 2, { motorEnabled = true, motorTargetVel = 20 })
        local b, brake = cog(stage, 2, 1, 3, { motorEnabled = true, motorMaxForce = 5 })
        local gear = stage:joint { type = "gear", entityA = a, entityB = b, ratio = ratio }
        stage:step(120)
        local early = ratio * motor.angle + brake.angle
        stage:step(1800)
        assert.is_true(motor.angle > 200 * math.pi)
        assert.near(0, early, 0.005)
        assert.near(early, ratio * motor.angle + brake.angle, 1e-4)
        assert.near(ratio * motor.angle + brake.angle, gear.angle, 1e-4)
        within(0.01, 5, gear.reactionTorque)
        within(0.01, 5 * math.abs(ratio), motor.reactionTorque)
      end)
    end

    it("adds B's inertia to A's by the square of its ratio", function()
      local stage = newStage()
      local a, _, own = cog(stage, 0, 0.5, 2, { motorEnabled = true, motorTargetVel = 99, motorMaxForce = 4 })
      local b, _, other = cog(stage, 2, 1, 3)
      stage:joint { type = "gear", entityA = a, entityB = b, ratio = 0.5 }
      stage:step(60)
      within(0.01, 4 / (own + other / 4), stage:body(a)[stage.spin])
      within(0.01, -2 / (own + other / 4), stage:body(b)[stage.spin])
    end)

    it("in a train multiplies the ratios, and lifts a weight on the last", function()
      local stage = newStage()
      local last = cog(stage, 0, 0.3, 1, { motorEnabled = true, motorTargetVel = 8 })
      for i = 1, 2 do
        local following = cog(stage, i, 0.3, 1)
        stage:joint { type = "gear", entityA = last, entityB = following, ratio = 0.5 }
        last = following
      end
      local arm = stage:box { x = 6, halfW = 1, halfH = 0.1, mass = 1 }
      local hinge = arm:add(stage.Joint, { type = "revolute", anchorAX = -1 })
      stage:joint { type = "gear", entityA = last, entityB = arm, ratio = -0.5 }
      stage:step(120)
      assert.near(2, hinge.angle, 0.02)
    end)

    it("follows a kinematic driver, and changes ratio with no jump", function()
      local stage = newStage()
      local driver = stage:ball { bodyType = "kinematic", spin = 3 }
      local b, hinge = cog(stage, 2, 1, 3)
      local gear = stage:joint { type = "gear", entityA = driver, entityB = b, ratio = 2 }
      stage:step(120)
      assert.near(-12, hinge.angle, 0.01)
      gear.ratio = -1
      stage:step(120)
      assert.near(-6, hinge.angle, 0.01)
    end)

    it("drives a wheel at over a turn in each substep", function()
      local stage = newStage()
      local a, b = cog(stage, 0, 0.5, 1, { motorEnabled = true, motorTargetVel = 25 }), cog(stage, 2, 0.05, 1)
      local gear = stage:joint { type = "gear", entityA = a, entityB = b, ratio = 37.3 }
      stage:step(300)
      within(0.001, -25 * 37.3, stage:body(b)[stage.spin])
      assert.near(0, gear.angle, 0.001)
    end)

    it("does not slip when a motor with no cap starts a heavy wheel, and a long train stays calm", function()
      for _, count in ipairs { 1, 60 } do
        local stage, gears = newStage(), {}
        local last = cog(stage, 0, 0.5, 1, { motorEnabled = true, motorTargetVel = 5 })
        for i = 1, count do
          local following = cog(stage, 2 * i, 0.5, count == 1 and 100 or 1)
          gears[i], last = stage:joint { type = "gear", entityA = last, entityB = following }, following
        end
        for _ = 1, 600 do
          stage:step()
          assert.near(0, gears[1].angle, 0.03)
        end
        within(0.05, 5, math.abs(stage:body(last)[stage.spin]))
      end
    end)

    it("to the world holds A still", function()
      local stage = newStage()
      local a, hinge = cog(stage, 3, 0.5, 2, { motorEnabled = true, motorTargetVel = 9, motorMaxForce = 1 })
      stage:joint { type = "gear", entityA = a, ratio = 2 }
      stage:step(120)
      assert.near(0, hinge.angle, 0.005)
    end)

    if dimensions == 3 then
      it("turns a corner, by a turned body or by an axle", function()
        for _, axle in ipairs { false, true } do
          local stage = newStage()
          local a = cog(stage, 0, 0.5, 2, { motorEnabled = true, motorTargetVel = 5 })
          local b = stage:ball { x = 2, ry = axle and 0 or math.pi / 2, mass = 1 }
          local hinge = b:add("Joint3D", { type = "revolute", axisX = axle and 1 or 0 })
          stage:joint { type = "gear", entityA = a, entityB = b, ratio = 2, axleX = axle and 1 or 0 }
          stage:step(180)
          assert.near(-30, hinge.angle, 0.02)
          within(0.01, -10, b.RigidBody3D.avx)
        end
      end)

      it("keeps its ratio while its axes swing all the way round", function()
        local stage = newStage()
        local base, hinges, cogs = stage:box { bodyType = "kinematic", avy = 1 }, {}, {}
        for i = 1, 2 do
          cogs[i] = stage:ball { x = 4 * i - 6, mass = 1 }
          hinges[i] =
            stage:joint { type = "revolute", entityA = base, entityB = cogs[i], anchorAX = 4 * i - 6 }
        end
        hinges[1].motorEnabled, hinges[1].motorTargetVel = true, 2
        stage:joint { type = "gear", entityA = cogs[1], entityB = cogs[2], ratio = 2 }
        stage:step(600)
        within(0.02, 20, hinges[1].angle)
        assert.near(-2 * hinges[1].angle, hinges[2].angle, 0.1)
      end)
    end
  end)

  describe("a pulley", function()
    local function atwood(massA, massB, ratio)
      local stage = newStage()
      local a, b =
        stage:ball { x = -1, mass = massA, radius = 0.1 }, stage:ball { x = 1, mass = massB, radius = 0.1 }
      local fields = { type = "pulley", entityA = a, entityB = b, ratio = ratio }
      fields.groundAX, fields.groundAY, fields.groundBX, fields.groundBY = -1, 5, 1, 5
      return stage, a, b, stage:joint(fields)
    end

    it("is Atwood's machine, at any ratio", function()
      for _, case in ipairs { { 3, 1, 1 }, { 1, 1.2, 1 }, { 2, 1, 2 }, { 1, 3, 0.5 }, { 1, 100, 1 } } do
        local massA, massB, ratio = unpack(case)
        local stage, a, b, pulley = atwood(massA, massB, ratio)
        stage:step(30)
        local fall = 10 * (massA - massB / ratio) / (massA + massB / ratio ^ 2)
        within(0.01, -fall / 2, stage:body(a).vy)
        within(0.01, fall / ratio / 2, stage:body(b).vy)
        within(0.01, ratio * massA * (10 - fall), pulley.reactionForce)
        assert.near(5 + 5 * ratio, pulley.length, 1e-9)
        assert.near(0, a.Transform.y + ratio * b.Transform.y, 0.005)
      end
    end)

    it("balances a load of ratio times the weight, and is a winch", function()
      local stage, a, b, pulley = atwood(1, 3, 3)
      stage:settle(a, b)
      assert.near(0, a.Transform.y, 0.01)
      stage:body(a).bodyType = "static"
      for _ = 1, 100 do
        pulley.length = pulley.length - 0.03
        stage:step()
      end
      stage:settle(b)
      assert.near(1, b.Transform.y, 0.03)
    end)

    it("goes slack, and never pushes", function()
      local stage, a, b, pulley = atwood(1, 1, 1)
      stage:body(a).vy, stage:body(b).vy = 6, 2
      stage:step(20)
      within(0.01, 2 - 10 / 3, stage:body(b).vy)
      assert.equal(0, pulley.reactionForce)
      assert.near(10 - a.Transform.y - b.Transform.y, pulley.travel, 1e-6)
    end)

    it("comes to rest with the lighter load at its wheel", function()
      local stage, a, b = atwood(3, 1, 1)
      stage:step(300)
      stage:settle(a, b)
      assert.near(-5, a.Transform.y, 0.05)
      assert.near(5, b.Transform.y, 0.05)
    end)

    it("draws a cart along a rail, round a corner", function()
      local stage = newStage()
      local cart, weight = stage:box { x = -9, mass = 3 }, stage:box { y = -1, mass = 1 }
      cart:add(stage.Joint, { type = "prismatic" })
      stage:joint { type = "pulley", entityA = cart, entityB = weight }
      stage:step(60)
      within(0.01, 2.5, stage:body(cart).vx)
    end)

    it("with the world as B is a rope from A's ground", function()
      local stage = newStage()
      local weight = stage:box { x = 2, mass = 1 }
      local pulley =
        stage:joint { type = "pulley", entityA = weight, groundAX = 2, groundAY = 3, groundBY = 1, ratio = 2 }
      stage:settle(weight)
      assert.near(5, pulley.length, 1e-9)
      assert.near(0, weight.Transform.y, 0.01)
    end)
  end)

  describe("a drag joint", function()
    it("holds a body where it is, and then takes it to the target with no sag, whatever its mass", function()
      for _, mass in ipairs { 0.01, 1, 5000 } do
        local stage = newStage()
        local box = stage:box { x = 3, y = 2, mass = mass }
        local drag = box:add(stage.Joint, { type = "drag" })
        stage:settle(box)
        assert.near(2, box.Transform.y, 0.002)
        within(0.01, 10 * mass, drag.reactionForce)
        drag.targetX = -4
        for _ = 1, 40 do
          stage:step()
          assert.is_true(box.Transform.x > -4.01)
        end
        assert.near(-4, box.Transform.x, 0.002)
        assert.near(2, box.Transform.y, 0.002)
      end
    end)

    it("uses motorMaxForce alike in every direction, and does not overshoot", function()
      for _, way in ipairs { { 1, 0 }, { 0.6, -0.8 } } do
        local stage = newStage { gravityY = 0 }
        local box = stage:box { mass = 2 }
        local drag = box:add(
          stage.Joint,
          { type = "drag", targetX = 20 * way[1], targetY = 20 * way[2], motorMaxForce = 8 }
        )
        stage:step(60)
        within(0.01, 4 * way[1], stage:body(box).vx)
        assert.near(4 * way[2], stage:body(box).vy, 0.04)
        within(0.01, 8, drag.reactionForce)
        for _ = 1, 480 do
          stage:step()
          assert.is_true(box.Transform.x < 20.01 * way[1])
        end
        assert.near(0, drag.travel, 0.002)
      end
    end)

    it("lets a body hang by its anchor, and cannot lift more than its force", function()
      local stage = newStage()
      local box = stage:box { mass = 1, angularDamping = 5 }
      local drag =
        box:add(stage.Joint, { type = "drag", anchorAX = 0.5, targetX = 1, targetY = 1, motorMaxForce = 50 })
      stage:step(480)
      assert.near(1, box.Transform.x, 0.01)
      assert.near(0.5, box.Transform.y, 0.01)
      drag.motorMaxForce = 6
      stage:step(30)
      within(0.02, -2, stage:body(box).vy)
    end)

    it("throws what it lets go of", function()
      local stage = newStage { gravityY = 0 }
      local box = stage:box()
      local drag = box:add(stage.Joint, { type = "drag", targetX = 0 })
      for tick = 1, 60 do
        drag.targetX = tick / 20
        stage:step()
      end
      box:remove(stage.Joint)
      stage:step(10)
      within(0.3, 3, stage:body(box).vx)
    end)

    it("is stopped by a wall, with no cap given", function()
      local stage = newStage { gravityY = 0 }
      stage:wall { x = 2, halfW = 0.1, halfH = 9, halfD = 9 }
      local box = stage:box()
      box:add(stage.Joint, { type = "drag", targetX = 4 })
      stage:step(180)
      assert.near(1.4, box.Transform.x, 0.05)
    end)
  end)

  it("a weld breaks when its torque passes breakTorque", function()
    local stage = newStage()
    local shelf = stage:box { x = 5, halfW = 1, halfH = 0.1, mass = 1.8 }
    local weld = shelf:add(stage.Joint, { type = "fixed", anchorAX = -1, breakTorque = 25 })
    stage:settle(shelf)
    within(0.01, 18, weld.reactionTorque)
    assert.is_false(weld.isBroken)
    stage:body(shelf).mass = 2.6
    stage:step(60)
    assert.same({ true, 1 }, { weld.isBroken, stage:count("jointBreak") })
    assert.is_true(shelf.Transform.y < -2)
  end)

  if dimensions == 3 then
    describe("twist limits", function()
      local function socket(fields, physics)
        local stage = newStage(physics)
        local limb = stage:ball { y = -1, mass = 1, linearDamping = 2, angularDamping = 2 }
        fields.type, fields.anchorAY = "spherical", 1
        return stage, limb, limb:add("Joint3D", fields)
      end

      it("stop a torque either way, and a motor with no cap", function()
        local stage, limb, joint = socket { twistMin = -0.4, twistMax = 2.9 }
        for _, case in ipairs { { 3, 2.9 }, { -3, -0.4 } } do
          for _ = 1, 120 do
            limb:applyTorque(0, case[1], 0)
            stage:step()
          end
          assert.near(case[2], joint.twist, 0.01)
          within(0.02, 3, joint.reactionTorque)
        end
        assert.near(-0.4, limb.Transform.ry, 0.01)
        joint.motorEnabled, joint.motorTargetVel = true, 6
        stage:settle(limb)
        assert.near(2.9, joint.twist, 0.01)
      end)

      it("hold in a wide swing, which they leave free", function()
        local stage, limb, joint = socket(
          { twistMin = -0.2, twistMax = 0.2 },
          { gravityX = 8, gravityY = 3, gravityZ = 6 }
        )
        limb.RigidBody3D.avy = 15
        for _ = 1, 600 do
          stage:step()
          assert.is_true(math.abs(joint.twist) < 0.22)
        end
        assert.near(math.atan2(10, -3), joint.angle, 0.02)
      end)

      it("are off unless given, also when the swing is limited", function()
        local stage, limb = socket { limitsEnabled = true, limitMax = 0.5 }
        limb.RigidBody3D.angularDamping, limb.RigidBody3D.avy = 0, 10
        stage:step(120)
        assert.is_true(limb.RigidBody3D.avy > 7)
      end)
    end)
  end
end)
