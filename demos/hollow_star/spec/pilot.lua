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
  return nearest, least
end

-- Sideways out of the way of each hostile bullet that is about to hit.
local function dodge(world, place)
  local x, y = 0, 0
  for _, bullet in ipairs(world:find("bullets").script.flying) do
    local cos, sin, dx, dy =
      math.cos(bullet.angle), math.sin(bullet.angle), place.x - bullet.x, place.y - bullet.y
    local ahead, aside = dx * cos + dy * sin, dy * cos - dx * sin
    if bullet.kind.isHostile and ahead > 0 and ahead < 160 and math.abs(aside) < 45 then
      local push = (aside < 0 and -1 or 1) * 200 / (ahead + 20)
      x, y = x - sin * push, y + cos * push
    end
  end
  return x, y
end

-- Sets the input for one tick: circle what must be shot, and fly into the rest.
function pilot.steer(world)
  local ship = world:find("ship")
  local _, goal = world:find("game").script:goal()
  if not (ship and goal) then return end
  for _, kit in ipairs(ship.script.health < 90 and goal.id ~= "warden" and world:tagged("repair") or {}) do
    if select(3, offset(ship.Transform, kit.Transform)) < 450 then goal = kit end
  end
  local place, isFoe = ship.Transform, goal:hasTag("hive") or goal.id == "warden"
  local x, y, distance = offset(place, goal.Transform)
  local inward, dodgeX, dodgeY = isFoe and math.min((distance - 340) / 60, 3) or 3, dodge(world, place)
  local around = isFoe and 1 or 0
  fly(world, place, x * inward - y * around + dodgeX, y * inward + x * around + dodgeY)
  local drone, gap = nearestDrone(world, place)
  local isInRange = isFoe and distance < 600
  setStick(world, "aim", offset(place, (not isInRange and drone or goal).Transform))
  world.input:set("dash", gap < 60 and world.tick % 2 or 0)
  local hull = isInRange and "anvil" or "manta"
  world.input:set("swap", ship.script.hull.name ~= hull and world.tick % 2 or 0)
end

return pilot
