local tumble = require "tumble"

describe("Ember Hop", function()
  local world, game

  before_each(function()
    world = tumble.load(".")
    world:step()
    game = world:find("game").script
  end)

  after_each(function() world:destroy() end)

  local function at(id) return assert(world:find(id), id .. " is gone").Transform end

  local function tap(action)
    world.input:set(action, 1)
    world:step()
    world.input:set(action, 0)
  end

  -- Steers toward `target`, an x or an entity's id, until `done` says so.
  local function steer(target, done)
    for _ = 1, 600 do
      if done() then return world.input:set("moveX", 0) end
      local x = type(target) == "string" and at(target).x or target
      world.input:set("moveX", math.max(-1, math.min(1, (x - at("hero").x) / 30)))
      world:step()
    end
    error(("stuck at %d, %d on the way to %s"):format(at("hero").x, at("hero").y, target), 2)
  end

  local function rollTo(x)
    steer(x, function() return math.abs(at("hero").x - x) < 4 and #world:find("hero"):touching() > 0 end)
  end

  -- Runs at a gap, jumps at `edge`, and lands at `x`.
  local function leap(edge, x)
    steer(x, function() return (at("hero").x - edge) * (x - edge) > 0 end)
    tap("jump")
    rollTo(x)
  end

  -- Waits at `x` for a platform to come back to where it started, and rides it to `arrived`.
  local function ride(platform, x, isHome, arrived)
    steer(x, function() return not isHome(at(platform)) end)
    steer(x, function() return isHome(at(platform)) end)
    steer(platform, function() return arrived(at(platform)) end)
  end

  local function crossTheLake()
    rollTo(280)
    ride("ferry", 280, function(p) return p.x < 353 end, function(p) return p.x > 587 end)
    rollTo(830)
  end

  local function playToTheGate()
    rollTo(200)
    tap("jump")
    world:step(50)
    crossTheLake()
    ride("lift", 830, function(p) return p.y > 486 end, function(p) return p.y < 338 end)
    leap(645, 480)
    leap(405, 230)
    steer(50, function() return at("hero").y < 160 end)
    rollTo(200)
    leap(320, 475)
    leap(530, 680)
    steer(940, function() return game.state ~= "playing" end)
  end

  local function fallIntoTheLake()
    local lives = game.lives
    steer(280, function() return at("ferry").x > 560 end)
    steer(400, function() return game.lives < lives end)
    world:step(60)
  end

  it("is won through input alone, and again after a restart", function()
    for round = 1, 2 do
      playToTheGate()
      assert.equal("won", game.state)
      assert.equal(8, game.gems)
      assert.equal(800 + 10 * game.seconds + 3 * 200, game.score)
      assert.equal(round, #world:events("won"))
      tap("restart")
      assert.same({ "ready", 0, 8 }, { game.state, game.score, #world:tagged("gem") })
    end
  end)

  it("is lost at the third fall into the lava", function()
    fallIntoTheLake()
    assert.equal(2, game.lives)
    assert.near(70, at("hero").x, 1)
    fallIntoTheLake()
    fallIntoTheLake()
    assert.equal("lost", game.state)
    assert.is_nil(world:find("hero"))
  end)

  it("carries a hero who stands still on the ferry", function()
    rollTo(280)
    ride("ferry", 280, function(p) return p.x < 353 end, function(p) return at("hero").x > p.x - 5 end)
    world:step(720)
    assert.equal(3, game.lives)
    assert.near(at("ferry").x, at("hero").x, 25)
  end)

  it("brings a fallen hero back at the last flag", function()
    crossTheLake()
    steer(830, function() return at("lift").y < 380 end)
    steer(905, function() return game.lives == 2 end)
    world:step(60)
    assert.near(at("flagIsland").x, at("hero").x, 1)
  end)

  it("starts the clock at the first move, and is lost when it runs out", function()
    world:step(300)
    assert.equal(90, game.seconds)
    tap("jump")
    world:step(88 * 60)
    assert.equal("playing", game.state)
    world:step(2 * 60)
    assert.equal("lost", game.state)
  end)
end)
