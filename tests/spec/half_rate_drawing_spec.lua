-- What moves in every second tick is drawn at an even pace.
local Stage = require "tests.spec.support.stage"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local DT, SPEED = 1 / 60, 3

local function drawn(entity, alpha)
  local frame = ffi.new("TbFrame")
  assert.is_true(C.tb_entity_frame(entity._core, entity._handle, alpha, frame))
  return frame
end

-- Through so many ticks, it is drawn where its speed had taken it `lag` ticks before.
local function assertEven(stage, entity, ticks, lag, each)
  for _ = 1, ticks do
    if each then each() end
    stage:step()
    for alpha = 0, 0.75, 0.25 do
      assert.near(SPEED * (stage.world.tick - 1 + alpha - lag) * DT, drawn(entity, alpha).position.x, 1e-5)
    end
  end
end

Stage.each(describe, function(newStage, dimensions)
  it(
    "a body far from the focus is drawn at the moment that near ones are, through changes of rate",
    function()
      local stage = newStage { gravityY = 0 }
      local focus = stage.world:spawn { SimulationFocus = { radius = 10 } }
      local ball = stage:ball { vx = SPEED, spin = 2 }
      local rider = stage.world:spawn({}, ball)
      assertEven(
        stage,
        rider,
        41,
        0,
        function() focus.Transform.y = stage.world.tick % 11 < 6 and 50 or 0 end
      )
      focus.Transform.y = 50
      for _ = 1, 4 do
        stage:step()
        assert.near(2 * (stage.world.tick - 0.5) * DT, 2 * math.asin(drawn(ball, 0.5).rotation.z), 1e-5)
        assert.equal(ball.Transform.x, drawn(ball, 1).position.x)
      end
    end
  )

  it("the simplified strategy is drawn a tick late, even while a script writes the Transform", function()
    local stage = newStage { gravityY = 0 }
    local ball = stage:ball { vx = SPEED }
    stage.world.strategy = "simplified"
    stage:step()
    assertEven(stage, ball, 6, 1)
    stage.world:system { update = function() ball.Transform.rz = ball.Transform.rz + 0.01 end }
    assertEven(stage, ball, 6, 1)
  end)

  it("a teleport shows at once, in either tick", function()
    for ticks = 2, 3 do
      local stage = newStage { gravityY = 0 }
      local ball = stage:ball { vx = SPEED }
      stage.world.strategy = "simplified"
      stage:step(ticks)
      ball:teleport(9, 0, 0)
      assert.equal(9, drawn(ball, 0.5).position.x)
      stage:step()
      assert.equal(9, drawn(ball, 0).position.x)
    end
  end)

  it("a camera keeps pace with a target at half rate", function()
    local stage = newStage { gravityY = 0 }
    stage:ball { id = "ball", vx = SPEED }
    local camera = stage.world:spawn {
      [("Camera%dD"):format(dimensions)] = {
        target = "ball",
        smoothing = 0,
        mode = dimensions == 3 and "firstPerson" or nil,
      },
    }
    stage.world.strategy = "simplified"
    stage:step()
    assertEven(stage, camera, 6, 1)
  end)
end, { "wide" })
