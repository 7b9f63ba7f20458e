local Desk = require "tests.spec.support.desk"
local Sandbox = require "tests.spec.support.sandbox"
local Workbench = require "tests.spec.support.workbench"
local kit = require "tests.spec.support.kit"
local ui = require "tumble.ffi.ui"

after_each(Workbench.closeAll)

local function pictureOf(player)
  local box = Sandbox.new()
  assert(not player:screenshot(box.folder .. "/shot.png"))
  return box:picture("shot.png")
end

describe("the editor's list of files", function()
  it("goes into folders, searches them all, and places a piece by a drag or by clicks", function()
    local bench = Workbench.with(kit.ROOM, kit.files()):run("view.snap")
    local desk = Desk.new(bench, finally):point({ x = 400, y = 300 }):wheel(-3)
    assert.same({ true, false }, { desk:has("crate.json"), desk:has("wall.obj") })
    desk:click("kit/"):click("walls/")
    assert.same({ false, true }, { desk:has("tile.obj"), desk:has("wall.obj") })

    desk
      :point("wall.obj")
      :button(true)
      :point(bench:at(0, 0, 0))
      :settle()
      :keys("escape")
      :button(false)
      :settle()
    assert.is_false(bench.editor:isEdited())
    desk:point("wall.obj"):button(true):point(bench:at(1.2, 0.05, -2.9)):settle():keys("q")
    assert.same({ 1, 0, -3 }, { bench.editor.view.hand.preview:worldPosition() })
    desk:button(false):settle()
    assert.same({ x = 1, z = -3, ry = 1.570796 }, bench:savedEntity("wall").Transform)
    assert.is_nil(bench.editor.view.hand.path)

    desk:click("All files"):fill("search assets", "mesh tile"):click("tile.obj")
    desk:click(bench:at(6, 0, 0)):click(bench:at(0, 0, 6)):keys("escape"):click(bench:at(0, 0.05, 2))
    assert.same(
      { { x = 6 }, { z = 6 } },
      { bench:savedEntity("tile").Transform, bench:savedEntity("tile-2").Transform }
    )
    assert.same({ { "ground" }, 5 }, { bench:selected(), bench.editor:world():count("Renderable3D") })
  end)

  it("pictures only the files in sight, names what is wrong with one, and follows a change", function()
    local files =
      { ["a.json"] = kit.files()["crate.json"], ["b.json"] = '{ "Renderable3D": { "mesh": "no.obj" } }' }
    for i = 100, 300 do
      files[i .. ".obj"] = kit.box(0, 0, 0, 1, 1, 1)
    end
    local bench = Workbench.with("", files)
    local desk = Desk.new(bench, finally)
    local player, thumbnails, pictures = desk.app.player, desk.app.panels.assets.thumbnails, {}
    function player.drawThumbnail(_, number, background, draw)
      return getmetatable(player).drawThumbnail(player, number, background, function()
        draw()
        pictures[number] = number == 0 and pictureOf(player)
      end)
    end
    local function finish()
      repeat
        desk.app:draw()
        assert.is_nil(desk.app.lastFault)
      until not thumbnails.isBehind
    end
    finish()
    assert.near(10, #thumbnails.all, 6)
    assert.matches("no.obj", thumbnails.byPath["b.json"].fault)
    bench:write("a.json", '{ "Renderable3D": { "color": "#00ff00" } }')
    thumbnails.byPath["a.json"].checked = -math.huge
    finish()
    local red, green = pictures[0]:rgb(32, 32)
    assert.is_true(green > 100 and red < green / 2)
  end)
end)

describe("the editor's viewport", function()
  it("draws the grid on the ground, but not through a wall", function()
    local wall = [[{ "Transform": { "y": 2 }, "Collider3D": { "halfW": 3, "halfH": 2 }, "Renderable3D": {} },
      { "Transform": { "y": -0.5 }, "Collider3D": { "halfW": 5, "halfD": 5 }, "Renderable3D": {} }]]
    local bench = Workbench.with(wall)
    local desk = Desk.new(bench, finally)
    local with = pictureOf(desk.app.player)
    local without = pictureOf(desk:keys("g").app.player)
    local function changes(x, y, z)
      local at, count = bench:at(x, y, z), 0
      for i = 0, 41 * 41 - 1 do
        local px, py = math.floor(at.x) - 20 + i % 41, math.floor(at.y) - 20 + math.floor(i / 41)
        count = count + (with:color(px, py) ~= without:color(px, py) and 1 or 0)
      end
      return count
    end
    assert.equal(0, changes(0, 2, 0.5))
    assert.is_true(changes(0, 0, 3) > 60)
  end)

  it("flies while the right button is down, when those keys are no commands", function()
    local bench = Workbench.with(kit.ROOM, kit.files())
    local desk, view = Desk.new(bench, finally), bench.editor.view
    local before = view:lens()
    desk:point({ x = 300, y = 200 }):button(true, 1):settle():keys("s")
    local eye = view:lens().eye
    assert.is_true(before:depth(eye) < 0 and not view.snaps)
    desk:point({ x = 350, y = 200 }):settle():button(false, 1):settle()
    assert.near(eye.x, view:lens().eye.x, 1e-9)
    assert.is_true(view.yaw < 0.5 and not ui.frame.has_popup)
  end)

  it("lays its overlays on a game whose camera is turned, or has a part of the screen", function()
    local bench = Workbench.with(
      [[{ "Transform": { "x": 100, "rz": 0.7 },
      "Camera2D": { "rotation": "own", "zoom": 2, "viewportW": 0.5 } }, { "Collider2D": {}, "Renderable2D": {} }]]
    )
    Desk.new(bench:steps(1), finally)
    local x, y = bench.editor:world():toScreen(130, 40)
    local at, scale = bench:at(130, 40), bench.editor.view:lens().width / 960
    assert.near(x * scale, at.x, 1e-6)
    assert.near(y * scale, at.y, 1e-6)
  end)
end)
