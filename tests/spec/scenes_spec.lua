local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails, ids = scratch.fails, scratch.ids

local function scene(entities) return '{"version": 1, "entities": [' .. entities .. "]}" end

after_each(scratch.clean)

describe("loading", function()
  it("finds a scene's game above it, and applies game.json", function()
    local game = scratch.folder {
      ["game.json"] = '{"version": 1, "title": "T", "scene": "levels/a.json", "tickRate": 50, "layers": ["Default", "Air"]}',
      ["levels/a.json"] = scene('{"id": "a"}'),
      ["levels/deep/b.json"] = scene('{"id": "b", "Collider2D": {"physicsLayer": "Air"}}'),
    }
    assert.is_truthy(tumble.load(game):find("a"))
    local world = tumble.load(game .. "/levels/deep/b.json")
    assert.same({ "T", 0.02, "Air" }, { world.game.title, world.dt, world:find("b").Collider2D.physicsLayer })
  end)

  it("reports all of a scene's faults together, each with its path", function()
    local game = scratch.folder {
      ["game.json"] = "{}",
      ["scenes/main.json"] = scene([[
        {"id": "a", "Transform": {"x": "far"}},
        {"id": "a", "Colider2D": {}},
        {"tags": [1], "children": [{"RigidBody2D": {"bodyType": "kinetic"}}, 7]},
        {"Collider2D": {"radus": 3, "density": 0}, "Script": {"path": "gone.lua"}}]]),
    }
    local message = fails(function() tumble.load(game .. "/scenes/main.json") end)
    local expected = {
      "1: entities[0].Transform.x: must be a number, not a string",
      '2: entities[1].id: "a" is taken; each entity needs its own id',
      '2: entities[1].Colider2D: no such trait (did you mean "Collider2D"?)',
      "3: entities[2].tags[0]: must be a string, not a number",
      '3: entities[2].children[0].RigidBody2D.bodyType: cannot be "kinetic" (did you mean "kinematic"?)',
      "3: entities[2].children[1]: must be an object, not a number",
      '4: entities[3].Collider2D.radus: no such field (did you mean "radius"?)',
      "4: entities[3].Collider2D.density: must be from 1e-06 to 1000000000, not 0",
      '4: entities[3].Script.path: no file "gone.lua" in the game\'s folder, ' .. game,
    }
    assert.equal("scenes/main.json:" .. table.concat(expected, "\nscenes/main.json:"), message)
  end)

  it("reports all of game.json's faults together", function()
    local game = scratch.folder {
      ["game.json"] = [[{"titel": "x", "tickRate": 0, "window": {"width": "wide"}, "layers": ["A", "A", "Default"],
        "ignore": [["A", "B"], "A"], "input": {"fire": [3], "moveX": {"positiv": "d"}}}]],
    }
    fails(
      function() tumble.load(game) end,
      'game.json:1: titel: no such key (did you mean "title"?)',
      "game.json:1: tickRate: must be from 1 to 1000",
      "game.json:1: window.width: must be a number",
      'game.json:1: layers[1]: "A" is listed twice',
      'game.json:1: layers[2]: "Default" must be the first',
      'game.json:2: ignore[0]: no layer "B"',
      "game.json:2: ignore[1]: must be a pair",
      "game.json:2: input.fire[0]: must be a string",
      'game.json:2: input.moveX.positiv: no such key (did you mean "positive"?)'
    )
  end)

  it("says what is wrong with a file as a whole", function()
    local folder = scratch.folder {
      ["syntax.json"] = '{\n  "entities": [\n    {"id" "a"}\n  ]\n}',
      ["cut.json"] = '{"entities": [',
      ["newer.json"] = '{"version": 2, "things": []}',
      ["list.json"] = "[1]",
      ["bare.json"] = "{}",
    }
    fails(function() tumble.load(folder .. "/syntax.json") end, "syntax.json:3: ", "column 11")
    fails(function() tumble.load(folder .. "/cut.json") end, "cut.json:1", "ends too soon")
    assert.is_nil(
      fails(function() tumble.load(folder .. "/newer.json") end, "format 2", "newer Tumble"):find("things")
    )
    fails(function() tumble.load(folder .. "/list.json") end, "must be an object")
    fails(function() tumble.load(folder .. "/bare.json") end, '"entities"')
    fails(function() tumble.load(folder .. "/none.json") end, "none.json: no such file")
    fails(function() tumble.load(folder) end, "has no game.json")
  end)

  it("puts a prefab's fault at its own line, once however often it is used", function()
    local folder = scratch.folder {
      ["main.json"] = scene('\n{"prefab": "ball.json"},\n{"prefab": "ball.json"},\n{"prefab": "cut.json"}'),
      ["ball.json"] = '{\n  "Collider2D": {\n    "halfW": 1,\n    "radus": 3\n  }\n}',
      ["cut.json"] = "{\n\n",
    }
    assert.equal(
      "cut.json:3: this is not valid JSON; the file ends too soon; used by main.json:4: entities[2].prefab\n"
        .. 'ball.json:4: Collider2D.radus: no such field (did you mean "radius"?); used by main.json:2: entities[0].prefab',
      fails(function() tumble.load(folder .. "/main.json") end)
    )
  end)

  it("keeps paths inside the game's folder", function()
    local folder = scratch.folder { ["outside.json"] = "{}", ["game/a.json"] = "{}" }
    require("lfs").link(folder .. "/outside.json", folder .. "/game/link.json", true)
    local world = tumble.world { root = folder .. "/game" }
    fails(function() world:spawn { prefab = "../outside.json" } end, "leaves the game's folder")
    fails(function() world:spawn { prefab = "link.json" } end, "leaves the game's folder")
    fails(function() world:spawn { prefab = folder .. "/game/a.json" } end, "absolute path")
  end)

  it("leaves the world as it was when a spawn fails", function()
    local world = tumble.world()
    local parent = world:spawn { RigidBody2D = {} }
    local hash = world:hash()
    fails(
      function()
        world:spawn({ id = "a", tags = { "t" }, Collider2D = {}, children = { { Bad = {} } } }, parent)
      end
    )
    assert.same({ hash, {}, {} }, { world:hash(), world:tagged("t"), parent:children() })
  end)
end)

