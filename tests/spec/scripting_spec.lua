local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails

after_each(scratch.clean)

local function worldWith(files, seed) return tumble.world { root = scratch.folder(files), seed = seed } end

local function actor(world, path, props) return world:spawn { Script = { path = path, props = props } } end

local function story(world)
  local lines = {}
  for i, event in ipairs(world:events("log")) do
    lines[i] = event.tick .. " " .. event.data
  end
  return lines
end

describe("the tick", function()
  it(
    "updates thousands of behaviours once each, in creation order, whatever they do to each other",
    function()
      local source = [[return { update = function(self)
      self.world:emit("log", self.number)
      if self.number % 5 == 0 then self.world:find("e" .. self.number + 1):destroy() end
      if self.number % 7 == 0 then self.entity = ({ 1, {}, false })[self.number % 3 + 1] end
    end }]]
      local world, expected = worldWith { ["0.lua"] = source, ["1.lua"] = source }, {}
      for i = 1, 2501 do
        world:spawn { id = "e" .. i, Script = { path = i % 2 .. ".lua", props = { number = i } } }
        if i == 1 or i % 5 ~= 1 then expected[#expected + 1] = "1 " .. i end
      end
      world:step()
      assert.same(expected, story(world))
      for i = 5, 2500, 5 do
        world:spawn { id = "e" .. i + 1 }
      end
      world:step()
      assert.equal(2 * #expected, #story(world))
    end
  )

  it("runs systems by priority, then in the order that they came", function()
    local world, order = tumble.world(), {}
    local ball = world:spawn { RigidBody3D = {} }
    local function add(name, priority)
      return world:system {
        priority = priority,
        update = function(given, dt)
          assert.is_true(given == world and dt == 1 / 60)
          table.insert(order, name .. (ball.Transform.y < 0 and " after" or " before"))
        end,
      }
    end
    add("camera", tumble.PROJECTION)
    add("first", tumble.GAME)
    add("animation", tumble.ANIMATION)
    add("second")
    add("gone", tumble.TIME)()
    world:step()
    assert.same({ "first before", "second before", "animation before", "camera after" }, order)
  end)

  it("advance runs the ticks that are due, six at most", function()
    local world = tumble.world()
    local alpha, ticks = world:advance(2.5 / 60)
    assert.near(0.5, alpha, 1e-9)
    assert.equal(2, ticks)
    assert.equal(6, select(2, world:advance(5)))
    assert.equal(0, select(2, world:advance(0)))
    world.timeScale = 0.5
    for _ = 1, 288 do
      world:advance(1 / 144)
    end
    assert.equal(68, world.tick)
    fails(function() world:advance(-1) end, "0 or more")
    fails(function() world:advance(0 / 0) end, "finite")
    fails(function() world:step(1.5) end, "whole number")
  end)

  it("is finished before a script's error is raised, and the world goes on", function()
    local world = worldWith {
      ["a.lua"] = "return { update = function(self)\n if self.world.tick == 2 then error('boom') end end }",
    }
    actor(world, "a.lua")
    local ball = world:spawn { RigidBody3D = { gravityScale = 0, vx = 60 } }
    assert.equal("a.lua:2: boom", fails(function() world:step(5) end))
    assert.matches("a.lua:2", world:traceback())
    assert.equal(2, world.tick)
    world:step(3)
    assert.near(5, ball.Transform.x, 1e-9)
  end)

  it("cannot be started or ended from inside itself", function()
    for _, call in ipairs { "step", "destroy" } do
      local world = tumble.world()
      world:system { update = function() world[call](world) end }
      fails(function() world:step() end, call .. " cannot be called")
    end
  end)
end)

describe("behaviours", function()
  local LOGGER = [[
    local Logger = { props = { name = "?", bag = {} } }
    for _, method in ipairs { "start", "update", "onSensorEnter", "onDestroy" } do
      Logger[method] = function(self) self.world:emit("log", self.name .. " " .. method .. " " .. self.entity.Transform.x) end
    end
    return Logger]]

  it("get their own copy of the props, overridden by the Script's", function()
    local world = worldWith { ["logger.lua"] = LOGGER }
    local a, b = actor(world, "logger.lua", { name = "a" }), actor(world, "logger.lua")
    table.insert(a.script.bag, "gem")
    assert.same({ "a", "?", {} }, { a.script.name, b.script.name, b.script.bag })
    assert.is_true(a.script.entity == a and a.script.world == world)
    assert.equal(a, actor(world, "logger.lua", { friend = a }).script.friend)
    assert.is_nil(world:spawn({}).script)
  end)

  it("find the props that they were given in `props`, whatever play has done to the fields", function()
    local world = worldWith { ["a.lua"] = "return { props = { lives = 3, speed = 1, isOn = true } }" }
    local a, b = actor(world, "a.lua", { speed = "9", isOn = "False" }), actor(world, "a.lua")
    a.script.lives = 0
    assert.same({ lives = 3, speed = 9, isOn = false }, a.script.props)
    assert.same({ lives = 3, speed = 1, isOn = true }, b.script.props)
  end)

  it("warn once of a prop or a method that is likely a slip", function()
    local folder = scratch.folder {
      ["a.lua"] = [[
        local A = { props = { speed = 1, target = "" } }
        function A:Update() return self.targets end
        function A:updateX() end
        function A:onColisionEnter() end
        return A]],
      ["main.lua"] = [[
        local world = require("tumble").world { root = arg[1] }
        for _, props in ipairs { { sped = 2 }, { sped = 2 }, { speed = "1,5" }, { targets = 1, colour = 2 } } do
          world:spawn { Script = { path = "a.lua", props = props } }
        end
        world.timescale, world.score = 2, 0]],
    }
    local status, _, messages = scratch.tumble { "lua", folder .. "/main.lua", folder }
    local expected = {
      'warning: a.lua: nothing calls "Update" (did you mean "update"?)',
      'warning: a.lua: nothing calls "onColisionEnter" (did you mean "onCollisionEnter"?)',
      'warning: entity "#1": a.lua has no prop "sped" (did you mean "speed"?)',
      'warning: entity "#3": a.lua expects a number for the prop "speed", such as 1.5, not "1,5"',
      'warning: world: "timescale" does nothing (did you mean "timeScale"?)\n',
    }
    assert.same({ 0, table.concat(expected, "\n") }, { status, messages })
  end)

  it("are told of a variable that hides a method, and of a dot for a colon", function()
    local world = worldWith {
      ["a.lua"] = "return {}",
      ["b.lua"] = "return { start = function(self)\n self.entity.destroy() end }",
      ["c.lua"] = 'return { start = function(self) self.world.input.pressed("jump") end }',
    }
    fails(function() actor(world, "a.lua", { start = 1 }) end, 'Script.props: a prop cannot be named "start"')
    actor(world, "b.lua")
    fails(function() world:step() end, "b.lua:2: write :destroy(...) with a colon")
    actor(world, "c.lua")
    fails(function() world:step() end, "c.lua:1: write :pressed(...) with a colon")
    world:spawn({ id = "a", Script = { path = "a.lua" } }).script.update = true
    fails(function() world:step() end, 'entity "a": self.update must be a function, not a boolean')
  end)

  it("take with them the handlers and systems that start gave to the world", function()
    local world = worldWith {
      ["a.lua"] = [[return { start = function(self)
        local world = self.world
        world:on("ping", function() world:emit("log", "heard") end)
        world:system { update = function() world:emit("log", "ran") end }
        self.shot:on("sensorEnter", function() world:emit("log", "hit") end)
      end }]],
    }
    local shot = world:spawn { RigidBody2D = {}, Collider2D = {} }
    local gun = actor(world, "a.lua", { shot = shot })
    world:step(2)
    world:emit("ping")
    gun:destroy()
    world:emit("ping")
    world:spawn { Collider2D = { isSensor = true } }
    world:step(2)
    assert.same({ "2 ran", "2 heard", "4 hit" }, story(world))
  end)

  it("can ask the tags of a bullet that has destroyed itself first", function()
    local world = worldWith {
      ["bullet.lua"] = "return { onSensorEnter = function(self) self.entity:destroy() end }",
      ["enemy.lua"] = [[return { onSensorEnter = function(self, other)
        if other:hasTag("bullet") and not other:hasTag("coin") then self.entity:destroy() end
      end }]],
    }
    local bullet = world:spawn {
      tags = { "bullet" },
      RigidBody2D = {},
      Collider2D = { isSensor = true },
      Script = { path = "bullet.lua" },
    }
    for x = -60, 60, 120 do
      world:spawn { Transform = { x = x }, RigidBody2D = {}, Collider2D = {}, Script = { path = "enemy.lua" } }
    end
    world:step(2)
    assert.same({ 0, { "bullet" } }, { world:count("Script"), bullet.tags })
  end)

  it("hear start, then events, then update, and onDestroy while they can still be read", function()
    local world = worldWith { ["logger.lua"] = LOGGER }
    local a = world:spawn {
      Script = { path = "logger.lua", props = { name = "a" } },
      RigidBody3D = {},
      Collider3D = { isSensor = true },
    }
    world:spawn { Collider3D = {} }
    world:step()
    world:spawn({ Transform = { x = 3 }, Script = { path = "logger.lua", props = { name = "b" } } }, a)
    world:step()
    a:destroy()
    world:step()
    assert.same({
      "1 a start 0",
      "1 a update 0",
      "2 b start 3",
      "2 a onSensorEnter 0",
      "2 a update 0",
      "2 b update 3",
      "2 a onDestroy 0",
      "2 b onDestroy 3",
    }, story(world))
  end)

  it("start before the step of the tick that spawned them", function()
    local world =
      worldWith { ["shot.lua"] = "return { start = function(self) self.entity.RigidBody2D.vx = 60 end }" }
    local shot
    world:system {
      update = function() shot = shot or world:spawn { RigidBody2D = {}, Script = { path = "shot.lua" } } end,
    }
    world:step()
    assert.near(1, shot.Transform.x, 1e-9)
  end)

  it("may destroy their own parent and spawn while they are being destroyed", function()
    local world = worldWith {
      ["spite.lua"] = [[return { onDestroy = function(self)
        self.world:emit("log", self.entity.id)
        self.world:spawn({}, self.entity)
        self.entity.parent:destroy()
      end }]],
    }
    local script = { path = "spite.lua" }
    world:spawn { children = { { id = "a", Script = script }, { id = "b", Script = script } } }
    world:find("a"):destroy()
    assert.same({ { "0 a", "0 b" }, 0 }, { story(world), world:stats().entities })
  end)

  it("can be added, swapped and removed", function()
    local world = worldWith {
      ["logger.lua"] = LOGGER,
      ["idle.lua"] = "return { props = { idle = true } }",
      ["bad.lua"] = "return (",
    }
    local entity = world:spawn {}
    entity:add("Script", { path = "logger.lua" })
    world:step()
    fails(function() entity.Script.path = "bad.lua" end, "bad.lua:1:")
    assert.same({ "logger.lua", "?" }, { entity.Script.path, entity.script.name })
    entity.Script.path = "idle.lua"
    world:step()
    assert.is_true(entity.script.idle)
    entity:remove("Script")
    assert.is_nil(entity.script)
    assert.same({ "1 ? start 0", "1 ? update 0", "1 ? onDestroy 0" }, story(world))
  end)

  it("that cannot be loaded are reported together, and spawn nothing", function()
    local files = { ["a.lua"] = "local x =\n= 1", ["b.lua"] = "local b = {}", ["actions.lua"] = "return {}" }
    files["s.json"] = '{"entities": [{"Script": {"path": "a.lua"}}, {"Script": {"path": "b.lua"}}]}'
    local world = worldWith(files)
    fails(function() tumble.load(world.root .. "/s.json") end, "a.lua:2:", "b.lua: must end by returning")
    fails(function() actor(world, "a.lua") end, "a.lua:2:")
    assert.equal(0, world:stats().entities)
  end)

  it("run timers and coroutines by the tick, and end them with the entity", function()
    local world = worldWith {
      ["clock.lua"] = [[
        local tumble = require "tumble"
        return { start = function(self)
          local function log(text) return function() self.world:emit("log", text) end end
          self:after(0.5, log "after")
          self:after(0.1, log "cancelled")()
          self:after(2, log "too late")
          self:every(0.41, log "every")
          self:run(function()
            log "run" ()
            tumble.wait(1)
            log "waited" ()
            tumble.wait()
            log "next" ()
            tumble.wait(1)
            log "too late" ()
          end)
        end }]],
    }
    local clock = actor(world, "clock.lua")
    world:step(80)
    clock:destroy()
    world:step(100)
    assert.same(
      { "1 run", "26 every", "31 after", "51 every", "61 waited", "62 next", "75 every" },
      story(world)
    )
    fails(function() tumble.wait(1) end, "self:run")
  end)

  it("raise a coroutine's error from step", function()
    local world = worldWith {
      ["a.lua"] = "return { start = function(self) self:run(function()\n require('tumble').wait() error('late') end) end }",
    }
    actor(world, "a.lua")
    fails(function() world:step(3) end, "a.lua:2: late")
  end)
end)

describe("a game's modules", function()
  it("are each world's own, and so are their globals", function()
    local root = scratch.folder {
      ["lib/count.lua"] = "return { n = 0 }",
      ["a.lua"] = "local count = require 'lib.count' return { start = function(self) count.n = count.n + 1 Leak = (Leak or 0) + 1 self.n = count.n + Leak end }",
      ["b.lua"] = "\nrequire 'lib.cuont'",
    }
    for _ = 1, 2 do
      local world = tumble.world { root = root }
      actor(world, "a.lua")
      local second = actor(world, "a.lua")
      world:step()
      assert.equal(4, second.script.n)
      fails(function() actor(world, "b.lua") end, "b.lua:2:", "lib/cuont.lua")
    end
    assert.is_nil(rawget(_G, "Leak"))
  end)

  it("draw math.random from the world's seed", function()
    local files = {
      ["dice.lua"] = "return { props = { rolls = { math.random(), math.random(1000), math.random(-5, 5) } } }",
    }
    local twin = tumble.world { seed = 7 }
    assert.same(
      { twin:random(), twin:random(1000), twin:random(-5, 5) },
      actor(worldWith(files, 7), "dice.lua").script.rolls
    )
    assert.are_not.equal(tumble.world({ seed = 7 }):random(), tumble.world({ seed = 8 }):random())
  end)
end)

describe("random numbers", function()
  it("cover their range evenly", function()
    local world, counts = tumble.world(), { 0, 0, 0, 0, 0, 0 }
    for _ = 1, 60000 do
      local roll = world:random(6)
      counts[roll] = counts[roll] + 1
    end
    for _, count in ipairs(counts) do
      assert.near(10000, count, 400)
    end
    fails(function() world:random(0) end, "no whole number")
  end)
end)

describe("sortedPairs", function()
  it("gives numbers, then strings, in order", function()
    local keys = {}
    for key in tumble.sortedPairs { b = 1, [10] = 1, a = 1, [2] = 1 } do
      keys[#keys + 1] = key
    end
    assert.same({ 2, 10, "a", "b" }, keys)
  end)
end)
