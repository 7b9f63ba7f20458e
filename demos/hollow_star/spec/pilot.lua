-- A bot that plays through input alone. It reads the world to steer, and writes nothing else.
local pilot = {}

local function offset(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local distance = math.max(math.sqrt(dx * dx + dy * dy), 1e-6)
  return dx / distance, dy / distance, distance
end

local function setStick(world, name, x, y)
  local length = math.max(math.sqrt(x * x + y * y), 1e-6)
  world.input:set(name .. "X", x / length)
  world.input:set(name .. "Y", y / length)
end

-- Heads that way, or else the nearest way to it that is clear.
local function fly(world, place, x, y)
  local wanted = math.atan2(y, x)
  for _, swerve in ipairs { 0, 0.5, 1, 1.5, 2 } do
    x, y = math.cos(wanted + swerve), math.sin(wanted + swerve)
    local ahead = { maxDistance = 110, layers = { "Rock", "Wall" } }
    if not world:shapeCast2D({ shape = "circle", radius = 16 }, place.x, place.y, x, y, ahead) then break end
  end
  setStick(world, "move", x, y)
end

local function nearestDrone(world, place)
  local nearest, least = nil, 170
  local within = { layers = "Enemy", sensors = true }
  for _, enemy in ipairs(world:overlap2D({ shape = "circle", radius = least }, place.x, place.y, within)) do
    local _, _, distance = offset(place, enemy.Transform)
    if enemy:hasTag("drone") and distance < least then
      nearest, least = enemy, distance
    end
  end
  return nearest
end

-- Sets the input for one tick: circle what must be shot, and fly into the rest.
function pilot.steer(world)
  local ship = world:find("ship")
  local _, goal = world:find("game").script:goal()
  if not (ship and goal) then return end
  local place, isFoe = ship.Transform, goal:hasTag("hive") or goal.id == "warden"
  local x, y, distance = offset(place, goal.Transform)
  local inward = isFoe and (distance - 340) / 60 or 100
  fly(world, place, x * inward - y, y * inward + x)
  setStick(world, "aim", offset(place, (nearestDrone(world, place) or goal).Transform))
  local hull = goal.id == "warden" and "anvil" or "manta"
  world.input:set("swap", ship.script.hull.name ~= hull and world.tick % 2 or 0)
end

return pilot
