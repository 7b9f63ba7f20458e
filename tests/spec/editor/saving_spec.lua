local Editor = require "editor.editor"
local Sandbox = require "tests.spec.support.sandbox"
local Workbench = require "tests.spec.support.workbench"
local dir = require "pl.dir"
local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local function replaced(text, old, new)
  local from, to = text:find(old, 1, true)
  return text:sub(1, from - 1) .. new .. text:sub(to + 1)
end

describe("comments", function()
  local SCENE = [[
/* The cave.
 * Mind the gap. */
{
  "version": 1, // never 2
  "entities": [
    // Where it all stands.
    { "id": "floor", "Transform": { "x": "400" /* centre */, "y": 500 } }, // wide
    {
      "id": "ball", // the hero
      "Collider2D": {
        "shape": "Circle", // not a box
        "friction": 1, // grippy
      },
    },
    { "id": "post" } // last
  ],
}
// The end.
]]
  local bench
  before_each(function() bench = Workbench.open { ["scene.json"] = SCENE } end)

  it("stay with what they are about, as do trailing commas and spellings", function()
    bench:select("floor"):set("Transform", "y", 9):select("ball"):set("Collider2D", "radius", 5)
    local expected = replaced(SCENE, "not a box\n", 'not a box\n        "radius": 5,\n')
    expected = replaced(expected, '"400" /* centre */, "y": 500', '"400", /* centre */ "y": 9')
    assert.equal(expected, bench:saved())
    assert.matches('{ "id": "post" }, // last\n', bench:select("post"):run("entity.duplicate"):saved())
  end)

  it("are dropped only after a question", function()
    bench:select("ball"):run("entity.delete"):run("file.save")
    assert.equal("Saving scene.json would drop 3 comments, such as:\n// the hero", bench.editor.question.text)
    bench:run("question.answer", { number = 2 })
    assert.equal(SCENE, bench:read("scene.json"))
    bench:run("file.quit"):run("question.answer")
    assert.is_false(bench.editor.hasQuit)
    bench:run("question.answer")
    assert.is_true(bench.editor.hasQuit)
    assert.equal(SCENE:gsub("    {\n.-\n    },\n", ""), bench:read("scene.json"))
  end)

  it("never swallow what follows them", function()
    bench = Workbench.with('{ "id": "a", "Transform": { "x": 1, // one\n "y": 2, "sx": 3 } }'):select("a")
    bench:set("Transform", "y", 0):saved()
    assert.equal(3, tumble.load(bench.folder):find("a").Transform.sx)
    assert.matches("// one", bench:set("Transform", "sx", 1):saved())
    assert.equal(1, tumble.load(bench.folder):find("a").Transform.x)
  end)
end)

