local fails = require("tests.spec.support.scratch").fails
local tumble = require "tumble"

describe("input", function()
  local world, input
  before_each(function()
    world =
      tumble.world { input = { fire = { "X", "pad:a" }, turn = { negative = "q", positive = { "e" } } } }
    input = world.input
  end)

  -- What each of the next ticks sees: d for down, p for pressed, r for released.
  local function watch(name, ticks)
    local seen = {}
    for i = 1, ticks do
      world:step()
      seen[i] = (input:down(name) and "d" or "")
        .. (input:pressed(name) and "p" or "")
        .. (input:released(name) and "r" or "")
    end
    return seen
  end

  it("holds what was set, with one press and one release", function()
    input:set("jump", true)
    assert.same({ "dp", "d", "d" }, watch("jump", 3))
    input:set("jump", 0)
    assert.same({ "r", "" }, watch("jump", 2))
  end)

  it("sees a press that is shorter than a tick once", function()
    input:key("x", true)
    input:key("x", false)
    assert.same({ "dp", "r", "" }, watch("fire", 3))
  end)

  it("makes an axis of two keys, and lets go of them with the focus", function()
    input:key("q", true)
    world:step()
    assert.equal(-1, input:axis("turn"))
    input:key("e", true)
    world:step()
    assert.equal(0, input:axis("turn"))
    input:key("right", true)
    world:step()
    assert.equal(1, input:axis("moveX"))
    input:releaseKeys()
    world:step()
    assert.equal(0, input:axis("moveX"))
  end)

  it("keeps players apart", function()
    input:set("moveZ", -0.5, 2)
    world:step()
    assert.same({ 0, 0, -0.5 }, { input:axis("moveZ"), input:axis("moveZ", 1), input:axis("moveZ", 2) })
  end)

  it("refuses an unknown name, player or value", function()
    fails(function() input:down("fier") end, "input_spec.lua:", 'did you mean "fire"')
    fails(function() input:axis("moveX", 0) end, "player")
    fails(function() input:set("moveX", "left") end, "number")
  end)
end)
