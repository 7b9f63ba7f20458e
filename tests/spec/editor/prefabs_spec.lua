local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"
local json = require "dkjson"

after_each(Workbench.closeAll)

local PIN = [[
{
  "version": 1,
  // It stands on the lane.
  "Transform": { "y": 0.6 },
  "Collider3D": { "halfH": 0.6 },
  "Script": { "path": "pin.lua", "props": { "score": 2 } }
}
]]

local function pins()
  return Workbench.with(
    [[{ "id": "a", "prefab": "pin.json", "Transform": { "x": 1, "z": 5 } },
  { "id": "b", "prefab": "pin.json", "Transform": { "x": 2, "z": 5 } },
  { "id": "c", "prefab": "pin.json", "Transform": { "x": 3, "z": 5 }, "Collider3D": { "friction": 0.1 } }]],
    { ["pin.json"] = PIN, ["pin.lua"] = "return { props = { score = 1, sound = 1 } }" }
  ):select("a")
end

local function each(bench, trait, field)
  return { bench:find("a")[trait][field], bench:find("b")[trait][field], bench:find("c")[trait][field] }
end

local function replace(bench)
  return bench:run("prefab.make", { path = "pin.json" }):run("question.answer", { number = 2 })
end

describe("a prefab that is replaced", function()
  it("is the same file if nothing was edited", function()
    local bench = pins()
    local scene = bench:saved()
    replace(bench:run("prefab.unpack"))
    assert.same({ PIN, scene }, { bench:read("pin.json"), bench:saved() })
    assert.same({ 0.6, 0.6, 0.6 }, each(bench, "Transform", "y"))
  end)

  it("keeps its position, and the entity keeps its own", function()
    local bench = replace(pins():run("prefab.unpack"):set("Transform", "y", 0):set("Collider3D", "halfH", 2))
    assert.same({ 0, 0.6, 0.6 }, each(bench, "Transform", "y"))
    assert.same({ 2, 2, 2 }, each(bench, "Collider3D", "halfH"))
  end)

  it("comes back at an undo, and goes again at a redo", function()
    local bench = replace(pins():run("prefab.unpack"):run("trait.remove", { trait = "Script" }))
    assert.is_nil(bench:find("b").Script)
    assert.equal(PIN, bench:run("edit.undo"):read("pin.json"))
    assert.equal("pin.lua", bench:find("b").Script.path)
    assert.is_nil(bench:run("edit.redo"):find("b").Script)
  end)

  it("is left alone by an undo if something else has changed it since", function()
    local bench = replace(pins():run("prefab.unpack"):set("Collider3D", "halfH", 2))
    bench:write("pin.json", "{}")
    assert.equal("{}", bench:run("edit.undo"):read("pin.json"))
    assert.matches("pin.json has been changed since", bench.editor.log[#bench.editor.log].text)
  end)

  it("stays as it was if it would contain itself", function()
    local bench = pins():run("prefab.unpack")
    bench:select("b"):run("entity.reparent", { parent = bench:uid("a") }):select("a")
    bench:refuses("prefab.make", { path = "pin.json", replace = true }, "contains itself")
    assert.same({ PIN, {} }, { bench:read("pin.json"), bench.editor.stage.faults })
  end)
end)

describe("Apply to prefab", function()
  it("moves all but the id and the position into the file, and is undone", function()
    local bench = pins()
    bench:refuses("prefab.apply", nil, "nothing to apply")
    bench:set("Collider3D", "friction", 0.9):set("Transform", "y", 4):set("Transform", "sx", 2)
    bench:run("prop.set", { name = "sound", value = 7 }):run("entity.tag", { tags = { "pin" } })
    local scene = bench:saved()
    bench:run("prefab.apply")
    assert.same(
      { id = "a", prefab = "pin.json", Transform = { x = 1, y = 4, z = 5 } },
      bench:savedEntity("a")
    )
    assert.same({
      version = 1,
      tags = { "pin" },
      Transform = { y = 0.6, sx = 2 },
      Collider3D = { halfH = 0.6, friction = 0.9 },
      Script = { path = "pin.lua", props = { score = 2, sound = 7 } },
    }, (json.decode(bench:read("pin.json"))))
    assert.matches("// It stands on the lane.", bench:read("pin.json"), 1, true)
    assert.same({ 0.9, 0.9, 0.1 }, each(bench, "Collider3D", "friction"))
    assert.same({ scene, PIN }, { bench:run("edit.undo"):saved(), bench:read("pin.json") })
  end)

  it("leaves the rotation with the instance, as does replacing the prefab", function()
    local bench = pins():set("Transform", "ry", 1)
    bench:refuses("prefab.apply", nil, "nothing to apply")
    assert.same({ 1, 0, 0 }, each(bench:set("Collider3D", "halfH", 2):run("prefab.apply"), "Transform", "ry"))
    assert.same({ 1, 0, 0 }, each(replace(bench:run("prefab.unpack")), "Transform", "ry"))
    assert.same({ 2, 2, 2 }, each(bench, "Collider3D", "halfH"))
  end)

  it("takes one field or one prop alone", function()
    local bench =
      pins():set("Collider3D", "friction", 0.9):set("Collider3D", "halfH", 2):set("Transform", "ry", 1)
    bench:run("prop.set", { name = "sound", value = 7 }):run("prop.set", { name = "score", value = 9 })
    bench:run("prefab.apply", { trait = "Transform", field = "ry" }):run("prefab.apply", { prop = "sound" })
    Desk.new(bench, finally):click("Collider3D.label friction", 1):click("Apply friction to prefab")
    assert.same(
      { { 0.9, 0.9, 0.1 }, { 1, 1, 1 } },
      { each(bench, "Collider3D", "friction"), each(bench, "Transform", "ry") }
    )
    assert.same({ score = 2, sound = 7 }, json.decode(bench:read("pin.json")).Script.props)
    local saved = bench:savedEntity("a")
    assert.same({ { halfH = 2 }, { props = { score = 9 } } }, { saved.Collider3D, saved.Script })
    bench:refuses(
      "prefab.apply",
      { trait = "Collider3D", field = "friction" },
      "does not set Collider3D.friction"
    )
  end)

  it("has each instance refer to itself and to its own parts", function()
    local bench = Workbench.with(
      [[{ "id": "a", "prefab": "box.json", "Joint2D": { "entityA": "a", "entityB": "a/lid" } },
      { "id": "b", "prefab": "box.json" }]],
      { ["box.json"] = '{ "RigidBody2D": {}, "children": [{ "id": "lid", "RigidBody2D": {} }] }' }
    )
    local joint = bench:select("a"):run("prefab.apply"):find("b").Joint2D
    assert.same({ "b", "b/lid" }, { joint.entityA, joint.entityB })
  end)

  it("makes parts of the instance's children", function()
    local bench = Workbench.with(
      [[{ "prefab": "box.json", "children": [{ "id": "lid" }] }, { "id": "b", "prefab": "box.json" },
      { "id": "eye", "Camera2D": { "target": "lid" } }]],
      { ["box.json"] = '{ "Collider2D": {} }' }
    )
    bench:select("eye"):refuses("prefab.apply", nil, "Select an instance")
    bench:run("select.set", { keys = { bench.editor.outline.entries[1].uid } }):run("prefab.apply")
    assert.equal("box", bench:find(bench:savedEntity("eye").Camera2D.target).parent.id)
    assert.equal("b", bench:find("b/lid").parent.id)
  end)
end)
