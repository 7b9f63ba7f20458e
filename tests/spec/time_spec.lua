local Playback = require "tumble.player.playback"
local ffi = require "ffi"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"
local C = require("tumble.ffi.library").C

local fails = scratch.fails

local function drawnX(entity, alpha)
  local frame = ffi.new("TbFrame")
  assert.is_true(C.tb_entity_frame(entity._core, entity._handle, alpha, frame))
  return frame.position.x
end

describe("time", function()
  it("the same input gives the same state at 30, 60 and 144 frames a second", function()
    local function play(rate, keys)
      local world, presses, hash = tumble.world(), 0, nil
      world:spawn { Transform = { y = 100 }, Collider2D = { halfW = 5000 } }
      local ball = world:spawn { RigidBody2D = {}, Collider2D = { shape = "circle" } }
      world:system {
        update = function()
          ball:applyForce(300 * world.input:axis("moveX"), 0)
          if world.input:pressed("jump") then
            presses = presses + 1
            ball:applyImpulse(0, -300)
          end
        end,
      }
      for frame = 0, 10 * rate - 1 do
        -- Every sixth of a second, a frame begins at all three rates.
        local sixth = frame * 6 / rate
        if keys and sixth % 1 == 0 then
          world.input:key("d", sixth % 5 < 2)
          world.input:key("space", sixth % 12 == 0)
          world.input:key("space", false)
        end
        world:advance(1 / rate)
        if world.tick == 600 then hash = world:hash() end
      end
      return { hash = assert(hash), presses = presses }
    end
    local expected = play(60, true)
    assert.equal(5, expected.presses)
    assert.same(expected, play(30, true))
    assert.same(expected, play(144, true))
    assert.not_equal(expected.hash, play(60, false).hash)
  end)

  it("a stall of 5 s is not caught up", function()
    local world = tumble.world()
    assert.equal(6, select(2, world:advance(5)))
    for _ = 1, 10 do
      assert.equal(1, select(2, world:advance(1 / 60)))
    end
  end)

  it("a Transform written at timeScale 0 stays as written, and is drawn there", function()
    for _, trait in ipairs { "RigidBody2D", "RigidBody3D" } do
      for _, bodyType in ipairs { "dynamic", "kinematic" } do
        local world = tumble.world()
        local body = world:spawn { [trait] = { vx = 7, bodyType = bodyType } }
        world:advance(2.5 / 60)
        world.timeScale = 0
        body.Transform.x, body.Transform.y = 0.1, -123.456
        for _ = 1, 30 do
          local alpha, ticks = world:advance(1 / 60)
          assert.same({ 0, 0.1, -123.456 }, { ticks, body.Transform.x, body.Transform.y })
          assert.equal(0.1, drawnX(body, alpha))
        end
      end
    end
  end)

  it("interpolates motion, but not a teleport", function()
    local world = tumble.world()
    local body = world:spawn { RigidBody3D = { vx = 60, gravityScale = 0 } }
    world:system {
      update = function()
        if world.tick == 2 then body:teleport(50, 0, 0) end
      end,
    }
    world:step()
    assert.near(0.25, drawnX(body, 0.25), 1e-9)
    world:step()
    assert.equal(50, drawnX(body, 0.25))
  end)

  it("stops at the very tick in which a script stops it", function()
    local world = tumble.world()
    world:system {
      update = function()
        if world.tick == 2 then world.timeScale = 0 end
      end,
    }
    assert.equal(2, select(2, world:advance(5 / 60)))
  end)

  it("refuses a wrong setting at the line that makes it", function()
    local world = tumble.world()
    for _, value in ipairs { -1, 0 / 0, math.huge, "2" } do
      fails(function() world.timeScale = value end, "time_spec.lua", "timeScale must be a finite number")
    end
    fails(function() world.paused = 1 end, "paused must be true or false")
    assert.same({ 1, false }, { world.timeScale, world.paused })
  end)
end)

describe("the frame loop", function()
  -- Each frame is its length and its events. Returns the ticks that each ran.
  local function ticksOf(frames, world)
    world = world or tumble.world()
    local ticks, now, before, frame = {}, 0, 1, 1
    local idle = {
      __index = function()
        return function() end
      end,
    }
    local player = setmetatable({ width = 100, height = 100, painter = setmetatable({}, idle) }, idle)
    function player.legend() return {} end
    function player.pointer() return 0, 0 end
    function player.knowsKey() return true end
    function player.keyLabel() return "" end
    function player.clock() return now end
    function player.poll()
      if not frames[frame] then return "quit" end
      local event = table.remove(frames[frame], 1)
      if event then return event:match("^(%w+) ?(.*)") end
      now = now + (frames[frame].seconds or 1 / 60)
    end
    function player.present()
      ticks[frame], before, frame = world.tick - before, world.tick, frame + 1
    end
    Playback.new(world, player, error):play()
    return ticks
  end

  it(
    "counts a stall as one tick",
    function() assert.same({ 1, 3, 1, 1 }, ticksOf { {}, { seconds = 0.05 }, { seconds = 5 }, {} }) end
  )

  it(
    "stands still while minimised",
    function()
      assert.same({ 1, 0, 0, 1, 1 }, ticksOf { {}, { "hidden" }, { seconds = 0.2 }, { "shown" }, {} })
    end
  )

  it("pauses on F2 and steps on F3", function()
    local frames =
      { { "keyDown f2" }, { "keyUp f2" }, { "keyDown f3" }, {}, { "keyDown f2" }, { "keyDown f3" }, {} }
    assert.same({ 0, 0, 1, 0, 1, 1, 0 }, ticksOf(frames))
  end)

  it("leaves those keys to a game that binds them", function()
    local world = tumble.world { input = { fire = { "f2" }, duck = { "f3" } } }
    assert.same({ 1, 1, 1 }, ticksOf({ { "keyDown f2" }, { "keyDown f3" }, {} }, world))
    assert.is_true(world.input:down("fire") and world.input:down("duck"))
    -- Nothing could end the pause that F3 begins.
    assert.same({ 1, 1 }, ticksOf({ { "keyDown f3" }, {} }, tumble.world { input = { fire = { "f2" } } }))
  end)
end)
