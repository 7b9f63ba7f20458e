-- A write to the world, or an argument, either has its effect or is an error.
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

describe("a field of the world", function()
  for _, name in ipairs { "tick", "time", "dt", "scene", "hasQuit", "root", "input", "sound", "progress" } do
    it(name .. " cannot be assigned", function()
      local world = tumble.world()
      world:step(3)
      local before = world[name]
      scratch.fails(function() world[name] = 0 end, "world_fields_spec.lua", name .. " cannot be assigned; ")
      assert.equal(before, world[name])
    end)
  end

  it("is not added to its input or its progress", function()
    local world = tumble.world { input = { jump = "space" } }
    scratch.fails(function() world.input.jump = true end, "world.input:set")
    scratch.fails(function() world.progress.best = 5 end, "world.progress:set")
  end)
end)

describe("a write to world.game", function()
  it("rebinds an input in the next tick", function()
    local world = tumble.world { input = { jump = "space" } }
    world.game.input.jump = "X"
    world:step()
    world.input:key("space", true)
    world:step()
    assert.is_false(world.input:down("jump"))
    world.input:key("x", true)
    world:step()
    assert.is_true(world.input:pressed("jump"))
  end)

  it("adds an input that can be used at once", function()
    local world = tumble.world()
    world.game.input = { fire = "f" }
    world:hold("fire", 1, 1)
    assert.is_true(world.input:pressed("fire"))
  end)

  it("changes which layers collide", function()
    local world = tumble.world { layers = { "Ghost" } }
    world:spawn { Transform = { y = 100 }, Collider2D = { halfW = 500 } }
    local ghost = world:spawn { RigidBody2D = {}, Collider2D = { physicsLayer = "Ghost" } }
    world.game.ignore = { { "Ghost", "Default" } }
    world:step(60)
    assert.is_true(ghost.Transform.y > 200)
  end)

  it("is saved", function()
    local folder = scratch.folder()
    local world = tumble.world { root = folder }
    world.game.title, world.game.extensions = "New", { best = 3 }
    world:saveGame()
    assert.matches('"New".*"best":%s*3', scratch.read(folder .. "/game.json"))
  end)

  it("is an error, and is undone, if it is wrong or cannot take effect", function()
    local world = tumble.world { input = { jump = "space" } }
    world.game.input.jump = 5
    scratch.fails(function() world:step() end, "world.game: input.jump")
    world.game.tickRate = 30
    scratch.fails(function() world:step() end, "world.game: tickRate cannot change")
    world:step()
    assert.same({ input = { jump = "space" } }, world.game)
  end)

  it("replays, though it lets go of the keys", function()
    local folder = scratch.folder {
      ["game.json"] = '{"scene":"a.json","input":{"go":"a"}}',
      ["a.json"] = '{"entities":[{"id":"hero","Script":{"path":"s.lua"}}]}',
      ["s.lua"] = [[return { update = function(self)
        local world = self.world
        if world.tick == 3 then world.game.input = { go = "b", new = "c" } end
        self.entity.Transform.x = self.entity.Transform.x + world.input:axis(world.tick == 3 and "new" or "go")
      end }]],
    }
    local world = tumble.load(folder)
    local recorder = world:record(folder .. "/run.replay")
    world.input:key("a", true)
    world:step(6)
    recorder:stop()
    assert.equal(2, tumble.replay(folder, folder .. "/run.replay"):find("hero").Transform.x)
  end)
end)

describe("extra arguments", function()
  it("reach the handlers of emit", function()
    local world, got = tumble.world(), nil
    world:on("hit", function(...) got = { select("#", ...), ... } end)
    world:emit("hit", "orc", 5, nil, 7, nil)
    assert.same({ 5, "orc", 5, nil, 7 }, got)
    assert.equal("orc", world:events("hit")[1].data)
  end)

  it("reach the functions of timers, after self", function()
    local world, got = tumble.world { root = scratch.folder { ["s.lua"] = "return {}" } }, {}
    local instance = world:spawn({ Script = { path = "s.lua" } }).script
    local function note(self, name, number) got[name] = self == instance and number end
    instance:after(0, note, "after", 1)
    instance:every(0, note, "every", 2)
    instance:run(note, "run", 3)
    world:step()
    assert.same({ after = 1, every = 2, run = 3 }, got)
  end)
end)
