local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"
local tumble = require "tumble"

local SOLID = { properties = tiled.properties { collides = true } }

-- A world, and a solid layer of the tiles that tiled.tileset has.
local function open(fields, definition)
  local world = tumble.world { root = tiled.folder { ["set.tsj"] = tiled.tileset { type = "tileset" } } }
  definition = definition or {}
  definition.id, definition.TileLayer = "cave", fields or { tileset = "set.tsj", solid = true }
  return world, world:spawn(definition)
end

-- What a query finds at points in and round 12 by 12 cells.
local function survey(world)
  local found = {}
  for y = -13.7, 400, 5.3 do
    for x = -13.4, 400, 5.3 do
      local hit = world:pointQuery2D(x, y)
      found[#found + 1] = hit and (hit.Collider2D.oneWay and "o" or hit:hasTag("ice") and "i" or "#") or "."
    end
    found[#found + 1] = "\n"
  end
  return table.concat(found)
end

local function scribble(layer, dice, count)
  for _ = 1, count do
    local id = ({ false, false, 0, 0, 0, 0, 1, 2, 3, 3, 4 })[dice:random(11)] or nil
    local flips =
      { flipX = dice:random() < 0.3, flipY = dice:random() < 0.3, flipDiagonal = dice:random() < 0.3 }
    layer:setTile(dice:random(0, 11), dice:random(0, 11), id, flips)
  end
end

local function write(world, file, contents)
  scratch.write(world.root, file, require("dkjson").encode(contents))
  assert.same({}, world:reload())
end

describe("a tile layer", function()
  after_each(scratch.clean)

  it("is made from an image, and has no edges", function()
    local world, cave = open(
      { tileset = "tiles.png", tileWidth = 16, solid = true },
      { Transform = { x = 100 } }
    )
    cave:setTile(-40, 70000, 19)
    assert.same({ 19 }, { cave:getTile(-40, 70000) })
    assert.is_nil(cave:getTile(-39, 70000))
    local x, y = cave:cellPosition(-40, 70000)
    assert.same({ 100 - 39.5 * 16, 70000.5 * 16, -40, 70000 }, { x, y, cave:cellAt(x, y) })
    assert.same({ 19, "tiles" }, { world:tileAt(x, y, "cave").id, world:tileAt(x, y).tileset })
    assert.equal(cave, world:pointQuery2D(x, y).parent)
    cave:setTile(-40, 70000, nil)
    assert.same({ 0, 0 }, { cave.TileLayer.tileCount, #cave:children() })
  end)

  it("collides after any edits as a map that is built afresh does", function()
    local dice = tumble.world { seed = 5 }
    local world, level =
      tiled.load(tiled.map { tiled.tiles("ground", { ("1"):rep(12), ("1"):rep(12) }, SOLID) })
    local ground = level:find("ground")
    ground:fillTiles(0, 2, 12, 10, 0)
    assert.equal(1, world:count("Collider2D"))
    for _, count in ipairs { 5, 30, 100, 1000 } do
      scribble(ground, dice, count)
      world:step()
      local layer = tiled.tiles("ground", { "" }, { width = 12, height = 12, properties = SOLID.properties })
      for i = 0, 143 do
        local id, options = ground:getTile(i % 12, math.floor(i / 12))
        options = options or {}
        layer.data[i + 1] = (id or -1)
          + 1
          + (options.flipX and tiled.FLIP_X or 0)
          + (options.flipY and tiled.FLIP_Y or 0)
          + (options.flipDiagonal and tiled.DIAGONAL or 0)
      end
      local fresh, freshLevel = tiled.load(tiled.map { layer })
      assert.same(freshLevel:find("ground").TileLayer.cells, ground.TileLayer.cells)
      assert.equal(survey(fresh), survey(world))
      assert.is_true(world:count("Collider2D") <= 1.25 * fresh:count("Collider2D") + 1)
    end
    ground:fillTiles(0, 0, 12, 12, nil)
    assert.equal(0, world:count("Collider2D"))
  end)

  it("cuts tiles that are offset, or larger than their cells, as it would build them", function()
    for _, case in ipairs { { offset = { x = 5, y = -7 } }, { width = 24 }, { height = 20 }, { width = 40 } } do
      local set = tiled.tileset { type = "tileset", tileoffset = case.offset }
      local world = tumble.world { root = tiled.folder { ["set.tsj"] = set } }
      local fields = { tileset = "set.tsj", solid = true, tileWidth = case.width, tileHeight = case.height }
      local cave, dice = world:spawn { TileLayer = fields }, tumble.world()
      for _ = 1, 300 do
        cave:setTile(dice:random(0, 9), dice:random(0, 9), dice:random() < 0.7 and 0 or nil)
      end
      local edited = survey(world)
      fields.cells = cave.TileLayer.cells
      cave:destroy()
      world:spawn { TileLayer = fields }
      assert.equal(survey(world), edited)
    end
  end)

  it("is dug anywhere in rectangles of any size", function()
    local world, cave =
      open { tileset = "tiles.png", tileWidth = 8, solid = true, cells = { "-4000,-9: 0*9000" } }
    cave:fillTiles(-150, -8, 300, 280, 0)
    for _ = 1, 3000 do
      local column, row = world:random(-160, 160), world:random(-12, 280)
      if world:random() < 0.1 then
        column, row = world:random(-4000, 5000), -9
      end
      cave:setTile(column, row, world:random() < 0.3 and 0 or nil)
      assert.equal(
        cave:getTile(column, row) ~= nil,
        world:pointQuery2D(cave:cellPosition(column, row)) ~= nil
      )
    end
    local area = 0
    for _, collider in world:each("Collider2D") do
      area = area + 4 * collider.halfW * collider.halfH
    end
    assert.equal(64 * cave.TileLayer.tileCount, area)
  end)

  it("heals a hole into the one collider that it had", function()
    local world, cave = open()
    cave:fillTiles(0, 0, 40, 40, 0)
    local rock = cave:children()[1]
    cave:setTile(17, 20, nil)
    assert.same({ 4, true }, { world:count("Collider2D"), rock.alive })
    cave:setTile(17, 20, 0)
    assert.same({ rock }, cave:children())
    assert.same({ 640, 640 }, { rock.Collider2D.halfW, rock.Collider2D.halfH })
  end)

  it("drops what slept on a tile that is dug, and tells it so", function()
    local world, cave = open { tileset = "set.tsj", solid = true, properties = { tags = "rock" } }
    cave:setTile(0, 1, 0)
    local crate = world:spawn {
      Transform = { x = 16, y = 22 },
      RigidBody2D = {},
      Collider2D = { halfW = 10, halfH = 10 },
    }
    local left
    crate:on("collisionExit", function(_, other) left = other:hasTag("rock") end)
    world:step(90)
    assert.is_true(crate.RigidBody2D.isSleeping)
    cave:setTile(0, 1, nil)
    world:step(30)
    assert.same({ true, true }, { left, crate.Transform.y > 100 })
  end)

  it("lets a box slide over a floor that is being dug ahead and below", function()
    local world, cave = open { tileset = "set.tsj", solid = true, properties = { friction = 0 } }
    cave:fillTiles(0, 0, 60, 4, 0)
    local slider = world:spawn {
      Transform = { x = 20, y = -12 },
      RigidBody2D = { vx = 500 },
      Collider2D = { halfW = 12, halfH = 12, friction = 0 },
    }
    for _ = 1, 180 do
      local column = cave:cellAt(slider.Transform.x, 0)
      cave:setTile(column + world:random(0, 2), 0, world:random() < 0.5 and 0 or 3)
      cave:setTile(column + world:random(0, 2), world:random(1, 3), world:random() < 0.5 and 0 or nil)
      world:step()
      assert.near(-12, slider.Transform.y, 0.2)
    end
    assert.near(1520, slider.Transform.x, 2)
  end)

  it("carries a character as far as it moves, however its colliders are cut", function()
    local world, cave = open(nil, { RigidBody2D = { bodyType = "kinematic", vx = 60 } })
    cave:fillTiles(0, 0, 30, 3, 0)
    local hero = world:spawn {
      Transform = { x = 48, y = -17 },
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = { halfW = 8, halfH = 16 },
      CharacterController2D = {},
    }
    world:step(20)
    local place = hero.Transform.x - cave.Transform.x
    for column = 29, 4, -1 do
      cave:fillTiles(column, 0, 1, 3, nil)
      world:step()
      assert.near(place, hero.Transform.x - cave.Transform.x, 1e-6)
    end
    assert.is_true(hero.CharacterController2D.grounded)
  end)

  it("keeps a walking character on the ground while the floor merges and parts", function()
    local world, cave = open()
    cave:fillTiles(0, 0, 40, 3, 0)
    local hero = world:spawn {
      Transform = { x = 48, y = -17 },
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = { halfW = 8, halfH = 16 },
      CharacterController2D = { speed = 200 },
    }
    world:step(20)
    hero.CharacterController2D.moveX = 1
    local height = hero.Transform.y
    for _ = 1, 240 do
      local column = cave:cellAt(hero.Transform.x, 0) + world:random(-1, 1)
      cave:setTile(column, 0, world:random() < 0.5 and 0 or 3)
      cave:setTile(column, world:random(1, 2), world:random() < 0.5 and 0 or nil)
      world:step()
      assert.is_true(hero.CharacterController2D.grounded)
      assert.near(height, hero.Transform.y, 0.01)
    end
    assert.is_true(hero.Transform.x > 800)
  end)

  it("counts ids within the layer's own tileset, and reaches the others by name", function()
    local sets = { tiled.tileset(), tiled.tileset { firstgid = 6, name = "more" } }
    local world, level = tiled.load(tiled.map({ tiled.tiles("ground", { "1677" }) }, { tilesets = sets }))
    local ground = level:find("ground")
    assert.same({ 1 }, { ground:getTile(2, 0) })
    ground:setTile(0, 1, 4)
    ground:setTile(1, 1, ground:getTile(0, 0))
    assert.same({ "more", "terrain" }, { world:tileAt(5, 40).tileset, world:tileAt(40, 40).tileset })
    assert.error_matches(function() ground:setTile(0, 0, 5, { tileset = "terrain" }) end, "has no tile 5")
  end)

  it("follows writes to its fields, and takes back one that has a fault", function()
    local world, cave = open { tileset = "tiles.png", tileWidth = 32, cells = { "0,0: 0*2 . 1xd" } }
    assert.equal(0, world:count("Collider2D"))
    cave.TileLayer.solid = true
    cave.TileLayer.properties = { friction = 0.125 }
    assert.same({ 2, 0.125 }, { world:count("Collider2D"), world:pointQuery2D(5, 5).Collider2D.friction })
    local hash = world:hash()
    assert.error_matches(function() cave.TileLayer.properties = { friction = -1 } end, "Collider2D.friction")
    assert.error_matches(
      function() cave.TileLayer.cells = { "0,0: 1", "0,1: 2 rock" } end,
      'line 2: cannot hold "rock"'
    )
    assert.equal(hash, world:hash())
    cave.TileLayer.cells = { "3,3: 0" }
    assert.same({ 1, true }, { world:count("Collider2D"), world:pointQuery2D(100, 100) ~= nil })
    cave:remove("TileLayer")
    assert.equal(0, world:count("Collider2D"))
  end)

  it("says what is wrong with a call or a definition", function()
    local world, cave = open()
    local function spawn(fields)
      return function() world:spawn { TileLayer = fields } end
    end
    for message, call in pairs {
      ["the column must be a whole number"] = function() cave:setTile(0.5, 0, 0) end,
      ["the row must be a whole number"] = function() cave:getTile(0, 0 / 0) end,
      ["has no tile 5; its ids run from 0 to 4"] = function() cave:setTile(0, 0, 5) end,
      ["the id must be a number"] = function() cave:setTile(0, 0, "rock") end,
      ['did you mean "flipX"'] = function() cave:setTile(0, 0, 0, { flipx = true }) end,
      ["a solid tile must lie within"] = function() cave:setTile(1e9, 0, 0) end,
      ["has no TileLayer"] = function() world:spawn({}):setTile(0, 0, 0) end,
      ["has no tileset"] = function() world:spawn({ TileLayer = {} }):setTile(0, 0, 0) end,
      ["needs a tileWidth"] = spawn { tileset = "tiles.png" },
      ["must begin with a column and a row"] = spawn { tileset = "set.tsj", cells = { "1 2 3" } },
      ["fills over"] = spawn { tileset = "set.tsj", cells = { "0,0: 1*2000000000" } },
    } do
      assert.error_matches(call, message, 1, true)
    end
    assert.equal(0, cave.TileLayer.tileCount)
  end)

  describe("as state", function()
    it("is in the hash, even where no collider changes", function()
      local world, cave = open { tileset = "tiles.png", tileWidth = 32 }
      cave:setTile(1, 1, 0)
      local hash = world:hash()
      cave:setTile(1, 1, 1)
      assert.not_equal(hash, world:hash())
      cave:setTile(1, 1, 0)
      assert.equal(hash, world:hash())
    end)

    it("goes back with a snapshot and a prediction, and takes the same edits again", function()
      local world, cave = open()
      scribble(cave, world, 300)
      local snapshot, before = world:snapshot(), survey(world)
      world:predict(function() cave:fillTiles(0, 0, 12, 12, nil) end)
      assert.equal(before, survey(world))
      scribble(cave, world, 300)
      local hash = world:hash()
      cave:destroy()
      world:restore(snapshot)
      assert.equal(before, survey(world))
      scribble(cave, world, 300)
      assert.equal(hash, world:hash())
    end)

    it("is in a saved scene and a saved game, which take the same edits", function()
      local world, cave = open()
      scribble(cave, world, 300)
      world:save("saved.json")
      world.saves:write("one")
      local count = world:count("Collider2D")
      scribble(cave, tumble.world(), 100)
      local hash, after = world:hash(), survey(world)
      world.saves:read("one")
      scribble(world:find("cave"), tumble.world(), 100)
      assert.equal(hash, world:hash())
      local loaded = tumble.load(world.root .. "/saved.json")
      assert.equal(count, loaded:count("Collider2D"))
      scribble(loaded:find("cave"), tumble.world(), 100)
      assert.equal(after, survey(loaded))
    end)

    it("is checked by a replay, which names the cells", function()
      local function game(id)
        local code = [[return { update = function(self)
          self.entity:setTile(math.random(9), math.random(9), math.random() < 0.6 and 0 or nil)
          if self.world.tick == 30 then self.entity:setTile(20, 0, %d) end
        end }]]
        local cave = { id = "cave", Script = { path = "dig.lua" } }
        cave.TileLayer = { tileset = "tiles.png", tileWidth = 32, solid = true }
        return tiled.folder { ["a.json"] = { entities = { cave } }, ["dig.lua"] = code:format(id) }
          .. "/a.json"
      end
      local world, file = tumble.load(game(1)), scratch.folder() .. "/run"
      world:record(file)
      world:step(50)
      world:destroy()
      local function replay(id)
        local again =
          require("tumble.replay").new(tumble.load(game(id)), require("tumble.recording").read(file))
        for _ = 1, 50 do
          again:step()
        end
        return again
      end
      assert.is_nil(replay(1).differsAt)
      local other = replay(2)
      assert.equal(30, other.differsAt)
      assert.matches('entity "cave": TileLayer.cells', other.differsIn, 1, true)
    end)

    it("keeps what was dug when its map is edited, renumbered, or read by an older save", function()
      local world, level = tiled.load(tiled.map { tiled.tiles("ground", { "1111" }, SOLID) })
      level:find("ground"):setTile(0, 0, nil)
      level:find("ground"):setTile(0, 1, 3)
      world.saves:write("one")
      write(world, "map.tmj", tiled.map { tiled.tiles("ground", { "111." }, SOLID) })
      assert.same({ "1,0: 0*2", "0,1: 3" }, level:find("ground").TileLayer.cells)
      assert.same(
        { true },
        { world:pointQuery2D(40, 5) ~= nil, world:pointQuery2D(5, 5), world:pointQuery2D(100, 5) }
      )
      local sets = { tiled.tileset { name = "new" }, tiled.tileset { firstgid = 6 } }
      sets[2].tiles[3].properties = tiled.properties { friction = 0.25 }
      write(world, "map.tmj", tiled.map({ tiled.tiles("ground", { "666." }, SOLID) }, { tilesets = sets }))
      assert.same({ "1,0: 5*2", "0,1: 8" }, level:find("ground").TileLayer.cells)
      world.saves:read("one")
      assert.same({ "1,0: 5*3", "0,1: 8" }, world:find("level/ground").TileLayer.cells)
      assert.equal(0.25, world:pointQuery2D(5, 40).Collider2D.friction)
    end)

    it("follows an edit to its tileset, and to its scene", function()
      local function scene(cells)
        return { entities = { { id = "cave", TileLayer = { tileset = "set.tsj", cells = cells } } } }
      end
      local set = tiled.tileset { type = "tileset" }
      local world =
        tumble.load(tiled.folder { ["set.tsj"] = set, ["a.json"] = scene { "0,0: 0 0" } } .. "/a.json")
      world:find("cave"):setTile(0, 0, 3)
      set.tiles[3].properties = tiled.properties { collides = true }
      write(world, "set.tsj", set)
      assert.is_true(world:pointQuery2D(5, 5):hasTag("ice"))
      write(world, "a.json", scene { "0,0: 0 3" })
      assert.same({ "0,0: 3*2" }, world:find("cave").TileLayer.cells)
      assert.equal(32, world:pointQuery2D(5, 5).Collider2D.halfW)
    end)

    it("opens as the first release saved it, with the colliders that it had", function()
      local layer = { id = "level/ground", TileLayer = { map = "map.tmj" } }
      layer.MapObject = { name = "ground", properties = { collides = true } }
      layer.children = {
        {
          tags = { "ground", "kept" },
          Transform = { x = 48, y = 16 },
          Collider2D = { halfW = 48, halfH = 16 },
        },
      }
      local level = { id = "level", Tilemap = { path = "map.tmj", loaded = "map.tmj" }, children = { layer } }
      local map = tiled.map { tiled.tiles("ground", { "111.1" }, SOLID) }
      local world =
        tumble.load(tiled.folder { ["map.tmj"] = map, ["a.json"] = { entities = { level } } } .. "/a.json")
      assert.same({ 1, 4 }, { world:count("Collider2D"), world:tileAt(140, 5).column })
      world:find("level/ground"):setTile(0, 0, nil)
      assert.same({ true }, { world:pointQuery2D(40, 5):hasTag("kept"), world:pointQuery2D(5, 5) })
    end)
  end)
end)
