local Checkpoints = require "editor.play.checkpoints"
local Editor = require "editor.editor"
local Run = require "editor.play.run"
local Workbench = require "tests.spec.support.workbench"
local masher = require "tests.spec.support.masher"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local MOST_BYTES, note = Checkpoints.MOST_BYTES, Checkpoints.note

-- The clock is left out: each tick costs a tenth of the spacing, and a checkpoint costs nothing.
before_each(function()
  function Checkpoints:note(_, fault)
    self.savingSeconds = 0
    note(self, Checkpoints.SPACING_SECONDS / 9.9, fault)
  end
end)

after_each(function()
  Checkpoints.MOST_BYTES, Checkpoints.note = MOST_BYTES, note
  Workbench.closeAll()
end)

local WALKER = [[
local Walker = {}
local steps = 0
function Walker:update()
  steps = steps + 1
  self.steps = steps
  self.entity.Transform.x = self.entity.Transform.x + 1 * self.world.input:axis("moveX")
  if steps % 7 == 0 then self.world:emit("seventh", { steps = steps }) end
end
return Walker]]

local function walk(ticks, script)
  local bench = Workbench.with(
    '{ "id": "hero", "Script": { "path": "walker.lua" } }, { "id": "ball", "RigidBody2D": {}, "Collider2D": {} }',
    { ["walker.lua"] = script or WALKER }
  )
  bench:select("hero"):run("play.start"):run("play.pause").editor:world().input:key("right", true)
  return bench:steps(ticks)
end

local function x(bench) return bench:find("hero").Transform.x end

local function seek(bench, tick) return bench:run("timeline.seek", { tick = tick }):settle() end

local function typed(bench, code) return bench:run("console.run", { code = code }) end

local function saveSpeed(bench, speed)
  bench:write("walker.lua", (WALKER:gsub("1 %*", speed .. " *")))
  return bench:poll():settle()
end

-- How many ticks any run simulates meanwhile.
local function ticksRun(work)
  local count, step = 0, Run.step
  function Run.step(...)
    count = count + 1
    return step(...)
  end
  local ok, fault = pcall(work)
  Run.step = step
  assert(ok, fault)
  return count
end

