-- Levels for the specs of navigation, and measures of a path.
local grounds = {}

-- A box from one corner to the other.
function grounds.block(world, x0, y0, z0, x1, y1, z1, fields)
  local collider = { halfW = (x1 - x0) / 2, halfH = (y1 - y0) / 2, halfD = (z1 - z0) / 2 }
  for name, value in pairs(fields or {}) do
    collider[name] = value
  end
  return world:spawn {
    Transform = { x = (x0 + x1) / 2, y = (y0 + y1) / 2, z = (z0 + z1) / 2 },
    Collider3D = collider,
  }
end

function grounds.floor(world, reach) return grounds.block(world, -reach, -1, -reach, reach, 0, reach) end

-- Steps that rise along +X from x = 0 and z = 2 to 4, to a landing 2 high from x = 4 to 8.
function grounds.stairs(world)
  for step = 1, 8 do
    grounds.block(world, (step - 1) / 2, 0, 2, step / 2, step / 4, 4)
  end
  grounds.block(world, 4, 0, -4, 8, 2, 4)
end

-- A wall along x = 0 with a doorway round z = 3. Returns the door, which is shut.
function grounds.doorway(world, width, reach)
  grounds.block(world, -0.1, 0, -reach, 0.1, 3, 3 - width / 2)
  grounds.block(world, -0.1, 0, 3 + width / 2, 0.1, 3, reach)
  return grounds.block(world, -0.05, 0, 3 - width / 2, 0.05, 3, 3 + width / 2)
end

-- A capsule 1.8 high and 0.4 in radius, standing at a point.
function grounds.walker(world, x, y, z, agent, controller)
  return world:spawn {
    Transform = { x = x, y = y + 0.92, z = z },
    RigidBody3D = { bodyType = "kinematic" },
    Collider3D = { shape = "capsule", radius = 0.4, halfH = 0.5 },
    CharacterController3D = controller or { speed = 4, autostepHeight = 0.3, snapToGroundDist = 0.35 },
    NavigationAgent3D = agent,
  }
end

function grounds.across(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.z - b.z) ^ 2) end

function grounds.length(path)
  local length = 0
  for i = 2, #path do
    length = length + grounds.across(path[i - 1], path[i])
  end
  return length
end

-- Calls `visit(x, y, z)` along a path.
function grounds.along(path, spacing, visit)
  for i = 2, #path do
    local a, b = path[i - 1], path[i]
    local count = math.ceil(grounds.across(a, b) / spacing + 1e-9)
    for k = 0, count do
      visit(a.x + (b.x - a.x) * k / count, a.y + (b.y - a.y) * k / count, a.z + (b.z - a.z) * k / count)
    end
  end
end

return grounds
