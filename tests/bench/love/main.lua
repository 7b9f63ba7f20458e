-- A scene of boxes, balls and a lure in love.physics, from the project's root: love THIS_FOLDER SCENES_FILE NAME
-- Prints the CPU ms a tick, and the count of contacts begun.
package.path = "./?.lua;" .. package.path

local DT = 1 / 60
local physics = love.physics

-- Gives the dynamic bodies.
local function build(scene, world)
  local dynamic = {}
  for _, given in ipairs(scene.bodies) do
    local body, shape = physics.newBody(world, given.x, given.y, given.type), given.shapes[1]
    local made = shape.kind == "ball" and physics.newCircleShape(shape[1])
      or physics.newRectangleShape(2 * shape[1], 2 * shape[2])
    physics.newFixture(body, made, 1):setFriction(scene.friction or 0.5)
    if given.type == "dynamic" then table.insert(dynamic, body) end
  end
  return dynamic
end

function love.run()
  local file, name = unpack(love.arg.parseGameArguments(arg))
  local scene = dofile(file)[name]()
  physics.setMeter(1)
  local world = physics.newWorld(0, -(scene.gravity or 10), scene.canSleep or false)
  local bodies, begun, pull = build(scene, world), 0, scene.pull
  world:setCallbacks(function() begun = begun + 1 end)
  local start = os.clock()
  for tick = 0, scene.ticks - 1 do
    local lureX, lureY = scene.lure(tick * DT)
    for i = 1, #bodies do
      local x, y = bodies[i]:getPosition()
      local dx, dy = lureX - x, lureY - y
      local scale = pull / (math.sqrt(dx * dx + dy * dy) + 1e-6)
      bodies[i]:applyForce(dx * scale, dy * scale)
    end
    world:update(DT)
  end
  print(("%.3f %d"):format((os.clock() - start) * 1000 / scene.ticks, begun))
  os.exit(0)
end
