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

local here = arg[0]:match("^(.*)/") or "."
local tumble = assert(arg[1], "usage: luajit compare.lua PATH_TO_TUMBLE [SCENE...]")
local rounds = tonumber(os.getenv("ROUNDS")) or 3

local names, known, wanted = {}, {}, {}
for i, case in ipairs(cases) do
  names[i], known[case.name] = case.name, true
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

local bullet
local function peerOf(name)
  if name == "sprites2d" then
    return "LÖVE", ("SDL_VIDEODRIVER=offscreen love '%s/love/sprites'"):format(here)
  end
  if name == "offscreen2d" then
    return "without them", ("'%s' lua '%s/sprites.lua' onscreen2d"):format(tumble, here)
  end
  local scene, dimensions = name:match("^(%a+)(%d)d$")
  if dimensions == "2" then return "LÖVE", ("love '%s/love' %s"):format(here, scene) end
  if not bullet then
    bullet = os.tmpname()
    os.execute(("c++ -O2 '%s/bullet.cpp' -o '%s' $(pkg-config --cflags --libs bullet)"):format(here, bullet))
  end
  return "Bullet", ("'%s' %s"):format(bullet, scene)
end

local function compare(case)
  local peer, command = peerOf(case.name)
  local ratios, ms, check, peerMs = {}, nil, nil, nil
  for round = 1, rounds do
    ms, check = measure(("'%s' lua '%s/%s.lua' %s"):format(tumble, here, case.program or "scenes", case.name))
    peerMs = measure(command)
    ratios[round] = ms / peerMs
  end
  table.sort(ratios)
  local ratio = ratios[math.ceil(rounds / 2)]
  local holds = ratio <= case.target and check >= case.low and check <= case.high
  print(
    ("%-11s %6.2f ms, %s %6.2f ms, ratio %.3f (target %.3f), check %g (%g to %g)"):format(
      case.name,
      ms,
      peer,
      peerMs,
      ratio,
      case.target,
      check,
      case.low,
      case.high
    )
  )
  return holds and "" or (" %s %.3f"):format(case.name, ratio)
end

local short = ""
for _, case in ipairs(cases) do
  if #arg < 2 or wanted[case.name] then short = short .. compare(case) end
end
if bullet then os.remove(bullet) end
print(short == "" and "all targets met" or "short of target:" .. short)
os.exit(short == "" and 0 or 1)
