local Bot = require "spec.bot"
local tumble = require "tumble"

local function firstInPlace(world, tag)
  for _, prop in ipairs(world:tagged(tag)) do
    if not prop.script:isToppled() then return prop end
  end
end

describe("a day on Sundown Farm", function()
  it("is played from the title to the win through input alone", function()
    local world = tumble.load(".")
    local bot = Bot.new(world)
    local function isDone(job)
      for _, event in ipairs(world:events("jobDone")) do
        if event.job == job then return true end
      end
    end
    world:step(10)
    assert.is_true(bot:sees("Sundown Farm"))
    bot:press("confirm")

    bot:walkTo(-9, -2.5)
    world.input:set("crouch", 1)
    while world:tagged("egg")[1] do
      bot:approach(world:tagged("egg")[1])
    end
    world.input:set("crouch", 0)
    bot:walkTo(-9, -2)
    assert.is_true(isDone("eggs"))

    for i = 1, 3 do
      bot:pickUp(world:tagged("pumpkin")[i])
      bot:walkTo(-3.5, 11.5, 1.75)
      bot:press("use")
    end
    bot:walkTo(-4, 9)
    assert.is_true(isDone("pumpkins"))

    bot:pickUp(world:find("scarecrow/chest"))
    bot:walkTo(-4, 8.5)
    bot:approach(world:find("peg"), 1)
    assert.is_true(isDone("scarecrow"))

    bot:walkTo(4, 0)
    for _ = 1, 8 do
      if isDone("tins") then break end
      bot:walkTo(11.6, -1.3)
      bot:pickUp(firstInPlace(world, "apple"))
      bot:walkTo(13, -2.2)
      bot:walkTo(13, -4)
      bot:throwAt(firstInPlace(world, "tin"))
      world:step(45)
      bot:walkTo(13, -1.5)
    end
    assert.is_true(isDone("tins"))

    bot:approach(world:find("truck"), 2.8)
    bot:press("use")
    assert.is_true(bot:sees("Get out"))
    bot:driveThrough {
      { 24, 4, 10 },
      { 33, 0, 9 },
      { 38, -9, 9 },
      { 38, -30, 13 },
      { 33, -39, 8 },
      { 22, -43, 10 },
    }
    assert.is_true(isDone("crates"))
    bot:driveThrough { { 0, -40, 14 }, { -20, -36, 13 }, { -32, -26, 10 }, { -35, -12, 10 }, { -32, -1, 8 } }
    bot:driveThrough { { -24, 3, 8 }, { -3, 3, 8 }, { 0, -4, 4 }, { 0, -16, 5 } }
    bot:brake()
    assert.has_no.event(world, "won")
    bot:press("use")

    assert.event(world, "won")
    assert.is_true(bot:sees("Supper time!"))
    assert.equal(6, #world:events("jobDone"))
    assert.equal(world:events("won")[1].seconds, world.progress:get("best"))
    assert.has_no.event(world, "warning")
  end)
end)
