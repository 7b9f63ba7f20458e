-- Tumble beside the fastest engines on one thread, and with its threads beside itself with one.
-- BOX2D, BOX3D and JOLT name the prefixes where those are installed. SCENES names another file of scenes.
local runner = require "tests.bench.runner"

local TARGET, MEAN_TARGET, THREADS_TARGET = 1, 0.8, 0.65

-- Jolt's headers must be set up as its library was, here as conda-forge's is.
local JOLT_FLAGS = "-DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM -fno-rtti "
  .. "-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -lJolt"
local PEERS = {
  { name = "Box2D", dimensions = 2, flags = "-lbox2d" },
  { name = "Box3D", dimensions = 3, flags = "-lbox3d" },
  { name = "Jolt", dimensions = 3, flags = JOLT_FLAGS },
}

local file = os.getenv("SCENES") or "tests/bench/scenes/physics.lua"
local scenes, allNames = dofile(file), {}
for name in pairs(scenes) do
  table.insert(allNames, name)
end
table.sort(allNames, function(a, b) return a:sub(-2) .. a < b:sub(-2) .. b end)

local function inTumble(run, name) return run("engines/tumble", runner.quote(file), name) end

-- The least times of all the rounds. The other figures are the same in each.
local function best(results)
  local least = results[1]
  for _, result in ipairs(results) do
    least.cpu, least.wall = math.min(least.cpu, result.cpu), least.wall and math.min(least.wall, result.wall)
  end
  return least
end

local function figure(number) return number and ("%.2f"):format(number) or "" end

