local Sandbox = require "tests.spec.support.sandbox"
local fails = require("tests.spec.support.scratch").fails
local tumble = require "tumble"

describe("bindings", function()
  it("share a keyboard, and the defaults give up player 2's keys", function()
    local world = tumble.world { input = { jump = { "space", "p2:up" }, steer = { positive = { "P3:L" } } } }
    world.input:key("up", true)
    world.input:key("l", true)
    world:step()
    local input = world.input
    assert.same({ false, true, 0 }, { input:down("jump"), input:down("jump", 2), input:axis("moveY") })
    assert.same({ 0, 1 }, { input:axis("steer"), input:axis("steer", 3) })
  end)

  it("refuse a misspelt control, with a suggestion", function()
    for _, case in ipairs {
      { { "x", "pad:strat" }, "input.fire[1]", 'did you mean "pad:start"' },
      { "mouse:rigth", 'did you mean "mouse:right"' },
      { { axis = "-leftz" }, "input.fire.axis", 'did you mean "left' },
      { { axis = "leftx", deadZone = 1 }, "deadZone" },
      { { "p9:x" }, "p1: to p8:" },
      { { "p2:pad:a" }, "then a key" },
    } do
      fails(function() tumble.world { input = { fire = case[1] } } end, unpack(case, 2))
    end
  end)
end)

describe("the pointer", function()
  it("finds the world through the camera, and picks", function()
    local world = tumble.world()
    world:spawn { Transform = { x = 1000, y = 50 }, Camera2D = { zoom = 2 } }
    local crate = world:spawn { Transform = { x = 1100, y = 0 }, Collider2D = { halfW = 5, halfH = 5 } }
    local wall = world:spawn { Transform = { z = -9 }, Collider3D = {} }
    world:spawn { Camera3D = { mode = "fixed" } }
    world:step()
    assert.same({ 1000, 50 }, { world.input:pointerWorld() })
    assert.is_nil(world.input:pick2D())
    assert.equal(wall, world.input:pick3D().entity)
    world.input:setPointer(680, 170)
    assert.same({ 1100, 0 }, { world.input:pointerWorld() })
    assert.equal(crate, world.input:pick2D())
    fails(function() world.input:setPointer(0 / 0, 0) end, "devices_spec.lua", "setPointer")
  end)

  it("gives motion and the wheel to one tick", function()
    local world = tumble.world()
    world.input:addMotion(3, 1)
    world.input:addMotion(4, -3)
    world.input:addWheel(-2)
    world:step()
    assert.same({ -2, 7, -2 }, { world.input:wheel(), world.input:motion() })
    world:step()
    assert.same({ 0, 0, 0 }, { world.input:wheel(), world.input:motion() })
  end)
end)

describe("real devices", function()
  local box
  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  it("gamepads come and go on SDL's virtual joystick, and replay", function()
    box:game({ { Script = { path = "trace.lua" } } }, {
      window = { width = 32, height = 32 },
      input = {
        gas = "pad:righttrigger",
        look = { axis = "-righty", deadZone = 0 },
        up = "pad:lefty-",
        typo = "retrun",
      },
    })
    box:write(
      "trace.lua",
      [[return { update = function(self)
        local input, at = self.world.input, self.entity.Transform
        at.x = at.x + input:axis("moveX") + input:axis("gas") + input:axis("jump", 2)
        at.y = at.y + (input:hasPad(2) and 1 or 0) + (input:device() == "pad" and 0.1 or 0)
      end }]]
    )
    box:write("pads.lua", require("tests.spec.support.scratch").read("tests/spec/support/virtual_pads.lua"))
    local result = box:shell('SDL_VIDEODRIVER=offscreen timeout 60 "$TUMBLE" lua pads.lua')
    assert.equal(0, result.status, result.stderr)
    assert.matches('no key is named "retrun"', result.stderr)
    assert.equal(1, select(2, result.stderr:gsub("no key", "")))
    assert.equal(result.stdout, tumble.replay(box.folder, box.folder .. "/run.replay"):hash() .. "\n")
  end)

  it("the mouse is followed through black bars, is captured, and replays", function()
    box:game({ { Script = { path = "mouse.lua" } } }, {
      title = "Spec",
      window = { width = 200, height = 100 },
      input = { fire = "mouse:left", grab = "mouse:right", next = "mouse:wheeldown", leave = "q" },
    })
    box:write(
      "mouse.lua",
      [[local function say(...) print(table.concat({ ... }, " ")) io.stdout:flush() end
      return {
        draw = function(self) self.drawn = self.drawn or say("drawn") or true end,
        update = function(self)
          local world, input, at = self.world, self.world.input, self.entity.Transform
          at.x, at.y = input:pointer()
          if input:pressed("fire") then say("click", input:pointer()) end
          if input:pressed("next") then say("wheel", input:wheel()) end
          if input:pressed("grab") then
            world.cursor = "captured"
            self:after(0.2, function() self.looks = true say("captured") end)
          end
          if self.looks and input:motion() ~= 0 then
            at.z = at.z + input:motion()
            say("turned", at.z, "at", input:pointer())
          end
          if world.fullscreen ~= (at.rz == 1) then say("fullscreen", tostring(world.fullscreen)) end
          at.rz = world.fullscreen and 1 or 0
          if input:pressed("leave") then world:quit() end
        end,
      }]]
    )
    -- At 400 by 400 the picture is twice the size, below a bar of 100.
    local result = box:drive(
      "run . --record run.replay --hash",
      [[xdotool windowmove $window 0 0 windowsize --sync $window 400 400
        xdotool mousemove 100 260 click 1; await "click 50 80"
        xdotool mousemove 300 20 click 1; await "click 150 0"
        xdotool click 5; await "wheel -1"
        xdotool click 3; await captured
        for i in 1 2 3 4 5; do xdotool mousemove_relative 150 0; await "turned $((150 * i)) at 100 50"; done
        xdotool key F11; await "fullscreen true"
        xdotool key alt+Return; await "fullscreen false"
        xdotool key q]]
    )
    assert.equal(0, result.status, result.stdout .. result.stderr)
    local replayed = box:shell('"$TUMBLE" replay . run.replay --headless --hash')
    assert.equal((result.stdout:gsub("drawn\n", "")), replayed.stdout, replayed.stderr)
  end)
end)
