local Editor = require "editor.editor"
local Workbench = require "tests.spec.support.workbench"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local WALKER = [[
local Walker = { props = { speed = 2 } }
function Walker:update()
  local transform = self.entity.Transform
  transform.x = transform.x + self.speed * self.world.input:axis("moveX")
end
return Walker]]

-- Stands for 10 ticks, walks for 30 and stands for 20.
local function walk()
  local bench = Workbench.with(
    '{ "id": "hero", "Script": { "path": "walker.lua" } }, { "RigidBody2D": {} }',
    { ["walker.lua"] = WALKER }
  )
  bench:select("hero"):steps(10).editor:world().input:key("right", true)
  bench:steps(30).editor:world().input:key("right", false)
  return bench:steps(20)
end

local function x(bench) return bench:find("hero").Transform.x end

local function seek(bench, tick) return bench:run("timeline.seek", { tick = tick }):settle() end

describe("play in the editor", function()
  it("runs the unsaved scene in real time, pauses, steps, and stops where it began", function()
    local bench = Workbench.open():select("ball"):set("Transform", "x", 150):run("play.start")
    local play = bench.editor.play
    play:update(3.5 / 60, 1)
    bench:run("play.pause")
    play:update(1, 1)
    assert.equal(3, play.world.tick)
    assert.equal(4, bench:run("play.step").editor:world().tick)
    assert.is_true(bench:find("ball").Transform.y > 100 and bench:find("ball").Transform.x == 150)
    bench:refuses("entity.delete", nil, "Stop the game")
    assert.equal(100, bench:run("play.stop"):find("ball").Transform.y)
    assert.same({ "ball" }, bench:selected())
  end)

  it("forgets tuned values at Stop, but for those that are kept", function()
    local bench = Workbench.open():select("ball"):steps(5)
    bench:refuses("play.keep", nil, "Tune")
    bench:set("Collider2D", "radius", 40):set("Collider2D", "friction", 0.1):steps(90)
    assert.near(440, bench:find("ball").Transform.y, 1)
    bench:run("play.keep", { trait = "Collider2D", field = "radius" }):run("play.stop")
    assert.same(
      { shape = "circle", radius = 40, physicsLayer = "Hero" },
      bench:savedEntity("ball").Collider2D
    )
  end)

  it("drags a body with the mouse, and does so again after a rewind", function()
    local bench = Workbench.open():steps(90)
    bench:refuses("play.grab", bench:at(400, 500), "dynamic body")
    bench:run("play.grab", bench:at(200, 460)):run("play.pull", bench:at(300, 200)):steps(90)
    assert.near(300, bench:find("ball").Transform.x, 3)
    assert.near(200, bench:find("ball").Transform.y, 5)
    local hash = bench:run("play.release"):steps(90).editor:world():hash()
    assert.near(460, bench:find("ball").Transform.y, 1)
    assert.equal(hash, seek(seek(bench, 0), 270).editor:world():hash())
  end)

  it("pauses at a script's error, and goes on after a good save", function()
    local bench = walk():run("play.start")
    local play = bench.editor.play
    bench:write("walker.lua", (WALKER:gsub("self.speed", "self.sped")))
    bench.editor:poll()
    play:update(0.05, 1)
    assert.matches("walker.lua:4", play.fault)
    assert.is_false(play.isRunning)
    bench:write("walker.lua", WALKER)
    bench.editor:poll()
    assert.same({ true }, { play.isRunning, play.fault })
  end)

  it("stops a script that is stuck, and keeps the unsaved edits", function()
    local bench = Workbench.open { ["stuck.lua"] = "return { update = function()\n while true do end end }" }
    bench.editor.interrupted = function() return true end
    bench:run("asset.place", { path = "stuck.lua", onto = bench:uid("ball") }):run("play.step")
    assert.matches("stuck.lua:2: stopped", bench.editor.play.fault)
    assert.equal("stuck.lua", bench:run("play.stop"):savedEntity("ball").Script.path)
  end)

  it("shows what scripts print once, and warns of a shape as it is edited", function()
    local bench =
      Workbench.open { ["a.lua"] = "return { update = function(self) print(self.world.tick, { 1 }) end }" }
    local log = bench.editor.log
    bench:run("asset.place", { path = "a.lua", onto = bench:uid("ball") }):select("ball"):steps(3)
    seek(bench, 2):run("play.stop")
    assert.same({ 3, "3  { 1 }" }, { #log, log[3].text })
    bench:select("ramp"):set("Collider2D", "points", { 0, 0, 1, 1, 2, 2 }):run("view.frame").editor:poll()
    assert.matches('entity "ramp"', log[#log].text)
  end)

  it("has a console, whose changes to the authored scene are put back", function()
    local bench = Workbench.open():select("ball"):run("console.run", { code = "selected.Transform.x + 1" })
    local log = bench.editor.log
    assert.equal("201", log[#log].text)
    assert.equal(
      200,
      bench:run("console.run", { code = "selected.Transform.x = 5" }):find("ball").Transform.x
    )
    bench:steps(2):run("console.run", { code = "selected:teleport(5, 6)" }):steps(2)
    assert.equal(5, seek(seek(bench, 1), 4):find("ball").Transform.x)
    bench:refuses("console.run", { code = "world:fnd()" }, "fnd")
  end)
end)

describe("a scene that loads again in play", function()
  local function restarted()
    local bench = Workbench.with(
      [[{ "prefab": "cart.json" }, { "id": "hero", "Script": { "path": "walker.lua" } },
      { "Transform": { "x": 7 }, "Script": { "path": "game.lua" } }]],
      {
        ["cart.json"] = '{ "children": [{}, {}] }',
        ["two.json"] = '{ "entities": [{}, {}, {}, { "id": "other" }] }',
        ["walker.lua"] = WALKER,
        ["game.lua"] = [[return { update = function(self)
          if self.world.tick == 5 then self.world:loadScene(self.world.scene) end
        end }]],
      }
    )
    bench:select("hero"):steps(1).editor:world().input:key("right", true)
    return bench:steps(9)
  end

  it("has its rows, which can be tuned, kept, rewound and saved as a spec", function()
    local bench = restarted()
    assert.same({ { "hero" }, 10 }, { bench:selected(), x(bench) })
    assert.equal(7, bench.editor:entityOf(bench.editor.outline.entries[3].uid).Transform.x)
    assert.equal(25, x(bench:run("prop.set", { name = "speed", value = 3 }):steps(5)))
    assert.same({ "hero" }, seek(bench, 3):selected())
    assert.same({ "hero" }, seek(bench, 15):selected())
    assert.equal(25, bench.editor.play.take.paths[bench:uid("hero")].points[3 * 15 + 1])
    bench:run("timeline.saveSpec"):run("question.answer")
    assert.matches("assert.near(25.000", bench:read("spec/scene_run_spec.lua"), 1, true)
    assert.equal(0, (scratch.tumble { "test", bench.folder }))
    assert.same({ speed = 3 }, bench:run("play.keep"):savedEntity("hero").Script.props)
  end)

  it("has none while another scene is on", function()
    local bench = restarted():run("console.run", { code = 'world:loadScene("two.json")' })
    assert.is_nil(bench.editor:entityOf(bench:uid("hero")))
    assert.same({ "hero" }, bench:run("console.run", { code = 'world:loadScene("scene.json")' }):selected())
  end)

  it("follows its file", function()
    local bench = restarted():run("play.start")
    bench:write("scene.json", (bench:read("scene.json"):gsub("%[", '[{ "id": "new" },', 1)))
    bench.editor:poll()
    assert.same({ "hero" }, bench:selected())
    bench:write("scene.json", bench:read("scene.json") .. "\n")
    bench.editor:poll()
    assert.equal("new", bench.editor:entityOf(bench:uid("new")).id)
  end)
end)

describe("each demo", function()
  for _, name in ipairs { "ember_hop", "hollow_star", "sundown_farm" } do
    it("opens with no fault, and plays as in the player: " .. name, function()
      local editor, world =
        Editor.open("demos/" .. name, { recoveryFolder = scratch.folder() }), tumble.load("demos/" .. name)
      finally(function() editor:close() end)
      assert.same({}, editor.stage.faults)
      for _ = 1, 30 do
        assert.is_true(editor:run("play.step"))
      end
      world:step(30)
      assert.equal(world:hash(), editor:world():hash())
    end)
  end
end)

describe("the timeline", function()
  it("goes to any tick, and finds the same bits there", function()
    local bench = walk()
    local hash = bench.editor:world():hash()
    assert.equal(60, x(bench))
    assert.equal(30, x(seek(bench, 25)))
    assert.equal(28, x(bench:run("timeline.back"):settle()))
    assert.equal(hash, seek(bench, 999).editor:world():hash())
  end)

  it("plays the same input under a changed script, and has the old path and the new", function()
    local bench = seek(walk(), 25)
    bench:write("walker.lua", (WALKER:gsub("speed = 2", "speed = 5")))
    bench.editor:poll()
    local play, key = bench:settle().editor.play, bench:uid("hero")
    assert.same({ 25, 75 }, { play.world.tick, x(bench) })
    assert.same(
      { 60, 150 },
      { play.previous.paths[key].points[3 * 60 + 1], play.take.paths[key].points[3 * 60 + 1] }
    )
  end)

  it("plays it under a field that is changed at a tick, from that tick on", function()
    local bench = seek(walk(), 20):run("prop.set", { name = "speed", value = 3 }):settle()
    local play, key = bench.editor.play, bench:uid("hero")
    assert.same(
      { 60, 80 },
      { play.previous.paths[key].points[3 * 60 + 1], play.take.paths[key].points[3 * 60 + 1] }
    )
    assert.equal(80, x(seek(bench, 60)))
  end)

  it("is taken over from a tick, with the recorded keys let go", function()
    local bench = seek(walk(), 20):run("timeline.takeOver"):steps(5)
    assert.same({ 20, 25 }, { x(bench), bench.editor.play.tape.length })
  end)

  it("is saved as a spec that passes, and fails when the game changes", function()
    local bench = walk()
    bench
      :run("select.set", { keys = { bench.editor.outline.entries[2].uid } })
      :set("RigidBody2D", "vx", 60)
      :steps(6)
    bench
      :run("select.all")
      :run("console.run", { code = [[world:emit('say "hi" ## 100%s ]] .. "]]')" })
      :steps(1)
    bench:run("timeline.saveSpec"):run("question.answer")
    assert.matches('world.input:set("moveX", 1)', bench:read("spec/scene_run_spec.lua"), 1, true)
    assert.equal(0, (scratch.tumble { "test", bench.folder }))
    bench:write("walker.lua", (WALKER:gsub("speed = 2", "speed = 5")))
    assert.equal(1, (scratch.tumble { "test", bench.folder }))
  end)
end)
