local Workbench = require "tests.spec.support.workbench"
local json = require "dkjson"

after_each(Workbench.closeAll)

local function roped() return Workbench.open():select("ball", "ramp"):run("entity.join", { type = "rope" }) end

local function ends(joint) return { joint.Joint2D.entityA, joint.Joint2D.entityB } end

describe("the editor's clipboard", function()
  it("pastes copies with ids of their own, which refer to each other, as one step", function()
    local bench = roped()
    local scene = bench:saved()
    bench:select("ball", "rope"):run("clipboard.copy"):run("clipboard.paste")
    assert.same({ "ball-2", "rope-2" }, bench:selected())
    assert.same({ "ball-2", "ramp" }, ends(bench:savedEntity("rope-2")))
    assert.same({ "ball-3", "rope-3" }, bench:run("clipboard.paste"):selected())
    assert.equal(scene, bench:run("edit.undo"):run("edit.undo"):saved())
  end)

  it("cuts, and pastes with the same ids", function()
    local bench = roped()
    local ball = bench:savedEntity("ball")
    assert.is_nil(bench:select("ball"):run("clipboard.cut"):find("ball"))
    assert.same(ball, bench:run("clipboard.paste"):savedEntity("ball"))
    assert.same({ "ball", "ramp" }, ends(bench:savedEntity("rope")))
  end)

  it("takes a child to another editor as a scene's text, at its place in the world", function()
    local from = Workbench.with(
      [[{ "Transform": { "x": 100 }, "children": [
      { "id": "arm", "Transform": { "x": 5 }, "children": [{ "id": "hand", "Transform": { "y": 2 } }] }] }]]
    )
    local text, to =
      from:select("arm", "hand"):run("clipboard.copy").editor.clipboard.read(), Workbench.open()
    assert.same({ 1, 1 }, { json.decode(text).version, #json.decode(text).entities })
    to.editor.clipboard.write(text)
    assert.same({ 105, 2, 0 }, { to:run("clipboard.paste"):find("hand"):worldPosition() })
  end)

  it("says why text cannot be pasted", function()
    local bench = Workbench.open()
    for _, text in ipairs { "", "hello", "3", "null", "[{}]", "{}", '{ "entities": [1] }', "{ \255" } do
      bench.editor.clipboard.write(text)
      bench:refuses("clipboard.paste", nil, "The clipboard holds no entities")
    end
    for text, reason in pairs {
      ['{ "version": 2, "entities": [{}] }'] = "update Tumble",
      ['{ "entities": [{}, { "prefab": "none.json" }] }'] = "none.json",
      ['{ "entities": [{ "Colider2D": {} }] }'] = "Nothing was pasted: Colider2D",
    } do
      bench.editor.clipboard.write(text)
      bench:refuses("clipboard.paste", nil, reason)
    end
    assert.equal(3, bench.editor:world():count("Transform"))
  end)
end)
