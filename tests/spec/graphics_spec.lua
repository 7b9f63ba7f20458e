local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local extent = Studio.extent

describe("draw(g) in the player", function()
  local studio = Studio.new(function(box)
    Studio.paint(box, "flag.png", { "rrgg", "bbbb" })
    box:shell("cp /usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf mono.ttf")
  end)
  teardown(function() studio:remove() end)

  -- The area that a channel covers, with smooth edges counted by their share.
  local function area(picture, channel)
    local sum = 0
    picture:find(function(...) sum = sum + select(channel, ...) / 255 end)
    return sum
  end

  local filled = studio:shot(function()
    return function(g)
      g:rectangle(10, 10, 40, 30, { color = "#ff0000", radius = 10 })
      g:circle(110, 30, 20.5, "#00FF00")
      g:polygon({ 10, 60, 70, 60, 70, 110, 40, 80, 10, 110 }, "#0000ff")
    end
  end)
  it("fills rectangles, circles and concave polygons", function()
    local picture, frame = filled()
    assert.same({ 10, 10, 50, 40 }, extent(picture, hues.reddish))
    assert.near(40 * 30 - (4 - math.pi) * 100, area(picture, 1), 8)
    assert.near(math.pi * 20.5 ^ 2, area(picture, 2), 16)
    assert.near(60 * 50 - 30 * 30, area(picture, 3), 80)
    assert.equal("#000000", picture:color(40, 90))
    assert.equal(1, frame.drawCalls)
  end)

  local stroked = studio:shot(function()
    return function(g)
      g:rectangle(10, 10, 40, 30, { color = "#ff0000", stroke = 3 })
      g:circle(110, 30, 20, { color = "#00ff00", stroke = 4, opacity = 0.5 })
      g:line(10, 70, 40, 110, { color = "#0000ff", width = 4 })
      g:line(60, 70.5, 110, 70.5, { color = "#0000ff", width = 0.5 })
    end
  end)
  it("strokes them inside their edges, and draws lines", function()
    local picture = stroked()
    assert.same({ 10, 10, 50, 40 }, extent(picture, hues.reddish))
    assert.near(40 * 30 - 34 * 24, area(picture, 1), 1)
    assert.near(math.pi * (20 ^ 2 - 16 ^ 2) / 2, area(picture, 2), 4)
    assert.near(54 * 4 + 51 / 2, area(picture, 3), 4)
  end)

  local inWorld = studio:shot(function(world)
    local camera = world:find("camera")
    camera.Camera2D.zoom, camera.Transform.x = 2, 1000
    return function(g)
      g:space("world")
      g:rectangle(1000, 60, 10, 5, "#ff0000")
      g:line(970, 40, 980, 40, { color = "#00ff00", width = 2 })
      g:space("screen")
      g:rectangle(85, 0, 10, 120, { color = "#0000ff", blend = "add" })
    end
  end)
  it("draws in the world's units, and adds light", function()
    local picture = inWorld()
    assert.same({ 80, 60, 100, 70 }, extent(picture, function(r) return r > 127 end))
    assert.same({ 18, 18, 42, 22 }, extent(picture, hues.greenish))
    assert.equal("#ff00ff", picture:color(90, 65))
  end)

  local images = studio:shot(function()
    return function(g)
      g:image("flag.png", 10, 10, { scale = 5, filter = "pixel", flipX = true, regionH = 1 })
      g:image(
        "flag.png",
        100,
        60,
        { regionY = 1, width = 40, height = 6, rotation = math.pi / 2, pivotY = 0.5 }
      )
      return g:imageSize("flag.png")
    end
  end)
  it("draws images, flipped in place and turned about their pivots", function()
    local picture, frame = images()
    assert.same({ 10, 10, 20, 15 }, extent(picture, hues.greenish))
    assert.same({ 20, 10, 30, 15 }, extent(picture, hues.reddish))
    assert.same({ 97, 60, 103, 100 }, extent(picture, hues.bluish))
    assert.same({ 4, 2 }, frame.returned)
  end)

  local wrapped = studio:shot(function()
    return function(g)
      local style = { wrap = 100, align = "center", valign = "middle" }
      g:text("HHH HHH HHH HHHHHHHH", 80, 60, style)
      local width, height = g:measure("HHH HHH HHH HHHHHHHH", style)
      return width, height, g:measure("HHH HHH")
    end
  end)
  it("wraps text at spaces or else inside a word, and measures it", function()
    local picture, frame = wrapped()
    local width, height, lineWidth, lineHeight = unpack(frame.returned)
    assert.same({ lineWidth, 4 * lineHeight }, { width, height })
    local ink = picture:find(function(r) return r > 127 end)
    assert.near(width, ink.width, 5)
    -- A capital is 1493 of the 2048 units in the size.
    assert.near(3 * lineHeight + 20 * 1493 / 2048, ink.height, 2)
    assert.near(80, ink.x, 1)
    assert.near(60, ink.y, 1)
    assert.equal(1, frame.drawCalls)
  end)

  local edged = studio:shot(function()
    return function(g)
      g:text(
        "jH",
        40,
        20,
        { size = 56, color = "#ff0000", outline = "#00ff00", outlineWidth = 3, shadow = "#0000ff" }
      )
    end
  end)
  it("puts an even outline round text, and a shadow below it", function()
    local picture = edged()
    local letters, outline = extent(picture, hues.reddish), extent(picture, hues.greenish)
    for side, grown in ipairs { -3, -3, 3, 3 } do
      assert.near(letters[side] + grown, outline[side], 1)
    end
    assert.near(outline[4] + 4, extent(picture, hues.bluish)[4], 1)
  end)

  local fonts = studio:shot(function()
    return function(g)
      local function width(text, style) return (g:measure(text, style)) end
      return {
        plain = width("iiii"),
        bold = width("iiii", { bold = true }),
        mono = { width("iiii", { font = "mono.ttf" }), width("WÉ♥\255", { font = "mono.ttf" }) },
        kerned = width("AV") - width("A") - width("V"),
      }
    end
  end)
  it("uses a game's own font", function()
    local widths = select(2, fonts()).returned[1]
    assert.is_true(widths.bold > widths.plain and widths.kerned < 0)
    -- Each of its glyphs is 1233 of the 2048 units in its size.
    assert.same({ 4 * 20 * 1233 / 2048, 4 * 20 * 1233 / 2048 }, widths.mono)
  end)

  local extreme = studio:shot(function()
    return function(g)
      for _, n in ipairs { 0, 1e-300, 1e30, 1e308, -1e308 } do
        local style, size = { color = "#000000", stroke = math.abs(n) + 1e-300 }, math.abs(n) + 1e-300
        g:rectangle(-n, -n, n, 50, { color = "#000000", radius = size })
        g:circle(0, 0, n, style)
        g:line(-n, 0, n, n, { color = "#000000", width = size })
        g:polygon({ -n, 0, n, 9, 0, n, 3, 3 }, "#000000")
        g:image("flag.png", 9, 9, { color = "#000000", scale = n, rotation = n, regionW = size })
        g:text(
          "a b\240",
          9,
          9,
          { color = "#000000", size = size, wrap = size, outline = "#000000", outlineWidth = size }
        )
      end
      g:rectangle(10, 10, 5, 5)
    end
  end)
  it(
    "goes on drawing after the most extreme numbers",
    function() assert.same({ 10, 10, 15, 15 }, extent((extreme()))) end
  )

  local alone = studio:shot(function()
    return function(g)
      g:text("Before", 5, 5)
      g:text("After", 5, 60)
    end
  end)
  local crowded = studio:shot(function()
    return function(g)
      g:text("Before", 5, 5)
      -- More than the largest atlas holds.
      for size = 320, 380 do
        for letter in ("W@%Q"):gmatch(".") do
          g:text(letter, 0, 0, { size = size, color = "#000000", blend = "add" })
        end
      end
      g:text("W", 0, 0, { size = 1e9 })
      g:text("After", 5, 60)
    end
  end)
  it("keeps text whole while its atlas and its fonts are renewed", function()
    local picture, frame = crowded()
    assert.is_true(frame.drawCalls > 1)
    assert.is_true(alone().bytes == picture.bytes)
  end)
end)

