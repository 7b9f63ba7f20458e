local Replay = require "tumble.replay"
local Sandbox = require "tests.spec.support.sandbox"
local recording = require "tumble.recording"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails = scratch.fails

local BALL = [[
  local Ball = {}
  local function say(text) io.stderr:write(text, "\n") end
  function Ball:update()
    local input, body = self.world.input, self.entity.RigidBody2D
    body.vx = 50 * input:axis("moveX") + 20 * input:axis("moveX", 2) + math.random()
    if input:pressed("jump") then body.vy = -JUMP end
    EXTRA
  end
  function Ball:draw()
    local input = self.world.input
    self.shake = math.random() + math.random(3) + math.random(2, 5)
    if not self.drawn then say("drawn") end
    self.drawn = true
    if self.entity.Transform.x > 110 then say("walked") end
    if self.entity.Transform.y < 140 then say("jumped") end
    self.still = self.tick == self.world.tick and self.still + 1 or 0
    if self.still == 20 then say("still at " .. self.tick) end
    self.tick = self.world.tick
  end
  return Ball]]

local box, file

local function script(jump, extra) box:write("ball.lua", (BALL:gsub("JUMP", jump):gsub("EXTRA", extra or ""))) end

local function replay(arguments) return box:shell('timeout 60 "$TUMBLE" replay ' .. arguments) end

-- Records a run of 60 ticks that jumps in tick 31.
local function recordRun()
  local world = tumble.load(box.folder, { seed = 5 })
  local recorder = world:record(file)
  world:hold("moveX", 1 / 3, 30)
  world:hold("jump", true, 30)
  assert.is_nil(recorder:stop())
  return world, recorder.recording
end

-- Of the same run, unrecorded.
local function hashAt(tick)
  local world = tumble.load(box.folder, { seed = 5 })
  world:hold("moveX", 1 / 3, 30)
  world:hold("jump", true, tick - 30)
  return world:hash()
end

before_each(function()
  box = Sandbox.new()
  file = box.folder .. "/run.replay"
  script(300)
  box:game({
    { Transform = { x = 160, y = 220 }, Collider2D = { halfW = 5000 }, Renderable2D = true },
    {
      id = "ball",
      Transform = { x = 100, y = 160 },
      RigidBody2D = true,
      Collider2D = { shape = "circle", radius = 10 },
      Renderable2D = true,
      Script = { path = "ball.lua" },
    },
  }, { title = "Spec", window = { width = 320, height = 200 }, input = { ['a "b"\\é'] = { "q" } } })
end)

after_each(function() box:remove() end)

