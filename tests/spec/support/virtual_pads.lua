-- Run by devices_spec in a process of its own: plays the game in this folder with SDL's virtual gamepads.
local Playback = require "tumble.player.playback"
local assert = require "luassert"
local ffi = require "ffi"
local tumble = require "tumble"

ffi.cdef [[
  typedef struct {
    uint16_t version, type, axes, buttons, hats, vendor, product, padding;
    uint32_t buttonMask, axisMask;
    void *name, *userdata, *update, *setPlayerIndex;
    int (*rumble)(void *userdata, uint16_t low, uint16_t high);
    void *rumbleTriggers, *setLed, *sendEffect;
  } VirtualJoystick;
  int SDL_JoystickAttachVirtualEx(const VirtualJoystick *description);
  int SDL_JoystickDetachVirtual(int index);
  void *SDL_JoystickOpen(int index);
  int SDL_JoystickSetVirtualAxis(void *joystick, int axis, int16_t value);
  int SDL_JoystickSetVirtualButton(void *joystick, int button, uint8_t value);
]]
local SDL = ffi.load("libSDL2-2.0.so.0")
local SONY, DUALSHOCK_4 = 0x054c, 0x05c4
local GAMEPAD, A, DPAD_LEFT = 1, 0, 13
local LEFT_X, LEFT_Y, RIGHT_Y, LEFT_TRIGGER, RIGHT_TRIGGER = 0, 1, 3, 4, 5

-- SDL calls back into Lua, which it may not do from compiled code.
jit.off()

local world = tumble.load(".")
local input, recorder = world.input, world:record("run.replay")

-- Each frame runs one tick.
local frame = coroutine.yield

local function tilt(pad, axis, level)
  SDL.SDL_JoystickSetVirtualAxis(pad, axis, level * 32767)
  frame()
end

local function press(pad, button, level)
  SDL.SDL_JoystickSetVirtualButton(pad, button, level)
  frame()
end

local felt = {}

local function plug(vendor, product)
  local description = ffi.new("VirtualJoystick", 1, GAMEPAD, 6, 15, 0, vendor or 0, product or 0)
  description.rumble = function(_, low, high)
    felt[#felt + 1] = { vendor or 0, low, high }
    return 0
  end
  local index = SDL.SDL_JoystickAttachVirtualEx(description)
  local pad = SDL.SDL_JoystickOpen(index)
  SDL.SDL_JoystickSetVirtualAxis(pad, LEFT_TRIGGER, -32768)
  tilt(pad, RIGHT_TRIGGER, -1)
  return pad, index
end

local function play()
  local first, index = plug()
  assert.same({ true, false, "keyboard" }, { input:hasPad(), input:hasPad(2), input:device() })
  tilt(first, LEFT_X, 0.15)
  assert.equal(0, input:axis("moveX"))
  tilt(first, LEFT_X, 0.6)
  assert.near(0.5, input:axis("moveX"), 1e-3)
  assert.equal("pad", input:device())
  tilt(first, LEFT_Y, -0.8)
  assert.near(0.6, input:axis("moveX"), 1e-3)
  assert.near(-0.8, input:axis("moveZ"), 1e-3)
  for _, step in ipairs { { -0.45, true }, { -0.3, false }, { -0.45, false }, { 0, false } } do
    tilt(first, LEFT_Y, step[1])
    assert.equal(step[2], input:down("up"))
  end
  tilt(first, RIGHT_Y, 0.1)
  assert.near(-0.1, input:axis("look"), 1e-3)
  -- A joystick's -1 to 1 is a trigger's 0 to 1.
  tilt(first, RIGHT_TRIGGER, 0.2)
  assert.near(0.5, input:axis("gas"), 1e-3)

  local second = plug(SONY, DUALSHOCK_4)
  press(second, A, 1)
  press(second, DPAD_LEFT, 1)
  assert.same({ false, true, -1 }, { input:down("jump"), input:down("jump", 2), input:axis("moveX", 2) })
  assert.same({ "pad:dpleft", "pad2" }, { input:pressedControl() })
  assert.same({ "A", "Cross" }, { input:label("jump"), input:label("jump", 2) })
  input:rumble({ high = 1 }, 3.5 * world.dt, 2)
  for _ = 1, 6 do
    frame()
  end
  assert.same({ { SONY, 0, 65535 }, { SONY, 0, 0 } }, felt)

  SDL.SDL_JoystickDetachVirtual(index)
  frame()
  assert.same({ false, 0, 0 }, { input:hasPad(), input:axis("moveX"), input:axis("gas") })
  assert.is_true(input:down("jump", 2))
  press(plug(), A, 1)
  assert.same({ true, false }, { input:down("jump"), input:hasPad(3) })
  world:quit()
end

local player = assert(require("tumble.player.window").open(world, true))
local now, present = 0, coroutine.wrap(play)
function player.clock() return now end
function player.present()
  now = now + world.dt
  present()
end
Playback.new(world, player, error):play()
player:close()
recorder:stop()
print(world:hash())
