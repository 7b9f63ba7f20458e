local Sandbox = require "tests.spec.support.sandbox"
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails

after_each(scratch.clean)

describe("stepUntil", function()
  it("stops at the first tick at which the condition holds", function()
    local world = tumble.world()
    assert.equal(7, world:stepUntil(function(same) return same.tick == 7 end, 7))
    assert.equal(0, world:stepUntil(function() return true end))
  end)

  it("fails at its limit, with the end of the journal", function()
    local world = tumble.world()
    world:system { update = function() world:emit("beat", { n = world.tick }) end }
    local message = fails(function()
      world:stepUntil(function() return false end, 20)
    end, "helpers_spec.lua", "still false after 20 ticks", "(8 earlier)\n  tick 9: beat n=9\n")
    assert.matches("tick 20: beat n=20$", message)
    fails(function() world:stepUntil(true) end, "must be a function")
    fails(function() world:stepUntil(print, -1) end, "whole number")
  end)
end)

describe("hold", function()
  it("holds an input for some ticks, and puts it back even if a script fails", function()
    local world, seen = tumble.world(), {}
    world:system {
      update = function()
        seen[world.tick] = world.input:axis("moveX", 2)
        assert(world.tick ~= 4, "boom")
      end,
    }
    world.input:set("moveX", 0.5, 2)
    world:hold("moveX", -1, 2, 2)
    world:step()
    fails(function() world:hold("moveX", 1, 9, 2) end, "boom")
    world:step()
    assert.same({ -1, -1, 0.5, 1, 0.5 }, seen)
    fails(function() world:hold("moveX", 1) end, "third argument")
  end)
end)

Stage.each(describe, function(newStage)
  local stage, floor, ball, zone

  before_each(function()
    stage = newStage()
    floor, ball = stage:floor(), stage:box { id = "ball", y = 2 }
    zone = stage:wall { id = "zone", y = 0.5, isSensor = true }
    stage:box { id = "bystander", x = 9, y = 1 }
  end)

  it("asserts touching, overlapping and resting, and their opposites", function()
    assert.is_not.touching(ball, floor)
    assert.is_not.overlapping(ball, zone)
    assert.is_not.resting(ball)
    fails(
      function() assert.touching(ball, floor) end,
      "helpers_spec.lua",
      "ball is touching floor",
      "(nothing)"
    )
    fails(function() assert.resting(ball) end, "Expected that ball is resting", "touching nothing")
    stage:step(60)
    assert.touching(floor, ball)
    assert.is_overlapping(ball, zone)
    assert.resting(ball, floor)
    assert.is_not.resting(ball, zone)
    local message = fails(
      function() assert.is_not.touching(ball, floor) end,
      "Did not expect",
      "sensorEnter zone, ball"
    )
    assert.not_matches("bystander", message)
    stage:body(ball).vx = 1
    fails(function() assert.resting(ball) end, "moves at 1 m/s")
    fails(function() assert.is_not.touching(ball, nil) end, "helpers_spec.lua", "must be an entity")
    fails(function() assert.is_not.resting(floor) end, "no rigid body")
  end)

  it("asserts that a character rests only while it stands still", function()
    local trait = "CharacterController" .. stage.dimensions .. "D"
    local hero = stage:box { x = -9, y = 1, bodyType = "kinematic" }
    hero:add(trait, { speed = 2, skin = 0.02, player = 1 })
    assert.is_not.resting(hero)
    stage:step(60)
    assert.resting(hero, floor)
    stage.world:hold("moveX", 1, 5)
    fails(function() assert.resting(hero) end, "2 m/s, grounded")
  end)

  it("asserts events by their fields", function()
    local world = stage.world
    assert.has_no.event(world, "collisionEnter")
    stage:step(60)
    world:emit("score", { points = 3, by = ball })
    assert.event(world, "collisionEnter", { a = ball, b = "floor" })
    assert.event(world, "collisionEnter", { a = floor, b = ball })
    assert.has_no.event(world, "sensorEnter", { a = ball })
    assert.has_event(world, "score", { points = 3, by = "ball" })
    fails(
      function() assert.event(world, "score", { points = 4 }) end,
      "points=4",
      "tick 60: score by=ball points=3"
    )
    fails(
      function() assert.has_no.event(world, "sensorEnter") end,
      "Did not expect",
      "sensorEnter zone, ball"
    )
    fails(function() assert.has_no.event(world, "colisionExit") end, 'did you mean "collisionExit"')
    fails(function() assert.has_no.event(world, "collisionExit", ball) end, "the fields must be a table")
    fails(function() assert.has_no.event("score") end, "takes a world")
  end)
end, { "wide" })

describe("the system's busted", function()
  it("runs specs in several files, with the assertions", function()
    local box = Sandbox.new()
    box:game {
      { id = "floor", Transform = { y = 200 }, Collider2D = true },
      { id = "ball", RigidBody2D = true, Collider2D = true },
    }
    for i = 1, 3 do
      -- Worlds that an earlier file left behind are collected here.
      box:write(
        ("spec/%d_spec.lua"):format(i),
        [[collectgarbage() collectgarbage()
        local world = require("tumble").load(".")
        local ball, floor = world:find("ball"), world:find("floor")
        it("lands", function() world:step(120) assert.resting(ball, floor) end)
        it("floats", function() assert.is_not.touching(ball, floor) end)]]
      )
    end
    local env = scratch.hostEnvironment()
    for _, command in ipairs { env .. ' LUA_PATH="$("$TUMBLE" path)" busted --lua=luajit', '"$TUMBLE" test' } do
      local result = box:shell("timeout 60 " .. command)
      assert.equal(1, result.status)
      assert.matches("3 successes / 3 failures / 0 errors", result.stdout)
      assert.matches(
        "3_spec.lua:5: Did not expect that ball is touching floor.*collisionEnter",
        result.stdout
      )
    end
  end)
end)
