-- What a replay notices, what it names, and what it must not take for a difference.
local Game = require "tumble.game"
local Recorder = require "tumble.recording.recorder"
local Replay = require "tumble.replay"
local recording = require "tumble.recording"
local scratch = require "tests.spec.support.scratch"

after_each(scratch.clean)

local SCENE = [[{ "version": 1, "entities": [
  { "id": "floor", "Transform": { "y": 400 }, "Collider2D": { "halfW": 900 }, "Renderable2D": {} },
  { "id": "hero", "RigidBody2D": {}, "Collider2D": {}, "Script": { "path": "hero.lua" } },
  { "id": "crate", "Transform": { "x": 300 }, "RigidBody2D": {}, "Collider2D": {} },
  { "id": "walker", "Transform": { "x": -300 }, "RigidBody2D": { "bodyType": "kinematic" }, "Collider2D": {},
    "CharacterController2D": {} },
  { "id": "die", "RigidBody3D": {}, "Collider3D": {} }
] }]]

local HERO = [[
  local rules = require "rules"
  local Hero, jumps = {}, 0
  function Hero:start() self.score, self.bag = 0, { keys = { "red" } } ; START end
  function Hero:countJump() jumps = jumps + 1 end
  function Hero:update()
    local world, tick = self.world, self.world.tick
    local floor, crate = world:find("floor"), world:find("crate")
    self.age = tick
    if tick == 12 then ONCE end
    ALWAYS
  end
  function Hero:draw(g) DRAW end
  return Hero]]

-- `parts` fill in the hero's script.
local function game(parts)
  return scratch.folder {
    ["game.json"] = '{ "version": 1, "scene": "scene.json" }',
    ["scene.json"] = parts.scene or SCENE,
    ["hero.lua"] = HERO:gsub("%u%u+%f[%W]", function(name) return parts[name:lower()] or "" end),
    ["rules.lua"] = "return { lives = 3, unused = { isAngry = false } }",
  }
end

-- As in a window: scripts count for the watchdog, and any number of frames come between two ticks.
local function open(folder, frames)
  return Game._open { path = folder, interrupted = frames and function() return false end or nil }
end

local function drawFrames(world, frames, tick)
  for _ = 1, frames and frames(tick) or 0 do
    world:draw()
  end
end

local function record(folder, ticks, frames)
  local world = open(folder, frames)
  world:record(folder .. "/run")
  for tick = 1, ticks do
    drawFrames(world, frames, tick)
    world:step()
  end
  world:destroy()
  return assert(recording.read(folder .. "/run"))
end

local function replay(folder, run, frames)
  local again = Replay.new(open(folder, frames), run)
  for tick = 1, run.ticks do
    drawFrames(again.world, frames, tick)
    again:step()
  end
  return again
end

local function differ(recorded, replayed, ticks)
  return replay(game(replayed), record(game(recorded), ticks or 40))
end

