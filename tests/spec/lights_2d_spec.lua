local Studio = require "tests.spec.support.studio"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

-- A white floor in the dark, with a light that is even up to its radius. Gives the light, and a maker of unseen walls.
local ROOM = [[return function(world, show, x, y, fields, ambient)
  show({ halfW = 400, halfH = 400, color = "#ffffff", order = -1 }, 80, 60)
  world:spawn { AmbientLight2D = ambient or { intensity = 0 } }
  local light = { radius = 300, falloff = 0, softness = 0, wallDepth = 0 }
  for name, value in pairs(fields or {}) do light[name] = value end
  return world:spawn { Transform = { x = x, y = y }, Light2D = light }, function(wallX, wallY, collider, more)
    more = more or {}
    more.Transform, more.Collider2D = { x = wallX, y = wallY, rz = more.rz }, collider
    more.rz = nil
    return world:spawn(more)
  end
end]]

local SCATTER = [[return function(world, seed)
  local function random(low, high)
    seed = seed * 16807 % 2147483647
    return low + (high - low) * seed / 2147483647
  end
  local bend = { { -12, -8 }, { 0, 0 }, { 12, -8 }, { 12, 8 }, { -12, 8 } }
  for i, collider in ipairs {
    { halfW = 9, halfH = 3, offsetX = 4 }, { shape = "circle", radius = 6 }, { shape = "capsule", radius = 3, halfH = 6 },
    { shape = "polygon", points = { { -6, 5 }, { 6, -5 }, { 6, 5 } } }, { shape = "concave", points = bend },
    { shape = "polyline", points = { { -9, -4 }, { 0, 3 }, { 9, -4 } } },
  } do
    local angle, far = i + random(0, 0.5), random(28, 48)
    world:spawn {
      Transform = { x = 80 + far * math.cos(angle), y = 60 + far * math.sin(angle), rz = random(0, 6) }, Collider2D = collider,
    }
  end
end]]

local function level(picture, x, y) return picture:rgb(x, y) / 255 end

