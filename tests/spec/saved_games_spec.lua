local Live = require "tests.spec.support.live"
local file = require "tumble.saves.file"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local value = require "tumble.ffi.value"

local fails = scratch.fails

local live, saves

local function open() return tumble.load(live.folder, { saves = saves }) end

local function game(code, files)
  files = files or {}
  files["it.lua"] = code
  live = Live.new(
    { { id = "it", Script = { path = "it.lua" } } },
    files,
    { input = { save = { "s" }, load = { "l" } } }
  )
  saves = live.folder .. "/kept/saves"
  local world = open()
  return world, world:find("it").script
end

local function edit(name, ...)
  local text, changes = live:read(name), { ... }
  for i = 1, #changes, 2 do
    local first, last = text:find(changes[i], 1, true)
    text = text:sub(1, first - 1) .. changes[i + 1] .. text:sub(last + 1)
  end
  live:write(name, text)
end

-- Saves, makes the edits, and reads the game into a new world.
local function across(world, name, ...)
  world.saves:write("a")
  if name then edit(name, ...) end
  local again = open()
  again.saves:read("a")
  return again, again:find("it").script
end

local function warningsOf(world)
  local messages = {}
  for i, warning in ipairs(world:events("warning")) do
    messages[i] = warning.message
  end
  return table.concat(messages, "\n")
end

local COUNTER = [[
  local It = { props = { count = 0, restores = 0 } }
  function It:update()
    local world = self.world
    if world.input:pressed "save" then world.saves:write("quick") end
    if world.input:pressed "load" then world.saves:read("quick") end
    self.count = self.count + math.random(9)
  end
  function It:onRestore() self.restores = self.restores + 1 end
  return It]]

after_each(scratch.clean)

