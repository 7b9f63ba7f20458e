local Stage = require "tests.spec.support.stage"
local heap = require "tests.spec.support.heap"
local scratch = require "tests.spec.support.scratch"

Stage.each(describe, function(_, dimensions, solver)
  local expected

  setup(function()
    local world = heap.build(dimensions, solver, 1)
    world:step(150)
    expected = heap.digest(world)
    assert.is_true(#world:events() > 100)
  end)

  it("another process gives the same hash and events", function()
    local status, output =
      scratch.tumble { "lua", "tests/spec/support/heap.lua", tostring(dimensions), solver }
    assert.same({ 0, expected }, { status, output })
  end)

  it("worlds stepped in turn do not affect each other", function()
    local first, second, other =
      heap.build(dimensions, solver, 1), heap.build(dimensions, solver, 1), heap.build(dimensions, solver, 2)
    for _ = 1, 150 do
      first:step()
      other:step()
      second:step()
    end
    assert.equal(expected, heap.digest(first))
    assert.equal(expected, heap.digest(second))
    assert.are_not.equal(first:hash(), other:hash())
  end)

  it("looking at a world between ticks does not change it", function()
    local world = heap.build(dimensions, solver, 1)
    for _ = 1, 150 do
      world:step()
      world:raycast2D(0, 9, 0, -1)
      world:raycast3D(0, 9, 0, 0, -1, 0)
      world:hash()
      world:stats()
    end
    assert.equal(expected, heap.digest(world))
  end)
end)