describe("prefabs", function()
  local world
  before_each(
    function()
      world = tumble.world {
        root = scratch.folder {
          ["crate.json"] = [[{"version": 1, "tags": ["crate"], "Transform": {"x": 1, "y": 2},
          "Collider2D": {"halfW": 7, "friction": 0.9}, "Script": {"props": {"hp": 3, "loot": "gem"}},
          "children": [{"id": "lid"}]}]],
          ["heavy.json"] = '{"prefab": "crate.json", "Collider2D": {"density": 9}}',
          ["loop.json"] = '{"children": [{"prefab": "loop.json"}]}',
          ["bad.json"] = '{"Transform": {"q": 1}}',
        },
      }
    end
  )

  it("are overridden field by field", function()
    local crate = world:spawn {
      prefab = "heavy.json",
      Transform = { y = 5 },
      Collider2D = { halfW = 8 },
      Script = { props = { hp = 4 } },
    }
    local collider = crate.Collider2D
    assert.same(
      { 1, 5, 8, 0.9, 9 },
      { crate.Transform.x, crate.Transform.y, collider.halfW, collider.friction, collider.density }
    )
    assert.same({ { hp = 4, loot = "gem" }, { "crate" } }, { crate.Script.props, crate.tags })
  end)

  it("name their parts after each instance", function()
    local first, second =
      world:spawn { id = "one", prefab = "crate.json" }, world:spawn { prefab = "crate.json" }
    assert.same({ "one/lid" }, ids(first:children()))
    assert.equal(second, second:find("lid").parent)
    assert.same(
      { "own" },
      ids(world:spawn({ prefab = "crate.json", children = { { id = "own" } } }):children())
    )
  end)

  it("report their faults with both files' paths", function()
    fails(
      function() world:spawn { id = "x", prefab = "bad.json" } end,
      "bad.json:1: Transform.q: no such field",
      '; used by spawn "x": prefab'
    )
    fails(function() world:spawn { prefab = "loop.json" } end, '"loop.json" contains itself')
    fails(function() world:spawn { prefab = "gone.json" } end, 'no file "gone.json"')
    assert.equal(0, world:stats().entities)
  end)
end)

