local scratch = require "tests.spec.support.scratch"
local wav = require "tests.spec.support.wav"

after_each(scratch.clean)

local GAME = '{"scene": "scenes/main.json", "layers": ["Default", "Ghost"], "input": {"fire": "x"}}'

local function scene(...) return '{"entities": [\n' .. table.concat({ ... }, ",\n") .. "\n]}" end

local function makeGame(files)
  files["game.json"], files["scenes/main.json"] =
    files["game.json"] or GAME, files["scenes/main.json"] or scene()
  return scratch.folder(files)
end

-- Each expectation is a fault's place and a part of its message, in the order that they are printed.
local function expectFaults(path, expected)
  local status, output, messages = scratch.tumble { "check", path }
  local found = {}
  for line in messages:gmatch("[^\n]+") do
    local wanted = expected[#found + 1] or {}
    local place, message = line:match("^([^:]+:%d+): (.*)")
    table.insert(
      found,
      place == wanted[1] and message and message:find(wanted[2], 1, true) and wanted or line
    )
  end
  assert.same(expected, found)
  assert.same({ expected[1] and 1 or 0, "" }, { status, output })
end

local function expect(files, expected) expectFaults(makeGame(files), expected) end

local function tmx(objects)
  return '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">\n<objectgroup name="things">\n'
    .. objects
    .. "\n</objectgroup></map>"
end

local function object(id, name, properties)
  local text = ('<object id="%d" name="%s" width="8" height="8"><properties>'):format(id, name)
  for key, item in pairs(properties) do
    text = text .. ('<property name="%s" value="%s"/>'):format(key, item)
  end
  return text .. "</properties></object>"
end

describe("tumble check", function()
  it("passes the project's own games", function()
    local dir = require "pl.dir"
    for _, folder in ipairs { "demos", "templates" } do
      for _, game in ipairs(dir.getdirectories(folder)) do
        expectFaults(game, {})
      end
    end
    expectFaults("scenes", {})
  end)

  it(
    "reports props and methods that nothing would use",
    function()
      expect({
        ["scenes/main.json"] = scene(
          '{"Script": {"path": "a.lua", "props": {"sped": 1, "speeds": 2, "colour": 3}}}',
          '{"Script": {"path": "a.lua",\n"props": {"world": 1}}}'
        ),
        ["a.lua"] = [[
        local A = { props = { speed = 1 } }
        function A:Update() self:Draw(self.speeds) end
        function A:Draw() end
        function A:onColisionEnter() end
        return A]],
      }, {
        { "a.lua:2", 'nothing calls "Update" (did you mean "update"?)' },
        { "a.lua:4", '(did you mean "onCollisionEnter"?)' },
        { "scenes/main.json:2", 'no script uses the prop "sped" (did you mean "speed"?)' },
        { "scenes/main.json:4", 'a prop cannot be named "world"' },
      })
    end
  )

  it(
    "reports a near miss of a map's property, unless a script reads it",
    function()
      expect({
        ["scenes/main.json"] = scene('{"Tilemap": {"path": "map.tmx"}}'),
        ["map.tmx"] = tmx(object(1, "a", { colides = "true" }) .. "\n" .. object(2, "b", { fiction = "1" })),
        ["a.lua"] = "return { start = function(self) print(self.fiction) end }",
      }, { { "map.tmx:3", '(did you mean "collides"?)' } })
    end
  )

  it(
    "reports faults of every kind at once, in every file",
    function()
      expect({
        ["game.json"] = '{"scene": "scenes/main.json",\n"layers": ["Default", "Ghost"],\n"tickrate": 30}',
        ["scenes/main.json"] = scene(
          '{"id": "ball", "Collider2D": {"radus": 1, "physicsLayer": "Ghost"}}',
          '{"Collider2D": {"physicsLayer": "Gost"}}',
          '{"Script": {"path": "scripts/none.lua"}}',
          '{"Renderable2D": {"image": "none.png"}}',
          '{"OnCollision2D": {"onEnter": "colect", "onExit": "collect"}}',
          '{"Joint2D": {"entityA": "ball",\n"entityB": "bal"}}',
          '{"prefab": "prefabs/used.json"}',
          '{"prefab": "prefabs/used.json"}',
          '{"prefab": "prefabs/none.json"}'
        ),
        ["scenes/other.json"] = scene('{"Camera2D": {"target": "ball"}}'),
        ["scenes/torn.json"] = '{"entities": [\n{"id": }]}',
        ["prefabs/used.json"] = '{\n"Transform": {"x": []}}',
        ["prefabs/unused.json"] = '{"Transform": {},\n"Colider2D": {}}',
        ["maps/a.tmx"] = tmx(object(1, "a", { friction = "-1" }) .. "\n" .. object(2, "b", {
          ["OnCollision2D.onEnter"] = "open",
        })),
        ["actions.lua"] = "local actions = {}\nfunction actions.collect() end\nreturn actions",
        ["scripts/a_very_long_folder_name_that_lua_would_shorten/in_its_own_messages.lua"] = "local a\nif a then\nreturn )",
        ["spec/a_spec.lua"] = "\nit(",
      }, {
        { "game.json:3", 'did you mean "tickRate"' },
        { "maps/a.tmx:3", "friction" },
        { "maps/a.tmx:4", 'no action "open"' },
        { "prefabs/unused.json:2", 'did you mean "Collider2D"' },
        { "prefabs/used.json:2", "must be a number" },
        { "scenes/main.json:2", 'did you mean "radius"' },
        { "scenes/main.json:3", 'did you mean "Ghost"' },
        { "scenes/main.json:4", "scripts/none.lua" },
        { "scenes/main.json:5", "none.png" },
        { "scenes/main.json:6", 'no action "colect" (did you mean "collect"?)' },
        { "scenes/main.json:8", 'entityB: no entity has the id "bal" (did you mean "ball"?)' },
        { "scenes/main.json:11", "prefabs/none.json" },
        { "scenes/other.json:2", 'no entity has the id "ball"' },
        { "scenes/torn.json:2", "JSON" },
        { "scripts/a_very_long_folder_name_that_lua_would_shorten/in_its_own_messages.lua:3", "near ')'" },
        { "spec/a_spec.lua:2", "near" },
      })
    end
  )

  it("runs none of the game's code", function()
    local folder = scratch.folder()
    local trap = ("io.open(%q, 'w'):close() return {}"):format(folder .. "/ran")
    local main = scene('{"Script": {"path": "a.lua"}}')
    expect({ ["actions.lua"] = trap, ["a.lua"] = trap, ["scenes/main.json"] = main }, {})
    assert.is_nil(io.open(folder .. "/ran"))
  end)

  it(
    "finds what scripts name wrongly",
    function()
      expect({
        ["lib/here.lua"] = "",
        ["b.lua"] = '-- Lua takes any line ending\r\n-- even this\rrequire "gone"',
        ["a.lua"] = [==[
        local here, gone = require "lib.here", require("lib.gone")
        world.sound:play("sounds/gone.wav") -- world.sound:play("comment.wav")
        world:loadScene("scenes/gone.json") world:loadScene("scenes/main.json")
        world:spawn { prefab = "gone.json", Collider2D = { points = { radiu = 1 },
          physicsLayer = "Gost", radiu = 3 } }
        if world.input:pressed("fier") or input:down("fire") then end
        world:setLayersCollide("Ghost", "Wall", false)
        entity.RigidBody2D.gravityScal = [[ require "string" "long.png" ]]
        local ICON = 'art/gone.png'
      ]==],
      }, {
        { "a.lua:1", "there is no lib/gone.lua" },
        { "a.lua:2", "sounds/gone.wav" },
        { "a.lua:3", "scenes/gone.json" },
        { "a.lua:4", "gone.json" },
        { "a.lua:5", 'Collider2D.radiu: no such field (did you mean "radius"?)' },
        { "a.lua:5", 'no layer "Gost"' },
        { "a.lua:6", 'no input "fier"' },
        { "a.lua:7", 'no layer "Wall"' },
        { "a.lua:8", 'did you mean "gravityScale"' },
        { "a.lua:9", "art/gone.png" },
        { "b.lua:3", 'no module "gone"' },
      })
    end
  )

  it(
    "leaves alone the paths that a script works out or writes",
    function()
      expect({
        ["sounds/coin.wav"] = wav.steady(1, 10),
        ["a.lua"] = [[
        sound:play("sounds/" .. name .. ".wav") sound:play(("sounds/%d.wav"):format(1)) sound:play(folder .. "hit.wav")
        effects.play("coin.wav") print("cannot draw hero.png")
        world:save("saves/a.json") world:loadScene("saves/a.json")
        local bit, found = require "bit", pcall(require, "optional")
        game.Light.switches = 2]],
      }, {})
    end
  )

  it("knows the actions that scripts define, in any of the usual ways", function()
    local entities = {}
    for name in ("one two three four five"):gmatch("%a+") do
      table.insert(entities, ('{"OnCollision2D": {"onEnter": "%s"}}'):format(name))
    end
    local files = {
      ["scenes/main.json"] = scene(unpack(entities)),
      ["actions.lua"] = 'local more = require "more" return { one = print, ["two"] = more.three } -- five = print',
      ["more.lua"] = "local more = {} function more.three() end return more",
      ["a.lua"] = 'world:action("four", print) local names = { "five" }',
    }
    expect(files, { { "scenes/main.json:6", 'no action "five"' } })
    files["b.lua"] = "for _, name in ipairs(names) do world:action(name, print) end"
    expect(files, {})
  end)

  it("knows the ids of prefabs' parts, of maps' objects, and of what scripts spawn", function()
    local function joint(id) return ('{"Joint2D": {"entityB": "%s"}}'):format(id) end
    expect({
      ["scenes/main.json"] = scene(
        '{"id": "chest", "prefab": "prefabs/box.json", "Camera2D": {"target": "chest"}}',
        '{"id": "level", "Tilemap": {"path": "a.tmx"}}',
        joint("chest/lid"),
        joint("level/post"),
        joint("late"),
        joint("boss"),
        joint("level/pots"),
        '{"Script": {"path": "a.lua", "props": {"friends": [{"$entity": "chest"}, {"$entity": "nobody"}]}}}'
      ),
      ["prefabs/box.json"] = '{"Camera2D": {"target": "overridden"}, "Joint2D": {"entityB": "lid"}, "children": [{"id": "lid"}]}',
      ["prefabs/boss.json"] = '{"id": "boss", "Camera2D": {"target": "chest"},\n"Joint2D": {"entityB": "tail"}}',
      ["a.tmx"] = tmx(object(1, "post", {})),
      ["a.lua"] = 'world:spawn { id = "late" } world:spawn { prefab = "prefabs/boss.json" } return {}',
    }, {
      { "prefabs/boss.json:2", 'no entity has the id "tail"' },
      { "scenes/main.json:8", 'did you mean "level/post"' },
      { "scenes/main.json:9", 'no entity has the id "nobody"' },
    })
  end)

  it("finds a sound or a font that is empty or broken, named or not", function()
    local font = scratch.read(require("tumble.build").dejavu .. "/DejaVuSans.ttf")
    local ogg = scratch.read("tests/spec/support/tone.ogg")
    expect({
      ["a.lua"] = [[sound:play("empty.wav") sound:play("fine.ogg") g:text("", 0, 0, { font = "fine.ttf" })
        sound:play("silent.wav")
        sound:music("cut.ogg") sound:music("long.wav")
        sound:play("long.wav")
        g:text("", 0, 0, { font = "empty.ttf" })
        local style = { font = "cut.ttf" }]],
      ["empty.wav"] = "",
      ["silent.wav"] = wav.steady(0, 0),
      ["long.wav"] = wav.steady(1, 121 * 100, 100),
      ["fine.ogg"] = ogg,
      ["cut.ogg"] = ogg:sub(1, -200),
      ["fine.ttf"] = font,
      ["empty.ttf"] = "",
      ["cut.ttf"] = font:sub(1, #font / 2),
      ["joined.otf"] = "words",
    }, {
      { "a.lua:1", '"empty.wav" is not WAV or Ogg' },
      { "a.lua:2", "no samples" },
      { "a.lua:3", '"cut.ogg"' },
      { "a.lua:4", "play it as music" },
      { "a.lua:5", '"empty.ttf" is empty' },
      { "a.lua:6", '"cut.ttf" is damaged' },
      { "joined.otf:1", "not a TrueType or OpenType font" },
    })
  end)

  it("decodes each image, and reads each mesh, that a scene or a script names", function()
    local cut = scratch.read("docs/images/editor.png"):sub(1, 5000)
    expect({
      ["scenes/main.json"] = scene('{"Renderable2D": {"image": "a.png"}}'),
      ["a.lua"] = 'g:image("b.png", 0, 0)\nworld:spawn { Renderable3D = { mesh = "a.obj" } }',
      ["a.png"] = cut,
      ["b.png"] = cut,
      ["a.obj"] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nl 1 2",
    }, {
      { "a.lua:2", "lines (l) at line 5" },
      { "a.lua:1", '"b.png" is cut short' },
      { "scenes/main.json:2", '"a.png" is cut short' },
    })
  end)

  describe("of what Tumble cannot show", function()
    local function makeShowyGame(material)
      return makeGame {
        ["scenes/main.json"] = scene('{"Renderable3D": {"mesh": "a.obj"}}', '{"Tilemap": {"path": "a.tmx"}}'),
        ["a.obj"] = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        ["a.mtl"] = material,
        ["a.tmx"] = tmx('<object id="1"><text fontfamily="Zapf">hi</text></object>'),
      }
    end

    it("only warns, and lets the game be packed", function()
      local game, packed = makeShowyGame("newmtl m\nnorm bumps.png\n"), scratch.folder() .. "/out"
      for _, call in ipairs { { "check", game }, { "pack", game, "-o", packed } } do
        local status, _, messages = scratch.tumble(call)
        assert.equal(0, status, messages)
        assert.matches('a%.tmx:3: warning: [^\n]*font family "Zapf"', messages)
        assert.matches("scenes/main%.json:2: warning: [^\n]*cannot show[^\n]*norm", messages)
      end
      assert.equal(scratch.read(game .. "/a.obj"), scratch.read(packed .. "/game/a.obj"))
    end)

    it("still fails a mesh that also lacks its texture", function()
      local status, _, messages =
        scratch.tumble { "check", makeShowyGame("newmtl m\nnorm b.png\nmap_Kd gone.png\n") }
      assert.equal(1, status)
      assert.matches('main%.json:2: "a%.obj": it is drawn without a texture', messages)
    end)
  end)

  it("collects the warnings of the core and of Lua alike", function()
    local data = require "tumble.cli.check.data"
    local world = require("tumble").world { root = scratch.folder() }
    local warnings = data.warningsOf(world, function()
      world:_warnOnce("from Lua")
      require("tumble.ffi.library").C.tb_world_image(world._handle, "gone.png")
    end)
    world:_release()
    assert.same({ 2, "from Lua" }, { #warnings, warnings[1] })
    assert.matches("gone.png", warnings[2], 1, true)
  end)

  it(
    "finds what a mesh or a tileset lacks, and a behaviour that returns nothing",
    function()
      expect({
        ["scenes/main.json"] = scene('{"Renderable3D": {"mesh": "a.obj"}}', '{"Script": {"path": "a.lua"}}'),
        ["a.obj"] = "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        ["a.lua"] = "local A = {} function A:start() if self then return end end",
        ["a.tmx"] = [[<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="gone.png"/></tileset></map>]],
      }, {
        { "a.tmx:2", "gone.png" },
        { "scenes/main.json:2", "gone.mtl" },
        { "scenes/main.json:3", "must end by returning its behaviour" },
      })
    end
  )

  it("raises no false alarms on account of a file that it cannot read", function()
    expect({
      ["game.json"] = '{"scene": "scenes/main.json"\n"layers": ["Ghost"]}',
      ["scenes/main.json"] = scene(
        '{"id": "a", "prefab": "gone.json", "Collider2D": {"physicsLayer": "Ghost"}}',
        '{"Joint2D": {"entityB": "a/lid"}}'
      ),
    }, { { "game.json:2", "JSON" }, { "scenes/main.json:2", "gone.json" } })
    expect({ ["game.json"] = '{\n"scene": "gone.json"}' }, { { "game.json:2", "gone.json" } })
  end)

  it("reports prefabs that contain each other", function()
    local files = {
      ["prefabs/a.json"] = '{"prefab": "prefabs/b.json"}',
      ["prefabs/b.json"] = '{"prefab": "prefabs/a.json"}',
    }
    expect(files, { { "prefabs/b.json:1", "contains itself" } })
  end)

  it("checks one scene, and skips dot files, the game's own data and specs' data", function()
    local folder = makeGame {
      ["scenes/main.json"] = scene('{"Script": {"path": "a.lua"}}'),
      ["scenes/bad.json"] = scene("3"),
      ["a.lua"] = 'return require "c"',
      ["c.lua"] = "end",
      ["b.lua"] = "end",
      [".old/a.json"] = "{",
      ["spec/broken.json"] = "{",
      ["words.json"] = '{"hello": "hallo"}',
    }
    expectFaults(folder .. "/scenes/main.json", { { "c.lua:1", "near 'end'" } })
    expectFaults(
      folder .. "/words.json",
      { { "words.json:1", "a scene needs" }, { "words.json:1", "hello: no such key" } }
    )
    expectFaults(
      folder,
      { { "b.lua:1", "near" }, { "c.lua:1", "near" }, { "scenes/bad.json:2", "must be an object" } }
    )
  end)

  it("exits with 2 for a wrong call", function()
    for _, call in ipairs { {}, { "nowhere" }, { "docs" }, { "scenes", "scenes" }, { "scenes", "--all" } } do
      assert.equal(2, (scratch.tumble { "check", unpack(call) }))
    end
  end)
end)
