local Workbench = require "tests.spec.support.workbench"
local tumble = require "tumble"

after_each(Workbench.closeAll)

for _, suffix in ipairs { "2D", "3D" } do
  local JOINT = "Joint" .. suffix
  local DOOR = ([[{ "id": "door", "Transform": { "x": 5, "y": 2 }, "RigidBodyND": {}, "ColliderND": {},
    "JointND": { "type": "revolute", "anchorAX": -1, "anchorBX": 4, "anchorBY": 2 } }]]):gsub("ND", suffix)
  local BOB = ('{ "id": "bob", "RigidBodyND": {}, "ColliderND": {} }'):gsub("ND", suffix)

  local function open(entities) return Workbench.with(entities):run("view." .. suffix:lower()) end

  -- As the saved scene has it.
  local function anchorOf(bench, id)
    local joint = tumble.load(bench:run("file.save").folder):find(id)[JOINT]
    return { joint.anchorBX, joint.anchorBY }
  end

  describe("a world anchor in " .. suffix, function()
    it(
      "goes along with a move, a turn, a scale, a typed field and a reset, in one step of undo each",
      function()
        local bench = open(DOOR):select("door")
        local before = bench:saved()
        assert.same({ 14, 3 }, anchorOf(bench:run("transform.move", { x = 10, y = 1 }), "door"))
        assert.same({ 15, 2 }, anchorOf(bench:run("transform.rotate", { angle = math.pi / 2 }), "door"))
        bench:run("edit.undo")
        assert.same({ 13, 3 }, anchorOf(bench:run("transform.scale", { factor = 2 }), "door"))
        assert.same({ 18, 3 }, anchorOf(bench:set("Transform", "x", 20), "door"))
        assert.same(
          { -2, 3 },
          anchorOf(bench:run("field.reset", { trait = "Transform", field = "x" }), "door")
        )
        for _ = 1, 4 do
          bench:run("edit.undo")
        end
        assert.equal(before, bench:saved())
      end
    )

    it("goes along with a parent, and stays if the other end is an entity", function()
      local tied = DOOR:gsub('"door"', '"tied"'):gsub('"type"', '"entityB": "door", "type"')
      local bench = open(('{ "id": "room", "children": [%s, %s] }'):format(DOOR, tied))
      bench:select("room"):run("transform.move", { x = 10 })
      assert.same({ { 14, 2 }, { 4, 2 } }, { anchorOf(bench, "door"), anchorOf(bench, "tied") })
    end)

    it("stays above a body that hangs from it and is turned", function()
      local bench = open(BOB):select("bob"):run("entity.join", { type = "rope" })
      local before = anchorOf(bench, "rope")
      assert.same(before, anchorOf(bench:select("bob"):run("transform.rotate", { angle = 1 }), "rope"))
    end)

    for _, commands in ipairs { { "entity.duplicate" }, { "clipboard.copy", "clipboard.paste" } } do
      it("comes with " .. commands[1] .. ", also from a joint that is its own entity", function()
        local bench = open(DOOR .. "," .. BOB):select("bob"):run("entity.join", { type = "revolute" })
        bench:select("door", "bob")
        for _, command in ipairs(commands) do
          bench:run(command)
        end
        bench:run("transform.move", { x = 10 })
        assert.same({ { 4, 2 }, { 14, 2 } }, { anchorOf(bench, "door"), anchorOf(bench, "door-2") })
        assert.same({ { 0, 0 }, { 10, 0 } }, { anchorOf(bench, "revolute"), anchorOf(bench, "revolute-2") })
        assert.equal("bob-2", bench:find("revolute-2")[JOINT].entityA)
      end)
    end

    it("is cut with its body, and so is pasted once", function()
      local bench = open(BOB):select("bob"):run("entity.join", { type = "revolute" }):select("bob")
      assert.equal(1, bench:run("clipboard.cut"):run("clipboard.paste").editor:world():count(JOINT))
    end)

    it("is each instance's own", function()
      local bench = open(DOOR):select("door"):run("prefab.make", { path = "door.json" })
      assert.same({ 4, 2 }, anchorOf(bench, "door"))
      bench:run("asset.place", { path = "door.json" }):set("Transform", "x", 30):set("Transform", "y", 7)
      assert.same({ 29, 7 }, anchorOf(bench, "door-2"))
      local prefab = bench:read("door.json")
      bench:refuses("prefab.apply", nil, "nothing to apply")
      bench:set(JOINT, "motorEnabled", true):run("prefab.apply")
      assert.same({ { 4, 2 }, { 29, 7 } }, { anchorOf(bench, "door"), anchorOf(bench, "door-2") })
      assert.is_true(bench:find("door")[JOINT].motorEnabled)
      assert.equal(prefab:match('"anchorBX": [^,%s]+'), bench:read("door.json"):match('"anchorBX": [^,%s]+'))
    end)

    it("is reported if it cannot follow, as a prefab's part has it", function()
      local files = { ["room.json"] = ('{ "children": [%s] }'):format(DOOR) }
      local bench = Workbench.with('{ "id": "a", "prefab": "room.json" }', files):select("a")
      assert.matches("stays behind", bench:run("transform.move", { x = 1 }):lastSaid())
    end)
  end)
end
