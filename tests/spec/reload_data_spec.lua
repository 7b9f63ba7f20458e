local Live = require "tests.spec.support.live"
local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"
local C = require("tumble.ffi.library").C

local function ball(id, x, radius)
  return {
    id = id,
    Transform = { x = x },
    RigidBody2D = {},
    Collider2D = { shape = "circle", radius = radius or 10 },
  }
end

local function state(entity) return { entity.Transform.x, entity.Transform.y, entity.RigidBody2D.vy } end

describe("reloading", function()
  after_each(scratch.clean)

  describe("a scene", function()
    for _, hasIds in ipairs { true, false } do
      it(
        "changes only what was edited, added or removed, " .. (hasIds and "by id" or "with no ids"),
        function()
          local function id(name) return hasIds and name or nil end
          local lamp = { id = id("lamp"), tags = { "lamp" }, Transform = { x = 7 }, Renderable2D = true }
          local game, world = Live.new { ball(id("gone"), 0), ball(id("edited"), 100), ball(id("kept"), 200) }
          local gone, edited, kept = unpack(world:_scene():entities())
          local spawned = world:spawn { Transform = { x = 300 }, RigidBody2D = {} }
          edited.Collider2D.friction = 0.1
          world:step(30)
          local before = { state(edited), state(kept), state(spawned) }
          assert.is_true(before[1][2] > 100)
          game:scene { lamp, ball(id("edited"), 100, 25), ball(id("kept"), 200) }
          assert.same(before, { state(edited), state(kept), state(spawned) })
          assert.same(
            { 25, 0.1, 10 },
            { edited.Collider2D.radius, edited.Collider2D.friction, kept.Collider2D.radius }
          )
          assert.same(
            { false, 7, 4 },
            { gone.alive, world:tagged("lamp")[1].Transform.x, world:count("Transform") }
          )
          assert.equal(edited, world:pointQuery2D(120, before[1][2]))
          game:scene { lamp, ball(id("edited"), 50), ball(id("kept"), 200) }
          assert.same({ 50, before[1][2], before[1][3] }, state(edited))
        end
      )
    end

    it("follows traits, tags, parents and defaults, and leaves the dead dead", function()
      local child = { id = "child", tags = { "a", "b" }, Collider2D = { friction = 0 }, Renderable2D = true }
      local game, world = Live.new { { id = "old", children = { child } }, ball("dead", 0) }
      local entity = world:find("child")
      entity:addTag("played")
      world:find("dead"):destroy()
      child = { id = "child", tags = { "b", "c" }, Collider2D = true, RigidBody2D = { mass = 3 } }
      game:scene { { id = "new", children = { child } }, ball("dead", 5) }
      assert.same({ "new", { "b", "played", "c" } }, { entity.parent.id, entity.tags })
      assert.same({ 0.5, 3 }, { entity.Collider2D.friction, entity:mass(), entity.Renderable2D })
      assert.same({}, { world:find("old"), world:find("dead") })
      assert.is_false(world:_scene():entities()[3].alive)
    end)

    it("moves a kinematic body without sweeping it through others", function()
      local function scene(x)
        local body = { bodyType = "kinematic", vy = 1 }
        return { { id = "k", Transform = { x = x }, RigidBody2D = body, Collider2D = true }, ball("b", 65) }
      end
      local game, world = Live.new(scene(0))
      world:step()
      game:scene(scene(500))
      world:step(2)
      assert.same(
        { 500, 1, 65 },
        { state(world:find("k"))[1], state(world:find("k"))[3], state(world:find("b"))[1] }
      )
    end)

    it("assigns only the props that were edited, and starts the scripts of new entities", function()
      local script =
        "return { props = { a = 0, b = 0, c = 0 }, start = function(self) self.met = self.friend end }"
      local function one(id, props) return { id = id, Script = { path = "s.lua", props = props } } end
      local game, world = Live.new({ one("x", { a = 1, b = 1, c = 1 }) }, { ["s.lua"] = script })
      local x = world:find("x").script
      world:step()
      x.a = 9
      game:scene { one("x", { a = 1, b = 2 }), one("y", { friend = { ["$entity"] = "z" } }), { id = "z" } }
      world:step()
      assert.same({ 9, 2, 0, "z" }, { x.a, x.b, x.c, world:find("y").script.met.id })
    end)

    it("changes nothing for a fault anywhere in it", function()
      local game, world = Live.new({ ball("a", 0) }, { ["bad.lua"] = "\nreturn {" })
      world:step(3)
      local hash = world:hash()
      game:spoil("scene.json", '{ "entities": [\n{', "scene.json:2")
      for fault, entity in
        tumble.sortedPairs {
          ["entities[1].Collider2D.radus"] = { Collider2D = { radus = 1 } },
          ["bad.lua:2:"] = { Script = { path = "bad.lua" } },
          ["none.tmj"] = { Tilemap = { path = "none.tmj" } },
          ["later.json"] = { prefab = "later.json" },
        }
      do
        game:spoil("scene.json", { entities = { ball("a", 9), entity } }, fault)
        assert.equal(hash, world:hash())
      end
      game:spoil("scene.json", { entities = { ball("a", 9), { prefab = "later.json" } } }, "later.json")
      game:save("later.json", { id = "late" })
      assert.same({ 9, true }, { world:find("a").Transform.x, world:find("late").alive })
    end)

    it("follows the scene that is current, and restarts from the last good text", function()
      local game, world = Live.new({ ball("a", 0) }, { ["two.json"] = { entities = { ball("b", 0) } } })
      world:loadScene("two.json")
      game:scene { ball("a", 1) }
      game:save("two.json", { entities = { ball("b", 2) } })
      assert.same({ 2 }, { world:find("b").Transform.x, world:find("a") })
      game:spoil("scene.json", "{", "scene.json:1")
      world:loadScene("scene.json")
      assert.equal(1, world:find("a").Transform.x)
    end)

    it("is not needed for a scene that the game has itself written again", function()
      local _, world = Live.new { ball("a", 0) }
      for x = 1, 2 do
        world:find("a").Transform.x = x
        world:save("checkpoint.json")
        world:loadScene("checkpoint.json")
        assert.equal(x, world:find("a").Transform.x)
      end
    end)

    it("takes the game's own save over it as what is in play", function()
      local game, world = Live.new { ball("a", 0) }
      local bullet = world:spawn { tags = { "bullet" }, Transform = { x = 77 } }
      world:find("a").parent = world:spawn { id = "boss" }
      world:save("scene.json")
      assert.same({ {}, 3 }, { world:reload(), world:count("Transform") })
      game:edit("scene.json", "77", "78")
      assert.same({ 78, 3 }, { bullet.Transform.x, world:count("Transform") })
    end)

    it("moves a trait of which a world has one to an earlier entity", function()
      local physics = { gravityY = 0 }
      local game, world = Live.new { { id = "a" }, { id = "b", Physics2D = physics } }
      game:scene { { id = "a", Physics2D = physics }, { id = "b" } }
      assert.equal(0, world:find("a").Physics2D.gravityY)
      game:scene { { id = "new", Physics2D = physics }, { id = "a" }, { id = "b" } }
      assert.equal(0, world:find("new").Physics2D.gravityY)
    end)

    it("goes on after a restart has met a half-written file", function()
      local game, world = Live.new { ball("a", 0) }
      game:write("scene.json", "{")
      scratch.fails(function() world:loadScene("scene.json") end, "scene.json:1")
      game:scene { ball("a", 1) }
      assert.equal(1, world:find("a").Transform.x)
    end)

    it("ends as a fresh load does, after any run of edits", function()
      local dice = tumble.world { seed = 6 }
      local function generate(depth, taken)
        local list = {}
        for i = 1, dice:random(depth == 0 and 2 or 0, 4 - depth) do
          local id, entity =
            "e" .. dice:random(12), { Transform = { x = dice:random(3) }, tags = { "t" .. dice:random(2) } }
          if dice:random() < 0.5 and not taken[id] then
            entity.id, taken[id] = id, true
          end
          entity.Renderable2D = dice:random() < 0.5 and { order = dice:random(2) } or nil
          entity.children = depth < 2 and generate(depth + 1, taken) or nil
          list[i] = entity
        end
        return list
      end
      local function describeAll(world)
        local lines, places = {}, {}
        for i, e in ipairs(world:_scene():entities()) do
          places[e] = i
          lines[i] = {
            e.id:match("^e.*"),
            e.Transform.x,
            e.tags,
            e.Renderable2D and e.Renderable2D.order,
            places[e.parent],
          }
        end
        return { lines, world:count("Transform") }
      end
      local game, world = Live.new(generate(0, {}))
      for _ = 1, 100 do
        game:scene(generate(0, {}))
        assert.same(describeAll(tumble.load(game.folder)), describeAll(world))
      end
    end)
  end)

  describe("a prefab", function()
    it("reaches the scene's instances and spawned ones, but not what they override", function()
      local scene =
        { { id = "a", prefab = "p.json" }, { id = "b", prefab = "p.json", Collider2D = { radius = 3 } } }
      local game, world =
        Live.new(scene, { ["p.json"] = ball(nil, 0), ["outer.json"] = { prefab = "p.json" } })
      local spawned = world:spawn { prefab = "outer.json", Transform = { x = 500 } }
      world:step(10)
      local before = state(spawned)
      for radius = 20, 21 do
        game:save("p.json", ball(nil, 0, radius))
        local radii = {}
        for _, collider in world:each("Collider2D") do
          radii[#radii + 1] = collider.radius
        end
        assert.same({ radius, 3, radius }, radii)
      end
      assert.same(before, state(spawned))
    end)

    it("names and joins the new parts of instances that have no id", function()
      local box = { id = "box", RigidBody2D = true }
      local game, world = Live.new(
        { { prefab = "p.json", id = "first" } },
        { ["p.json"] = { RigidBody2D = true } }
      )
      local spawned = { world:spawn { prefab = "p.json" }, world:spawn { prefab = "p.json" } }
      local function lidded(mass)
        local lid = { id = "lid", RigidBody2D = { mass = mass } }
        return { RigidBody2D = true, Joint2D = { entityA = "lid" }, children = { lid } }
      end
      game:save("p.json", lidded(1))
      game:scene { { prefab = "p.json" }, box, { prefab = "p.json", id = "first" } }
      local lid = spawned[1]:find("lid")
      game:save("p.json", lidded(2))
      assert.same({ 4, true }, { world:count("Joint2D"), lid.alive })
      for entity, joint in world:each("Joint2D") do
        assert.same({ entity.id .. "/lid", 2 }, { joint.entityA, entity:find("lid"):mass() })
      end
    end)

    it("edits a part that an earlier edit gave to a spawned instance", function()
      local game, world = Live.new({}, { ["p.json"] = { tags = { "p" } } })
      world:spawn { id = "p", prefab = "p.json" }
      for x = 1, 2 do
        game:save("p.json", { children = { { id = "part", Transform = { x = x } } } })
        assert.equal(x, world:find("p/part").Transform.x)
      end
    end)

    it("keeps hundreds of instances that have no id", function()
      local scene = {}
      for i = 1, 200 do
        scene[i] = { prefab = "p.json", Transform = { x = i } }
      end
      local game, world = Live.new(scene, { ["p.json"] = ball(nil, 0) })
      local before = world:_scene():entities()
      game:save("p.json", ball(nil, 0, 4))
      for i, entity in ipairs(before) do
        assert.same({ i, 4 }, { entity.Transform.x, entity.Collider2D.radius })
      end
    end)

    it("spawns as it was while its file is broken, and holds back no other file", function()
      local game, world = Live.new({ ball("a", 0) }, { ["p.json"] = ball(nil, 0) })
      world:spawn({ prefab = "p.json" }):destroy()
      game:write("scene.json", { entities = { ball("a", 5) } })
      game:spoil("p.json", { Colider2D = true }, "p.json:1: Colider2D")
      assert.same(
        { 10, 5 },
        { world:spawn({ prefab = "p.json" }).Collider2D.radius, world:find("a").Transform.x }
      )
    end)
  end)

  describe("game.json", function()
    it("adds layers, and changes the matrix, the input and the cursor", function()
      local floor = { Transform = { y = 60 }, Collider2D = true }
      local game, world = Live.new({ ball("a", 0), floor }, nil, { input = { fire = "f" } })
      world:step(30)
      assert.near(0, world:find("a").Transform.y, 1)
      floor.Collider2D = { physicsLayer = "Ghost" }
      local settings =
        { layers = { "Ghost" }, ignore = { { "Ghost", "Default" } }, window = { cursor = "hidden" } }
      settings.input = { fire = "g", dash = "f" }
      game:game({ ball("a", 0), floor }, settings)
      assert.same({}, world:reload())
      world.input:key("f", true)
      world:step(60)
      assert.is_true(world:find("a").Transform.y > 200)
      assert.same(
        { false, true, "hidden" },
        { world.input:down("fire"), world.input:down("dash"), world.cursor }
      )
      game:spoil("game.json", { layers = {} }, 'no layer "Ghost"')
      game:spoil("game.json", { tickRat = 1 }, "game.json:1: tickRat: no such key")
      game:spoil("game.json", "{", "game.json:1")
    end)

    it("says what waits for the next start", function()
      scratch.quietly(finally)
      local game, world = Live.new {}
      game:save("game.json", { tickRate = 30 })
      assert.equal(1 / 60, world.dt)
      assert.matches("start the game again to change tickRate", world:events("warning")[1].message)
    end)
  end)

  describe("a map", function()
    local function level(rows, coinX, fields)
      local crate = { name = "crate", x = 16, y = 0, properties = tiled.properties { prefab = "p.json" } }
      local objects =
        { crate, { name = "coin", x = coinX, y = 0, point = true }, { name = "taken", point = true } }
      return tiled.map({
        tiled.tiles("ground", rows, { properties = tiled.properties { collides = true } }),
        tiled.objects("things", objects),
      }, fields)
    end

    local function play(map)
      local world = tiled.load(map, { ["p.json"] = ball(nil, 0) })
      return setmetatable({ folder = world.root, world = world }, Live), world
    end

    it("changes its tiles, colliders and edited objects, and leaves the rest in play", function()
      local game, world = play(level({ "....", "....", "11.." }, 5))
      local crate = world:find("level/crate")
      world:find("level/taken"):destroy()
      world:step(10)
      local before = state(crate)
      game:save("map.tmj", level({ "....", "...1", "111." }, 9, { backgroundcolor = "#102030" }))
      assert.same(
        { before, 9 },
        { state(crate), world:find("level/coin").Transform.x, world:find("level/taken") }
      )
      assert.near(64, world:raycast2D(80, 0, 0, 1).y, 0.01)
      assert.near(32, world:raycast2D(110, 0, 0, 1).y, 0.01)
      assert.same(
        { true, "#102030" },
        { world:tileAt(110, 40) ~= nil, world:find("level").Tilemap.background }
      )
      game:save("p.json", ball(nil, 0, 12))
      assert.same({ before, 12 }, { state(crate), crate.Collider2D.radius })
      game:spoil("map.tmj", '{ "type": "map",\n', "map.tmj:2")
      game:save("map.tmj", level({ "....", "....", "...." }, 9))
      assert.same({}, { world:raycast2D(80, 0, 0, 1), world:tileAt(110, 40) })
    end)

    it("follows a tileset's own file", function()
      local map, set = tiled.map { tiled.tiles("ground", { "2" }) }, tiled.tileset { type = "tileset" }
      map.tilesets = { { firstgid = 1, source = "set.tsj" } }
      local world = tiled.load(map, { ["set.tsj"] = set })
      set.tiles[1].properties = tiled.properties { friction = 0.25 }
      setmetatable({ folder = world.root, world = world }, Live):save("set.tsj", set)
      assert.equal(0.25, world:pointQuery2D(28, 28).Collider2D.friction)
    end)

    it("is made afresh in a saved scene", function()
      local game, world = play(level({ "1..." }, 5))
      world:save("saved.json")
      game.world = tumble.load(game.folder .. "/saved.json")
      game:save("map.tmj", level({ "...1" }, 9))
      assert.equal(9, game.world:find("level/coin").Transform.x)
      assert.equal(2, game.world:count("Collider2D"))
    end)
  end)

  it("an image takes its new size, from a placeholder too, and keeps the old if it is broken", function()
    scratch.quietly(finally)
    local game, world = Live.new { { Renderable2D = { image = "a.png" } } }
    local image = C.tb_world_image(world._handle, "a.png")
    for width = 3, 4 do
      tiled.image(game.folder .. "/a.png", width, 2, function() return 0 end)
      assert.same({ {}, width }, { world:reload(), image.width })
    end
    game:spoil("a.png", "", '"a.png"')
    assert.equal(4, image.width)
  end)

  it("a mesh follows the files that it refers to", function()
    local files = { ["a.obj"] = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n" }
    files["a.mtl"] = "newmtl m\nKd 1 0 0\n"
    local game, world = Live.new({ { Renderable3D = { mesh = "a.obj" } } }, files)
    local mesh = C.tb_world_mesh(world._handle, "a.obj")
    local before = mesh.key
    game:edit("a.mtl", "1 0 0", "0 1 0")
    assert.is_true(before ~= mesh.key)
  end)
end)
