-- Tumble beside LÖVE (2D) and Bullet (3D): luajit compare.lua PATH_TO_TUMBLE [SCENE...]
-- Needs Debian's love and libbullet-dev. Runs the two in turn, ROUNDS times (3), and takes the median
-- ratio of CPU time. Exits 1 if a ratio is over its target or a check figure is out of its range.
local cases = {
  { name = "pyramid2d", target = 0.50, low = 0, high = 0.15 }, -- drift of the top box, m
  { name = "pile2d", target = 0.25, low = 13.3, high = 14.2 }, -- mean height, m
  { name = "swarm2d", target = 0.125, low = 30000, high = 140000 }, -- enter events
  { name = "pyramid3d", target = 0.80, low = 0, high = 0.10 },
  { name = "pile3d", target = 0.50, low = 3.70, high = 4.1 },
  { name = "field3d", target = 0.25, low = 18.55, high = 18.75 }, -- mean ray length, m
  { name = "sprites2d", target = 1.5, low = 1, high = 5, program = "sprites" }, -- draw calls
  { name = "offscreen2d", target = 1.25, low = 100, high = 100, program = "sprites" }, -- sprites examined
}

-- Cases from crowds.lua. `than` is the count to compare with; without it that is the peer, and there is no target.
local function crowd(name, count, than, target, low, high, rounds)
  local case = { scene = name, program = "crowds", count = count, than = than, rounds = rounds }
  case.name, case.target, case.low, case.high = ("%s-%d"):format(name, count), target, low, high
  table.insert(cases, case)
end
crowd("characters2d", 2000, 200, 13, 1, 1) -- the share still on the map
crowd("cars3d", 200, 20, 13, 9.5, 10.5) -- mean speed, m/s
for _, kind in ipairs {
  { "ragdolls2d", 50, 0.3, 0.6 }, -- mean height, m
  { "ragdolls3d", 50, 0.08, 0.2 },
  { "bullets2d", 1000, 1, 1 }, -- the share still in its room
  { "bullets3d", 1000, 1, 1 },
} do
  local name, count, low, high = unpack(kind)
  crowd(name, count, nil, nil, low, high)
  crowd(name, 10 * count, count, 13, low, high)
end
for _, name in ipairs { "static2d", "static3d", "sleeping2d", "sleeping3d" } do
  crowd(name, 100000, 1000, 1.5, 100, 100) -- bodies awake
  crowd(name, 1000000, 1000, 1.5, 100, 100, 1)
end

local here = arg[0]:match("^(.*)/") or "."
local tumble = assert(arg[1], "usage: luajit compare.lua PATH_TO_TUMBLE [SCENE...]")
local rounds = tonumber(os.getenv("ROUNDS")) or 3

local names, known, wanted = {}, {}, {}
for i, case in ipairs(cases) do
  names[i], known[case.name], known[case.scene or case.name] = case.name, true, true
end
for i = 2, #arg do
  if not known[arg[i]] then
    io.stderr:write(('there is no scene "%s"; there are %s\n'):format(arg[i], table.concat(names, ", ")))
    os.exit(2)
  end
  wanted[arg[i]] = true
end

local function measure(command)
  local pipe = assert(io.popen("LIBGL_ALWAYS_SOFTWARE=1 " .. command .. " 2>&1"))
  local output = pipe:read("*a")
  pipe:close()
  local ms, check = output:match("%a%w* (%d+%.%d+) (%S+)%s*$")
  if not ms then error(command .. " failed:\n" .. output, 0) end
  return tonumber(ms), tonumber(check) or math.huge
end

local compiled = {}
local function compile(source)
  if not compiled[source] then
    compiled[source] = os.tmpname()
    local command = "c++ -O2 '%s/%s.cpp' -o '%s' $(pkg-config --cflags --libs bullet)"
    os.execute(command:format(here, source, compiled[source]))
  end
  return compiled[source]
end

local function inTumble(case, scene, count)
  return ("'%s' lua '%s/%s.lua' %s %s"):format(tumble, here, case.program or "scenes", scene, count or "")
end

local function peerOf(case)
  if case.than then return "with " .. case.than, inTumble(case, case.scene, case.than) end
  if case.name == "offscreen2d" then return "without them", inTumble(case, "onscreen2d") end
  if case.name == "sprites2d" then
    return "LÖVE", ("SDL_VIDEODRIVER=offscreen love '%s/love/sprites'"):format(here)
  end
  local scene, dimensions = case.name:match("^(%a+)(%d)d")
  if dimensions == "2" then return "LÖVE", ("love '%s/love' %s %s"):format(here, scene, case.count or "") end
  return "Bullet",
    ("'%s' %s %s"):format(compile(case.count and "bullet_crowds" or "bullet"), scene, case.count or "")
end

local function compare(case)
  local peer, command = peerOf(case)
  local ratios, ms, check, peerMs = {}, nil, nil, nil
  for round = 1, case.rounds or rounds do
    ms, check = measure(inTumble(case, case.scene or case.name, case.count))
    peerMs = measure(command)
    ratios[round] = ms / peerMs
  end
  table.sort(ratios)
  local ratio = ratios[math.ceil(#ratios / 2)]
  local holds = ratio <= (case.target or math.huge) and check >= case.low and check <= case.high
  local target = case.target and (" (target %g)"):format(case.target) or ""
  local line = "%-18s %6.2f ms, %s %6.2f ms, ratio %.3f%s, check %g (%g to %g)"
  print(line:format(case.name, ms, peer, peerMs, ratio, target, check, case.low, case.high))
  return holds and "" or (" %s %.3f"):format(case.name, ratio)
end

local short = ""
for _, case in ipairs(cases) do
  if #arg < 2 or wanted[case.name] or wanted[case.scene] then short = short .. compare(case) end
end
for _, program in pairs(compiled) do
  os.remove(program)
end
print(short == "" and "all targets met" or "short of target:" .. short)
os.exit(short == "" and 0 or 1)
