local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local fails, properties = scratch.fails, tiled.properties

-- Each holds the same 3 by 2 cells.
local GIDS = { 1, 0, 2, 3 + tiled.FLIP_X, 1 + tiled.FLIP_Y + tiled.DIAGONAL, 4 }
local PACKED = {
  [""] = "AQAAAAAAAAACAAAAAwAAgAEAAGAEAAAA",
  zlib = "eJxjZIAAJiBmZmBoYGRgSGABsgEG7ADs",
  gzip = "H4sIAAAAAAACA2NkgAAmIGZmYGhgZGBIYAGyAV+4dW4YAAAA",
  zstd = "KLUv/SAYwQAAAQAAAAAAAAACAAAAAwAAgAEAAGAEAAAA",
}

local function tmx(body, attributes)
  return ([[<?xml version="1.0" encoding="UTF-8"?>
<map %s width="3" height="2" tilewidth="32" tileheight="32">
<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="tiles.png"/></tileset>
%s
</map>]]):format(attributes or "", body)
end

local function layer(data, width)
  return ('<layer name="l" width="%d" height="2">%s</layer>'):format(width or 3, data)
end

local function packed(compression, text)
  return ('<data encoding="base64" compression="%s">\n  %s\n</data>'):format(
    compression,
    text or PACKED[compression]
  )
end

local function open(name, contents, files)
  files = files or {}
  files[name] = contents
  return tumble.load(tiled.folder(files) .. "/" .. name)
end

local function gidAt(world, column, row)
  local tile = world:tileAt(32 * column + 16, 32 * row + 16)
  if not tile then return 0 end
  local flips = (tile.flipX and tiled.FLIP_X or 0) + (tile.flipY and tiled.FLIP_Y or 0)
  return tile.id + 1 + flips + (tile.flipDiagonal and tiled.DIAGONAL or 0)
end

local function gidsAt(world, column, row)
  local gids = {}
  for i = 0, 5 do
    gids[i + 1] = gidAt(world, column + i % 3, row + math.floor(i / 3))
  end
  return gids
end

