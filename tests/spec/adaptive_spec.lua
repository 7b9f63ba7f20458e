local Governor = require "tumble.time.governor"
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local DT = 1 / 60

local function changesIn(world)
  local changes = {}
  for i, event in ipairs(world:events("strategyChange")) do
    changes[i] = event.from .. ">" .. event.to
  end
  return changes
end

after_each(scratch.clean)

Stage.each(describe, function(newStage)
  it("simplified physics moves on every second tick, and averages the forces of both", function()
    local stage = newStage()
    local ball = stage:ball { vx = 6, mass = 1, gravityScale = 0 }
    stage.world.strategy = "simplified"
    ball:applyForce(0, 60)
    stage:step(1)
    assert.equal(0, ball.Transform.x)
    stage:step(1)
    assert.near(0.2, ball.Transform.x, 1e-6)
    assert.near(1, stage:body(ball).vy, 1e-6)
  end)

  it("no time is lost or gained by a change on an odd tick", function()
    local stage = newStage()
    local ball = stage:ball { vx = 6 }
    for _, ticks in ipairs { 1, 2, 3, 5 } do
      stage.world.strategy = "simplified"
      stage:step(ticks)
      stage.world.strategy = "standard"
      stage:step(1)
      assert.near(6 * stage.world.tick * DT, ball.Transform.x, 1e-5)
      assert.near(-10 * stage.world.tick * DT, stage:body(ball).vy, 1e-5)
    end
  end)

  it("disabled physics keeps each body's state, and goes on from it", function()
    local stage = newStage()
    local ball = stage:ball { vx = 6, spin = 2 }
    local body = stage:body(ball)
    local function state() return { ball.Transform.x, ball.Transform.y, body.vx, body.vy, body[stage.spin] } end
    stage.world.strategy = "simplified"
    stage:step(5)
    local before = state()
    stage.world.strategy = "disabled"
    ball:applyForce(1000, 0)
    stage:step(31)
    assert.same(before, state())
    stage.world.strategy = "standard"
    stage:step(1)
    assert.near(before[1] + 6 * DT, ball.Transform.x, 1e-6)
  end)

  it("each event is delivered once at half rate, and an exit still comes when disabled", function()
    local stage, heard = newStage(), {}
    stage:floor()
    local ball = stage:ball { y = 1 }
    for _, name in ipairs { "collisionEnter", "collisionExit" } do
      stage.world:on(name, function() table.insert(heard, name) end)
    end
    stage.world.strategy = "simplified"
    stage:step(91)
    assert.near(0.5, ball.Transform.y, 0.02)
    stage.world.strategy = "disabled"
    ball:destroy()
    stage:step(4)
    assert.same({ "collisionEnter", "collisionExit" }, heard)
  end)
end)

describe("world.strategy", function()
  it("journals and announces each change, and refuses a wrong value", function()
    local world, heard = tumble.world(), {}
    world:on("strategyChange", function(change) table.insert(heard, change.to) end)
    for _, strategy in ipairs { "standard", "disabled", "disabled", "simplified" } do
      world.strategy = strategy
    end
    scratch.fails(function() world.strategy = "standart" end, "adaptive_spec.lua", 'did you mean "standard"')
    scratch.fails(function() world.strategy = nil end, "no strategy")
    assert.equal("simplified", world.strategy)
    assert.same({ "standard>disabled", "disabled>simplified" }, changesIn(world))
    assert.same({ "disabled", "simplified" }, heard)
  end)
end)

