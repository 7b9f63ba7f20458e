local Desk = require "tests.spec.support.desk"
local Workbench = require "tests.spec.support.workbench"
local angles = require "editor.model.angles"
local json = require "dkjson"
local rows = require "editor.model.rows"
local schema = require "tumble.ffi.schema"
local ui = require "tumble.ffi.ui"

after_each(Workbench.closeAll)

describe("the inspector's rows", function()
  it("hold each field of each trait once, in order", function()
    for _, trait in ipairs(schema.traitNames) do
      local names = {}
      for _, row in ipairs(rows.of(trait)) do
        assert.is_true(#row.names <= 3)
        table.move(row.names, 1, #row.names, #names + 1, names)
      end
      assert.same(schema.traits[trait].fieldNames, names)
    end
  end)

  it("gather vectors and sizes, and leave the rest alone", function()
    local found = {}
    for _, trait in ipairs { "Transform", "Joint3D", "Renderable2D", "RigidBody3D" } do
      for _, row in ipairs(rows.of(trait)) do
        found[row.label] = table.concat(row.names, " ")
      end
    end
    assert.same({
      "rx ry rz",
      "anchorBX anchorBY anchorBZ",
      "regionX regionY",
      "regionW regionH",
      "avx avy avz",
      "opacity",
    }, {
      found.rotation,
      found.anchorB,
      found.region,
      found["region size"],
      found.angularVel,
      found.opacity,
    })
  end)
end)

describe("an angle", function()
  it("comes back to its default, and stays in its range, whatever rounding does", function()
    local twist, steer = schema.describe("Joint3D", "twistMin"), schema.describe("Wheel3D", "steer")
    assert.equal(twist.default, angles.stored(angles.field(twist, {}), -180))
    assert.equal(steer.max, angles.stored(angles.field(steer, {}), 180))
    assert.equal(90, angles.shown(angles.field(steer, {}), 1.570796))
  end)
end)

describe("the inspector", function()
  it("has a vector on one line, takes degrees, and saves radians", function()
    local bench =
      Workbench.with [[{ "id": "a", "Transform": { "x": 1, "z": 2 }, "Collider3D": {}, "RigidBody3D": {} },
      { "id": "j", "Joint3D": { "entityA": "a", "type": "wheel", "limitsEnabled": true, "motorEnabled": true } }]]
    local desk = Desk.new(bench:select("a"), finally)
    local x, z = ui.places["Transform.x"], ui.places["Transform.z"]
    assert.is_true(x[2] == z[2] and x[3] < z[1] and z[3] <= ui.frame.width)
    desk
      :click("Transform.rx")
      :keys("tab")
      :type("90")
      :keys("return")
      :click("label position", 1)
      :click("Reset position")
    assert.same({ ry = 1.570796 }, bench:savedEntity("a").Transform)

    bench:select("j")
    desk:settle():click("Transform"):fill("Joint3D.limitMax", "2"):fill("Joint3D.motorTargetVel", "180")
    local joint = bench:savedEntity("j").Joint3D
    assert.same({ 2, 3.141593 }, { joint.limitMax, joint.motorTargetVel })
    bench:set("Joint3D", "type", "spherical")
    desk:settle():fill("Joint3D.limitMax", "45")
    joint = bench:savedEntity("j").Joint3D
    assert.equal(0.785398, joint.limitMax)
  end)

  it("finds a trait by its name or by a field, and applies a whole vector to a prefab", function()
    local bench = Workbench.with(
      '{ "id": "a", "prefab": "p.json", "Collider2D": { "offsetX": 1, "offsetY": 2, "friction": 1 } }',
      { ["p.json"] = '{ "Collider2D": {} }' }
    )
    local desk = Desk.new(bench:select("a"), finally):click("label offset", 1):click("Apply offset to prefab")
    assert.same({ offsetX = 1, offsetY = 2 }, json.decode(bench:read("p.json")).Collider2D)
    assert.same({ friction = 1 }, bench:savedEntity("a").Collider2D)
    desk:click("Add Trait"):type("anim")
    assert.same({ true, false }, { desk:has("SpriteAnimator"), desk:has("RigidBody2D") })
    desk:keys("return"):click("Add Trait"):type("cansleep"):keys("return")
    assert.truthy(bench:find("a").Animator and bench:find("a").RigidBody2D)
  end)
end)
