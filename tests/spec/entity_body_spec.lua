-- entity:velocity(), entity.body, and contacts by body.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"

Stage.each(describe, function(newStage, dimensions)
  local function assertVelocity(x, y, entity)
    local found = { entity:velocity() }
    assert.equal(dimensions, #found)
    assert.near(x, found[1], 1e-3)
    assert.near(y, found[2], 1e-3)
  end

  it("a kinematic body that is moved by its Transform has a velocity until it stops", function()
    local stage = newStage()
    local lift = stage:box { bodyType = "kinematic" }
    for _ = 1, 10 do
      lift.Transform.x = lift.Transform.x + 0.05
      stage:step()
    end
    assert.near(3, (lift:velocity()), 1e-9)
    stage:step()
    assertVelocity(0, 0, lift)
    lift:teleport(50, 0)
    stage:step()
    assertVelocity(0, 0, lift)
  end)

  it("a dynamic body's is what it travelled, and a collider's that of its spot", function()
    local stage = newStage()
    local ball, wall = stage:ball { vx = 2 }, stage:wall { y = 50 }
    local wheel = stage:box { x = 30, bodyType = "kinematic", spin = 0.01 }
    local rim = stage:wall { parent = wheel, x = 5 }
    stage:step(9)
    local y = ball.Transform.y
    stage:step()
    assertVelocity(2, (ball.Transform.y - y) * 60, ball)
    assertVelocity(0, 0.05, rim)
    assertVelocity(0, 0, wall)
    scratch.fails(function() stage.world:spawn({}):velocity() end, "velocity needs a body")
  end)

  it("a character's counts its platform, its moves and the wall in its way", function()
    local stage = newStage()
    local platform = stage:floor { bodyType = "kinematic" }
    local hero, controller = stage:character("capsule")
    stage:step(2)
    stage:body(platform).vx, controller.moveX = 2, 1
    hero:move(0.1, 0)
    stage:step()
    assertVelocity(2 + 5 + 6, 0, hero)
    stage:wall { x = 2, y = 1 }
    stage:step(30)
    hero:resize(0.2)
    stage:step()
    assertVelocity(0, 0, hero)
    hero:teleport(-9, 0.52)
    stage:step()
    assertVelocity(5, 0, hero)
  end)

  it("a collider knows its body, and touching can list bodies once each", function()
    local stage = newStage()
    local floor = stage:floor()
    local bench = stage:box { id = "bench", y = 1.1, halfW = 2, halfH = 0.1 }
    local left = stage:wall { id = "left", parent = bench, x = -1, y = -0.6 }
    stage:wall { id = "right", parent = bench, x = 1, y = -0.6 }
    stage:step(10)
    assert.is_true(left.body == bench and bench.body == bench and floor.body == nil)
    assert.same({ "left", "right" }, scratch.ids(floor:touching()))
    assert.same({ "bench" }, scratch.ids(floor:touching { bodies = true }))
    assert.same({ "floor" }, scratch.ids(bench:touching { bodies = true }))
    left.parent = nil
    assert.is_nil(left.body)
    scratch.fails(function() floor:touching { body = true } end, "touching", "bodies")
    scratch.fails(function() floor.body = bench end, "read-only")
  end)
end)
