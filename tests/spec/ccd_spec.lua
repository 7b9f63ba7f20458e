local Stage = require "tests.spec.support.stage"

Stage.each(describe, function(newStage, dimensions)
  local function pinball(ccd)
    local stage = newStage { gravityY = 0 }
    local hard = { restitution = 1, friction = 0, halfW = 2.1, halfH = 2.1, halfD = 2.1 }
    for _, axis in ipairs { { "x", "halfW" }, { "y", "halfH" }, dimensions == 3 and { "z", "halfD" } or nil } do
      for side = -1, 1, 2 do
        local wall = stage:wall(hard)
        wall.Transform[axis[1]], stage:collider(wall)[axis[2]] = 2.05 * side, 0.05
      end
    end
    local paddle =
      stage:box { id = "paddle", bodyType = "kinematic", x = 1, halfW = 0.05, restitution = 1, friction = 0 }
    stage.world:system { update = function(world) paddle.Transform.y = 1.2 * math.sin(world.tick / 30) end }
    local vz = dimensions == 3 and 28 or 0
    local speed = math.sqrt(100 ^ 2 - vz ^ 2)
    return stage,
      stage:ball {
        radius = 0.05,
        vx = 0.8 * speed,
        vy = 0.6 * speed,
        vz = vz,
        restitution = 1,
        friction = 0,
        ccd = ccd,
      }
  end

  local function isInside(ball)
    local t = ball.Transform
    return math.max(math.abs(t.x), math.abs(t.y), math.abs(t.z)) < 2
  end

  it("a fast ball never escapes, keeps its bounce, and reports its hits", function()
    local stage, ball = pinball(true)
    local hits, body = { paddle = 0, wall = 0 }, stage:body(ball)
    local function speed()
      return math.sqrt(body.vx ^ 2 + body.vy ^ 2 + (dimensions == 3 and body.vz ^ 2 or 0))
    end
    ball:on("collisionEnter", function(_, other)
      local what = other.id == "paddle" and "paddle" or "wall"
      hits[what] = hits[what] + 1
    end)
    for _ = 1, 10000 do
      local before = speed()
      stage:step()
      assert.is_true(isInside(ball))
      -- The paddle moves at up to 2.4, and may add or take twice that in each of four substeps.
      assert.near(before, speed(), ball:touching()[1] and 8 * 2.4 or 1e-3)
    end
    assert.is_true(hits.wall > 2000 and hits.paddle > 10)
  end)

  it("between walls alone it keeps its speed", function()
    local stage, ball = pinball(true)
    stage.world:find("paddle"):remove(stage.Collider)
    stage:step(10000)
    local body = stage:body(ball)
    assert.near(100, math.sqrt(body.vx ^ 2 + body.vy ^ 2 + (dimensions == 3 and body.vz ^ 2 or 0)), 1)
  end)

  it("static walls hold it without ccd", function()
    local stage, ball = pinball(false)
    stage.world:find("paddle"):remove(stage.Collider)
    stage:step(600)
    assert.is_true(isInside(ball))
  end)

  it("a bullet gives a thin dynamic body its momentum, from any distance", function()
    for x = -5, -3.3, 0.17 do
      local stage = newStage { gravityY = 0 }
      local plate = stage:box { halfW = 0.02, mass = 9 }
      local bullet = stage:ball { x = x, radius = 0.02, vx = 200, mass = 1, ccd = true }
      stage:step(10)
      assert.near(20, stage:body(plate).vx, 0.1)
      assert.is_true(bullet.Transform.x < plate.Transform.x)
      assert.near(200, stage.world:events("collisionEnter")[1].speed, 0.01)
    end
  end)

  it("two bullets meet head on, and a fast kinematic blade hits one that stands still", function()
    local stage = newStage { gravityY = 0 }
    local left = stage:ball { x = -3, radius = 0.03, vx = 150, ccd = true }
    local right = stage:ball { x = 3.3, radius = 0.03, vx = -150, ccd = true }
    local target = stage:ball { y = 9, radius = 0.03, ccd = true, canSleep = false }
    local blade = stage:box { bodyType = "kinematic", x = -3.1, y = 9, halfW = 0.02, vx = 120 }
    stage:step(5)
    assert.is_true(left.Transform.x < right.Transform.x and target.Transform.x > blade.Transform.x)
  end)

  it("a bullet that glances off one wall is stopped by a thin one that was not on its course", function()
    local stage = newStage { gravityY = 0 }
    stage:floor { friction = 0, frictionCombine = "min" }
    stage:wall(
      dimensions == 2 and { x = 2, shape = "polyline", points = { 0, 0, 0, 3 } }
        or { x = 2, shape = "trimesh", points = { 0, 0, -5, 0, 0, 5, 0, 5, 0 } }
    )
    local bullet = stage:ball { y = 0.3, radius = 0.05, vx = 300, vy = -300, ccd = true }
    stage:step(10)
    assert.is_true(bullet.Transform.x > 1.8 and bullet.Transform.x < 1.96)
  end)

  it("a bullet that crosses a sensor within a tick enters it, and leaves it in the next", function()
    for _, bulletSenses in ipairs { false, true } do
      local stage = newStage { gravityY = 0 }
      stage:wall { x = 2.5, halfW = 0.05, isSensor = not bulletSenses }
      stage:ball { radius = 0.05, vx = 100, ccd = true, isSensor = bulletSenses }
      stage:step(5)
      local enter, exit = unpack(stage.world:events())
      assert.same(
        { 2, "sensorEnter", 2, "sensorExit", 3 },
        { #stage.world:events(), enter.type, enter.tick, exit.type, exit.tick }
      )
      assert.near(100, enter.speed, 1e-6)
    end
  end)

  it("ccd does not disturb a body that rolls along the floor", function()
    local stage = newStage()
    stage:floor { friction = 0, frictionCombine = "min" }
    local ball = stage:ball { x = -40, y = 0.5, vx = 40, ccd = true }
    stage:step(60)
    assert.near(0, ball.Transform.x, 0.01)
  end)
end)
