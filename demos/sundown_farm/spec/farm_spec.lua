local Bot = require "spec.bot"
local farm = require "lib.farm"
local tumble = require "tumble"

describe("Sundown Farm", function()
  local world, bot, farmer, lens

  local function game() return world:find("game").script end

  before_each(function()
    world = tumble.load(".")
    bot, farmer, lens = Bot.new(world), world:find("farmer"), world:find("camera").Camera3D
    world:step()
  end)
  after_each(function() world:destroy() end)

  it("waits on the title, where nothing falls down and no job does itself", function()
    world:hold("moveZ", -1, 180)
    assert.near(7, farmer.Transform.z, 1e-3)
    assert.equal(240, game().secondsLeft)
    for _, tag in ipairs { "crate", "tin", "pumpkin", "apple" } do
      for _, prop in ipairs(world:tagged(tag)) do
        assert.resting(prop)
      end
    end
    bot:press("confirm")
    assert.same({ 0, 0, 0, 0, 0, 0 }, game().counts)
    assert.event(world, "music", { path = "sounds/porch.ogg" })
  end)

  describe("in play", function()
    before_each(function() bot:press("confirm") end)

    it("walks the way that the mouse has turned the camera, in either view", function()
      world.input:addMotion((lens.yaw + math.pi / 2) / 0.003, 0)
      world:step()
      world:hold("moveZ", -1, 20)
      assert.is_true(farmer.Transform.x > 2)
      assert.near(7, farmer.Transform.z, 0.02)
      assert.equal("orbit", lens.mode)
      bot:press("view")
      assert.equal("firstPerson", lens.mode)
      world:hold("moveX", -1, 20)
      assert.is_true(farmer.Transform.z < 6)
    end)

    it("keeps a standing farmer out from under the henhouse, and a crouching one down until clear", function()
      farmer:teleport(-11, 0, -1.5)
      lens.yaw = 0
      world:hold("moveZ", -1, 25)
      assert.is_true(farmer.Transform.z > -3.5)
      assert.is_true(bot:sees("Hold to crouch"))
      world.input:set("crouch", 1)
      bot:walkTo(-11, -6)
      world.input:set("crouch", 0)
      world:hold("jump", 1, 20)
      assert.near(0, farmer.Transform.y, 0.01)
      assert.is_true(select(2, farmer:nodePosition("eyes")) < 1)
      bot:walkTo(-9, -2)
      assert.is_true(select(2, farmer:nodePosition("eyes")) > 1.3)
    end)

    it("throws an apple along the arc that it shows, and puts it back later", function()
      local apple = world:tagged("apple")[1]
      farmer:teleport(9.4, 0, -2)
      bot:pickUp(apple)
      lens.yaw = math.pi / 2
      world:step(40)
      local x, y = apple:worldPosition()
      assert.near(select(2, farmer:nodePosition("hand.R")) + 0.16, y, 0.03)
      local vx, vy = farmer.script:aim()
      world:hold("throw", 1, 30)
      assert.near(x + vx / 2, apple.Transform.x, 0.05)
      assert.near(y + vy / 2 - 9.81 / 8, apple.Transform.y, 0.05)
      world:stepUntil(function() return farm.distance(apple, 10.4, -3) < 0.01 end, 240)
    end)

    it("hangs the scarecrow in one piece, clear of the ground", function()
      farmer:teleport(7.5, 0, 9.5)
      bot:pickUp(world:find("scarecrow/chest"))
      bot:walkTo(-4, 8.5)
      bot:approach(world:find("peg"), 1)
      bot:walkTo(-8, 7)
      world:step(90)
      assert.is_nil(farmer.script.held)
      for _, limb in ipairs(world:find("scarecrow"):children()) do
        assert.is_true(farm.distance(limb, -12, 10.5) < 1, limb.id)
        assert.is_true(select(2, limb:worldPosition()) > 0.4, limb.id)
      end
    end)

    it("follows the truck, rights it, and lets the farmer out on the side that is free", function()
      local truck = world:find("truck")
      bot:approach(truck, 2.8)
      bot:press("use")
      assert.same({ "follow", "truck" }, { lens.mode, lens.target })
      truck.Transform.rx, truck.Transform.ry, truck.Transform.rz, truck.Vehicle3D.airLevel = 0, 0, math.pi, 0
      truck:teleport(0, 1.7, 0)
      world:step(60)
      assert.is_true(select(2, truck:up()) < 0.5)
      world:stepUntil(function() return truck.Vehicle3D.wheelsOnGround == 4 end, 150)

      truck.Transform.rx, truck.Transform.ry, truck.Transform.rz = 0, math.pi, 0
      truck:teleport(-6.3, 0.62, -12) -- the driver's door is against the barn
      bot:press("use")
      assert.near(-8, bot:farmer().Transform.x, 0.1)
      assert.equal("orbit", lens.mode)
      assert.event(world, "soundStop", { path = "sounds/engine.wav" })
    end)

    it("pauses, is lost at sundown, with the lamps lit and the hens gone home, and starts afresh", function()
      world:tagged("egg")[1]:destroy()
      bot:press("pause")
      local left = game().secondsLeft
      world:step(30)
      assert.equal(left, game().secondsLeft)
      assert.is_true(bot:sees("Paused"))
      bot:press("pause")

      game().secondsLeft = 0.5
      world:step(31)
      assert.event(world, "lost")
      assert.is_true(bot:sees("The sun has set"))
      local lamp, hen = world:tagged("lamp")[1].Light3D, world:tagged("hen")[1]
      assert.is_false(lamp.enabled)
      world:stepUntil(function() return lamp.enabled end)
      hen:teleport(-3.5, 0, -10) -- in the barn, whose wall is between her and the henhouse
      hen.script.appetite = 0
      hen:stopWalking()
      world:step(24)
      hen.CharacterController3D.speed = 8
      world:stepUntil(function() return farm.distance(hen, -11, -6) < 2 end, 120)
      assert.is_true(lamp.intensity > 2 and world:find("sky").Light.sunY < 0.11)
      assert.is_nil(world.progress:get("best"))
      bot:press("confirm")
      assert.equal("playing", game().state)
      assert.near(240, game().secondsLeft, 0.2)
      assert.equal(3, #world:tagged("egg"))
    end)
  end)
end)
