local grounds = require "tests.spec.support.grounds"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local across, block, walker = grounds.across, grounds.block, grounds.walker

describe("a navigation agent", function()
  local world
  before_each(function()
    world = tumble.world { layers = { "Default", "Fence", "Ghost" }, ignore = { { "Fence", "Ghost" } } }
    grounds.floor(world, 10)
  end)
  after_each(function()
    world:destroy()
    scratch.clean()
  end)

  -- Returns the ticks until all are in that state.
  local function await(state, limit, ...)
    local agents, began = { ... }, world.tick
    world:stepUntil(function()
      for _, agent in ipairs(agents) do
        if agent.NavigationAgent3D.state ~= state then return false end
      end
      return true
    end, limit)
    return world.tick - began
  end

  it("walks to a point at its speed, faces the way, stops there, and tells once", function()
    local guard, heard = walker(world, -4, 0, 0, { stopDistance = 0 }), {}
    guard:on("targetReached", function(self, target) table.insert(heard, { self, target or false }) end)
    world:step(5)
    assert.equal("idle", guard.NavigationAgent3D.state)
    guard:walkTo(4, 0, 0)
    assert.equal("moving", guard.NavigationAgent3D.state)
    assert.near(120, await("arrived", 200, guard), 2)
    world:step(60)
    assert.near(0, across(guard.Transform, { x = 4, z = 0 }), 2e-3)
    assert.near(-math.pi / 2, guard:heading(), 1e-6)
    assert.same({ { guard, false } }, heard)
    guard.NavigationAgent3D.destinationX = 4.1
    world:step(10)
    assert.equal(2, #world:events("targetReached"))
  end)

  it("brakes in time, and leaves its controller to scripts once it is stopped or removed", function()
    local guard = walker(world, -4, 0, 0, {}, { speed = 6, acceleration = 8 })
    guard:walkTo { x = 4, y = 0, z = 0 }
    world:step(300)
    assert.near(3.9, guard.Transform.x, 0.05)
    guard:walkTo(-4, 0, 0)
    world:step(20)
    guard:stopWalking()
    world:step(30)
    assert.same({ "idle", 0 }, { guard.NavigationAgent3D.state, guard.CharacterController3D.velX })
    guard:walkTo(-4, 0, 0)
    world:step(20)
    guard:remove("NavigationAgent3D")
    world:step(30)
    assert.equal(0, guard.CharacterController3D.velX)
  end)

  it("comes round a corner and up the stairs to its target, and follows it down", function()
    grounds.stairs(world)
    local hero = walker(world, 6, 2, -3)
    local guard = walker(world, 9, 0, -6, { target = hero.id })
    await("arrived", 600, guard)
    assert.near(2.92, guard.Transform.y, 0.01)
    assert.near(0.94, across(guard.Transform, hero.Transform), 0.05)
    assert.equal(hero.id, world:events("targetReached")[1].b)
    hero:teleport(2, 0.92, -3)
    world:step()
    await("arrived", 600, guard)
    assert.near(0.92, guard.Transform.y, 0.01)
    hero:destroy()
    world:step()
    assert.equal("idle", guard.NavigationAgent3D.state)
    assert.same({}, world:events("warning"))
  end)

  it("takes only the steps that its controller can", function()
    grounds.stairs(world)
    local guard = walker(world, -3, 0, 3, {}, { speed = 4 })
    guard:walkTo(6, 2, 0)
    await("blocked", 300, guard)
    guard.CharacterController3D.autostepHeight = 0.25
    await("arrived", 600, guard)
  end)

  it("waits at a shut door, though its target is just behind, and comes through when it opens", function()
    local door = grounds.doorway(world, 1.2, 10)
    local hero = walker(world, 0.5, 0, 3)
    local guard = walker(world, -5, 0, -3, { target = hero.id, stopDistance = 0.5 })
    await("blocked", 300, guard)
    world:step(120)
    assert(across(guard.Transform, hero.Transform) < 1.6)
    assert.same({ "blocked", 0, 0, 0 }, { guard.NavigationAgent3D.state, guard:velocity() })
    hero:teleport(4, 0.92, -3)
    world:step(120)
    door:destroy()
    await("arrived", 400, guard)
    assert(guard.Transform.x > 2)
  end)

  it("is blocked by a kinematic door, and no longer once it is sent elsewhere", function()
    grounds.doorway(world, 1.4, 10):add("RigidBody3D", { bodyType = "kinematic" })
    local guard = walker(world, -3, 0, 3, {})
    guard:walkTo(3, 0, 3)
    await("blocked", 120, guard)
    assert.near(-0.47, guard.Transform.x, 0.01)
    guard:walkTo(-3, 0, 0)
    world:step()
    assert.equal("moving", guard.NavigationAgent3D.state)
  end)

  it("passes through what its layer does, wakes within its range, and stops beside a chest", function()
    block(world, -0.1, 0, -10, 0.1, 2, 10, { physicsLayer = "Fence" })
    local chest = block(world, 4, 0, -1, 6, 1, 1)
    local ghost = walker(world, -5, 0, 0, { target = chest.id, range = 9 })
    ghost.Collider3D.physicsLayer = "Ghost"
    world:step(10)
    assert.equal("idle", ghost.NavigationAgent3D.state)
    ghost:teleport(-3, 0.92, 0)
    await("arrived", 200, ghost)
    assert.near(3.5, ghost.Transform.x, 0.15)
  end)

  it("goes the long way to a chest on a gallery, and not to the floor below it", function()
    grounds.stairs(world)
    block(world, 5, 1.9, -9, 8, 2, -4)
    local guard = walker(world, 6.5, 0, -6, { target = block(world, 6, 2, -8, 7, 3, -7).id })
    await("arrived", 700, guard)
    assert.near(2.92, guard.Transform.y, 0.01)
  end)

  it("passes another head on, a standing character and a barrel, and touches none", function()
    local one, other = walker(world, -7, 0, 0, {}), walker(world, 7, 0, 0, {})
    local lone = walker(world, -7, 0, 6, {})
    walker(world, -2, 0, 6)
    world:spawn {
      Transform = { x = 3, y = 0.5, z = 6 },
      RigidBody3D = {},
      Collider3D = { shape = "cylinder", radius = 0.5, halfH = 0.5 },
    }
    world:step(10)
    local before = #world:events("collisionEnter")
    one:walkTo(7, 0, 0)
    other:walkTo(-7, 0, 0)
    lone:walkTo(7, 0, 6)
    await("arrived", 280, one, other, lone)
    assert.equal(before, #world:events("collisionEnter"))
  end)

  it("crosses a ring of twelve, each to the far side", function()
    local ring = {}
    for i = 1, 12 do
      local x, z = 6 * math.cos(i * math.pi / 6), 6 * math.sin(i * math.pi / 6)
      ring[i] = walker(world, x, 0, z, { hasDestination = true, destinationX = -x, destinationZ = -z })
    end
    await("arrived", 600, unpack(ring))
  end)

  it("gets through a doorway against others who come the other way", function()
    grounds.doorway(world, 1.4, 10):destroy()
    local all = {}
    for i = 1, 6 do
      local x, z = i % 2 == 0 and 4 or -4, i * 1.5 - 3
      all[i] = walker(world, x, 0, z, { hasDestination = true, destinationX = -1.5 * x, destinationZ = z })
    end
    await("arrived", 1200, unpack(all))
  end)

  it("does not dodge off a bridge", function()
    block(world, -9, 0, -1.1, 9, 3, 1.1)
    local one, other = walker(world, -7, 3, 0, {}), walker(world, 7, 3, 0, {})
    one:walkTo(7, 3, 0)
    other:walkTo(-7, 3, 0)
    await("arrived", 500, one, other)
    assert(one.Transform.y > 3.9 and other.Transform.y > 3.9)
  end)

  it("comes to rest in a crowd round one target", function()
    local hero, crowd = walker(world, 5, 0, 0), {}
    for i = 1, 16 do
      crowd[i] = walker(world, -8 + i % 4, 0, math.floor(i / 4), { target = hero.id })
    end
    world:step(700)
    for _, one in ipairs(crowd) do
      assert.same({ 0, 0, 0 }, { one:velocity() })
      assert(across(one.Transform, hero.Transform) < 4)
    end
  end)

  it("says what it lacks", function()
    scratch.quietly(finally)
    local bare = world:spawn { id = "bare", NavigationAgent3D = {} }
    walker(world, 0, 0, 0, { target = "nobody" })
    world:step(3)
    local warnings = world:events("warning")
    assert.equal(2, #warnings)
    assert.matches("steers a CharacterController3D", warnings[1].message)
    assert.matches('cannot follow "nobody"', warnings[2].message)
    scratch.fails(function() bare.walkTo(bare, 1, 2) end, "needs an entity, or x, y and z")
    scratch.fails(function() bare.walkTo(bare, 1, 2, 0 / 0) end, "x, y and z must be from")
    scratch.fails(function() bare.walkTo(world:spawn {}, bare) end, "has no NavigationAgent3D")
  end)

  describe("in the scene of the showcase", function()
    local SCENE, TICKS = "scenes/navigation.json", 480

    local function finish(each)
      each:step(TICKS - each.tick)
      return runs.outcome(each)
    end

    it("goes on exactly after a restore, in a saved game that has built no tiles, and in a replay", function()
      local folder = scratch.folder()
      local played = tumble.load(SCENE, { saves = folder })
      local recorder = played:record(folder .. "/run.rec")
      local expected = finish(played)
      recorder:stop()
      assert(#played:events("targetReached") > 0)
      runs.assertSame(expected, runs.outcome(tumble.replay(SCENE, folder .. "/run.rec")))

      local saved = tumble.load(SCENE, { saves = folder })
      for _, tick in ipairs { 47, played:events("targetReached")[1].tick } do
        saved:step(math.max(tick - saved.tick, 0))
        saved.saves:write(1)
        local snapshot, loaded = saved:snapshot(), tumble.load(SCENE, { saves = folder })
        loaded.saves:read(1)
        assert.equal(expected.hash, finish(loaded).hash)
        runs.assertSame(expected, finish(saved))
        saved:restore(snapshot)
      end
      runs.assertSame(expected, finish(saved))
    end)
  end)
end)
