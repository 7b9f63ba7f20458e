local Sandbox = require "tests.spec.support.sandbox"
local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"
local tumble = require "tumble"

local function assertPoint(x, y, gotX, gotY)
  assert.near(x, gotX, 1e-6)
  assert.near(y, gotY, 1e-6)
end

describe("cameras", function()
  local world
  before_each(function() world = tumble.world() end)
  after_each(function() world:destroy() end)

  it("turn only when asked, and then picking follows", function()
    local camera = world:spawn { Transform = { x = 10, y = 20, rz = math.pi / 2 }, Camera2D = { zoom = 2 } }
    local box = world:spawn { Transform = { x = 10, y = 70 }, Collider2D = { halfW = 3, halfH = 3 } }
    assertPoint(480, 370, world:toScreen(10, 70))
    camera.Camera2D.rotation = "own"
    assertPoint(580, 270, world:toScreen(10, 70))
    assertPoint(10, 70, world:toWorld(580, 270))
    assert.equal(box, world:pick2D(580, 270))
  end)

  it("ease after a target's turn by the short way, with their offset in the view's axes", function()
    local ship = world:spawn { id = "ship", Transform = { rz = 3 } }
    local camera = world:spawn {
      Camera2D = { target = "ship", rotation = "target", turnSmoothing = 0.5, smoothing = 0, offsetY = -100 },
    }
    world:step()
    assert.near(3, camera.Transform.rz, 1e-9)
    world:system { update = function() ship.Transform.rz = -3 end }
    world:step(30)
    assert.near(math.sin(3 + (2 * math.pi - 6) * (1 - math.exp(-1))), math.sin(camera.Transform.rz), 1e-6)
    assertPoint(480, 370, world:toScreen(0, 0))
  end)

  it("keep a turned viewport's corners inside the bounds", function()
    world:spawn {
      Transform = { rz = 0.4 },
      Camera2D = { rotation = "own", viewportW = 0.5, boundsW = 5000, boundsH = 5000 },
    }
    assert.near(0, select(2, world:toWorld(0, 0)), 1e-9)
    assert.near(0, world:toWorld(0, 540), 1e-9)
  end)

  it("are shown by order unless they are covered, and the pointer goes to the one in front", function()
    local map =
      world:spawn { Camera2D = { order = 1, zoom = 0.1, viewportX = 0.4, viewportW = 0.2, viewportH = 0.2 } }
    local left = world:spawn { Camera2D = { viewportW = 0.5 } }
    local right = world:spawn { Transform = { x = 1000 }, Camera2D = { viewportX = 0.5 } }
    world:spawn { Camera2D = { viewportW = 0 } }
    assert.same({ left, right, map }, world:cameras(2))
    assert.same(
      { left.id, right.id, map.id },
      { world:camera(2).id, world:camera(2, 480, 300).id, world:camera(2, 480, 9).id }
    )
    assertPoint(1000, 0, world:toWorld(720, 270))
    assertPoint(100, 0, world:toWorld(490, 54))
    assertPoint(480, 0, world:toWorld(720, 270, left))
    assertPoint(490, 54, world:toScreen(100, 0, map))
    local cutscene = world:spawn { Camera2D = {} }
    assert.same({ cutscene, map }, world:cameras(2))
    for _ = 1, 20 do
      world:spawn { Camera2D = { background = "#00000000" } }
    end
    assert.equal(16, #world:cameras(2))
  end)

  it("pick in each 3D viewport", function()
    world:spawn { Transform = { z = 10 }, Camera3D = { viewportW = 0.5 } }
    local right = world:spawn { Transform = { x = 100, z = 10 }, Camera3D = { viewportX = 0.5, fovDeg = 90 } }
    local box =
      world:spawn { Transform = { x = 105 }, Collider3D = { halfW = 0.1, halfH = 0.1, halfD = 0.1 } }
    assertPoint(855, 270, world:toScreen(105, 0, 0, right))
    assert.equal(box, world:pick3D(855, 270).entity)
    assert.is_nil(world:pick3D(375, 270))
  end)

  it("project in draw(g) with no window", function()
    local box = Sandbox.new()
    finally(function() box:remove() end)
    box:write(
      "label.lua",
      [[return { draw = function(self, g)
        self.shown = g:project(1000, 0, self.world:find("right"))
        self.hidden = g:project(1000, 0, self.world:find("off"))
      end }]]
    )
    box:game {
      { Camera2D = { viewportW = 0.5 } },
      { id = "right", Transform = { x = 1000 }, Camera2D = { viewportX = 0.5 } },
      { id = "off", Camera2D = { active = false }, Script = { path = "label.lua" } },
    }
    world:destroy()
    world = tumble.load(box.folder)
    world:step()
    world:draw()
    assert.equal(720, world:find("off").script.shown)
    assert.is_nil(world:find("off").script.hidden)
  end)

  it("must be cameras", function()
    local rock = world:spawn { id = "rock" }
    assert.error_matches(function() world:toWorld(0, 0, rock) end, 'toWorld: entity "rock" has no Camera2D')
    assert.error_matches(
      function() world:screenRay(0, 0, "map") end,
      "the camera must be an entity, not string"
    )
  end)
end)

describe("the picture of cameras", function()
  local studio = Studio.new(
    function(box) Studio.paint(box, "tile.png", { "bbbb", "bbbb", "bbbb", "bbbb" }) end
  )
  teardown(function() studio:remove() end)

  local turned = studio:shot(function(world, show)
    world:spawn { Transform = { rz = math.pi / 2 }, Camera2D = { rotation = "own" } }
    show({ halfW = 10, halfH = 2, color = "#ff0000" }, 0, 75)
    local layer =
      world:spawn { TileLayer = { tileset = "tile.png", tileWidth = 4 }, Renderable2D = { filter = "pixel" } }
    layer:fillTiles(0, -19, 3, 1, 0)
    return function(g)
      g:space("world")
      g:rectangle(20, 0, 10, 4, { color = "#00ff00" })
      return g:project(20, 0)
    end
  end)
  it("turns shapes, tiles and drawing alike", function()
    local picture, result = turned()
    assert.same({ 153, 50, 157, 70 }, Studio.extent(picture, hues.reddish))
    assert.same({ 4, 48, 8, 60 }, Studio.extent(picture, hues.bluish))
    assert.same({ 80, 30, 84, 40 }, Studio.extent(picture, hues.greenish))
    assertPoint(80, 40, unpack(result.returned))
  end)

  local split = studio:shot(function(world, show)
    world:find("camera"):destroy()
    world:spawn { Camera2D = { viewportW = 0.5, maxOrder = 1 } }
    local right = world:spawn { Transform = { x = 1000 }, Camera2D = { viewportX = 0.5, maxOrder = 1 } }
    world:spawn {
      Camera2D = { zoom = 0.5, viewportW = 0.25, viewportH = 0.25, minOrder = 2, showsDraw = false },
    }
    show({ halfW = 100, halfH = 100, color = "#ff0000", order = 1 }, 0, 0)
    show({ halfW = 10, halfH = 10, color = "#0000ff", order = 2 }, 0, 0)
    return function(g)
      g:space("world")
      g:rectangle(-500, -40, 1510, 4, { color = "#00ff00" })
      return g:project(1000, 0, right)
    end
  end)
  it("keeps each view to its viewport and its orders", function()
    local picture, result = split()
    assert.same({ 0, 0, 80, 120 }, Studio.extent(picture, hues.reddish))
    assert.same({ 15, 10, 25, 20 }, Studio.extent(picture, hues.bluish))
    assert.equal(100, picture:find(hues.bluish).count)
    assert.equal("#000000", picture:color(39, 29))
    assert.same({ 40, 20, 130, 24 }, Studio.extent(picture, hues.greenish))
    assert.equal(90 * 4, picture:find(hues.greenish).count)
    assertPoint(120, 60, unpack(result.returned))
  end)

  local glass = studio:shot(function(world, show)
    show({ halfW = 100, halfH = 100, color = "#ff0000" }, 80, 60)
    world:spawn { Transform = { x = 1000 }, Camera2D = { background = "#0000ff80" } }
  end)
  it(
    "shows one through another's clear background",
    function() assert.equal("#7f0080", glass():color(80, 60)) end
  )

  local deep = studio:shot(function(world)
    for i, color in ipairs { "#ff0000", "#00ff00" } do
      world:spawn {
        Transform = { x = 100 * i },
        Renderable3D = { shape = "sphere", radius = 1, color = color, glow = 1 },
      }
      world:spawn {
        Transform = { x = 100 * i, z = 4 },
        Camera3D = { viewportY = (i - 1) / 2, viewportH = 0.5 },
      }
    end
  end)
  it("splits the 3D world, and keeps a ball round", function()
    for i, hue in ipairs { hues.reddish, hues.greenish } do
      local ball = deep():find(hue)
      assert.near(80, ball.x, 1)
      assert.near(60 * i - 30, ball.y, 1)
      assert.near(60 / math.sqrt(15) / math.tan(math.pi / 6), ball.width, 2)
      assert.near(ball.width, ball.height, 1)
    end
  end)
end)