describe("saving", function()
  it("writes every double so that it reads back exactly", function()
    local folder, numbers = scratch.folder(), { 0.1 + 0.2, 1 / 3, 1 + 2 ^ -52, 5e-324, -999999999.9999999 }
    local world = tumble.world { root = folder }
    for i = #numbers + 1, 2000 do
      numbers[i] = (world:random() - 0.5) * 10 ^ world:random(-30, 9)
    end
    for i, number in ipairs(numbers) do
      world:spawn { id = tostring(i), Transform = { x = number }, Script = { props = { n = { number } } } }
    end
    world:save("saved.json")
    local loaded = tumble.load(folder .. "/saved.json")
    for i, number in ipairs(numbers) do
      local entity = loaded:find(tostring(i))
      assert.is_true(entity.Transform.x == number and entity.Script.props.n[1] == number)
    end
  end)

  it("writes the current state, without defaults or read-only fields, and keeps extensions", function()
    local folder = scratch.folder {
      ["a.json"] = [[{"version": 1, "extensions": {"grid": 8}, "entities": [
        {"id": "ball", "tags": ["a", "b"], "RigidBody2D": {"gravityScale": 0, "canSleep": true},
         "extensions": {"note": [1, null, {}]}, "children": [{"Renderable2D": {"color": "#102030"}}]}]}]],
    }
    local world = tumble.load(folder .. "/a.json")
    world:find("ball").Transform.x = 4
    world:step(60)
    assert.is_true(world:find("ball").RigidBody2D.isSleeping)
    world:save(folder .. "/b.json")
    local ball =
      { id = "ball", tags = { "a", "b" }, Transform = { x = 4 }, RigidBody2D = { gravityScale = 0 } }
    ball.extensions, ball.children =
      { note = { 1, "null", {} } }, { { Renderable2D = { color = "#102030" } } }
    assert.same(
      { version = 1, extensions = { grid = 8 }, entities = { ball } },
      (json.decode(scratch.read(folder .. "/b.json"), 1, "null"))
    )
    tumble.load(folder .. "/b.json"):save("c.json")
    assert.equal(scratch.read(folder .. "/b.json"), scratch.read(folder .. "/c.json"))
  end)

  it("keeps a reference to an entity that has no id of its own", function()
    local world = tumble.world { root = scratch.folder() }
    world:spawn({}):destroy()
    world:spawn { id = "hunter", Script = { props = { prey = world:spawn { Transform = { x = 9 } } } } }
    world:save("a.json")
    assert.equal(9, tumble.load(world.root .. "/a.json"):find("hunter").Script.props.prey.Transform.x)
  end)

  it("writes game.json with the layer matrix as it is now", function()
    local game = scratch.folder {
      ["game.json"] = '{"title": "T", "scene": "a.json", "layers": ["Default", "A"], "ignore": [["A", "A"]], "input": {"go": "g"}}',
      ["a.json"] = scene(""),
    }
    local world = tumble.load(game)
    world:setLayersCollide("A", "A", true)
    world:setLayersCollide("A", "Default", false)
    world:saveGame()
    world.game.version, world.game.ignore = 1, { { "Default", "A" } }
    assert.same(world.game, tumble.load(game).game)
  end)

  it("says why it could not write, and leaves nothing behind", function()
    local folder = scratch.folder()
    fails(function() tumble.world():save(folder .. "/no/such.json") end, "such.json: cannot be written")
    fails(function() tumble.world():save(folder) end, "not a regular file")
    assert.same({}, require("pl.dir").getallfiles(folder))
  end)
end)
