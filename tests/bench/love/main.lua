-- love.physics peer. Usage: love <this folder> pyramid|pile|swarm|ragdolls|bullets [COUNT]
local layout = require "layout"

local STEPS, CIRCLES, BASE = 600, 5000, 40
local DT, RADIUS, ACCEL = 1 / 60, 0.25, 5
local friction, restitution = 0.6, 0
local physics = love.physics
local world
local bodies, begins = {}, 0

local function add(x, y, kind, shape)
  local body = physics.newBody(world, x, y, kind)
  local fixture = physics.newFixture(body, shape, 1)
  fixture:setFriction(friction)
  fixture:setRestitution(restitution)
  if kind == "dynamic" then bodies[#bodies + 1] = body end
  return body
end
local function wall(x, y, hw, hh) add(x, y, "static", physics.newRectangleShape(2 * hw, 2 * hh)) end
local function box(x, y) add(x, y, "dynamic", physics.newRectangleShape(1, 1)) end
local function circle(x, y) add(x, y, "dynamic", physics.newCircleShape(RADIUS)) end

local function meanHeight()
  local sum = 0
  for _, body in ipairs(bodies) do
    sum = sum + body:getY()
  end
  return sum / #bodies
end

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
  return meanHeight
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

function scenes.ragdolls(count)
  friction = 0.5
  wall(0, -1, 2 * count, 1)
  for number = 0, count - 1 do
    local first, x, y, speed = #bodies, layout.ragdoll(number)
    for _, part in ipairs(layout.RAGDOLL) do
      local body =
        add(x + part.x, y + part.y, "dynamic", physics.newRectangleShape(2 * part.halfW, 2 * part.halfH))
      body:setLinearVelocity(speed, 0)
      if part.parent then
        local joint = physics.newRevoluteJoint(bodies[first + part.parent], body, x + part.x, y + part.jointY)
        joint:setLimits(part.isHinge and 0 or -part.limit, part.limit)
        joint:setLimitsEnabled(true)
      end
    end
  end
  return meanHeight
end

function scenes.bullets(count)
  friction, restitution = 0, 1
  world:setGravity(0, 0)
  local half, thin = layout.HALF_ROOM, layout.HALF_WALL
  local function roomOf(number) return layout.room(math.floor(number / layout.BULLETS_A_ROOM)) end
  for number = 0, count - 1 do
    local roomX, roomY = roomOf(number)
    for side = -1, number % layout.BULLETS_A_ROOM == 0 and 1 or -2, 2 do
      wall(roomX + side * half, roomY, thin, half + thin)
      wall(roomX, roomY + side * half, half + thin, thin)
    end
    local x, y, angle = layout.bullet(number)
    local body = add(roomX + x, roomY + y, "dynamic", physics.newCircleShape(layout.BULLET_RADIUS))
    body:setLinearVelocity(layout.BULLET_SPEED * math.cos(angle), layout.BULLET_SPEED * math.sin(angle))
    body:setBullet(true)
  end
  return function()
    local inside = 0
    for i, body in ipairs(bodies) do
      local x, y = roomOf(i - 1)
      if math.max(math.abs(body:getX() - x), math.abs(body:getY() - y)) < half then inside = inside + 1 end
    end
    return inside / count
  end
end

function love.run()
  local scene, count = unpack(love.arg.parseGameArguments(arg))
  if not scenes[scene] then
    io.stderr:write("usage: love <folder> pyramid|pile|swarm|ragdolls|bullets [COUNT]\n")
    os.exit(2)
  end
  physics.setMeter(1)
  world = physics.newWorld(0, -10, false)
  local check, steer = scenes[scene](tonumber(count))
  local start = os.clock()
  for step = 0, STEPS - 1 do
    if steer then steer(step) end
    world:update(DT)
  end
  local ms = (os.clock() - start) * 1000 / STEPS
  print(("%s %.3f %.3f"):format(scene, ms, check()))
  os.exit(0)
end