describe("a recording", function()
  it("replays random keys, sets and settings exactly", function()
    local world, dice = tumble.load(box.folder, { seed = -2.5 }), tumble.world()
    world.input:set("moveX", 0.25, 2)
    local recorder = world:record(file)
    local moves = {
      function() world.input:key(({ "a", "d", "space", "q" })[dice:random(4)], dice:random(2) == 1) end,
      function() world.input:set("moveX", 3 * dice:random() - 1.5, dice:random(2)) end,
      function() world.input:set("jump", dice:random(2) == 1) end,
      function() world.input:releaseKeys() end,
      function() world.strategy = ({ "standard", "simplified", "disabled" })[dice:random(3)] end,
      function()
        world.timeScale, world.paused = dice:random(), dice:random(2) == 1
      end,
      function() world:step(dice:random(3)) end,
    }
    for _ = 1, 3000 do
      moves[dice:random(#moves)]()
    end
    recorder:stop()
    assert.same(recorder.recording, (recording.read(file)))
    local again = tumble.replay(box.folder, file)
    assert.same({ world.tick, world:hash(), world.timeScale }, { again.tick, again:hash(), again.timeScale })
    assert.same(world:events(), again:events())
  end)

  it("leaves what scripts set to the scripts", function()
    script(
      300,
      [[if self.world.tick == 1 then
        self.world:on("strategyChange", function() input:set("moveX", math.random()) end)
      end
      input:set("jump", self.world.tick == 9)
      if self.world.tick == 5 then self.world.strategy = "simplified" end]]
    )
    local world = tumble.load(box.folder)
    local recorder = world:record(file)
    world:step(20)
    world.strategy = "standard"
    world:step(20)
    assert.same({ [21] = { { strategy = "standard" } } }, recorder.recording.changes)
    assert.equal(world:hash(), tumble.replay(box.folder, file):hash())
    recorder:stop()
  end)

  it("does not change the run", function()
    local plain = box:run(". --headless --seed 3 --hash")
    assert.same(plain, box:run(". --headless --seed 3 --hash --record run.replay"))
    assert.equal(plain.stdout, replay(". run.replay --headless --hash").stdout)
    assert.equal(plain.stdout, replay(". run.replay --screenshot a.png --hash").stdout)
  end)

  it("stops at a tick, and plays on past a difference if asked", function()
    local world, run = recordRun()
    assert.equal(hashAt(40), tumble.replay(box.folder, file, { ticks = 40 }):hash())
    script(400)
    fails(function() tumble.replay(box.folder, file) end, "replay_spec.lua", "at tick 31:")
    local higher = tumble.replay(box.folder, file, { verify = false })
    assert.equal(60, higher.tick)
    assert.is_true(higher:find("ball").Transform.y < world:find("ball").Transform.y - 10)
    local fromMemory = Replay.new(tumble.load(box.folder, { seed = run.seed }), run)
    fromMemory:step(1000)
    assert.same({ 31, higher:hash() }, { fromMemory.differsAt, fromMemory.world:hash() })
  end)

  it("differs at tick 0 in another scene", function()
    recordRun()
    box:game {}
    assert.matches("at tick 0: this is another scene", replay(". run.replay --headless").stderr)
  end)

  it("names the tick of an input that the game no longer has", function()
    recordRun()
    box:write("run.replay", (box:read("run.replay"):gsub('"jump"', '"leap"')))
    assert.matches('^tick 31 of the recording: no input "leap"', replay(". run.replay --headless").stderr)
  end)

  it("holds the input of a tick that never finished", function()
    recordRun()
    box:write("run.replay", box:read("run.replay"):match('^(.*){"tick":31,"hash"'))
    local world = tumble.replay(box.folder, file)
    world:step()
    assert.equal(hashAt(31), world:hash())
  end)

  it("begins only with the world, and only once", function()
    local world = tumble.world()
    world:record()
    fails(function() world:record() end, "recorded already")
    world:step()
    fails(function() world:record() end, "before the first tick")
  end)

  it("reproduces a script's error", function()
    script(300, 'if self.world.tick == 7 then error("boom") end')
    local first = box:run(". --headless --record run.replay")
    assert.matches("boom", first.stderr)
    assert.same(first, replay(". run.replay --headless"))
  end)

  it("survives the killing of the game", function()
    script(300, [[if self.world.tick == 100 and os.getenv("DIE") then os.execute("kill -9 $PPID") end]])
    assert.equal(137, box:shell('DIE=1 "$TUMBLE" run . --headless --record run.replay; exit $?').status)
    local result = replay(". run.replay --headless --hash")
    assert.same({ 0, "99 of 99 ticks replayed exactly\n" }, { result.status, result.stderr })
    assert.equal(box:run(". --headless --ticks 99 --hash").stdout, result.stdout)
  end)

  it("ends at a full disk, while the game goes on", function()
    script(300, 'if self.world.tick == 600 then say("finished") end')
    local result = box:shell([[ulimit -f 2; "$TUMBLE" run . --headless --record run.replay]])
    assert.equal(2, result.status)
    local tick = assert(result.stderr:match("^finished\n.*cannot write run.replay past tick (%d+)"))
    assert.near(tonumber(tick), tumble.replay(box.folder, file).tick, 1)
  end)
end)

describe("the reader of recordings", function()
  local text

  before_each(function()
    recordRun()
    text = box:read("run.replay")
  end)

  local function read(contents)
    box:write("other", contents)
    return recording.read(box.folder .. "/other")
  end

  it("keeps every whole tick of a file that is cut anywhere", function()
    for length = text:find("\n"), #text, 7 do
      local cut = text:sub(1, length)
      assert.equal(select(2, cut:gsub('"tick":%d+,"hash":"%x+","sketch":"[^"]*"}', "")), read(cut).ticks)
    end
    assert.equal(60, read(text .. ("\0"):rep(100)).ticks)
  end)

  it(
    "takes a file that Windows or an editor has saved",
    function() assert.same(read(text), (read("\239\187\191" .. text:gsub("\n", " \r\n") .. "\r\n"))) end
  )

  it("takes UTF-16, comments, trailing commas, numbers in quotes and other letter case", function()
    local run = text .. '{"tick":' .. read(text).ticks + 1 .. ',"strategy":"simplified"}\n'
    local odd = "// why\n"
      .. run:gsub(":(%d+)([,}])", ':"%1.0"%2'):gsub("}\n", ",} /* so */\n"):gsub("simp", "SIMP")
    assert.same(read(run), (read("\255\254" .. odd:gsub(".", "%0\0"))))
  end)

  for _, case in ipairs {
    {
      '"version":2',
      '"version":3',
      ":1: the recording has version 3, and this Tumble reads only up to version 2",
    },
    { '"seed":5', '"seed":"five"', "needs a version, a seed and a hash" },
    { "^.-\n", "", "not the start of a recording" },
    { "^.*$", "", "the file is empty" },
    { '"set":1', '"set":1,"set":0', '"set" is there twice' },
    { '{"tick":9,.-\n', "", ":11: the recording is damaged: tick 9 should come next, not 10" },
    {
      '{"tick":9,',
      "{tick:9,",
      "near column 3. Delete the lines from here on to keep the first 8 ticks",
    },
    { '"tick":9,"hash":"%x', '"tick":9,"hash":"', "a hash must be" },
    { '"set":1', '"set":7', "a value from -1 to 1" },
    { '"set":1', '"sat":1', "not {input, player, sat}" },
    { '"sketch":"', '"sketch":"?', ":1: the recording is damaged: a sketch must be" },
    { '("tick":9,"hash":"%x+","sketch":)"[^"]*"', "%17", ":11: the recording is damaged: a sketch must be" },
    { '"tick":9,"hash":[^}]*', '"tick":9,"drawn":"all"', "what was drawn must be 13" },
    { '"tick":9,"hash":[^}]*', '"tick":9,"asked":"list","answer":3', "its answer must be text" },
    { '"tick":9,"hash":[^}]*', '"tick":9,"strategy":"fast"', 'no strategy "fast"' },
  } do
    it("refuses a file: " .. case[3], function()
      box:write("other", (text:gsub(case[1], case[2])))
      local result = replay(". other --headless")
      assert.equal(2, result.status)
      assert.matches(case[3], result.stderr, 1, true)
    end)
  end

  it("refuses a wrong call", function()
    for arguments, message in pairs {
      ["."] = "one recording's FILE",
      [". absent"] = "absent: No such file",
      [". ."] = "Is a directory",
      [". run.replay --seed 1"] = "no option --seed",
    } do
      local result = replay(arguments)
      assert.equal(2, result.status)
      assert.matches(message, result.stderr, 1, true)
    end
  end)
end)

describe("a run in the window", function()
  it("replays to the same hash elsewhere, and names the tick at which a changed script differs", function()
    local played = box:drive(
      "run . --record run.replay --seed 9 --hash",
      [[xdotool keydown d; await walked
        xdotool keyup d key space; await jumped
        xdotool key Escape]]
    )
    assert.equal(0, played.status)
    local hash = assert(played.stdout:match("\n(%x+\n)$"))
    local headless = replay(". run.replay --headless --hash")
    assert.same({ 0, hash }, { headless.status, headless.stdout })
    local inWindow = 'SDL_VIDEODRIVER=offscreen timeout 60 "$TUMBLE" replay . run.replay --hash'
    assert.equal(hash, box:shell(inWindow).stdout)

    script(301)
    local jumpTick = assert(box:read("run.replay"):match('"tick":(%d+),"input":"jump"'))
    for _, changed in ipairs { replay(". run.replay --headless --hash"), box:shell(inWindow) } do
      assert.same({ 1, "" }, { changed.status, changed.stdout })
      assert.matches("first differs from the recording at tick " .. jumpTick .. ":", changed.stderr)
    end
  end)

  it("stands still while hidden or paused, and steps one tick", function()
    local played = box:drive(
      "run . --record run.replay",
      [[xdotool windowunmap --sync $window; await "still at"
        xdotool windowmap --sync $window windowfocus --sync $window keydown d; await walked
        xdotool keyup d key F2
        until [ $(grep -c "still at" log) = 2 ]; do kill -0 $game; sleep 0.05; done
        xdotool key F3 key Escape]]
    )
    assert.equal(0, played.status)
    assert.equal(played.stdout:match(".*still at (%d+)") + 1, recording.read(file).ticks)
  end)
end)