describe("the files of a Tiled map", function()
  after_each(scratch.clean)

  it("give the same cells in every encoding", function()
    local listed = table.concat(GIDS, ",")
    local forms = { '<data encoding="csv">\n' .. listed .. "\n</data>" }
    forms[2] = "<data>" .. listed:gsub("(%d+),?", '<tile gid="%1"/>'):gsub(' gid="0"', "") .. "</data>"
    local layers = { tiled.tiles("l", { "...", "..." }, { data = GIDS }) }
    for compression, text in pairs(PACKED) do
      forms[#forms + 1] = packed(compression)
      layers[#layers + 1] = tiled.tiles(
        "l",
        { "...", "..." },
        { data = text, encoding = "base64", compression = compression }
      )
    end
    for _, data in ipairs(forms) do
      assert.same(GIDS, gidsAt(open("MAP.TMX", tmx(layer(data))), 0, 0))
    end
    for _, one in ipairs(layers) do
      assert.same(GIDS, gidsAt(open("map.json", tiled.map { one }), 0, 0))
    end
  end)

  it("place the chunks of an infinite map, however far apart", function()
    local chunk = '<chunk x="%d" y="%d" width="3" height="2">' .. PACKED.zlib .. "</chunk>"
    local chunks = chunk:format(500000, 400000) .. chunk:format(-16, -32)
    local world =
      open("map.tmx", tmx(layer(packed("zlib", chunks)) .. layer(packed("zlib", "")), 'infinite="1"'))
    assert.same({ GIDS, GIDS }, { gidsAt(world, -16, -32), gidsAt(world, 500000, 400000) })
    local map = world:find("map").Tilemap
    assert.same({ -512, -1024, 500019, 400034 }, { map.left, map.top, map.columns, map.rows })
  end)

  it("make the same entities from TMX and from JSON, with tilesets and templates in either", function()
    local files = {
      ["sets/a.tsx"] = [[<tileset name="terrain" tilewidth="32" tileheight="32" objectalignment="top">
        <tileoffset x="1" y="2"/><image source="../tiles.png"/>
        <tile id="1" class="ramp"><properties><property name="hp" type="int" value="3"/></properties>
        <objectgroup><object id="1"><polygon points="0,32 32,0 32,32"/></object></objectgroup>
        <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>]],
      ["sets/a.tsj"] = tiled.tileset {
        image = "../tiles.png",
        objectalignment = "top",
        tileoffset = { x = 1, y = 2 },
      },
      ["sets/t.tx"] = [[<template><tileset firstgid="7" source="a.tsj"/>
        <object name="n" gid="8" width="64" height="32"><properties>
        <property name="next" type="file" value="../b.tmx"/></properties></object></template>]],
      ["sets/t.tj"] = {
        type = "template",
        tileset = { firstgid = 1, source = "a.tsx" },
        object = {
          name = "n",
          gid = 2,
          width = 64,
          height = 32,
          properties = properties { next = { "file", "../b.tmx" } },
        },
      },
    }
    local ramp = files["sets/a.tsj"].tiles[1]
    ramp.type, ramp.properties = "ramp", properties { hp = 3 }
    ramp.animation = { { tileid = 1, duration = 100 }, { tileid = 2, duration = 50 } }
    files["sets/a.tsj"].tiles = { ramp }
    files["maps/m.tmx"] = [[<map width="10" height="10" tilewidth="32" tileheight="32">
      <tileset firstgid="1" source="../sets/a.tsj"/>
      <group name="g" offsetx="5" opacity="0.5" tintcolor="#80ff0000">
       <layer name="l" width="2" height="1"><data encoding="csv">2,1</data></layer>
       <imagelayer name="sky" repeatx="1"><image source="../tiles.png"/></imagelayer>
       <objectgroup name="o"><object id="1" template="../sets/t.tx" x="10" y="20"/>
        <object id="2" x="1" y="2" width="90" height="20"><text wrap="1" halign="right">a &amp; é</text></object>
        <object id="3"><properties><property name="c" type="class"><properties>
         <property name="on" type="bool" value="true"/></properties></property>
         <property name="note">two
lines</property></properties><polyline points="0,0 5,-6"/></object></objectgroup></group></map>]]
    local group = { type = "group", name = "g", offsetx = 5, opacity = 0.5, tintcolor = "#80ff0000" }
    group.layers = {
      tiled.tiles("l", { "21" }),
      { type = "imagelayer", name = "sky", image = "../tiles.png", repeatx = true },
      tiled.objects("o", {
        { template = "../sets/t.tj", x = 10, y = 20 },
        { x = 1, y = 2, width = 90, height = 20, text = { text = "a & é", wrap = true, halign = "right" } },
        {
          polyline = tiled.points(0, 0, 5, -6),
          properties = properties { c = { "class", { on = true } }, note = "two\nlines" },
        },
      }),
    }
    files["maps/m.tmj"] = tiled.map({ group }, { tilesets = { { firstgid = 1, source = "../sets/a.tsx" } } })
    local folder, saved = tiled.folder(files), {}
    for i, name in ipairs { "m.tmx", "m.tmj" } do
      local world = tumble.load(folder .. "/maps/" .. name)
      local object = world:tagged("ramp")[2]
      assert.same({ "map/n", 17, 38 }, { object.id, object.Transform.x, object.Transform.y })
      assert.same({ hp = 3, next = "b.tmx" }, object.MapObject.properties)
      assert.same({ "#ff000080", 0.5 }, { object.Renderable2D.color, object.Renderable2D.opacity })
      world:save("saved.json")
      saved[i] = scratch.read(folder .. "/saved.json"):gsub("m%.tm.", "m"):gsub('"tile":%s*%d+', "")
    end
    assert.equal(saved[1], saved[2])
  end)

  it("are refused with the file, the place and the reason", function()
    local function refuses(contents, ...)
      fails(function() open("map.tmx", contents) end, "map.tmx:", ...)
    end
    refuses(tmx("", 'orientation="isometric"'), "orientation is isometric", "only orthogonal")
    refuses(tmx("<layer>"), ":5: ", "not valid XML")
    refuses('<!DOCTYPE map [<!ENTITY a "b">]><map/>', ":1: ", "may not declare entities")
    refuses(("<group>"):rep(300), "nest too deep")
    refuses(tmx(("<group>"):rep(70) .. ("</group>"):rep(70)), "at most 64 deep")
    refuses('<tileset name="x"/>', 'must be a Tiled map, not a "tileset"')
    refuses(tmx(layer('<data encoding="csv">1,2</data>')), ':4: layer "l": has 2 tiles', "6")
    refuses(tmx(layer('<data encoding="csv">1,1,1,1,x,1</data>')), 'cell 5 must be a tile\'s number, not "x"')
    refuses(tmx(layer('<data encoding="csv">1,1,1,1,99,1</data>')), "column 1, row 1: no tileset has tile 99")
    refuses(tmx(layer(packed("zlib", "@"))), "not base64")
    refuses(tmx(layer(packed("lzma", "AAAA"))), '"lzma"')
    refuses(tmx(layer(packed("zlib"), 1e8)), "at most 16777216 cells")
    for compression, text in pairs(PACKED) do
      refuses(tmx(layer(packed(compression), 2)), "more than the 16 bytes")
      refuses(tmx(layer(packed(compression), 4)), "holds 24 bytes, and should hold 32")
      refuses(tmx(layer(packed(compression, text:sub(1, 16)))), compression == "" and "12 bytes" or "damaged")
    end
    refuses(tmx("<objectgrop/>"), ":4: <objectgrop>: no such element (did you mean <objectgroup>?)")
    refuses(
      tmx('<group><properties><property name="a"/>\n<property name="a"/></properties></group>'),
      ':5: layer 1, property "a": is given twice'
    )
    refuses(tmx('<tileset firstgid="9" source="gone.tsx"/>'), ":4: ", 'no file "gone.tsx"')
    refuses(
      tmx('<objectgroup name="o"><object id="7" x="nan"/></objectgroup>'),
      "object 7: x must be a number"
    )
    local friction =
      '<object id="7" width="1" height="1"><properties><property name="friction" value="lots"/></properties></object>'
    refuses(
      tmx('<objectgroup name="o">' .. friction .. "</objectgroup>"),
      ':4: layer "o", object 7: Collider2D.friction'
    )
  end)

  it("are refused clearly whatever their shape", function()
    fails(function() open("map.tmj", '"height"') end, 'map.tmj:1: must be an object, not "height"')
    local likeXml = '{"tag": "map", "line": 1, "attributes": 1, "children": 1}'
    fails(function() open("map.tmj", likeXml) end, 'map.tmj:1: needs "tilewidth"')
    local wide = tiled.folder { ["map.tmj"] = tiled.map({}, { width = 1e9 }) }
    fails(function() tumble.load(wide .. "/map.tmj") end, "map.tmj:1: Transform.x")
  end)

  it("warn of a property that is likely a slip, and of an object that has gone", function()
    local folder = tiled.folder {
      ["map.tmx"] = tmx(
        [[<objectgroup name="o"><object id="7"><properties>
        <property name="bodytype" value="dynamic"/> <property name="pass"/> <property name="Script.path"/>
        <property name="Colider2D.friction" value="1"/> <property name="self" type="object" value="7"/>
        <property name="door" type="object" value="8"/> <property name="none" type="object" value="0"/>
        <property name="stats" type="class"><properties><property name="Mass"/></properties></property>
      </properties></object><object><properties><property name="bodytype"/></properties></object></objectgroup>]]
      ),
    }
    local status, _, messages = scratch.tumble { "run", folder .. "/map.tmx", "--headless", "--ticks", "1" }
    local expected = {
      '5: layer "o", object 7, property "bodytype": sets nothing (did you mean "bodyType"?)\n',
      '6: layer "o", object 7, property "Colider2D.friction": sets nothing (did you mean "Collider2D.friction"?)\n',
      '7: layer "o", object 7, property "door": the map has no object 8; pick another\n',
    }
    assert.same(
      { 0, "warning: map.tmx:" .. table.concat(expected, "warning: map.tmx:") },
      { status, messages }
    )
  end)

  it("give a list property as a list, from either form", function()
    local function item(kind, value) return { type = kind, value = value } end
    local lists = {
      loot = { "list", { item("string", "key"), item("int", 3), item("bool", false), item("list", {}) } },
      kinds = {
        "list",
        { item("color", "#80ff0000"), item("file", "../a.png"), item("list", { item("float", 0.5) }) },
      },
      route = { "list", { item("object", 1), item("object", 0), item("object", 1) } },
      boss = { "class", { drops = { item("class", { hp = 2 }), item("string", "a\nb") } } },
      tags = { "list", { item("string", "red"), item("string", "big") } },
      site = { "file", "https://example.org/a" },
    }
    local folder = tiled.folder {
      ["maps/m.tmj"] = tiled.map(
        { tiled.objects("o", { { properties = properties(lists) } }) },
        { tilesets = {} }
      ),
      ["maps/m.tmx"] = [[<map tilewidth="8" tileheight="8"><objectgroup name="o"><object id="1"><properties>
        <property name="loot" type="list">
          <item value="key"/><item type="int" value="3"/><item type="bool" value="false"/><item type="list"/>
        </property>
        <property name="kinds" type="list"><item type="color" value="#80ff0000"/><item type="file" value="../a.png"/>
          <item type="list"><item type="float" value="0.5"/></item></property>
        <property name="route" type="list">
          <item type="object" value="1"/><item type="object" value="0"/><item type="object" value="1"/></property>
        <property name="boss" type="class"><properties><property name="drops" type="list">
          <item type="class"><properties><property name="hp" type="int" value="2"/></properties></item><item>a
b</item></property></properties></property>
        <property name="tags" type="list"><item value="red"/><item value="big"/></property>
        <property name="site" type="file" value="https://example.org/a"/>
      </properties></object></objectgroup></map>]],
    }
    for _, name in ipairs { "m.tmx", "m.tmj" } do
      local object = tumble.load(folder .. "/maps/" .. name):find("map/1")
      local found = object.MapObject.properties
      assert.same({ "key", 3, false, {} }, found.loot)
      assert.same({ "#ff000080", "a.png", { 0.5 } }, found.kinds)
      assert.same({ 2, "map/1", "map/1" }, { #found.route, found.route[1].id, found.route[2].id })
      assert.same({ drops = { { hp = 2 }, "a\nb" } }, found.boss)
      assert.same({ "o", "red", "big" }, object.tags)
      assert.equal("https://example.org/a", found.site)
    end
  end)

  it(
    "apply templates as Tiled does: to text, to a tile's shapes, and from a tileset that has grown",
    function()
      local world = open(
        "map.tmx",
        [[<map tilewidth="32" tileheight="32"><tileset firstgid="1" source="a.tsx"/>
      <tileset firstgid="3" name="next" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
      <objectgroup><object id="1" template="sign.tx" name="" width="0" height="0"><text>own</text></object>
      <object id="2" template="new.tx"/></objectgroup>
      <layer width="1" height="1"><data encoding="csv">1</data></layer></map>]],
        {
          ["a.tsx"] = [[<tileset tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="tiles.png"/>
          <tile id="0"><objectgroup><properties><property name="old" value="yes"/></properties>
          <object template="post.tx" x="24" y="0"/></objectgroup></tile></tileset>]],
          ["post.tx"] = '<template><object width="8" height="32"/></template>',
          ["sign.tx"] = '<template><object name="sign" width="9" height="7"><text bold="1">t</text></object></template>',
          ["new.tx"] = '<template><tileset firstgid="1" source="a.tsx"/><object gid="4"/></template>',
        }
      )
      local sign, look = world:find("map/sign").MapObject, world:find("map/2").Renderable2D
      assert.same({ "own", false, 9, 7 }, { sign.text, sign.bold, sign.width, sign.height })
      assert.same({ 96, 32 }, { look.regionX, look.regionW })
      local post = world:tileAt(1, 1).layer:children()[1]
      assert.same(
        { 28, 4, "yes" },
        { post.Transform.x, post.Collider2D.halfW, world:tileAt(1, 1).properties.old }
      )
    end
  )

  it("give one warning of each thing that Tumble cannot show, in play and in check", function()
    local folder = tiled.folder {
      ["game.json"] = '{ "scene": "map.tmx" }',
      ["map.tmx"] = tmx(table.concat({
        '<imagelayer mode="screen"/><imagelayer mode="screen"/><group mode="overlay"/>',
        '<imagelayer><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>',
        '<objectgroup><object><text italic="1" fontfamily="Sans Serif"/></object><object><text italic="1"/></object>',
        '<object><text underline="1" strikeout="1" halign="justify" kerning="0" fontfamily="Zapf"/></object>',
        ('<object gid="%d"/>'):format(1 + tiled.DIAGONAL),
        '<object><properties><property name="a" type="list"><item type="object" value="8"/></property></properties>',
        '</object><object gid="29"/></objectgroup>',
        '<tileset firstgid="20" tilewidth="32" tileheight="32" columns="6" tilecount="12">',
        '<image source="tiles.png"/></tileset>',
      }, "\n")),
    }
    local status, _, played = scratch.tumble { "run", folder, "--headless", "--ticks", "1" }
    local _, output, messages = scratch.tumble { "check", folder }
    assert.equal(0, status)
    local expected = {
      ':4: [^\n]*blend mode "screen"',
      ":5: [^\n]*embedded image",
      ":6: [^\n]*italic",
      ":7: [^\n]*underline",
      ":7: [^\n]*strikeout",
      ":7: [^\n]*justify",
      ":7: [^\n]*kerning",
      ':7: [^\n]*font family "Zapf"',
      ":8: [^\n]*diagonal flip",
      ":9: [^\n]*item 1: the map has no object 8",
      ":11: [^\n]*has 5 columns of tiles, and had 6",
      ":11: [^\n]*too small for a tile",
    }
    for _, text in ipairs { played, output .. messages } do
      assert.equal(#expected, select(2, text:gsub("map%.tmx:%d", "")))
      for _, pattern in ipairs(expected) do
        assert.matches("map%.tmx" .. pattern, text)
      end
    end
  end)

  it("follow an image that changes its size in play", function()
    local set = { firstgid = 1, tiles = { { id = 0, image = "tiles.png" } } }
    local layers = { tiled.tiles("l", { "1" }), tiled.objects("o", { { gid = 1, width = 9, height = 9 } }) }
    local world = open("map.tmj", tiled.map(layers, { tilesets = { set } }))
    tiled.image(world.root .. "/tiles.png", 200, 50, function() return 0 end)
    assert.same({}, world:reload())
    local cells, area = world:find("map/l"), require("ffi").new("TbRectangle")
    assert.is_true(require("tumble.ffi.library").C.tb_tile_layer_area(cells._core, cells._handle, area))
    assert.same({ 200, 50, 0 }, { area.width, area.height, world:find("map/1").Renderable2D.regionW })
  end)

  it("say why an embedded tileset image, or the JSON of an old Tiled, will not do", function()
    local set =
      '<tileset firstgid="9" tilewidth="8" tileheight="8"><image><data>AAAA</data></image></tileset>'
    fails(
      function() open("map.tmx", tmx(set .. '<objectgroup><object gid="9"/></objectgroup>')) end,
      "embedded"
    )
    fails(function() open("map.tmj", tiled.map({}, { properties = { hp = 3 } })) end, "Tiled 1.1 or older")
  end)

  it("may give an object any number of tags", function()
    local object = { name = "o", properties = tiled.properties { tags = ("a,"):rep(9000) .. "z" } }
    local _, level = tiled.load(tiled.map { tiled.objects("things", { object }) })
    assert.same({ "things", "a", "z" }, level:find("o").tags)
  end)

  it("must lie in the game's folder, though an image may be missing", function()
    local outside = tiled.folder { ["a.tsx"] = "<tileset/>" }:match("[^/]*$")
    local function loads(body)
      return function() return open("map.tmx", tmx(body:format(outside))) end
    end
    fails(loads '<tileset firstgid="9" source="../%s/a.tsx"/>', "leaves the game's folder")
    fails(loads '<imagelayer><image source="../%s/tiles.png"/></imagelayer>', "leaves the game's folder")
    scratch.quietly(finally)
    local world = loads '<imagelayer><image source="%s.png"/></imagelayer>'()
    world:step()
    assert.equal(1, #world:events("warning"))
  end)
end)
