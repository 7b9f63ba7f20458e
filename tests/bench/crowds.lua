-- Many of one thing, at default solver settings: tumble lua crowds.lua NAME COUNT
-- Prints "name ms_per_tick check".
package.path = (arg[0]:match("^(.*)/") or ".") .. "/../../?.lua;" .. package.path
local Stage = require "tests.spec.support.stage"
local layout = require "tests.bench.scenes.crowd_layout"
local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local TICKS = 600

local function mean(entities, measure)
  local sum = 0
  for i, entity in ipairs(entities) do
    sum = sum + measure(entity, i)
  end
  return sum / #entities
end

-- Each scene returns its world, and the function that gives its check figure.
local scenes = {}

-- They run to and fro and jump, over slopes, steps, ledges and each other. The check is the share still on the map.
function scenes.characters(_, count)
  local stretch = { "............", "......33....", "............", "...211....1.", "111111111111" }
  local rows = {}
  for i, row in ipairs(stretch) do
    rows[i] = "1" .. row:rep(count / 2) .. "1"
  end
  local ground = tiled.tiles("ground", rows, { properties = tiled.properties { collides = true } })
  local world, walkers = tiled.load(tiled.map({ ground }, { width = #rows[1], height = #rows })), {}
  for i = 1, count do
    walkers[i] = world:spawn {
      Transform = { x = 32 * (6 * i - 3.5), y = 72 },
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = { shape = "capsule", radius = 10, halfH = 8 },
      CharacterController2D = { speed = 150, jumpSpeed = 330, snapToGroundDist = 8, autostepHeight = 8 },
    }
  end
  world:system {
    priority = tumble.GAME,
    update = function()
      for i, walker in ipairs(walkers) do
        local controller, time = walker.CharacterController2D, world.tick + 37 * i
        controller.moveX = time % 240 < 120 and 1 or -1
        if time % 70 == 0 then controller.jump = true end
      end
    end,
  }
  return world,
    function()
      return mean(walkers, function(walker) return walker.Transform.y < 128 and 1 or 0 end)
    end
end

local function addRagdoll(stage, number, parts)
  local x, y, speed = layout.ragdoll(number)
  local first, is3D = #parts, stage.dimensions == 3
  for _, part in ipairs(layout.RAGDOLL) do
    local fields = { x = x + part.x, y = y + part.y, vx = speed, vz = speed / 2, canSleep = false }
    if is3D then
      fields.shape, fields.radius, fields.halfHeight = "capsule", part.halfW, part.halfH - part.halfW
    else
      fields.halfW, fields.halfH = part.halfW, part.halfH
    end
    local body, parent = stage:box(fields), layout.RAGDOLL[part.parent]
    parts[#parts + 1] = body
    if parent then
      body:add(stage.Joint, {
        type = is3D and not part.isHinge and "spherical" or "revolute",
        entityA = parts[first + part.parent].id,
        entityB = body.id,
        anchorAX = part.x - parent.x,
        anchorAY = part.jointY - parent.y,
        anchorBY = part.jointY - part.y,
        limitsEnabled = true,
        limitMin = part.isHinge and 0 or -part.limit,
        limitMax = part.limit,
      })
    end
  end
end

-- Of ragdolls that never sleep. The check is the mean height of the parts, in metres.
function scenes.heaps(dimensions, count)
  local stage, parts = Stage.new(dimensions, "wide"), {}
  stage:floor { halfW = 2 * count, halfD = 20 }
  for number = 0, count - 1 do
    addRagdoll(stage, number, parts)
  end
  return stage.world, function()
    return mean(parts, function(part) return part.Transform.y end)
  end
end

-- Each drives in a circle. The check is their mean speed.
function scenes.cars(_, count)
  local stage, cars = Stage.new(3, "wide"), {}
  stage:floor { halfW = 2000, halfD = 2000 }
  for i = 1, count do
    local x, z = i % 20 * 80, math.floor(i / 20) * 80
    cars[i] = stage:box { x = x, y = 0.9, z = z, halfW = 1, halfH = 0.3, halfD = 2, mass = 1000 }
    cars[i]:add("Vehicle3D", { throttle = 1, steer = 1, topSpeed = 10 })
  end
  return stage.world, function()
    return mean(cars, function(car) return car.Vehicle3D.speed end)
  end
end

local function addRoom(stage, number)
  local x, y = layout.room(number)
  local half = layout.HALF_ROOM + layout.HALF_WALL
  for axis = 1, stage.dimensions do
    for side = -1, 1, 2 do
      local wall =
        { x = x, y = y, z = 0, halfW = half, halfH = half, halfD = half, restitution = 1, friction = 0 }
      local along, size = ({ "x", "y", "z" })[axis], ({ "halfW", "halfH", "halfD" })[axis]
      wall[along], wall[size] = wall[along] + side * layout.HALF_ROOM, layout.HALF_WALL
      stage:wall(wall)
    end
  end
end

-- They ricochet round rooms with thin walls. The check is the share that is still in its room.
function scenes.bullets(dimensions, count)
  local stage, bullets = Stage.new(dimensions, "wide", { gravityY = 0 }), {}
  local function roomOf(number) return math.floor(number / layout.BULLETS_A_ROOM) end
  for number = 0, count - 1 do
    if number % layout.BULLETS_A_ROOM == 0 then addRoom(stage, roomOf(number)) end
    local roomX, roomY = layout.room(roomOf(number))
    local x, y, angle = layout.bullet(number)
    local speed, climb = layout.BULLET_SPEED, dimensions == 3 and 0.6 or 0
    local flat = speed * math.sqrt(1 - climb ^ 2)
    bullets[number + 1] = stage:ball {
      x = roomX + x,
      y = roomY + y,
      vx = flat * math.cos(angle),
      vy = flat * math.sin(angle),
      vz = speed * climb,
      radius = layout.BULLET_RADIUS,
      restitution = 1,
      friction = 0,
      ccd = true,
    }
  end
  return stage.world,
    function()
      return mean(bullets, function(bullet, i)
        local place, x, y = bullet.Transform, layout.room(roomOf(i - 1))
        local away = math.max(math.abs(place.x - x), math.abs(place.y - y), math.abs(place.z))
        return away < layout.HALF_ROOM and 1 or 0
      end)
    end
end

-- 100 balls bounce in a pen, amid a field of boxes. The check is how many bodies are awake.
local function field(dimensions, count, add)
  local stage, side = Stage.new(dimensions, "wide"), 2 * math.ceil(math.sqrt(count) / 2)
  local is3D = dimensions == 3
  for i = 0, count - 1 do
    local column, row = i % side - (side - 1) / 2, math.floor(i / side) - side / 2
    local x = 2 * column + (column < 0 and -12 or 12)
    add(stage, is3D and { x = x, y = 0.5, z = 2 * row } or { x = x, y = 4 * row + 0.5 })
    if not is3D and i % side == 0 and row ~= 0 then
      for half = -1, 1, 2 do
        stage:wall { x = half * (12 + side / 2), y = 4 * row - 0.5, halfW = side / 2 }
      end
    end
  end
  stage:floor { halfW = side + 20, halfD = side + 20 }
  for edge = -11, 11, 22 do
    stage:wall { x = edge, y = 20, halfH = 20, halfD = 11 }
    if is3D then stage:wall { z = edge, y = 20, halfH = 20, halfW = 11 } end
  end
  for i = 0, 99 do
    local x, y, z = i % 10 * 2 - 9, 1 + i / 10, 9 * math.sin(i)
    stage:ball {
      x = x,
      y = y,
      z = z,
      vx = math.cos(i),
      restitution = 1,
      restitutionCombine = "max",
      friction = 0,
      frictionCombine = "min",
      canSleep = false,
    }
  end
  stage:step(60)
  return stage.world, function() return stage.world:stats().awakeBodies end, 10 * TICKS
end

function scenes.static(dimensions, count) return field(dimensions, count, Stage.wall) end

function scenes.sleeping(dimensions, count) return field(dimensions, count, Stage.box) end

local name, dimensions = arg[1]:match("^(%a+)([23])d$")
local world, check, ticks = assert(scenes[name], "no such scene")(tonumber(dimensions), tonumber(arg[2]))
ticks = ticks or TICKS
-- The first tick makes the bodies, which is loading.
world:step()
collectgarbage()
local start = os.clock()
world:step(ticks)
print(("%s %.4f %.4f"):format(arg[1], (os.clock() - start) * 1000 / ticks, check()))
scratch.clean()
