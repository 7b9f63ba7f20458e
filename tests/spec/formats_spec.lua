-- What an earlier version saved still opens.
local Recovery = require "editor.model.files.recovery"
local Replay = require "tumble.replay"
local fixture = require "tests.spec.support.fixture"
local recording = require "tumble.recording"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

describe("version 1", function()
  local folder
  before_each(function() folder = scratch.folder(fixture.files()) end)
  after_each(scratch.clean)

  it("of game.json opens", function()
    local world = tumble.load(folder)
    local game = world.game
    assert.same(
      { "Version One", 640, 1 / 50, "hidden" },
      { game.title, game.window.width, world.dt, world.cursor }
    )
    assert.same({ { { "Ghost", "Default" } }, 0.25 }, { game.ignore, game.input.moveX.deadZone })
    assert.is_false(world.input:down("fire"))
  end)

  it("of a scene opens, and plays", function()
    local world = tumble.load(folder)
    local hero = world:find("hero")
    assert.same({ 2, "capsule" }, { hero.CharacterController2D.airJumps, hero.Collider2D.shape })
    assert.same({ 2.5, "Zoë", "first" }, { hero.script.patience, hero.script.name, hero.script.charge.id })
    assert.same({ 20, 30 }, world:find("cup").Collider2D.points[2])
    assert.same({ 12.5, "cart" }, { world:find("rules").Physics2D.gravityY, world:find("wheel").parent.id })
    world:step(100)
    assert.near(78, world:find("first").Transform.y, 1)
    assert.is_truthy(world:events("rung")[1])
    world:save("again.json")
    assert.matches('"mood":%s*%["calm", 7%].*"author":%s*"nobody"', scratch.read(folder .. "/again.json"))
  end)

  it("of a prefab opens", function()
    local crate = tumble.world({ root = folder }):spawn { id = "c", prefab = "prefabs/crate.json" }
    assert.same({ { "loot" }, 0.75 }, { crate.tags, crate.Collider2D.friction })
    assert.equal("revolute", crate:find("lid").Joint2D.type)
  end)

  -- Its hashes are those of the build that made it.
  it("of a recording opens, and its input is played", function()
    local run = assert(recording.read(folder .. "/run.replay"))
    assert.same({ 7, 5, "72a193da1dc76d9a" }, { run.seed, run.ticks, run.hashes[0] })
    local world = tumble.replay(folder, folder .. "/run.replay", { verify = false })
    assert.same({ 5, 0.5, "simplified" }, { world.tick, world.input:axis("moveX"), world.strategy })
    assert.equal(120, world.progress:get("best"))
  end)

  it("of a recording is said to have another version's hashes, and the game is not blamed", function()
    local file = folder .. "/run.replay"
    local world = tumble.replay(folder, file)
    assert.equal(5, world.tick)
    assert.matches("hashes are from another version", world:events("warning")[1].message)
    local status, out, said = scratch.tumble { "replay", folder, file, "--headless" }
    said = out .. (said or "")
    assert.equal(0, status)
    assert.matches("hashes are from another version.*5 of 5 ticks played, unchecked", said)
    assert.not_matches("differs", said)
  end)

  it("of a saved game opens, and all that was under way goes on", function()
    local world = tumble.load(folder .. "/saved_game", { saves = folder .. "/saved_game/saves" })
    world.saves:read("half")
    local crate = world:find("crate").script
    assert.same({ 30, "abc", false, { "pest" } }, { world.tick, crate.said, crate.fly.alive, crate.fly.tags })
    world:step(60)
    assert.same(
      { "abcde", 5, 14, 89, 1 },
      { crate.said, crate.countOf(), crate.beats, crate.drawn, crate.landings }
    )
    assert.near(20, crate.place.y, 0.5)
    assert.is_true(
      crate.odd[1] == math.huge and crate.odd[2] == "\255" and crate.odd[3] == 5 and crate.odd[4] == math.max
    )
    crate.stop()
    world:step(8)
    assert.same({ 14, {} }, { crate.beats, world:events("warning") })
  end)

  it("of saved progress opens", function()
    local progress = tumble.world({ progress = folder .. "/progress.json" }).progress
    assert.same(
      { best = 120, hero = { keys = { "red", "blue" }, name = 'Zoë "Z"', rested = true } },
      progress:all()
    )
  end)

  it("of the editor's unsaved work is found, and opens", function()
    assert(os.rename(folder .. "/recovery.json", folder .. "/9285142801721-main.json"))
    local texts = Recovery.new(folder, "/games/one/scenes/main.json"):find()
    assert.matches('"title": "Unsaved"', texts.game)
    scratch.write(folder, "found.json", texts.scene)
    assert.is_truthy(tumble.load(folder .. "/found.json"):find("unsaved"))
  end)
end)

describe("version 2 of saved progress", function()
  after_each(scratch.clean)

  it("opens", function()
    local folder =
      scratch.folder { ["progress.json"] = scratch.read("tests/fixtures/version_2/progress.json") }
    assert.same(
      { stars = { [1] = 3, [4] = 2, [0.5] = 1, bonus = true }, ["[hero]"] = { "red", "blue" } },
      tumble.world({ progress = folder .. "/progress.json" }).progress:all()
    )
  end)
end)

describe("version 2", function()
  local FOLDER = "tests/fixtures/version_2"

  -- Its game has no physics, so only a change to the format can change its hashes.
  it("of a recording opens, and replays exactly", function()
    local run = assert(recording.read(FOLDER .. "/run.replay"))
    assert.same({ { asked = "list", answer = '["Zoë"]\n', between = true } }, run.answers[3])
    run.simulation = recording.SIMULATION
    local replay = Replay.new(tumble.load(FOLDER, { seed = run.seed }), run)
    replay:verify(run.ticks)
    assert.same({ true, 5, 2 }, { replay.isChecked, replay.tick, replay.world:find("clerk").Transform.x })
    assert.is_nil(replay:difference())
  end)

  it("of a recording has sketches that still tell where a run differs", function()
    local run = assert(recording.read(FOLDER .. "/run.replay"))
    run.simulation = recording.SIMULATION
    local replay = Replay.new(tumble.load(FOLDER, { seed = run.seed }), run)
    replay:step(3)
    replay.world:find("clerk").script.pace = 3
    replay:step()
    assert.same({ 4, 'entity "clerk": script.pace (it is 3 here)' }, { replay.differsAt, replay.differsIn })
  end)
end)
