local Sandbox = require "tests.spec.support.sandbox"
local hues = require "tests.spec.support.hues"

describe("a wheel with a bare Renderable3D", function()
  local box

  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  -- The camera is so far off that the view is all but flat, at 40 pixels a unit.
  local function draw(entities)
    table.insert(entities, { Physics3D = { gravityY = 0 } })
    local fovDeg = math.deg(2 * math.atan(2.5 / 250))
    table.insert(entities, { Transform = { z = 250 }, Camera3D = { fovDeg = fovDeg, near = 100 } })
    box:game(entities, { window = { width = 480, height = 200, background = "#0000ff" } })
    assert.same({ status = 0, stdout = "", stderr = "" }, box:run(". --screenshot shot.png --ticks 2"))
    return box:picture("shot.png")
  end

  local function unicycle(transform, wheel, color)
    wheel.restLength = 1e-3
    return {
      Transform = transform,
      RigidBody3D = {},
      Collider3D = { halfW = 0.1, halfH = 0.1, halfD = 0.1 },
      Vehicle3D = {},
      children = { { Wheel3D = wheel, Renderable3D = { color = color } } },
    }
  end

  local function assertSize(width, height, found)
    assert.near(width, found.right - found.left, 3)
    assert.near(height, found.bottom - found.top, 3)
  end

  it("is a tyre of its own radius on an axle along X, with a spoke that turns", function()
    local picture = draw {
      unicycle({ x = -3, ry = math.pi / 2 }, { radius = 1.5, angle = math.pi / 2 }, "#00ff00"),
      unicycle({ sx = 2, sy = 2, sz = 2 }, { radius = 1 }, "#ff0000"),
    }
    local side = picture:find(hues.greenish)
    assertSize(120, 120, side)
    assert.near(math.pi * 60 ^ 2 - 84 * 14.4, side.count, 400)
    assert.is_false(hues.greenish(picture:rgb(150, 100)))
    assert.is_true(hues.greenish(picture:rgb(120, 70)))
    assertSize(56, 160, picture:find(function(r, g, b) return r > 30 and g < 10 and b < r end))
  end)

  it("is what a vehicle with no wheels of its own gets", function()
    local picture = draw {
      {
        Transform = { ry = math.pi / 2 },
        RigidBody3D = {},
        Collider3D = { halfW = 0.3, halfH = 0.1, halfD = 5 },
        Vehicle3D = {},
        Renderable3D = { visible = false },
      },
    }
    local function isDark(r, g, b) return r + g + b < 160 end
    assertSize(2 * 0.65 * 200 + 80, 80, picture:find(isDark))
    assert.is_true(picture:rgb(110, 116) > 80) -- the spoke
    assert.is_true(isDark(picture:rgb(130, 116)))
  end)
end)
