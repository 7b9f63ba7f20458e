-- Characters in corners and closed rooms, with gravity and top-down.
local Stage = require "tests.spec.support.stage"
local tumble = require "tumble"

local abs, cos, sin, pi = math.abs, math.cos, math.sin, math.pi

local function randomFrom(seed)
  local state = seed * 7919 + 1
  return function(low, high)
    for _ = 1, 3 do
      state = state * 48271 % 2147483647
    end
    return low + (high - low) * state / 2147483647
  end
end

local function pathOver(stage, hero, ticks)
  local at, path = hero.Transform, 0
  for _ = 1, ticks do
    local x, y, z = at.x, at.y, at.z
    stage:step()
    path = path + abs(at.x - x) + abs(at.y - y) + abs(at.z - z)
  end
  return path
end

local function spawnHero(stage, random, fields)
  local shapes = stage.dimensions == 2 and { "capsule", "box", "circle", "polygon" }
    or { "capsule", "box", "sphere", "cylinder", "cone" }
  local shape = shapes[math.floor(random(1, #shapes + 1))]
  if shape == "polygon" then fields.points = { -0.3, -0.5, 0.2, -0.6, 0.4, 0.1, 0, 0.6, -0.35, 0.3 } end
  fields.speed, fields.acceleration = random(0.7, 2.2) ^ 3 + 2, random(0, 1) < 0.3 and 30 or 0
  if random(0, 1) < 0.5 then
    fields.autostepHeight, fields.snapToGroundDist = 0.3, 0.3
  end
  return stage:character(shape, fields)
end

-- A room whose walls stand round the origin in the plane that characters walk in, each leaning by up to `lean`.
-- Returns a function that tells whether a point is inside.
local function room(stage, random, lean)
  local sides, angle, planes = math.floor(random(3, 9)), random(0, 2 * pi), {}
  for i = 1, sides do
    local turn, reach, tilt =
      angle + (i + random(-0.2, 0.2)) * 2 * pi / sides, random(2.5, 3.5), random(-lean, lean)
    local x, across, half = reach * cos(turn), reach * sin(turn), random(0.01, 0.3)
    if stage.dimensions == 2 then
      stage:wall { x = x, y = across, rz = turn, halfW = half, halfH = 60 }
      planes[i] = { cos(turn), sin(turn), 0, reach }
    else
      local post = stage.world:spawn { Transform = { x = x, z = across, ry = -turn } }
      stage:wall { parent = post, rz = tilt, halfW = half, halfH = 60, halfD = 60 }
      planes[i] = { cos(turn) * cos(tilt), sin(tilt), sin(turn) * cos(tilt), reach * cos(tilt) }
    end
  end
  if stage.dimensions == 3 then
    stage:floor { y = -1.5, rx = random(-lean, lean) / 3, rz = random(-lean, lean) / 3 }
    stage:wall { y = 4, halfW = 60, halfD = 60 }
    planes[sides + 1], planes[sides + 2] = { 0, 1, 0, 4 }, { 0, -1, 0, lean > 0 and 12 or 0.5 }
  end
  return function(at)
    for _, plane in ipairs(planes) do
      if at.x * plane[1] + at.y * plane[2] + at.z * plane[3] > plane[4] then return false end
    end
    return true
  end
end

-- Round things, blocks and jagged sheets among the walls, clear of the middle.
local function clutter(stage, random)
  local is3D = stage.dimensions == 3
  for _ = 1, 8 do
    local turn, kind = random(0, 2 * pi), random(0, 3)
    local thing = {
      x = 2.6 * cos(turn),
      y = is3D and random(-1, 1) or 2.6 * sin(turn),
      z = 2.6 * sin(turn),
      rz = random(0, pi),
    }
    if is3D then thing.rx = random(0, pi) end
    if kind < 1 then
      thing.shape, thing.radius = stage.round, random(0.2, 1)
    elseif kind < 2 and is3D then
      thing.shape, thing.halfW, thing.halfD = "heightfield", 0.8, 0.8
      thing.heights = { { 0, random(-0.4, 0.4), 0 }, { random(-0.4, 0.4), random(-0.4, 0.4), 0 } }
    elseif kind < 2 then
      thing.shape, thing.points = "polyline", { -1, 0, -0.3, random(-0.4, 0.4), 0.3, random(-0.4, 0.4), 1, 0 }
    end
    stage:wall(thing)
  end
end

Stage.each(describe, function(newStage, dimensions)
  local second = dimensions == 2 and "moveY" or "moveZ"

  it("a character that walks into a wide corner is still", function()
    local stage = newStage { gravityY = dimensions == 2 and 0 or -10 }
    if dimensions == 3 then stage:wall { shape = "plane" } end
    for _, turn in ipairs { -0.3, 0.3 } do
      stage:wall { x = 4, [dimensions == 2 and "rz" or "ry"] = turn, halfW = 0.1, halfH = 9, halfD = 9 }
    end
    local hero = stage:character("capsule", { z = 0.4, moveX = 1 })
    stage:step(180)
    assert.near(0, pathOver(stage, hero, 60), 1e-9)
    assert.is_true(hero.Transform.x > 3.3)
  end)

  for _, gravity in ipairs { -10, 0 } do
    describe(gravity == 0 and "top-down," or "with gravity,", function()
      it("a character that keeps walking one way comes to rest in any room", function()
        local restless = {}
        for seed = 1, 40 do
          local random, stage = randomFrom(seed), newStage { gravityY = gravity }
          local holds = room(stage, random, seed % 2 * 0.5)
          if seed % 4 < 2 then clutter(stage, random) end
          local hero, controller = spawnHero(stage, random, { y = -0.3 })
          local heading = random(0, 2 * pi)
          controller.moveX, controller[second] = cos(heading), sin(heading)
          -- It may be creeping along a wall that it almost faces, but then it gets somewhere.
          stage:step(300)
          local at = hero.Transform
          local x, y, z = at.x, at.y, at.z
          local wasted = pathOver(stage, hero, 60) - 1.5 * (abs(at.x - x) + abs(at.y - y) + abs(at.z - z))
          if wasted > 1e-3 or not holds(at) then table.insert(restless, ("%d: %.4f"):format(seed, wasted)) end
          stage.world:destroy()
        end
        assert.same({}, restless)
      end)

      it("so does one that a script moves", function()
        for seed = 177, 200 do
          local random, stage = randomFrom(seed + 500), newStage { gravityY = gravity }
          room(stage, random, seed % 2 * 0.5)
          clutter(stage, random)
          local hero = spawnHero(stage, random, { y = -0.3 })
          hero:remove("CharacterController" .. dimensions .. "D")
          local at, x, y, z = hero.Transform, random(-0.2, 0.2), random(-0.2, 0), random(-0.2, 0.2)
          local path, start = 0, nil
          for tick = 1, 260 do
            if tick == 201 then start = { at.x, at.y, at.z } end
            local moved = hero:move(x, y, z)
            if start then path = path + abs(moved.x) + abs(moved.y) + abs(moved.z) end
          end
          local gained = abs(at.x - start[1]) + abs(at.y - start[2]) + abs(at.z - start[3])
          assert(path - 1.5 * gained < 1e-3, ("seed %d wasted %g"):format(seed, path - gained))
          stage.world:destroy()
        end
      end)

      it("no paddle or boulder drives a character out of a room", function()
        for seed = 1, 12 do
          local random, stage = randomFrom(seed + 900), newStage { gravityY = gravity }
          local holds = room(stage, random, seed % 2 * 0.5)
          local hero =
            spawnHero(stage, random, { x = 1, y = -0.3, mass = seed % 3 * 40, turnsWithGround = true })
          local paddle = stage:box { bodyType = "kinematic", halfW = 5, halfH = 0.3, halfD = 0.3, y = 0.1 }
          stage:body(paddle)[dimensions == 2 and "angularVel" or "avy"] = random(1, 12)
          for tick = 1, 150 do
            if tick % 30 == 0 then stage:ball { vx = random(-30, 30), vy = random(-9, 9), mass = 500 } end
            stage:step()
            assert(holds(hero.Transform), ("seed %d escaped in tick %d"):format(seed, tick))
          end
          stage.world:destroy()
        end
      end)

      it("no character leaves a room, however it is moved", function()
        for seed = 1, 24 do
          local random = randomFrom(seed)
          local stage = newStage({ gravityY = gravity }, { tickRate = seed % 3 == 0 and 20 or 60 })
          local holds = room(stage, random, seed % 2 * 0.5)
          if seed % 4 < 2 then clutter(stage, random) end
          local hero, controller = spawnHero(stage, random, { y = -0.3, mass = 70 })
          local function burst(size) return random(-size, size), random(-size, size), random(-size, size) end
          for tick = 1, 150 do
            local deed = random(0, 10)
            if deed < 1 then
              hero:launch(burst(300))
            elseif deed < 2 then
              hero:applyImpulse(burst(20000))
            elseif deed < 4 then
              hero:move(burst(deed < 3 and 50 or 0.5))
            elseif deed < 5 then
              controller.moveX, controller[second], controller.jump = random(-1, 1), random(-1, 1), true
            end
            stage:step()
            assert(holds(hero.Transform), ("seed %d escaped in tick %d"):format(seed, tick))
          end
          assert.equal(0, stage:count("crushed"))
          stage.world:destroy()
        end
      end)
    end)
  end

  describe("with no gravity", function()
    local function slideOn(turn, walk)
      local stage = newStage { gravityY = 0 }
      stage:wall {
        x = 2 * cos(turn + 0.7),
        y = 2 * sin(turn + 0.7),
        rz = turn + 0.7,
        halfW = 0.1,
        halfH = 50,
        halfD = 5,
      }
      local hero, controller = stage:character(stage.round, { y = -0.92 })
      walk(stage, hero, controller, cos(turn), sin(turn))
      local at = hero.Transform
      return at.x * cos(turn) + at.y * sin(turn), at.y * cos(turn) - at.x * sin(turn)
    end

    for name, walk in
      tumble.sortedPairs {
        move = function(_, hero, _, x, y)
          local moved
          for _ = 1, 60 do
            moved = hero:move(x / 12, y / 12)
          end
          assert.same({ true, false, false }, { moved.wall, moved.grounded, moved.ceiling })
        end,
        ["the controller"] = function(stage, _, controller, x, y)
          controller.moveX, controller.moveY, controller.jump = x, y, true
          stage:step(60)
        end,
      }
    do
      it(name .. " slides alike in every direction", function()
        -- Of the 5 m, all that is along the wall, and as much across it as there is room for.
        local across, along = 2 - 0.1 - 0.32, 5 * sin(0.7)
        for turn = 0, 6.2, pi / 8 do
          local ahead, aside = slideOn(turn, walk)
          assert.near(across * cos(0.7) + along * sin(0.7), ahead, 1e-6)
          assert.near(across * sin(0.7) - along * cos(0.7), aside, 1e-6)
        end
      end)
    end

    it("a player steers along both axes, no faster on a diagonal", function()
      local stage = newStage { gravityY = 0 }
      local hero = stage:character("box", { player = 1 })
      stage.world.input:set("moveX", 1)
      stage.world.input:set(second, -1)
      stage:step(10)
      local x, y, z = hero:velocity()
      assert.near(5 / math.sqrt(2), x, 1e-9)
      assert.near(-5 / math.sqrt(2), z or y, 1e-9)
    end)
  end)
end, { "wide" })
