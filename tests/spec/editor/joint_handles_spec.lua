local Workbench = require "tests.spec.support.workbench"
local schema = require "tumble.ffi.schema"
local tumble = require "tumble"

after_each(Workbench.closeAll)

for _, suffix in ipairs { "2D", "3D" } do
  local JOINT, METER = "Joint" .. suffix, suffix == "2D" and 100 or 1

  local function body(id, x, joint)
    local text = '{ "id": "%s", "Transform": { "x": %g }, "RigidBodyND": {}, "ColliderND": {}%s }'
    return (
      text:format(id, x * METER, joint and (', "JointND": { %s }'):format(joint) or ""):gsub("ND", suffix)
    )
  end

  local function open(...) return Workbench.with(table.concat({ ... }, ",")):run("view." .. suffix:lower()) end

  -- As a game that opens the saved scene has it.
  local function played(bench, id)
    local world = tumble.load(bench:run("file.save").folder)
    world:step()
    return world:find(id)[JOINT]
  end

  describe("a joint with no world anchor in " .. suffix, function()
    local function seesaw() return open(body("it", 2, '"type": "revolute"')):select("it"):run("tool.shape") end

    it("follows its body, with its handle, and writes none", function()
      local bench = seesaw():run("transform.move", { x = METER })
      assert.same({ type = "revolute" }, bench:savedEntity("it")[JOINT])
      assert.near(bench:at(3 * METER, 0, 0).x, bench:handle("anchorB").x, 1e-6)
      assert.near(3 * METER, played(bench, "it").anchorBX, 1e-9)
    end)

    it("gets the whole point when one field is set, and keeps it at the origin", function()
      local bench = seesaw():set(JOINT, "anchorBY", 0.5)
      assert.same({ 2 * METER, 0.5 }, { played(bench, "it").anchorBX, played(bench, "it").anchorBY })
      bench:set(JOINT, "anchorBX", 0):set(JOINT, "anchorBY", 0)
      assert.same({ 0, true }, { played(bench, "it").anchorBX, played(bench, "it").hasAnchorB })
      bench:run("edit.undo"):run("edit.undo"):run("edit.undo")
      assert.near(bench:at(2 * METER, 0, 0).x, bench:handle("anchorB").x, 1e-6)
    end)

    it("stays so as a prefab", function()
      local bench = seesaw():run("prefab.make", { path = "it.json" })
      bench:run("asset.place", { path = "it.json" }):set("Transform", "x", 30)
      assert.same({ 2 * METER, 30 }, { played(bench, "it").anchorBX, played(bench, "it-2").anchorBX })
      assert.is_nil((bench:read("it.json") .. bench:saved()):lower():find("anchor"))
    end)
  end)

  describe("the Shape tool in " .. suffix, function()
    local function joined(kind)
      return open(body("a", -2), body("b", 2)):select("a", "b"):run("entity.join", { type = kind })
    end

    it("sets a gear's ratio by where the teeth meet", function()
      local bench = joined("gear")
      bench:drag(bench:handle("ratio"), bench:at(METER, 0, 0))
      assert.same(
        { type = "gear", entityA = "a", entityB = "b", ratio = 3 },
        bench:savedEntity("gear")[JOINT]
      )
    end)

    it("moves a pulley's ground, which goes along with both loads but not with one", function()
      local bench = joined("pulley")
      local function grounds() return { played(bench, "pulley").groundAX, played(bench, "pulley").groundBX } end
      bench:select("a"):run("transform.move", { x = METER })
      assert.same({ -2 * METER, 2 * METER }, grounds())
      bench:select("a", "b"):run("transform.move", { x = METER })
      assert.same({ -METER, 3 * METER }, grounds())
      local from = bench:select("pulley"):handle("groundA")
      bench:drag(from, { x = from.x - 40, y = from.y })
      assert.is_true(grounds()[1] < -1.05 * METER)
    end)

    it("moves a drag joint's target, whose force is on show", function()
      local bench =
        open(body("a", 2, '"type": "drag"')):select("a"):run("tool.shape"):set(JOINT, "targetX", 0)
      local from = bench:handle("target")
      assert.near(bench:at(0, 0, 0).x, from.x, 1e-6)
      bench:drag(from, { x = from.x - 40, y = from.y })
      assert.is_true(played(bench, "a").targetX < 0)
      local joint = bench:find("a")[JOINT]
      assert.is_true(schema.applies(JOINT, "motorMaxForce", joint))
      assert.is_false(schema.applies(JOINT, "anchorBX", joint))
    end)

    if suffix == "3D" then
      it("turns a twist limit about the axis", function()
        local bench = open(body("a", 0, '"type": "spherical", "twistMin": -0.5, "twistMax": 0.5'))
        bench:select("a"):run("tool.shape"):drag(bench:handle("twistMax"), bench:at(0, 0, -0.4))
        assert.near(math.pi / 2, played(bench, "a").twistMax, 0.02)
      end)
    end
  end)
end
