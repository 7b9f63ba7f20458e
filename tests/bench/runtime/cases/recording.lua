-- A tick that is recorded beside one that is not: in memory, and with each line handed to the system.
local kit = require "tests.bench.runtime.kit"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local LIMIT = 1.3

local BOID = [[
  local Boid = { props = { pull = 40, reach = 300 } }
  function Boid:start() self.age, self.homeX, self.homeY = 0, self.entity.Transform.x, self.entity.Transform.y end
  function Boid:update(dt)
    local at, body = self.entity.Transform, self.entity.RigidBody2D
    self.age = self.age + dt
    self.distance = math.abs(at.x - self.homeX) + math.abs(at.y - self.homeY)
    body.vx, body.vy = self.pull * math.cos(self.age), self.pull * math.sin(self.age)
  end
  return Boid]]

-- It reads and writes a few of its 100,000 values in each tick.
local KEEPER = [[
  local Keeper = {}
  function Keeper:start()
    self.cells, self.at = {}, 1
    for i = 1, 100000 do self.cells[i] = ITEM end
  end
  function Keeper:update()
    self.at = self.at * 7919 % 99991 + 1
    self.cells[self.at], self.cells[self.at + 1] = self.cells[self.at + 1], self.cells[self.at]
  end
  return Keeper]]

local function scripted()
  local folder = kit.gridGame(1000, ', "Script": { "path": "boid.lua" }')
  scratch.write(folder, "boid.lua", BOID)
  return function() return tumble.load(folder) end
end

-- Twenty balls bounce on a floor for ever.
local function addBalls(world)
  world:spawn { Transform = { y = 200 }, Collider2D = { halfW = 1000, restitution = 1 } }
  for i = 1, 20 do
    local ball = { shape = "circle", radius = 10, restitution = 1 }
    world:spawn {
      Transform = { x = 30 * i, y = -10 * i },
      RigidBody2D = { canSleep = false },
      Collider2D = ball,
    }
  end
  return world
end

local function still()
  local world = tumble.world()
  for i = 0, 99999 do
    world:spawn { Transform = { x = i % 400 * 50, y = 1000 + math.floor(i / 400) * 50 }, Collider2D = {} }
  end
  return addBalls(world)
end

local function keeper(item)
  local root = scratch.folder { ["keeper.lua"] = KEEPER:gsub("ITEM", item) }
  return function()
    local world = addBalls(tumble.world { root = root })
    world:spawn { Script = { path = "keeper.lua" } }
    return world
  end
end

local function loader(path)
  return function() return tumble.load(path) end
end

-- Past the title, it holds the inputs that keep the demo busy.
local function player(...)
  local held = { ... }
  return function(world)
    world:step(30)
    world:hold("confirm", true, 5)
    world:step(120)
    for _, name in ipairs(held) do
      world.input:set(name, 1)
    end
  end
end

local CASES = {
  { "ember_hop", loader("demos/ember_hop"), 2000, player("moveX") },
  { "hollow_star", loader("demos/hollow_star"), 400, player("fire") },
  { "10000 balls", loader(kit.gridGame(10000)), 40 },
  { "1000 scripts", scripted(), 200 },
  { "100000 still", still, 10000 },
  { "100000 numbers", keeper("i / 3"), 10000 },
  { "100000 tables", keeper("{ x = i, y = 0 }"), 10000 },
}

local ROUNDS, file = 7, scratch.folder {} .. "/run.replay"

-- Microseconds a tick. There is one world at a time, since compiled code suits the first that it meets.
local function time(case, isRecorded, path)
  local _, open, ticks, begin = unpack(case)
  local world = open()
  if isRecorded then world:record(path) end
  if begin then begin(world) end
  world:step(ticks / 4)
  collectgarbage()
  local seconds, bytes = kit.time(function() world:step(ticks) end), path and #scratch.read(path) / world.tick
  world:destroy()
  return 1e6 * seconds / ticks, bytes
end

for _, case in ipairs(CASES) do
  local plain, inMemory, onDisk, bytes = {}, {}, {}, 0
  for round = 1, ROUNDS do
    plain[round] = time(case)
    onDisk[round], bytes = time(case, true, file)
    onDisk[round], inMemory[round] = onDisk[round] / plain[round], time(case, true) / plain[round]
  end
  kit.report(
    "recording, " .. case[1],
    kit.percentile(onDisk, 0.5),
    LIMIT,
    "%.2f with no file; %.0f bytes a tick; plain %.1f µs",
    kit.percentile(inMemory, 0.5),
    bytes,
    kit.percentile(plain, 0.5)
  )
end
