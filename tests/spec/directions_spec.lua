local tumble = require "tumble"

local PI = math.pi

local function near(expected, ...)
  assert.equal(#expected, select("#", ...))
  for i, number in ipairs(expected) do
    assert.near(number, (select(i, ...)), 1e-9)
  end
end

describe("directions", function()
  local world
  before_each(function() world = tumble.world { seed = 3 } end)
  after_each(function() world:destroy() end)

  local function solid(transform, parent)
    return world:spawn({ Transform = transform, Renderable3D = {} }, parent)
  end
  local function flat(transform, parent)
    return world:spawn({ Transform = transform, Renderable2D = {} }, parent)
  end
  local function any(size) return (world:random() * 2 - 1) * size end
  local function anyPose(mirror)
    local size = 1 + world:random()
    local pose = { x = any(9), y = any(9), z = any(9), rx = any(PI), ry = any(PI), rz = any(PI) }
    pose.sx, pose.sy, pose.sz = size, size, mirror and -size or size
    return pose
  end

  it("faces -Z in 3D and +X in 2D", function()
    local ship, sprite = solid { ry = PI / 2 }, flat { rz = PI / 2 }
    near({ -1, 0, 0 }, ship:forward())
    near({ 0, 1, 0 }, ship:up())
    near({ 0, 0, -1 }, ship:right())
    near({ 0, 1 }, sprite:forward())
    near({ 1, 0 }, sprite:up())
    near({ -1, 0 }, sprite:right())
    near({ PI / 2, PI / 2 }, ship:heading(), sprite:heading())
    near({ -1, 0 }, flat({ sx = -1 }):forward())
  end)

  it("takes a bare entity's dimension from above it, or from the world", function()
    local sprite, bare = flat {}, world:spawn {}
    near({ 1, 0 }, bare:forward())
    solid {}
    near({ 0, 0, -1 }, bare:forward())
    near({ 1, 0 }, world:spawn({}, sprite):forward())
  end)

  it("has a heading that goes on past a quarter turn, where a body's angles flip", function()
    local top = world:spawn { RigidBody3D = { gravityScale = 0, avy = 1 }, Collider3D = {} }
    world:step(150)
    assert.near(PI, math.abs(top.Transform.rx), 1e-6)
    assert.near(2.5, top:heading(), 1e-4)
  end)

  it("keeps its heading as it tilts, even straight up or down, and its tilt as it turns", function()
    for _, pitch in ipairs { 0.4, -1.2, PI / 2, -PI / 2 } do
      local ship = solid { ry = 2.2 }
      ship:turn(pitch, ship:right())
      near({ 2.2, math.sin(pitch) }, ship:heading(), (select(2, ship:forward())))
      ship:setHeading(-3)
      near({ -3, math.sin(pitch) }, ship:heading(), (select(2, ship:forward())))
    end
  end)

  it("writes a turn about the vertical to one angle, which counts on", function()
    local figure, sprite = solid {}, flat {}
    for _ = 1, 16 do
      figure:turn(PI / 4)
      sprite:turn(-PI / 4)
    end
    assert.same({ 0, 0 }, { figure.Transform.rx, figure.Transform.rz })
    near({ 4 * PI, -4 * PI }, figure.Transform.ry, sprite.Transform.rz)
  end)

  it("turns about any axis as Rodrigues' formula says", function()
    local ship = solid({}, solid(anyPose()))
    local x, y, z = ship:forward()
    ship:turn(2 * PI / 3, 5, 5, 5)
    near({ z, x, y }, ship:forward())
  end)

  it("looks at a place from under any parent, with its top up, and stays where it is", function()
    for i = 1, 200 do
      local eye, target = solid(anyPose(i % 3 == 0), solid(anyPose(i % 2 == 0))), solid(anyPose())
      local x, y, z = eye:worldPosition()
      eye:lookAt(target)
      local dx, dy, dz = target.Transform.x - x, target.Transform.y - y, target.Transform.z - z
      local distance = math.sqrt(dx * dx + dy * dy + dz * dz)
      near({ dx / distance, dy / distance, dz / distance }, eye:forward())
      near({ 0 }, (select(2, eye:right())))
      assert(select(2, eye:up()) > 0)
      assert.same({ x, y, z }, { eye:worldPosition() })
    end
  end)

  it("looks behind it, straight down, at itself, and with another up", function()
    local eye = solid {}
    eye:lookAt(0, 0, 5)
    near({ 0, PI, 0 }, eye.Transform.rx, math.abs(eye.Transform.ry), eye.Transform.rz)
    eye:lookAt { x = 0, y = -5, z = 0 }
    eye:lookAt(eye)
    near({ 0, -1, 0 }, eye:forward())
    near({ 0, 0, 1 }, eye:up())
    eye:lookAt(1, 0, 0, 0, 0, -2)
    near({ 0, 0, -1 }, eye:up())
    local sprite = flat({ x = 1, sx = -1 }, flat { rz = 1, sy = -1 })
    local x, y = sprite:worldPosition()
    sprite:lookAt(x + 3, y + 4)
    near({ 0.6, 0.8 }, sprite:forward())
  end)

  it("turns toward a place the short way, by no more than it is told", function()
    local guard = solid { ry = 3 }
    near({ 1.5 * PI - 3 - 0.5 }, guard:turnToward(9, 50, 0, 0.5))
    near({ 3.5 }, guard.Transform.ry)
    assert.equal(0, guard:turnToward { x = 9, y = 50, z = 0 })
    near({ 1, 0, 0 }, guard:forward())
    near({ PI / 2 - 1 }, flat({}):turnToward(0, 7, 1))
  end)

  it("takes points where a child would be, and directions with no change of length", function()
    for i = 1, 50 do
      local parent, x, y, z = solid(anyPose(i % 2 == 0), solid(anyPose())), any(5), any(5), any(5)
      local child = solid({ x = x, y = y, z = z }, parent)
      near({ child:worldPosition() }, parent:toWorld(x, y, z))
      near({ x, y, z }, parent:toLocal(child:worldPosition()))
      near({ parent:forward() }, parent:directionToWorld(0, 0, -1))
      near({ x, y, z }, parent:directionToLocal(parent:directionToWorld(x, y, z)))
    end
    near({ 10, 6 }, flat({ x = 10, rz = PI / 2, sx = 2 }):toWorld(3, 0))
  end)

  it("turns a body, and wakes none that faces the place already", function()
    local plank = world:spawn { RigidBody3D = { gravityScale = 0 }, Collider3D = { halfW = 0.1, halfD = 3 } }
    plank:turnToward(5, 0, 0)
    assert.equal(plank, world:pointQuery3D(2.5, 0, 0))
    world:step(90)
    plank:turnToward(5, 0, 0)
    world:step()
    assert.is_true(plank.RigidBody3D.isSleeping)
  end)

  it("makes no garbage", function()
    local ship, target = solid {}, solid { x = 3 }
    local function fly()
      for _ = 1, 3000 do
        ship:turn(0.1, ship:right())
        ship:turnToward(target, 0.1)
        ship:lookAt(ship:toWorld(1, ship:heading(), -1))
      end
    end
    fly()
    fly()
    collectgarbage "stop"
    local before = collectgarbage "count"
    fly()
    local made = collectgarbage "count" - before
    collectgarbage "restart"
    assert(made < 16, made)
  end)

  it("refuses what is no place, angle or axis", function()
    local ship, sprite = solid {}, flat {}
    assert.error_matches(function() ship:lookAt(1, 2) end, "lookAt: z must be a number")
    assert.error_matches(function() ship:lookAt { x = 1, y = 2 } end, "lookAt: z must be a number")
    assert.error_matches(function() ship:lookAt(0 / 0, 0, 0) end, "lookAt: .* must be finite")
    assert.error_matches(function() ship:turn(1, 0, 0, 0) end, "the axis has no length")
    assert.error_matches(function() ship:setHeading(math.huge) end, "the angle must be finite")
    assert.error_matches(function() ship:turnToward(1, 0, 0, -1) end, "must be 0 or more")
    assert.error_matches(function() sprite:turn(1, 0, 1, 0) end, "in 2D it takes only an angle")
    near({ 0, 0, -1 }, ship:forward())
  end)
end)
