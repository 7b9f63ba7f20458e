local pilot = require "spec.pilot"
local tumble = require "tumble"

describe("Hollow Star", function()
  local world

  local function tap(action)
    world:hold(action, 1, 1)
    world:step()
  end

  local function script(id) return world:find(id).script end

  local function textOnScreen()
    local texts = {}
    for _, call in ipairs(world:draw()) do
      texts[#texts + 1] = call.text
    end
    return table.concat(texts, "\n")
  end

  local function launch(x, y, vx, vy)
    local ship = world:find("ship")
    ship:teleport(x, y)
    ship.RigidBody2D.vx, ship.RigidBody2D.vy = vx, vy
    return ship
  end

  local function destroyHives()
    for _, hive in ipairs(world:tagged("hive")) do
      hive.script:hurt(1000)
    end
    world:step(2)
  end

  before_each(function()
    world = tumble.load(".")
    world:step()
    assert.matches("Press Enter", textOnScreen())
    tap("confirm")
  end)

  after_each(function()
    assert.has_no.event(world, "warning")
    world:destroy()
  end)

  it("is won through input alone, and starts again", function()
    local game, mostDrones = script("game"), 0
    world:stepUntil(function()
      if world.tick % 60 == 0 then
        mostDrones = math.max(mostDrones, #world:tagged("drone"))
        world:draw()
      end
      pilot.steer(world)
      return game.state ~= "playing"
    end, 9000)
    assert.equal("won", game.state)
    assert.is_true(mostDrones > 300)
    assert.event(world, "music", { path = "sounds/warden.ogg" })
    assert.matches("Best " .. game.score, textOnScreen())

    tap("confirm")
    assert.same({ "playing", 3 }, { script("game").state, #world:tagged("hive") })
  end)

  it("is lost by flying into a swarm unarmed, and starts again", function()
    script("ship").health = 10
    launch(1300, -500, 0, 0)
    world:stepUntil(function() return not world:find("ship") end)
    assert.event(world, "lost")
    world:step(30)
    assert.matches("fly again", textOnScreen())
    tap("confirm")
    assert.equal(100, script("ship").health)
  end)

  it("pauses, and leaves for the title", function()
    local ship = launch(0, 0, 300, 0)
    tap("pause")
    local x = ship.Transform.x
    world:step(10)
    assert.equal(x, ship.Transform.x)
    assert.matches("Go on", textOnScreen())
    world.ui:press("leave")
    assert.equal("scenes/title.json", world.scene)
  end)

  it("swaps the hull's collider, look and handling in flight, and keeps the velocity", function()
    local ship = launch(0, 0, 400, 0)
    local function hasWingTip() return world:pointQuery2D(ship.Transform.x - 8, ship.Transform.y + 33) == ship end
    world.input:set("aimX", 1)
    assert.is_false(hasWingTip())
    world:hold("swap", 1, 1)
    assert.is_true(hasWingTip())
    assert.equal("images/manta.png", ship.Renderable2D.image)
    assert.near(400 * (1 - 2.2 * world.dt), ship.RigidBody2D.vx, 0.01)
  end)

  it("aims at the pointer, and shoots with rays, not bodies", function()
    local prey = world:spawn {
      prefab = "prefabs/mite.json",
      Transform = { y = 200 },
      Script = { props = { home = world:find("ship"), speed = 0 } },
    }
    for _, hive in ipairs(world:tagged("hive")) do
      hive:destroy()
    end
    world.input:setPointer(world:toScreen(0, 200))
    world:step(20)
    local bodies = world:count("RigidBody2D")
    world:hold("fire", 1, 2)
    assert.same({ 1, bodies }, { #script("bullets").flying, world:count("RigidBody2D") })
    world:step(10)
    assert.same({ false, 10, 0 }, { prey.alive, script("game").score, #script("bullets").flying })
  end)

  it("streams asteroids out, and the same ones back in", function()
    -- By cell, since a loose rock's origin circles its centre of mass.
    local function rocksNearStart()
      local rocks = {}
      for _, rock in ipairs(world:aabbQuery2D(-600, -600, 600, 600, { layers = "Rock" })) do
        local place = rock.Transform
        local isInside = math.max(math.abs(place.x), math.abs(place.y)) < 600
        rocks[#rocks + 1] = isInside
            and ("%s %g in %d, %d"):format(
              rock.Renderable2D.image,
              place.sx,
              place.x / 300 + 2,
              place.y / 300 + 2
            )
          or nil
      end
      table.sort(rocks)
      return rocks
    end
    local before = rocksNearStart()
    assert.is_true(#before > 3)
    launch(-6000, 0, 0, 0)
    world:step(90)
    assert.same({}, rocksNearStart())
    launch(0, 0, 0, 0)
    world:step(90)
    assert.same(before, rocksNearStart())
  end)

  it("seals the citadel behind the ship, with walls that absorb a dash and then go one by one", function()
    local middle = world:find("citadel").Transform
    destroyHives()
    assert.equal(12, #world:tagged("wall"))
    local ship = launch(middle.x + 300, middle.y, 0, 0)
    world:step(2)
    assert.equal(20, #world:tagged("wall"))

    -- Square on to a gate's block, and several times its thickness in a tick.
    local x, y = math.cos(math.pi / 20), math.sin(math.pi / 20)
    launch(middle.x + 300 * x, middle.y + 300 * y, 12000 * x, 12000 * y)
    world:step(5)
    assert.near(460, (ship.Transform.x - middle.x) / x, 20)
    assert.near(0, ship.RigidBody2D.vx, 5)

    script("warden"):hurt(1000)
    for left = 19, 0, -1 do
      world:stepUntil(function() return #world:tagged("wall") == left end)
    end
  end)
end)
