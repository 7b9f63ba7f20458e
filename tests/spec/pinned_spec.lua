-- Every machine and system must give these hashes.
-- Once the simulation has changed on purpose, `./dev pin` writes them again.
local errors = require "tumble.ffi.errors"
local files = require "tumble.util.files"
local heap = require "tests.spec.support.heap"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local textFile = require "tumble.ffi.text_file"
local tumble = require "tumble"

local PINS, IS_PINNING = "tests/spec/support/pins.txt", os.getenv "TUMBLE_PIN" ~= nil

describe("the pinned hash", function()
  local pins, lines = {}, {}
  for name, hash in (textFile.read(PINS) or ""):gmatch("([^\n]+): ([^\n]+)") do
    pins[name] = hash
  end

  local function pin(name, run)
    it("of " .. name, function()
      local hash = run()
      table.insert(lines, ("%s: %s\n"):format(name, hash))
      assert(
        IS_PINNING or hash == pins[name],
        ("it is %s, and not %s. If the simulation was meant to change, run ./dev pin"):format(
          hash,
          pins[name]
        )
      )
    end)
  end

  teardown(function()
    scratch.clean()
    if IS_PINNING then files.write(PINS, table.concat(lines)) end
  end)

  pin("the maths of scripts", function()
    local status, output = scratch.tumble { "lua", "tests/spec/support/maths_digest.lua" }
    assert.equal(0, status)
    return textFile.digest(output)
  end)

  for dimensions = 2, 3 do
    pin(("enough heaps for the threads, in %dD"):format(dimensions), function()
      local world = tumble.load(("tests/spec/support/busy/ground_%dd.json"):format(dimensions))
      for i = 0, 119 do
        local place =
          { x = i % 6 * 4 + world:random() / 10, [dimensions == 2 and "y" or "z"] = math.floor(i / 6) * 4 }
        world:spawn { prefab = ("heap_%dd.json"):format(dimensions), Transform = place }
      end
      world:step(30)
      return textFile.digest(heap.digest(world))
    end)
  end

  for _, solver in ipairs { "wide", "library" } do
    for dimensions = 2, 3 do
      pin(("a heap in %dD, %s"):format(dimensions, solver), function()
        local world = heap.build(dimensions, solver, 1)
        world:step(300)
        return textFile.digest(heap.digest(world))
      end)
    end

    for _, name in ipairs(files.namesIn("scenes")) do
      if name:find("%.json$") and name ~= "game.json" then
        pin(("scenes/%s, %s"):format(name, solver), function()
          local world = tumble.load("scenes/" .. name)
          world:_forceSolver(solver)
          -- Input of its own, so that whatever can be driven is.
          for turn, input in ipairs(errors.namesIn(world.game.input)) do
            world.input:set(input, turn % 3 > 0 and 1 or 0)
          end
          world:step(240)
          local hash = world:hash()
          world:destroy()
          return hash
        end)
      end
    end
  end

  for _, demo in ipairs(errors.namesIn(runs.PLAYTHROUGHS)) do
    pin("the playthrough of " .. demo, function()
      local file, helper = scratch.folder() .. "/hashes", files.absolute("tests/spec/support/witness.lua")
      local arguments =
        { "test", "demos/" .. demo, "--helper=" .. helper, "--filter=" .. runs.PLAYTHROUGHS[demo] }
      local status, output, messages = scratch.tumble(arguments, "HASHES=" .. file)
      assert(status == 0, output .. messages)
      return assert(scratch.read(file):match("([^\n]+)\n$"))
    end)
  end
end)
