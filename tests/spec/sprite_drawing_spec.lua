local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"

local extent = Studio.extent

describe("a Renderable2D", function()
  local studio = Studio.new(function(box)
    Studio.paint(box, "quarters.png", { "rrgg", "rrgg", "bbww", "bbww" })
    Studio.paint(box, "stripes.png", { ("wk"):rep(8) })
    Studio.paint(box, "fine.png", { ("wkkk"):rep(32) })
    Studio.paint(box, "island.png", { "....", ".wh.", "...." })
    Studio.paint(box, "grey.jpg", { "ww", "ww" })
    box:write("cut.png", box:read("quarters.png"):sub(1, 50))
    local png, wide = require "art.kit.png", 40000
    box:write("wide.png", png(require("ffi").new("uint8_t[?]", 4 * wide), wide, 1))
    box:write("sheet.json", {
      frames = {
        {
          frame = { x = 2, y = 0, w = 2, h = 2 },
          trimmed = true,
          spriteSourceSize = { x = 6, y = 1, w = 2, h = 2 },
          sourceSize = { w = 8, h = 4 },
          duration = 100,
        },
      },
      meta = { image = "quarters.png" },
    })
  end)
  teardown(function() studio:remove() end)

  local function quarters(picture, x, y)
    local colors = {}
    for i, offset in ipairs { { -2, -2 }, { 1, -2 }, { -2, 1 }, { 1, 1 } } do
      local names = { ["#ff0000"] = "r", ["#00ff00"] = "g", ["#0000ff"] = "b", ["#ffffff"] = "w" }
      colors[i] = names[picture:color(x + offset[1], y + offset[2])] or "?"
    end
    return table.concat(colors)
  end

  local turned = studio:shot(function(_, show)
    show({ image = "quarters.png" }, 10, 10)
    show({ image = "quarters.png", flipX = true }, 20, 10)
    show({ image = "quarters.png", flipY = true }, 30, 10)
    show({ image = "quarters.png" }, 40, 10, { rz = math.pi / 2 })
    show({ image = "quarters.png", flipX = true }, 50, 10, { sx = -1 })
    show({ image = "grey.jpg" }, 60, 10)
  end)
  it("draws an image a unit to a pixel, flipped and turned", function()
    local picture = turned()
    for i, expected in ipairs { "rgbw", "grwb", "bwrg", "brwg", "rgbw" } do
      assert.equal(expected, quarters(picture, 10 * i, 10))
    end
    assert.same({ 8, 8, 61, 12 }, extent(picture))
  end)

  local placed = studio:shot(function(_, show)
    local function cell(x, y, fields)
      fields.image, fields.regionX, fields.regionY, fields.regionW, fields.regionH =
        "quarters.png", x, y, 2, 2
      return fields
    end
    show(cell(0, 0, { width = 30, height = 10, pivotX = 0, pivotY = 1, offsetX = 5, offsetY = -2 }), 10, 30)
    show(cell(2, 0, { height = 20, pivotX = 0, flipX = true }), 100, 30)
    show(cell(0, 2, { width = 10, offsetX = 10 }), 50, 80, { rz = math.pi / 2, sx = 2 })
  end)
  it("places a region by its size, pivot and offset, and lets nothing round it bleed in", function()
    local picture = placed()
    assert.same({ 15, 18, 45, 28 }, extent(picture, hues.reddish))
    assert.same({ 80, 20, 100, 40 }, extent(picture, hues.greenish))
    assert.same({ 45, 90, 55, 110 }, extent(picture, hues.bluish))
    assert.equal(0, picture:find(function(r, g, b) return r + g + b ~= math.max(r, g, b) end).count)
  end)

  local tiled = studio:shot(function(world, show)
    for i = 0, 40 * 30 - 1 do
      local fields = { image = "quarters.png", regionX = 2, regionY = 2, width = 5, opacity = 0.5 }
      fields.filter = i < 600 and "pixel" or "smooth"
      show(fields, i % 40 * 5 - 20, math.floor(i / 40) * 5 - 10)
    end
    local camera = world:find("camera")
    camera.Camera2D.zoom, camera.Transform.x = 1.3, 80.5
  end)
  it("leaves neither gap nor overlap between neighbours, and draws them in one call", function()
    local picture, frame = tiled()
    assert.equal(160 * 120, picture:find(function(r, g) return r == 128 and g == 128 end).count)
    assert.equal(1, frame.drawCalls)
    assert.is_true(frame.drawn < 600)
  end)

  local striped = studio:shot(function(_, show)
    show({ image = "stripes.png", filter = "pixel", width = 16 * 2.5, height = 4, pivotX = 0 }, 10, 10)
    show({ image = "stripes.png", filter = "pixel", width = 16 * 3, height = 3, pivotX = 0 }, 10.3, 30.2)
    show({ image = "stripes.png", width = 16 * 8, height = 4, pivotX = 0 }, 10, 50)
    show({ image = "fine.png", width = 16, height = 4, pivotX = 0 }, 10, 70)
  end)
  it("keeps pixel art even at any scale and sharp at a whole one, and smooths the rest", function()
    local picture = striped()
    for stripe = 0, 7 do
      local light = 0
      for x = 0, 4 do
        light = light + picture:rgb(10 + 5 * stripe + x, 10) / 255
      end
      assert.near(2.5, light, 0.02)
    end
    for x = 0, 47 do
      assert.equal(x % 6 < 3 and 255 or 0, (picture:rgb(10 + x, 30)))
    end
    assert.near(255 * 7 / 16, picture:rgb(18, 50), 2)
    assert.near(255 / 4, picture:rgb(17, 70), 2)
  end)

  local blended = studio:shot(function(world, show)
    show({ color = "#ffffff", halfW = 80, halfH = 20 }, 80, 20)
    show({ image = "island.png", width = 40 }, 30, 20)
    show({ color = "#004000", halfW = 80, halfH = 20 }, 80, 80)
    local function white(x, fields)
      fields.image, fields.regionX, fields.regionY, fields.width = "quarters.png", 2, 2, 10
      show(fields, x, 80)
    end
    white(10, { color = "#ff8000" })
    white(30, { color = "#ff000080", opacity = 0.5 })
    white(50, { color = "#ff4000", blend = "add" })
    white(70, { colorKey = "#ffffff" })
    show({ color = "#ff0000", opacity = 0.25, halfW = 5, halfH = 5 }, 90, 80)
    show({ color = "#ff4000", blend = "add", halfW = 5, halfH = 5 }, 110, 80)
    for x, outline in pairs { [130] = true, [150] = false } do
      local collider = { halfW = 8, halfH = 8 }
      world:spawn {
        Transform = { x = x, y = 80 },
        Collider2D = collider,
        Renderable2D = { color = "#ff0000", outline = outline },
      }
    end
  end)
  it("tints, fades and adds images and shapes alike, with no dark fringe", function()
    local picture = blended()
    for x = 5, 55 do
      assert.is_true(picture:rgb(x, 20) >= 254)
    end
    for i, expected in ipairs { "#ff8000", "#403000", "#ff8000", "#004000", "#403000", "#ff8000" } do
      assert.equal(expected, picture:color(20 * i - 10, 80))
    end
    assert.same({ "#ad0000", "#ff0000" }, { picture:color(122, 80), picture:color(142, 80) })
  end)

  local multiplied = studio:shot(function(world, show)
    show({ color = "#80ff40", halfW = 80, halfH = 20 }, 80, 20)
    show({ color = "#ff8000", blend = "multiply", halfW = 5, halfH = 5 }, 10, 20)
    show({ color = "#ff8000", halfW = 5, halfH = 5 }, 30, 20)
    show({ color = "#000000", opacity = 0.5, blend = "multiply", halfW = 5, halfH = 5 }, 50, 20)
    show({ image = "quarters.png", width = 20, blend = "multiply" }, 80, 20)
    world:burst(110, 20, 1, { speed = 0, size = 10, shape = "square", color = "#00ffff", blend = "multiply" })
  end)
  it("multiplies what is behind, as far as the colour is opaque", function()
    local picture = multiplied()
    assert.same({ "#808000", "#ff8000" }, { picture:color(10, 20), picture:color(30, 20) })
    assert.near(128, select(2, picture:rgb(50, 20)), 1)
    assert.same({ "#800000", "#80ff40" }, { picture:color(72, 12), picture:color(88, 28) })
    assert.is_true(picture:rgb(110, 20) < 32 and select(2, picture:rgb(110, 20)) == 255)
  end)

  local ordered = studio:shot(function(_, show)
    show({ image = "quarters.png", regionW = 2, regionH = 2, width = 10, order = 1 }, 20, 20)
    show({ color = "#0000ff", halfW = 20, halfH = 20 }, 20, 20)
    show({ image = "quarters.png", regionX = 2, regionH = 2, width = 20 }, 20, 20)
    show({ image = "quarters.png", width = 100, visible = false }, 20, 20)
  end)
  it("draws sprites and shapes by order, then by creation", function()
    local picture = ordered()
    assert.same({ 15, 15, 25, 25 }, extent(picture, hues.reddish))
    assert.same({ 10, 10, 30, 30 }, extent(picture, hues.greenish))
    assert.same({ 0, 0, 40, 40 }, extent(picture, hues.bluish))
  end)

  local scrolled = studio:shot(function(world, show)
    world:find("camera").Transform.x = 4000080
    show({ color = "#808000", halfW = 5, halfH = 5, parallaxX = 0, parallaxY = 0 }, -70, 50)
    show({ color = "#008080", halfW = 5, halfH = 5, parallaxX = 0.5 }, 2000050, 110)
    show({ image = "quarters.png", repeatX = true, pivotX = 0 }, 0, 10)
    show({ image = "quarters.png", regionX = 2, repeatY = true, pivotY = 0 }, 4000151, 0)
  end)
  it("scrolls by its parallax, and repeats without end", function()
    local picture = scrolled()
    assert.same(
      { 5, 105, 15, 115 },
      extent(picture, function(r, g, b) return r == 128 and g == 128 and b == 0 end)
    )
    assert.same(
      { 85, 105, 95, 115 },
      extent(picture, function(r, g, b) return r == 0 and g == 128 and b == 128 end)
    )
    for x = 2, 146, 4 do
      assert.equal("rgbw", quarters(picture, x, 10))
    end
    assert.equal("#000000", picture:color(20, 12))
    assert.same(
      { "#00ff00", "#ffffff", "#000000" },
      { picture:color(150, 117), picture:color(150, 118), picture:color(149, 118) }
    )
  end)

  local animated = studio:shot(function(world, show)
    show({ width = 40 }, 40, 20):add("SpriteAnimator", { sheet = "sheet.json" })
    show({ width = 40, flipX = true, color = "#008000" }, 40, 80):add(
      "SpriteAnimator",
      { sheet = "sheet.json" }
    )
    world:step()
  end)
  it("puts a trimmed cel where it lay in its whole frame", function()
    local picture = animated()
    assert.same({ 50, 15, 60, 25 }, extent(picture, function(_, g) return g == 255 end))
    assert.same({ 20, 75, 30, 85 }, extent(picture, function(_, g) return g == 128 end))
  end)

  local broken = studio:shot(function(_, show)
    for y = 20, 60, 40 do
      show({ image = "absent.png", regionX = 500, regionW = 32, regionH = 16 }, 20, y)
      show({ image = "cut.png", width = 32, height = 16 }, 80, y)
      show({ image = "wide.png", width = 32, height = 16 }, 140, y)
    end
  end)
  it(
    "warns once of an image that is missing, broken or too large, and draws a placeholder of its size",
    function()
      assert.same(
        { 4, 12, 156, 68 },
        extent(broken(), function(r, g, b) return r > 200 and g < 20 and b > 200 end)
      )
      for _, name in ipairs { "absent%.png", "cut%.png", "wide%.png" } do
        assert.equal(1, select(2, studio.stderr:gsub('warning: [^\n]*"' .. name, "")), studio.stderr)
      end
    end
  )
end)
