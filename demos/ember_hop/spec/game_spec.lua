local Bot = require "spec.bot"
local route = require "spec.route"
local tumble = require "tumble"

local function press(world, action)
  world:hold(action, 1, 1)
  world:step()
end

local function begin(options)
  local world = tumble.load(".", options)
  world:step(20)
  press(world, "confirm")
  return world, world:find("game").script, Bot.new(world)
end

-- For tests of one mechanic: starts with the hero standing in a cell of the map.
local function beginAt(column, row, options)
  local world, game, bot = begin(options)
  bot.hero:teleport(16 * column, 16 * row + 8)
  world:step(5)
  return world, game, bot
end

-- The text on the screen, without its spaces.
local function screenText(world)
  local text = ""
  for _, call in ipairs(world:draw()) do
    text = text .. (call.text or ""):upper():gsub(" ", "")
  end
  return text
end

describe("Ember Hop", function()
  it("is played from its title to the beacon, and again", function()
    local world, game, bot = begin()
    route(bot)
    assert.equal("won", game.state)
    assert.has_no.event(world, "doused")
    assert.has_no.event(world, "warning")
    assert.equal(5, #world:events("brazierLit"))
    assert.is_true(#world:events("stomped") >= 5 and game.coins >= 10)
    assert.same({ coins = game.coins, seconds = game.seconds }, world.progress:get("best"))

    bot:tick(0)
    world:step(90)
    assert.matches("THEBEACONISLIT!.*ANEWBEST!", screenText(world))
    press(world, "confirm")
    local again = world:find("game").script
    assert.same({ "playing", 0, game.coins }, { again.state, again.coins, again.best.coins })
    assert.equal(again.coinsInAll, #world:tagged("coin"))
  end)

  it("waits at its title, which shows the controls and the best result", function()
    local world = tumble.load(".", { progress = { best = { coins = 7, seconds = 61.5 } } })
    local x = world:find("level/hero").Transform.x
    world:hold("moveX", 1, 30)
    assert.equal(x, world:find("level/hero").Transform.x)
    assert.matches("PRESSSPACETOSTARTBEST:7/%d+COINSIN1:01.5KEYSGAMEPAD", screenText(world))
  end)

  it("keeps a best result that has more coins", function()
    local best = { coins = 1, seconds = 500 }
    local world, game = beginAt(207, 5, { progress = { best = best } })
    world:hold("moveX", 1, 30)
    assert.same({ "won", best }, { game.state, world.progress:get("best") })
  end)

  it("is lost after three dousings, each back at the last brazier, and then restarts", function()
    local world, game, bot = beginAt(42, 18)
    world.input:set("moveX", 1)
    world:stepUntil(function() return game.hearts == 2 end)
    world:stepUntil(function() return not bot.hero.script.isDoused end)
    assert.near(16 * 43.5, bot.at.x, 4)
    world:stepUntil(function() return game:showsResult() end)
    assert.equal(3, #world:events("doused"))
    assert.matches("THEFLAMEISOUT", screenText(world))
    assert.is_nil(world.progress:get("best"))
    press(world, "restart")
    assert.equal(3, world:find("game").script.hearts)
  end)

  it("stops its clock while paused", function()
    local world, game = begin()
    press(world, "pause")
    local seconds = game.seconds
    world:step(30)
    assert.equal(seconds, game.seconds)
    assert.matches("PAUSED", screenText(world))
    press(world, "pause")
    assert.is_true(game.seconds > seconds)
  end)
end)

describe("the hero", function()
  it("jumps higher the longer the button is held", function()
    local function height(ticks)
      local world, _, bot = begin()
      local ground, top = bot.at.y, bot.at.y
      for tick = 1, 40 do
        bot:tick(0, tick <= ticks)
        top = math.min(top, bot.at.y)
      end
      assert.event(world, "sound", { path = "sounds/jump.wav" })
      return ground - top
    end
    assert.near(312 ^ 2 / (2 * 55 * 16), height(40), 1)
    assert.is_true(height(3) < 25)
  end)

  it("can jump just after leaving an edge", function()
    local world, _, bot = beginAt(45, 18)
    world.input:set("moveX", 1)
    world:stepUntil(function() return not bot.controller.grounded end)
    world:step(3)
    bot:jump(49)
    assert.has_no.event(world, "doused")
  end)

  it("is doused by walking into a drip, and by spikes", function()
    local world, game, bot = beginAt(34, 18)
    world:hold("moveX", 1, 40)
    assert.equal(2, game.hearts)
    world:step(60)
    bot.hero:teleport(16 * 174, 16 * 16)
    world:step(20)
    assert.equal(1, game.hearts)
  end)

  it("needs the crate for the wall, and gets it back from the water", function()
    local world, _, bot = beginAt(55.5, 18)
    bot:jump(57)
    assert.is_true(bot.at.x < 16 * 56)
    local crate = bot:nearest("crate")
    bot:walk(48.4)
    world:stepUntil(function() return crate.Transform.y > 16 * 20 end)
    world:step(150)
    assert.near(16 * 51.5, crate.Transform.x, 1)
    assert.resting(crate)
  end)

  it("weighs the bridge down", function()
    local world, _, bot = beginAt(83, 13)
    for _, squall in ipairs(world:tagged("squall")) do
      squall:destroy()
    end
    world:step(120)
    local plank = world:tagged("plank")[6]
    local unloaded = plank.Transform.y
    bot:walk(plank.Transform.x / 16)
    world:step(90)
    assert.is_true(plank.Transform.y > unloaded + 2)
    assert.is_true(bot.controller.grounded)
  end)
end)
