local Sandbox = require "tests.spec.support.sandbox"
local hues = require "tests.spec.support.hues"

local BLACK, RED, GREEN, BLUE = "#000000", "#ff0000", "#00ff00", "#0000ff"

local reddish, greenish, bluish = hues.reddish, hues.greenish, hues.bluish

describe("the player", function()
  local box

  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  local function game(entities, input)
    box:game(
      entities,
      { title = "Spec", window = { width = 320, height = 200, background = BLACK }, input = input }
    )
  end

  local function screenshot(ticks)
    local result = box:run(". --screenshot shot.png --ticks " .. (ticks or 0))
    assert.same({ status = 0, stdout = "", stderr = "" }, result)
    return box:picture("shot.png")
  end

  local function draw(entities, ticks)
    game(entities)
    return screenshot(ticks)
  end

  local function square(x, y, half, color, order)
    local look = { shape = "box", halfW = half, halfH = half, color = color, order = order }
    return { Transform = { x = x, y = y }, Renderable2D = look }
  end

  describe("in 2D", function()
    it("draws a scene laid out in pixels as it is, with Y down", function()
      local picture = draw { square(60, 40, 20, RED) }
      local found = picture:find(reddish)
      assert.same({ 320, 200 }, { picture.width, picture.height })
      assert.same({ 40, 20, 80, 60, 1600 }, { found.left, found.top, found.right, found.bottom, found.count })
      assert.same({ RED, BLACK }, { picture:color(40, 20), picture:color(39, 20) })
    end)

    it("covers a circle's area, with smooth edges, scaled by its largest factor", function()
      local picture = draw {
        {
          Transform = { x = 160, y = 100, sy = -3, sz = 9 },
          Renderable2D = { shape = "circle", radius = 20, color = RED },
        },
      }
      local area = 0
      local partial = picture:find(function(r)
        area = area + r / 255
        return r > 20 and r < 235
      end)
      assert.near(math.pi * 60 ^ 2, area, 60)
      assert.is_true(partial.count > 2 * math.pi * 60 * 0.6)
    end)

    it("draws the entity's collider, scaled and turned, in its parent's frame", function()
      local child = {
        Transform = { x = 30, sx = 2 },
        Collider2D = { halfW = 20, halfH = 10 },
        Renderable2D = { color = RED },
      }
      local picture = draw { { Transform = { x = 160, y = 70, rz = math.pi / 2 }, children = { child } } }
      local found = picture:find(reddish)
      assert.same({ 150, 60, 170, 140 }, { found.left, found.top, found.right, found.bottom })
    end)

    it("stacks by order and then by creation, blends, and leaves out what is not visible", function()
      local hidden = square(160, 100, 150, BLUE, 9)
      hidden.Renderable2D.visible = false
      local picture = draw {
        square(50, 50, 20, RED, 1),
        square(50, 50, 20, GREEN),
        square(150, 50, 20, RED),
        square(150, 50, 20, GREEN),
        square(250, 50, 20, RED),
        square(250, 50, 20, "#0000ff33"),
        hidden,
      }
      assert.same(
        { RED, GREEN, "#cc0033" },
        { picture:color(50, 50), picture:color(150, 50), picture:color(250, 50) }
      )
    end)

    it("shows how a ball is turned or mirrored by its spoke", function()
      local function ball(transform)
        return {
          Transform = transform,
          RigidBody2D = true,
          Collider2D = { shape = "circle", radius = 30 },
          Renderable2D = { color = RED },
        }
      end
      local picture = draw { ball { x = 80, y = 100, rz = math.pi / 2 }, ball { x = 240, y = 100, sx = -1 } }
      assert.not_equal(RED, picture:color(80, 115))
      assert.not_equal(RED, picture:color(225, 100))
      assert.same({ RED, RED }, { picture:color(80, 85), picture:color(255, 100) })
    end)

    it("gives each role a colour of its own", function()
      local entities, seen = {}, { [BLACK] = true }
      for i, role in ipairs { "static", "kinematic", "dynamic", "sensor" } do
        entities[i] = {
          Transform = { x = 60 * i, y = 100 },
          RigidBody2D = role ~= "sensor" and { bodyType = role } or nil,
          Collider2D = { halfW = 20, halfH = 20, isSensor = role == "sensor" },
          Renderable2D = true,
        }
      end
      local picture = draw(entities)
      for i = 1, #entities do
        assert.is_nil(seen[picture:color(60 * i, 100)])
        seen[picture:color(60 * i, 100)] = true
      end
    end)

    it("frames a scene in metres, and stays put when a body falls out of it", function()
      local stone = square(4, -2, 0.5, GREEN)
      stone.RigidBody2D, stone.Collider2D = true, { halfW = 0.5, halfH = 0.5 }
      game { { Physics2D = { pixelsPerMeter = 1 } }, square(-4, 1, 1, RED), stone }
      local early, late = screenshot(1), screenshot(600)
      local block, falling = early:find(reddish), early:find(greenish)
      assert.near(2 / 9.5 * 320 / 1.12, block.width, 1.5)
      assert.near(320 - falling.right, block.left, 1.5)
      assert.is_true(falling.y < block.y)
      assert.same(block, late:find(reddish))
      assert.equal(0, late:find(greenish).count)
    end)

    it("frames what scripts spawn as they start", function()
      box:write(
        "level.lua",
        [[return { start = function(self)
        self.world:spawn { Transform = { x = -2000 }, Renderable2D = { halfW = 100, color = "#00ff00" } }
      end }]]
      )
      local picture = draw({ square(100, 100, 50, RED), { Script = { path = "level.lua" } } }, 5)
      assert.is_true(picture:find(greenish).count > 0 and picture:find(reddish).count > 0)
    end)
  end)

  describe("in 3D", function()
    local function solid(shape, transform, color)
      return { Transform = transform, Collider3D = { shape = shape }, Renderable3D = { color = color } }
    end

    it("lights a box's three faces differently, the top most", function()
      local picture = draw { solid("box", nil, GREEN) }
      local cube = picture:find(greenish)
      local _, top = picture:rgb(cube.x, cube.top + cube.height * 0.1)
      local _, front = picture:rgb(cube.left + cube.width * 0.3, cube.y)
      local _, side = picture:rgb(cube.left + cube.width * 0.9, cube.y)
      assert.is_true(top > front + 10 and front > side + 10 and side > 60)
      assert.is_true(cube.height > 140 and cube.top > 0 and cube.left > 0)
    end)

    it("keeps a scaled sphere round", function()
      local picture = draw { solid("sphere", { sx = -3 }, GREEN) }
      local ball = picture:find(function(_, g) return g > 50 end)
      assert.near(ball.width, ball.height, 1)
      assert.near(math.pi / 4, ball.count / (ball.width * ball.height), 0.02)
    end)

    it("has Y up and X to the right, and hides what is behind", function()
      local picture = draw {
        solid("box", { sx = 2, sy = 2, sz = 2 }, GREEN),
        solid("sphere", nil, RED),
        solid("sphere", { x = 3, y = 3 }, BLUE),
      }
      local cube, ball = picture:find(greenish), picture:find(bluish)
      assert.equal(0, picture:find(reddish).count)
      assert.is_true(ball.x > cube.right and ball.y < cube.top)
    end)

    it("shows what is behind a shape that can be seen through", function()
      local picture =
        draw { solid("box", { sx = 2, sy = 2, sz = 2 }, "#00ff0030"), solid("sphere", nil, RED) }
      assert.is_true(picture:find(reddish).count > 500)
    end)

    it("draws a sky unless the game has a background, and 2D on top", function()
      box:game(
        { solid("box", nil, GREEN), square(160, 100, 10, RED) },
        { window = { width = 320, height = 200 } }
      )
      local picture = screenshot()
      assert.equal(RED, picture:color(160, 100))
      assert.is_true(greenish(picture:rgb(145, 100)))
      local high, low = { picture:rgb(0, 0) }, { picture:rgb(0, 199) }
      assert.is_true(high[3] > high[1] + 50 and low[1] > high[1] + 50)
    end)
  end)

  describe("with text", function()
    local function hud(body)
      box:write("hud.lua", "return { draw = function(self, g)\n" .. body .. "\nend }")
      game { { Script = { path = "hud.lua" } } }
    end

    it("places, sizes and colours it", function()
      hud([[
        g:text("HÉH", 160, 10, { color = "#ff0000" })
        g:text("HÉH", g.width / 2, 60, { color = "#00ff00", align = "center", size = 40 })
        g:text("HÉH\nHÉH", 160, 130, { color = "#0000ff", align = "right" })
        g:text("", 0, 0)]])
      local picture = screenshot(1)
      local left, center, right = picture:find(reddish), picture:find(greenish), picture:find(bluish)
      assert.near(160, left.left, 3)
      assert.near(10, left.top, 3)
      assert.near(160, center.x, 2)
      assert.near(160, right.right, 3)
      assert.near(2 * left.width, center.width, 4)
      assert.is_true(right.height > 2 * left.height)
    end)

    it("blames a wrong option on the script's line, and shows that on screen", function()
      hud('g:text("a", 0, 0, { colour = "#ffffff" })')
      local result = box:run(". --screenshot shot.png")
      assert.equal(1, result.status)
      assert.matches('hud.lua:2: g:text: no option "colour"', result.stderr, 1, true)
      local picture = box:picture("shot.png")
      assert.is_true(reddish(picture:rgb(2, 2)))
      assert.is_true(picture:find(function(_, g) return g > 150 end).bottom > 80)
    end)

    it("warns once and goes on if the font is missing", function()
      hud('g:text("a", 0, 0) g:text("b", 0, 0)')
      local result = box:shell('TUMBLE_FONT=absent.ttf "$TUMBLE" run . --screenshot shot.png')
      assert.equal(0, result.status)
      assert.equal(1, select(2, result.stderr:gsub("absent%.ttf", "")))
    end)
  end)

  describe("in a window", function()
    local function play(steps) return box:drive("run .", steps) end

    before_each(
      function()
        box:write(
          "pawn.lua",
          [[
        local Pawn = { props = { frames = 0 } }
        local function say(text) io.stderr:write(text, "\n") end
        function Pawn:update()
          local input, place = self.world.input, self.entity.Transform
          place.x = math.min(260, place.x + 10 * input:axis("moveX"))
          if input:released("moveX") then say("released") end
          if input:pressed("jump") then say("jumped") end
          if input:pressed("fail") then error("asked to fail") end
        end
        function Pawn:draw()
          self.frames = self.frames + 1
          if self.frames == 2 then say("drawn") end
          if self.entity.Transform.x == 260 then self.framesThere = (self.framesThere or 0) + 1 end
          if self.framesThere == 10 then say("arrived") end
        end
        return Pawn]]
        )
      end
    )

    local function pawnGame(input)
      local pawn = square(60, 100, 20, RED)
      pawn.Script = { path = "pawn.lua" }
      game({ pawn }, input)
    end

    it("takes keys, scales with the window, and quits on Escape", function()
      pawnGame {
        moveX = { negative = { "left" }, positive = { "right" } },
        jump = { "left shift" },
        fail = { "f" },
      }
      local result = play [[
        xdotool windowmove $window 0 0 windowsize --sync $window 640 600
        xdotool key Shift_L; await jumped
        xdotool keydown Right; await arrived
        xdotool keyup Right; await released
        import -window $window shot.png
        xdotool key Escape]]
      assert.same({ 0, "drawn\njumped\narrived\nreleased\n" }, { result.status, result.stdout })
      local pawn = box:picture("shot.png"):find(reddish)
      assert.same({ 520, 300, 80, 80 }, { pawn.x, pawn.y, pawn.width, pawn.height })
    end)

    it("leaves Escape to a game that binds it, until an error pauses the game", function()
      pawnGame { jump = { "escape" }, fail = { "f" } }
      local result = play [[
        xdotool key Escape; await jumped
        xdotool key f; await "asked to fail"
        until import -window $window -crop 1x1+2+2 -depth 8 txt:- | grep -q C8384C; do kill -0 $game; done
        echo paused
        xdotool key Escape]]
      assert.equal(1, result.status)
      assert.matches("^paused\n", result.stdout)
      assert.equal(1, select(2, result.stdout:gsub("asked to fail", "")))
    end)
  end)
end)
