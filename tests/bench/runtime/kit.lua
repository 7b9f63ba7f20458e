-- What the runtime's benchmarks share: clocks, games on disk, and the report.
local ffi = require "ffi"
local scratch = require "tests.spec.support.scratch"

ffi.cdef "struct mallinfo2 { size_t _0[4], mapped, _1[2], used, _2[2]; } mallinfo2(void);"

local kit = { shortfalls = 0 }

-- CPU seconds.
function kit.time(work)
  local began = os.clock()
  work()
  return os.clock() - began
end

-- What is in use in Lua's heap and in C's.
function kit.heapBytes()
  collectgarbage()
  collectgarbage()
  local heap = ffi.C.mallinfo2()
  return collectgarbage("count") * 1024 + tonumber(heap.used + heap.mapped)
end

-- What the program prints, given these arguments.
function kit.output(arguments)
  local status, output, messages = scratch.tumble(arguments)
  assert(status == 0, messages .. output:sub(-2000))
  return output
end

function kit.percentile(samples, part)
  local sorted = table.move(samples, 1, #samples, 1, {})
  table.sort(sorted)
  return sorted[math.max(1, math.ceil(part * #sorted))]
end

-- Runs the two in turn, and gives the median of the ratios and of each one's results.
function kit.ratio(rounds, first, second)
  local ratios, firsts, seconds = {}, {}, {}
  for round = 1, rounds do
    firsts[round], seconds[round] = first(), second()
    ratios[round] = firsts[round] / seconds[round]
  end
  return kit.percentile(ratios, 0.5), kit.percentile(firsts, 0.5), kit.percentile(seconds, 0.5)
end

function kit.report(name, figure, limit, details, ...)
  if limit and not (figure <= limit) then kit.shortfalls = kit.shortfalls + 1 end -- luacheck: ignore 581
  local target = limit and (" (target %g)"):format(limit) or ""
  print(("%-34s %.3g%s; %s"):format(name, figure, target, details:format(...)))
end

-- A game whose scene is a grid of balls that do not touch.
function kit.gridGame(count, more)
  local entities, side = {}, math.ceil(math.sqrt(count))
  local pattern = '    { "id": "e%d", "Transform": { "x": %d, "y": %d }, "RigidBody2D": {},'
    .. ' "Collider2D": { "shape": "circle", "radius": 10 }%s }'
  for i = 0, count - 1 do
    entities[i + 1] = pattern:format(i, i % side * 30, math.floor(i / side) * 30, more or "")
  end
  return scratch.folder {
    ["game.json"] = '{ "version": 1, "scene": "scene.json" }',
    ["scene.json"] = ('{\n  "version": 1,\n  "entities": [\n%s\n  ]\n}\n'):format(
      table.concat(entities, ",\n")
    ),
  }
end

return kit
