local both = require "tests.windows.both"
local errors = require "tumble.ffi.errors"
local files = require "tumble.util.files"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"

for _, demo in ipairs(errors.namesIn(runs.PLAYTHROUGHS)) do
  describe(demo, function()
    local folder, tape, game = nil, nil, "demos/" .. demo

    setup(function()
      folder, tape = scratch.folder(), select(2, runs.tapeOf(demo))
      local helper = "--helper=" .. files.absolute("tests/spec/support/witness.lua")
      for system in pairs(both.PROGRAMS) do
        local stem = folder .. "/" .. system
        local variables = { "HASHES=" .. stem .. ".hashes", "RECORDING=" .. stem .. ".replay" }
        both.run(
          both.tumble(system, { "test", game, helper, "--filter=" .. runs.PLAYTHROUGHS[demo] }, variables)
        )
      end
    end)
    teardown(scratch.clean)

    for from, to in pairs { linux = "windows", windows = "linux" } do
      it(("recorded on %s replays exactly on %s"):format(from, to), function()
        local tick, hash = scratch.read(("%s/%s.hashes"):format(folder, from)):match("(%d+) (%x+)\n$")
        assert.is_true(tonumber(tick) > 1000)
        local arguments =
          { "replay", game, ("%s/%s.replay"):format(folder, from), "--headless", "--hash", "--ticks", tick }
        assert.matches(hash .. "\n$", both.run(both.tumble(to, arguments)))
      end)

      it(("saved on %s in mid-play goes on exactly on %s"):format(from, to), function()
        local saves = ("%s/%s.saves"):format(folder, from)
        local expected =
          both.run(both.tumble(from, { "lua", "tests/windows/resume.lua", game, saves, tape, "write" }))
        assert.matches("^%x+ %d%d%d+\n$", expected)
        assert.equal(
          expected,
          both.run(both.tumble(to, { "lua", "tests/windows/resume.lua", game, saves, tape, "read" }))
        )
      end)
    end
  end)
end
