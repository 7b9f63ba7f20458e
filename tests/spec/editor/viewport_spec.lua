local Workbench = require "tests.spec.support.workbench"
local vector = require "editor.model.vector"

after_each(Workbench.closeAll)

local ROOM = [[{ "id": "floor", "Transform": { "y": -0.5 }, "Collider3D": { "halfW": 6, "halfD": 6 } },
  { "id": "box", "Transform": { "y": 0.5 }, "RigidBody3D": {}, "Collider3D": {} }]]

local function place(bench, id) return { bench:find(id):worldPosition() } end

local function assertNear(expected, found, tolerance)
  for i, number in ipairs(expected) do
    assert.near(number, found[i], tolerance)
  end
end

describe("the editor's view", function()
  it("pans with the pointer, and zooms about it", function()
    for _, bench in ipairs { Workbench.open(), Workbench.with(ROOM) } do
      local view = bench.editor.view
      local center = view.standpoints[view.dimensions].center
      local before = bench:at(center.x, center.y, center.z)
      local moved = bench:run("view.pan", { x = 30, y = -20 }):at(center.x, center.y, center.z)
      assertNear({ before.x + 30, before.y - 20 }, { moved.x, moved.y }, 1e-6)
      local span = view.standpoints[view.dimensions].span
      local zoomed =
        bench:run("view.zoom", { x = moved.x, y = moved.y, factor = 2 }):at(center.x, center.y, center.z)
      assertNear(
        { moved.x, moved.y, span / 2 },
        { zoomed.x, zoomed.y, view.standpoints[view.dimensions].span },
        1e-6
      )
    end
  end)

  it("orbits what it looks at, and frames the selection", function()
    local bench = Workbench.with(ROOM):select("box"):run("view.frame")
    local view, eye = bench.editor.view, bench.editor.view:lens().eye
    assert.equal(3, view.dimensions)
    local middle = bench:run("view.orbit", { yaw = 1, pitch = -9 }):at(0, 0.5, 0)
    assertNear({ view.width / 2, view.height / 2 }, { middle.x, middle.y }, 1e-6)
    assert.is_true(view:lens().eye.y > eye.y and view.pitch > -math.pi / 2)
  end)

  it("has switches", function()
    local bench = Workbench.open()
    local view = bench.editor.view
    bench
      :run("view.grid")
      :run("view.snap")
      :run("view.gameCamera")
      :run("view.colliders")
      :run("view.3d")
      :run("view.palette")
    assert.same(
      { false, true, false, "only", 3, true },
      { view.showsGrid, view.snaps, view.usesGameCamera, view.colliders, view.dimensions, view.showsPalette }
    )
    assert.equal("off", bench:run("view.2d"):run("view.colliders").editor.view.colliders)
  end)

  it("opens with colliders on show if one has no art", function()
    local seen = '{ "Collider2D": {}, "Renderable2D": {} }, { "Collider2D": {}, "children": [{}] }'
    assert.equal("off", Workbench.with(seen).editor.view.colliders)
    assert.equal("over", Workbench.with(seen .. ', { "Collider2D": {} }').editor.view.colliders)
  end)
end)