local function assertEveryTickIsPlain(bench)
  local play, hashes = bench.editor.play, {}
  local plain = Run.new(bench.editor, play.take)
  for tick = 0, play.tape.length do
    if tick > 0 then plain:step(play.take, play.tape) end
    hashes[tick] = plain.world:hash() .. plain:journal().count
  end
  plain:close()
  for i = 0, #hashes do
    local tick = i * 7919 % (#hashes + 1)
    bench:run("timeline.seek", { tick = tick })
    while play.goal do
      play:update(0, 1)
    end
    assert.same({ tick, hashes[tick] }, { play.run.tick, play.world:hash() .. play.run:journal().count })
  end
end

describe("a seek", function()
  it("simulates only from the checkpoint before it, backward or forward", function()
    local bench = walk(300)
    for _, tick in ipairs { 299, 5, 287, 150, 151, 300 } do
      assert.equal(tick == 151 and 1 or tick % 10, ticksRun(function() seek(bench, tick) end))
      assert.same({ tick, tick }, { x(bench), bench:find("hero").script.steps })
    end
  end)

  it("gets there a little at a time when it has no time to spare", function()
    local play = walk(60):run("timeline.seek", { tick = 55 }).editor.play
    assert.is_true(play:update(0, -1))
    assert.same({ 51, 55 }, { play.run.tick, play.goal })
  end)

  for _, name in ipairs { "ember_hop", "hollow_star", "sundown_farm" } do
    it("finds what a plain replay does at every tick of " .. name, function()
      local editor, world =
        Editor.open("demos/" .. name, { recoveryFolder = scratch.folder() }), tumble.load("demos/" .. name)
      finally(function() editor:close() end)
      local bench, mash, mashAgain = setmetatable({ editor = editor }, Workbench), masher(5), masher(5)
      bench:run("play.start")
      for tick = 1, 150 do
        for target, press in pairs { [editor:world()] = mash, [world] = mashAgain } do
          if tick == 3 then target.input:set("confirm", 1) end
          press(target)
        end
        bench:steps(1)
        world:step()
      end
      assert.equal(world:hash(), editor:world():hash())
      assertEveryTickIsPlain(bench)
    end)
  end

  it("finds the same after tuning, edits, a change of scene and a take-over", function()
    local bench = walk(60):run("timeline.applyFromHere")
    seek(bench, 20):select("ball"):set("Collider2D", "halfW", 30):set("Collider2D", "halfW", 9):steps(15)
    saveSpeed(bench, 3)
    typed(seek(bench, 44), 'world:loadScene("scene.json")')
    seek(bench, 50):run("timeline.takeOver"):steps(25)
    assertEveryTickIsPlain(bench)
    for _, tick in ipairs { 10, 70, 43 } do
      assert.same({ "ball" }, seek(bench, tick):selected())
    end
  end)

  it("takes the console's variables and the selection along", function()
    local bench = typed(walk(15), 'pet = world:spawn { id = "pet" }')
    typed(bench:steps(30), "pet = tostring(2)"):steps(20)
    seek(bench, 30):select("pet")
    assert.equal("pet", typed(bench, "pet.id"):lastSaid())
    assert.equal("nil", typed(seek(bench, 12), "pet"):lastSaid())
    assert.is_nil(bench.editor:entityOf("pet"))
    assert.equal("2", typed(seek(bench, 62), "pet"):lastSaid())
    assert.same({ "pet" }, bench:selected())
  end)

  it("does not bring back keys that were down, nor lose the end of a hold", function()
    local bench = seek(walk(40), 20):run("timeline.takeOver")
    bench.editor:world().input:key("up", true)
    assert.equal(20, x(bench:steps(5)))
    typed(bench, 'world:hold("moveX", 1, 15)')
    assert.equal(35, x(seek(seek(bench, 3), 40):steps(5)))
  end)

  it("finds the input that a console line set just after a hold", function()
    local bench = typed(seek(walk(5), 0):run("timeline.takeOver"), 'world:hold("moveX", 1, 5)')
    assert.equal(5 - 20, x(typed(bench, 'world.input:set("moveX", -1)'):steps(20)))
    assertEveryTickIsPlain(bench)
  end)

  it("finds the keys let go where game.json changed the bindings", function()
    local bench = walk(15):run("play.start")
    bench:write("game.json", (bench:read("game.json"):gsub("{", '{ "input": { "hop": ["h"] },', 1)))
    assert.equal(15, x(bench:poll():steps(20)))
    assertEveryTickIsPlain(bench)
  end)

  it("counts its own ticks, for the journal too", function()
    local bench = typed(walk(10), "past = world:snapshot()"):steps(2)
    local play = typed(bench, "world:restore(past)"):steps(20).editor.play
    assert.same({ 32, 30 }, { play.run.tick, play.world.tick })
    assert.same({ 7, 16, 23 }, { play.run:tickOfEvent(1), play.run:tickOfEvent(2), play.run:tickOfEvent(3) })
    assert.equal(23, x(seek(bench, 25)))
  end)

  it("crosses the writing and the reading of a saved game", function()
    local bench = typed(walk(15), 'world.saves:write("a")'):steps(20)
    typed(bench, 'world.saves:read("a")'):steps(20)
    local play = typed(bench, 'world.saves:write("a")'):steps(10).editor.play
    assert.same({ 65, 45 }, { play.run.tick, play.world.tick })
    assertEveryTickIsPlain(bench)
    assert.same({ "hero" }, seek(bench, 44):selected())
    assert.equal("0", typed(seek(bench, 12), "#world.saves:list()"):lastSaid())
    seek(bench, 65)
    local events = play.run:journal():list()
    assert.same({ 42, 62 }, { events[#events].tick, play.run:tickOfEvent(#events) })
    assert.has_no.event(play.world, "warning")
  end)

  it("is silent, and a rewound run is heard when it plays again", function()
    local bench = walk(0, (WALKER:gsub("self.world:emit%b()", 'self.world.sound:play("a.wav")')))
    bench:write("a.wav", scratch.read("demos/ember_hop/sounds/jump.wav"))
    bench:steps(30)
    local output = bench.editor:world().sound._output
    output.begun = {}
    output.heard:note("14 a.wav")
    seek(seek(bench, 29), 12):select("ball"):settle()
    assert.same({}, output.begun)
    bench:steps(3)
    assert.same({ 1, false }, { #output.begun, output.heard:note("14 a.wav") })
  end)

  it("stops at an error the first time, and later only shows it at its tick", function()
    local bench = walk(50)
    bench:write("walker.lua", (WALKER:gsub("self.steps = steps", 'assert(steps ~= 23, "oops")')))
    local play = bench:poll():settle().editor.play
    assert.equal(23, play.run.tick)
    assert.is_nil(seek(seek(bench, 5), 50).editor.play.fault)
    assert.equal(49, x(bench))
    assert.matches("oops", seek(bench, 23).editor.play.fault)
  end)
end)

describe("checkpoints", function()
  it("are thinned evenly under the cap, and stay close where the user is", function()
    local bench = walk(200)
    local play = bench.editor.play
    Checkpoints.MOST_BYTES = play.checkpoints:size()
    local function gapAt(tick) return tick - play.checkpoints:before(tick).tick end
    bench:steps(5800)
    assert.is_true(play.checkpoints:size() <= Checkpoints.MOST_BYTES)
    local widest = 0
    for tick = 0, 6000 do
      widest = math.max(widest, gapAt(tick))
    end
    assert.is_true(widest < 3 * 6000 / #play.checkpoints.list)
    local at = play.checkpoints:before(3000).tick - 1
    assert.is_true(gapAt(at) > 50)
    assert.equal(at, x(seek(bench, at)))
    assert.is_true(gapAt(at - 1) <= 20)
  end)

  it("before a tuned value stay, and those after it are made again while the game is paused", function()
    local bench = seek(walk(200), 155)
    local play, key = bench.editor.play, bench:uid("hero")
    assert.equal(50, ticksRun(function() bench:set("Transform", "x", 0):settle() end))
    assert.same({ 155, 0 }, { play.run.tick, x(bench) })
    local old, new = play.previous.paths[key].points, play.take.paths[key].points
    assert.same({ 154, 154, 200, 45 }, { old[3 * 154 + 1], new[3 * 154 + 1], old[601], new[601] })
    assert.equal(9, ticksRun(function() seek(bench, 199) end))
    assert.equal(44, x(bench))
  end)

  it("are made again a little at a time, and the game stays as it is meanwhile", function()
    local bench = seek(walk(60), 15):set("Transform", "x", 0)
    local play, hash = bench.editor.play, bench.editor:world():hash()
    local ticks = ticksRun(function()
      while play:update(0, -1) do
        assert.equal(hash, play.world:hash())
      end
    end)
    assert.same({ 50, 60 }, { ticks, play.checkpoints.reached })
  end)
end)

describe("a saved script", function()
  local function edited() return saveSpeed(seek(walk(60), 25):run("timeline.applyFromHere"), 3) end

  it("applies from the present tick, each time that the timeline crosses it", function()
    local bench = edited()
    for _, tick in ipairs { 25, 60, 24, 26, 3, 41 } do
      assert.equal(tick + 2 * math.max(tick - 25, 0), x(seek(bench, tick)))
      assert.equal(tick, bench:find("hero").script.steps)
    end
    assert.equal(35 + 5, x(seek(bench, 20):steps(10)))
  end)

  it("takes the place of one that was saved at a later tick, even with the first text", function()
    local bench = saveSpeed(seek(edited(), 10), 1)
    assert.equal(60, x(seek(bench, 60)))
    assert.equal(40 + 20 * 2, x(seek(saveSpeed(seek(bench, 40), 2), 60)))
  end)

  it("comes along to a take-over before its tick", function()
    local bench = typed(seek(edited(), 10):run("timeline.takeOver"), 'world:hold("moveX", 1, 30)')
    assert.same({ 100, 25 }, { x(bench), x(seek(bench, 15)) })
  end)

  it("changes nothing while it is broken, and stays reported", function()
    local bench = seek(edited(), 10)
    bench:write("walker.lua", "return {")
    assert.equal(15, x(bench:poll():steps(5)))
    assert.equal(130, x(seek(bench, 60):poll()))
    assert.matches("walker.lua:1", bench.editor.play.reloadFaults[1])
  end)

  it("is rewound as it was seen, if the game was running", function()
    local bench = walk(20):run("play.start")
    bench:write("walker.lua", (WALKER:gsub("1 %*", "3 *")))
    assert.equal(50, x(bench:poll():steps(10)))
    assert.same({ 15, 35 }, { x(seek(bench, 15)), x(seek(bench, 25)) })
  end)

  it("must apply from the start for a spec, which then expects what is on show", function()
    local bench = seek(edited(), 40)
    bench:refuses("timeline.saveSpec", { path = "spec/a" }, "from the start")
    assert.equal(120, x(bench:run("timeline.applyFromStart"):settle()))
    bench:refuses("timeline.applyFromStart", nil, "No saved file")
    assert.matches(
      "near(120.000",
      bench:run("timeline.saveSpec", { path = "spec/a" }):read("spec/a_spec.lua"),
      1,
      true
    )
  end)
end)

describe("a saved scene", function()
  it("applies from the present tick, and its rows are known on both sides of that", function()
    local bench = seek(walk(40), 25):run("timeline.applyFromHere")
    bench:write("scene.json", (bench:read("scene.json"):gsub("%[", '[{ "id": "new" },', 1)))
    bench:poll()
    for _, tick in ipairs { 40, 12, 25, 24, 31 } do
      assert.same({ "hero" }, seek(bench, tick):selected())
      assert.equal(tick >= 25, bench.editor:entityOf(bench:uid("new")) ~= nil)
    end
    assertEveryTickIsPlain(bench)
  end)
end)

describe("a saved sheet or map", function()
  it("is as it was before its tick, for the animation, for tileAt and for a restart", function()
    local folder = scratch.folder()
    assert.equal(0, os.execute(("cp -r demos/ember_hop/. '%s'"):format(folder)))
    local editor = Editor.open(folder, { recoveryFolder = scratch.folder() })
    finally(function() editor:close() end)
    local bench = setmetatable({ editor = editor, folder = folder }, Workbench)
    typed(bench:steps(15), "world:loadScene(world.scene)"):steps(25):run("timeline.applyFromHere")
    local function hasGround() return editor:world():tileAt(8, 312) ~= nil end
    assert.is_true(hasGround())
    seek(bench, 25):write(
      "art/hero.json",
      (bench:read("art/hero.json"):gsub('"duration": %d+', '"duration": 20'))
    )
    bench:write("maps/dusk.tmx", (bench:read("maps/dusk.tmx"):gsub("\n( +)%d+,", "\n%10,")))
    assert.is_false(hasGround(bench:poll():settle()))
    assert.is_true(hasGround(seek(bench, 24)))
    assert.is_false(hasGround(seek(bench, 35)))
    assertEveryTickIsPlain(bench)
  end)
end)
