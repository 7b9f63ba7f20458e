local Desk = require "tests.spec.support.desk"
local Editor = require "editor.editor"
local Workbench = require "tests.spec.support.workbench"
local overrides = require "editor.model.overrides"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local CART = [[
// A cart.
{
  "Transform": { "y": 1.0, "ry": 0.5 },
  "version": 1, // out of its usual place
  "Collider3D": { "halfW": 2 },
  "children": [
    // It stands in front.
    { "id": "lamp", "Transform": { "x": 2 }, "Renderable3D": {}, "children": [{ "id": "wick" }] },
    { "id": "load", "prefab": "crate.json" }
  ]
}
]]

local function yard()
  return Workbench.with(
    [[{ "id": "lamp", "Transform": { "x": 10, "z": 3 }, "Collider3D": {}, "Renderable3D": {} },
  { "id": "a", "prefab": "cart.json", "Transform": { "x": 10, "y": 0, "ry": 2 } },
  { "id": "b", "prefab": "cart.json", "tags": ["red"], "Transform": { "x": 20, "sx": 2 },
    "Collider3D": { "friction": 0.1, "halfH": 3 }, "RigidBody3D": {} }]],
    { ["cart.json"] = CART, ["crate.json"] = '{ "children": [{ "id": "lid", "Renderable3D": {} }] }' }
  ):select("a")
end

local function lengthened(bench) return bench:run("prefab.edit"):select("lamp"):set("Transform", "x", 3) end
local LONG_CART = CART:gsub('"x": 2', '"x": 3')

local function distance(a, b)
  local x, y, z = a:worldPosition()
  local u, v, w = b:worldPosition()
  return math.sqrt((x - u) ^ 2 + (y - v) ^ 2 + (z - w) ^ 2)
end