describe("selecting in the viewport", function()
  it("is by click, by Shift-click and by box", function()
    local bench = Workbench.open()
    bench:click(bench:at(205, 105))
    bench:click(bench:at(680, 330, 0, { shift = true }))
    assert.same({ "ball", "ramp" }, bench:selected())
    bench:click(bench:at(520, 260))
    assert.same({}, bench:selected())
    bench:drag(bench:at(100, 50), bench:at(750, 490))
    assert.same({ "ball", "ramp" }, bench:selected())
    assert.equal(3, #bench:run("select.all"):selected())
    assert.same({}, bench:run("select.none"):selected())
  end)

  it("takes the nearest in 3D, and then what lies behind it", function()
    local bench = Workbench.with(ROOM)
    local at, corner = bench:at(0, 0.3, 0), bench:at(3, 3, 0)
    assert.same({ "box" }, bench:run("select.at", at):selected())
    at.deeper = true
    assert.same({ "floor" }, bench:run("select.at", at):selected())
    assert.same(
      { "box" },
      bench:run("select.box", { box = { at.x - 90, at.y + 90, corner.x, corner.y } }):selected()
    )
  end)
end)

describe("the gizmo", function()
  it("moves what is dragged, as one step of undo, and snaps to the grid", function()
    local bench = Workbench.open():run("tool.move")
    bench:drag(bench:at(205, 105), bench:at(262, 188))
    assertNear({ 257, 183 }, place(bench, "ball"), 1e-9)
    bench:run("edit.undo")
    assertNear({ 200, 100 }, place(bench, "ball"), 0)
    assert.is_nil(bench.editor.history:peek(-1))
    bench:run("edit.redo"):run("view.snapStep", { step = 25 })
    local tip = bench:handle("x")
    bench:drag(tip, { x = tip.x + 40, y = tip.y + 70, ctrl = true })
    assert.same({ 0, 183 }, { place(bench, "ball")[1] % 25, place(bench, "ball")[2] })
  end)

  it("puts back a drag that is cancelled", function()
    local bench = Workbench.open():select("ball"):run("edit.beginGesture")
    bench
      :run("transform.move", { x = 5 })
      :run("transform.move", { y = 5 })
      :run("edit.endGesture", { cancel = true })
    assert.equal(Workbench.SCENE, bench:saved())
    assert.is_nil(bench.editor.history:peek(1))
  end)

  it("moves along each axis in 3D by as much as the pointer", function()
    for i, axis in ipairs(vector.AXES) do
      local bench = Workbench.with(ROOM):select("box")
      local center, along = vector.new(0, 0.5, 0), vector.along(axis)
      local from = center + along * (50 * bench.editor.view:lens():pointSize(center))
      local to, expected = from + along * 1.5, { 0, 0.5, 0 }
      bench:drag(bench:at(from.x, from.y, from.z), bench:at(to.x, to.y, to.z))
      expected[i] = expected[i] + 1.5
      assertNear(expected, place(bench, "box"), 0.011)
    end
  end)

  it("turns with the pointer, and turns several about their middle", function()
    local bench = Workbench.open():select("ramp"):run("tool.rotate")
    local center = bench:at(600, 300)
    bench:drag({ x = center.x + 80, y = center.y }, { x = center.x, y = center.y + 80 })
    assert.near(math.pi / 2, bench:find("ramp").Transform.rz, 1e-6)
    bench:select("ball", "ramp"):run("transform.rotate", { angle = math.pi })
    assertNear({ 600, 300 }, place(bench, "ball"), 1e-5)
    local room = Workbench.with(ROOM):select("box"):run("transform.rotate", { axis = "y", angle = 0.4 })
    assert.same({ y = 0.5, ry = 0.4 }, room:savedEntity("box").Transform)
  end)

  it("scales along one axis or all, and the collider follows", function()
    local bench = Workbench.open():select("floor"):run("tool.scale")
    local tip = bench:handle("y")
    bench:drag(tip, { x = tip.x, y = tip.y + 80 })
    assert.near(460, bench.editor:world():raycast2D(400, 400, 0, 1).y, 1e-6)
    assert.same(
      { x = 400, y = 500, sx = 0.5 },
      bench:run("transform.scale", { factor = 0.5 }):savedEntity("floor").Transform
    )
  end)

  it("nudges by a step of the grid", function()
    local bench = Workbench.open():select("ball"):run("view.snapStep", { step = 10 })
    bench:run("transform.nudge.left"):run("transform.nudge.up")
    assertNear({ 190, 90 }, place(bench, "ball"), 0)
    assertNear({ 200, 100 }, place(bench:run("transform.nudge.right"):run("transform.nudge.down"), "ball"), 0)
  end)
end)

describe("a shape's handles", function()
  it("follow a collider's offset, move it, and aim its field and its current", function()
    local zone = Workbench.with([[{ "id": "zone", "Transform": { "x": 300, "y": 200 }, "Fluid2D": {},
      "Collider2D": { "isSensor": true, "offsetX": -200 },
      "ForceField2D": { "falloff": 1, "falloffFrom": 250 } }]])
      :select("zone")
      :run("tool.shape")
    zone:drag(zone:handle("offset"), zone:at(100, 400))
    assert.near(zone:at(150, 400).x, zone:handle("halfW+").x, 0.01)
    zone:drag(zone:handle("flow"), zone:at(500, 300))
    zone:drag(zone:handle("direction"), zone:at(60, 20))
    zone:drag(zone:handle("falloffFrom"), zone:at(300, 20))
    local made = require("tumble").load(zone:run("file.save").folder):find("zone")
    assert.same({ -200, 200 }, { made.Collider2D.offsetX, made.Collider2D.offsetY })
    assert.same({ 200, 100 }, { made.Fluid2D.flowX, made.Fluid2D.flowY })
    local field = made.ForceField2D
    assert.same({ -0.8, -0.6, 180 }, { field.directionX, field.directionY, field.falloffFrom })
  end)

  it("move a light on its entity, and set its reach", function()
    local bench =
      Workbench.with('{ "id": "lamp", "Transform": { "x": 300, "y": 200, "sx": 2 }, "Light2D": {} }')
    bench:select("lamp"):run("tool.shape"):drag(bench:handle("light.offset"), bench:at(340, 170))
    bench:drag(bench:handle("light.radius"), bench:at(430, 170))
    assert.same({ offsetX = 20, offsetY = -30, radius = 90 }, bench:savedEntity("lamp").Light2D)
  end)

  it("size the radii of a focus", function()
    local bench = Workbench.with([[{ "id": "eye", "Transform": { "x": 300, "y": 200 },
      "SimulationFocus": { "radius": 100, "farRadius": 200 } }]])
      :select("eye")
      :run("tool.shape")
    bench:drag(bench:handle("focus.radius"), bench:at(450, 200))
    bench:drag(bench:handle("focus.farRadius"), bench:at(300, 450))
    local focus = bench:find("eye").SimulationFocus
    assert.same({ 150, 250 }, { focus.radius, focus.farRadius })
  end)

  it("move one side of a box, or both with Alt, and size circles and capsules", function()
    local bench = Workbench.open():select("floor"):run("tool.shape")
    bench:drag(bench:handle("halfW+"), bench:at(700, 500))
    assert.same({ 350, 350 }, { bench:find("floor").Collider2D.halfW, bench:find("floor").Transform.x })
    bench:drag(bench:handle("halfW-"), bench:at(50, 500, 0, { alt = true }))
    assert.same({ 300, 350 }, { bench:find("floor").Collider2D.halfW, bench:find("floor").Transform.x })
    bench:select("ball"):drag(bench:handle("radius+"), bench:at(245, 100))
    bench:set("Collider2D", "shape", "capsule"):drag(bench:handle("halfH+"), bench:at(200, 225))
    assert.same({ 45, 80 }, { bench:find("ball").Collider2D.radius, bench:find("ball").Collider2D.halfH })
  end)

  it("drag, insert and delete points, down to the fewest that the shape needs", function()
    local bench = Workbench.open():select("ramp"):run("tool.shape")
    bench:drag(bench:handle("point2"), bench:at(720, 200))
    bench:click(bench:at(600, 350, 0, { isDouble = true }))
    assert.same({ -100, 50, 120, -100, 100, 50, 0, 50 }, bench:savedEntity("ramp").Collider2D.points)
    bench:click(bench:handle("point1", { alt = true }))
    bench:click(bench:handle("point1", { alt = true }))
    assert.same({ 120, -100, 100, 50, 0, 50 }, bench:savedEntity("ramp").Collider2D.points)
    bench:set("Collider2D", "shape", "polyline"):run("points.delete", { index = 1 })
    bench:refuses("points.delete", { index = 1 }, "at least 2")
    bench
      :run("points.insert", { after = 1, point = { 1, 2 } })
      :run("points.move", { index = 1, point = { 3, 4 } })
    assert.same({ 3, 4, 1, 2, 0, 50 }, bench:savedEntity("ramp").Collider2D.points)
  end)

  it("place a joint's anchors, each local to its end", function()
    local bench = Workbench.open():select("ramp"):set("Transform", "rz", math.pi / 2)
    bench:select("ball", "ramp"):run("entity.join", { type = "rope" })
    bench:drag(bench:handle("anchorB"), bench:at(600, 340))
    local joint = bench:find("rope").Joint2D
    assertNear({ 40, 0 }, { joint.anchorBX, joint.anchorBY }, 1e-6)
  end)
end)
