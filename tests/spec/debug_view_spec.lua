local Sandbox = require "tests.spec.support.sandbox"

local BLACK, EMPTY, ART, DIMMED = "#000000", "#1b2030", "#800080", "#400040"
local INK = {
  static = "#5adc6e",
  kinematic = "#468cff",
  awake = "#ff9632",
  asleep = "#a5a0be",
  sensor = "#fff046",
  oneWay = "#ffffff",
  contact = "#ff3246",
  velocity = "#3cf0ff",
  joint = "#f05aff",
}
-- The panel starts below this.
local WIDTH, HEIGHT, PANEL = 480, 360, 280

-- The pixels above the panel that have about this colour.
local function find(picture, color)
  local red, green, blue = color:match("#(..)(..)(..)")
  red, green, blue = tonumber(red, 16), tonumber(green, 16), tonumber(blue, 16)
  return setmetatable({ height = PANEL }, { __index = picture }):find(
    function(r, g, b) return math.abs(r - red) + math.abs(g - green) + math.abs(b - blue) < 50 end
  )
end

describe("the debug view", function()
  local box

  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  local function game(entities, input)
    local window = { width = WIDTH, height = HEIGHT, background = BLACK }
    box:game(entities, { title = "Spec", window = window, input = input })
  end

  local function screenshot(options)
    assert.same({ status = 0, stdout = "", stderr = "" }, box:run(". --screenshot shot.png " .. options))
    return box:picture("shot.png")
  end

  local function draw(entities, ticks)
    game(entities)
    return screenshot("--debug --ticks " .. (ticks or 1))
  end

  local function block(x, y, body, collider)
    collider = collider or {}
    collider.halfW, collider.halfH = collider.halfW or 20, collider.halfH or 20
    return { Transform = { x = x, y = y }, RigidBody2D = body, Collider2D = collider }
  end

  local function paintedBlock()
    local entity = block(100, 100)
    entity.Renderable2D = { shape = "box", halfW = 60, halfH = 60, color = ART }
    return entity
  end

  it("rings a focus, and marks the contacts of a body at half rate", function()
    local focus = { Transform = { x = 100, y = 100 }, SimulationFocus = { radius = 50 } }
    local picture = draw({ focus, block(300, 100, { canSleep = false }), block(300, 140) }, 20)
    local ring = find(picture, "#ffafc8")
    assert.near(49, ring.left, 2)
    assert.near(151, ring.right, 2)
    assert.is_true(find(picture, INK.contact).count > 0)
  end)

  it("is off, over the art, or alone", function()
    game { paintedBlock() }
    for _, case in ipairs {
      { "", ART, ART },
      { "--debug", DIMMED, INK.static },
      { "--debug=only", EMPTY, INK.static },
    } do
      local picture = screenshot(case[1])
      assert.same({ case[2], case[3] }, { picture:color(50, 100), picture:color(80, 100) })
    end
  end)

  it("has a panel with a swatch of every colour", function()
    local picture = draw {}
    for name, color in pairs(INK) do
      local swatch = picture:find(function(...) return ("#%02x%02x%02x"):format(...) == color end)
      assert(swatch.count >= 36 and swatch.top > PANEL, name)
    end
  end)

  it("writes the steps a frame, the world's counts and the time of each phase in the panel", function()
    box:write(
      "panel.lua",
      [[local world = require("tumble").world()
      world:spawn { RigidBody2D = {}, Collider2D = {}, Joint2D = { type = "revolute" } }
      world:spawn { Transform = { x = 500 }, Collider2D = {} }
      local player = assert(require("tumble.player.window").open(world, true))
      local playback = require("tumble.player.playback").new(world, player, error, "over")
      for frame = 0, 20 do
        if frame == 20 then player.text = function(_, text) print(text) end end
        playback:step(2 + frame % 2)
        playback:draw()
      end
      player:close()]]
    )
    local text = box:shell('"$TUMBLE" lua panel.lua').stdout
    assert.matches("^steps/frame 2.5\nentities 2\nbodies 1\nawake %d\ncolliders 2\njoints 1\n", text)
    for phase in ("µs/step,reconcile,broadphase,narrowphase,solve,write back,events"):gmatch("[^,]+") do
      assert.matches("\n" .. phase .. " %d+\n", text)
    end
  end)

  describe("in 2D", function()
    it("outlines each collider in the colour of its state, and dashes a sensor", function()
      local picture = draw({
        block(60, 100),
        block(140, 100, { bodyType = "kinematic" }),
        block(220, 100, { gravityScale = 0, canSleep = false }),
        block(300, 100, { gravityScale = 0 }),
        block(380, 100, nil, { isSensor = true }),
      }, 60)
      for i, state in ipairs { "static", "kinematic", "awake", "asleep" } do
        local found = find(picture, INK[state])
        assert.same({ 80 * i - 20, 100, 40, 40 }, { found.x, found.y, found.width, found.height })
      end
      local sensor = find(picture, INK.sensor)
      assert.near(380, sensor.x, 1)
      assert.is_true(sensor.count > 100 and sensor.count < 0.8 * find(picture, INK.static).count)
    end)

    it("marks the solid side of a one-way collider, turned or mirrored", function()
      for _, case in ipairs { { {}, 80 }, { { rz = math.pi }, 120 }, { { sy = -1 }, 120 } } do
        local platform = block(100, 100, nil, { halfW = 60, oneWay = true })
        platform.Transform.rz, platform.Transform.sy = case[1].rz, case[1].sy
        local found = find(draw { platform }, INK.oneWay)
        assert.near(case[2] + (case[2] < 100 and -3 or 3), found.y, 1)
        assert.near(120, found.width, 3)
      end
    end)

    it("shows the cut between the pieces of a concave shape", function()
      -- Any cut of this dart runs from its notch to the far side, across the marked row.
      local points = { 0, 0, 100, -80, 0, 120, -100, -80 }
      local function shades(shape)
        local picture, seen = draw { block(200, 120, nil, { shape = shape, points = points }) }, {}
        for x = 165, 235 do
          seen[picture:color(x, 140)] = true
        end
        return require("pl.tablex").size(seen)
      end
      assert.equal(1, shades("polygon"))
      assert.is_true(shades("concave") > 1)
    end)

    it("marks a contact's point and normal", function()
      local ball = block(200, 160, { canSleep = false }, { shape = "circle", radius = 20 })
      local found = find(draw({ block(240, 200, nil, { halfW = 200 }), ball }, 20), INK.contact)
      assert.near(200, found.x, 1)
      assert.is_true(found.top < 180 and found.bottom > 180)
      assert.near(18, found.height, 2)
    end)

    it("marks a character's real velocity, its footing and its weight", function()
      local function walker(mass)
        local hero = block(100, 100, { bodyType = "kinematic" })
        hero.CharacterController2D = { moveX = 1, speed = 600, mass = mass }
        return draw({ hero, block(100, 142, { bodyType = "static" }, { halfW = 90 }) }, 2)
      end
      local light, heavy = walker(0), walker(80)
      assert.near(180, find(light, INK.velocity).right, 3)
      assert.near(122 + 3, find(light, INK.contact).bottom, 3)
      assert.near(122 + 22, find(heavy, INK.contact).bottom, 3)
    end)

    it("draws a velocity as the next tenth of a second's travel", function()
      local found = find(draw { block(100, 100, { gravityScale = 0, vx = 600 }) }, INK.velocity)
      assert.near(110, found.left, 2)
      assert.near(170, found.right, 2)
      assert.near(100, found.y, 1)
    end)

    it("draws a joint between its anchors, and a slider's axis", function()
      local bob, slider = block(300, 200, { gravityScale = 0 }), block(300, 200, { gravityScale = 0 })
      bob.Joint2D = { type = "rope", anchorBX = 100, anchorBY = 50 }
      slider.Joint2D = { type = "prismatic", anchorBX = 300, anchorBY = 200, axisY = 1 }
      local rope = draw { bob }
      local found, axis = find(rope, INK.joint), find(draw { slider }, INK.joint)
      assert.same({ 97, 47, 303, 203 }, { found.left, found.top, found.right, found.bottom })
      assert.is_true(rope:rgb(200, 125) > 150)
      assert.near(46, axis.height, 2)
      assert.is_true(axis.width < 12)
    end)

    it("draws a pulley's ropes, a gear's two wheels and a drag joint's pull", function()
      local function inked(joint)
        local a, b = block(200, 200, { gravityScale = 0 }), block(320, 200, { gravityScale = 0 })
        b.id, a.Joint2D, joint.entityB = "b", joint, "b"
        local found = find(draw { a, b }, INK.joint)
        return { found.left, found.top, found.right }
      end
      local cases = {
        {
          { type = "pulley", groundAX = 150, groundAY = 40, groundBX = 400, groundBY = 60 },
          { 147, 37, 403 },
        },
        { { type = "gear", ratio = 0.5 }, { 160, 120, 400 } },
        { { type = "drag", targetX = 60, targetY = 90, motorMaxForce = 1e-6 }, { 57, 87, 203 } },
      }
      for _, case in ipairs(cases) do
        for i, edge in ipairs(inked(case[1])) do
          assert.near(case[2][i], edge, 3)
        end
      end
    end)

    it("frames a scene in metres that has no Renderables", function()
      local floor = block(-50, 30, nil, { halfW = 4, halfH = 0.5 })
      local found = find(draw { { Physics2D = { pixelsPerMeter = 1 } }, floor }, INK.static)
      assert.near(WIDTH / 1.12, found.width, 2)
      assert.near(WIDTH / 2, found.x, 1)
    end)
  end)

  describe("in 3D", function()
    local function cube(x, y, body, collider)
      return { Transform = { x = x, y = y }, RigidBody3D = body, Collider3D = collider or true }
    end

    for _, mode in ipairs { "--debug", "--debug=only" } do
      it("frames colliders with no Renderables, in the colours of their states, with " .. mode, function()
        game {
          cube(0, 0),
          cube(2, 0, { bodyType = "kinematic" }, { shape = "cylinder" }),
          cube(4, 0, { gravityScale = 0, canSleep = false }, { shape = "sphere" }),
          cube(6, 0, { gravityScale = 0 }, { shape = "cone" }),
          cube(8, 0, nil, { isSensor = true }),
        }
        local picture, right = screenshot(mode .. " --ticks 60"), 0
        for _, state in ipairs { "static", "kinematic", "awake", "asleep", "sensor" } do
          local found = find(picture, INK[state])
          assert(found.count > 50 and found.left > right, state)
          right = found.right
        end
      end)
    end

    it("puts contacts, velocities and joints where they are in the world", function()
      box:write(
        "probe.lua",
        [[return { draw = function(_, g)
          for _, p in ipairs { { 0, 0.5 }, { 4, 2 }, { 4, 2.6 }, { -3, 1 }, { -2, 3 } } do
            io.write(("%f %f "):format(g:project(p[1], p[2], 0)))
          end
        end }]]
      )
      local bob = cube(-3, 1, { gravityScale = 0 })
      bob.Joint3D = { type = "rope", anchorBX = -2, anchorBY = 3 }
      game {
        cube(0, 0),
        cube(0, 1, { canSleep = false }, { shape = "sphere" }),
        cube(4, 1, { gravityScale = 0, vy = 6 }),
        bob,
        cube(0, 5, nil, { halfW = 5 }),
        cube(0, -4, nil, { halfW = 5 }),
        { Script = { path = "probe.lua" } },
      }
      local result = box:run(". --screenshot shot.png --debug --ticks 10")
      local picture, at = box:picture("shot.png"), require("pl.stringx").split(result.stdout)
      local contact, arrow, rope =
        find(picture, INK.contact), find(picture, INK.velocity), find(picture, INK.joint)
      assert.near(tonumber(at[1]), contact.x, 2)
      assert.is_true(contact.top < tonumber(at[2]) and contact.bottom > tonumber(at[2]))
      assert.near(tonumber(at[4]), arrow.bottom, 2)
      assert.near(tonumber(at[6]), arrow.top, 2)
      for i, edge in ipairs { rope.left + 3, rope.bottom - 3, rope.right - 3, rope.top + 3 } do
        assert.near(tonumber(at[6 + i]), edge, 1.5)
      end
    end)
  end)

  for _, scene in ipairs { "joints_2d", "concave", "joints_3d", "mesh_terrain" } do
    it("leaves the state of " .. scene .. " as it is headless", function()
      local path = require("pl.path").abspath("scenes/" .. scene .. ".json")
      local call = require("pl.utils").quote_arg(path) .. " --ticks 70 --seed 1 --hash"
      local headless = box:run(call .. " --headless")
      assert.matches("^%x+\n$", headless.stdout)
      assert.same(headless, box:shell('SDL_VIDEODRIVER=offscreen timeout 60 "$TUMBLE" run --debug ' .. call))
    end)
  end

  describe("in a window", function()
    -- `await X COLOUR` waits for a pixel on the block's middle row to take a colour.
    local function play(steps)
      box:write("drive.sh", [[
        set -e
        timeout 60 "$TUMBLE" run . &
        game=$!
        trap 'kill $game 2>/dev/null || true' EXIT
        window=$(timeout 30 xdotool search --sync --onlyvisible --name '^Spec$')
        await() {
          until import -window $window -crop 1x1+$1+100 -depth 8 txt:- | grep -qi $2; do kill -0 $game; done
        }
        await 80 800080
        xdotool windowfocus --sync $window
      ]] .. steps .. "\nxdotool key Escape; wait $game")
      return box:shell('xvfb-run -a -s "-screen 0 800x600x24" sh drive.sh')
    end

    it("cycles on F1", function()
      game { paintedBlock() }
      local result = play [[
        xdotool key F1; await 80 5adc6e; await 50 400040
        xdotool key F1; await 50 1b2030; await 80 5adc6e
        xdotool key F1; await 80 800080]]
      assert.equal(0, result.status, result.stderr)
    end)

    it("leaves F1 to a game that binds it", function()
      box:write(
        "help.lua",
        [[return { update = function(self)
          if self.world.input:pressed("help") then self.entity.Renderable2D.color = "#008080" end
        end }]]
      )
      local entity = paintedBlock()
      entity.Script = { path = "help.lua" }
      game({ entity }, { help = { "f1" } })
      local result = play "xdotool key F1; await 80 008080"
      assert.equal(0, result.status, result.stderr)
    end)
  end)
end)
