local Workbench = require "tests.spec.support.workbench"
local authoring = require "tumble.ffi.authoring"
local gltf = require "tests.spec.support.gltf"
local gridMemory = require "editor.view.grid_memory"
local kit = require "tests.spec.support.kit"
local scratch = require "tests.spec.support.scratch"
local vector = require "editor.model.vector"

after_each(Workbench.closeAll)

local QUARTER = 1.570796

local function room() return Workbench.with(kit.ROOM, kit.files()):run("view.snap") end

local function drop(bench, path, x, y, z, given)
  given = bench:at(x, y, z, given)
  given.path = path
  return bench:run("asset.place", given):savedEntity(bench:selected()[1])
end

local function assertAt(expected, found, tolerance)
  for i, axis in ipairs(vector.AXES) do
    assert.near(expected[i], found[axis], tolerance or 1e-6)
  end
end

describe("a piece that is dropped", function()
  it("stands on the grid of a kit's floor, and with no snapping on its very surface", function()
    local bench = room()
    assert.same({ x = 1, z = -3 }, drop(bench, "kit/walls/wall.obj", 1.3, 0.05, -2.8).Transform)
    local free = drop(bench, "kit/walls/wall.obj", 1.3, 0.05, 2.6, { ctrl = true })
    assertAt({ 1.3, 0.05, 2.6 }, free.Transform, 0.01)
    assert.equal(0.05, free.Transform.y)
  end)

  it("keeps its origin on the ground if it is a tile, and clears the floor if it has a body", function()
    local bench = room():run("view.snapStep", { step = 2 })
    assert.same({ x = 6 }, drop(bench, "kit/tile.obj", 5.6, 0, 0.4).Transform)
    assert.same({ x = 2, y = 0.55, z = 2 }, drop(bench, "crate.json", 2.3, 0.05, 1.8).Transform)
  end)

  it("hangs on a wall with its back to it, or stands at its foot", function()
    local bench = room()
    local torch = drop(bench, "kit/walls/torch.obj", -3.75, 2.2, 0.9).Transform
    assertAt({ -3.75, 2, 1 }, torch, 0)
    assert.same({ nil, QUARTER, nil }, { torch.rx, torch.ry, torch.rz })
    assert.same({ x = -2, z = -1 }, drop(bench, "kit/walls/wall.obj", -3.75, 3, -1.2).Transform)
  end)

  it("carries on a run of walls from its end", function()
    local wall = drop(room(), "kit/walls/wall.obj", -4, 2, 2, { quarters = 1 })
    assert.same({ x = -4, z = 4, ry = QUARTER }, wall.Transform)
  end)

  it("meets a slope where the grid has put it", function()
    local ramp = '{ "Transform": { "rz": 0.5 }, "Collider3D": { "halfW": 6, "halfH": 0.5, "halfD": 6 } }'
    local bench = Workbench.with(ramp, kit.files()):run("view.snap")
    local function height(x) return x * math.tan(0.5) + 0.5 / math.cos(0.5) end
    assertAt({ 2, height(2), 1 }, drop(bench, "kit/walls/wall.obj", 2.4, height(2.4), 1).Transform)
  end)

  it("is previewed where it will go, in no version of the scene, and turns by quarters", function()
    local bench = room():run("asset.take", { path = "kit/walls/wall.obj" })
    local editor, hand = bench.editor, bench.editor.view.hand
    hand:hover(editor, bench:at(1.3, 0.05, 2.1))
    bench:run("transform.quarter.left"):run("transform.quarter.left")
    hand:hover(editor, bench:at(1.3, 0.05, 2.1))
    local preview = hand.preview
    assert.same({ 1, 0, 2 }, { preview:worldPosition() })
    assert.same({ 0, 3.141593 }, { preview.Transform.rx, math.abs(preview.Transform.ry) })
    assert.is_false(editor:isEdited())
    editor.stage:invalidate()
    editor:show(editor.history.current)
    hand:hover(editor, bench:at(1.3, 0.05, 2.1))
    preview = hand.preview
    bench:run("asset.take")
    assert.same({ false, 2 }, { preview.alive, editor:world():count("Renderable3D") })
  end)

  it("gets the collider that was chosen, and another from the menu", function()
    local bench = room():run("asset.dropWith", { shape = "box" })
    local box = { halfW = 0.2, halfD = 0.25, offsetY = 0.1, offsetZ = 0.25 }
    assert.same(box, drop(bench, "kit/walls/torch.obj", 0, 0.05, 0).Collider3D)
    bench:select("side"):set("Collider3D", "friction", 0.9):run("collider.fit", { shape = "capsule" })
    assert.same(
      { shape = "capsule", radius = 0.25, halfHeight = 1.75, offsetY = 2, friction = 0.9 },
      bench:savedEntity("side").Collider3D
    )
    bench:select("ground"):run("collider.fit", { shape = "box" })
    assert.near(0.05, bench.editor:world():raycast3D(3.9, 1, 3.9, 0, -1, 0).y, 1e-6)
    bench:refuses("collider.fit", { shape = "bx" }, '"box"')
    bench:run("entity.create", { template = "box" }):refuses("collider.fit", { shape = "box" }, "has a mesh")
  end)
end)

