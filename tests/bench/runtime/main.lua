-- The runtime's benchmarks, from the project's root: tumble lua tests/bench/runtime/main.lua [NAME...]
-- It exits with 1 if a figure is over its target.
package.path = "./?.lua;" .. package.path
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local NAMES = {
  "behaviours",
  "pairs",
  "spawning",
  "focus",
  "tiles",
  "loading",
  "reloading",
  "recording",
  "rollback",
  "chasers",
  "agents",
  "characters",
  "lamps",
  "starting",
  "playthroughs",
  "editor",
  "rewinding",
}

if arg[1] == "--case" then
  require("tests.bench.runtime.cases." .. arg[2])
  scratch.clean()
  os.exit(kit.shortfalls == 0)
end

-- A process each, so that none inherits another's heap or compiled code. On one thread, since they take CPU time.
local short = {}
for _, name in ipairs(arg[1] and arg or NAMES) do
  io.stdout:flush()
  if os.execute(("TUMBLE_THREADS=1 '%s' lua '%s' --case %s"):format(tumble.program, arg[0], name)) ~= 0 then
    short[#short + 1] = name
  end
end
print(short[1] and "short of target: " .. table.concat(short, ", ") or "all targets met")
os.exit(not short[1])
