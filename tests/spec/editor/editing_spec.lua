local Workbench = require "tests.spec.support.workbench"
local dir = require "pl.dir"
local json = require "dkjson"
local registry = require "editor.commands.registry"
local schema = require "tumble.ffi.schema"
local scratch = require "tests.spec.support.scratch"
local templates = require "editor.model.templates"
local tumble = require "tumble"

after_each(Workbench.closeAll)

describe("the editor's commands", function()
  it("are each run by a spec, and share no key", function()
    local specs, keys = "", 0
    for _, file in ipairs(dir.getfiles("tests/spec/editor")) do
      specs = specs .. scratch.read(file)
    end
    specs = specs .. scratch.read("tests/spec/support/workbench.lua")
    for _, command in ipairs(registry.all) do
      assert(
        specs:find('run%(?%s*"' .. command.name:gsub("%.", "%%.") .. '"'),
        "no spec runs " .. command.name
      )
      for _, key in ipairs(command.keys or {}) do
        assert.equal(command, registry.byKey[key])
        keys = keys + 1
      end
    end
    assert.is_true(keys > 20)
  end)

  it("suggest a name for a misspelt one", function()
    scratch.fails(function() Workbench.open().editor:run("file.sav") end, 'did you mean "file.save"')
  end)
end)

describe("entities in the editor", function()
  it("are created from every template, in a scene that then runs", function()
    local bench = Workbench.with("")
    for _, template in ipairs(templates) do
      bench
        :run(template.dimensions == 3 and "view.3d" or "view.2d")
        :run("entity.create", { template = template.name })
    end
    bench:run("file.save")
    local world = tumble.load(bench.folder)
    world:step(5)
    assert.equal(#templates, world:count("Transform"))
    assert.equal("ball-2", bench.editor.outline.byId["ball-2"].node.id)
    bench:refuses("entity.create", { template = "bal" }, 'did you mean "ball"')
  end)

  it("stand on what is under the pointer in 3D", function()
    local bench = Workbench.with(""):run("view.3d"):run("entity.create", { template = "floor" })
    assert.near(-0.25, bench:find("floor").Transform.y, 1e-9)
    local at = bench:at(2, 0, 1)
    bench:run("entity.create", { template = "box", x = at.x, y = at.y })
    local box = bench:find("box").Transform
    assert.near(0, math.abs(box.x - 2) + math.abs(box.y - 0.5) + math.abs(box.z - 1), 0.03)
  end)

  it("are duplicated with the joints among them, and deleted", function()
    local bench = Workbench.open():select("ball", "ramp"):run("entity.join", { type = "rope" })
    bench:select("ball", "rope"):run("entity.duplicate")
    assert.same({ "ball-2", "rope-2" }, bench:selected())
    local joint = bench:savedEntity("rope-2").Joint2D
    assert.same({ "ball-2", "ramp" }, { joint.entityA, joint.entityB })
    bench:run("entity.delete")
    assert.is_nil(bench:find("ball-2"))
    assert.same({}, bench:selected())
    bench:refuses("entity.delete", nil, "Select an entity")
  end)

  it("are joined so that nothing jumps when play starts", function()
    for _, kind in ipairs(schema.describe("Joint2D", "type").choices) do
      local bench = Workbench.open():select("ball"):set("RigidBody2D", "gravityScale", 0)
      bench:select("ball", "ramp"):run("entity.join", { type = kind }):steps(20)
      assert.is_true(bench:find(kind).Joint2D.isActive)
      assert.near(200, bench:find("ball").Transform.x, 0.01)
      assert.near(100, bench:find("ball").Transform.y, 0.01)
    end
  end)

  it("stay where they are when reparented, and can be put in order", function()
    local bench = Workbench.open():select("ramp")
    bench:run("field.set", { trait = "Transform", fields = { rz = 0.7, sx = 2, sy = 2 } })
    bench:select("ball"):run("entity.reparent", { parent = bench:uid("ramp") })
    local x, y = bench:find("ball"):worldPosition()
    assert.equal("ramp", bench:find("ball").parent.id)
    assert.near(0, math.abs(x - 200) + math.abs(y - 100), 1e-4)
    assert.same({ -0.7, 0.5 }, { bench:find("ball").Transform.rz, bench:find("ball").Transform.sx })
    bench:select("ramp"):refuses("entity.reparent", { parent = bench:uid("ball") }, "inside itself")
    bench:select("ball"):run("entity.reparent", { before = bench:uid("floor") })
    assert.equal("ball", json.decode(bench:saved()).entities[1].id)
    assert.is_nil(bench:savedEntity("ramp").children)
  end)

  it("are renamed with all that refers to them, and tagged", function()
    local bench =
      Workbench.with([[{ "id": "a", "RigidBody2D": {} }, { "id": "j", "Joint2D": { "entityA": "a" },
      "Script": { "props": { "friend": { "$entity": "a" } } } }]])
    local name = 'say "hi" ## 100%s'
    bench
      :select("a")
      :run("entity.rename")
      :run("question.answer", { typed = name })
      :run("entity.tag", { tags = { "x", "y" } })
    assert.equal(name, bench:savedEntity("j").Joint2D.entityA)
    assert.equal(name, bench:savedEntity("j").Script.props.friend["$entity"])
    assert.same({ "x", "y" }, bench:find(name).tags)
    bench:refuses("entity.rename", { id = "j" }, "Another entity")
  end)

  it("become prefabs and are unpacked again, with the same result in play", function()
    local bench = Workbench.with([[{ "id": "cart", "Transform": { "x": 30, "rz": 0.2 }, "RigidBody2D": {},
      "Collider2D": {}, "children": [{ "id": "lamp", "Transform": { "y": -90 }, "Collider2D": { "halfW": 5 } }] },
      { "id": "tie", "Joint2D": { "type": "rope", "entityA": "lamp", "anchorBY": -300 } }]])
    local function outcome()
      local transform = bench:steps(40):find("cart").Transform
      local place = { transform.x, transform.y, transform.rz }
      return place, bench:run("play.stop")
    end
    local before = outcome()
    bench:select("cart"):run("prefab.make"):run("question.answer")
    assert.same(
      { id = "cart", prefab = "prefabs/cart.json", Transform = { x = 30 } },
      bench:savedEntity("cart")
    )
    assert.equal("cart/lamp", bench:savedEntity("tie").Joint2D.entityA)
    assert.same(before, (outcome()))
    bench:refuses("trait.remove", { trait = "Collider2D" }, "Unpack the prefab")
    bench:run("prefab.unpack")
    assert.is_nil(bench:savedEntity("cart").prefab)
    assert.same(before, (outcome()))
    bench:refuses("prefab.make", { path = "../out.json" }, "within the game's folder")
  end)

  it("come from the game's files", function()
    local bench = Workbench.open {
      ["crate.json"] = '{ "RigidBody2D": {}, "Collider2D": {} }',
      ["spin.lua"] = "return {}",
      ["brick.png"] = scratch.read("scenes/images/bricks.png"),
    }
    local at, ball = bench:at(300, 200), bench:at(200, 100)
    bench
      :run("asset.place", { path = "crate.json", x = at.x, y = at.y })
      :run("asset.place", { path = "brick.png" })
    bench:run("asset.place", { path = "spin.lua", x = ball.x, y = ball.y })
    assert.same(
      { id = "crate", prefab = "crate.json", Transform = { x = 300, y = 200 } },
      bench:savedEntity("crate")
    )
    assert.equal("brick.png", bench:find("brick").Renderable2D.image)
    assert.equal("spin.lua", bench:find("ball").Script.path)
  end)

  it("that do not load are shown as faults, saved as they are, and can be mended", function()
    local bench = Workbench.with('{ "id": "bad", "Collider2D": { "radus": 3 } }, { "id": "good" }')
    assert.matches("radius", bench.editor.stage.faults[bench:uid("bad")])
    assert.same({ radus = 3 }, bench:select("good"):set("Transform", "x", 1):savedEntity("bad").Collider2D)
    bench:run("select.set", { keys = { bench:uid("bad") } }):run("trait.remove", { trait = "Collider2D" })
    assert.same({}, bench.editor.stage.faults)
  end)
end)

describe("fields in the editor", function()
  it("are set on the whole selection, reset, and refused when wrong", function()
    local bench = Workbench.open():select("floor", "ball"):set("Collider2D", "friction", 0.9)
    assert.same(
      { 0.9, 0.9 },
      { bench:find("floor").Collider2D.friction, bench:find("ball").Collider2D.friction }
    )
    bench:run("field.reset", { trait = "Collider2D", field = "friction" })
    assert.equal(Workbench.SCENE, bench:saved())
    bench:refuses("field.set", { trait = "Collider2D", field = "radius", value = -1 }, "must be from")
    bench:refuses("field.set", { trait = "RigidBody2D", field = "isSleeping", value = true }, "read-only")
    bench:refuses("field.set", { trait = "Collider2D", field = "radus", value = 1 }, '"radius"')
    assert.equal(20, bench:find("ball").Collider2D.radius)
  end)

  it("come and go with their traits", function()
    local bench = Workbench.open():select("ramp"):run("trait.add", { trait = "RigidBody2D" })
    assert.same({}, bench:savedEntity("ramp").RigidBody2D)
    bench:refuses("trait.add", { trait = "Collider3D" }, "2D")
    bench:run("trait.remove", { trait = "RigidBody2D" })
    assert.equal(Workbench.SCENE, bench:saved())
  end)

  it("include a script's props, saved only where they differ from its own", function()
    local bench = Workbench.with(
      '{ "id": "a", "Script": { "path": "s.lua" } }',
      { ["s.lua"] = "return { props = { speed = 3 } }" }
    )
    bench:select("a"):run("prop.set", { name = "speed", value = 5 })
    assert.same({ speed = 5 }, bench:savedEntity("a").Script.props)
    assert.is_nil(bench:run("prop.set", { name = "speed", value = 3 }):savedEntity("a").Script.props)
  end)

  it("apply by the shape or the joint that is chosen", function()
    local entity = tumble
      .world()
      :spawn { Collider2D = { shape = "circle" }, Joint2D = { type = "rope" }, Renderable2D = {} }
    local function applies(trait, field) return schema.applies(trait, field, entity[trait]) end
    assert.same(
      { true, false, false },
      { applies("Collider2D", "radius"), applies("Collider2D", "halfW"), applies("Collider2D", "points") }
    )
    assert.same(
      { true, false, false },
      { applies("Joint2D", "length"), applies("Joint2D", "stiffness"), applies("Joint2D", "limitMin") }
    )
    assert.is_false(applies("Renderable2D", "pivotX"))
    entity.Joint2D.limitsEnabled = entity:add("SpriteAnimator", {}) ~= nil
    assert.same({ true, true }, { applies("Joint2D", "limitMin"), applies("Renderable2D", "pivotX") })
    -- A condition that named no field would raise an error.
    for _, trait in ipairs(schema.traitNames) do
      local view = tumble.world():spawn({ [trait] = {} })[trait]
      for _, field in ipairs(schema.traits[trait].fieldNames) do
        assert.is_boolean(schema.applies(trait, field, view))
      end
    end
  end)
end)

describe("layers in the editor", function()
  it("are added, renamed and removed in game.json and the scene together", function()
    local bench = Workbench.open():run("layer.add", { name = "Ghost" })
    bench
      :run("layer.collide", { a = "Hero", b = "Default", collide = false })
      :run("layer.rename", { name = "Hero", to = "Star" })
    local game = json.decode(bench:saved("game.json"))
    assert.same(
      { { "Default", "Star", "Foe", "Ghost" }, { { "Star", "Default" } } },
      { game.layers, game.ignore }
    )
    assert.is_true(bench:steps(90):find("ball").Transform.y > 600)
    bench:run("play.stop"):run("layer.collide", { a = "Default", b = "Star", collide = true })
    assert.near(460, bench:steps(90):find("ball").Transform.y, 1)
    bench:run("play.stop"):run("layer.remove", { name = "Star" })
    assert.is_nil(bench:savedEntity("ball").Collider2D.physicsLayer)
    bench:refuses("layer.add", { name = "Foe" }, "Foe")
    bench:refuses("layer.remove", { name = "Default" }, "Default")
  end)
end)

describe("a collider's mesh", function()
  -- A tetrahedron of 36 cubic metres.
  local OBJ = "v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

  local function mass(bench)
    local entity = tumble.load(bench:run("file.save").folder):find("rock")
    entity:add("RigidBody3D")
    return entity:mass()
  end

  it("gives its hull when convex is chosen", function()
    local bench =
      Workbench.open({ ["rock.obj"] = OBJ }):run("view.3d"):run("asset.place", { path = "rock.obj" })
    assert.near(36, mass(bench:set("Collider3D", "shape", "convex")), 1e-6)
  end)

  it("takes the place of the points that there were before it", function()
    local function cube()
      local bench = Workbench.with('{ "id": "rock", "Collider3D": {} }', { ["rock.obj"] = OBJ })
      return bench:select("rock"):set("Collider3D", "shape", "convex")
    end
    assert.near(1, mass(cube()), 1e-6)
    assert.near(36, mass(cube():set("Collider3D", "mesh", "rock.obj")), 1e-6)
    local bench = cube()
    bench
      :run("asset.place", { path = "rock.obj", onto = bench:uid("rock") })
      :set("Collider3D", "shape", "trimesh")
    assert.same({ shape = "trimesh" }, bench:savedEntity("rock").Collider3D)
  end)
end)
