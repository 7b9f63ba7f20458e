local Sandbox = require "tests.spec.support.sandbox"
local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"
local tumble = require "tumble"

local extent = Studio.extent

local SHADERS = {
  uv = "vec4 effect(vec4 color, vec2 uv) { return vec4(step(0.5, uv), 1, 1); }",
  fill = "\239\187\191// é\r\nuniform vec4 ink = vec4(0, 0, 1, 1);\r\nuniform float unused;\r\n"
    .. "vec4 effect(vec4 color, vec2 uv) { return ink * vec4(1, 1, 1, color.a); }",
  mirror = "vec4 effect(vec4 color, vec2 uv) { return picture(vec2(1.0 - uv.x, uv.y)); }",
  cycle = "vec4 effect(vec4 color, vec2 uv) { return color.brga; }",
  kinds = [[uniform float time; uniform vec2 size; uniform int count; uniform bool isOn; uniform mat2 turn;
    uniform vec3 inks[2]; uniform sampler2D sheet;
    vec4 effect(vec4 color, vec2 uv) {
      if (uv.x < 0.25) return vec4(time, size / 255.0, 1);
      if (uv.x < 0.5) return vec4(float(count) / 255.0, isOn, (turn * vec2(0, 1)).x, 1);
      return uv.x < 0.75 ? vec4(inks[0] + inks[1], 1) : texture(sheet, vec2(0.75, 0.25));
    }]],
  broken = "uniform float a;\n\nvec4 effect(vec4 color, vec2 uv) {\n  return colour;\n}\n",
  unclosed = "vec4 effect(vec4 color, vec2 uv) {\n  return color;\n",
  empty = "",
  versioned = "#version 330\nvec4 effect(vec4 color, vec2 uv) { return color; }",
}

local function writeShaders(box)
  for name, text in pairs(SHADERS) do
    box:write(name .. ".glsl", text)
  end
end

local function count(picture, hue) return picture:find(hue).count end

