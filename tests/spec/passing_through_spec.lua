-- What should be hit is hit, at default settings, and what is narrowly missed is not.
local Stage = require "tests.spec.support.stage"
local never = require("tests.spec.support.tries").never

Stage.each(describe, function(newStage, dimensions, solver)
  local function weightless(options) return newStage({ gravityY = 0 }, options) end

  describe("static geometry stops", function()
    -- Each wall is as near to the other's contact as a neighbour across a seam would be.
    it("a bead that is pressed into a corner", function()
      local stage = newStage { gravityX = 10 }
      stage:floor()
      stage:wall { x = 0.5, y = 1, halfH = 2 }
      local bead = stage:ball({ x = -0.01, y = 0.01, radius = 0.003 }).Transform
      stage:step(120)
      assert.near(-0.003, bead.x, 0.0005)
      assert.near(0.003, bead.y, 0.0005)
    end)

    it("a toppling pole, on a floor with no thickness", function()
      never(20, function(k)
        local stage = newStage()
        stage:wall(
          dimensions == 2 and { shape = "polyline", points = { -20, 0, 20, 0 } }
            or { shape = "heightfield", halfW = 20, halfD = 20, heights = { { 0, 0 }, { 0, 0 } } }
        )
        local pole = stage:box {
          x = 4,
          y = 2.2,
          z = 6,
          rx = dimensions == 3 and k * 0.04 or 0,
          rz = k * 0.03,
          shape = dimensions == 2 and "capsule" or "cylinder",
          radius = 0.05,
          halfHeight = 1.5,
        }
        stage:step(300)
        return math.abs(pole.Transform.y - 0.05) > 0.005
      end)
    end)

    it("a box that has fallen a long way", function()
      never(20, function(k)
        local stage = newStage()
        stage:floor { y = -40 - k * 0.03, halfW = 5, halfH = 0.08, halfD = 5 }
        local box = stage:box { halfW = 0.08, halfH = 0.08, halfD = 0.08 }
        stage:step(400)
        return box.Transform.y < -42
      end)
    end)

    it("a ball at 30 ticks a second", function()
      never(20, function(k)
        local stage = weightless { tickRate = 30 }
        stage:wall { x = 4 + k * 0.025, halfW = 0.08, halfH = 2, halfD = 2 }
        local ball = stage:ball { radius = 0.04, vx = 15 }
        stage:step(30)
        return ball.Transform.x > 4.6
      end)
    end)

    it("a body that a rope reels against it", function()
      local stage = weightless()
      stage:wall { x = 1, halfW = 0.16, halfH = 4, halfD = 4 }
      local body = stage:ball { radius = 0.12, mass = 2 }
      local rope = stage:joint { type = "rope", entityA = body, anchorBX = 3, length = 3 }
      for _ = 1, 200 do
        rope.length = math.max(0.24, rope.length - 0.02)
        stage:step()
      end
      assert.near(0.72, body.Transform.x, 0.03)
    end)
  end)

  describe("a ball with ccd", function()
    -- Its speed round the origin, in the way that a bat at `angle` swings.
    local function speedRound(body, angle) return body.vy * math.cos(angle) - body.vx * math.sin(angle) end
    local function tee(stage, angle)
      return stage:ball {
        x = 0.85 * math.cos(angle),
        y = 0.85 * math.sin(angle),
        radius = 0.08,
        mass = 0.1,
        ccd = true,
      }
    end

    it("is hit by a swinging bat", function()
      never(20, function(k)
        local stage, angle = weightless(), 0.8 + k * 0.07
        stage:box { bodyType = "kinematic", spin = 20, halfW = 1, halfH = 0.05 }
        local ball = tee(stage, angle)
        stage:step(math.ceil((angle + 0.3) * 3) + 1)
        return speedRound(stage:body(ball), angle) < 8.5
      end)
    end)

    it("is hit by a bat that a motor starts within the tick", function()
      never(20, function(k)
        local stage, angle = weightless(), 0.3 + k * 0.03
        local bat = stage:box { halfW = 1, halfH = 0.05, mass = 10 }
        local hinge = stage:joint { type = "revolute", entityA = bat }
        local ball = tee(stage, angle)
        stage:step(k % 2 == 0 and 1 or 60)
        hinge.motorEnabled, hinge.motorTargetVel = true, 70
        stage:step()
        return speedRound(stage:body(ball), angle) < 0.5 * 70 * 0.85
      end)
    end)

    it("stays on its side of a thin wall that comes at it", function()
      for _, bodyType in ipairs { "kinematic", "dynamic" } do
        never(20, function(k)
          local stage = weightless()
          local wall =
            stage:box { bodyType = bodyType, x = 4 + k * 0.09, vx = -k * 3, halfW = 0.01, mass = 1000 }
          local ball = stage:ball { radius = 0.03, vx = 60, mass = 0.1, ccd = true }
          stage:step(10)
          return ball.Transform.x > wall.Transform.x or math.abs(stage:body(ball).vx + k * 3) > 0.1
        end)
      end
    end)

    it("that a hit sets moving within the tick is stopped by a thin moving wall", function()
      never(20, function(k)
        local stage = weightless()
        local hard = { radius = 0.05, mass = 1, restitution = 1, ccd = true }
        local ball = stage:ball(hard)
        hard.x, hard.vx = -0.1 - k * 0.04, 150
        stage:ball(hard)
        local wall = stage:box { bodyType = "kinematic", x = 0.6, vy = 0.5, halfW = 0.01, halfH = 3 }
        stage:step(5)
        return ball.Transform.x > wall.Transform.x or stage:count("collisionEnter") < 2
      end)
    end)
  end)

  it("a near miss makes no deflection and no event", function()
    for _, speed in ipairs { 3, 12, 90 } do
      never(40, function(k)
        local stage = weightless()
        stage:wall { x = 3, halfW = 0.08, halfH = 0.08, halfD = 0.08 }
        local ball = stage:ball { x = k * 0.0053 * speed / 3, y = 0.13, radius = 0.04, vx = speed }
        stage:step(70)
        return stage:count("collisionEnter") > 0 or math.abs(stage:body(ball).vy) > 0.01
      end)
    end
  end)

  it("nor does a turned box that clears another's corner by two millimetres, at any speed", function()
    local function height(angle) return 0.3 * math.abs(math.sin(angle)) + 0.2 * math.abs(math.cos(angle)) end
    never(300, function(k)
      local stage, speed, below, above = weightless(), 0.3 * 1.013 ^ k, k % 3 * k, k % 4 * 0.7 * k
      stage:wall { rz = below, halfW = 0.3, halfH = 0.2 }
      local y = height(below) + height(above) + 0.002
      local box = stage:box { x = -0.8, y = y, rz = above, halfW = 0.3, halfH = 0.2, vx = speed }
      stage:step(math.ceil(1.6 / speed * 60))
      return stage:count("collisionEnter") > 0 or math.abs(stage:body(box).vy) > 1e-6
    end)
  end)

  if solver == "library" then return end

  it("a bounce keeps the rest of its tick", function()
    for _, speed in ipairs { 3, 20, 300 } do
      for _, restitution in ipairs { 0.5, 1 } do
        never(20, function(k)
          local stage, gap = weightless(), speed * (3 + k / 21) / 60
          stage:wall { x = gap + 0.15, halfW = 0.05, restitution = restitution }
          local ball = stage:ball { radius = 0.1, vx = speed, restitution = restitution, ccd = k % 2 == 0 }
          stage:step(6)
          return math.abs(ball.Transform.x - (gap - restitution * (speed / 10 - gap))) > 0.005
        end)
      end
    end
  end)
end)
