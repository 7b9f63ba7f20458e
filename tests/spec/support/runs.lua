-- Whole runs of a game, and what must be equal at the end of two of them.
local assert = require "luassert"
local changes = require "tumble.recording.changes"
local errors = require "tumble.ffi.errors"
local scratch = require "tests.spec.support.scratch"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"
local view = require "tumble.ffi.world.view"

local runs = { TANGLE = "tests/spec/support/tangle" }

-- The name of each demo's playthrough.
runs.PLAYTHROUGHS = {
  deep_lantern = "is won through input alone",
  ember_hop = "is played from its title to the beacon",
  hollow_star = "is won through input alone",
  sundown_farm = "is played from the title to the win",
}

local function spell(item, depth)
  if type(item) == "number" then return ("%.17g"):format(item) end
  if value.isEntity(item) or type(item) == "table" and view.identify(item) then return tostring(item) end
  if type(item) ~= "table" or depth == 0 then return type(item) == "string" and item or type(item) end
  local parts = {}
  for key, member in pairs(item) do
    parts[#parts + 1] = spell(key, 0)
      .. "="
      .. (type(member) == "boolean" and tostring(member) or spell(member, depth - 1))
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

-- The hash, each instance's variables, and a digest of the journal from a tick on.
function runs.outcome(world, since)
  local outcome, entries = { tick = world.tick, hash = world:hash(), progress = world.progress:all() }, {}
  for entity in world:each("Script") do
    outcome[entity.id] = entity.script and spell(entity.script, 2)
  end
  for _, entry in ipairs(world:events()) do
    if entry.tick > (since or -1) then entries[#entries + 1] = spell(entry, 1) end
  end
  outcome.events, outcome.journal = #entries, textFile.digest(table.concat(entries))
  return outcome
end

function runs.assertSame(expected, outcome)
  for _, key in ipairs(errors.namesIn(expected)) do
    assert.same({ [key] = expected[key] }, { [key] = outcome[key] })
  end
end

-- The input of a demo's playthrough, by the tick that it came before.
function runs.tapeOf(demo)
  local file = scratch.folder() .. "/tape.json"
  local helper = "--helper=" .. require("lfs").currentdir() .. "/tests/spec/support/taper.lua"
  local arguments = { "test", "demos/" .. demo, helper, "--filter=" .. runs.PLAYTHROUGHS[demo] }
  local status, output, messages = scratch.tumble(arguments, "TAPE=" .. file)
  assert(status == 0, output .. messages)
  return runs.readTape(file), file
end

function runs.readTape(file)
  local tape = {}
  for line in io.lines(file) do
    tape[#tape + 1] = value.parse(line)
  end
  return tape
end

-- Presses and lets go of all of a game's inputs at random.
function runs.randomTape(world, ticks)
  local tape, names = {}, errors.namesIn(world.game.input)
  for tick = 1, ticks do
    tape[tick] = {
      math.random(6) == 1 and { input = names[math.random(#names)], player = 1, set = math.random(-1, 1) }
        or nil,
    }
  end
  return tape
end

function runs.step(world, tape)
  for _, change in ipairs(tape[world.tick + 1]) do
    changes.apply(world, change)
  end
  world:step()
end

function runs.finish(world, tape, last)
  while world.tick < (last or #tape) do
    runs.step(world, tape)
  end
  return world
end

return runs
