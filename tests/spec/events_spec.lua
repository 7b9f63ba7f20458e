local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local LAYERS = { layers = { "Default", "Ghost", "Other" }, ignore = { { "Ghost", "Default" } } }

local function listen(source, events)
  local heard = {}
  for _, event in ipairs(events) do
    source:on(
      event,
      function(a, b, contact) table.insert(heard, { event = event, a = a, b = b, contact = contact }) end
    )
  end
  return heard
end

Stage.each(describe, function(newStage)
  local function ballInSensor()
    local stage = newStage({ gravityY = 0 }, LAYERS)
    local ball = stage:ball { id = "ball" }
    local sensor = stage:wall { id = "zone", halfW = 2, halfH = 2, halfD = 2, isSensor = true }
    stage:step(3)
    assert.same(
      { { "zone" }, { "ball" } },
      { scratch.ids(ball:overlapping()), scratch.ids(sensor:overlapping()) }
    )
    return stage, ball, sensor
  end

  describe("there is exactly one exit when", function()
    local endings = {
      { "the ball is destroyed", true, function(_, ball) ball:destroy() end },
      {
        "the ball changes layer",
        false,
        function(stage, ball) stage:collider(ball).physicsLayer = "Ghost" end,
      },
      { "the ball loses its collider", true, function(stage, ball) ball:remove(stage.Collider) end },
      { "the sensor is destroyed", true, function(_, _, sensor) sensor:destroy() end },
      { "the sensor moves away", false, function(_, _, sensor) sensor.Transform.x = 9 end },
    }
    for _, ending in ipairs(endings) do
      for _, ticks in ipairs { 0, 60 } do
        it(ending[1] .. (ticks > 0 and ", asleep" or ""), function()
          local stage, ball, sensor = ballInSensor()
          stage:step(ticks)
          assert.equal(ticks > 0, stage:body(ball).isSleeping)
          local heard = {
            listen(stage.world, { "sensorExit" }),
            listen(ball, { "sensorExit" }),
            listen(sensor, { "sensorExit" }),
          }
          ending[3](stage, ball, sensor)
          stage:step(5)
          assert.same({ 1, 1 }, { stage:count("sensorEnter"), stage:count("sensorExit") })
          assert.same(
            { 1, ball.alive and 1 or 0, sensor.alive and 1 or 0 },
            { #heard[1], #heard[2], #heard[3] }
          )
          assert.same(
            { "zone", "ball", ending[2] },
            { heard[1][1].a.id, heard[1][1].b.id, heard[1][1].contact.removed }
          )
        end)
      end
    end
  end)

  it("a change during an overlap that continues makes no event", function()
    local stage, ball, sensor = ballInSensor()
    for _, change in ipairs {
      { "friction", 0.9 },
      { "radius", 0.8 },
      { "shape", "box" },
      { "physicsLayer", "Other" },
    } do
      stage:collider(ball)[change[1]] = change[2]
      stage:collider(sensor).halfW = stage:collider(sensor).halfW + 1
      stage:step(2)
    end
    stage:body(ball).bodyType = "kinematic"
    stage:step(2)
    assert.equal(1, #stage.world:events())
  end)

  it("a body that sleeps in a sensor and is woken by a hit makes no exit", function()
    local stage = newStage()
    stage:floor()
    stage:wall { y = 2, halfW = 9, halfH = 3, halfD = 9, isSensor = true }
    local box = stage:box { y = 0.5 }
    stage:settle(box)
    stage:ball { x = -2, y = 0.5, vx = 5 }
    stage:step(25)
    assert.is_false(stage:body(box).isSleeping)
    stage:step(60)
    assert.same({ 2, 0 }, { stage:count("sensorEnter"), stage:count("sensorExit") })
  end)

  it("a handler may destroy and move what is colliding", function()
    local stage = newStage { gravityY = 0 }
    local upper, lower =
      stage:box { id = "upper", x = 2, y = 0.55 }, stage:box { id = "lower", x = 2, y = -0.55 }
    local bullet = stage:box { id = "bullet", halfW = 0.2, halfH = 0.3, vx = 10 }
    local hits = {}
    stage.world:on("collisionEnter", function(crate, other)
      hits[#hits + 1] = crate.id .. " " .. other.id .. " " .. stage.world.tick
      other:destroy()
      other:destroy()
      if crate == upper then crate:teleport(50, 50) end
      if crate == lower then stage:body(crate).bodyType = "static" end
    end)
    local before = stage.world:stats().entities
    stage:step(30)
    local tick = stage.world:events("collisionEnter")[1].tick + 1
    assert.same({ "upper bullet " .. tick, "lower bullet " .. tick }, hits)
    assert.same({ false, before - 1 }, { bullet.alive, stage.world:stats().entities })
    assert.same({ 50, 50, "static" }, { upper.Transform.x, upper.Transform.y, stage:body(lower).bodyType })
    assert.same({ 2, 2 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
  end)

  it("the event of a teleport into overlap comes from the next step", function()
    local stage = newStage { gravityY = 0 }
    stage:wall { x = 10 }
    stage:wall { x = 20, isSensor = true }
    local solid, sensed = stage:ball(), stage:ball { y = 5 }
    local heard = listen(stage.world, { "collisionEnter", "sensorEnter" })
    stage:step(60)
    solid:teleport(10.8, 0)
    sensed:teleport(20, 0)
    assert.same({ {}, {}, {} }, { stage.world:events(), solid:touching(), sensed:overlapping() })
    stage:step()
    assert.same(
      { 61, 61 },
      { stage.world:events("collisionEnter")[1].tick, stage.world:events("sensorEnter")[1].tick }
    )
    assert.near(0.2, stage.world:events("collisionEnter")[1].depth, 1e-6)
    assert.equal(0, #heard)
    stage:step()
    assert.equal(2, #heard)
  end)

  it("a compound that lifts one leg is still touching, and never hears itself", function()
    local stage = newStage()
    local floor = stage:floor()
    local trunk = stage:box { id = "trunk", y = 1.2, halfW = 1.5, fixedRotation = true }
    local left = stage:wall { id = "left", parent = trunk, x = -1, y = -0.7 }
    stage:wall { id = "right", parent = trunk, x = 1, y = -0.7 }
    local heard = listen(trunk, { "collisionEnter", "collisionExit" })
    stage:step(30)
    left.Transform.y = -0.3
    stage:step(30)
    local story = {}
    for i, each in ipairs(heard) do
      story[i] = ("%s %s %s %s"):format(each.event, each.a.id, each.b.id, each.contact.collider.id)
    end
    assert.same({
      "collisionEnter trunk floor left",
      "collisionEnter trunk floor right",
      "collisionExit trunk floor left",
    }, story)
    assert.same(
      { { "floor" }, {}, { "right" } },
      { scratch.ids(trunk:touching()), left:touching(), scratch.ids(floor:touching()) }
    )
  end)

  it("a kinematic sensor finds dynamic, kinematic, sleeping and static bodies", function()
    local stage = newStage { gravityY = 0 }
    stage:box { id = "dynamic", x = 3, canSleep = false }
    stage:box { id = "kinematic", x = 6, bodyType = "kinematic" }
    local sleeper = stage:box { id = "sleeper", x = 9 }
    stage:wall { id = "static", x = 12 }
    local sensor = stage:ball { id = "scanner", bodyType = "kinematic", isSensor = true }
    stage:settle(sleeper)
    for tick = 1, 150 do
      sensor.Transform.x = tick / 10
      stage:step()
    end
    local story, expected = {}, {}
    for i, event in ipairs(stage.world:events()) do
      story[i] = ("%s %s %s"):format(event.type, event.a, event.b)
    end
    for _, id in ipairs { "dynamic", "kinematic", "sleeper", "static" } do
      table.insert(expected, "sensorEnter scanner " .. id)
      table.insert(expected, "sensorExit scanner " .. id)
    end
    assert.same(expected, story)
    assert.is_true(stage:body(sleeper).isSleeping)
  end)

  it("each side hears a hit once, with the normal pointing at the other", function()
    for _, gap in ipairs { 0.5, 0.52, 0.55 } do
      local stage = newStage { gravityY = 0 }
      local left, right = stage:ball { vx = 3, mass = 2 }, stage:ball { x = 1 + gap, vx = -1, mass = 2 }
      local byLeft, byRight = listen(left, { "collisionEnter" }), listen(right, { "collisionEnter" })
      stage:step(30)
      assert.same({ 1, 1 }, { #byLeft, #byRight })
      assert.is_true(
        byLeft[1].a == left and byLeft[1].b == right and byRight[1].a == right and byRight[1].b == left
      )
      for sign, contact in pairs { [1] = byLeft[1].contact, [-1] = byRight[1].contact } do
        assert.near(sign, contact.nx, 1e-6)
        assert.near(-4 * sign, contact.rvx, 1e-6)
        assert.near(4, contact.speed, 1e-6)
        assert.near(4, contact.impulse, 0.05)
        assert.near(0.5 + 0.75 * gap, contact.x, 0.011)
        assert.is_false(contact.removed)
      end
    end
  end)

  it("stays are reported only to those who ask, and only while awake", function()
    local stage = newStage()
    stage:floor()
    local watched, other = stage:box { y = 0.5 }, stage:box { x = 5, y = 0.5 }
    stage:step(5)
    assert.equal(0, stage:count("collisionStay"))
    local stays = 0
    local stop = watched:on("collisionStay", function(_, _, contact)
      stays = stays + 1
      assert.near(10 / 60, contact.impulse, 0.02)
    end)
    stage:step(10)
    assert.same({ 9, 10 }, { stays, stage:count("collisionStay") })
    stop()
    stop()
    stage:step(5)
    assert.same({ 9, 10 }, { stays, stage:count("collisionStay") })
    stage:settle(watched, other)
    stage.world:on("collisionStay", error)
    stage:step(5)
    assert.equal(10, stage:count("collisionStay"))
  end)

  it("OnCollision actions run at GAME priority, before the step", function()
    local stage = newStage()
    stage:floor()
    local ball, order = stage:ball { y = 0.6 }, {}
    ball:add(stage.OnCollision, { onEnter = "hop", onExit = "hop" })
    stage.world:action("hop", function(context)
      table.insert(order, ("%s %s %d"):format(context.phase, context.other.id, context.contact.ny))
      if context.phase == "enter" then stage:body(context.self).vy = 6 end
      assert.equal(stage.world, context.world)
    end)
    stage.world:system {
      priority = tumble.PHYSICS - 1,
      update = function()
        if #order == 1 then table.insert(order, stage:body(ball).vy) end
      end,
    }
    stage:step(30)
    assert.same({ "enter floor -1", 6, "exit floor -1" }, order)
  end)

  it("an unknown action is an error that suggests a name", function()
    local stage, ball = ballInSensor()
    stage.world:action("collect", error)
    ball:add(stage.OnCollision, { onExit = "colect" })
    ball:teleport(9, 9)
    scratch.fails(function() stage:step(2) end, '"ball"', 'no action "colect"', 'did you mean "collect"')
  end)
end)

describe("the journal", function()
  it("holds a game's own events, which its handlers hear at once", function()
    local world, heard = tumble.world(), {}
    world:on("scored", function(data) table.insert(heard, data.points) end)
    world:step(3)
    world:emit("scored", { points = 5 })
    world:emit("paused")
    assert.same({ 5 }, heard)
    assert.same({ { tick = 3, type = "scored", points = 5, data = { points = 5 } } }, world:events("scored"))
    assert.equal("paused", world:events()[2].type)
  end)

  it("keeps the latest events once it is full", function()
    local world, capacity = tumble.world(), require("tumble.runtime.journal").CAPACITY
    for i = 1, capacity + 10 do
      world:emit(i % 1000 == 0 and "mark" or "filler", i)
    end
    assert.same(
      { capacity, 11, 1000 },
      { #world:events(), world:events()[1].data, world:events("mark")[1].data }
    )
  end)

  it("refuses a near miss of a built-in name", function()
    local world = tumble.world()
    scratch.fails(function() world:on("colisionEnter", print) end, 'did you mean "collisionEnter"')
    scratch.fails(function() world:events("sensorenter") end, 'did you mean "sensorEnter"')
    scratch.fails(function() world:spawn({}):on("hit", print) end, "collisionEnter")
    scratch.fails(function() world:emit("sensorEnter") end, "comes from physics")
  end)
end)