describe("an open prefab", function()
  it("is saved with nothing changed but the edit, which reaches its instances", function()
    local bench = lengthened(yard())
    assert.equal(CART, bench:read("cart.json"))
    assert.equal(LONG_CART, bench:saved("cart.json"))
    bench:run("prefab.close")
    assert.same(
      { 3, 3, "a" },
      { bench:find("a/lamp").Transform.x, bench:find("b/lamp").Transform.x, bench:selected()[1] }
    )
    assert.is_false(bench.editor:isEdited())
  end)

  it("has the scene round it as it lies round the instance, out of reach", function()
    local bench = yard()
    local apart = distance(bench:find("lamp"), bench:find("a/lamp"))
    bench:run("prefab.edit")
    assert.same({}, bench.editor.stage.faults)
    local post = bench.editor:world():each("Collider3D")()
    assert.near(apart, distance(post, bench:find("lamp")), 1e-9)
    assert.is_nil(bench.editor:keyOf(post))
    assert.equal(1, bench:run("prefab.surroundings").editor:world():count("Collider3D"))
  end)

  it(
    "takes new entities into its root, where they were put, and refuses to lose that or to hold itself",
    function()
      local bench = yard():run("prefab.edit")
      bench.editor.clipboard.write('{ "entities": [{ "id": "flag", "Transform": { "x": 4, "y": 5 } }] }')
      bench:run("clipboard.paste"):run("entity.create", { template = "ball" })
      local x, y, z = bench:find("flag"):worldPosition()
      assert.near(0, math.abs(x - 4) + math.abs(y - 5) + math.abs(z), 1e-5)
      bench:refuses("asset.place", { path = "cart.json" }, "cannot contain itself")
      bench:refuses("layer.add", { name = "New" }, "Go back to the scene")
      bench:run("select.all"):refuses("entity.delete", nil, "needs its root")
      bench
        :select("load")
        :run("prefab.edit")
        :refuses("asset.place", { path = "cart.json" }, "cannot contain itself")
      bench:refuses("prefab.open", { path = "cart.json" }, "open already")
      bench:run("prefab.close"):run("file.save")
      local world = tumble.load(bench.folder)
      assert.same({ "b", "b" }, { world:find("b/flag").parent.id, world:find("b/ball").parent.id })
    end
  )

  it("cannot hold a prefab that holds it by an edit that is not saved yet", function()
    local bench = yard()
    bench:write("flag.json", '{ "Renderable3D": {} }')
    bench:run("prefab.edit"):run("asset.place", { path = "flag.json" }):run("prefab.edit")
    bench:refuses("asset.place", { path = "cart.json" }, "flag.json cannot contain itself")
  end)

  it("leaves the scene's edits and history waiting, and becomes one step of that", function()
    local bench = yard():set("Transform", "x", 11):run("layer.add", { name = "New" })
    local scene, game = bench:read("scene.json"), bench:read("game.json")
    lengthened(bench):set("Transform", "z", 1):run("edit.undo"):run("prefab.close"):answer("Save")
    assert.same(
      { LONG_CART, scene, game },
      { bench:read("cart.json"), bench:read("scene.json"), bench:read("game.json") }
    )
    assert.equal(CART, bench:run("edit.undo"):read("cart.json"))
    assert.same({ 2, 11 }, { bench:find("b/lamp").Transform.x, bench:find("a").Transform.x })
    assert.equal(LONG_CART, bench:run("edit.redo"):read("cart.json"))
    assert.matches("New", bench:saved("game.json"))
  end)

  it("is asked about before the scene is, when quitting, and before playing", function()
    local bench = lengthened(yard():set("Transform", "x", 11))
    assert.truthy(bench:run("file.quit"):answer("Cancel").editor.outer[1])
    assert.equal(3, bench:run("play.step"):answer("Save"):find("a/lamp").Transform.x)
    bench:run("play.stop"):run("prefab.edit"):set("Collider3D", "halfW", 9):run("file.quit"):answer("Discard")
    assert.matches("scene.json", bench.editor.question.text)
    assert.is_true(bench:answer("Save").editor.hasQuit)
    assert.same({ LONG_CART, 11 }, { bench:read("cart.json"), bench:savedEntity("a").Transform.x })
    assert.is_nil(bench:reopen().editor.question)
  end)

  it("survives a crash, as does the scene behind it", function()
    local bench = lengthened(yard():set("Transform", "x", 11)):poll():reopen()
    assert.matches("cart.json", bench:lastSaid())
    assert.equal(11, bench:answer("Recover"):find("a").Transform.x)
    bench:run("file.save"):reopen():answer("Open it"):answer("Recover")
    assert.equal(LONG_CART, bench:saved("cart.json"))
  end)

  it("opens from its path, and keeps the scene's question for the way back", function()
    local bench = yard():set("Transform", "x", 11):poll()
    local editor = Editor.open(bench.folder .. "/cart.json", { recoveryFolder = bench.recoveryFolder })
    finally(function() editor:close() end)
    assert.same({ "cart.json" }, { editor.files.scene.path, editor.question })
    assert(editor:run("prefab.close") and editor:run("question.answer"))
    assert.equal(11, editor:world():find("a").Transform.x)
  end)

  it("follows its file, and keeps a copy of what loses a conflict", function()
    local bench, theirs = yard():run("prefab.edit"), CART:gsub('"halfW": 2', '"halfW": 7')
    bench:write("cart.json", theirs)
    assert.equal(7, bench:poll():find("lamp").parent.Collider3D.halfW)
    bench:run("prefab.close"):run("prefab.edit"):select("lamp"):set("Transform", "x", 3)
    bench:write("cart.json", CART)
    bench:run("prefab.close"):answer("Save"):answer("Keep my edits"):run("file.save"):run("prefab.close")
    assert.is_true(bench:hasCopy(CART))
    assert.same({ 7, 3 }, { bench:find("a").Collider3D.halfW, bench:find("a/lamp").Transform.x })
    assert.equal(CART, bench:run("edit.undo"):read("cart.json"))
    bench:write("scene.json", '{ "entities": [{ "id": "new" }] }')
    assert.truthy(bench:poll():find("new"))
  end)

  it("is told from a scene whose entities come late, and opening the scene behind it goes back", function()
    local bench = yard():set("Transform", "x", 11):run("file.open", { path = "cart.json" })
    assert.equal(11, bench:run("file.open", { path = "scene.json" }):find("a").Transform.x)
    bench:write(
      "late.json",
      ('{ "extensions": { "Notes": { "a": "%s" } }, "entities": [] }'):format(("a"):rep(9000))
    )
    assert.equal(
      "late.json",
      bench:run("file.save"):run("file.open", { path = "late.json" }).editor.files.scene.path
    )
  end)

  it("says what is wrong with a file that is no prefab, and changes nothing", function()
    local bench = yard()
    bench:write("cut.json", CART:sub(1, 60))
    bench:write("other.json", '{ "entities": [] }')
    for path, reason in pairs { cut = "cut.json:4", none = "no such file", other = "is a scene" } do
      bench:refuses("prefab.open", { path = path .. ".json" }, reason)
    end
    assert.same({}, bench.editor.outer)
    assert.equal(2, bench:run("prefab.open", { path = "./crate.json" }).editor:world():count("Transform"))
  end)
end)