describe("in the player,", function()
  local studio = Studio.new(function(box)
    Studio.paint(box, "flag.png", { "rg", "bb" })
    Studio.paint(box, "sheet.png", { "gg..rr", "gg.brr", "gg..rr" })
    Studio.paint(box, "dot.png", { "...", ".r.", "..." })
    writeShaders(box)
  end)
  teardown(function() studio:remove() end)

  local flashed = studio:shot(function(_, show)
    show({ image = "dot.png", width = 30, filter = "pixel" }, 20, 20):add("Effect2D", { flash = 1 })
    show({ halfW = 10, halfH = 10, color = "red" }, 60, 20):add(
      "Effect2D",
      { flash = 0.5, flashColor = "blue" }
    )
    show({ halfW = 10, halfH = 10, color = "red", opacity = 0.5 }, 100, 20):add("Effect2D", { flash = 1 })
  end)
  it("a flash replaces colours, and leaves alpha alone", function()
    local picture = flashed()
    assert.same({ 15, 15, 25, 25 }, extent(picture, function(_, g) return g == 255 end))
    assert.near(128, picture:rgb(60, 20), 1)
    assert.near(128, select(3, picture:rgb(60, 20)), 1)
    assert.equal("#808080", picture:color(100, 20))
  end)

  local resting = studio:shot(function(_, show)
    for i = 1, 5 do
      show({ image = "flag.png" }, 10 * i, 20):add("Effect2D", { flashColor = "red" })
    end
  end)
  it("an effect at rest costs no draw call", function() assert.equal(1, select(2, resting()).drawCalls) end)

  local outlined = studio:shot(function(_, show)
    local cell = { image = "sheet.png", regionX = 2, regionW = 2, filter = "pixel" }
    show(cell, 30, 30, { sx = 8, sy = 8 }):add("Effect2D", { outline = "white" })
    show({ shape = "circle", radius = 15, color = "red" }, 100, 60):add(
      "Effect2D",
      { outline = "lime", outlineWidth = 5 }
    )
    show({ image = "flag.png", width = 20 }, -11, 100):add(
      "Effect2D",
      { outline = "yellow", outlineWidth = 12 }
    )
  end)
  it(
    "an outline goes round what is not clear, even out of sight, and takes nothing from the rest of a sheet",
    function()
      local picture = outlined()
      local function isWhite(r, g, b) return r + g + b == 765 end
      assert.same({ 22, 18, 46, 42 }, extent(picture, isWhite))
      assert.equal(8 * 64, count(picture, isWhite))
      assert.near(
        math.pi * (20 ^ 2 - 15 ^ 2),
        count(picture, function(r, g) return r < 128 and g > 128 end),
        20
      )
      assert.equal("#ffff00", picture:color(8, 100))
    end
  )

  local dissolved = studio:shot(function(_, show)
    for i, color in ipairs { "red", "lime", "blue", "white" } do
      show({ halfW = 20, halfH = 60, color = color }, 40 * i - 20, 60):add(
        "Effect2D",
        { dissolve = i / 4, dissolveSize = 2 }
      )
    end
  end)
  it("a dissolve takes away about its share", function()
    local picture = dissolved()
    for i, hue in ipairs { hues.reddish, hues.greenish, hues.bluish } do
      assert.near(1 - i / 4, count(picture, hue) / 4800, 0.05)
    end
    assert.is_true(extent(picture)[3] <= 120)
  end)

  local placed = studio:shot(function(_, show)
    show({ image = "sheet.png", regionX = 2, regionW = 2, width = 20, height = 20, flipX = true }, 20, 20):add(
      "Effect2D",
      { shader = "uv.glsl" }
    )
    show({ shape = "circle", radius = 20 }, 80, 60, { rz = math.pi / 2 }):add(
      "Effect2D",
      { shader = "uv.glsl" }
    )
    show({ image = "flag.png", width = 20, filter = "pixel", color = "#ff0" }, 140, 20):add(
      "Effect2D",
      { shader = "mirror.glsl" }
    )
  end)
  it("uv spans a sprite or a shape in its own axes", function()
    local picture, frame = placed()
    assert.is_nil(frame.shaderFault)
    assert.same({ "#ff00ff", "#00ffff" }, { picture:color(15, 15), picture:color(25, 25) })
    assert.same(
      { "#0000ff", "#ff00ff", "#00ffff" },
      { picture:color(85, 55), picture:color(85, 65), picture:color(75, 55) }
    )
    assert.near(400 + 400 * math.pi, count(picture, function(_, _, b) return b > 127 end), 15)
    assert.same({ "#00ff00", "#ff0000" }, { picture:color(135, 15), picture:color(145, 15) })
  end)

  local scoped = studio:shot(function()
    return function(g)
      g:shader("fill.glsl", { ink = "red", unused = 1 })
      g:rectangle(0, 0, 10, 10)
      g:push()
      g:shader("fill.glsl")
      g:clip(0, 0, 25, 120)
      g:image("flag.png", 20, 0, { width = 10 })
      g:pop()
      g:line(45, 5, 55, 5, { width = 10, opacity = 0.5 })
      g:shader("fill.glsl", { ink = { 0, 1, 0 } })
      g:text("HH", 0, 40, { size = 40, rotation = 0.3 })
      g:shader()
      g:rectangle(70, 0, 10, 10)
      g:text("HH", 90, 40, { size = 40, rotation = 0.3, color = "lime" })
    end
  end)
  it("g:shader lasts until pop, and no value is left over from another use", function()
    local picture = scoped()
    assert.same(
      { "#ff0000", "#800000", "#ffffff" },
      { picture:color(5, 5), picture:color(50, 5), picture:color(75, 5) }
    )
    assert.same({ 20, 0, 25, 10 }, extent(picture, hues.bluish))
    assert.is_true(count(picture, hues.greenish) > 500)
    for pixel = 0, 70 * 80 - 1 do
      local x, y = pixel % 70, 40 + pixel / 70
      assert.near(select(2, picture:rgb(x + 90, y)), select(2, picture:rgb(x, y)), 2)
    end
  end)

  local typed = studio:shot(function(world)
    world:step(30)
    return function(g)
      g:shader("kinds.glsl", {
        count = 7,
        isOn = true,
        turn = { { 0, 0 }, { 1, 0 } },
        inks = { "#100", { 0, 0, 1 } },
        sheet = "flag.png",
      })
      g:rectangle(0, 0, 160, 50)
    end
  end)
  it("uniforms of each type get their values", function()
    local picture = typed()
    assert.near(127.5, picture:rgb(20, 20), 0.6)
    assert.equal("a032", picture:color(20, 20):sub(4))
    assert.same(
      { "#07ffff", "#1100ff", "#00ff00" },
      { picture:color(60, 20), picture:color(100, 20), picture:color(140, 20) }
    )
  end)

  local screened = studio:shot(function(world, show)
    show({ halfW = 10, halfH = 10, color = "red" }, 20, 20)
    world:spawn { ScreenShader = { shader = "cycle.glsl", order = 1 } }
    world:spawn { ScreenShader = { shader = "mirror.glsl", coversHud = true } }
    world:spawn { ScreenShader = { shader = "fill.glsl", enabled = false } }
    return function(g) g:rectangle(0, 100, 10, 20, "red") end
  end)
  local chained = studio:shot(function(world)
    world:spawn { ScreenShader = { shader = "cycle.glsl", order = 1 } }
    world:spawn { ScreenShader = { shader = "fill.glsl" } }
  end)
  it("screen shaders run by order, before the HUD or over it", function()
    assert.same({ 130, 10, 150, 30 }, extent(screened(), hues.greenish))
    assert.same({ 150, 100, 160, 120 }, extent(screened(), hues.reddish))
    assert.equal(160 * 120, count(chained(), hues.reddish))
  end)

  local refused = studio:shot(function(_, show)
    show({ color = "red" }, 80, 60):add("Effect2D", { shader = "broken.glsl" })
    return function(g)
      local faults = {}
      for i, use in ipairs {
        { "broken" },
        { "unclosed" },
        { "empty" },
        { "versioned" },
        { "absent" },
        { "fill", { imk = 1 } },
        { "fill", { ink = { 1, 2 } } },
        { "kinds", { count = "red" } },
        { "kinds", { sheet = 3 } },
      } do
        faults[i] = select(2, pcall(g.shader, g, use[1] .. ".glsl", use[2]))
      end
      return unpack(faults)
    end
  end)
  it("a fault gives its file and line, and the thing is drawn plain", function()
    local picture, frame = refused()
    assert.equal("#ff0000", picture:color(80, 60))
    for i, part in ipairs {
      "broken.glsl:4: `colour' undeclared",
      "unclosed.glsl:2: syntax error",
      "empty.glsl:1: it must define vec4 effect(vec4 color, vec2 uv)",
      "leave out #version",
      "absent.glsl",
      'fill.glsl:2: no uniform "imk" (did you mean "ink"?)',
      'fill.glsl:2: the uniform "ink" is a vec4, so its value must be a colour, or a list of 4 numbers',
      'kinds.glsl:1: the uniform "count" is',
      'kinds.glsl:2: the uniform "sheet" is a sampler2D',
    } do
      assert.matches(part, frame.returned[i], 1, true)
    end
  end)
end)

