local Live = require "tests.spec.support.live"
local Studio = require "tests.spec.support.studio"
local hues = require "tests.spec.support.hues"
local scratch = require "tests.spec.support.scratch"
local text = require "tumble.player.text"
local tumble = require "tumble"

local extent = Studio.extent
local DEJAVU = require("tumble.build").dejavu

local PIXEL_FONT = [[
info face="Tiny size=9" size=-4
common lineHeight=4 base=3
page id=0 file="tiny page.png"
char id=76 x=0 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=4 page=0
char id=46 x=2 y=0 width=1 height=1 xoffset=0 yoffset=2 xadvance=2 page=0
kerning first=76 second=46 amount=-1
]]

local function addFonts(box)
  Studio.paint(box, "page.png", { "w.w", "w..", "ww." })
  box:write("tiny page.png", box:read("page.png"))
  box:write("tiny.fnt", PIXEL_FONT)
  box:write("mono.ttf", scratch.read(DEJAVU .. "/DejaVuSansMono.ttf"))
end

describe("text with no window", function()
  local game, world
  before_each(function()
    game, world = Live.new({}, {})
    addFonts(game)
  end)
  after_each(function() game:remove() end)

  local function measure(content, style) return text.measure(world, "measure", content, style or {}) end

  -- A field of each glyph, by lines.
  local function glyphs(content, style, field)
    local _, _, layout = text.set(world, "set", content, style)
    local lines, pen = {}, math.huge
    for i = 0, layout.glyph_count - 1 do
      if layout.glyphs[i].pen < pen then lines[#lines + 1] = {} end
      table.insert(lines[#lines], layout.glyphs[i][field])
      pen = layout.glyphs[i].pen + layout.glyphs[i].advance / 2
    end
    return lines
  end

  it("has ligatures, accents, and letters that join even across a colour", function()
    assert.same({ { 0 } }, glyphs("fi", {}, "character"))
    assert.same({ { 0, 1 } }, glyphs("fi", { ligatures = false }, "character"))
    assert.same(glyphs("é", {}, "id"), glyphs("e\204\129", {}, "id"))
    local joined = glyphs("ببب", {}, "id")[1]
    assert.is_true(joined[1] ~= joined[2] and joined[2] ~= joined[3] and joined[1] ~= joined[3])
    assert.same(joined, glyphs({ "ب", { "ب", color = "red" }, "ب" }, {}, "id")[1])
  end)

  it("orders each line by Unicode's rules for two directions", function()
    assert.same({ { 0, 1, 5, 6, 4, 3, 2, 7, 8 } }, glyphs("a אב 12 b", {}, "character"))
    assert.same({ { 1, 0 }, { 4, 3 } }, glyphs("אב גד", { wrap = 30 }, "character"))
  end)

  it("breaks after a hyphen, and never at a space that forbids it", function()
    local style = { font = "mono.ttf", wrap = 5 * 20 * 1233 / 2048 }
    assert.same({ { 0, 1, 2 }, { 3, 4, 5 } }, glyphs("ab-cde", style, "character"))
    assert.same({ { 0 }, { 2, 3, 4, 5 } }, glyphs("a b\194\160cd", style, "character"))
  end)

  it("wraps random text within its width, and loses no letter", function()
    local pieces = { "a", "W", "fi", " ", " ", "-", "ש", "ب", "\n", "e\204\129", "\255", "7" }
    for _ = 1, 200 do
      local words, wrap = {}, math.random(45, 200)
      for i = 1, math.random(40) do
        words[i] = pieces[math.random(#pieces)]
      end
      local content, seen = table.concat(words), {}
      -- A joined letter takes a wider form at the end of a line.
      assert.is_true(measure(content, { wrap = wrap }) <= wrap + (content:find("ب") and 15 or 1e-6), content)
      for _, line in ipairs(glyphs(content, { wrap = wrap, ligatures = false }, "byte")) do
        for _, byte in ipairs(line) do
          seen[byte + 1] = true
        end
      end
      for at in content:gmatch("()[aWfi7\215\216\255]") do
        assert.is_true(seen[at], content)
      end
    end
  end)

  it("takes each character from the first font that has it, and the line from the first of all", function()
    local width, height, count =
      measure("Lxש", { font = { "tiny.fnt", "mono.ttf" }, size = 400, filter = "smooth" })
    assert.near(400 + 400 * 1233 / 2048 + measure("ש", { size = 400 }), width, 1e-9)
    assert.same({ 400, 3 }, { height, count })
    assert.same({ 4 - 1 + 2, 12, 4 }, { measure("L.\nL", { font = "tiny.fnt", lineHeight = 1.5 }) })
  end)

  it("warns once of a glyph that no font has", function()
    scratch.quietly(finally)
    local label = world.ui:add("日 \226\128\141\194\160")
    for _, words in ipairs { label.text, "日日", "a日" } do
      label.text = words
      world:draw()
    end
    assert.equal(1, #world:events("warning"))
    assert.matches("no glyph for U+65E5, so", world:events("warning")[1].message, 1, true)
  end)

  it("is never markup", function()
    for _, name in ipairs { "<b>x</b>", "[color=red]x", "{1}%s\\n", "&amp;", "a\0b" } do
      local _, _, count = measure { { name, bold = true } }
      assert.equal(#name, count)
      assert.equal(measure(name, { bold = true }), (measure { { text = name, bold = true } }))
    end
  end)

  it("names the file and the line of a fault in a font", function()
    for message, change in pairs {
      ["bad.fnt:4: char needs xadvance="] = { "xadvance=4", "xadvance=wide" },
      ["bad.fnt:5: char needs page="] = { "xadvance=2 page=0", "xadvance=2 page=1" },
      ["bad.fnt:3: "] = { "tiny page", "gone" },
      ["bad.fnt:1: this is a BMFont in XML"] = { "^", "<?xml?>\n" },
    } do
      game:write("bad.fnt", (PIXEL_FONT:gsub(unpack(change))))
      scratch.fails(function() measure("L", { font = "bad.fnt" }) end, "text_spec.lua:", message)
    end
    game:write("bad.ttf", game:read("mono.ttf"):sub(1, 2000))
    scratch.fails(function() measure("L", { font = "bad.ttf" }) end, "text_spec.lua:", '"bad.ttf" is damaged')
  end)

  it("follows a font's file, and keeps the old font while it is broken", function()
    local label = world.ui:add { type = "label", text = "LL", font = "tiny.fnt", size = 4 }
    assert.equal(8, (select(3, label:bounds())))
    game:edit("tiny.fnt", "xadvance=4", "xadvance=6")
    game:spoil("tiny.fnt", "common lineHeight=0", "tiny.fnt:1: common needs lineHeight=")
    assert.equal(12, (select(3, label:bounds())))
  end)

  it("draws 30 of a pile of accents, and what follows it", function()
    local _, _, layout = text.set(world, "set", "x" .. ("\204\129"):rep(50000) .. "y", {})
    assert.equal(1 + 30 + 1, layout.glyph_count)
  end)

  it("sets a long text that has no space to break at", function()
    local _, height, count = measure(("א("):rep(10000) .. ("w"):rep(30000), { wrap = 300 })
    assert.is_true(count == 50000 and height > 1500 * 23)
  end)
end)

describe("text in the player", function()
  local studio = Studio.new(addFonts)
  teardown(function() studio:remove() end)

  local spans = studio:shot(function()
    return function(g)
      g:text(
        { "H", { "H", color = "#00ff00", size = 60 }, { " ", color = "#0000ff", underline = true } },
        10,
        10,
        "#ff0000"
      )
    end
  end)
  it("gives each span its colour and size, on one baseline", function()
    local small, large, line =
      extent(spans(), hues.reddish), extent(spans(), hues.greenish), extent(spans(), hues.bluish)
    assert.equal(small[4], large[4])
    assert.near(20 * 1493 / 2048, small[4] - small[2], 1.5)
    assert.near(60 * 1493 / 2048, large[4] - large[2], 1.5)
    assert.is_true(small[3] < large[1] and large[3] < line[1] and line[2] > large[4])
  end)

  local whole = studio:shot(function()
    return function(g)
      g:text({ "one t", { "wo three", color = "#000000" } }, 80, 10, { wrap = 90, align = "center" })
    end
  end)
  local revealed = studio:shot(function()
    return function(g) g:text("one two three", 80, 10, { wrap = 90, align = "center", reveal = 5.9 }) end
  end)
  it("reveals characters where they will end up", function()
    assert.is_true(extent((revealed()))[3] > 60)
    assert.same(extent((whole())), extent((revealed())))
  end)

  local turned = studio:shot(function()
    return function(g)
      g:text("HHH", 80, 20, "#ff0000")
      g:text("HHH", 80, 20, { rotation = math.pi / 2, color = "#00ff00" })
    end
  end)
  it("turns about its anchor", function()
    local flat, upright = extent(turned(), hues.reddish), extent(turned(), hues.greenish)
    for side, expected in ipairs { 100 - flat[4], flat[1] - 60, 100 - flat[2], flat[3] - 60 } do
      assert.near(expected, upright[side], 1)
    end
  end)

  local bitmap = studio:shot(function()
    return function(g)
      g:text("L.", 10, 20, { font = "tiny.fnt", scale = 5, color = "#ff0000", outline = "#00ff00" })
    end
  end)
  it("draws a BMFont pixel for pixel, kerned, tinted and outlined", function()
    local picture = bitmap()
    assert.equal(5 * 25, picture:find(function(r, g) return r == 255 and g == 0 end).count)
    assert.same({ 10, 20, 30, 35 }, extent(picture, hues.reddish))
    assert.same({ 5, 15, 35, 40 }, extent(picture, hues.greenish))
  end)

  local hard = studio:shot(function()
    return function(g) g:text("Sog", 9, 9, { size = 12, scale = 4, filter = "pixel" }) end
  end)
  it("draws a TrueType font in whole, hard pixels", function()
    local picture = hard()
    for y = 9, 100 do
      for x = 9, 150 do
        assert.equal(picture:rgb(x - (x - 9) % 4, y - (y - 9) % 4), (picture:rgb(x, y)))
        assert.equal(0, picture:rgb(x, y) % 255)
      end
    end
    assert.is_true(picture:find(function(r) return r > 0 end).count > 500)
  end)

  local menu = studio:shot(function(world)
    world.ui:setTheme { all = { radius = 0, ring = 0 } }
    world.ui:add {
      type = "column",
      margin = 10,
      { type = "bar", width = 100, height = 10, value = 3, max = 4, accent = "#0000ff" },
      {
        type = "list",
        height = 50,
        scroll = 30,
        { type = "box", height = 40, background = "#ff0000" },
        { type = "box", height = 90, onDraw = function(g) g:rectangle(5, -50, 500, 500, "#00ff00") end },
      },
    }
    return function(g) world:draw(g) end
  end)
  it("fills a bar by its share, and clips a list and what an element draws", function()
    assert.same({ 10, 10, 85, 20 }, extent(menu(), hues.bluish))
    assert.same({ 10, 28, 98, 38 }, extent(menu(), function(r, g) return r > 200 and g < 50 end))
    assert.same({ 15, 46, 98, 78 }, extent(menu(), function(r, g) return g > 200 and r < 50 end))
  end)
end)

describe("a menu in a window", function()
  it("takes clicks where a headless world lays it out, and typing, and replays with no window", function()
    local game, world = Live.new({ { id = "it", Script = { path = "it.lua" } } }, {
      ["it.lua"] = [[
        local function say(words) print(words) io.stdout:flush() end
        local isDrawn = false
        return {
          draw = function() isDrawn = isDrawn or say("drawn") or true end,
          start = function(self)
            self.world.ui:add { type = "menu", pauses = true, padding = 4, minWidth = 0,
              { type = "row", "Some words", { type = "button", id = "i", text = "i", padding = 0, onPress = function() say("hit") end } },
              { type = "field", onFocus = function() say("typing") end,
                onSubmit = function(name) self.name = name self.world:quit() end } }
          end,
        }]],
    }, { title = "Spec", window = { width = 240, height = 100, resizable = true } })
    finally(function() game:remove() end)
    world:step()
    local x, y, width, height = world.ui:find("i"):bounds()
    local steps = [[xdotool windowsize --sync $window 720 300; sleep 0.3
      xdotool mousemove --window $window %d %d sleep 0.2 click 1; await hit
      xdotool key Down; await typing; sleep 0.2
      xdotool type --delay 40 'was <b>x'; xdotool key BackSpace Return]]
    local result =
      game:drive("run . --record a.replay", steps:format(3 * x + 1.5 * width, 3 * y + 1.5 * height))
    assert.equal(0, result.status, result.stdout .. result.stderr)
    local silenced = stub(_G, "print")
    local replayed = tumble.replay(game.folder, game.folder .. "/a.replay")
    silenced:revert()
    assert.equal("was <b>", replayed:find("it").script.name)
  end)
end)
