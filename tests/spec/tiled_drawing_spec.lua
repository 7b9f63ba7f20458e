local Sandbox = require "tests.spec.support.sandbox"
local tiled = require "tests.spec.support.tiled"

local RED, GREEN, BLUE, WHITE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"
local GUTTER = 0xff00ff

-- Four tiles of 32 with gutters of 2: quarters of four colours, then all green, all red, and half gutter.
local function paint(x, y)
  local tile, u, v = math.floor((x - 2) / 34), (x - 2) % 34, y - 2
  if u >= 32 or v < 0 or v >= 32 then return GUTTER end
  local quarter = v < 16 and (u < 16 and 0xff0000 or 0x00ff00) or (u < 16 and 0x0000ff or 0xffffff)
  return ({ quarter, 0x00ff00, 0xff0000, u < 16 and GUTTER or 0x0000ff })[tile + 1]
end

local function sheet(fields)
  local set = tiled.tileset(fields)
  set.margin, set.spacing, set.tiles = 2, 2, fields and fields.tiles
  return set
end

describe("a drawn Tiled map", function()
  local box

  before_each(function()
    box = Sandbox.new()
    tiled.image(box.folder .. "/tiles.png", 138, 36, paint)
    tiled.image(box.folder .. "/tall.png", 32, 96, function(_, y) return y < 48 and 0xffffff or 0x0000ff end)
  end)
  after_each(function() box:remove() end)

  local function shoot(path, ticks)
    assert.same(
      { status = 0, stdout = "", stderr = "" },
      box:run(("%s --screenshot shot.png --ticks %d"):format(path, ticks))
    )
    return box:picture("shot.png")
  end

  -- The view is of 0, 0 to 320, 320.
  local function draw(entities, ticks)
    table.insert(entities, { Transform = { x = 160, y = 160 }, Camera2D = true })
    box:game(entities, { window = { width = 320, height = 320, background = BLACK } })
    return shoot(".", ticks or 0)
  end

  it("flips, keys, offsets and orders its tiles, and repeats and scrolls its images", function()
    local flips = tiled.tiles("flips", { "11111111" })
    for i = 1, 8 do
      flips.data[i] = 1 + (i - 1) * tiled.DIAGONAL
    end
    local tall = { firstgid = 9, tileoffset = { x = 0, y = -8 }, tiles = { { id = 0, image = "tall.png" } } }
    local layers = {
      flips,
      tiled.tiles("keyed", { "4" }, { offsety = 32 }),
      tiled.tiles("tinted", { "1" }, { offsetx = 32, offsety = 32, tintcolor = "#00ffff", opacity = 0.4 }),
      tiled.tiles("hidden", { "2" }, { offsetx = 64, offsety = 32, visible = false }),
      tiled.tiles("from below", { ".", ".", "9" }, { offsety = 288 }),
      tiled.tiles("overlap", { "3", "9" }, { offsetx = 64, offsety = 160 }),
      {
        type = "imagelayer",
        image = "tall.png",
        offsetx = 200,
        repeaty = true,
        parallaxx = 0.5,
        offsety = 32,
      },
      tiled.objects("o", {
        {
          x = 110,
          y = 100,
          width = 80,
          height = 40,
          text = { text = "Hi", halign = "right", color = "#ffff00" },
        },
      }),
    }
    local sets = { sheet { transparentcolor = "#ff00ff" }, tall }
    box:write(
      "map.tmj",
      tiled.map(layers, { tilesets = sets, renderorder = "right-up", parallaxoriginx = 40 })
    )
    local picture = draw { { Tilemap = { path = "map.tmj" } } }

    local tops = {}
    for i = 0, 7 do
      tops[i + 1] = { picture:color(32 * i, 0), picture:color(32 * i + 31, 0) }
    end
    -- The bits are, from the lowest: diagonal, Y, X.
    assert.same({
      { RED, GREEN },
      { RED, BLUE },
      { BLUE, WHITE },
      { GREEN, WHITE },
      { GREEN, RED },
      { BLUE, RED },
      { WHITE, BLUE },
      { WHITE, GREEN },
    }, tops)
    assert.same({ BLACK, BLUE }, { picture:color(8, 40), picture:color(24, 40) })
    assert.same({ "#006666", BLACK }, { picture:color(60, 60), picture:color(70, 40) })
    assert.same({ BLACK, WHITE }, { picture:color(5, 279), picture:color(5, 280) })
    assert.same({ RED, BLUE }, { picture:color(70, 180), picture:color(70, 200) })
    assert.same(
      { BLACK, WHITE, BLUE },
      { picture:color(259, 230), picture:color(260, 230), picture:color(260, 300) }
    )
    local text = picture:find(function(r, g, b) return r > 128 and g > 128 and b < 64 end)
    assert.near(188, text.right, 3)
    assert.near(109, text.y, 4)
  end)

  it("adds and multiplies tiles and images by their own layer's mode", function()
    tiled.image(box.folder .. "/brown.png", 320, 32, function() return 0x804020 end)
    local blended = tiled.objects("o", { { gid = 3, x = 64, y = 32 } }, { mode = "multiply" })
    box:write(
      "map.tmj",
      tiled.map({
        { type = "imagelayer", image = "brown.png" },
        tiled.tiles("shade", { "2" }, { mode = "multiply" }),
        tiled.tiles("light", { ".2" }, { mode = "add" }),
        blended,
        { type = "group", mode = "add", layers = { tiled.tiles("plain", { "...2" }) } },
        { type = "imagelayer", image = "brown.png", mode = "add", x = 128 },
      }, { tilesets = { sheet() } })
    )
    local picture, colors = draw { { Tilemap = { path = "map.tmj" } } }, {}
    for i = 1, 5 do
      colors[i] = picture:color(32 * i - 16, 16)
    end
    assert.same({ "#004000", "#80ff20", "#800000", GREEN, "#ff8040" }, colors)
  end)

  it("cuts tiles from images as they are, whatever size the tileset remembers", function()
    local stale = { id = 0, image = "tall.png", imagewidth = 16, imageheight = 16 }
    local sets =
      { sheet { columns = 2, tilecount = 2, imagewidth = 70 }, { firstgid = 9, tiles = { stale } } }
    local object = { gid = 9, x = 100, y = 96, width = 32, height = 96 }
    local layers = { tiled.tiles("l", { "..", "..", "93" }), tiled.objects("o", { object }) }
    box:write("map.tmj", tiled.map(layers, { tilesets = sets }))
    local picture = draw { { Tilemap = { path = "map.tmj" } } }
    assert.same({ WHITE, BLUE, RED }, { picture:color(31, 0), picture:color(31, 95), picture:color(40, 80) })
    assert.same({ WHITE, BLUE }, { picture:color(110, 40), picture:color(110, 56) })
  end)

  it("keeps a fitted tile centred when it is turned, and each frame to its tile's size", function()
    tiled.image(box.folder .. "/dot.png", 4, 4, function() return 0x00ff00 end)
    local frames =
      { { tileid = 0, duration = 10 }, { tileid = 1, duration = 0 }, { tileid = 0, duration = 900 } }
    local animated = { { id = 0, image = "tall.png", animation = frames }, { id = 1, image = "dot.png" } }
    local fitted = { firstgid = 1, tilerendersize = "grid", fillmode = "preserve-aspect-fit" }
    fitted.tiles = { { id = 0, image = "tall.png", properties = tiled.properties { collides = true } } }
    local layer = tiled.tiles("l", { "t.", "..", ".2" }, nil, { t = 1 + tiled.DIAGONAL })
    box:write("map.tmj", tiled.map({ layer }, { tilesets = { fitted, { firstgid = 2, tiles = animated } } }))
    local picture = draw({ { Tilemap = { path = "map.tmj" } } }, 9)
    local turned = picture:find(function(_, _, b) return b > 128 end)
    local frame = picture:find(function(r, g) return r < 128 and g > 128 end)
    assert.near(16, turned.x, 0.6)
    assert.near(16, turned.y, 0.6)
    assert.equal(32 * 96, frame.count)
    local solid = require("tumble").load(box.folder .. "/map.tmj"):tagged("l")[1]
    assert.near(16, solid.Transform.x, 1e-9)
    assert.near(16, solid.Transform.y, 1e-9)
    assert.near(16, solid.Collider2D.halfW, 1e-9)
  end)

  it("has no seams and no bleeding at any scale or angle", function()
    local layer = tiled.tiles("field", { "" }, { width = 40, height = 40, offsetx = -640, offsety = -640 })
    for i = 1, 1600 do
      layer.data[i] = 2 + i % 8 * tiled.DIAGONAL
    end
    box:write("smooth.tmj", tiled.map({ layer }, { tilesets = { sheet() } }))
    box:write(
      "pixel.tmj",
      tiled.map({ layer }, { tilesets = { sheet() }, properties = tiled.properties { filter = "pixel" } })
    )
    -- Each adds a fifteenth of its colours, so that a flaw in any of them shows.
    local entities = {}
    for i, scale in ipairs { 0.41, 0.5, 0.73, 1, 1, 1.37, 2, 3.9 } do
      local transform = { x = 160.3, y = 159.5, sx = scale, sy = scale, rz = i % 3 == 0 and 0.3 or 0 }
      entities[i] = { Transform = transform, Tilemap = { path = i % 2 == 0 and "pixel.tmj" or "smooth.tmj" } }
    end
    box:write(
      "add.lua",
      [[return { start = function(self)
      for layer in self.world:each("TileLayer") do
        layer.Renderable2D.blend, layer.Renderable2D.color = "add", "#111111"
      end
    end }]]
    )
    table.insert(entities, { Script = { path = "add.lua" } })
    local even = draw(entities, 1):find(function(r, g, b) return r == 0 and g == 8 * 17 and b == 0 end)
    assert.equal(320 * 320, even.count)
  end)

  it("shows what a script sets, in a map and in a layer of its own", function()
    box:write("map.tmj", tiled.map({ tiled.tiles("l", { "22" }) }, { tilesets = { sheet() } }))
    box:write("set.tsj", sheet { type = "tileset" })
    box:write(
      "dig.lua",
      [[return { start = function(self)
      local layer = self.world:find("level/l")
      layer:setTile(0, 0, nil)
      layer:setTile(9, 9, 2)
      self.entity:setTile(-1, -1, 0, { flipX = true })
      self.entity:setTile(5000, 0, 0)
    end }]]
    )
    local own = { Transform = { x = 128, y = 128 }, Script = { path = "dig.lua" }, Renderable2D = true }
    own.TileLayer = { tileset = "set.tsj", cells = { "0,0: 2" } }
    local picture = draw({ { id = "level", Tilemap = { path = "map.tmj" } }, own }, 1)
    local found = {}
    for i, at in ipairs { { 16, 16 }, { 48, 16 }, { 300, 300 }, { 100, 100 }, { 120, 120 }, { 140, 140 } } do
      found[i] = picture:color(at[1], at[2])
    end
    assert.same({ BLACK, GREEN, RED, GREEN, BLUE, RED }, found)
  end)

  it("is shown by itself on its background, and animates by the world's time", function()
    local frames = { { tileid = 1, duration = 100 }, { tileid = 2, duration = 50 } }
    local layers = { tiled.tiles("l", { "1" }), tiled.objects("o", { { gid = 1, x = 100, y = 100 } }) }
    local set = sheet { tiles = { { id = 0, animation = frames } } }
    box:write("map.json", tiled.map(layers, { tilesets = { set }, backgroundcolor = "#123456" }))
    for ticks, color in pairs { [6] = RED, [9] = GREEN } do
      local picture = shoot("map.json", ticks)
      local left, top = 480 - 160, 270 - 160
      assert.same({ color, color }, { picture:color(left, top), picture:color(left + 110, top + 90) })
      assert.same({ "#123456", "#123456" }, { picture:color(0, 0), picture:color(left - 1, top) })
    end
  end)
end)
