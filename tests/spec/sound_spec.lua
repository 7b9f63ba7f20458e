local Speaker = require "tumble.player.speaker"
local ffi = require "ffi"
local path = require "pl.path"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local wav = require "tests.spec.support.wav"

ffi.cdef [[
  int setenv(const char *name, const char *value, int overwrite);
  int unsetenv(const char *name);
  int usleep(unsigned microseconds);
  void SDL_LogSetAllPriority(int priority);
]]
local SDL = ffi.load("libSDL2-2.0.so.0")

local RATE, BUFFER = 48000, 1024
-- The buffers that may reach the driver's file before it shows what the game has just done.
local LAG = 3

local steady = wav.steady

local FILES = {
  ["blip.wav"] = steady(8000, 4800),
  ["hum.wav"] = steady(100, 1000),
  ["loud.wav"] = steady(30000, 1000),
  ["low.wav"] = steady(-8000, 4800),
  ["empty.wav"] = steady(0, 0),
  ["long.wav"] = steady(1, 121 * 100, 100),
  ["cut.wav"] = steady(1, 10):sub(1, 30),
  ["notes.txt"] = "words",
  -- A quarter of a second of 1 kHz, at half of full scale and 22,050 Hz.
  ["tone.ogg"] = scratch.read("tests/spec/support/tone.ogg"),
  ["empty.json"] = '{ "version": 1, "entities": [] }',
}

