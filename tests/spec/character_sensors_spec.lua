-- Characters trip the sensors that they cross within a tick, and no others.
local Stage = require "tests.spec.support.stage"

Stage.each(describe, function(newStage, dimensions)
  local function heard(stage) return { stage:count("sensorEnter"), stage:count("sensorExit") } end
  local function wire(stage, x, parent)
    return stage:wall { x = x, y = 1.5, halfW = 0.01, halfH = 0.5, isSensor = true, parent = parent }
  end

  for _, shape in ipairs { "capsule", "box", dimensions == 2 and "circle" or "cylinder" } do
    it("a " .. shape .. " that falls past a thin sensor trips it once", function()
      for k = 1, 20 do
        local stage = newStage()
        stage:wall { y = -400 - k * 0.17, halfW = 5, halfH = 0.01, isSensor = true }
        stage:character(shape)
        stage:step(600)
        assert.same({ 1, 1 }, heard(stage))
        assert.near(-400 - k * 0.17, stage.world:events("sensorEnter")[1].y, 1.9)
      end
    end)
  end

  it("each crossing by move is heard, even there and back in one tick", function()
    local stage = newStage()
    wire(stage, 5)
    local hero = stage:character("capsule", { gravityScale = 0 })
    hero:move(10, 0)
    hero:move(-10, 0)
    stage:step(2)
    assert.same({ 1, 1 }, heard(stage))
    assert.near(4.99, stage.world:events("sensorEnter")[1].x, 1e-6)
    for way = 1, 4 do
      hero:move(way % 2 == 1 and 10 or -10, 0)
      stage:step()
    end
    stage:step()
    assert.same({ 5, 5 }, heard(stage))
  end)

  it("it is the way that it went that counts", function()
    local stage = newStage()
    local hero = stage:character("box", { gravityScale = 0 })
    stage:wall { id = "between", x = 5, y = 6, isSensor = true }
    stage:wall { id = "corner", x = 10, y = 1, isSensor = true }
    stage:wall { id = "ignored", x = 3, y = 1, isSensor = true }:ignore(hero)
    hero:move(10, 0)
    hero:move(0, 10)
    stage:step()
    hero:teleport(0, 0.92)
    stage:step(2)
    assert.same({ 1, 1 }, heard(stage))
    assert.equal("corner", stage.world:events("sensorEnter")[1].a)
  end)

  it("a sensor of its own finds what it is swept through", function()
    local stage = newStage()
    local hero = stage:character("box", { gravityScale = 0 })
    wire(stage, 0, hero)
    stage:wall { x = 5, y = 2.6, halfW = 0.01, halfH = 0.2 }
    hero:move(10, 0)
    stage:step(2)
    assert.same({ 1, 1 }, heard(stage))
  end)

  for _, scripted in ipairs { false, true } do
    it(
      "on a train it trips a sensor by the line, and none on board" .. (scripted and ", with move" or ""),
      function()
        local stage = newStage()
        local train = stage:box { bodyType = "kinematic", y = -0.5, halfW = 5 }
        wire(stage, -0.8, train)
        wire(stage, 0.8, train)
        local hero = stage:character("capsule")
        wire(stage, 21)
        stage:step(2)
        stage.world:system {
          update = function()
            train.Transform.x = train.Transform.x + 2
            if scripted then hero:move(0, 0) end
          end,
        }
        stage:step(20)
        assert.near(40, hero.Transform.x, 1e-6)
        local enters = 0
        for _, event in ipairs(stage.world:events("sensorEnter")) do
          if event.b == hero.id then enters = enters + 1 end
        end
        assert.equal(1, enters)
      end
    )
  end
end, { "wide" })