describe("draw(g) with no window", function()
  after_each(scratch.clean)

  local function worldThatDraws(...)
    local folder = scratch.folder()
    local root = folder .. "/game"
    scratch.write(folder, "outside", "")
    scratch.write(folder, "game/inside", "")
    local world = tumble.world { root = root }
    for i, body in ipairs { ... } do
      scratch.write(root, i .. ".lua", "return { draw = function(self, g)\n" .. body .. "\nend }")
      world:spawn { Transform = { x = 7 }, Script = { path = i .. ".lua" } }
    end
    world:step()
    return world
  end

  it("lists the calls, each behaviour starting in screen space", function()
    local world = worldThatDraws(
      [[g:text(12, g.width, 2, { size = 24 })
        g:space("world")
        g:circle(g:position(self.entity), 2, 3, "#ff0000")
        g:polygon { { 0, 0 }, { 1, 0 }, { 0, 1 } }]],
      [[g:rectangle(0, 0, g:measure("éé\nab c", { size = 100 }))]]
    )
    local drawn = world:draw()
    assert.same({ kind = "text", space = "screen", text = "12", x = 960, y = 2, size = 24 }, drawn[1])
    assert.same({ kind = "circle", space = "world", x = 7, y = 2, radius = 3, color = "#ff0000" }, drawn[2])
    assert.same({ 0, 0, 1, 0, 0, 1 }, drawn[3].points)
    assert.equal("screen", drawn[4].space)
    -- From the font's own tables, in which its size is 2048.
    assert.near(100 * (1255 + 1300 + 651 + 1126) / 2048, drawn[4].width, 1e-9)
    assert.near(2 * 100 * (1901 + 483) / 2048, drawn[4].height, 1e-9)
  end)

  it("measures at least a letter to a line, as a window does", function()
    local drawn = worldThatDraws('g:rectangle(0, 0, g:measure("abcd", { size = 100, wrap = 1e-320 }))'):draw()
    assert.near(4 * 100 * (1901 + 483) / 2048, drawn[1].height, 1e-9)
  end)

  it("lists what is in force at each call, and those with a drawOrder first", function()
    local world = worldThatDraws(
      'g:translate(1, 2) g:clip(0, 0, 5, 6) g:shader("inside", { a = 1 }) g:circle(0, 0, 1) g:canvas("a", 1, 1) g:circle(0, 0, 2)',
      "g:circle(0, 0, 3) self.drawOrder = 4"
    )
    world:draw()
    local drawn = world:draw()
    assert.same({ kind = "circle", space = "world", x = 0, y = 0, radius = 3, order = 4 }, drawn[1])
    assert.same(
      { { 1, 0, 0, 1, 1, 2 }, { 0, 0, 5, 6 }, "inside", { a = 1 } },
      { drawn[2].transform, drawn[2].clip, drawn[2].shader, drawn[2].uniforms }
    )
    assert.same({ kind = "circle", space = "screen", x = 0, y = 0, radius = 2, canvas = "a" }, drawn[3])
    assert.equal(3, #drawn)
  end)

  for call, message in pairs {
    ["g.line(0, 0, 1, 1)"] = "write :line(...) with a colon, not a dot",
    ["g:circle(0, 0 / 0, 1)"] = "g:circle: x, y and radius must be finite numbers",
    ["g:rectangle(0, 0, 1, 1, { radus = 2 })"] = 'g:rectangle: no option "radus" (did you mean "radius"?)',
    ['g:rectangle(0, 0, 1, 1, "rde")'] = 'g:rectangle: color must be a colour, such as "orange"',
    ['g:text("", 0, 0, { valign = "center" })'] = 'g:text: valign must be "top", "middle" or "bottom", not center',
    ["g:text(nil, 0, 0)"] = "g:text: the text must be a string, a number or a list of spans, not nil",
    ["g:polygon { 0, 0, 1, 1 }"] = "g:polygon: it takes three or more points",
    ["g:polygon { { 0, 0 }, { 1 }, { 2, 2 } }"] = "g:polygon: point 2 must be two finite numbers",
    ['g:image("../outside", 0, 0)'] = "g:image: ",
    ['g:text("", 0, 0, { font = "../outside" })'] = "g:text: ",
    ["g:pop()"] = "g:pop: there is no g:push to undo",
    ["while true do g:push() end"] = "g:push: over 255 deep",
    ["while true do g:scale(10) end"] = "g:scale: the transform has grown past 1e15",
    ["g:order(1)"] = "g:order: this draws over the world",
    ["g:clear()"] = "g:clear: it empties a canvas",
    ['g:canvas("a", 0.5, 1)'] = "g:canvas: width and height must be whole numbers",
    ['for i = 1, 3 do g:canvas("a" .. i, 8192, 8192) end'] = "g:canvas: there may be 1024 canvases",
    ['g:canvas("a", 1, 1) g:image("canvas:a", 0, 0)'] = 'g:image: "canvas:a" cannot be drawn on itself',
    ['g:shader("../outside")'] = "g:shader: ",
    ['g:shader("inside", { f = print })'] = "g:shader: uniforms: f: must be data",
    ['g:space("window")'] = 'g:space: it is "screen" or "world", not window',
  } do
    it("refuses " .. call, function()
      local world = worldThatDraws(call)
      assert.matches("1.lua:2: " .. message, select(2, pcall(world.draw, world)), 1, true)
    end)
  end
end)
