-- A busy scene for the determinism specs. Run as a program, it prints each variant's digest.
local Stage = require "tests.spec.support.stage"
local tumble = require "tumble"

local heap = {}

function heap.build(dimensions, solver, seed)
  local stage = Stage.new(dimensions, solver, nil, { seed = seed })
  local world = stage.world
  stage:floor()
  stage:wall { y = 1, halfW = 2, isSensor = true }
  stage:box { x = 1, y = 0.6, bodyType = "kinematic", spin = 1 }
  world:system {
    update = function()
      if world.tick % 2 == 1 or world.tick > 90 then return end
      local fields =
        { x = world:random() * 4 - 2, y = 3 + world:random() * 2, z = world:random(), rz = world:random() }
      fields.restitution = world:random(0, 1) / 2
      stage[world:random(2) == 1 and "box" or "ball"](stage, fields)
    end,
  }
  -- Writes after the step, and again before the next.
  local gate = stage:wall { x = -2, y = 0.5 }
  for priority, open in pairs { [tumble.GAME] = false, [tumble.PROJECTION] = true } do
    world:system { priority = priority, update = function() stage:collider(gate).isSensor = open end }
  end
  world:on("sensorExit", function(_, other)
    if world:random(8) == 1 then other:destroy() end
  end)
  return world
end

-- The state, and the order of events.
function heap.digest(world)
  local lines = { world:hash() }
  for _, event in ipairs(world:events()) do
    table.insert(lines, ("%d %s %s %s %.17g"):format(event.tick, event.type, event.a, event.b, event.impulse))
  end
  return table.concat(lines, "\n")
end

if ... ~= "tests.spec.support.heap" then
  local world = heap.build(tonumber(arg[1]), arg[2], 1)
  world:step(150)
  io.write(heap.digest(world))
end

return heap
