local Stage = require "tests.spec.support.stage"
local fails = require("tests.spec.support.scratch").fails
local tumble = require "tumble"

Stage.each(describe, function(newStage)
  local function holds(stage, body)
    body:teleport(0, 0.6)
    stage:step(40)
    return body.Transform.y > 0.4
  end

  it("the layer matrix takes effect at once, both ways", function()
    local stage = newStage(nil, { layers = { "Default", "Ghost" }, ignore = { { "Default", "Ghost" } } })
    stage:floor()
    local ghost = stage:box { physicsLayer = "Ghost" }
    assert.is_false(holds(stage, ghost))
    stage.world:setLayersCollide("Ghost", "Default", true)
    assert.is_true(holds(stage, ghost))
    stage.world:setLayersCollide("Default", "Ghost", false)
    assert.is_false(holds(stage, ghost))
    assert.same({ 1, 1 }, { stage:count("collisionEnter"), stage:count("collisionExit") })
  end)

  it("raw bits collide when each one's mask has one of the other's groups", function()
    local stage = newStage()
    stage:floor { physicsLayer = "", collisionGroups = 0x80000002, collisionMask = 4 }
    local box = stage:box { physicsLayer = "" }
    for _, case in ipairs { { 4, 2, true }, { 4, 1, false }, { 3, 2, false }, { 12, bit.lshift(1, 31), true } } do
      stage:collider(box).collisionGroups, stage:collider(box).collisionMask = case[1], case[2]
      assert.equal(case[3], holds(stage, box))
    end
  end)

  it("ignore lets one pair pass, with the colliders of their bodies, until it is undone", function()
    local stage = newStage()
    local floor, other = stage:floor(), stage:box { x = 5, y = 0.5 }
    local body = stage.world:spawn { [stage.RigidBody] = {} }
    stage:wall { parent = body }
    assert.is_true(holds(stage, body))
    floor:ignore(body)
    floor:ignore(body)
    stage:step(30)
    assert.is_true(body.Transform.y < 0 and other.Transform.y > 0.4)
    body:ignore(floor, false)
    assert.is_true(holds(stage, body))
  end)

  it("ignore does not pass to the entity that reuses a slot", function()
    local stage = newStage()
    local floor, old = stage:floor(), stage:box()
    old:ignore(floor)
    old:destroy()
    assert.is_true(holds(stage, stage:box()))
    fails(function() floor:ignore(floor) end, "another entity")
  end)
end)

describe("layers", function()
  it("that are unknown, or more than 32, are an error", function()
    local names = { "Default" }
    for i = 2, 32 do
      names[i] = "L" .. i
    end
    local world = tumble.world { layers = names }
    local last = world:spawn { Collider2D = { physicsLayer = "L32" } }
    assert.equal(last, world:pointQuery2D(0, 0, { layers = "L32" }))
    fails(
      function() world:spawn { Collider2D = { physicsLayer = "Defalt" } } end,
      'no layer "Defalt"',
      '"Default"'
    )
    fails(function() world:setLayersCollide("L2", "Water", false) end, 'no layer "Water"')
    names[33] = "Extra"
    fails(function() tumble.world { layers = names } end, '"Extra"', "at most 32")
  end)
end)