describe("saving from the editor", function()
  it("changes only what was edited, and leaves out defaults", function()
    local bench =
      Workbench.open():select("ball"):set("Collider2D", "radius", 25):set("RigidBody2D", "ccd", true)
    local expected = replaced(Workbench.SCENE, '"radius": 20', '"radius": 25')
    assert.equal(replaced(expected, '"RigidBody2D": {}', '"RigidBody2D": { "ccd": true }'), bench:saved())
    assert.equal(
      replaced(Workbench.SCENE, '"radius": 20, ', ""),
      bench:set("RigidBody2D", "ccd", false):set("Collider2D", "radius", 50):saved()
    )
    assert.equal(Workbench.GAME, bench:read("game.json"))
  end)

  it("keeps a file's line endings and indentation", function()
    local text = Workbench.SCENE
      :gsub("\n +", function(space) return "\n" .. ("\t"):rep((#space - 1) / 2) end)
      :gsub("\n", "\r\n")
    local bench =
      Workbench.open({ ["scene.json"] = text }):select("ball"):run("trait.add", { trait = "Renderable2D" })
    assert.equal(replaced(text, '"extensions"', '"Renderable2D": {},\r\n\t\t\t"extensions"'), bench:saved())
  end)

  it("starts a game in an empty folder", function()
    local folder = scratch.folder()
    local editor = Editor.open(folder, { recoveryFolder = scratch.folder() })
    assert.is_true(editor:run("entity.create", { template = "ball" }) and editor:run("file.save"))
    editor:close()
    assert.equal("circle", tumble.load(folder):find("ball").Collider2D.shape)
  end)

  it("asks before quitting or opening another scene with edits unsaved", function()
    local bench = Workbench.open():select("ball"):set("Transform", "x", 7):run("file.quit")
    assert.is_false(bench:run("question.answer", { number = 3 }).editor.hasQuit)
    bench:run("file.open"):run("question.answer", { typed = "levels/two" })
    assert.matches("Save your edits", bench.editor.question.text)
    bench:run("question.answer", { number = 1 })
    assert.equal(7, json.decode(bench:read("scene.json")).entities[2].Transform.x)
    assert.equal("levels/two.json", bench.editor.files.scene.path)
    bench:run("entity.create", { template = "box" }):run("file.quit"):run("question.answer", { number = 2 })
    assert.is_true(bench.editor.hasQuit)
    assert.same({}, dir.getfiles(bench.recoveryFolder))
  end)

  it("stays open with its edits if the file cannot be written", function()
    local bench = Workbench.open():run("file.open", { path = "game.json/inside.json" })
    bench:run("entity.create", { template = "box" }):run("file.quit", { unsaved = "save" })
    assert.is_false(bench.editor.hasQuit)
    assert.matches("cannot be written", bench.editor.log[#bench.editor.log].text)
    assert.is_true(bench.editor:isEdited())
  end)

  it("recovers unsaved work after a crash, or discards it", function()
    local bench = Workbench.open():select("ball"):set("Transform", "x", 7):run("layer.add", { name = "New" })
    bench.editor:poll()
    assert.matches("unsaved edits", bench:reopen().editor.question.text)
    bench.editor.question = nil
    bench:run("file.recover").editor:poll()
    assert.equal(7, bench:find("ball").Transform.x)
    assert.equal("New", bench.editor.history.current.game.layers[4])
    assert.equal(Workbench.SCENE, bench:read("scene.json"))
    assert.is_nil(bench:reopen():run("file.discardRecovery"):reopen().editor.question)
  end)
end)

describe("a second scene", function()
  local MOVED = replaced(Workbench.SCENE, "200.0", "7")

  local function moved(files) return Workbench.open(files):select("ball"):set("Transform", "x", 7) end

  it("is saved from the first, which stays as it was, and edits go on in it", function()
    local bench = moved():run("layer.add", { name = "New" })
    bench.editor:poll()
    bench:run("file.saveAs"):run("question.answer")
    assert.same({ Workbench.SCENE, MOVED }, { bench:read("scene.json"), bench:read("scene-2.json") })
    assert.matches("New", bench:read("game.json"))
    assert.same({ false, {} }, { bench.editor:isEdited(), dir.getfiles(bench.recoveryFolder) })
    assert.equal(Workbench.SCENE, bench:run("edit.undo"):run("edit.undo"):saved("scene-2.json"))
    bench:run("edit.redo").editor:poll()
    assert.is_nil(bench:reopen().editor.question)
    assert.matches(
      "edits to scene-2",
      bench:run("file.open", { path = "scene-2" }).editor.question.text,
      1,
      true
    )
  end)

  it("replaces a file only when told to, and never game.json", function()
    local bench = moved { ["two.json"] = "theirs" }
    assert.equal("theirs", bench:run("file.saveAs", { path = "two" }):run("question.answer"):read("two.json"))
    bench:refuses("file.saveAs", { path = ".//game.json", replace = true }, "the game's settings")
    bench:refuses("file.saveAs", { path = "two.json/inside" }, "cannot be written")
    assert.same({ "scene.json", true }, { bench.editor.files.scene.path, bench.editor:isEdited() })
    bench:run("file.saveAs", { path = "two" }):run("question.answer", { number = 2 })
    assert.equal(MOVED, bench:read("two.json"))
  end)

  it("is a new game's first if nothing was saved before", function()
    local folder = scratch.folder()
    local editor = Editor.open(folder, { recoveryFolder = scratch.folder() })
    editor:run("entity.create", { template = "box" })
    editor:run("file.saveAs", { path = "cave" })
    editor:close()
    assert.equal("box", tumble.load(folder):find("box").id)
  end)

  it("starts empty, under a name that is free, once the first is safe", function()
    local bench = moved({ ["scene-2.json"] = "theirs" }):run("file.new", { path = "scene-2" })
    assert.matches("exists already", bench.editor.question.text)
    bench:run("question.answer"):run("question.answer")
    assert.same({}, json.decode(bench:saved("scene-3.json")).entities)
    assert.same({ MOVED, "theirs" }, { bench:read("scene.json"), bench:read("scene-2.json") })
  end)
end)

describe("a file that changes under the editor", function()
  local THEIRS = replaced(Workbench.SCENE, '"radius": 20', '"radius": 33')

  it("is taken in if there are no edits, and a broken one is only reported", function()
    local bench = Workbench.open():select("ball")
    bench:write("scene.json", THEIRS:sub(1, 200))
    bench.editor:poll()
    assert.matches("scene.json:8", bench.editor.diskFault)
    bench:run("file.takeTheirs", { file = "scene", text = THEIRS })
    assert.equal(33, bench:find("ball").Collider2D.radius)
    assert.same({ "ball" }, bench:selected())
    assert.is_nil(bench.editor.diskFault)
  end)

  it("asks which to keep if there are edits, even at a save, and undo brings the edits back", function()
    local bench = Workbench.open():select("ball"):set("Collider2D", "radius", 21)
    bench:write("scene.json", THEIRS)
    assert.equal(THEIRS, bench:saved())
    assert.equal(33, bench:run("question.answer", { number = 2 }):find("ball").Collider2D.radius)
    assert.equal(21, bench:run("edit.undo"):find("ball").Collider2D.radius)
    bench:write("scene.json", Workbench.SCENE)
    bench.editor:poll()
    bench:run("file.keepMine", bench.editor.question.answers[1].given).editor.question = nil
    assert.equal(21, bench:savedEntity("ball").Collider2D.radius)
  end)

  it("shows at once if it is a prefab", function()
    local bench = Workbench.with('{ "id": "a", "prefab": "p.json" }', { ["p.json"] = '{ "Collider2D": {} }' })
    bench:write("p.json", '{ "Collider2D": { "halfW": 7 } }')
    bench.editor:poll()
    assert.equal(7, bench:find("a").Collider2D.halfW)
  end)
end)

describe("an editor that is killed while it saves", function()
  local SAVER = [[
    local editor = require("editor.editor").open(".", { recoveryFolder = "recovery" })
    editor.question = nil
    editor:run("select.set", { ids = { "e1" } })
    require("ffi").cdef "void *signal(int, void *);"
    require("ffi").C.signal(25, nil) -- SIGXFSZ kills again
    for round = 1, tonumber(...) do
      editor:run("field.set", { trait = "Transform", field = "x", value = round % 2 + 1 })
      assert(editor:run("file.save"))
      io.open("has saved", "w"):close()
    end]]
  local box, old, new

  before_each(function()
    local entities = {}
    for i = 1, 200 do
      entities[i] = ('{ "id": "e%d", "Transform": { "x": 1 } }'):format(i)
    end
    box, old = Sandbox.new(), ('{ "version": 1, "entities": [\n%s] }'):format(table.concat(entities, ",\n"))
    new = replaced(old, '"x": 1', '"x": 2')
    box:game {}
    box:write("scene.json", old)
    box:write("saver.lua", SAVER)
  end)

  it("leaves the old file, however much it has written", function()
    -- The system kills a process that writes past this many blocks of 512 bytes.
    for blocks = 0, math.floor(#new / 512), 5 do
      assert.equal(
        128 + 25,
        box:shell(('ulimit -c 0; (ulimit -f %d; exec "$TUMBLE" lua saver.lua 1); exit $?'):format(blocks)).status
      )
      assert.equal(old, box:read("scene.json"))
    end
    assert.equal(0, box:shell('"$TUMBLE" lua saver.lua 1').status)
    assert.equal(new, box:read("scene.json"))
  end)

  it("leaves the old file or the new one, whenever it is", function()
    for round = 1, 8 do
      local wait = "until [ -e 'has saved' ]; do sleep 0.01; done; sleep 0.00" .. round
      assert.equal(
        137,
        box:shell(('rm -f has*; "$TUMBLE" lua saver.lua 1e5 & %s; kill -9 $!; wait $!'):format(wait)).status
      )
      local found = box:read("scene.json")
      assert.is_true(found == old or found == new)
    end
  end)
end)
