-- Offsets, and the values of a collider's fields that a designer would try first.
local Stage = require "tests.spec.support.stage"
local authoring = require "tumble.ffi.authoring"

Stage.each(describe, function(newStage, dimensions)
  describe("an offset", function()
    it("moves the shape for contacts and rays, and takes effect when it is written", function()
      local stage = newStage()
      stage:floor()
      local box = stage:box { y = 4, offsetX = 3, offsetY = -2 }
      stage:settle(box)
      assert.near(2.5, box.Transform.y, 0.01)
      assert.near(0, box.Transform.x, 0.01)
      assert.equal(box, stage:query("raycast", { 3, 9, 0 }, { 0, -1, 0 }).entity)
      stage:collider(box).offsetY = 1
      stage:settle(box)
      assert.near(-0.5, box.Transform.y, 0.01)
    end)

    it("moves the centre of mass", function()
      local stage = newStage { gravityY = 0 }
      local ball = stage:ball { offsetX = 2, spin = math.pi }
      stage:step(60)
      assert.near(4, ball.Transform.x, 0.01)
    end)

    it("turns, scales and mirrors with the entity, as it is simulated and as it is drawn", function()
      local stage = newStage()
      local wall = stage:wall { rz = math.pi / 2, sx = -2, offsetX = 3 }
      wall:add("Renderable" .. dimensions .. "D")
      assert.near(5, stage:query("raycast", { 0, 0, 0 }, { 0, -1, 0 }).distance, 1e-6)
      local extent = authoring.extent(wall, dimensions)
      assert.near(-7, extent.low.y, 1e-6)
      assert.near(-5, extent.high.y, 1e-6)
    end)

    it("moves the shape of a query", function()
      local stage = newStage()
      local wall = stage:wall { x = 5 }
      local shape = { shape = stage.round, radius = 0.1, offsetX = 5 }
      assert.same({ wall }, stage:query("overlap", shape, { 0, 0, 0 }))
    end)

    it("lets a character's origin be at its feet", function()
      local stage = newStage()
      stage:floor()
      local hero, controller = stage:character("capsule", { offsetY = 0.9 })
      controller.moveX = 1
      stage:step(60)
      assert.near(0.02, hero.Transform.y, 0.01)
      assert.is_true(hero.Transform.x > 4)
    end)
  end)

  it("a collider with no layer and no bits collides, unless its mask is 0", function()
    local stage = newStage()
    stage:floor()
    local box = stage:box { y = 1, physicsLayer = "" }
    local ghost = stage:box { x = 3, y = 1, physicsLayer = "", collisionMask = 0 }
    stage:step(90)
    assert.near(0.5, box.Transform.y, 0.01)
    assert.is_true(ghost.Transform.y < -5)
  end)

  it("a size may be 0 only while the shape does not use it", function()
    local stage = newStage()
    stage:floor()
    local box, ball =
      stage:box { y = 1, radius = 0 }, stage:ball { x = 3, y = 1, halfW = 0, halfH = 0, halfD = 0 }
    stage:settle(box, ball)
    assert.near(0.5, box.Transform.y, 0.01)
    assert.near(0.5, ball.Transform.y, 0.01)
    local collider = stage:collider(box)
    assert.error_matches(
      function() collider.shape = stage.round end,
      "radius: must be .* not 0, for a " .. stage.round
    )
    assert.error_matches(function() collider.halfH = 0 end, "halfH: must be .* not 0, for a box")
    assert.same({ "box", 0.5 }, { collider.shape, collider.halfH })
    assert.error_matches(function() stage:ball { radius = 0 } end, "radius: must be .* not 0")
    assert.error_matches(
      function() stage.world:spawn({}):add(stage.Collider, { halfW = 0 }) end,
      "halfW: must be"
    )
  end)
end, { "wide" })
