local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local fails, ids, properties = scratch.fails, scratch.ids, tiled.properties

local function things(objects, fields) return tiled.map { tiled.objects("things", objects, fields) } end

local function box(name, given, fields)
  fields = fields or {}
  fields.name, fields.properties = name, properties(given or {})
  fields.width, fields.height = fields.width or 40, fields.height or 20
  return fields
end

local function assertAt(entity, x, y)
  assert.near(x, entity.Transform.x, 1e-9)
  assert.near(y, entity.Transform.y, 1e-9)
end

describe("the objects of a Tiled map", function()
  after_each(scratch.clean)

  it("are children, tagged with their class and their layer, and found by name", function()
    local world, level = tiled.load(things({
      box("door", { tags = "a, b" }, { type = "exit", x = 100, y = 50 }),
      box("coin", {}, { class = "loot" }),
      box("coin", {}, { class = "loot" }),
    }, { offsetx = 3 }))
    assert.same({ "level/door", "level/2", "level/3" }, ids(world:tagged("things")))
    assert.same(ids(world:tagged("things")), ids(level:children()))
    assert.same({ "exit", "things", "a", "b" }, level:find("door").tags)
    assertAt(level:find("door"), 123, 60)
    assert.same(
      { 2, 0, 0 },
      { #world:tagged("loot"), world:count("Collider2D"), world:count("Renderable2D") }
    )
  end)

  it("collide by their shapes, turned about Tiled's origin", function()
    local world, level = tiled.load(things({
      box("turned", {}, { x = 100, y = 100, rotation = 90 }),
      box("ball", {}, { ellipse = true, x = 200, width = 20 }),
      box("egg", {}, { ellipse = true, x = 300 }),
      { name = "cup", x = 400, polygon = tiled.points(0, 0, 20, 30, 40, 0, 40, 40, 0, 40) },
      { name = "line", x = 500, polyline = tiled.points(0, 0, 40, 40) },
      { name = "spot", x = 600, y = 7, point = true },
      { name = "slope", x = 700, y = 64, gid = 2 + tiled.FLIP_X, width = 128, height = 64 },
      { name = "pair", x = 900, y = 32, gid = 5 },
      box("pill", { shape = "capsule" }, { x = 1000, width = 20, height = 60 }),
    }, { properties = properties { friction = 0.25 } }))
    local function at(x, y) return (world:pointQuery2D(x, y) or {}).id end
    assertAt(level:find("turned"), 90, 120)
    assertAt(level:find("spot"), 600, 7)
    assert.same({ "level/turned", "level/egg", "level/cup" }, { at(81, 139), at(339, 10), at(420, 35) })
    assert.same(
      { "level/slope", "level/pair/shape1", "level/pair/shape2" },
      { at(705, 10), at(904, 4), at(930, 20) }
    )
    assert.same({}, { at(101, 120), at(337, 2), at(420, 20), at(820, 10), at(915, 15) })
    assert.near(20, world:raycast2D(520, 0, 0, 1).distance, 1e-6)
    local ball, pill = level:find("ball").Collider2D, level:find("pill").Collider2D
    assert.same(
      { "circle", 10, 0.25, 10, 20 },
      { ball.shape, ball.radius, ball.friction, pill.radius, pill.halfH }
    )
    assert.is_nil(level:find("spot").Collider2D)
  end)

  it("collide as capsules, along their longer side", function()
    local _, level = tiled.load(things({
      box("lying", {}, { capsule = true, width = 60, height = 20 }),
      box("upright", {}, { capsule = true, x = 100, width = 20, height = 60 }),
    }, { properties = properties { bodyType = "dynamic", density = 1 } }))
    for _, capsule in ipairs(level:children()) do
      assert.near(0.4 * 0.2 + math.pi * 0.1 ^ 2, capsule:mass(), 5e-4)
    end
  end)

  it("give their behaviours no prop that would hide what an instance has", function()
    local given = { script = "a.lua", speed = 2, world = 1, update = 1, props = 1, onDestroy = 1 }
    local _, level = tiled.load(things { box("a", given) }, { ["a.lua"] = "return {}" })
    assert.same({ speed = 2 }, level:find("a").script.props)
    assert.equal(1, level:find("a").MapObject.properties.props)
  end)

  it("take physics and any other field from their properties", function()
    local world, level = tiled.load(things {
      box("crate", {
        bodyType = "dynamic",
        density = 2,
        friction = "0.45",
        ["Renderable2D.color"] = { "color", "#80112233" },
      }),
      box("floor", { bodyType = "static" }, { x = -100, y = 100, width = 300 }),
      box("ghost", { mass = 1, collides = false, OnCollision2D = { "class", { onEnter = "boo" } } }),
    })
    local crate, ghost = level:find("crate"), level:find("ghost")
    assert.same({ 0.45, "#11223380" }, { crate.Collider2D.friction, crate.Renderable2D.color })
    assert.near(2 * 0.4 * 0.2, crate:mass(), 1e-9)
    assert.same({ "boo" }, { ghost.OnCollision2D.onEnter, ghost.Collider2D })
    world:step(120)
    assert.near(90, crate.Transform.y, 0.1)
  end)

  it("start from a prefab, whose script gets the other properties", function()
    local map = things {
      box(
        "bat",
        { prefab = "bat.json", speed = 7, friction = 0, goal = { "object", 2 }, none = { "object", 0 } },
        { gid = 4 }
      ),
      box("zone", { prefab = { "file", "zone.json" } }, { gid = 1 }),
    }
    map.properties = properties { first = { "object", 1 } }
    local _, level = tiled.load(map, {
      ["bat.json"] = { prefab = "foe.json", Collider2D = { shape = "circle", radius = 5 }, Renderable2D = {} },
      ["foe.json"] = { tags = { "foe" }, Script = { path = "foe.lua", props = { speed = 1, hp = 2 } } },
      ["zone.json"] = { Collider2D = { isSensor = true } },
      ["foe.lua"] = "return {}",
    })
    local bat, zone = level:find("bat"), level:find("zone")
    assert.same({ "foe", "ice", "things" }, bat.tags)
    assert.same(
      { 7, 2, 3 },
      { bat.script.speed, bat.script.hp, bat.script.chill, bat.script.friction, bat.script.none }
    )
    assert.is_true(bat.script.goal == zone and level.Tilemap.properties.first == bat)
    assert.same({ 5, 0, "" }, { bat.Collider2D.radius, bat.Collider2D.friction, bat.Renderable2D.image })
    assert.same(
      { true, 20, "tiles.png" },
      { zone.Collider2D.isSensor, zone.Collider2D.halfW, zone.Renderable2D.image }
    )
  end)

  it("are joined where the joint lies in the map", function()
    local function joint(kind, a, b, fields)
      fields.properties = properties {
        ["Joint2D.type"] = kind,
        ["Joint2D.entityA"] = { "object", a },
        ["Joint2D.entityB"] = { "object", b },
      }
      return fields
    end
    local world = tumble.world {
      root = tiled.folder {
        ["map.tmj"] = things {
          box("arm", { bodyType = "dynamic", angularDamping = 5, linearDamping = 3 }, { x = 100, y = 90 }),
          box("weight", { bodyType = "dynamic", linearDamping = 3 }, { x = 300, y = 100 }),
          box("beam", { collides = true }, { x = 300, y = 0 }),
          joint("revolute", 1, 0, { point = true, x = 100, y = 100 }),
          joint("rope", 2, 3, { x = 320, y = 100, polyline = tiled.points(0, 0, 0, -80) }),
        },
      },
    }
    local level = world:spawn { Transform = { x = 1000, y = 500 }, Tilemap = { path = "map.tmj" } }
    world:step(400)
    assert.near(100, level:find("arm").Transform.x, 1)
    assert.near(120, level:find("arm").Transform.y, 1)
    assert.near(110, level:find("weight").Transform.y, 0.5)
  end)
end)

describe("a Tilemap", function()
  local world

  before_each(function()
    local ground = tiled.tiles("ground", { "...", "111" }, { properties = properties { collides = true } })
    local crate = box("crate", { bodyType = "dynamic", script = "count.lua" })
    local root = tiled.folder {
      ["one.tmj"] = tiled.map { ground, tiled.objects("things", { crate, box("coin") }) },
      ["two.tmj"] = things { box("crate"), box("key") },
      ["range.tmj"] = things { box("crate"), box("bad", { friction = -1 }) },
      ["syntax.tmj"] = things { box("crate", { script = "broken.lua" }) },
      ["loop.tmj"] = things { box("inner", { ["Tilemap.path"] = "loop.tmj" }) },
      ["outer.tmj"] = things { box("inner", { ["Tilemap.path"] = "one.tmj" }) },
      ["count.lua"] = 'return { start = function(self) self.world:emit("began") end }',
      ["broken.lua"] = "return {",
    }
    world = tumble.world { root = root }
  end)
  after_each(scratch.clean)

  it("follows `add`, a new path and `remove`, and leaves other children alone", function()
    local level = world:spawn { id = "level", children = { { id = "mine" } } }
    level:add("Tilemap", { path = "one.tmj" })
    assert.same({ "mine", "level/ground", "level/crate", "level/coin" }, ids(level:children()))
    assert.same({ 320, 10, 32 }, { level.Tilemap.width, level.Tilemap.rows, level.Tilemap.tileWidth })
    fails(function() level.Tilemap.properties = { a = 1 } end, "read-only")
    level:find("coin"):destroy()
    level.Tilemap.loaded = ""
    assert.is_truthy(level:find("coin"))
    world:step()
    assert.equal(1, #world:events("began"))
    level.Tilemap.path = "two.tmj"
    assert.same({ "mine", "level/crate", "level/key" }, ids(level:children()))
    level:remove("Tilemap")
    assert.equal(2, world:count("Transform"))
  end)

  it("is followed though no script has kept its entity", function()
    world:spawn { id = "level", Tilemap = { path = "one.tmj" } }
    collectgarbage()
    world:find("level").Tilemap.path = "two.tmj"
    assert.same({ "level/crate", "level/key" }, ids(world:find("level"):children()))
    collectgarbage()
    world:find("level"):remove("Tilemap")
    assert.equal(1, world:count("Transform"))
  end)

  it("may be used twice, and within another", function()
    world:spawn { id = "a", Tilemap = { path = "one.tmj" } }
    world:spawn { id = "b", Transform = { x = 500 }, Tilemap = { path = "outer.tmj" } }
    world:step()
    assert.equal(2, #world:events("began"))
    assert.same(
      { "a/ground", "b/inner/ground" },
      { world:tileAt(5, 50).layer.id, world:tileAt(525, 50, "ground").layer.id }
    )
  end)

  it("leaves the world as it was after a fault", function()
    local level, bare = world:spawn { Tilemap = { path = "one.tmj" } }, world:spawn {}
    local before, crate = world:hash(), level:find("crate")
    local reasons = {
      ["range.tmj"] = "object 2: Collider2D.friction",
      ["syntax.tmj"] = "broken.lua",
      ["loop.tmj"] = "contains itself",
    }
    for path, reason in pairs(reasons) do
      fails(function() world:spawn { Tilemap = { path = path } } end, reason)
      fails(function() bare:add("Tilemap", { path = path }) end, reason)
      fails(function() level.Tilemap.path = path end, reason)
      assert.same({ before, true, "one.tmj" }, { world:hash(), crate.alive, level.Tilemap.path })
    end
  end)

  it("is saved with its objects as they are", function()
    local level = world:spawn { Tilemap = { path = "one.tmj" } }
    level:find("coin"):destroy()
    world:step(60)
    world:save("saved.json")
    local again = tumble.load(world.root .. "/saved.json")
    local copy = again:each("Tilemap")()
    assert.same(ids(level:children()), ids(copy:children()))
    assert.equal(world:count("Transform"), again:count("Transform"))
    assert.equal(level:find("crate").Transform.y, copy:find("crate").Transform.y)
    assert.same({ 320, 1 }, { copy.Tilemap.width, again:tileAt(40, 40).column })
  end)

  it("can be a scene", function()
    world:loadScene("one.tmj")
    world:loadScene("two.tmj")
    assert.same({ "map/crate", "map/key" }, ids(world:tagged("things")))
    assert.same({ 160, 160 }, { world:toWorld(480, 270) })
  end)
end)
