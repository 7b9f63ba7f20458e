local bot = require "spec.bot"
local tumble = require "tumble"

local function begin(button, options)
  local world = tumble.load(".", options)
  world:step()
  world.ui:press(button or "one")
  world:step(30)
  return world, world:find "miner1"
end

describe("Deep Lantern", function()
  it("is won through input alone", function()
    local world = begin()
    bot.win(world)
    assert.event(world, "won")
    assert.has_no.event(world, "warning")
    assert.is_true(#world:events "exploded" >= 2 and #world:events "dug" > 60)
    assert.equal(world:find("game").script.gold, world.progress:get "best")
  end)

  it("hangs the rope just where its arc said, and winds a miner up it", function()
    local world, miner = begin()
    world.input:set("moveY", -1)
    world.input:set("rope", 1)
    world:step(2)
    local arc, y = miner.script.rope.arc, miner.Transform.y
    world.input:set("rope", 0)
    world:step(90)
    assert.event(world, "hooked", { x = arc[#arc - 1], y = arc[#arc] })
    assert.is_true(miner.Transform.y < y - 30)
  end)

  it("floats its crates, and throws debris from a bomb", function()
    local world = begin()
    world:hold("bomb", 1, 1)
    world:stepUntil(function() return world:events("exploded")[1] end)
    world:step(3)
    local thrown = 0
    for _, piece in ipairs(world:tagged "debris") do
      if math.abs(piece.RigidBody2D.vx) + math.abs(piece.RigidBody2D.vy) > 60 then thrown = thrown + 1 end
    end
    assert.is_true(thrown >= 3)
    world:step(400)
    local lake = world:tagged("water")[1]
    assert.near(lake.Transform.y - lake.Collider2D.halfH, world:tagged("crate")[1].Transform.y, 3)
    assert.same({}, world:tagged "debris")
  end)

  it("has two players on their own keys", function()
    local world, first = begin "two"
    local second, x = world:find "miner2", first.Transform.x
    world.input:key("left", true)
    world:step(20)
    assert.is_true(second.Transform.x < x - 30)
    assert.near(x, first.Transform.x, 0.1)
  end)

  it("rebinds a key from its options, and saves and continues", function()
    local world = begin()
    world.input:press "escape"
    world:step()
    world.ui:press "options"
    world.ui:press "dig"
    world.input:press "x"
    world:step()
    assert.equal("Dig: X", world.ui:find("dig").text)
    world.ui:press "back"
    world.ui:press "resume"
    world:step()
    world.input:key("s", true)
    world.input:key("x", true)
    world:step(40)
    world.input:releaseKeys()
    world.input:press "escape"
    world:step()
    world.ui:press "save"
    world:step()
    local y, dug = world:find("miner1").Transform.y, #world:events "dug"
    world:loadScene "scenes/title.json"
    world:step()
    world.ui:press "continue"
    world:step()
    assert.same({ y, dug, false }, { world:find("miner1").Transform.y, #world:events "dug", world.paused })
    assert.is_true(dug > 0)
    assert.is_true(#world:draw() > 10)
    assert.has_no.event(world, "warning")
  end)
end)