describe("a game's shaders", function()
  local box
  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  it("are compiled by tumble check, and fail a run", function()
    box:write("broken.glsl", SHADERS.broken)
    box:write("fill.glsl", SHADERS.fill)
    box:game {
      {
        id = "a",
        Renderable2D = { color = "red" },
        Effect2D = { shader = "fill.glsl", uniforms = { imk = 1 } },
      },
    }
    local result = box:shell('"$TUMBLE" check . 2>&1')
    assert.equal(1, result.status)
    assert.matches("broken.glsl:4: ", result.stdout, 1, true)
    assert.matches(
      'fill.glsl:2: no uniform "imk" (did you mean "ink"?); used by entity "a"',
      result.stdout,
      1,
      true
    )
    result = box:run(". --screenshot a.png")
    assert.equal(1, result.status)
    assert.matches("fill.glsl:2: no uniform", result.stderr, 1, true)
  end)

  it("reload, and a broken one leaves the last version running", function()
    box:write("a.glsl", SHADERS.broken)
    box:write("good.txt", SHADERS.fill)
    box:write("bad.txt", SHADERS.unclosed)
    box:write("next.txt", (SHADERS.fill:gsub("0, 0, 1, 1", "0, 1, 0, 1")))
    box:game { { ScreenShader = { shader = "a.glsl" } } }
    box:write(
      "play.lua",
      [[
      local world = require("tumble").load(".")
      local player = assert(require("tumble.player.window").open(world, true))
      local playback = require("tumble.player.playback").new(world, player, print)
      for i, file in ipairs { "good", "bad", "next" } do
        playback:draw()
        assert(os.rename(file .. ".txt", "a.glsl"))
        playback:followFiles(i)
        playback:draw()
        print(file, playback.fault)
        player:screenshot(file .. ".png")
      end
      player:close()]]
    )
    local result = box:shell('timeout 60 "$TUMBLE" lua play.lua')
    assert.equal(0, result.status, result.stderr)
    assert.matches("^a.glsl:4: [^\n]*\ngood\tnil\na.glsl:2: [^\n]*\nbad\tnil\nnext\tnil\n$", result.stdout)
    for file, color in pairs { good = "#0000ff", bad = "#0000ff", next = "#00ff00" } do
      assert.equal(color, box:picture(file .. ".png"):color(5, 5))
    end
  end)

  it("keep their uniforms and effects through a snapshot and a saved game, with no window", function()
    box:write("fill.glsl", SHADERS.fill)
    box:game {
      { id = "a", Effect2D = { shader = "fill.glsl", uniforms = { ink = { 1, 0, 0 } }, flash = 0.25 } },
    }
    local world = tumble.load(box.folder)
    world:step()
    world.saves:write("one")
    local snapshot = world:snapshot()
    for _, goBack in ipairs { function() world:restore(snapshot) end, function() world.saves:read("one") end } do
      world:find("a").Effect2D.uniforms, world:find("a").Effect2D.flash = { ink = "blue" }, 7
      goBack()
      world:step()
      local effect = world:find("a").Effect2D
      assert.same(
        { "fill.glsl", { ink = { 1, 0, 0 } }, 0.25 },
        { effect.shader, effect.uniforms, effect.flash }
      )
    end
  end)
end)