describe("sound", function()
  local world, sound, folder
  setup(function() folder = scratch.folder(FILES) end)
  teardown(scratch.clean)
  before_each(function()
    world = tumble.world { root = folder }
    sound = world.sound
  end)

  it("is journalled, and changes no state", function()
    local hash = world:hash()
    local voice = sound:play("blip.wav", { volume = 3, pan = -0.5, loop = true })
    voice:stop(0.5)
    voice:stop()
    sound:music("tone.ogg", { fade = 2 })
    sound:music("tone.ogg", { volume = 0.5 })
    sound:stopMusic()
    sound:stopMusic()
    local seen = {}
    for i, entry in ipairs(world:events()) do
      seen[i] = { entry.type, entry.data }
    end
    assert.same({
      { "sound", { path = "blip.wav", volume = 1, pan = -0.5, pitch = 1, loop = true } },
      { "soundStop", { path = "blip.wav", fade = 0.5 } },
      { "music", { path = "tone.ogg", volume = 1, loop = true, fade = 2 } },
      { "musicStop", { path = "tone.ogg", fade = 0 } },
    }, seen)
    assert.equal(hash, world:hash())
  end)

  it("refuses wrong calls at their line", function()
    scratch.fails(function() sound:play("blip.wav", { volum = 1 }) end, "sound_spec.lua", '"volume"?')
    scratch.fails(function() sound:play("blip.wav", { pitch = 0 / 0 }) end, "pitch must be a number")
    scratch.fails(function() sound:play("blip.wav"):set { loop = true } end, 'no option "loop"')
    scratch.fails(function() sound:setVolume("musik", 1) end, '"music"?')
  end)

  describe("at a place", function()
    local function assertHeard(volume, pan, voice)
      assert.near(volume, voice:heard(), 1e-6)
      assert.near(pan, select(2, voice:heard()), 1e-3)
    end

    it("fades with its distance from the middle of a 2D view, and follows its entity", function()
      world:spawn { Transform = { x = 1000, y = 50 }, Camera2D = { zoom = 2 } }
      local source = world:spawn { Transform = { x = 1000, y = 50, z = 300 } }
      world:step()
      local voice = sound:play("hum.wav", { at = source, loop = true })
      assertHeard(1, 0, voice)
      -- The view is 480 wide, so the range is 960, and all is heard within 192.
      for _, case in ipairs { { 96, 1, 0.4 }, { -384, 0.5 * 0.75, -0.8 }, { 960, 0, 0 } } do
        source.Transform.x = 1000 + case[1]
        assertHeard(case[2], case[3], voice)
      end
      source:destroy()
      world:step()
      assert.event(world, "soundStop", { path = "hum.wav" })
    end)

    it("is to the side that the 3D camera sees it on", function()
      local camera = world:spawn { Transform = { y = 3 }, Camera3D = { mode = "fixed" } }
      for _, angle in ipairs { 0, 0.6, 2 } do
        camera.Transform.ry = angle
        world:step(2)
        local x, y, z, dx, dy, dz = world:screenRay(960, 270)
        local _, _, _, aheadX, aheadY, aheadZ = world:screenRay(480, 270)
        local sine = math.sqrt(1 - (dx * aheadX + dy * aheadY + dz * aheadZ) ^ 2)
        local at = { x = x + 16 * dx, y = y + 16 * dy, z = z + 16 * dz }
        assertHeard(0.5 * 0.75, 0.8 * sine, sound:play("blip.wav", { at = at }))
      end
    end)

    it("turns with a 3D listener until a camera shows it, and then with each player's own camera", function()
      local one = world:spawn { id = "one", Renderable3D = {} }
      local two = world:spawn { id = "two", Transform = { z = 100 }, Renderable3D = {} }
      local head = world:spawn({ Transform = { y = 2 } }, two)
      sound:setListener(one, head)
      local near = sound:play("hum.wav", { at = { x = 16, y = 0, z = 0 } })
      local far = sound:play("blip.wav", { at = { x = 16, y = 2, z = 100 } })
      for _, angle in ipairs { 0, 1, math.pi / 2, 2.5, -math.pi } do
        one:setHeading(angle)
        assertHeard(0.375, 0.8 * math.cos(angle), near)
      end
      world:spawn { Camera3D = { mode = "orbit", target = "one", viewportW = 0.5 } }
      local second =
        world:spawn { Camera3D = { mode = "orbit", target = "two", viewportX = 0.5, viewportW = 0.5 } }
      for _, yaw in ipairs { 1, 3 } do
        second.Camera3D.yaw = yaw
        world:step()
        assertHeard(0.375, 0.8, near)
        assertHeard(0.375, 0.8 * math.cos(yaw), far)
      end
    end)

    it("is heard by the nearest listener, through its groups, and so after a saved game", function()
      local left, right = world:spawn { Transform = { x = -900 } }, world:spawn { Transform = { x = 900 } }
      sound:addGroup("cave", "effects")
      sound:addGroup("bats", "cave")
      sound:setListener(left, right)
      world.bats =
        sound:play("hum.wav", { at = { x = 860, y = 0 }, range = 100, group = "bats", loop = true })
      local saves = scratch.folder()
      world.saves:_open(saves)
      world.saves:write(1)
      local other = tumble.world { root = folder, saves = saves }
      other.saves:read(1)
      for _, each in ipairs { world, other } do
        each.sound:setVolume("master", 0.5)
        each.sound:setVolume("cave", 0.5)
        assertHeard(0.25 * 0.5 * 0.75, -0.8, each.bats)
      end
      right:destroy()
      assertHeard(0, 0, world.bats)
      scratch.fails(function() sound:play("hum.wav", { group = "bat" }) end, '"bats"?')
      scratch.fails(function() sound:play("hum.wav", { at = { 1, 2 } }) end, "sound_spec.lua", "a place")
    end)
  end)

  describe("through SDL's disk driver #linux", function()
    local speaker, output

    before_each(function()
      output = folder .. "/out.raw"
      os.remove(output)
      ffi.C.setenv("SDL_AUDIODRIVER", "disk", 1)
      ffi.C.setenv("SDL_DISKAUDIOFILE", output, 1)
      ffi.C.setenv("SDL_DISKAUDIODELAY", "1", 1)
      speaker = Speaker.new(world)
      SDL.SDL_LogSetAllPriority(7) -- above the driver's own warning
    end)
    after_each(function()
      speaker:close()
      ffi.C.unsetenv("SDL_AUDIODRIVER")
    end)

    -- Runs a frame of the game for each of the driver's buffers. The driver has its own clock, and on a busy machine
    -- it may write many meanwhile, so it is the game's frames that are counted: a change of track takes two.
    local function listen(frames, isStill)
      for _ = 1, math.ceil(frames / BUFFER) + 2 * LAG do
        speaker:update(isStill)
        local size, deadline = path.getsize(output), os.time() + 30
        while path.getsize(output) < size + 4 * BUFFER do
          assert(os.time() < deadline, "the driver has stopped")
          ffi.C.usleep(500)
        end
      end
    end

    -- The left and the right samples.
    local function heard()
      local bytes, left, right = scratch.read(output), {}, {}
      local samples = ffi.new("int16_t[?]", #bytes)
      ffi.copy(samples, bytes, #bytes)
      for i = 1, math.floor(#bytes / 4) do
        left[i], right[i] = samples[2 * i - 2], samples[2 * i - 1]
      end
      return left, right
    end

    local function last()
      local left, right = heard()
      return left[#left], right[#right]
    end

    local function count(samples, low, high)
      local number = 0
      for _, sample in ipairs(samples) do
        if sample >= low and sample <= (high or low) then number = number + 1 end
      end
      return number
    end

    it("plays an effect at its volume, pan and pitch, and doubles once", function()
      sound:setVolume("effects", 0.5)
      sound:play("blip.wav", { volume = 0.1 })
      sound:play("blip.wav", { volume = 0.5, pan = 0.75, pitch = 2 })
      sound:play("blip.wav", { volume = 0.2 })
      listen(4800)
      local left, right = heard()
      assert.same({ 2400, 2400, #left - 2400 }, { count(left, 500), count(right, 2000), count(left, 0) })
    end)

    it("plays the nearest of the same sound, at its place and under the master volume", function()
      sound:setListener { x = 0, y = 0 }
      sound:setVolume("master", 0.5)
      for _, x in ipairs { 900, -60, 40, 80 } do
        sound:play("blip.wav", { at = { x = x, y = 0 }, range = 100 })
      end
      listen(4800)
      local left, right = heard()
      assert.same({ 4800, 4800 }, { count(left, 299, 300), count(right, 1499, 1500) })
    end)

    it("gives voices to the loudest of many loops, as the listener moves", function()
      for i = 1, 200 do
        local at = { x = i <= 100 and 0 or 5000, y = 0 }
        sound:play(
          "hum.wav",
          { at = at, range = 100, loop = true, volume = i % 5 == 0 and i > 100 and 1 or 0.5 }
        )
      end
      for _, case in ipairs { { 0, 1000 }, { 5000, 2000 }, { 2500, 0 }, { 0, 1000 } } do
        sound:setListener { x = case[1], y = 0 }
        listen(4800)
        assert.equal(case[2], (last()))
      end
    end)

    it("plays nothing twice when ticks are run again, and nothing that is only foreseen", function()
      world:system {
        update = function()
          if world.tick == 1 then sound:play("blip.wav") end
          if world.tick == 2 then sound:play("hum.wav", { loop = true }) end
          world:predict(function() sound:play("low.wav") end)
        end,
      }
      local snapshot = world:snapshot()
      for _ = 1, 3 do
        world:restore(snapshot)
        world:step(2)
        listen(4800)
      end
      local left = heard()
      assert.same({ 4800, 0, 100 }, { count(left, 8000, 8100), count(left, -32768, -1), left[#left] })
      assert.equal(0, count(left, 101, 7999))
      world:restore(snapshot)
      listen(500)
      assert.equal(0, (last()))
    end)

    it("decodes Ogg at another rate, and shifts its pitch", function()
      sound:play("tone.ogg", { pitch = 0.5 })
      listen(RATE / 2)
      local left, crossings = heard(), {}
      for i = 2, #left do
        if left[i - 1] < 8000 and left[i] >= 8000 then table.insert(crossings, i) end
      end
      assert.near(250, #crossings, 2)
      assert.near(500, RATE * (#crossings - 1) / (crossings[#crossings] - crossings[1]), 3)
    end)

    it("loops, follows its voice with no click, waits in a pause, and fades", function()
      local voice = sound:play("blip.wav", { loop = true })
      listen(10000)
      assert.same({ 8000, 8000 }, { last() })
      voice:set { pan = -1 }
      listen(500)
      assert.same({ 8000, 0 }, { last() })
      listen(500, true)
      assert.same({ 0, 0 }, { last() })
      listen(500)
      local before = count(heard(), 1, 7999)
      voice:stop(0.1)
      listen(4800)
      local left, steepest = heard(), 0
      assert.near(4800, count(left, 1, 7999) - before, 2)
      assert.equal(0, left[#left])
      for i = 2, #left do
        if left[i - 1] > 0 then steepest = math.max(steepest, math.abs(left[i] - left[i - 1])) end
      end
      assert.is_true(steepest <= 35)
    end)

    it("keeps its loops when every voice is busy, and clips without wrapping", function()
      for _ = 1, 31 do
        sound:play("hum.wav", { loop = true })
      end
      listen(0)
      for _ = 1, 5 do
        world:step()
        sound:play("loud.wav")
      end
      listen(5000)
      local left = heard()
      assert.equal(3100, left[#left])
      assert.equal(0, count(left, -32768, -1))
      assert.is_true(count(left, 32767) >= 1000)
    end)

    it("ends loops with their scene, and keeps the music", function()
      sound:play("hum.wav", { loop = true })
      sound:music("blip.wav", { volume = 0.5 })
      listen(10000)
      assert.equal(4100, (last()))
      world:loadScene("empty.json")
      listen(500)
      assert.equal(4000, (last()))
    end)

    it("fades one track out and the next in, and plays one that does not loop once", function()
      sound:music("blip.wav")
      listen(0)
      sound:music("low.wav", { fade = 0.5 })
      while last() ~= -8000 do
        listen(4800)
        assert.is_true(path.getsize(output) < 4e7)
      end
      local left = heard()
      assert.near(RATE / 2, count(left, 1, 7999), 3000)
      assert.near(RATE / 2, count(left, -7999, -1), 3000)
      sound:music("hum.wav", { loop = false })
      listen(3000)
      assert.equal(1000, count(heard(), 100) - count(left, 100))
      sound:music("tone.ogg")
      listen(RATE)
      assert.is_true(count(heard(), 12000, 20000) > RATE / 5)
    end)

    local function encode(name, source, options)
      scratch.write(folder, "source.wav", source)
      local command = "cd %s && oggenc --quiet -q 10 %s -o %s source.wav"
      assert(require("pl.utils").execute(command:format(folder, options or "", name)))
    end

    local half = wav.level(8192, 1000)
    for name, file in pairs {
      ["a chunk of odd size"] = wav.file(half, { before = wav.chunk("bext", ("x"):rep(603)) }),
      ["chunks after its samples"] = wav.file(
        half,
        { after = wav.chunk("LIST", "INFO") .. wav.chunk("id3 ", "x") }
      ),
      ["loop points"] = wav.file(half, { after = wav.loop(0, 999) }),
      ["no length"] = wav.file(half, {}):gsub("data....", "data\255\255\255\255"),
      ["8 bits"] = wav.file(("\160"):rep(1000), { bits = 8 }),
      ["24 bits"] = wav.file(("\0\0\32"):rep(1000), { bits = 24 }),
      ["32 bits"] = wav.file(("\0\0\0\32"):rep(1000), { bits = 32 }),
      ["floats"] = wav.file(wav.pack("float", { 0.25 }):rep(1000), { bits = 32, encoding = 3 }),
      ["doubles"] = wav.file(wav.pack("double", { 0.25 }):rep(1000), { bits = 64, encoding = 3 }),
      ["an extensible format"] = wav.file(half, {
        encoding = 0xfffe,
        extension = "\22\0\16\0\4\0\0\0\1\0\0\0\0\0\16\0\128\0\0\170\0\56\155\113",
      }),
    } do
      it("plays once, as an effect and as music, a WAV with " .. name, function()
        scratch.write(folder, "form.wav", file)
        sound:play("form.wav", { pan = -1, volume = 0.5 })
        listen(1000)
        sound:music("form.wav", { loop = false })
        listen(5000)
        local left, right = heard()
        assert.same({ 1000, 1000, #right - 1000 }, { count(left, 4096), count(right, 8192), count(right, 0) })
      end)
    end

    local verse = wav.level(4000, 4800) .. wav.level(12000, 4800) .. wav.level(-8000, 4800)
    for _, tags in ipairs {
      "smpl",
      "-c LOOPSTART=4800 -c LOOPLENGTH=4800",
      "-c loop_start=0:00.1 -c LOOP_END=0:00.2",
    } do
      for _, loop in ipairs { true, false } do
        it(("follows loop points only in music that loops: %s, %s"):format(tags, loop), function()
          local name = tags == "smpl" and "verse.wav" or "verse.ogg"
          scratch.write(folder, "verse.wav", wav.file(verse, { after = wav.loop(4800, 9599) }))
          encode("verse.ogg", wav.file(verse, {}), tags ~= "smpl" and tags)
          sound:music(name, { loop = loop })
          listen(RATE)
          local left = heard()
          assert.near(4800, count(left, 2000, 8000), 30)
          assert.near(loop and 0 or 4800, count(left, -32768, -4000), 30)
          assert.near(loop and #left - count(left, 0) - 4800 or 4800, count(left, 8001, 32767), 50)
        end)
      end
    end

    it("mixes surround down to the right sides, in the order of each format", function()
      -- Front left and right, centre, subwoofer, and back left and right.
      local surround =
        wav.file(wav.pack("int16_t", { 9000, 0, 3000, 9000, 3000, 0 }):rep(9600), { channels = 6 })
      encode("surround.ogg", surround)
      for _, name in ipairs { "source.wav", "surround.ogg" } do
        sound:music(name)
        listen(2000)
        local left, right = last()
        assert.near(5000, left, 400)
        assert.near(1000, right, 400)
      end
    end)

    for _, rate in ipairs { 8000, 44100, 96000 } do
      it(("streams a loop at %d Hz with no seam"):format(rate), function()
        local samples = {}
        for i = 1, rate / 10 do
          samples[i] = 16000 * math.sin(2 * math.pi * 500 * i / rate)
        end
        scratch.write(folder, "sine.wav", wav.file(wav.pack("int16_t", samples), { rate = rate }))
        sound:music("sine.wav")
        listen(RATE)
        local left, worst = heard(), 0
        for i = #left - RATE / 2, #left do
          worst = math.max(worst, math.abs(left[i] - left[i - RATE / 500]))
        end
        assert.near(0, worst, 80)
        assert.is_true(count(left, 15000, 16500) > RATE / 20)
      end)
    end

    it("is silent while fast-forwarded, and then plays what should be going on", function()
      world:system {
        update = function()
          sound:play("blip.wav")
          if world.tick == 500 then sound:play("hum.wav", { loop = true }) end
        end,
      }
      local player =
        { legend = function() return {} end, frameWorld = function() end, setDebugView = function() end }
      require("tumble.player.playback").new(world, player, error):step(1000)
      listen(1000)
      assert.same({ 100, 0, 1001 }, { last(), count(heard(), 101, 32767), #world:events("sound") })
    end)

    it("warns once of each file that it cannot play", function()
      scratch.quietly(finally)
      local cases = {
        { "gone.wav", "no file" },
        { folder .. "/blip.wav", "absolute" },
        { "notes.txt", "not WAV or Ogg" },
        { "cut.wav", "cannot be played" },
        { "empty.wav", "cannot be played" },
        { "long.wav", "play it as music" },
      }
      for i, case in ipairs(cases) do
        for _ = 1, 2 do
          sound:play(case[1])
          speaker:update(false)
        end
        assert.equal(i, #world:events("warning"))
        assert.matches(case[2], world:events("warning")[i].message)
      end
      scratch.write(folder, "cut.wav", scratch.read(folder .. "/cut.wav"))
      assert.matches('"cut.wav" cannot be played', world:reload()[1], 1, true)
      sound:music("cut.wav")
      listen(0)
      assert.equal(#cases, #world:events("warning"))
    end)

    it(
      "plays the new file after a reload, in loops and in music, and the old while that is broken",
      function()
        local function save(name, contents)
          scratch.write(folder, name, contents)
          local faults = world:reload()
          listen(4800)
          return { (last()), faults[1] }
        end
        local hum, blip = scratch.read(folder .. "/hum.wav"), scratch.read(folder .. "/blip.wav")
        scratch.write(folder, "tune.wav", hum)
        scratch.write(folder, "loop.wav", hum)
        sound:play("loop.wav", { loop = true })
        sound:music("tune.wav")
        listen(1000)
        assert.equal(200, (last()))
        assert.same({ 200, '"loop.wav" is not WAV or Ogg' }, save("loop.wav", ""))
        assert.same({ 8100 }, save("loop.wav", blip))
        assert.same({ 16000 }, save("tune.wav", blip))
      end
    )

    it("needs no device", function()
      ffi.C.setenv("SDL_AUDIODRIVER", "none", 1)
      sound:play("blip.wav")
      sound:music("tone.ogg")
      speaker:update(false)
      assert.same({ false, {} }, { speaker.audio, world:events("warning") })
    end)
  end)
end)
