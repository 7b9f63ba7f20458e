-- Heaps of every shape and many joints, enough to use the threads: tumble lua main.lua DIMENSIONS HEAPS
-- Prints the kernel and the count of threads, the counts of contacts and joints, and then the digest.
local heap = require "tests.spec.support.heap"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local dimensions, heaps = tonumber(arg[1]), tonumber(arg[2])
local world = tumble.load(("tests/spec/support/busy/ground_%dd.json"):format(dimensions))
for i = 0, heaps - 1 do
  local place = dimensions == 2 and { x = i % 40 * 4, y = math.floor(i / 40) * 4 }
    or { x = i % 6 * 4, y = math.floor(i / 48) * 2, z = math.floor(i / 6) % 8 * 2 }
  place.x = place.x + world:random() / 10
  world:spawn { prefab = ("heap_%dd.json"):format(dimensions), Transform = place }
end
world:step(40)

local stats = world:stats()
print(stats.kernel .. " " .. scratch.read("/proc/self/status"):match("Threads:%s*(%d+)"))
print(stats.contacts .. " " .. stats.joints)
io.write(heap.digest(world))