describe("a model that is made a character", function()
  it("stands on the floor, and only the first is the player's", function()
    local files = kit.files()
    local nod =
      { name = "Idle", { node = "body", path = "translation", times = { 0 }, values = { 0, 1, 0 } } }
    local body = { name = "body", translation = { 0, 1, 0 }, mesh = gltf.box(0.8, 1, 0.3) }
    files["man.glb"] = gltf.glb { nodes = { body }, clips = { nod } }
    local bench = Workbench.with(kit.ROOM, files):select("ground"):run("collider.fit", { shape = "box" })
    drop(bench, "man.glb", 0, 0.05, 0)
    drop(bench:run("entity.makeCharacter"), "man.glb", 2, 0.05, 2)
    bench:run("entity.makeCharacter"):select("man"):run("entity.create", { template = "camera" })
    local world = require("tumble").load(bench:run("file.save").folder)
    world:step(10)
    for player, id in pairs { [1] = "man", [0] = "man-2" } do
      local man = world:find(id)
      assert.same({ player, "Idle" }, { man.CharacterController3D.player, man.ModelAnimator.clip })
      assert.is_true(man.CharacterController3D.grounded)
    end
    world:hold("moveX", 1, 20)
    assert.same({ 0, 1.7 }, { world:camera(3).Camera3D.yaw, world:camera(3).Camera3D.offsetY })
  end)
end)

describe("the grid in 3D", function()
  it("is a storey to build on once it is raised", function()
    local bench = room():run("view.level", { level = 3 }):run("asset.take", { path = "kit/tile.obj" })
    bench:run("transform.nudge.lower")
    assert.same({ x = 1, y = 2, z = 1 }, drop(bench, "kit/tile.obj", 1.2, 2, 0.9).Transform)
    assert.same({ x = 2, y = 2.55 }, drop(bench, "crate.json", 2, 2.05, 0).Transform)
  end)

  it("keeps its step as the view zooms, and from one run of the editor to the next", function()
    local bench = room():run("view.zoom", { factor = 0.02 }):select("side"):run("transform.nudge.higher")
    assert.equal(1, bench:find("side").Transform.y)
    assert.equal(0, bench:run("transform.nudge.lower"):find("side").Transform.y)
    local view = bench:run("view.snapStep", { step = 4 }):reopen().editor.view
    assert.same({ true, 4 }, { view.snaps, view:snapStep() })
    authoring.write(
      gridMemory.fileOf(bench.editor),
      scratch.read("tests/fixtures/version_1/editor_grid.json")
    )
    assert.same({ [2] = 16, [3] = 2 }, bench:reopen().editor.view.steps)
  end)
end)