describe("the governor", function()
  -- `load(seconds)` gives the cost of a physics step in ticks, and the awake bodies.
  local function govern(seconds, load, governor, strategy)
    governor, strategy = governor or Governor.new(DT), strategy or "standard"
    local changes, times = {}, {}
    for tick = 1, seconds * 60 do
      local step, awake = load(tick * DT)
      local runs = strategy == "standard" or (strategy == "simplified" and tick % 2 == 0)
      local physics = runs and step * DT or 0
      local change = governor:observe(physics + 0.05 * DT, physics, awake or 100)
      if change then
        strategy = change
        table.insert(changes, change)
        table.insert(times, tick * DT)
      end
    end
    return changes, times
  end

  it("goes down a step at a time under overload, and comes back when it ends", function()
    local changes = govern(20, function(time) return time < 2 and 3 or 0.1 end)
    assert.same({ "simplified", "disabled", "simplified", "standard" }, changes)
  end)

  it("takes no notice of stalls that stand alone", function()
    assert.same({}, (govern(60, function(time) return time % 2 < DT / 2 and 300 or 0.3 end)))
  end)

  it("settles at half rate under any noisy load that half rate can bear", function()
    local random = tumble.world()
    for load = 0.9, 1.5, 0.1 do
      assert.same({ "simplified" }, (govern(300, function() return load * (0.8 + 0.4 * random:random()) end)))
    end
  end)

  it("tries physics ever more rarely while the overload lasts", function()
    local changes, times = govern(200, function() return 4 end)
    local waits = {}
    for i = 3, #changes, 2 do
      assert.same({ "disabled", "simplified" }, { changes[i - 1], changes[i] })
      table.insert(waits, times[i] - times[i - 1])
    end
    assert.equal(4, #waits)
    for i, wait in ipairs { 2, 8, 32, 128 } do
      assert.near(wait, waits[i], 0.6)
    end
  end)

  it("does not sit out a long wait once most bodies have gone", function()
    local changes, times = govern(200, function(time)
      if time < 60 then return 4, 1000 end
      return 0.1, 25
    end)
    assert.equal("standard", changes[#changes])
    assert.is_true(times[#times] < 64)
  end)

  it("never rises above what the game chose", function()
    local governor = Governor.new(DT)
    governor:choose("simplified")
    local changes = govern(30, function(time) return time < 2 and 4 or 0.1 end, governor, "simplified")
    assert.same({ "disabled", "simplified" }, changes)
  end)
end)

describe("adaptive stepping", function()
  local function game(adaptive)
    return scratch.folder {
      ["game.json"] = ('{"scene": "a.json", "adaptive": %s}'):format(adaptive),
      ["a.json"] = '{"entities": [{"id": "ball", "RigidBody2D": {}}]}',
    }
  end

  -- The world's clock is replaced by one on which the first 100 ticks are slow.
  local function overloaded(folder)
    local world, now = tumble.load(folder), 0
    world._pacer.now = function() return now end
    world:system { update = function() now = now + (world.tick <= 100 and 2 or 0.1) * DT end }
    return world
  end

  local function play(world)
    for _ = 1, 600 do
      world:advance(DT)
    end
    return world
  end

  it("is off unless game.json asks, and step never adapts", function()
    assert.same({}, changesIn(play(overloaded(game(false)))))
    local world = overloaded(game(true))
    world:step(600)
    assert.same({}, changesIn(world))
  end)

  it("is journalled and recorded, so that it replays with no load", function()
    local folder = game(true)
    local world = overloaded(folder)
    local recorder = world:record(folder .. "/run")
    play(world)
    recorder:stop()
    assert.same(
      { "standard>simplified", "simplified>disabled", "disabled>simplified", "simplified>standard" },
      changesIn(world)
    )
    local replayed = tumble.replay(folder, folder .. "/run")
    assert.equal(world:hash(), replayed:hash())
    assert.same(world:events(), replayed:events())
    assert.not_equal(world:hash(), play(tumble.load(game(false))):hash())
  end)

  it("reads a clock that runs forward", function()
    local now, began = require "tumble.ffi.real_time", os.time()
    local before = now()
    os.execute("sleep 0.05")
    local passed = now() - before
    assert.is_true(passed >= 0.05 and passed <= os.time() - began + 1)
  end)
end)
