local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"
local figures = require "tests.spec.support.figures"
local gltf = require "tests.spec.support.gltf"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local PERSON, DOORWAY = gltf.glb(figures.person()), gltf.glb(figures.doorway())

local function hall()
  return Workbench.with(
    [[{ "id": "hero", "Transform": { "x": 5 }, "Renderable3D": { "mesh": "person.glb" }, "ModelAnimator": {} },
  { "id": "wall", "Transform": { "z": 3 }, "Renderable3D": { "mesh": "doorway.glb" }, "Collider3D": { "shape": "trimesh" } }]],
    { ["person.glb"] = PERSON, ["doorway.glb"] = DOORWAY }
  )
end

describe("a model in the editor", function()
  it("has its nodes and clips chosen with the mouse alone", function()
    local bench = hall():select("hero")
    local desk = Desk.new(bench, finally):click("Nodes…")
    assert.is_false(desk:has("Renderable3D.hiddenNodes.slot.r.shown"))
    desk:click("Renderable3D.hiddenNodes.sword.shown"):keys("escape"):click("Renderable3D")
    desk
      :click("ModelAnimator.clip")
      :click("Walk")
      :click("0 of its clips…")
      :click("ModelAnimator.Run.used")
      :keys("escape")
    local hero = bench:savedEntity("hero")
    assert.same(
      { "sword", { clip = "Walk", blend = { Run = 0 } } },
      { hero.Renderable3D.hiddenNodes, hero.ModelAnimator }
    )
    bench:select("wall")
    desk
      :settle()
      :click("Collider3D")
      :click("Renderable3D")
      :click("Nodes…")
      :click("Renderable3D.hiddenNodes.door.+")
    desk:click("A body that swings on a hinge")
    assert.same({ "door" }, bench:selected())
    assert.equal("revolute", bench:find("door").Joint3D.type)
  end)

  it(
    "gives a door a body that a push swings about its hinge, clear of a floor that it reaches into",
    function()
      local bench = hall():select("wall"):run("node.entity", { node = "door" })
      bench:select("wall"):run("node.entity", { node = "door", kind = "hinged" }):run("file.save")
      local world = tumble.load(bench.folder)
      world:spawn { Transform = { y = -0.45 }, Collider3D = { halfW = 20, halfD = 20 } }
      world:spawn {
        Transform = { x = 1.7, y = 1, z = 4 },
        RigidBody3D = { vz = -4, gravityScale = 0 },
        Collider3D = { shape = "sphere", radius = 0.3 },
      }
      world:step(60)
      figures.near({ 0.2, 0, 3 }, { world:find("door"):worldPosition() }, 0.01)
      assert.is_true(select(3, world:find("wall"):nodePosition("handle")) < 2.5)
      assert.equal(1, #world:find("wall"):children())
    end
  )

  it("shows a node's keyframes and a clip, with what the node holds, and saves neither", function()
    local bench = hall():select("wall"):run("node.entity", { node = "door", kind = "solid" })
    bench:refuses("transform.move", { x = 1 }, "follows the node door")
    bench:run("key.add", { field = "ModelNode.turnY" }):run("preview.seek", { time = 1 })
    bench:set("ModelNode", "turnY", math.pi / 2)
    figures.near({ 0.2, 1, 1.5 }, { bench:find("wall"):nodePosition("handle") })
    assert.near(math.pi / 2, bench:find("door").Transform.ry, 1e-6)

    bench:select("hero"):run("node.entity", { node = "slot.r" })
    bench:run("entity.nest", { path = "doorway.glb", parent = bench:uid("slot_r") }):select("hero")
    assert.equal(0, bench:find("door").Transform.ry)
    local text = bench:saved()
    bench:run("preview.seek", { clip = "Lunge", time = 0.25 })
    figures.near({ 4.2, 1.45, 1 }, { bench:find("doorway"):worldPosition() })
    assert.equal(text, bench:saved())
    figures.near({ 4.2, 1.45, 0 }, { bench:run("preview.stop"):find("slot_r"):worldPosition() })
  end)

  it("keys a door that is turned past a quarter on its one track", function()
    local bench = hall():select("wall"):run("node.entity", { node = "door", kind = "solid" })
    bench:run("key.add", { field = "Transform.ry" }):run("preview.seek", { time = 1 })
    bench
      :run("transform.rotate", { axis = "y", angle = 1 })
      :run("transform.rotate", { axis = "y", angle = 1.5 })
    local door = bench:savedEntity("wall").children[1]
    assert.same(
      { { { time = 0, value = 0 }, { time = 1, value = 2.5 } } },
      { door.Animator.tracks[1].keys, door.Transform }
    )
    figures.near(
      { 0.2 + 1.5 * math.cos(2.5), 1, 3 - 1.5 * math.sin(2.5) },
      { bench:find("wall"):nodePosition("handle") }
    )
  end)

  it("refuses a name that it lacks, and a mesh that lacks the names in use", function()
    local bench = hall():select("hero"):run("node.show", { node = "sword", isShown = false })
    bench:refuses("node.show", { node = "swrod" }, '"sword"')
    bench:refuses("node.entity", { node = "hand" }, "hand")
    bench:refuses("node.entity", { node = "sword", kind = "hinge" }, '"hinged"')
    bench:refuses("field.set", { trait = "Renderable3D", field = "mesh", value = "doorway.glb" }, "sword")
    assert.is_nil(bench:run("node.show", { node = "sword" }):savedEntity("hero").Renderable3D.hiddenNodes)
    bench:select("wall"):run("node.entity", { node = "door" }):select("wall")
    bench:refuses("field.set", { trait = "Renderable3D", field = "mesh", value = "person.glb" }, "door")
  end)
end)
