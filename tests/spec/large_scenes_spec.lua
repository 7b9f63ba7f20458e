local Stage = require "tests.spec.support.stage"

it("a 3D pyramid of 210 boxes stands for 60 s without sleeping", function()
  local stage, homes = Stage.new(3, "wide"), {}
  stage:floor()
  for row = 0, 19 do
    for i = 0, 19 - row do
      local home = { x = (i - (19 - row) / 2) * 1.05, y = row + 0.5, canSleep = false }
      homes[stage:box(home)] = home
    end
  end
  stage:step(3600)
  assert.equal(210, stage.world:stats().awakeBodies)
  for box, home in pairs(homes) do
    local place = box.Transform
    assert.near(0, math.sqrt((place.x - home.x) ^ 2 + (place.y - home.y) ^ 2 + place.z ^ 2), 0.1)
  end
end)

Stage.each(describe, function(newStage)
  -- Each is a flail of two links that swings into a ball. Gives how far each ball has moved.
  local function swingFlails(count)
    local stage, targets = newStage(), {}
    for i = 1, count do
      local x = 10 * i
      local upper, lower =
        stage:ball { x = x - 1, y = 3, radius = 0.2 }, stage:ball { x = x - 2, y = 3, radius = 0.4 }
      stage:joint { type = "distance", entityA = upper.id, anchorBX = x, anchorBY = 3, length = 1 }
      stage:joint { type = "distance", entityA = upper.id, entityB = lower.id, length = 1 }
      stage:wall { x = x, halfW = 4, halfD = 4 }
      targets[i] = stage:ball { x = x + 0.5, y = 1 }
    end
    stage:step(60)
    local travels = {}
    for i, target in ipairs(targets) do
      travels[i] = target.Transform.x - (10 * i + 0.5)
    end
    return travels
  end

  it("so many joints that they are solved in batches move as a few do", function()
    local alone = swingFlails(1)[1]
    assert.is_true(alone > 0.1)
    for _, travel in ipairs(swingFlails(210)) do
      assert.near(alone, travel, 0.01)
    end
  end)
end)
