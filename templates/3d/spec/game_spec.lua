local tumble = require "tumble"

-- Steers toward a gem, and against the marble's own speed, until the gem is taken.
---@param world tumble.World
---@param gem tumble.Entity
local function rollTo(world, gem)
  local marble = world:find("marble")
  local place, body = marble.Transform, marble.RigidBody3D
  local x, _, z = gem:worldPosition()
  world:stepUntil(function()
    world.input:set("moveX", math.max(-1, math.min(1, x - place.x - 0.6 * body.vx)))
    world.input:set("moveZ", math.max(-1, math.min(1, z - place.z - 0.6 * body.vz)))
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

  it("brings the marble back from a fall", function()
    local world = tumble.load(".")
    world:hold("moveZ", 1, 60)
    world:step(180)
    assert.event(world, "fell")
    assert.resting(world:find("marble"), world:find("start"))
  end)

  it("is won by taking every gem, and keeps the best time", function()
    local world = tumble.load(".", { progress = { best = 100 } })
    for _, gem in ipairs(world:tagged("gem")) do
      rollTo(world, gem)
    end
    assert.event(world, "won")
    assert.has_no.event(world, "fell")
    assert.near(world.time, world.progress:get("best"), 0.1)
    assert.matches("^Every gem!", world:draw()[3].text)
  end)
end)