describe("an instance's overrides", function()
  local function labels(bench, id)
    local list = overrides.list(bench.editor.stage, bench.editor.outline.byId[id])
    for i, override in ipairs(list) do
      list[i] = override.label
    end
    return list
  end

  it("are all that it sets but its placement, and can be reverted or applied one by one", function()
    local bench = yard():select("b")
    assert.same({}, labels(bench, "a"))
    assert.same(
      { "tags", "Transform.sx", "Collider3D.friction", "Collider3D.halfH", "RigidBody3D" },
      labels(bench, "b")
    )
    bench
      :run("prefab.revert", { trait = "Collider3D", field = "halfH" })
      :run("prefab.apply", { key = "tags" })
    assert.same({ "Transform.sx", "Collider3D.friction", "RigidBody3D" }, labels(bench, "b"))
    assert.same({ "red" }, bench:find("a").tags)
    bench:run("prefab.revert"):refuses("prefab.revert", nil, "overrides nothing")
    assert.same({ id = "b", prefab = "cart.json", Transform = { x = 20 } }, bench:savedEntity("b"))
    assert.equal(0.1, bench:run("edit.undo"):find("b").Collider3D.friction)
  end)

  it("have no say in its parts, which can be looked at, and opened in the prefab", function()
    local bench = yard():run("select.part", { part = { 1, 1 } })
    bench:refuses("select.part", { part = { 3 } }, "no such part")
    bench:refuses("key.add", { field = "Transform.x" }, "Edit the prefab first")
    assert.same({ "wick" }, bench:run("prefab.edit"):selected())
  end)

  it("show in the window, with its parts, which lead into the prefab and back", function()
    local bench = yard():select("b")
    local desk = Desk.new(bench, finally):click("Overrides (5)")
    desk:click("Collider3D.friction.Revert"):click("RigidBody3D.Apply"):keys("escape")
    assert.equal(0.5, bench:find("b").Collider3D.friction)
    assert.truthy(bench:find("a").RigidBody3D)
    assert.is_false(desk:has("part wick"))
    desk:point("a", 0.02):button(true):button(false):settle():click("part lamp")
    assert.same({ true, false }, { desk:has("Renderable3D.glow"), desk:has("Collider3D.halfW") })
    desk:click("part lid"):click("Edit prefab")
    assert.same({ "load" }, bench:selected())
    desk:click("wick"):fill("Transform.y", "4"):click("← scene.json"):click("Save")
    assert.equal(4, bench:find("b/wick").Transform.y)
  end)
end)