describe("a replay names the tick, the entity and the field", function()
  for _, case in ipairs {
    { "self.score = 2", "self.score = 3", 'entity "hero": script.score (it is 3 here)' },
    { "self.score = 0.1 + 0.2", "self.score = 0.3", "script.score" },
    { "self.isHurt = true", "", "script.isHurt (it is nil here)", "local _ = self.isHurt" },
    { "", 'self.mood = "glum"', 'script.mood (it is "glum" here)' },
    { "self.score = nil", "", "script.score (it is 0 here)" },
    { "self.foe = floor", "self.foe = crate", 'script.foe (it is entity "crate" here)' },
    { "self.act = self.draw", "self.act = self.start", "script.act (it is a function here)" },
    { 'self.bag.keys[2] = "blue"', "", "script.bag.keys[2] (it is nil here)" },
    { "self.bag[crate] = 1", "self.bag[crate] = 2", 'script.bag[entity "crate"] (it is 2 here)' },
    { "self:countJump()", "", "hero.lua: jumps (it is 0 here)" },
    { "rules.lives = 2", "rules.lives = 1", "rules.lua: lives (it is 1 here)" },
    { "rules.unused.isAngry = true", "", "rules.lua: unused.isAngry (it is false here)" },
    { "level = 1", "level = 2", "the global level (it is 2 here)" },
    { "self.push = 5; crate.RigidBody2D.vx = 5", "self.push = 6; crate.RigidBody2D.vx = 6", "script.push" },
    { "crate.RigidBody2D.vx = 5", "", 'entity "crate": RigidBody2D.vx (it is 0 here)' },
    {
      "floor.Collider2D.friction = 0.1",
      "floor.Collider2D.friction = 0.2",
      "Collider2D.friction (it is 0.2",
    },
    { 'floor.Renderable2D.color = "#ff0000"', "", 'entity "floor": Renderable2D.color' },
    { "floor:teleport(1, 400)", "", 'entity "floor": Transform.x (it is 0 here)' },
    { 'floor:addTag("icy")', "", 'entity "floor": tags' },
    { "", 'floor:remove("Renderable2D")', 'entity "floor": Renderable2D (it has none here)' },
    { 'crate:add("Renderable2D")', "", 'entity "crate": Renderable2D (it has none here)' },
    { "floor.parent = world:find('die')", "", 'entity "floor": parent' },
    { "crate:ignore(floor)", "", "what it ignores" },
    { "", "crate:destroy()", 'entity "crate": alive (it is false here)' },
    { "crate:destroy()", "", 'entity "crate": whether it exists' },
    { "world:spawn {}", "", "an entity that only the recorded run has" },
    {
      'world:spawn { id = "a", Transform = { y = 1 } }',
      'world:spawn { id = "a" }',
      'entity "a": Transform.y',
    },
    { "math.random()", "", "the random numbers" },
    { 'world:setLayersCollide("Default", "Default", false)', "", "which layers collide" },
    { "crate:applyImpulse(9, 0)", "", 'entity "crate": ' },
    { 'world:find("die"):applyTorque(0, 9, 0)', "", 'entity "die": ' },
    { 'world:find("walker"):launch(0, -90)', "", 'entity "walker": ' },
    { 'world:find("walker"):move(4, 0)', "", 'entity "walker": ' },
  } do
    it(("of `%s` against `%s`"):format(case[1], case[2]), function()
      local again = differ({ once = case[1], always = case[4] }, { once = case[2], always = case[4] })
      assert.equal(12, again.differsAt)
      assert.matches(case[3], again.differsIn, 1, true)
      assert.not_matches("later", again.differsIn)
      assert.matches("at tick 12: " .. again.differsIn, again:difference(), 1, true)
    end)
  end

  it("in whichever tick two variables differ", function()
    for tick = 1, 25 do
      local code = "if tick == %d then self.a, self.b = 1, %d; self.a = self.b end"
      local again = differ({ always = code:format(tick, 2) }, { always = code:format(tick, 3) }, tick)
      assert.equal(tick, again.differsAt)
      assert.matches("script%.[ab] %(it is 3 here%)", again.differsIn)
    end
  end)

  it("or only the tick, late in a very long recording", function()
    local most = Recorder.MOST_SKETCHED_BYTES
    finally(function() Recorder.MOST_SKETCHED_BYTES = most end)
    Recorder.MOST_SKETCHED_BYTES = 1000
    assert.is_nil(differ({}, {}):difference())
    assert.matches(
      "at tick 12: the recording has no sketch",
      differ({}, { once = "self.score = 1" }):difference()
    )
  end)

  it("of a scene that has changed", function()
    local again = differ({}, { scene = SCENE:gsub('"halfW": 900', '"halfW": 800') })
    assert.matches('at tick 0: .*entity "floor": Collider2D.halfW %(it is 800 here%)', again:difference())
  end)

  it("among a thousand that differ at once", function()
    local start = "self.all = {} for i = 1, 1000 do "
      .. "self.all[i] = self.world:spawn { Transform = { x = 50 * i }, RigidBody2D = {} } end"
    local always =
      "if tick >= 12 then for _, each in ipairs(self.all) do each.RigidBody2D.vx = %d + tick end end"
    local again = differ(
      { start = start, always = always:format(1) },
      { start = start, always = always:format(2) }
    )
    assert.equal(12, again.differsAt)
    assert.matches('^entity "#%d+": %w+%.v?x ', again.differsIn)
  end)

  it("in large data, when its turn comes", function()
    local start = "self.map = {} for i = 1, 20000 do self.map[i] = i end"
    local again = differ({ start = start }, { start = start, once = "self.map[777] = 0" }, 120)
    assert.is_true(again.differsAt >= 12 and again.differsAt <= 12 + 20000 / 256)
    assert.matches("script.map[777] (it is 0 here; large data is checked in turns", again.differsIn, 1, true)
  end)

  it("beside large data, at once", function()
    local start = "self.map = {} for i = 1, 20000 do self.map[i] = { i } end"
    local again = differ({ start = start }, { start = start, once = "self.bag.keys[1] = 0" })
    assert.same(
      { 12, 'entity "hero": script.bag.keys[1] (it is 0 here)' },
      { again.differsAt, again.differsIn }
    )
  end)
end)

