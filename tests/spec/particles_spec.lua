local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"
local tumble = require "tumble"

local extent = Studio.extent

describe("particles", function()
  local studio = Studio.new(function(box) Studio.paint(box, "sheet.png", { "rg", "rg" }) end)
  teardown(function() studio:remove() end)

  local flown = studio:shot(function(world)
    local function one(color, fields)
      fields.color, fields.shape, fields.variation, fields.spreadDeg = color, "square", 0, 0
      fields.lifetime, fields.endOpacity, fields.directionDeg = 2, 1, 0
      world:burst(10, 10, 1, fields)
    end
    one("#ff0000", { speed = 100, gravityY = 120, size = 4, endScale = 5 })
    one("#00ff00", { speed = 200, gravityY = 100, drag = 2 })
    world:step(60)
  end)
  it("fly and grow as the closed forms say", function()
    local picture = flown()
    assert.same({ 104, 64, 116, 76 }, extent(picture, hues.reddish))
    local slowed, coasted = picture:find(hues.greenish), (1 - math.exp(-2)) / 2
    assert.near(10 + 200 * coasted, slowed.x, 0.5)
    assert.near(10 + 100 * (1 - coasted) / 2, slowed.y, 0.5)
  end)

  local looks = studio:shot(function(world, show)
    local function one(x, y, fields)
      fields.variation, fields.size, fields.speed = 0, fields.size or 20, fields.speed or 0
      world:burst(x, y, 1, fields)
    end
    show({ color = "#000080", halfW = 80, halfH = 15 }, 80, 20)
    one(20, 20, { shape = "square", color = "#ff0000", endColor = "#00ff00", endOpacity = 1 })
    one(50, 20, { shape = "square", color = "#ff0000", blend = "add" })
    one(80, 20, { shape = "square", order = -1 })
    one(20, 70, { endOpacity = 1 })
    one(50, 70, { shape = "circle", endOpacity = 1 })
    one(90, 70, { image = "sheet.png", regionX = 1, size = 10, endOpacity = 1 })
    one(
      140,
      -80,
      { shape = "spark", size = 4, speed = 600, directionDeg = 90, spreadDeg = 0, color = "#ff00ff" }
    )
    world:step(15)
  end)
  it("change colour, fade, add, keep their order, and have shapes and images", function()
    local picture = looks()
    assert.same(
      { "#bf4000", "#bf0080", "#000080" },
      { picture:color(20, 20), picture:color(50, 20), picture:color(80, 20) }
    )
    assert.near(255 * (1 - 0.55 ^ 2) ^ 2, picture:rgb(25, 70), 8)
    assert.same({ "#ffffff", "#000000" }, { picture:color(57, 70), picture:color(58, 78) })
    assert.same({ 85, 60, 95, 80 }, extent(picture, hues.greenish))
    local spark = picture:find(function(r, g, b) return r > 64 and r == b and g == 0 end)
    assert.near(28, spark.height, 3)
    assert.equal(4, spark.width)
  end)

  local function jet(world)
    local fields = { rate = 90, variation = 0, directionDeg = 0, spreadDeg = 60, size = 2, endOpacity = 1 }
    local emitter = world:spawn { Transform = { x = 150, y = 60, sx = -1 }, Particles2D = fields }
    world:step(120)
    emitter:burst(500)
    emitter:destroy()
    world:step(30)
  end
  local first, second = studio:shot(jet), studio:shot(jet)
  it("fan out at their rate, outlive their entity, and are the same in each run", function()
    local picture, frame = first()
    assert.near(500 + 45, frame.particles, 1)
    assert.equal(1, frame.drawCalls)
    local reach = picture:find(function(r) return r > 0 end)
    assert.near(150 - 50 * math.cos(math.pi / 6), reach.right, 2)
    assert.is_true(reach.left >= 49 and reach.left < 65)
    assert.is_true(picture.bytes == second().bytes)
  end)

  local warmed = studio:shot(function(world)
    for _, x in ipairs { 80, 9000 } do
      world:spawn {
        Transform = { x = x },
        Particles2D = { rate = 100, lifetime = 3, variation = 0, prewarm = true },
      }
    end
    world:step(2)
  end)
  it(
    "can start in full flow, and are skipped far from the view",
    function() assert.near(300, select(2, warmed()).particles, 2) end
  )

  it("leave the simulation and its random numbers alone", function()
    local function run(bursts)
      local world = tumble.world()
      local emitter = world:spawn { Particles2D = { rate = 50 } }
      for _ = 1, bursts do
        emitter:burst(10)
        world:burst(0, 0, 10)
      end
      world:step(5)
      return { world:hash(), world:random() }
    end
    assert.same(run(0), run(3))
  end)

  it("refuse bad arguments", function()
    local world = tumble.world()
    local function refuses(message, ...)
      local arguments = { ... }
      assert.error_matches(function() world:burst(unpack(arguments)) end, message, 1, true)
    end
    refuses('burst: Particles2D.sped: no such field (did you mean "speed"?)', 0, 0, 1, { sped = 1 })
    refuses("burst: the count must be from 0 to 10000, not -1", 0, 0, -1)
    refuses("burst: x and y must be from", 0 / 0, 0, 1)
    assert.error_matches(function() world:spawn({}):burst(1) end, "has no Particles2D", 1, true)
  end)
end)