describe("the selection in 3D", function()
  it("turns by quarters about the last of it, and comes back exactly", function()
    local bench = room():select("side", "ground"):run("transform.quarter.left")
    assert.same({ z = 4, ry = 3.141593 }, bench:savedEntity("side").Transform)
    bench:run("transform.quarter.right")
    for _ = 1, 8 do
      bench:run("transform.quarter.left")
    end
    assert.same({ x = -4, ry = QUARTER }, bench:savedEntity("side").Transform)
  end)

  it("moves in each plane by its handle", function()
    for _, free in ipairs { "xy", "xz", "yz" } do
      local bench = Workbench.with('{ "id": "box", "Collider3D": {} }'):select("box")
      local way = vector.along(free:sub(1, 1)) + vector.along(free:sub(2))
      local from = way * (33 * bench.editor.view:lens():pointSize(vector.new(0, 0, 0)))
      local to = from + way * 0.5
      bench:drag(bench:at(from.x, from.y, from.z), bench:at(to.x, to.y, to.z))
      assertAt({ way.x / 2, way.y / 2, way.z / 2 }, bench:find("box").Transform, 0.002)
    end
  end)

  it("is put at a pose as one", function()
    local bench, turn = room():select("side", "ground"), vector.turn(vector.along "y", -math.pi / 2)
    bench:run("transform.put", { position = vector.new(1, 2, 3), rotation = turn })
    assert.same({ x = 1, y = 2, z = -1 }, bench:savedEntity("side").Transform)
  end)

  it("goes over surfaces by its middle handle", function()
    local bench = room()
    drop(bench, "kit/walls/torch.obj", 0, 0.05, 0)
    bench:drag(bench:handle("all"), bench:at(-3.75, 3.1, -0.9))
    assertAt({ -3.75, 3, -1 }, bench:find("torch").Transform, 1e-5)
    assert.equal(QUARTER, bench:find("torch").Transform.ry)
    assert.equal(0, bench:run("edit.undo"):find("torch").Transform.ry)
  end)

  it("is picked by a mesh's triangles, and not by its box", function()
    local wedge = "v 0 0 0\nv 4 0 0\nv 0 4 0\nf 1 2 3\n"
    local bench = Workbench.with('{ "id": "it", "Renderable3D": { "mesh": "a.obj" } }', { ["a.obj"] = wedge })
    assert.same({ "it" }, bench:run("select.at", bench:at(1.8, 1.8, 0)):selected())
    assert.same({}, bench:run("select.at", bench:at(2.2, 2.2, 0)):selected())
  end)
end)

describe("the editor's camera", function()
  it("looks round without moving, and flies where it looks", function()
    local bench = room()
    local view = bench.editor.view
    local eye = view:lens().eye
    bench:run("view.look", { yaw = -view.yaw + math.pi / 2, pitch = -view.pitch })
    bench:run("view.fly", { ahead = 3, right = 2, up = 1 })
    assertAt({ eye.x - 3, eye.y + 1, eye.z - 2 }, view:lens().eye)
  end)

  it("looks from each side with no perspective to speak of, and drags across that view", function()
    for _, case in ipairs {
      { function(bench) return bench:run("view.top") end, "x", "z", "y" },
      { function(bench) return bench:run("view.front") end, "x", "y", "z" },
      { function(bench) return bench:run("view.side") end, "z", "y", "x" },
    } do
      local bench = Workbench.with('{ "id": "box", "Collider3D": {} }')
      for round = 1, 2 do
        local lens = case[1](bench).editor.view:lens()
        assert.equal(round == 1 and 1 or -1, lens.back[case[4]])
        local aside = vector.along(case[2]) * 0.5
        assert.near(lens:project(aside), (lens:project(aside + lens.back * 0.5)), 0.25)
      end
      local to = vector.along(case[2]) * 0.3 + vector.along(case[3]) * 0.2
      bench:drag(bench:at(0, 0, 0), bench:at(to.x, to.y, to.z))
      assertAt({ to.x, to.y, to.z }, bench:find("box").Transform, 0.002)
    end
  end)
end)

describe("a camera's outline", function()
  it("is what it will take in as play starts", function()
    local bench = Workbench.with([[{ "id": "hero", "Transform": { "x": 30, "y": 7, "rz": 0.4 } },
      { "id": "flat", "Camera2D": { "target": "hero", "rotation": "target", "zoom": 2 } },
      { "id": "deep", "Camera3D": { "target": "hero", "mode": "orbit", "yaw": 1 } }]])
    local world = require("tumble").load(bench.folder)
    world:step()
    for dimensions, id in pairs { [2] = "flat", [3] = "deep" } do
      local points = authoring.cameraOutline(bench:find(id), dimensions)
      for i, corner in ipairs { { 0, 0 }, { 960, 0 }, { 960, 540 }, { 0, 540 } } do
        local x, y = world:toScreen(points[i].x, points[i].y, dimensions == 3 and points[i].z or nil)
        assertAt({ corner[1], corner[2], 0 }, vector.new(x, y))
      end
    end
    assert.equal(0, bench:find("deep").Transform.x)
  end)
end)
