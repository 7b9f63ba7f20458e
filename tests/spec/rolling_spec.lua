local Stage = require "tests.spec.support.stage"

Stage.each(describe, function(newStage, dimensions)
  -- Rolling along X with no slip.
  local function roller(stage, radius, speed, fields)
    fields.y, fields.radius, fields.vx, fields.spin = radius, radius, speed, -speed / radius
    return fields.shape and stage:box(fields) or stage:ball(fields)
  end

  describe("rolling resistance", function()
    it("stops a ball after v² / 2μg, whatever its size and mass", function()
      for _, case in ipairs { { 0.5, 3, 0.1, 1 }, { 0.03, 1, 0.02, 0.17 }, { 2, 8, 0.2, 500 } } do
        local radius, speed, resistance, mass = unpack(case)
        local stage, distance = newStage(), speed ^ 2 / (2 * resistance * 10)
        stage:floor()
        local ball = roller(stage, radius, speed, { rollingResistance = resistance, mass = mass })
        stage:settle(ball)
        assert.near(distance, ball.Transform.x, 0.02 * distance)
      end
    end)

    it("is the larger of the ball's and the floor's", function()
      local stage = newStage()
      stage:floor { rollingResistance = 0.1 }
      local ball = roller(stage, 0.2, 3, { rollingResistance = 0.02 })
      stage:settle(ball)
      assert.near(4.5, ball.Transform.x, 0.09)
    end)

    it("is none by default", function()
      local stage = newStage()
      stage:floor()
      local ball = roller(stage, 0.2, 3, {})
      stage:step(600)
      assert.near(3, stage:body(ball).vx, 0.01)
    end)

    it("holds a ball on a slope that is gentle enough", function()
      for slope, holds in pairs { [0.05] = true, [0.2] = false } do
        local stage = newStage { gravityX = 10 * slope }
        stage:floor()
        local ball = roller(stage, 0.2, 0, { rollingResistance = 0.1 })
        stage:step(180)
        assert.equal(holds, ball.Transform.x < 0.01)
      end
    end)

    for _, shape in ipairs(dimensions == 3 and { "cylinder", "capsule" } or {}) do
      it("stops a " .. shape .. " as far on", function()
        local stage = newStage()
        stage:floor()
        local log = roller(
          stage,
          0.3,
          3,
          { shape = shape, rx = math.pi / 2, halfHeight = 0.6, rollingResistance = 0.1 }
        )
        stage:settle(log)
        assert.near(4.5, log.Transform.x, 0.09)
      end)
    end
  end)
end)
