local tumble = require "tumble"

-- Steers the hero in a straight line, as a player with a stick would.
---@param world tumble.World
local function walkTo(world, x, y)
  world:stepUntil(function()
    local heroX, heroY = world:find("hero"):worldPosition()
    local distance = math.sqrt((x - heroX) ^ 2 + (y - heroY) ^ 2)
    world.input:set("moveX", (x - heroX) / math.max(distance, 20))
    world.input:set("moveY", (y - heroY) / math.max(distance, 20))
    return distance < 3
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

  it("keeps the door shut while a plate is bare", function()
    local world = tumble.load(".")
    walkTo(world, 558, 190)
    assert.is_true(world:tagged("plate")[1].script.isPressed)
    walkTo(world, 558, 290)
    world:hold("moveX", 1, 90)
    assert.touching(world:find("hero"), world:find("door"))
  end)

  it("is won by pushing a crate onto each plate, and taking the treasure", function()
    local world = tumble.load(".")
    for _, place in ipairs {
      { 558, 190 },
      { 570, 400 },
      { 222, 400 },
      { 560, 350 },
      { 680, 290 },
      { 830, 290 },
    } do
      walkTo(world, place[1], place[2])
    end
    assert.event(world, "won")
    assert.equal("Well done", world:draw()[1].text)
  end)
end)
