-- What `world.input` has besides actions: presses, text, rebinding, labels, devices and rumble.
local Controls = require "tumble.player.controls"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local INPUT = {
  fire = { "x", "mouse:left", "pad:righttrigger" },
  hop = { "w", "p2:up", "pad:a" },
  look = { axis = "-righty" },
}

local world, input
before_each(function()
  world = tumble.world { input = INPUT }
  input = world.input
end)
teardown(scratch.clean)

-- The players for whom a control sets an action off.
local function playersOf(control, action, pad)
  input:press(control, pad)
  world:step()
  local players = {}
  for player = 1, 8 do
    players[#players + 1] = input:pressed(action, player) and player or nil
  end
  world:step()
  return players
end

describe("presses", function()
  it("tell of every control for one tick, in order, bound or not", function()
    input:press("f9")
    input:press("pad:lefty-", 2)
    input:key("mouse:right", true)
    world:step()
    assert.same({
      { control = "f9", device = "keyboard", player = 1 },
      { control = "pad:lefty-", device = "pad2", player = 2 },
      { control = "mouse:right", device = "keyboard", player = 1 },
    }, input:pressedControls())
    assert.same({ "pad:lefty-", "pad2" }, { input:pressedControl(2) })
    assert.same({ true, false }, { input:controlDown("f9"), input:controlPressed("f9", 2) })
    world:step()
    assert.is_nil(input:pressedControl())
    assert.same({ false, true }, { input:controlDown("f9"), input:controlDown("mouse:right") })
  end)

  it("repeat after 0.4 s, ten times a second, in a pause too", function()
    world.paused = true
    input:key("pad:dpdown", true)
    local ticks = {}
    for tick = 1, 40 do
      world:step()
      ticks[#ticks + 1] = input:controlRepeated("pad:dpdown") and tick or nil
    end
    assert.same({ 1, 25, 31, 37 }, ticks)
  end)

  it("are kept from the actions while captured, until they are let go", function()
    input:key("d", true)
    input:capture("keys")
    assert.is_true(input:usesKey("escape"))
    input:key("x", true)
    input:key("pad:a", true)
    world:step()
    assert.same({ false, true, 1 }, { input:down("fire"), input:down("hop"), input:axis("moveX") })
    assert.same({ true, false }, { input:controlPressed("x"), input:usesKey("escape") })
    input:key("d", false)
    world:step()
    assert.is_false(input:down("fire"))
    input:key("x", false)
    assert.same({ 1 }, playersOf("x", "fire"))
  end)

  it("refuse a control that no device has", function()
    scratch.fails(function() input:press("pad:strat") end, '"pad:start"')
    scratch.fails(function() input:press("pad:a", 9) end, "controls_spec.lua", "from 1 to 8")
  end)
end)

describe("text", function()
  it("comes in one tick, with the editing keys in their places", function()
    input:compose("にほ")
    assert.equal("にほ", input:composing())
    input:type("日本")
    input:key("left shift", true)
    input:key("left", true)
    input:key("left", true)
    input:releaseKeys()
    input:type("Zoë\r\n\1é")
    world:step()
    local left = { key = "left", shift = true, ctrl = false }
    assert.same({ { text = "日本" }, left, left, { text = "Zoë é" } }, input:edits())
    assert.same({ "日本Zoë é", "", 2 }, { input:typed(), input:composing(), #input:pressedControls() })
    world:step()
    assert.same({ "", {} }, { input:typed(), input:edits() })
  end)

  it("finds a shortcut by its letter, or by its place under another alphabet", function()
    input:setKeyLabel("q", "A")
    input:setKeyLabel("c", "С")
    input:press("q")
    input:key("right ctrl", true)
    input:press("q")
    input:press("c")
    world:step()
    assert.same({ "a", "c", 2 }, { input:edits()[1].key, input:edits()[2].key, #input:edits() })
  end)
end)

describe("rebinding", function()
  it("replaces an action's controls, leaves player 2's keys, and can be undone", function()
    input:rebind("hop", "K")
    assert.same(
      { { 1 }, {}, { 2 } },
      { playersOf("k", "hop"), playersOf("w", "hop"), playersOf("up", "hop") }
    )
    assert.same({}, playersOf("pad:a", "hop", 2))
    input:rebind("hop", nil)
    assert.same({ {}, { 1 } }, { playersOf("k", "hop"), playersOf("w", "hop") })
    assert.same({}, world.progress:all())
  end)

  it("changes one player's, and the default actions give up their keys", function()
    input:rebind("fire", { "space", "pad:b" }, 2)
    assert.same({ { 2 }, {} }, { playersOf("space", "fire"), playersOf("space", "jump") })
    assert.same({ { 2 }, {} }, { playersOf("pad:b", "fire", 2), playersOf("pad:b", "fire", 1) })
    assert.same({ 1 }, playersOf("x", "fire"))
    input:resetBindings(1)
    assert.same({ "space", "pad:b" }, input:binding("fire", 2).positive)
    input:resetBindings()
    assert.same({ "pad:righttrigger" }, input:binding("fire", 2).positive)
  end)

  it("swaps one control, whose press does not set the action off or stop another", function()
    world:system {
      update = function()
        if input:pressedControl() == "j" and world.tick == 1 then input:rebindControl("moveY-", "j") end
      end,
    }
    input:key("j", true)
    world:step()
    input:key("d", true)
    world:step()
    input:rebindControl("fire", "pad:x")
    world:step()
    assert.same({ 0, 1 }, { input:axis("moveY"), input:axis("moveX") })
    assert.same({ "j", "pad:dpup" }, input:binding("moveY").negative)
    assert.same({ "pad:x", "x", "mouse:left" }, input:binding("fire").positive)
    assert.same({ { "moveY-" }, { "hop", "moveZ-" } }, { input:actionsOf("j"), input:actionsOf("w") })
  end)

  it("refuses what game.json would, and changes nothing", function()
    scratch.fails(
      function() input:rebind("fire", "pad:strat") end,
      "controls_spec.lua",
      "rebind",
      '"pad:start"'
    )
    scratch.fails(function() input:rebind("fire", { negtive = "a" }) end, '"negative"')
    scratch.fails(function() input:rebind("fier", "a") end, '"fire"')
    scratch.fails(function() input:rebind("fire", "a", 0) end, "from 1 to 8")
    assert.same({ { 1 }, {} }, { playersOf("x", "fire"), world.progress:all() })
  end)

  it("is remembered by the next run, through a saved game and an edit of the game's own", function()
    local options = { input = INPUT, progress = scratch.folder() .. "/progress.json" }
    local first = tumble.world(options)
    first.input:rebind("fire", {})
    first.input:rebindControl("hop", "k", 2)
    world = tumble.world(options)
    input = world.input
    assert.same({ "", "K", "W" }, { input:label("fire"), input:label("hop", 2), input:label("hop") })
    world.saves:write(1)
    input:rebind("fire", "f")
    world.saves:read(1)
    world.game.input.hop = "e"
    world:step()
    assert.same({ "F", "K", "E" }, { input:label("fire"), input:label("hop", 2), input:label("hop") })
  end)

  it("leaves out a remembered control that is damaged, and says so", function()
    local kept = { fire = { [0] = "pad:nothing" }, hop = { "k" }, gone = { "g" }, jump = 7 }
    local path = scratch.folder() .. "/progress.json"
    tumble.world({ progress = path }).progress:set("tumble.controls", kept)
    local warnings = {}
    world:_divertWarnings(function(message) warnings[#warnings + 1] = message end)
    world.progress:_open(path)
    assert.same({ "X", "K", 1 }, { input:label("fire"), input:label("hop"), #warnings })
  end)
end)

describe("labels", function()
  it("follow the keyboard's layout, and the pad that was used last", function()
    local function all()
      return { input:label("hop"), input:label("moveX"), input:label("moveX-"), input:label("look+") }
    end
    input:setKeyLabel("a", "Q")
    assert.same({ "W", "Q/D", "Q", "Right Stick Up" }, all())
    input:plug(1, "playstation")
    input:press("pad:start")
    assert.same({ "Cross", "Left Stick", "D-pad Left", "Right Stick Up" }, all())
    assert.same({ "X", "" }, { input:label("fire", 1, "keyboard"), input:label("look", 1, "keyboard") })
    input:unplug(1)
    assert.same(
      { "W", "Up", "Left Shift" },
      { all()[1], input:label("hop", 2), input:controlLabel("left shift") }
    )
  end)
end)

describe("devices", function()
  it("go to the players that they are assigned to", function()
    input:assign("pad1", 2)
    input:assign("keyboard", 3)
    input:assign("pad2", nil)
    assert.same({ { 2 }, {} }, { playersOf("pad:a", "hop", 1), playersOf("pad:a", "hop", 2) })
    assert.same({ { 3 }, { 2 } }, { playersOf("w", "hop"), playersOf("up", "hop") })
    assert.same({ false, true }, { input:hasPad(1), input:hasPad(2) })
    assert.same({ "keyboard", "pad1", "pad2" }, input:devices())
    scratch.fails(function() input:assign("pad9", 1) end, 'no device "pad9"')
  end)

  it("let go of what they hold as they change hands", function()
    input:key("pad:a", true)
    world:step()
    input:assign("pad1", 2)
    world:step()
    assert.same({ false, false }, { input:down("hop", 1), input:down("hop", 2) })
  end)

  it("are assigned as they were by a saved game, and by a snapshot", function()
    input:assign("pad1", 2)
    input:assign("pad3", nil)
    world.saves:write(1)
    local snapshot = world:snapshot()
    for _, goBack in ipairs { function() world.saves:read(1) end, function() world:restore(snapshot) end } do
      input:assign("pad1", 1)
      input:assign("keyboard", 4)
      goBack()
      assert.same({ 2, 1 }, { input:playerOf("pad1"), input:playerOf("keyboard"), input:playerOf("pad3") })
    end
  end)
end)

describe("rumble", function()
  local felt, now, controls
  before_each(function()
    felt, now = {}, 0
    controls = Controls.new(world, {
      clock = function() return now end,
      setTyping = function() end,
      rumble = function(_, ...) felt[#felt + 1] = { ... } end,
    })
    world.sound._output.begun = {}
    controls:take("padAdded", "xbox", 0, 0, 41)
    controls:take("pad", "a", 1, 0, 41)
  end)

  it("is felt once, however often its tick is run, and never in a prediction", function()
    world:system {
      update = function()
        world:predict(function() input:rumble(1, 1) end)
        if world.tick == 2 then input:rumble({ low = 0.5 }, 0.25) end
      end,
    }
    local snapshot = world:snapshot()
    for _ = 1, 3 do
      world:restore(snapshot)
      world:step(3)
    end
    assert.same({ { 41, 0.5, 0, 0.25 } }, felt)
    assert.event(world, "rumble", { player = 1, low = 0.5, high = 0, seconds = 0.25 })
  end)

  it("mixes those that overlap, and spares a pad that has been put down", function()
    input:rumble(1, 1)
    input:rumble(0.25, 3)
    now = 2
    controls:follow(true)
    input:press("x")
    input:rumble(0.75, 1)
    controls:follow(false)
    assert.same({ { 41, 1, 1, 1 }, { 41, 1, 1, 3 }, { 41, 0.25, 0.25, 1 }, { 41, 0, 0, 0 } }, felt)
  end)
end)

describe("a recording", function()
  local WITNESS = [[return {
    start = function(self) self.seen = {} end,
    update = function(self)
      local input, seen = self.world.input, { self.world.input:composing() }
      for _, press in ipairs(input:pressedControls()) do
        seen[#seen + 1] = press.control .. press.device .. tostring(press.player)
        if math.random(8) == 1 then input:rebindControl("jump", press.control, press.player) end
        if math.random(8) == 1 then input:assign(press.device, math.random(2)) end
      end
      for _, edit in ipairs(input:edits()) do seen[#seen + 1] = edit.text or edit.key .. tostring(edit.shift) end
      if math.random(9) == 1 then input:capture("all") end
      for player = 1, 2 do
        seen[#seen + 1] = table.concat({
          input:label("jump", player), input:label("moveX", player), input:axis("moveX", player), input:axis("jump", player),
          input:device(player), tostring(input:padStyle(player)), tostring(input:controlRepeated("a", player)),
        }, " ")
      end
      self.seen[#self.seen + 1] = table.concat(seen, "|")
    end,
  }]]
  local CONTROLS = { "a", "d", "1", "left", "left shift", "mouse:left", "pad:a", "pad:leftx+", "pad:dpleft" }
  local TEXTS = { "12", "TRUE", 'a"\\b', "Ж🙂", "\255\254x", "%41" }

  it("has all that scripts can see of random hands", function()
    local folder = scratch.folder {
      ["game.json"] = '{ "version": 1, "scene": "main.json" }',
      ["main.json"] = '{ "version": 1, "entities": [{ "id": "it", "Script": { "path": "it.lua" } }] }',
      ["it.lua"] = WITNESS,
    }
    local function pick(list) return list[math.random(#list)] end
    math.randomseed(18)
    world = tumble.load(folder, { progress = { ["tumble.controls"] = { moveX = { [2] = "1" } } } })
    input = world.input
    local recorder = world:record(folder .. "/run.replay")
    local deeds = {
      function() input:type(pick(TEXTS)) end,
      function() input:compose(pick(TEXTS)) end,
      function() input:setKeyLabel(pick { "a", "1" }, pick(TEXTS)) end,
      function() input:plug(math.random(2), pick { "nintendo", "playstation" }) end,
      function() input:unplug(math.random(2)) end,
      function() input:assign(pick { "keyboard", "pad1" }, pick { 1, 2, false }) end,
      function() input:rebind("jump", pick { "1", { "D", "pad:a" }, {}, false }, pick { 1, 2, false } or nil) end,
    }
    for _ = 1, 400 do
      if math.random(4) == 1 then pick(deeds)() end
      input:key(pick(CONTROLS), math.random(2) == 1, math.random(2))
      world:step()
    end
    assert.is_nil(recorder:stop())
    local replayed = tumble.replay(folder, folder .. "/run.replay")
    assert.same(world:find("it").script.seen, replayed:find("it").script.seen)
  end)
end)
