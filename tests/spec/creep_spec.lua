-- Nothing drifts where nothing pushes it.
local Stage = require "tests.spec.support.stage"

Stage.each(describe, function(newStage, dimensions)
  if dimensions == 3 then
    it("a crate stays in its place on a turntable", function()
      local stage = newStage()
      stage:box {
        bodyType = "kinematic",
        avy = 2,
        shape = "cylinder",
        radius = 4,
        halfHeight = 0.1,
        friction = 1,
      }
      local at = stage:box({
        x = 0.5,
        y = 0.3,
        vz = -1,
        avy = 2,
        halfW = 0.2,
        halfH = 0.2,
        halfD = 0.2,
        friction = 1,
      }).Transform
      stage:step(3600)
      assert.near(0.5, math.sqrt(at.x ^ 2 + at.z ^ 2), 0.03)
    end)
  end

  it("a crate stays in its place on the level car of a Ferris wheel", function()
    local stage = newStage()
    local car = stage:box { bodyType = "kinematic", x = 0.5, halfW = 2, halfH = 0.1, halfD = 2, friction = 1 }
    local crate = stage:box { x = 0.5, y = 0.3, vy = 1, halfW = 0.2, halfH = 0.2, halfD = 0.2, friction = 1 }
    for tick = 1, 3600 do
      car.Transform.x, car.Transform.y = 0.5 * math.cos(tick / 30), 0.5 * math.sin(tick / 30)
      stage:step()
    end
    assert.near(car.Transform.x, crate.Transform.x, 0.03)
  end)

  it("a table that lands level stays put", function()
    for height = 2, 6, 0.5 do
      local stage = newStage()
      stage:floor()
      local top = stage:box { y = height, halfW = 0.6, halfH = 0.1, halfD = 0.4 }
      for leg = 1, dimensions == 2 and 2 or 4 do
        stage:wall {
          parent = top,
          x = leg % 2 == 0 and 0.45 or -0.45,
          y = -0.45,
          z = leg > 2 and 0.3 or -0.3,
          halfW = 0.1,
          halfH = 0.35,
          halfD = 0.1,
          restitution = 0.3,
        }
      end
      stage:step(300)
      assert.near(0, top.Transform.x, 0.005)
      assert.near(0, top.Transform.z, 0.005)
      assert.near(0.8, top.Transform.y, 0.005)
    end
  end)

  -- It is 2 m from the axis, so it is pressed to the wall by 18 m/s².
  it("a crate stays in its place on the wall of a spinning drum", function()
    local stage = newStage { gravityY = 0 }
    local drum = stage.world:spawn { [stage.RigidBody] = { bodyType = "kinematic", [stage.spin] = 3 } }
    stage:wall { parent = drum, y = -2.3, halfW = 2, halfH = 0.1, friction = 1 }
    local at = stage:box({
      x = 0.5,
      y = -2,
      vx = 6,
      vy = 1.5,
      spin = 3,
      halfW = 0.2,
      halfH = 0.2,
      halfD = 0.2,
      friction = 1,
    }).Transform
    stage:step(3600)
    local turn = 3 * 60
    assert.near(0.5, at.x * math.cos(turn) + at.y * math.sin(turn), 0.03)
    assert.near(-2, at.y * math.cos(turn) - at.x * math.sin(turn), 0.03)
  end)
end, { "wide" })
