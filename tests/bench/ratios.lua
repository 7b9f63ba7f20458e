-- The tables whose figure is the median ratio of two programs' CPU times, with Tumble on one thread.
local runner = require "tests.bench.runner"

local SCRIPTED = "tests/bench/scenes/scripted.lua"

-- The case's check figure must lie between its `low` and `high`.
local function ratioOf(case, label, target, ours, theirs, rounds)
  local results, ratios = runner.race({ ours, theirs }, rounds), {}
  for i, result in ipairs(results[1]) do
    ratios[i] = result.cpu / results[2][i].cpu
  end
  table.sort(ratios)
  local ratio, last, other = ratios[math.ceil(#ratios / 2)], results[1][#ratios], results[2][#ratios]
  runner.note(
    "%-18s %6.2f ms beside %6.2f ms, check %g (%g to %g)",
    label,
    last.cpu,
    other.cpu,
    last.check,
    case.low,
    case.high
  )
  runner.expect(ratio <= target, "%s %.3f", label, ratio)
  runner.expect(last.check >= case.low and last.check <= case.high, "%s (check)", label)
  return (ratio < 0.5 and "%.3f" or ratio < 5 and "%.2f" or "%.1f"):format(ratio)
end

-- `measure` gives the cells of a case's row that follow its name and what it is about.
local function newTable(name, headings, cases, measure)
  local names, byName = {}, {}
  for i, case in ipairs(cases) do
    names[i], byName[case.name] = case.name, case
  end
  local function run(chosen)
    local rows = {}
    for i, scene in ipairs(chosen) do
      rows[i] = { scene, byName[scene].about, measure(byName[scene]) }
    end
    runner.printTable({ "scene", unpack(headings) }, rows)
  end
  return { name = name, scenes = names, run = run }
end

local function besidePeer(case)
  return case.peer, ratioOf(case, case.name, case.target, case.commands()), case.target
end
local PEER_HEADINGS = { "what is in it", "peer", "ratio", "target" }

local scripted = newTable("scripted", PEER_HEADINGS, {
  {
    name = "swarm2d",
    about = "5,000 circles steered from Lua",
    peer = "LÖVE",
    target = 0.125,
    low = 30000, -- enter events
    high = 140000,
    commands = function()
      return runner.inTumble("engines/tumble", SCRIPTED, "swarm2d"),
        ("love tests/bench/love %s swarm2d"):format(SCRIPTED)
    end,
  },
  {
    name = "field3d",
    about = "11,000 boxes, and 1,000 rays a tick from Lua",
    peer = "Bullet",
    target = 0.25,
    low = 18.55, -- mean ray length, m
    high = 18.75,
    commands = function()
      return runner.inTumble("engines/tumble", SCRIPTED, "field3d"),
        runner.inEngine("bullet", "$(pkg-config --cflags --libs bullet)", dofile(SCRIPTED).field3d())
    end,
  },
}, besidePeer)

local function crowd(name, count, low, high, about)
  return { name = name, count = count, low = low, high = high, about = about }
end

local function growth(case, count, target, rounds)
  local large, small =
    runner.inTumble("crowds", case.name, count), runner.inTumble("crowds", case.name, case.count)
  return ratioOf(case, case.name .. "-" .. count, target, large, small, rounds)
end

-- crowds.lua says what each check figure is.
local crowds = newTable("crowds", { "what is in it", "ten times as many" }, {
  crowd("characters2d", 200, 1, 1, "200 characters running and jumping on a tile map"),
  crowd("cars3d", 20, 9.5, 10.5, "20 cars driving in circles"),
  crowd("heaps2d", 50, 0.3, 0.6, "50 ragdolls of 11 parts, in heaps of five, awake"),
  crowd("heaps3d", 50, 0.08, 0.2, "the same, of capsules"),
  crowd("bullets2d", 1000, 1, 1, "1,000 `ccd` balls ricocheting at 100 m/s between thin walls"),
  crowd("bullets3d", 1000, 1, 1, "the same"),
}, function(case) return growth(case, 10 * case.count, 13) end)

local still = newTable("still", { "the boxes are", "100,000", "1,000,000" }, {
  crowd("static2d", 1000, 100, 100, "colliders with no body"),
  crowd("static3d", 1000, 100, 100, "the same"),
  crowd("sleeping2d", 1000, 100, 100, "bodies asleep on the ground"),
  crowd("sleeping3d", 1000, 100, 100, "the same"),
}, function(case) return growth(case, 100000, 1.5), growth(case, 1000000, 1.5, 1) end)

local drawing = newTable("drawing", PEER_HEADINGS, {
  {
    name = "sprites2d",
    about = "10,000 moving sprites of 16 by 16 pixels, from one sheet",
    peer = "LÖVE",
    target = 1,
    low = 1, -- draw calls
    high = 5,
    commands = function()
      return runner.inTumble("sprites", "sprites2d"),
        "SDL_VIDEODRIVER=offscreen love tests/bench/love/sprites"
    end,
  },
  {
    name = "offscreen2d",
    about = "100 of those, and 100,000 still ones out of sight",
    peer = "the 100 alone",
    target = 1.25,
    low = 100, -- sprites examined
    high = 100,
    commands = function()
      return runner.inTumble("sprites", "offscreen2d"), runner.inTumble("sprites", "onscreen2d")
    end,
  },
}, besidePeer)

return { scripted, crowds, still, drawing }