describe("a replay finds no difference", function()
  it("where a script writes the same values in another way", function()
    local once = "crate.RigidBody2D.vx = 9; crate.RigidBody2D.vx = 5; floor.Transform.y = 400; "
      .. "floor:addTag('a'); floor:removeTag('a'); self.nan, self.zero = -(0 / 0), -1 / math.huge; "
      .. "for i = 1, 99 do self['k' .. i], self.bag[i] = i, i end; "
      .. "for i = 1, 99 do self['k' .. i], self.bag[i] = nil, nil end"
    assert.is_nil(
      differ({ once = "crate.RigidBody2D.vx = 5; self.nan, self.zero = 0 / 0, 0" }, { once = once }).differsAt
    )
  end)

  it("where a script has gained helpers and constants", function()
    local folder = game { once = "self.score = 3; self:countJump()" }
    local run = record(folder, 20)
    local edited = "local BONUS = 3; local function bonus() return jumps >= 0 and rules and BONUS end; "
      .. "function Hero:a() return bonus() end function Hero:start"
    local text = scratch
      .read(folder .. "/hero.lua")
      :gsub("function Hero:start", edited)
      :gsub("score = 3", "score = self:a()")
    scratch.write(folder, "hero.lua", text)
    assert.is_nil(replay(folder, run):difference())
  end)

  it("in what a prediction does and takes back", function()
    local always = [[world:predict(function()
      self.score, self.bag.keys, crate.RigidBody2D.vx = 9, {}, 50
      world:spawn { RigidBody2D = {}, Script = { path = "rules.lua" } }
      floor:destroy()
      self:countJump()
      world:step(3)
    end)]]
    local once = "world:spawn { Transform = { x = 1 } }"
    assert.is_nil(differ({ once = once }, { once = once, always = always }):difference())
    assert.equal(12, differ({}, { once = once, always = always }).differsAt)
  end)

  it("in what is the runtime's or the collector's", function()
    local start = "self.weak = setmetatable({}, { __mode = 'k' }); self.lib = require 'tumble'; "
      .. "self.own = { self.world, self.world.input, self.entity.Transform, coroutine.create(print), _G.arg }"
    local always = "self.weak[{}] = tick; self.view = crate.Transform; "
    local again = differ(
      { start = start, always = always },
      { start = start, always = always .. "collectgarbage()" },
      13
    )
    assert.is_nil(again.differsAt)
  end)

  -- Tables are shared, moved, dropped, tied in cycles and made large, with keys of every kind.
  local CHURN = [[
    self.all = self.all or { {} }
    local function any() return self.all[math.random(#self.all)] end
    local function key()
      return ({ math.random(40), math.random(), "k" .. math.random(40), true, crate, self, any() })[math.random(7)]
    end
    for _ = 1, 30 do
      local captured = any()
      local items = { {}, any(), tick, "v" .. tick, function() captured = tick end, crate, false }
      local item = items[math.random(8)]
      any()[key()] = item
      if item == items[1] then self.all[math.min(#self.all + 1, math.random(30))] = item end
    end
    if tick % 50 == 0 then
      local large = any()
      for i = 1, 1500 do large[i] = i % 9 == 0 and {} or i end
    end
    if tick % 7 == 0 then world:spawn { Script = { path = "rules.lua" }, tags = { "extra" } }.script.held = any() end
    if tick % 11 == 0 then world:tagged("extra")[1]:destroy() end]]

  it("among tables that change at random, in another process", function()
    local folder = game { always = CHURN }
    record(folder, 400, function(tick) return tick % 2 end)
    local status, _, said = scratch.tumble { "replay", folder, folder .. "/run", "--headless" }
    assert.same({ 0, "400 of 400 ticks replayed exactly\n" }, { status, said })
  end)

  local DRAWING = {
    start = "self.flash, self.popups, self.big = 0, {}, {}; self.alias = { self.popups }; self.queue, self.done = {}, {}; "
      .. "for i = 1, 2000 do self.big[i] = { i } end",
    always = "if tick % 5 == 0 then self.flash = 1; table.insert(self.popups, { left = 3 }) end; "
      .. "table.insert(self.queue, { tick }); if tick > 2 then self.done[tick] = table.remove(self.queue, 1) end",
    draw = [[
      self.flash, jumps, frames, rules.blink = self.flash / 2, jumps + 1, (frames or 0) + 1, math.random()
      self.widths = self.widths or {}
      self.widths["frame " .. frames], self.painter, self.big[frames].seen = { frames }, g, true
      if self.queue[1] then self.queue[1].seen = frames end
      local popup = self.popups[1]
      if popup then popup.left = popup.left - 1 end
      if popup and popup.left == 0 then table.remove(self.popups, 1) end]],
  }
  local RATES = {
    headless = false,
    ["a fast window"] = function(tick) return 1 + tick % 3 end,
    ["a slow window"] = function(tick) return tick % 8 == 0 and 1 or 0 end,
  }

  for recordedIn, recordedFrames in pairs(RATES) do
    for replayedIn, replayedFrames in pairs(RATES) do
      it(
        ("in what `draw` writes, from %s to %s, and still finds a true one"):format(recordedIn, replayedIn),
        function()
          DRAWING.once = nil
          local run = record(game(DRAWING), 40, recordedFrames)
          local again = replay(game(DRAWING), run, replayedFrames)
          assert.is_nil(again:difference())
          assert.equal(replayedFrames and true or false, again.world:find("hero").script.widths ~= nil)
          DRAWING.once = "self.score = 1"
          again = replay(game(DRAWING), run, replayedFrames)
          assert.same(
            { 12, 'entity "hero": script.score (it is 1 here)' },
            { again.differsAt, again.differsIn }
          )
        end
      )
    end
  end

  it("when it is itself recorded", function()
    local folder = game(DRAWING)
    local run = record(folder, 20, RATES["a slow window"])
    local again = Replay.new(open(folder), run)
    local recorder = again.world:record()
    again:step(20)
    assert.is_nil(again.differsAt)
    recorder:stop()
    assert.same(run, recorder.recording)
  end)
end)

describe("the disk's answers", function()
  -- It stands in for `world.saves`. Only the recorded run has a disk.
  local ASK = [[
    function self.ask(question)
      local answer = self.world:_tell("askDisk", question) or require("disk_for_spec")(question)
      self.world:_tell("diskAnswered", question, answer)
      return answer
    end]]
  local asks

  before_each(function()
    asks = 0
    package.loaded.disk_for_spec = function(question)
      asks = asks + 1
      return question == "menu" and "same" or ('%d "\\%%41\0\255é\n'):format(asks)
    end
  end)

  after_each(function() package.loaded.disk_for_spec = nil end)

  it("are given again, byte for byte, each to the tick or the frame that asked", function()
    local folder = game {
      start = ASK,
      once = 'self.first, self.second = self.ask("read é"), self.ask("read é")',
      draw = 'if self.ask then self.shown, self.menu = self.ask("read é"), self.ask("menu") end',
    }
    local run = record(folder, 20, function() return 1 end)
    assert.equal(1, select(2, scratch.read(folder .. "/run"):gsub('"menu"', "")))
    asks = 0
    local hero = replay(folder, run).world:find("hero").script
    assert.same({ '23 "\\%41\0\255é\n', '24 "\\%41\0\255é\n' }, { hero.first, hero.second })
    local again = replay(folder, run, function() return 2 end)
    assert.same({ "same", 0 }, { again.world:find("hero").script.menu, asks })
    assert.is_nil(again.differsAt)
  end)

  it("are empty where the recording has none, and are the disk's own once it is over", function()
    local world = open(game {})
    assert.is_nil(world:_tell("askDisk", "list"))
    local recorder = world:record()
    world:step()
    world:_tell("diskAnswered", "list", "a")
    world:step()
    local again = Replay.new(open(game {}), recorder.recording)
    assert.equal("", again.world:_tell("askDisk", "list"))
    again:step()
    assert.same({ "a", "" }, { again.world:_tell("askDisk", "list"), again.world:_tell("askDisk", "list") })
    again:step()
    again.world:step()
    assert.is_nil(again.world:_tell("askDisk", "list"))
  end)

  it("may be a saved game, which sets the world's tick back", function()
    local once =
      "if not self.hasRead then self.hasRead, world._settings.tick = true, 3; world:_tell('savedGameRead') end"
    local run = record(game { once = once }, 30)
    local again = replay(game { once = once }, run)
    assert.same({ 30, 30, 21 }, { run.ticks, again.tick, again.world.tick })
    assert.is_nil(again.differsAt)
    again = replay(game { once = once, always = "if tick == 15 then self.score = 1 end" }, run)
    assert.equal(24, again.differsAt)
  end)
end)
