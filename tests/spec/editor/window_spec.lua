local Desk = require "tests.spec.support.desk"
local Sandbox = require "tests.spec.support.sandbox"
local Workbench = require "tests.spec.support.workbench"
local json = require "dkjson"
local schema = require "tumble.ffi.schema"
local tumble = require "tumble"
local ui = require "tumble.ffi.ui"

after_each(Workbench.closeAll)

describe("the editor's panels", function()
  it("edit fields of each kind, with one step of undo for a drag", function()
    local bench = Workbench.open { ["actions.lua"] = "return { pop = function() end }" }
    local desk = Desk.new(bench, finally):click("ball")
    assert.same({ true, false }, { desk:has("Collider2D.radius"), desk:has("Collider2D.halfW") })
    desk
      :fill("Collider2D.radius", "33")
      :click("Collider2D")
      :click("RigidBody2D.ccd")
      :click("RigidBody2D.bodyType")
      :click("kinematic")
    desk:click("Collider2D"):click("Collider2D.physicsLayer"):click("Foe"):fill("id", "orb ## 1")
    local saved = bench:savedEntity("orb ## 1")
    assert.same(
      { { bodyType = "kinematic", ccd = true }, 33, "Foe" },
      { saved.RigidBody2D, saved.Collider2D.radius, saved.Collider2D.physicsLayer }
    )
    desk
      :point("Transform.x")
      :button(true)
      :point("Transform.x", 0.7)
      :settle()
      :point("Transform.x", 0.9)
      :settle()
      :button(false)
      :settle()
    assert.is_true(bench:find("orb ## 1").Transform.x > 250)
    assert.equal(200, desk:keys("left ctrl+z").bench:find("orb ## 1").Transform.x)
    desk
      :click("Collider2D")
      :click("Add Trait")
      :type("collision")
      :click("OnCollision2D")
      :click("OnCollision2D.onEnter")
      :click("pop")
    assert.equal("pop", bench:find("orb ## 1").OnCollision2D.onEnter)
  end)

  it("show every trait, and a script's props", function()
    local entities = { '{ "id": "s", "Script": { "path": "s.lua" } }' }
    for i, trait in ipairs(schema.traitNames) do
      entities[i + 1] = ('{ "id": "%s", "%s": {} }'):format(trait, trait)
    end
    local script = 'return { props = { speed = 3, tint = "#ff0000", on = false, list = { 1 } } }'
    local bench = Workbench.with(table.concat(entities, ","), { ["s.lua"] = script })
    local desk = Desk.new(bench, finally)
    for _, trait in ipairs(schema.traitNames) do
      bench:select(trait)
      desk.app:draw()
      assert.is_true(desk:has(trait .. "." .. trait) and not desk.app.lastFault)
    end
    bench:select("s")
    desk
      :settle()
      :fill("Script.props.speed", "4.5")
      :click("Script.props.on")
      :fill("Script.props.list", "[1, 2]")
    assert.same({ speed = 4.5, on = true, list = { 1, 2 } }, bench:savedEntity("s").Script.props)
  end)

  it("search, reparent by dragging, take files, and edit layers", function()
    local bench = Workbench.open { ["crate.json"] = '{ "Collider2D": {} }' }
    local desk = Desk.new(bench, finally):drag("ball", "ramp")
    assert.equal("ramp", bench:find("ball").parent.id)
    desk:drag("ball", "floor", 0.5, 0.2):drag("crate.json", bench:at(300, 200))
    assert.equal("ball", json.decode(bench:saved()).entities[1].id)
    assert.near(300, bench:find("crate").Transform.x, 2)
    desk:fill("search", "rigid")
    assert.same({ true, false }, { desk:has("ball"), desk:has("floor") })
    desk:click("Layers"):click("Foe.with Hero")
    assert.same({ { "Foe", "Hero" } }, json.decode(bench:saved("game.json")).ignore)
  end)

  it("show the journal, contacts, times and a console in play, and rewind from the timeline", function()
    local bench = Workbench.open():select("ball"):steps(120)
    local desk = Desk.new(bench, finally):fill("Lua", "world.tick")
    assert.equal("120", bench.editor.log[#bench.editor.log].text)
    assert.is_true(desk:click("Touching"):has("touching floor"))
    desk:click("Time"):click("Journal")
    assert.matches("collisionEnter", desk.app.panels.drawer.pages.Journal.rows[1].text)
    assert.same({}, desk:fill("filter", "sensor").app.panels.drawer.pages.Journal.rows)
    assert.equal(60, desk:click("timeline").bench:settle().editor:world().tick)
  end)

  it("zoom, pan and create with the mouse in the viewport", function()
    local bench = Workbench.open()
    local desk = Desk.new(bench, finally)
    local ball, floor = bench:at(200, 100), bench:at(400, 500)
    desk
      :point(ball)
      :wheel(1)
      :button(true, 1)
      :point({ x = ball.x + 30, y = ball.y })
      :settle()
      :button(false, 1)
      :settle()
    assert.near(ball.x + 30, bench:at(200, 100).x, 1)
    assert.near(1.2 * (floor.y - ball.y), bench:at(400, 500).y - bench:at(200, 100).y, 1e-6)
    desk:click(bench:at(300, 200), 1):click("Box")
    assert.near(300, bench:find("box").Transform.x, 2)
  end)

  it("list the journal as far as the tick on show, and go to an event's tick", function()
    local script = 'return { update = function(self) self.world:emit("beat") end }'
    local bench = Workbench.with('{ "Script": { "path": "a.lua" } }', { ["a.lua"] = script }):steps(5)
    local desk = Desk.new(bench, finally):click("Journal")
    for _, tick in ipairs { 2, 4 } do
      bench:run("timeline.seek", { tick = tick }):settle()
      desk.app:draw()
      assert.truthy(ui.places[("tick %d: beat "):format(tick)])
      assert.is_nil(ui.places[("tick %d: beat "):format(tick + 1)])
    end
    assert.equal(3, desk:click("tick 3: beat ").bench:settle().editor.play.run.tick)
  end)

  it("copy and paste through the system's clipboard, and apply an instance to its prefab", function()
    local bench = Workbench.open { ["crate.json"] = '{ "Collider2D": {} }' }
    local desk = Desk.new(bench, finally):click("ball"):keys("left ctrl+c")
    assert.equal("ball", json.decode(ui.clipboard.read()).entities[1].id)
    ui.clipboard.write('{ "entities": [{ "prefab": "crate.json", "tags": ["é"] }] }')
    desk:keys("left ctrl+v"):click("Overrides (1)"):click("Apply to prefab")
    assert.same({ "é" }, json.decode(bench:read("crate.json")).tags)
  end)

  it("run a command that is found by name, and ask before quitting", function()
    local bench = Workbench.open():select("ball")
    local desk = Desk.new(bench, finally):keys("left ctrl+p"):type("dupl"):keys("return")
    assert.same({ "ball-2" }, bench:selected())
    assert.is_false(desk:keys("left ctrl+q"):keys("escape").bench.editor.hasQuit)
    assert.is_true(desk:click("File"):click("Quit"):click("Save").bench.editor.hasQuit)
    assert.matches("ball-2", bench:read("scene.json"), 1, true)
  end)
end)

describe("tumble edit", function()
  it("makes a level with the real mouse and keys, plays it, undoes, and saves a scene that runs", function()
    local box = Sandbox.new()
    box:write("game/game.json", { version = 1, scene = "scene.json" })
    box:write(
      "drive.sh",
      [[
      timeout 100 "$TUMBLE" edit game >log 2>&1 &
      editor=$!
      set -e
      trap 'cat log; kill $editor 2>/dev/null || true' EXIT
      xdotool windowfocus --sync $(timeout 30 xdotool search --sync --name '^scene.json - Tumble$')
      create() { xdotool mousemove $1 $2 click 3 mousemove_relative 20 $((16 + 19 * $3)) click 1; }
      create 650 500 0
      create 500 200 2
      create 800 400 4
      xdotool key t mousemove 878 361 mousedown 1 mousemove 878 330 mousemove 878 283 mouseup 1
      xdotool mousemove 800 439 click --repeat 2 --delay 30 1
      xdotool key ctrl+d key F5 mousemove 600 815 click 1
      xdotool type "world:system{update=function() if world:find('ball'):touching()[1] then io.open('landed','w'):close() end end}"
      xdotool key Return
      timeout 60 sh -c 'until [ -e landed ]; do sleep 0.05; done'
      xdotool mousemove 300 100 click 1 key shift+F5 ctrl+z ctrl+s ctrl+q
      wait $editor]]
    )
    local result = box:shell('XDG_STATE_HOME=$PWD/state xvfb-run -a -s "-screen 0 1400x860x24" sh drive.sh')
    assert.equal(0, result.status, result.stdout .. result.stderr)

    local world = tumble.load(box.folder .. "/game")
    local ball, floor, points =
      world:find("ball"), world:find("floor"), world:find("polygon").Collider2D.points
    assert.equal(3, world:count("Transform"))
    assert.equal(4, #points)
    assert.near(-150, points[2][2], 3)
    assert.near(0, points[4][1], 3)
    assert.near(385, floor.Transform.y - ball.Transform.y, 3)
    world:step(180)
    assert.near(floor.Transform.y - 45, ball.Transform.y, 1)
  end)

  it("says what is wrong with a call, a scene or the display", function()
    local box = Sandbox.new()
    box:write("bad.json", '{ "version": 1,\n "entities": [ { ] }')
    for arguments, expected in pairs {
      [""] = { 2, "PATH" },
      nowhere = { 2, "no such folder" },
      ["bad.json"] = { 1, "bad.json:2: " },
      ["."] = { 2, "no display" },
    } do
      local result = box:shell('"$TUMBLE" edit ' .. arguments)
      assert.equal(expected[1], result.status)
      assert.matches(expected[2], result.stderr)
    end
  end)
end)