local function geometricMean(ratios)
  local sum = 0
  for _, ratio in ipairs(ratios) do
    sum = sum + math.log(ratio)
  end
  return math.exp(sum / #ratios)
end

local function givenPeers()
  local given = {}
  for _, peer in ipairs(PEERS) do
    local variable = peer.name:upper()
    local prefix = os.getenv(variable) or ""
    if prefix == "" then
      runner.skip(peer.name, ("set %s to the prefix where it is installed"):format(variable))
    else
      peer.options = ("-I@/include -L@/lib -Wl,-rpath,@/lib "):gsub("@", { ["@"] = runner.quote(prefix) })
      table.insert(given, peer)
    end
  end
  return given
end

-- Gives Tumble's result, and those of the peers by name.
local function raceAgainst(peers, name)
  local scene, commands, names = scenes[name](), { inTumble(runner.inTumble, name) }, { "Tumble" }
  for _, peer in ipairs(peers) do
    if peer.dimensions == scene.dimensions then
      table.insert(commands, runner.inEngine(peer.name:lower(), peer.options .. peer.flags, scene))
      table.insert(names, peer.name)
    end
  end
  local byName = {}
  for i, results in ipairs(runner.race(commands)) do
    local result = best(results)
    byName[names[i]] = result
    runner.note(
      "%-11s %-6s %6.2f ms, height %.3f, gap %.4f",
      name,
      names[i],
      result.cpu,
      result.check,
      result.gap
    )
  end
  return byName
end

-- Speed counts only if the bodies end about as high as in some peer, and the joints hold as well as in any.
local function judge(name, results)
  local ours, fastest, tightest, isAlike = results.Tumble, math.huge, math.huge, false
  for _, peer in ipairs(PEERS) do
    local theirs = results[peer.name]
    if theirs then
      fastest, tightest = math.min(fastest, theirs.cpu), math.min(tightest, theirs.gap)
      isAlike = isAlike
        or math.abs(ours.check - theirs.check) <= math.max(0.07 * math.abs(theirs.check), 0.05)
    end
  end
  if fastest == math.huge then return nil end
  local ratio = ours.cpu / fastest
  runner.expect(ratio <= TARGET, "%s %.2f", name, ratio)
  runner.expect(isAlike, "%s (height)", name)
  runner.expect(ours.gap <= math.max(1.1 * tightest, 0.001), "%s (gap)", name)
  return ratio
end

local function compareWithPeers(names)
  local peers, rows, ratios = givenPeers(), {}, {}
  for i, name in ipairs(names) do
    local results = raceAgainst(peers, name)
    local ratio = judge(name, results)
    rows[i], ratios[#ratios + 1] = { name, figure(results.Tumble.cpu) }, ratio
    for _, peer in ipairs(PEERS) do
      table.insert(rows[i], figure(results[peer.name] and results[peer.name].cpu))
    end
    table.insert(rows[i], figure(ratio))
  end
  if #ratios > 1 then
    local mean = geometricMean(ratios)
    table.insert(rows, { "geometric mean", "", "", "", "", figure(mean) })
    runner.expect(#ratios < #allNames or mean <= MEAN_TARGET, "geometric mean %.2f", mean)
  end
  runner.printTable(
    { "scene", "Tumble, ms", "Box2D, ms", "Box3D, ms", "Jolt, ms", "ratio to the fastest" },
    rows
  )
end

local function compareThreads(names)
  if tonumber(runner.output("nproc")) == 1 then return runner.skip("threads", "there is only one core") end
  local rows, ratios = {}, {}
  for i, name in ipairs(names) do
    local results = runner.race { inTumble(runner.inTumble, name), inTumble(runner.withThreads, name) }
    local one, many = best(results[1]), best(results[2])
    ratios[i] = many.wall / one.wall
    runner.note("%-11s %6.2f ms on one thread, %6.2f ms on several", name, one.wall, many.wall)
    runner.expect(ratios[i] <= THREADS_TARGET, "%s with threads %.2f", name, ratios[i])
    runner.expect(one.check == many.check and one.gap == many.gap, "%s (threads change the result)", name)
    rows[i] = { name, figure(one.wall), figure(many.wall), figure(ratios[i]), figure(many.cpu / one.cpu) }
  end
  if #ratios > 1 then table.insert(rows, { "geometric mean", "", "", figure(geometricMean(ratios)), "" }) end
  runner.printTable(
    { "scene", "one thread, ms", "with threads, ms", "wall time ratio", "CPU time ratio" },
    rows
  )
end

-- A result's first two figures are the times of a snapshot and of a restore.
local function compareSnapshots(names)
  local box2d, rows = givenPeers()[1], {}
  if not box2d or box2d.name ~= "Box2D" then return end
  for i, name in ipairs(names) do
    local function ours(still)
      return runner.inTumble("engines/tumble_snapshots", runner.quote(file), name, still)
    end
    local theirs = "SNAPSHOTS=1 " .. runner.inEngine("box2d", box2d.options .. box2d.flags, scenes[name]())
    local results = runner.race { ours(0), theirs, ours(100000) }
    rows[i] = { name }
    for _, part in ipairs { { "cpu", "snapshot" }, { "check", "restore" } } do
      local least = { math.huge, math.huge, math.huge }
      for engine, list in ipairs(results) do
        for _, result in ipairs(list) do
          least[engine] = math.min(least[engine], result[part[1]])
        end
      end
      local ratio, growth = least[1] / least[2], least[3] / least[1]
      runner.expect(ratio <= 1, "%s %s %.2f", name, part[2], ratio)
      runner.expect(growth < 1.5, "%s %s among still colliders %.2f", name, part[2], growth)
      table.move({ figure(least[1]), figure(ratio), figure(growth) }, 1, 3, #rows[i] + 1, rows[i])
    end
  end
  runner.printTable({
    "scene",
    "snapshot, ms",
    "over Box2D's",
    "with 100,000 more",
    "restore, ms",
    "over Box2D's",
    "with 100,000 more",
  }, rows)
end

local flatNames = {}
for _, name in ipairs(allNames) do
  if name:find("2d$") then table.insert(flatNames, name) end
end

return {
  { name = "peers", scenes = allNames, run = compareWithPeers },
  { name = "threads", scenes = allNames, run = compareThreads },
  { name = "snapshots", scenes = flatNames, run = compareSnapshots },
}
