-- Loops with the `pairs` and `next` of a game's scripts, beside the same with LuaJIT's own.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function filled(count, keyOf)
  local items = {}
  for i = 1, count do
    items[keyOf(i)] = i
  end
  return items
end

local function index(i) return i end
local function name(i) return "item" .. i end
local function half(i) return i / 2 end
local function cell(i) return i * 7919 end

local world = tumble.world { root = scratch.folder {} }
local function entity() return world:spawn {} end
local function object(i) return { x = i, y = 2 * i, speed = 3 } end

local function records()
  local all, fields = {}, { "x", "y", "hp", "speed", "armour", "level" }
  for i = 1, 200 do
    all[i] = filled(3 + i % 4, function(j) return fields[j] end)
  end
  return all
end

local SUM = "for _, v in pairs(t) do sum = sum + v end"
local CHANGE = "t[keys[round % #keys + 1]], t[keys[(round + #keys / 2) % #keys + 1]] = nil, 1 " .. SUM

local function over(count, keyOf)
  return function() return filled(count, keyOf) end
end

-- Half of the keys are in the table at any time.
local function changing(count, keyOf)
  return function()
    local keys, items = {}, {}
    for i = 1, 2 * count do
      keys[i] = keyOf(i)
      items[keys[i]] = i > 1 and i <= count + 1 and 1 or nil
    end
    return items, keys
  end
end

local REFILL = "local u = {} for i = 1, #keys do u[keys[i]] = 1 end "
local OTHERS = "local t = {} for i = 1, 1000 do t[keys[(round + 7 * i) % #keys + 1]] = 1 end "

-- The name, what makes `t` and `keys`, one round, and whether it must make no garbage.
local CASES = {
  { "list of 1,000", over(1000, index), SUM, true },
  { "list of 8", over(8, index), SUM, true },
  { "200 small records", records, "for i = 1, #t do local t = t[i] " .. SUM .. " end", true },
  { "100 names", over(100, name), SUM, true },
  { "10,000 names", over(10000, name), SUM, true },
  { "10,000 numbers", over(10000, cell), SUM, true },
  { "1,000 halves", over(1000, half), SUM },
  { "1,000 entities", over(1000, entity), SUM, true },
  { "nested, 100 names", over(100, name), "for _ in pairs(t) do " .. SUM .. " end", true },
  { "next, 1,000 names", over(1000, name), "for _, v in next, t do sum = sum + v end", true },
  { "next(t) == nil, 10,000", over(10000, name), "if next(t) == nil then sum = sum + 1 end", true },
  { "fresh records", over(0), "local t = { x = round, y = 2, hp = 3, speed = 4 } " .. SUM },
  { "fresh, 1,000 names", changing(500, name), REFILL .. "local t = u " .. SUM },
  { "fresh, 1,000 other names", changing(5000, name), OTHERS .. SUM },
  { "changing, 10 entities", changing(10, entity), CHANGE },
  { "changing, 1,000 names", changing(1000, name), CHANGE },
  { "changing, 1,000 entities", changing(1000, entity), CHANGE },
  { "drain by next(t, k), 10,000", changing(5000, name), REFILL .. "for k in next, u do u[k] = nil end" },
  { "drain by next(t), 2,000", changing(1000, name), REFILL .. "while next(u) do u[next(u)] = nil end" },
  { "1,000 plain tables, by value", over(1000, object), SUM },
  { "1,000 plain tables, by content", changing(1000, object), SUM },
}

local function garbageOf(work)
  collectgarbage("stop")
  local bytes = {}
  for i = 1, 9 do
    local before = collectgarbage("count")
    work()
    bytes[i] = (collectgarbage("count") - before) * 1024
  end
  collectgarbage("restart")
  return kit.percentile(bytes, 0.5)
end

local garbage = 0
for _, case in ipairs(CASES) do
  local title, make, body, isSteady = unpack(case)
  local source = ("local t, keys = ... local round = 0 return function(rounds) local sum = 0 %s return sum end"):format(
    ("for _ = 1, rounds do round = round + 1 %s end"):format(body)
  )
  local ordered = assert(world:_scripting().modules:compile(source, "=case"))(make())
  local builtIn = assert(load(source))(make())
  local rounds = 1
  while kit.time(function() builtIn(rounds) end) < 0.004 do
    rounds = 2 * rounds
  end
  local function timer(loop)
    return function()
      return 1e9 * kit.time(function() loop(rounds) end) / rounds
    end
  end
  local ratio, ns, builtInNs = kit.ratio(11, timer(ordered), timer(builtIn))
  kit.report(title, ratio, 3, "%.0f ns, built in %.0f ns", ns, builtInNs)
  if isSteady then garbage = garbage + garbageOf(function() ordered(rounds) end) end
end
kit.report("garbage of the steady loops", garbage, 0, "bytes")
