local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"

local extent = Studio.extent

describe("in the player,", function()
  local studio = Studio.new(function(box)
    Studio.paint(box, "frame.png", { "rrggrr", "rrggrr", "bbwwbb", "bbwwbb", "rrggrr", "rrggrr" })
    Studio.paint(box, "flag.png", { "rg", "bb" })
    box:write(
      "rope.lua",
      [[return { drawOrder = 1, draw = function(self, g)
      local style = { color = "lime" }
      g:push()
      g:clip(1000, 0, 100, 60)
      g:rectangle(1000, 50, 160, 20, style)
      g:pop()
      style.color = "white"
      g:order(-1)
      g:polygon({ 1000, 70, 1160, 70, 1160, 80, 1000, 80 }, style)
      g:text("HHHHHHHH", 1000, 25, { color = "yellow", bold = true })
    end }]]
    )
    box:write(
      "painter.lua",
      [[return { drawOrder = 0, draw = function(self, g)
      g:canvas("paint", 200, 100)
      g:clear("blue")
      g:rectangle(100, 0, 100, 50, "red")
    end }]]
    )
  end)
  teardown(function() studio:remove() end)

  local function count(picture, hue) return picture:find(hue).count end

  local stacked = studio:shot(function()
    return function(g)
      g:translate(80, 20)
      g:push()
      g:rotate(math.pi / 2)
      g:scale(2, 3)
      g:translate(5, 0)
      g:rectangle(0, 0, 10, 10, "red")
      g:image("flag.png", 20, 0, { width = 10, filter = "pixel" })
      g:space("world")
      g:pop()
      g:scale(-2, 1)
      g:circle(-20, 0, 10, "white")
    end
  end)
  it("transforms apply in turn, and pop undoes them", function()
    local picture = stacked()
    assert.same(
      { "#ff0000", "#00ff00", "#0000ff" },
      { picture:color(72, 75), picture:color(72, 85), picture:color(55, 75) }
    )
    assert.same({ 50, 30, 80, 80 }, extent(picture, hues.reddish))
    assert.same({ 100, 10, 140, 30 }, extent(picture, function(r, g) return r > 60 and g > 60 end))
  end)

  local clipped = studio:shot(function()
    return function(g)
      g:push()
      g:clip(10, 10, 50, 40)
      g:push()
      g:translate(30, 0)
      g:clip(0, 20, 100, 100)
      g:rectangle(-99, -99, 999, 999, "red")
      g:pop()
      g:text(
        "HHHHHHHH",
        0,
        2,
        { color = "lime", outline = "lime", outlineWidth = 3, opacity = 0.9, size = 14 }
      )
      g:clip(0, 0, -5, 999)
      g:rectangle(0, 0, 160, 120, "white")
      g:pop()
      g:rectangle(100, 100, 10, 10, "blue")
    end
  end)
  it("clips nest, follow the transform, and cut text", function()
    local picture = clipped()
    assert.same({ 30, 20, 60, 50 }, extent(picture, hues.reddish))
    assert.equal(900, count(picture, hues.reddish))
    assert.same({ 10, 10, 60 }, { unpack(extent(picture, hues.greenish), 1, 3) })
    assert.equal(100, count(picture, hues.bluish))
  end)

  local turned = studio:shot(function()
    return function(g)
      g:translate(80, 60)
      for _, angle in ipairs { 0.5, 0, 0, 0.9 } do
        g:rotate(angle)
        g:clip(-40, -20, 80, 40)
      end
      g:rectangle(-99, -99, 999, 999, "red")
    end
  end)
  it("turned clips cut exactly", function()
    local picture, wrong = turned(), 0
    for y = 0, 119 do
      for x = 0, 159 do
        local dx, dy, depth = x + 0.5 - 80, y + 0.5 - 60, math.huge
        for _, angle in ipairs { 0.5, 1.4 } do
          local cosine, sine = math.cos(angle), math.sin(angle)
          depth =
            math.min(depth, 40 - math.abs(dx * cosine + dy * sine), 20 - math.abs(dy * cosine - dx * sine))
        end
        if math.abs(depth) > 0.05 and (depth > 0) ~= (picture:rgb(x, y) == 255) then wrong = wrong + 1 end
      end
    end
    assert.equal(0, wrong)
  end)

  local sliced = studio:shot(function(_, show)
    show({ image = "frame.png", width = 61, height = 30, filter = "pixel" }, 40, 30):add(
      "NineSlice",
      { left = 2, top = 2, right = 2, bottom = 2, scale = 3 }
    )
    return function(g)
      g:image("frame.png", 90.3, 10, { width = 50, height = 40, slice = { 2, 2, 2, 2 } })
      g:image("frame.png", 10, 80, { width = 8, height = 30, slice = 2, sliceScale = 5 })
    end
  end)
  it("nine-slices keep their corners, and shrink those that do not fit", function()
    local picture = sliced()
    assert.equal(4 * 36 + 4 * 4 + 4 * 4 * 10, count(picture, hues.reddish))
    assert.equal(49 * 18 + 46 * 36, count(picture, function(r, g, b) return r + g + b == 765 end))
    assert.equal(61 * 30 + 50 * 40 + 8 * 30, count(picture, function(r, g, b) return r + g + b >= 255 end))
  end)

  local ordered = studio:shot(function(world, show)
    world:find("camera").Transform.x = 1080
    show({ halfW = 10, halfH = 50, color = "red", order = 1 }, 1030, 60)
    show({ halfW = 10, halfH = 50, color = "blue", order = 2 }, 1070, 60)
    world:spawn { Script = { path = "rope.lua" } }
    world:step()
  end)
  it("a behaviour with a drawOrder draws among the sprites", function()
    local picture = ordered()
    assert.same({ "#00ff00", "#0000ff" }, { picture:color(30, 55), picture:color(70, 55) })
    assert.same({ 0, 50, 100, 60 }, extent(picture, function(r, g) return r == 0 and g == 255 end))
    assert.same({ "#ffffff", "#ff0000" }, { picture:color(10, 75), picture:color(30, 75) })
    assert.is_true(count(picture, function(r, g, b) return r == 255 and g == 255 and b == 0 end) > 50)
    for x = 20, 39 do
      assert.equal("#ff0000", picture:color(x, 36))
    end
  end)

  local split = studio:shot(function(world, show)
    world:find("camera"):destroy()
    for i = 0, 1 do
      world:spawn { Transform = { x = 1080, y = 60 }, Camera2D = { viewportX = i / 2, viewportW = 0.5 } }
    end
    show({ halfW = 5, halfH = 5, color = "red", order = 2 }, 1080, 100):add(
      "Effect2D",
      { outline = "blue", outlineWidth = 3 }
    )
    world:spawn { Script = { path = "rope.lua" } }
    world:step()
  end)
  it("each camera shows that, clipped, and effects", function()
    local picture = split()
    assert.equal(2 * 60 * 10, count(picture, function(r, g) return r == 0 and g == 255 end))
    assert.same({ 32, 92, 128, 108 }, extent(picture, hues.bluish))
  end)

  local painted = studio:shot(function()
    return function(g)
      g:translate(100, 0)
      g:clip(0, 0, 60, 120)
      g:push()
      local first = g:canvas("outer", 20, 10)
      g:clip(0, 0, 20, 8)
      g:rectangle(0, 0, 10, 99, "red")
      g:push()
      g:canvas("inner", 4, 4)
      g:clear("#00ff0080")
      g:pop()
      g:image("canvas:inner", 12, 0)
      g:polygon({ 16, 4, 20, 4, 20, 8, 16, 8 }, { color = "white", stroke = 2, opacity = 0.5 })
      g:pop()
      g:rectangle(0, 0, 60, 120, "blue")
      g:image("canvas:outer", 0, 10, { scale = 2, filter = "pixel" })
      g:image("canvas:never", 0, 50, { width = 20 })
      g:push()
      local second = g:canvas("outer", 20, 10)
      g:pop()
      return first, second, g:imageSize("canvas:outer")
    end
  end)
  it("canvases nest, keep their alpha, and have their own transform and clip", function()
    local picture, frame = painted()
    assert.same({ true, false, 20, 10 }, frame.returned)
    assert.same({ 100, 10, 120, 26 }, extent(picture, hues.reddish))
    assert.same(
      { "#00807f", "#8080ff", "#0000ff" },
      { picture:color(126, 12), picture:color(133, 21), picture:color(110, 60) }
    )
  end)

  local onSprite = studio:shot(function(world, show)
    show({ image = "canvas:paint", width = 80, height = 40 }, 80, 60)
    world:spawn { Script = { path = "painter.lua" } }
    world:step()
    return function(g)
      local answers = {}
      local function ask()
        world:draw(g)
        answers[#answers + 1] = g:canvas("kept", 4, 4)
      end
      ask()
      local snapshot = world:snapshot()
      world:step()
      world:predict(function() world:step(2) end)
      ask()
      world:restore(snapshot)
      ask()
      world.saves:write("one")
      ask()
      world.saves:read("one")
      world:step()
      ask()
      return unpack(answers)
    end
  end)
  it("a canvas shows on a sprite, and is wiped when the game's state jumps", function()
    local picture, frame = onSprite()
    assert.same({ 80, 40, 120, 60 }, extent(picture, hues.reddish))
    assert.same({ 40, 40, 120, 80 }, extent(picture))
    assert.same({ true, false, true, false, true }, frame.returned)
  end)
end)