describe("2D lights", function()
  local studio = Studio.new(function(box)
    box:write("room.lua", ROOM)
    box:write("scatter.lua", SCATTER)
    Studio.paint(box, "tile.png", { "wwww", "wwww", "wwww", "wwww" })
  end)
  teardown(function() studio:remove() end)

  local falloff = studio:shot(
    function(world, show)
      dofile "room.lua"(
        world,
        show,
        60,
        50,
        { radius = 50, falloff = 2, color = "#ff8000", intensity = 0.8 },
        { color = "#0080ff", intensity = 0.2 }
      )
    end
  )
  it("add to the ambient light by the documented formula", function()
    local picture = falloff()
    for x = 1, 159, 7 do
      for y = 1, 119, 7 do
        local light = 0.8 * math.max(0, 1 - ((x + 0.5 - 60) ^ 2 + (y + 0.5 - 50) ^ 2) / 2500) ^ 2
        local r, g, b = picture:rgb(x, y)
        assert.near(255 * light, r, 3)
        assert.near(128 * (light + 0.2), g, 3)
        assert.near(51, b, 2)
      end
    end
  end)

  local day = studio:shot(function(world, show)
    show({ halfW = 80, halfH = 60, color = "#404040" }, 80, 60)
    world:spawn { Transform = { x = 30, y = 60 }, Light2D = { radius = 20, falloff = 0, intensity = 0.5 } }
    world:spawn { Transform = { x = 130, y = 60 }, Light2D = { enabled = false } }
  end)
  it("only brighten where there is no ambient light", function()
    assert.near(96, day():rgb(30, 60), 1)
    assert.equal("#404040", day():color(130, 60))
  end)

  local cone = studio:shot(function(world, show)
    local light = dofile "room.lua"(world, show, 80, 20, { coneDeg = 60, coneSoftness = 0, direction = 0.5 })
    light.Transform.rz = math.pi / 2 - 0.5
  end)
  it("make a cone that turns with its entity", function()
    local lit = cone():find(function(r) return r > 127 end)
    assert.near(2 * 100 * math.tan(math.pi / 6), lit.width, 3)
    assert.near(80, lit.x, 1)
    assert.near(100 * 100 * math.tan(math.pi / 6), lit.count, 100)
  end)

  local scattered = studio:shot(function(world, show)
    dofile "room.lua"(world, show, 80, 60)
    dofile "scatter.lua"(world, 7)
  end)
  local softened = studio:shot(function(world, show)
    dofile "room.lua"(world, show, 80, 60, { softness = 10 })
    dofile "scatter.lua"(world, 7)
  end)
  it("are blocked by every shape just where a ray is, and never leak when they are soft", function()
    local world, sharp, soft, counts = tumble.world(), scattered(), softened(), { [0] = 0, [4] = 0 }
    finally(function() world:destroy() end)
    load(SCATTER)()(world, 7)
    for x = 2, 158, 3 do
      for y = 2, 118, 3 do
        local blocked = 0
        for corner = 0, 3 do
          local dx, dy = x - 82.5 + 6 * (corner % 2), y - 62.5 + 6 * math.floor(corner / 2)
          if world:raycast2D(80, 60, dx, dy, { maxDistance = math.sqrt(dx * dx + dy * dy) }) then
            blocked = blocked + 1
          end
        end
        if counts[blocked] then
          counts[blocked] = counts[blocked] + 1
          assert.near(1 - blocked / 4, level(sharp, x, y), 0.3, x .. ", " .. y)
        end
        assert.is_true(level(soft, x, y) <= level(sharp, x, y) + 0.01)
      end
    end
    assert.is_true(counts[0] > 500 and counts[4] > 250)
  end)

  local penumbra = studio:shot(function(world, show)
    local _, wall = dofile "room.lua"(world, show, 10, 60, { softness = 12 })
    wall(49, 100, { halfW = 1, halfH = 40 })
  end)
  it("blur a shadow in proportion to the distance from its corner", function()
    for _, x in ipairs { 90, 130 } do
      local width = 12 * (x - 48) / 38
      assert.near(0, level(penumbra(), x, 63), 0.01)
      assert.near(0.5, level(penumbra(), x, 60 - width / 2), 0.12)
      assert.near(1, level(penumbra(), x, 58 - width), 0.02)
    end
  end)

  local oneWall = studio:shot(function(world, show)
    local _, wall = dofile "room.lua"(world, show, 40, 50, { wallDepth = 40, softness = 12 })
    wall(92, 60, { halfW = 12, halfH = 80 })
  end)
  local tiledWall = studio:shot(function(world, show)
    local _, wall = dofile "room.lua"(world, show, 40, 50, { wallDepth = 40, softness = 12 })
    local layer = world:spawn { TileLayer = { tileset = "tile.png", tileWidth = 4, solid = true } }
    layer:fillTiles(20, -5, 2, 40, 0)
    layer:fillTiles(10, 5, 3, 3, 0)
    layer:fillTiles(10, 5, 3, 3, nil)
    for i = 0, 39 do
      wall(92 + 8 * (i % 2), -16 + 8 * math.floor(i / 2), { halfW = 4, halfH = 4 })
    end
  end)
  it("show the side of a wall that faces them, and nothing behind it", function()
    assert.near(1, level(oneWall(), 81, 50), 0.03)
    assert.near(0.5, level(oneWall(), 99, 50), 0.05)
    assert.equal(0, level(oneWall(), 107, 50))
  end)
  it("treat tiles and boxes that touch as one wall, and follow edits", function()
    local whole, tiled = oneWall(), tiledWall()
    for x = 0, 159, 2 do
      for y = 0, 119, 2 do
        assert.near(level(whole, x, y), level(tiled, x, y), 0.02)
      end
    end
  end)

  local passed = studio:shot(function(world, show)
    local light, wall = dofile "room.lua"(world, show, 0, 0)
    local carrier = wall(80, 60, { halfW = 4, halfH = 4 }, { RigidBody2D = {} })
    light:destroy()
    world:spawn({ Light2D = { falloff = 0, softness = 0, color = "#ff0000" } }, carrier)
    world:spawn({ Light2D = { falloff = 0, softness = 0, color = "#00ff00", shadows = "static" } }, carrier)
    world:spawn({ Light2D = { falloff = 0, softness = 0, color = "#0000ff", shadows = "none" } }, carrier)
    world:spawn({ Transform = { x = 12, y = 12 }, Collider2D = { halfW = 3, halfH = 3 } }, carrier)
    wall(110, 60, { halfW = 4, halfH = 4 })
    wall(50, 60, { halfW = 4, halfH = 4 }, { RigidBody2D = {} })
    wall(80, 30, { halfW = 4, halfH = 4, isSensor = true })
    wall(80, 90, { halfW = 4, halfH = 4 }, { Renderable2D = { visible = false, castShadow = false } })
  end)
  it("pass their carrier, sensors, and what they are told to", function()
    local picture = passed()
    assert.same({ "#0000ff", "#00ffff", "#ffffff", "#ffffff", "#ffffff" }, {
      picture:color(150, 60),
      picture:color(10, 60),
      picture:color(80, 5),
      picture:color(80, 115),
      picture:color(130, 110),
    })
  end)

  local unlit = studio:shot(function(world, show)
    dofile "room.lua"(world, show, 0, 0, { radius = 0 }, { intensity = 0, unlitOrder = 5 })
    show({ halfW = 5, halfH = 5, color = "#ff0000", order = 4 }, 20, 20)
    show({ halfW = 5, halfH = 5, color = "#ff0000", order = 5 }, 40, 20)
    world:spawn { Camera2D = { viewportX = 0.5, lit = false } }
    return function(g) g:rectangle(0, 100, 10, 10, { color = "#00ff00" }) end
  end)
  it("leave out high orders, the HUD, and a camera that is not lit", function()
    local picture = unlit()
    assert.same({ "#000000", "#ff0000", "#00ff00", "#000000", "#ffffff" }, {
      picture:color(20, 20),
      picture:color(40, 20),
      picture:color(5, 105),
      picture:color(79, 5),
      picture:color(80, 5),
    })
  end)

  local turned = studio:shot(function(world, show)
    local _, wall = dofile "room.lua"(world, show, 80, 60, { radius = 20 })
    wall(90, 60, { halfW = 1, halfH = 30 })
    world:spawn { Transform = { x = 80, y = 60, rz = math.pi / 2 }, Camera2D = { rotation = "own", zoom = 2 } }
  end)
  it("follow the camera's turn and zoom", function()
    for i, edge in ipairs(Studio.extent(turned(), function(r) return r > 127 end)) do
      assert.near(({ 40, 42, 120, 100 })[i], edge, 1)
    end
  end)

  local crowd = studio:shot(function(world, show)
    local _, wall = dofile "room.lua"(world, show, 0, 0, { enabled = false })
    wall(100, 60, { halfW = 2, halfH = 200 })
    for _ = 1, 51 do
      world:spawn {
        Transform = { x = 20, y = 60 },
        Light2D = { radius = 400, falloff = 0, intensity = 4 / 255 },
      }
    end
  end)
  it("all shine when their rays take several batches", function()
    assert.near(204, crowd():rgb(60, 60), 2)
    assert.equal(0, (crowd():rgb(120, 60)))
  end)

  it("go into snapshots and saved games, with cameras that turn", function()
    local world = tumble.load("scenes/lights.json", { saves = scratch.folder() })
    finally(function()
      world:destroy()
      scratch.clean()
    end)
    local function state()
      return {
        world:hash(),
        world:find("hero").Light2D.radius,
        world:find("map").Camera2D.viewportX,
        world:toWorld(900, 60),
      }
    end
    world:find("map").Camera2D.rotation, world:find("map").Transform.rz = "own", 1
    world:step(5)
    local snapshot = world:snapshot()
    world.saves:write(1)
    world:step(5)
    local expected = state()
    for _, goBack in ipairs { function() world:restore(snapshot) end, function() world.saves:read(1) end } do
      world:find("hero").Light2D.radius, world:find("map").Camera2D.viewportX = 1, 0
      goBack()
      world:step(5)
      assert.same(expected, state())
    end
  end)
end)
