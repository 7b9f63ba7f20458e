local Workbench = require "tests.spec.support.workbench"
local scratch = require "tests.spec.support.scratch"

after_each(Workbench.closeAll)

local function typed(bench, code) return bench:run("console.run", { code = code }) end

local function replayedHash(bench)
  local tick = bench.editor:world().tick
  bench:run("timeline.seek", { tick = 0 }):run("timeline.seek", { tick = tick })
  return bench:settle().editor:world():hash()
end

describe("the console in play", function()
  it("steps along the timeline, with the same result as the Step button", function()
    local bench = typed(Workbench.open():steps(2), "world:step(5 * 2) -- on")
    local play, hash = bench.editor.play, Workbench.open():steps(12).editor:world():hash()
    assert.same({ 12, 12, hash }, { play.world.tick, play.tape.length, play.world:hash() })
    assert.equal(hash, replayedHash(bench))
    bench:run("timeline.seek", { tick = 3 }):settle()
    typed(bench, "world:step()")
    assert.same({ 4, 12 }, { play.world.tick, play.tape.length })
    assert.equal("3", typed(bench, "world:stepUntil(function() return world.tick == 7 end)"):lastSaid())
  end)

  it("has the game's order of keys", function()
    local code = "next { e = 1, d = 1, c = 1, b = 1, a = next {} == nil } .. select(2, next { 7, x = 1 })"
    assert.matches("a7", typed(Workbench.open():steps(1), code):lastSaid())
  end)

  it("records an input that it holds, for a rewind and for a spec", function()
    local bench = Workbench.with('{ "id": "a", "Script": { "path": "a.lua" } }', {
      ["a.lua"] = [[return { update = function(self)
        self.entity.Transform.x = self.entity.Transform.x + self.world.input:axis("moveX") end }]],
    })
    typed(bench:select("a"):steps(1), 'world:hold("moveX", 1, 6)'):steps(3)
    replayedHash(bench)
    assert.equal(6, bench:find("a").Transform.x)
    bench:run("timeline.saveSpec", { path = "spec/held" })
    assert.matches("near(6.000", bench:read("spec/held_spec.lua"), 1, true)
    assert.equal(0, (scratch.tumble { "test", bench.folder }))
  end)

  it("refuses what the timeline could not do again, and takes back the start of that line", function()
    local bench = Workbench.open():select("ball"):steps(4)
    local hash = bench.editor:world():hash()
    for code, reason in pairs {
      ["selected:teleport(1, 2) world:step(3)"] = "a line of its own",
      ["world:advance(1)"] = "a line of its own",
      ["world:step(-1)"] = "whole number",
      ["world:destroy()"] = "needs this world",
    } do
      bench:refuses("console.run", { code = code }, reason)
      assert.same({ 4, hash }, { bench:settle().editor:world().tick, bench.editor:world():hash() })
    end
    bench:run("play.stop"):refuses("console.run", { code = "world:destroy()" }, "needs this world")
  end)

  it("stops stepping at a script's error, or when told to", function()
    local script = 'return { update = function(self) assert(self.world.tick ~= 3, "oops") end }'
    local bench = Workbench.with('{ "Script": { "path": "a.lua" } }', { ["a.lua"] = script }):steps(1)
    bench:refuses("console.run", { code = "world:step(9)" }, "Stopped at tick 3")
    assert.matches("a.lua:1: oops", bench.editor.play.fault)
    bench.editor.interrupted = function() return true end
    bench:refuses("console.run", { code = "world:step(1e12)" }, "Stopped at tick")
  end)
end)
