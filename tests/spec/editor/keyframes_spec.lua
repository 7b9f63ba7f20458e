local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"
local tracks = require "editor.model.tracks"
local tumble = require "tumble"
local ui = require "tumble.ffi.ui"

after_each(Workbench.closeAll)

local X = "Transform.x"

local function lift()
  return Workbench.with(
    [[{ "id": "lift", "Transform": { "x": 5, "y": 7 }, "Collider2D": {}, "Animator": { "tracks": [
    { "field": "Transform.x", "keys": [
      { "time": 0, "value": 1e2 },
      // At the top.
      { "time": "2", "value": 300 }
    ] }
  ] } },
  { "id": "post", "Collider2D": {} }]]
  )
    :select("lift")
end

local function keysOf(bench, id, index)
  local flat = {}
  for _, key in ipairs(tracks.read(bench:find(id))[index or 1].keys) do
    table.move({ key.time, key.value, key.ease }, 1, key.ease and 3 or 2, #flat + 1, flat)
  end
  return flat
end

describe("keyframes", function()
  it("are added on the curve, moved past each other, eased and deleted, with their comments", function()
    local bench = lift()
    local before = bench:saved()
    bench:run("key.add", { field = X, time = 0.5 })
    assert.same({ 0, 100, 0.5, 150, 2, 300 }, keysOf(bench, "lift"))
    bench:refuses("key.set", { field = X, time = 0.5, to = 2 }, "has a key at 2 s already")
    bench:run("key.set", { field = X, time = 0.5, to = 3, value = 0, ease = "sine" })
    assert.same({ 0, 100, 2, 300, 3, 0, "sine" }, keysOf(bench, "lift"))
    assert.equal(before, bench:run("key.delete", { field = X, time = 3 }):saved())
    bench:run("key.delete", { field = X, time = 0 }):run("key.delete", { field = X, time = 2 })
    assert.same({}, tracks.read(bench:find("lift")))
  end)

  it("start an Animator that plays in the game, and refuse what cannot be a key", function()
    local bench = lift():select("post"):run("key.add", { field = "Transform.y" })
    bench:run("key.add", { field = "Transform.y", time = 1, value = 80 })
    bench:run("track.ease", { field = "Transform.y", ease = "in" }):run("file.save")
    local world = tumble.load(bench.folder)
    world:step(30)
    assert.near(20, world:find("post").Transform.y, 1e-9)
    bench:refuses("key.add", { field = "Collider2D.shape" }, "cannot be animated")
    bench:refuses("key.add", { field = "Light2D.radius" }, "has no Light2D")
    bench:refuses("key.add", { field = "Collider2D.friction", value = -1 }, "keys[0].value")
    bench:refuses("key.add", { field = X, time = 0 / 0 }, "number of seconds")
    bench:refuses("key.delete", { field = "Transform.y", time = 0.5 }, "no key at 0.5")
    bench:refuses("track.ease", { field = "Transform.y", ease = "sien" }, "sine")
    bench:refuses("track.remove", { field = X }, "no track")
  end)

  it("of an instance override its prefab's, until they are the same again", function()
    local prefab =
      '{ "Animator": { "tracks": [{ "field": "Transform.x", "keys": [{ "time": 0, "value": 1 }] }] } }'
    local bench = Workbench.with('{ "id": "a", "prefab": "p.json" }', { ["p.json"] = prefab }):select("a")
    assert.same({ 0, 1, 1, 2 }, keysOf(bench:run("key.add", { field = X, time = 1, value = 2 }), "a"))
    assert.is_nil(bench:run("key.delete", { field = X, time = 1 }):savedEntity("a").Animator)
    assert.same({}, tracks.read(bench:run("track.remove", { field = X }):find("a")))
    assert.matches('"tracks": []', bench:saved(), 1, true)
  end)
end)

describe("a preview", function()
  it("shows what the game would at that time, and leaves nothing behind", function()
    local bench = lift():run("track.ease", { field = X, ease = "bounce" }):set("Animator", "mode", "pingPong")
    local text, hash = bench:saved(), bench.editor:world():hash()
    local world = tumble.load(bench.folder)
    bench:run("preview.play")
    for _ = 1, 10 do
      world:step(27)
      bench.editor.preview:advance(27 / 60)
      assert.near(world:find("lift").Transform.x, bench:find("lift").Transform.x, 1e-6)
    end
    assert.same({ false, text }, { bench.editor:isEdited(), bench:saved() })
    assert.equal(hash, bench:select("post").editor:world():hash())
  end)

  it("turns an edit of an animated field into a key, and keeps its pose out of every other edit", function()
    local bench = lift():run("preview.seek", { time = 1 }):run("transform.move", { x = 10, y = 1 })
    assert.same({ 0, 100, 1, 210, 2, 300 }, keysOf(bench, "lift"))
    assert.same({ x = 5, y = 8 }, bench:savedEntity("lift").Transform)
    assert.equal(200, bench:run("edit.undo"):find("lift").Transform.x)
    bench:run("entity.reparent", { parent = bench:uid("post") })
    assert.same({ x = 5, y = 7 }, bench:savedEntity("post").children[1].Transform)
    bench:run("preview.seek", { time = 2 }):run("track.remove", { field = X })
    assert.equal(5, bench:find("lift").Transform.x)
  end)

  it("pauses on a hundredth of a second, and stops with the scene's own values", function()
    local bench = lift():run("preview.play")
    bench.editor.preview:advance(0.503)
    assert.equal(150, bench:run("preview.pause"):find("lift").Transform.x)
    assert.equal(5, bench:run("preview.stop"):find("lift").Transform.x)
    bench:refuses("clip.use", { clip = "fly" }, "no clips")
  end)

  it("finds the clips of a child's sprite", function()
    local bench =
      Workbench.with '{ "id": "a", "children": [{ "id": "b", "SpriteAnimator": { "clips": { "fly": [4, 5] } } }] }'
    bench:select("a"):run("preview.seek", { clip = "fly", time = 0.1 })
    assert.equal("fly", bench:find("b").SpriteAnimator.clip)
    bench:refuses("clip.use", { clip = "fly" }, "a child's")
    assert.equal("", bench:find("b").SpriteAnimator.clip)
  end)

  it("of a sprite's clip shows its frames, and then the scene's own again", function()
    local bench = Workbench.with [[{ "id": "bat", "Renderable2D": {}, "SpriteAnimator":
      { "clip": "rest", "time": 0.1, "clips": { "rest": [0, 1], "fly": { "from": 2, "to": 5, "fps": 2 } } } }]]
    bench:select("bat"):refuses("preview.play", { clip = "fry" }, 'did you mean "fly"')
    local desk, sprite =
      Desk.new(bench:run("view.clips"), finally):click("fly"), bench:find("bat").SpriteAnimator
    assert.is_true(desk.app.isBusy)
    desk:click("ruler")
    assert.same({ "fly", 1, false }, { sprite.clip, sprite.time, bench.editor:isEdited() })
    desk:click("■")
    assert.same({ "rest", 0.1 }, { sprite.clip, sprite.time })
    desk:click("fly"):click("Start with this clip")
    assert.equal("fly", bench:savedEntity("bat").SpriteAnimator.clip)
    assert.is_nil(bench:run("clip.use", { clip = "" }):savedEntity("bat").SpriteAnimator.clip)
  end)
end)

describe("the keyframes' tab", function()
  it("adds a track and keys, drags one as a step of undo, and deletes it rather than the entity", function()
    local bench = lift():select("post")
    local desk = Desk.new(bench:run("view.keyframes"), finally):click("Add track"):type("rz"):keys("return")
    local lane = "Transform.rz.lane"
    local function share(time)
      return (8 + (ui.places[lane][3] - ui.places[lane][1] - 16) * time / 2)
        / (ui.places[lane][3] - ui.places[lane][1])
    end
    desk:click(lane, 0, 2):fill("key.rz", "90"):click("key.ease"):click("out")
    assert.same({ 0, 0, 1, 1.570796, "out" }, keysOf(bench, "post"))
    desk
      :point(lane)
      :button(true)
      :point(lane, share(1.2))
      :settle()
      :point(lane, share(1.5))
      :settle()
      :button(false)
      :settle()
    assert.same({ 0, 0, 1.5, 1.570796, "out" }, keysOf(bench, "post"))
    desk:point("ruler", share(0.75)):button(true):button(false):settle()
    assert.near(1.570796 * (1 - (1 - 0.75 / 1.5) ^ 2), bench:find("post").Transform.rz, 1e-6)
    desk:keys("left ctrl+z"):click(lane):keys("delete"):keys("delete")
    assert.same({ 0, 0 }, keysOf(bench, "post"))
  end)
end)
