local tumble = require "tumble"

describe("the game", function()
  it("counts a coin that the hero runs into", function()
    local world = tumble.load(".")
    world:hold("moveX", 1, 60)
    assert.equal(1, world:find("game").script.coins)
    assert.matches("^1 / ", world:draw()[2].text)
  end)

  it("brings the hero back from a fall", function()
    local world = tumble.load(".")
    world:hold("moveX", -1, 60)
    world:step(120)
    assert.event(world, "fell")
    assert.resting(world:find("hero"), world:find("meadow"))
  end)

  it("is won by running right, and jumping at each gap and wall", function()
    local world = tumble.load(".")
    local hero = world:find("hero")
    world.input:set("moveX", 1)
    world:stepUntil(function()
      local x, y = hero:worldPosition()
      local floor = world:raycast2D(x + 10, y, 0, 1, { exclude = hero })
      local wall = world:raycast2D(x, y, 1, 0, { exclude = hero, maxDistance = 70 })
      if hero.CharacterController2D.grounded and (wall or not floor) then world:hold("jump", 1, 25) end
      return world:find("game").script.hasWon
    end)
    assert.has_no.event(world, "fell")
  end)
end)
