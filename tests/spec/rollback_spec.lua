-- Whole games, with a rollback in each tick. TUMBLE_CHAOS sets how many seeds the random one has.
local errors = require "tumble.ffi.errors"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local SEEDS = tonumber(os.getenv("TUMBLE_CHAOS")) or 2

local function playWrongly(world, ticks)
  local names = errors.namesIn(world.game.input)
  for _ = 1, ticks do
    world.input:set(names[math.random(#names)], math.random(-1, 1))
    world.input:setPointer(math.random(960), math.random(540))
    world:step()
  end
end

local function withRollbacks(world, tape, mostAhead)
  while world.tick < #tape do
    local snapshot = world:snapshot()
    playWrongly(world, math.random(mostAhead))
    world:restore(snapshot)
    if world.tick % 2 == 0 then snapshot:release() end
    runs.step(world, tape)
  end
  return world
end

describe("a rollback in each tick changes nothing", function()
  before_each(function() math.randomseed(1) end)
  after_each(scratch.clean)

  for name in require("lfs").dir("scenes") do
    for _, solver in ipairs(name:find("%.json$") and name ~= "game.json" and { "wide", "library" } or {}) do
      it(("in scenes/%s, under the %s solver"):format(name, solver), function()
        scratch.quietly(finally)
        local plain, rolled = tumble.load("scenes/" .. name), tumble.load("scenes/" .. name)
        plain:_forceSolver(solver)
        rolled:_forceSolver(solver)
        local tape = runs.randomTape(plain, solver == "wide" and 90 or 30)
        runs.assertSame(runs.outcome(runs.finish(plain, tape)), runs.outcome(withRollbacks(rolled, tape, 2)))
      end)
    end
  end

  for _, demo in ipairs(errors.namesIn(runs.PLAYTHROUGHS)) do
    it("in the playthrough of " .. demo, function()
      local tape, path = runs.tapeOf(demo), "demos/" .. demo
      local plain = runs.outcome(runs.finish(tumble.load(path), tape))
      assert.is_true(plain.events > 100)
      runs.assertSame(plain, runs.outcome(withRollbacks(tumble.load(path), tape, 1)))
    end)
  end

  for seed = 1, SEEDS do
    it("in a game of random calls, with seed " .. seed, function()
      scratch.quietly(finally)
      math.randomseed(seed)
      local plain, rolled =
        tumble.load(runs.TANGLE, { seed = seed }), tumble.load(runs.TANGLE, { seed = seed })
      local tape = runs.randomTape(plain, 200)
      runs.assertSame(runs.outcome(runs.finish(plain, tape)), runs.outcome(withRollbacks(rolled, tape, 5)))
    end)

    it("nor do restores in any order, with seed " .. seed, function()
      scratch.quietly(finally)
      math.randomseed(seed)
      local world, kept = tumble.load(runs.TANGLE, { seed = seed }), {}
      for round = 1, 60 do
        local old = round > 1 and kept[math.random(#kept)]
        if old then
          world:restore(old.snapshot)
          world:step(6)
          runs.assertSame(old.outcome, runs.outcome(world))
        end
        playWrongly(world, math.random(0, 12))
        collectgarbage("step", math.random(2000))
        local snapshot = world:snapshot()
        world:step(6)
        kept[round] = { snapshot = snapshot, outcome = runs.outcome(world) }
      end
    end)
  end
end)
