local Workbench = require "tests.spec.support.workbench"
local copy = require "tumble.util.shallow_copy"
local scratch = require "tests.spec.support.scratch"
local templates = require "editor.model.templates"
local tumble = require "tumble"

after_each(Workbench.closeAll)

local FILES = {
  ["cart.json"] = '{ "RigidBody2D": {}, "Collider2D": {}, "children": [{ "id": "top", "Collider2D": {} }] }',
  ["spin.lua"] = "return { props = { rate = 1 }, update = function(self) self.entity.Transform.rz = self.rate end }",
}
local FIELDS = {
  { "Collider2D", "shape", "concave" },
  { "Collider2D", "shape", "box" },
  { "Collider2D", "friction", 0.5 },
  { "Collider2D", "radius", -1 },
  { "Collider2D", "physicsLayer", "Foe" },
  { "Transform", "sx", -2 },
  { "RigidBody2D", "bodyType", "kinematic" },
  { "Renderable2D", "color", "#ff8800" },
  { "Collider3D", "halfW", 2 },
}

-- Each gives a command and its arguments. Many will be refused, which must do no harm either.
local function edits(random, editor)
  local function any(list) return list[random(math.max(#list, 1))] end
  local function anyUid() return (any(editor.outline.entries) or {}).uid end
  local function anyLayer() return any { "Default", "Hero", "Foe", "New" } end
  local field, trait = any(FIELDS), any { "RigidBody2D", "Collider2D", "Renderable2D", "Joint2D", "Script" }
  editor:run("select.set", { keys = { anyUid(), random(3) == 1 and anyUid() or nil } })
  -- Chance alone would seldom find an instance that has something to apply.
  if random(20) == 1 then
    editor:run("asset.place", { path = "cart.json" })
    editor:run("field.set", { trait = field[1], field = field[2], value = field[3] })
    return "prefab.apply"
  end
  return unpack(any {
    { "entity.create", { template = any(templates).name, x = random(800), y = random(600) } },
    { "asset.place", { path = any { "cart.json", "spin.lua" }, onto = anyUid() } },
    { any { "entity.delete", "entity.duplicate", "prefab.unpack", "view.2d", "view.2d", "view.3d" } },
    { any { "clipboard.copy", "clipboard.cut", "clipboard.paste", "clipboard.paste" } },
    { any { "prefab.apply", "prefab.make" }, { path = "cart.json", replace = true } },
    { any { "edit.undo", "edit.redo", "file.save" } },
    { "entity.reparent", { parent = random(3) > 1 and anyUid() or nil, before = anyUid() } },
    { "entity.rename", { id = any { "", "ball", 'é "%d"', "n" .. random(9) } } },
    { "entity.tag", { tags = any { {}, { "a", "b" } } } },
    { "entity.join", { type = any { "rope", "revolute" } } },
    { "prefab.make", { path = ("made/%d.json"):format(random(1e9)) } },
    { any { "trait.add", "trait.remove" }, { trait = trait } },
    {
      any { "field.set", "field.set", "field.reset" },
      { trait = field[1], field = field[2], value = field[3] },
    },
    { "prop.set", { name = "rate", value = random(3) } },
    {
      any { "points.move", "points.insert", "points.delete" },
      { index = 2, after = 1, point = { random(99), random(99) } },
    },
    {
      any { "transform.move", "transform.rotate", "transform.scale" },
      { x = random(50), angle = 0.3, factor = 1.5 },
    },
    { any { "layer.add", "layer.remove", "layer.rename" }, { name = anyLayer(), to = anyLayer() } },
    { "layer.collide", { a = anyLayer(), b = anyLayer(), collide = random(2) == 1 } },
  })
end

-- Less what a joint measures for itself, which depends on when the world was first looked at.
local function describeWorld(world, file)
  world:save(file)
  local text = scratch.read(file):gsub('"#%d+', '"#'):gsub("null", "false")
  return (
    text
      :gsub('"hasRest":%s*true', "")
      :gsub('"restR.":%s*[^,%s]+', "")
      :gsub('"length":%s*[^,%s]+', "")
      :gsub("[%s,]", "")
  )
end

describe("any sequence of edits", function()
  for seed = 1, tonumber(os.getenv("TUMBLE_SEEDS")) or 8 do
    it("shows what it saves, survives play, and is undone to the same bytes, with seed " .. seed, function()
      local bench, dice, made = Workbench.open(copy(FILES)), tumble.world { seed = seed }, 0
      local editor = bench.editor
      scratch.quietly(finally)
      for _ = 1, 120 do
        local before = editor.history.current
        local ok, reason = editor:run(edits(function(most) return dice:random(most) end, editor))
        assert(ok or not reason:find("attempt to") and not reason:find("bad argument"), reason)
        made = made + (editor.history.current ~= before and 1 or 0)
      end
      assert.is_true(made > 30)
      repeat
      until not editor:run("edit.redo")
      local scene, game, cart = bench:saved(), bench:read("game.json"), bench:read("cart.json")
      local shown = describeWorld(editor:world(), bench.folder .. "/shown.txt")
      assert.equal(describeWorld(tumble.load(bench.folder), bench.folder .. "/loaded.txt"), shown)

      bench:steps(20):run("select.all")
      editor:run("transform.move", { x = 9 })
      assert.equal(scene, bench:steps(5):run("play.stop"):saved())
      assert.equal(shown, describeWorld(editor:world(), bench.folder .. "/shown.txt"))

      repeat
      until not editor:run("edit.undo")
      assert.equal(Workbench.SCENE, bench:saved())
      assert.same(
        { Workbench.GAME, FILES["cart.json"] },
        { bench:read("game.json"), bench:read("cart.json") }
      )
      repeat
      until not editor:run("edit.redo")
      assert.same({ scene, game, cart }, { bench:saved(), bench:read("game.json"), bench:read("cart.json") })
    end)
  end
end)
