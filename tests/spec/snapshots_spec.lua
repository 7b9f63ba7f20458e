local Live = require "tests.spec.support.live"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails

local function scripted(code, settings)
  local entities = { { id = "it", Script = { path = "it.lua" } } }
  local live, world = Live.new(entities, { ["it.lua"] = code }, settings)
  return world, world:find("it").script, live
end

local function ball(world, fields)
  fields = fields or {}
  fields.RigidBody2D, fields.Collider2D = {}, { shape = "circle", radius = 10 }
  return world:spawn(fields)
end

after_each(scratch.clean)

describe("a restore", function()
  it("brings an entity back as the same object, with its views, and ends one that is newer", function()
    local world = tumble.world()
    local old = ball(world, { id = "old", tags = { "round" } })
    local body, collider, snapshot = old.RigidBody2D, old.Collider2D, world:snapshot()
    old:remove("Collider2D")
    old:destroy()
    local new = ball(world, { id = "new" })
    local place, later = new.Transform, world:snapshot()
    world:restore(snapshot)
    assert.same({ true, false, "new" }, { old.alive, new.alive, new.id })
    assert.equal(old, world:find("old"))
    assert.is_true(body == old.RigidBody2D and collider.radius == 10 and old:hasTag("round"))
    fails(function() return place.x end, "was destroyed")
    old:destroy()
    local other = ball(world, { id = "other" }) -- it gets the handle that `new` had
    world:restore(later)
    assert.same({ false, true, false, 0 }, { old.alive, new.alive, other.alive, place.x })
  end)

  it("closes the view of a trait that was added since", function()
    local world = tumble.world()
    local entity = world:spawn {}
    local snapshot = world:snapshot()
    local body = entity:add("RigidBody2D")
    world:restore(snapshot)
    assert.is_nil(entity.RigidBody2D)
    fails(function() return body.vx end, "RigidBody2D was removed")
  end)

  it("takes back an id that was made up", function()
    local world = tumble.world()
    local entity = world:spawn {}
    local snapshot, id = world:snapshot(), entity.id
    world:restore(snapshot)
    assert.equal(id, entity.id)
    assert.equal(entity, world:find(id))
  end)

  it("leaves a spec's own variables alone, and delivers an event again", function()
    local world, count, seen = tumble.world(), 0, {}
    world:spawn { Collider2D = { halfW = 100 } }
    ball(world)
    world:on("collisionEnter", function()
      count = count + 1
      seen[count] = world.tick
    end)
    world:step()
    local snapshot = world:snapshot()
    for _ = 1, 3 do
      world:step(2)
      world:restore(snapshot)
    end
    assert.same({ 3, { 2, 2, 2 }, 1 }, { count, seen, #world:events() })
  end)

  it("keeps each branch's journal, beyond the size of the ring", function()
    local world = tumble.world()
    local function emit(name, count)
      for i = 1, count do
        world:emit(name, { i = i })
      end
      return world:snapshot()
    end
    local root = emit("root", 5)
    local left = emit("left", 140000)
    world:restore(root)
    local right = emit("right", 3)
    world:restore(left)
    local events = world:events()
    assert.same({ 2 ^ 17, "left", 140000 }, { #events, events[1].type, events[#events].i })
    world:restore(right)
    assert.same({ 5, 0, 3 }, { #world:events("root"), #world:events("left"), #world:events("right") })
  end)

  it("reaches still things in a large world, long after they last changed", function()
    local world, walls = tumble.world(), {}
    for i = 1, 6000 do
      walls[i] = world:spawn { Transform = { x = 50 * i }, Collider2D = { halfW = 10, halfH = 10 } }
    end
    ball(world, { Transform = { x = 5000, y = -100 } })
    world:step()
    local first, hash = world:snapshot(), world:hash()
    for i = 1, 40 do
      walls[i * 150].Transform.y = i
      world:step()
      world:snapshot():release()
    end
    local last, lastHash = world:snapshot(), world:hash()
    world:restore(first)
    assert.same({ hash, 0 }, { world:hash(), walls[300].Transform.y })
    world:restore(last)
    assert.same({ lastHash, 2 }, { world:hash(), walls[300].Transform.y })
  end)

  it("keeps an edit that was reloaded since", function()
    local world, script, live = scripted [[
      local STEP = 1
      return { props = { count = 0 }, update = function(self) self.count = self.count + STEP end }]]
    world:step(5)
    local snapshot = world:snapshot()
    live:edit("it.lua", "STEP = 1", "STEP = 100")
    for _ = 1, 2 do
      world:step(3)
      world:restore(snapshot)
      world:step()
      assert.equal(105, script.count)
    end
  end)

  it("does not keep alive what only a weak table has", function()
    local world, script = scripted [[
      return { start = function(self) self.cache = setmetatable({ [self] = 1 }, { __mode = "k" }) end,
        update = function(self) self.cache[{}] = true end }]]
    local snapshot
    for _ = 1, 50 do
      world:step()
      snapshot = world:snapshot()
    end
    collectgarbage()
    world:restore(snapshot)
    assert.equal(1, require("pl.tablex").size(script.cache))
    assert.equal(1, script.cache[script])
  end)

  it("writes no progress twice, and leaves the file right", function()
    local _, _, live = scripted [[
      return { update = function(self)
        local progress = self.world.progress
        if self.world.tick == 2 or self.world.input:down "cheat" then progress:set("coins", progress:get("coins", 0) + 1) end
      end }]]
    live:game({ { Script = { path = "it.lua" } } }, { input = { cheat = { "c" } } })
    local file = live.folder .. "/progress.json"
    local world = tumble.load(live.folder, { progress = file })
    local snapshot = world:snapshot()
    world:step(4)
    assert(os.remove(file))
    world:restore(snapshot)
    world:step(6)
    assert.same({ 1 }, { world.progress:get("coins"), (io.open(file)) })
    snapshot = world:snapshot()
    world:hold("cheat", 1, 3)
    assert.matches('"coins":4', scratch.read(file))
    world:restore(snapshot)
    world:step(3)
    assert.matches('"coins":1', scratch.read(file))
  end)

  it("ends a recording", function()
    scratch.quietly(finally)
    local world = tumble.world()
    local recorder, snapshot = world:record(), world:snapshot()
    world:step(3)
    world:restore(snapshot)
    world:step(5)
    assert.equal(3, recorder.recording.ticks)
  end)

  it("refuses what it cannot use, and a call from a script", function()
    local world, other = tumble.world(), tumble.world()
    local snapshot = world:snapshot()
    fails(function() other:restore(snapshot) end, "another world")
    fails(function() world:restore({}) end, "needs what world:snapshot returned, not a table")
    for _, call in ipairs { "snapshot", "restore" } do
      local remove = world:system { update = function() world[call](world, snapshot) end }
      fails(function() world:step() end, call .. " cannot be called from the world's own scripts")
      remove()
    end
    snapshot:release()
    snapshot:release()
    fails(function() world:restore(snapshot) end, "was released")
    snapshot = other:snapshot()
    other:destroy()
    snapshot:release()
  end)
end)

describe("predict", function()
  it("gives the path that a body then takes, and leaves no trace", function()
    local world, heard = tumble.world(), 0
    world:spawn { Transform = { y = 200 }, Collider2D = { halfW = 900, restitution = 0.8 } }
    local thrown = ball(world)
    thrown.RigidBody2D.vx = 80
    world:on("collisionEnter", function() heard = heard + 1 end)
    local function path()
      local points = {}
      for i = 1, 90 do
        world:step()
        points[i] = { thrown.Transform.x, thrown.Transform.y }
      end
      return points, nil, #world:events("collisionEnter")
    end
    local hash = world:hash()
    local foreseen, _, bounces = world:predict(path)
    assert.same({ hash, 0, 0, {} }, { world:hash(), world.tick, heard, world:events() })
    assert.is_true(bounces > 0)
    assert.same({ foreseen, nil, bounces }, { path() })
  end)

  it("changes nothing in a game that calls it from update, a handler, a coroutine and draw", function()
    local function play(isForeseeing)
      local world, script = scripted(([[
        local tumble, It = require "tumble", { props = { hits = 0, looks = 0 } }
        function It:look()
          local world = self.world
          if not %s then return end
          assert(world.tick + 20 == world:predict(function()
            for i = 1, 30 do world:spawn { Transform = { x = i }, RigidBody2D = {}, Collider2D = {} } end
            self.looks = self.looks + math.random(9)
            world.progress:set("looked", true)
            world:step(20)
            return world:predict(function() world:step() end) or world.tick
          end))
        end
        function It:start()
          self.world:spawn { Transform = { y = 30 }, Collider2D = { halfW = 900 } }
          for i = 1, 3 do self.world:spawn { Transform = { x = 200 * i }, RigidBody2D = {}, Collider2D = {} } end
          self.world:on("collisionEnter", function(_, _, hit) self:look() self.hits = self.hits + hit.x end)
          self:run(function() while true do self:look() tumble.wait(0.1) end end)
        end
        function It:update() if self.world.tick %% 9 == 0 then self:look() end end
        It.draw = It.look
        return It]]):format(isForeseeing))
      world:step(20)
      world:draw()
      return { world:hash(), world:events(), script.hits, script.looks, world.progress:all() }
    end
    local plain = play(false)
    assert.is_true(plain[3] > 0)
    assert.same(plain, play(true))
  end)

  it("undoes all before it raises an error, and cannot be left half way", function()
    local world = tumble.world()
    local entity = ball(world)
    for text, fn in pairs { oops = function() error("oops") end, ["cannot yield"] = coroutine.yield } do
      fails(function()
        world:predict(function()
          entity:destroy()
          fn()
        end)
      end, text)
      assert.is_true(entity.alive)
    end
    world:step()
    assert.equal(1, world.tick)
  end)
end)