describe("world.saves", function()
  it("lists and deletes slots of any name, each in a file of its own within the folder", function()
    local world = game(COUNTER)
    local slots = { "%41", "../out", "1", "A", "^a", "a", "con", "Élan 1: «fin»" }
    assert.same({}, world.saves:list())
    for _, slot in ipairs(slots) do
      world.saves:write(slot == "1" and 1 or slot)
    end
    scratch.write(saves, "notes.txt", "")
    assert.same(slots, open().saves:list())
    for name in require("lfs").dir(saves) do
      assert.is_nil(name:find("[^%l%d _%-%%^.]"))
    end
    world.saves:delete("A")
    world.saves:delete("A")
    assert.equal(#slots - 1, #world.saves:list())
    fails(function() world.saves:read("Con") end, 'no saved game "Con" (did you mean "con"?)')
    for _, slot in ipairs { "", 1.5, {}, "a\nb", ("a"):rep(81) } do
      fails(function() world.saves:write(slot) end, "the slot must be")
    end
  end)

  it("keeps them in memory if it has no folder", function()
    local world = tumble.world()
    local ball = world:spawn { id = "ball", RigidBody2D = {}, Collider2D = {} }
    local place = ball.Transform
    world.saves:write("a")
    local later = world:spawn {}
    world:step(9)
    world.saves:read("a")
    assert.same({ { "a" }, 0, 0, false }, { world.saves:list(), world.tick, place.y, later.alive })
    assert.equal(ball, world:find("ball"))
    assert.same({}, tumble.world().saves:list())
  end)

  it("acts at the end of a script's tick, calls onRestore, and keeps a spec's handlers", function()
    local world, script = game(COUNTER)
    local heard, ticks = 0, 0
    world:on("ping", function() heard = heard + 1 end)
    world:system { update = function() ticks = ticks + 1 end }
    world:step(4)
    world:hold("save", 1, 1)
    local count = script.count
    world:step(10)
    world:hold("load", 1, 1)
    script = world:find("it").script
    assert.same({ 5, count, 1 }, { world.tick, script.count, script.restores })
    world:emit("ping")
    world:step()
    assert.same({ 1, 17, "" }, { heard, ticks, warningsOf(world) })
  end)

  it("replays from a recording, with no need of the folder", function()
    local world = game(COUNTER)
    world:hold("save", 1, 3)
    world = open()
    local recorder = world:record(live.folder .. "/run.replay")
    for _, name in ipairs { "load", "save", "load" } do
      world:step(5)
      world:hold(name, 1, 1)
      world.input:set("save", 0)
    end
    world:step(3)
    recorder:stop()
    os.remove(saves .. "/quick.save")
    local replayed = tumble.replay(live.folder, live.folder .. "/run.replay")
    assert.same({ world:hash(), {} }, { replayed:hash(), replayed.saves:list() })
  end)

  it("has a folder from the command line", function()
    game [[return { update = function(self)
      local saves = self.world.saves
      if self.world.tick == 7 then saves:write(1) elseif self.world.tick == 1 and saves:list()[1] then saves:read(1) end
    end, onRestore = function(self) print("back at", self.world.tick) end }]]
    local arguments = { "run", live.folder, "--headless", "--ticks", "9", "--saves", saves }
    assert.same({ 0, "", "" }, { scratch.tumble(arguments) })
    assert.same({ 0, "back at\t7\n", "" }, { scratch.tumble(arguments) })
  end)

  it("keeps the old file if it cannot write, and tells the game", function()
    scratch.quietly(finally)
    local world = game(COUNTER)
    scratch.write(saves, "quick.save/in the way", "")
    fails(function() world.saves:write("quick") end, "saves:write", "quick.save")
    world:hold("save", 1, 1)
    assert.same(
      { "write", "quick" },
      { world:events("saveFailed")[1].call, world:events("saveFailed")[1].slot }
    )
  end)

  it("keeps every kind of value, and names what it cannot", function()
    scratch.quietly(finally)
    local world, script = game [[
      local open, dice = io.open, {}
      for i = 1, math.random(20) do dice[i] = { math.random() } end
      return { start = function(self)
        local ring, chain = {}, {}
        ring[ring] = ring
        for _ = 1, 20000 do chain = { chain } end
        self.values = { 0 / 0, -1 / 0, 2 ^ -1074, 0.1, "\0\255", "é\n😀", false, [2.5] = 1, [true] = 2 }
        self.zero, self.big, self.ring, self.chain, self.floor = -1 / math.huge, -2LL ^ 62, ring, chain, math.floor
        self.handle, self.dice, self.voice = io.stdout, dice, self.world.sound:play("none.wav", { loop = true })
        self.open = function() return open end
        self.pet = self.world:spawn { id = "\233t\r\n", tags = { "\255" } }
      end }]]
    world:step()
    world.saves:write("a")
    assert.matches('it.lua, on entity "it": "handle" is a userdata', warningsOf(world), 1, true)
    local again = tumble.load(live.folder, { saves = saves, seed = 5 })
    again.saves:read("a")
    local read = again:find("it").script
    assert.is_true(read.values[1] ~= read.values[1] and read.ring[read.ring] == read.ring)
    read.values[1], script.values[1] = 0, 0
    assert.same({ script.values, script.dice, -1 / 0 }, { read.values, read.dice, 1 / read.zero })
    assert.is_true(read.big == script.big and read.floor == math.floor and read.open() == io.open)
    assert.same({ "\233t\r\n", { "\255" } }, { read.pet.id, read.pet.tags })
    assert.same({ read.voice }, again.sound._loops)
    assert.is_nil(scratch.read(saves .. "/a.save"):find("math.random(20)", 1, true))
  end)

  it("runs a file again that needs the game to be under way", function()
    local world = game(
      [[return { update = function(self)
        if self.world.tick == 2 then require("state").hero = self self.late = require "late" end end }]],
      { ["state.lua"] = "return {}", ["late.lua"] = 'return { id = require("state").hero.entity.id }' }
    )
    world:step(3)
    assert.equal("it", select(2, across(world)).late.id)
  end)
end)

describe("a saved game, after an edit,", function()
  it("has new props, code and constants, and all that play had changed", function()
    local world = game(
      [[local rules, score = require "rules", 0
      local BONUS = rules.bonus
      local It = { props = { speed = 1, lives = 3, bag = {} } }
      function It:start()
        local paid = 0
        self.state, self.lives, rules.seen = It.idle, 2, "yes"
        self:every(1 / 60, function() paid = paid + BONUS self.paid = paid end)
      end
      function It:idle() return "old" end
      function It:update() score = score + 1 self.score = score end
      return It]],
      { ["rules.lua"] = "return { bonus = 1 }" }
    )
    world:step(5)
    world.saves:write("a")
    edit("rules.lua", "1", "100")
    local again, script = across(
      world,
      "it.lua",
      "speed = 1, lives = 3",
      "speed = 2, lives = 9, cape = { 'red' }",
      '"old"',
      '"new"',
      "self.paid = paid",
      "self.paid = -paid"
    )
    again:step()
    assert.same(
      { 2, 2, { "red" }, "new", 6, -104 },
      { script.speed, script.lives, script.cape, script:state(), script.score, script.paid }
    )
    assert.equal("", warningsOf(again))
  end)

  it("starts a coroutine's function again, and says so", function()
    scratch.quietly(finally)
    local world = game(
      [[local tumble = require "tumble"
      local function patrol(self, name) for i = 1, 9 do self.log = self.log .. name .. i tumble.wait() end end
      return { props = { log = "" }, start = function(self)
        self:run(function(...) return patrol(...) end, "a")
        self:run(require "other", "b")
      end }]],
      {
        ["other.lua"] = 'return function(self, name) for i = 1, 9 do self.log = self.log .. name .. i require("tumble").wait() end end',
      }
    )
    world:step(2)
    local again, script = across(world, "it.lua", "1, 9", "1, 8")
    again:step()
    assert.equal("a1b1a2b2a1b3", script.log)
    assert.matches("the coroutine at it.lua:2 starts its function again", warningsOf(again), 1, true)
  end)

  it("follows a function that has moved, and names what is gone", function()
    scratch.quietly(finally)
    local world = game(
      [[local combo = 0
      return { props = { log = "" }, start = function(self)
        combo = 7
        self.world:spawn { id = "pet", Script = { path = "pet.lua" } }
        self:after(0.1, function() self.log = self.log .. "first" end)
        self:after(0.1, function() self.log = self.log .. "second" end)
      end }]],
      { ["pet.lua"] = "return { start = function(self) self:every(0.1, function() error('gone') end) end }" }
    )
    world:step(2)
    world.saves:write("a")
    os.remove(live.folder .. "/pet.lua")
    local first = 'self:after(0.1, function() self.log = self.log .. "first" end)'
    edit("it.lua", first, "", "local combo = 0", "", "combo = 7", "")
    local again = open()
    again.saves:read("a")
    again:step(20)
    assert.equal("second", again:find("it").script.log)
    for _, text in ipairs {
      "no longer has pet.lua",
      "it.lua no longer has local combo",
      "function that was at its line 5",
    } do
      assert.matches(text, warningsOf(again), 1, true)
    end
  end)

  it("that was reloaded before it was saved, or is after it is read, goes on", function()
    local world = game [[return { props = { sum = 0 }, start = function(self)
      self:every(1 / 60, function() self.sum = self.sum + 1 end) end, update = function(self) self.step = 1 end }]]
    world:step(3)
    edit("it.lua", "self.step = 1", "self.step = 2")
    assert.same({}, world:reload())
    local again, script = across(world)
    edit("it.lua", "self.step = 2", "self.step = 3")
    live:write(
      "scene.json",
      { version = 1, entities = { { id = "it", Script = { path = "it.lua" }, Transform = { x = 5 } } } }
    )
    assert.same({}, again:reload())
    again:step()
    assert.same({ 3, 3, 5, "" }, { script.sum, script.step, script.entity.Transform.x, warningsOf(again) })
  end)
end)

describe("a bad saved game is refused, and changes nothing", function()
  local world, text, twin

  before_each(function()
    saves = scratch.folder()
    world, twin = tumble.load(runs.TANGLE, { saves = saves }), tumble.load(runs.TANGLE)
    world:step(25)
    world.saves:write("a")
    text = scratch.read(saves .. "/a.save")
    world:step(5)
  end)

  local function refuses(contents, message)
    scratch.write(saves, "a.save", contents)
    fails(function() world.saves:read("a") end, "a.save", message)
  end

  local function assertUnchanged()
    world:step(10)
    twin:step(world.tick)
    runs.assertSame(runs.outcome(twin), runs.outcome(world))
  end

  it("if it is damaged, newer or something else", function()
    refuses("", "not a saved game")
    refuses("print('hello')", "not a saved game")
    refuses(text:sub(1, -50), "cut short")
    refuses(text:gsub('"due":%d', '"due":9', 1), "altered")
    refuses(text:gsub('"version":1', '"version":2', 1), "update Tumble")
    assertUnchanged()
    scratch.write(saves, "a.save", "\239\187\191" .. text:gsub("\n", "\r\n"))
    world.saves:read("a")
    assert.equal(25, world.tick)
  end)

  it("if it is forged", function()
    local _, scripts, core = file.split(text)
    local function forge(kind, change, message)
      local saved = value.parse(scripts)
      for _, object in ipairs(saved.objects) do
        if object.type == kind then change(object, saved) end
      end
      refuses(file.join(saved, core), message)
    end
    forge("function", function(object)
      object.type, object.name = "library", "os.execute"
    end, "which a saved game may not")
    forge("entity", function(object) object.handle = 12345 end, "an entity that it does not have")
    forge("timer", function(object) object.due = -1 end, "the tick of a timer")
    forge("view", function(object, saved) object.entity = { #saved.objects + 1 } end, "an object must be")
    forge("wrap", function(object) object.coroutine = 5 end, "must be a thread")
    forge("coroutine", function(object)
      for _, frame in ipairs(object.frames or {}) do
        for slot in ipairs(frame.slots) do
          frame.slots[slot] = "text"
        end
      end
    end, "counter must be a number")
    refuses(file.join(value.parse(scripts), '{"entities":7}'), "cannot be used")
    assertUnchanged()
  end)
end)
