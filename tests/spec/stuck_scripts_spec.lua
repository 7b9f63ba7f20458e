local Game = require "tumble.game"
local dir = require "pl.dir"
local instrument = require "tumble.reload.instrument"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local value = require "tumble.ffi.value"

describe("a script that is stuck", function()
  local function open(script, interrupted)
    local sources =
      { ["a.lua"] = script, ["b.lua"] = "return { update = function(self) self.ran = true end }" }
    local world = Game._open { sources = sources, interrupted = interrupted or function() return true end }
    -- So that the tests need not wait.
    world._watchdog.patience = 0.01
    return world
  end

  for name, loop in
    tumble.sortedPairs {
      ["while"] = "while true do end",
      ["repeat"] = "repeat until false",
      ["for"] = "for _ = 1, math.huge do end",
      ["goto"] = "::again:: goto again",
      ["a tail call"] = "local function f() return f() end f()",
      ["pcall"] = "while true do pcall(function() while true do end end) end",
      ["a coroutine"] = "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
      ["a handler"] = 'self.world:on("x", function() while true do end end) while true do self.world:emit("x") end',
    }
  do
    it("in " .. name .. " is stopped at its line, and the tick is finished", function()
      local world = open("return { update = function(self)\n" .. loop .. "\nend }")
      for _ = 1, 2 do
        world:spawn { Script = { path = "a.lua" } }
      end
      local other = world:spawn { Script = { path = "b.lua" }, RigidBody2D = {} }
      scratch.fails(function() world:step() end, "a.lua:2: stopped after")
      assert.is_true(other.script.ran and other.Transform.y > 0)
    end)
  end

  it("is stopped as it loads, in a reload, and in a chunk that steps the world", function()
    local world = open("return { update = function(self) self.tick = self.world.tick end }")
    local script = world:spawn({ Script = { path = "a.lua" } }).script
    assert.matches("a.lua:2: stopped", world:_reload({ ["a.lua"] = "\nwhile true do end" })[1])
    scratch.fails(
      world:_scripting().modules:compile("while true do w:step() end", "=console", { w = world }),
      "stopped"
    )
    world:step()
    assert.equal(world.tick, script.tick)
  end)

  it("goes on for as long as it is let", function()
    local asked = {}
    local world = open(
      "return { start = function(self)\nwhile not self.isDone do self.world:find('a') end end }",
      function(place, seconds)
        asked[#asked + 1] = { place, seconds }
        asked.script.isDone = #asked == 2
        return false
      end
    )
    asked.script = world:spawn({ Script = { path = "a.lua" } }).script
    world:step()
    assert.same({ 2, "a.lua:2" }, { #asked, asked[1][1] })
    assert.is_true(asked[2][2] > asked[1][2])
  end)

  it("is found by counting, which leaves strings, comments and names alone", function()
    local code = [==[
      local t = { ["do"] = 'do \' repeat', doing = [=[ do ]] function() ]=], ["goto"] = "\\" } -- do "
      --[[ function ' ]] for _ = 1, 2 do t.n = 1e+1 end
      return t]==]
    local counts = 0
    local counted =
      load(instrument(code, "count()"), "=", "t", { count = function() counts = counts + 1 end })
    assert.same({ load(code)(), 2 }, { counted(), counts })
    for _, file in ipairs(dir.getallfiles("scripts", "*.lua")) do
      assert(load(instrument(scratch.read(file), "count()"), "@" .. file))
    end
  end)

  it("leaves a game's results as they are", function()
    local root = "demos/ember_hop"
    local game = value.parse(scratch.read(root .. "/game.json"))
    local watched = Game._open { root = root, game = game, scene = game.scene, interrupted = function() end }
    local plain = tumble.load(root)
    for _, world in ipairs { watched, plain } do
      world:hold("moveX", 1, 200)
    end
    assert.equal(plain:hash(), watched:hash())
  end)
end)
