-- A saved game goes on as one that was never saved does. TUMBLE_CHAOS sets how many seeds the random game has.
local Game = require "tumble.game"
local errors = require "tumble.ffi.errors"
local progressFile = require "tumble.progress.file"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local value = require "tumble.ffi.value"

local SEEDS = tonumber(os.getenv("TUMBLE_CHAOS")) or 2

local function never() return false end

describe("a saved game goes on exactly", function()
  after_each(scratch.clean)

  for _, demo in ipairs(errors.namesIn(runs.PLAYTHROUGHS)) do
    it(("in another process, where %s is won"):format(demo), function()
      local tape, tapeFile = runs.tapeOf(demo)
      local path, saves = "demos/" .. demo, scratch.folder()
      local world = runs.finish(tumble.load(path, { saves = saves }), tape, math.floor(#tape / 2))
      local since = world.tick
      world.saves:write("half")
      assert.is_nil(progressFile.write(world, saves .. "/progress.json", world.progress:all()))
      local expected = runs.outcome(runs.finish(world, tape), since)
      assert.same({}, world:events("warning"))
      local status, output, messages =
        scratch.tumble { "lua", "tests/spec/support/continue.lua", path, saves, tapeFile }
      assert.same({ 0, "" }, { status, messages })
      runs.assertSame(expected, value.parse(output))
      assert.is_true(world:events("won")[1].tick > since)
    end)
  end

  for seed = 1, SEEDS do
    it("from any tick of a game of random calls, with seed " .. seed, function()
      scratch.quietly(finally)
      math.randomseed(seed)
      local saves, plain = scratch.folder(), tumble.load(runs.TANGLE, { seed = seed })
      local tape = runs.randomTape(plain, 240)
      local world = tumble.load(runs.TANGLE, { seed = seed, saves = saves })
      while world.tick < #tape do
        runs.finish(world, tape, math.min(world.tick + math.random(15), #tape))
        world.saves:write(1)
        -- A window compiles scripts with a counter in each loop, and a headless run does not.
        local options = { path = runs.TANGLE, saves = saves, progress = world.progress:all() }
        options.interrupted = math.random(2) == 1 and never or nil
        world = math.random(4) == 1 and world or Game._open(options)
        world.saves:read(1)
        runs.assertSame(runs.outcome(runs.finish(plain, tape, world.tick)), runs.outcome(world))
      end
    end)
  end
end)
