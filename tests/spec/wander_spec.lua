-- A character walks and jumps at random through cluttered rooms: 100,000 ticks in each dimension.
local Stage = require "tests.spec.support.stage"

local ROOMS, TICKS, SIZE = tonumber(os.getenv("TUMBLE_ROOMS")) or 10, 10000, 9
local SHAPES = {
  [2] = { "box", "circle", "capsule", "polygon", "polyline", "concave" },
  [3] = { "box", "sphere", "capsule", "cylinder", "cone", "convex" },
}

local function furnish(stage)
  local world, solid = stage.world, stage.dimensions - 2
  local function near(reach) return (2 * world:random() - 1) * reach end
  local heights = {}
  for row = 1, 2 + 7 * solid do
    heights[row] = {}
    for column = 1, 9 do
      heights[row][column] = solid == 1 and near(0.5) or { (column - 5) * SIZE / 4, near(0.5) }
    end
  end
  stage:wall(
    solid == 1 and { shape = "heightfield", heights = heights, halfW = SIZE, halfD = SIZE }
      or { shape = "polyline", points = heights[1] }
  )
  for side = -1, 1, 2 do
    stage:wall { x = side * SIZE, halfW = 0.05, halfH = 99, halfD = 99 }
    if solid == 1 then stage:wall { z = side * SIZE, halfD = 0.05, halfH = 99, halfW = 99 } end
  end
  for i = 1, solid == 1 and 60 or 9 do
    local points = {}
    for corner = 1, 6 do
      local angle, reach = corner + near(0.4), 0.7 + near(0.4)
      points[corner] = { reach * math.cos(angle), reach * math.sin(angle), solid == 1 and near(1) or nil }
    end
    local fields = {
      shape = SHAPES[stage.dimensions][i % 6 + 1],
      points = points,
      radius = 0.5 + near(0.3),
      halfW = 0.8 + near(0.7),
    }
    fields.x, fields.y, fields.z = near(SIZE), near(1) + (i % 4 == 0 and 3 or 0), near(SIZE)
    fields.rx, fields.ry, fields.rz = solid * near(3), solid * near(3), near(3)
    stage:wall(fields)
  end
end

local function wander(newStage, seed)
  local stage = newStage(nil, { seed = seed })
  local world, solid, shape = stage.world, stage.dimensions == 3, seed % 2 == 0 and "box" or "capsule"
  furnish(stage)
  local assist = seed % 3 == 0 and 0 or 0.3
  local hero, controller = stage:character(
    shape,
    { y = 6, jumpSpeed = 7.5, autostepHeight = assist, snapToGroundDist = assist, speed = 2 + seed % 4 * 3 }
  )
  local own = {
    shape = shape,
    halfW = 0.3,
    halfH = shape == "box" and 0.9 or 0.6,
    radius = 0.3,
    halfD = solid and 0.3 or nil,
    halfHeight = solid and 0.6 or nil,
  }
  local t, options, anchor, since, lastStood = hero.Transform, { exclude = hero }, { 0, 0, 0 }, 0, 0
  for tick = 1, TICKS do
    if world:random(25) == 1 then
      controller.moveX = world:random(-2, 2) / 2
      if solid then controller.moveZ = 2 * world:random() - 1 end
    end
    controller.jump = world:random(30) == 1
    local before = { t.x, t.y, t.z }
    world:step()
    local where = ("seed %d, tick %d, at %g %g %g: "):format(seed, tick, t.x, t.y, t.z)
    if stage:query("overlap", own, { t.x, t.y, t.z }, options)[1] then error(where .. "inside the level") end
    if math.max(math.abs(t.x), math.abs(t.z)) > SIZE or t.y < 0 then error(where .. "outside the level") end
    if math.abs(t.x - before[1]) + math.abs(t.z - before[3]) > 0.6 then error(where .. "thrown sideways") end
    if math.abs(t.x - anchor[1]) + math.abs(t.y - anchor[2]) + math.abs(t.z - anchor[3]) > 0.1 then
      anchor, since = { t.x, t.y, t.z }, tick
    end
    if controller.grounded then lastStood = tick end
    if tick - since > 600 or tick - lastStood > 600 then error(where .. "stuck") end
  end
  return #world:events("collisionEnter")
end

Stage.each(describe, function(newStage)
  it("a character that wanders never ends a tick inside the level, leaves it, or sticks", function()
    for seed = 1, ROOMS do
      assert.is_true(wander(newStage, seed) > 50)
    end
  end)
end, { "wide" })
