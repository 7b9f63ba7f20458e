-- love.physics peer. Usage: love <this folder> pyramid|pile|swarm
local STEPS, CIRCLES, BASE = 600, 5000, 40
local DT, RADIUS, FRICTION, ACCEL = 1 / 60, 0.25, 0.6, 5
local physics = love.physics
local world
local bodies, begins = {}, 0

local function add(x, y, kind, shape)
  local body = physics.newBody(world, x, y, kind)
  physics.newFixture(body, shape, 1):setFriction(FRICTION)
  if kind == "dynamic" then bodies[#bodies + 1] = body end
end
local function wall(x, y, hw, hh) add(x, y, "static", physics.newRectangleShape(2 * hw, 2 * hh)) end
local function box(x, y) add(x, y, "dynamic", physics.newRectangleShape(1, 1)) end
local function circle(x, y) add(x, y, "dynamic", physics.newCircleShape(RADIUS)) end

-- Each scene builds itself and returns its check function and an optional per-step function.
local scenes = {}

function scenes.pyramid()
  wall(0, -1, 50, 1)
  for row = 0, BASE - 1 do
    for i = 0, BASE - row - 1 do
      box(i - (BASE - row - 1) / 2, row + 0.5)
    end
  end
  return function()
    local x, y = bodies[#bodies]:getPosition()
    return math.sqrt(x ^ 2 + (y - (BASE - 0.5)) ^ 2)
  end
end

function scenes.pile()
  wall(0, -1, 22, 1)
  wall(-21, 30, 1, 30)
  wall(21, 30, 1, 30)
  for i = 0, CIRCLES - 1 do
    local row = math.floor(i / 70)
    circle(-19.2 + i % 70 * 0.55 + row % 2 * 0.25 + 0.02 * math.sin(i), 0.5 + row * 0.55)
  end
  return function()
    local sum = 0
    for _, body in ipairs(bodies) do
      sum = sum + body:getY()
    end
    return sum / #bodies
  end
end

function scenes.swarm()
  world:setGravity(0, 0)
  wall(0, -101, 102, 1)
  wall(0, 101, 102, 1)
  wall(-101, 0, 1, 100)
  wall(101, 0, 1, 100)
  for i = 0, CIRCLES - 1 do
    circle(-94.5 + i % 71 * 2.7, -94.5 + math.floor(i / 71) * 2.7)
  end
  world:setCallbacks(function() begins = begins + 1 end)
  local force = ACCEL * math.pi * RADIUS ^ 2
  return function() return begins end, function(step)
    local tx, ty = 60 * math.cos(0.5 * step * DT), 60 * math.sin(0.5 * step * DT)
    for i = 1, #bodies do
      local x, y = bodies[i]:getPosition()
      local dx, dy = tx - x, ty - y
      local scale = force / (math.sqrt(dx * dx + dy * dy) + 1e-6)
      bodies[i]:applyForce(dx * scale, dy * scale)
    end
  end
end

function love.run()
  local scene = love.arg.parseGameArguments(arg)[1]
  if not scenes[scene] then
    io.stderr:write("usage: love <folder> pyramid|pile|swarm\n")
    os.exit(2)
  end
  physics.setMeter(1)
  world = physics.newWorld(0, -10, false)
  local check, steer = scenes[scene]()
  local start = os.clock()
  for step = 0, STEPS - 1 do
    if steer then steer(step) end
    world:update(DT)
  end
  local ms = (os.clock() - start) * 1000 / STEPS
  print(("%s %.3f %.3f"):format(scene, ms, check()))
  os.exit(0)
end
