local tumble = require "tumble"

-- Steers toward a gem until it is taken.
---@param world tumble.World
---@param gem tumble.Entity
local function runTo(world, gem)
  local place = world:find("hero").Transform
  local x, _, z = gem:worldPosition()
  world:stepUntil(function()
    world.input:set("moveX", math.max(-1, math.min(1, 2 * (x - place.x))))
    world.input:set("moveZ", math.max(-1, math.min(1, 2 * (z - place.z))))
    return not gem.alive
  end)
end

describe("the game", function()
  it("waits at its title, and pauses", function()
    local world = tumble.load(".")
    world:step(10)
    assert.is_true(world.paused)
    world.ui:press("play")
    world:hold("pause", 1, 1)
    assert.is_true(world.paused)
    world.ui:press("restart")
    world:step(10)
    assert.is_false(world.paused)
  end)

  it("brings the hero back from a fall", function()
    local world = tumble.load(".")
    world:hold("moveZ", 1, 60)
    world:step(180)
    assert.event(world, "fell")
    assert.equal(world:find("start"), world:find("hero"):ground())
  end)

  it("is won by taking every gem, and keeps the best time", function()
    local world = tumble.load(".", { progress = { best = 100 } })
    for _, gem in ipairs(world:tagged("gem")) do
      runTo(world, gem)
    end
    assert.event(world, "won")
    assert.has_no.event(world, "fell")
    assert.near(world.time, world.progress:get("best"), 0.1)
    assert.matches("^Every gem!", world:draw()[3].text)
  end)
end)
