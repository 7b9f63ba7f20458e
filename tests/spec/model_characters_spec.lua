local Live = require "tests.spec.support.live"
local gltf = require "tests.spec.support.gltf"
local figures = require "tests.spec.support.figures"
local runs = require "tests.spec.support.runs"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local near = figures.near

local function stage(more, names)
  local world = figures.world { person = figures.person(names) }
  world:spawn(figures.FLOOR)
  local hero = world:spawn(figures.character(more))
  world:step(2)
  return hero, world, hero.CharacterController3D
end

local function distance(entity, a, b)
  local x, y, z = entity:nodePosition(a)
  local u, v, w = entity:nodePosition(b)
  return math.sqrt((x - u) ^ 2 + (y - v) ^ 2 + (z - w) ^ 2)
end

describe("a CharacterAnimator3D", function()
  after_each(scratch.clean)

  it("picks a clip for what its character does", function()
    local hero, world, controller = stage()
    local seen = {}
    local function watch(ticks)
      for _ = 1, ticks do
        world:step()
        if seen[#seen] ~= hero.ModelAnimator.clip then table.insert(seen, hero.ModelAnimator.clip) end
      end
    end
    for _, move in ipairs { 0, 0.3, 1 } do
      controller.moveX = move
      watch(10)
    end
    controller.jump = true
    watch(90)
    hero:play("Kick")
    controller.moveX = 0
    watch(70)
    assert.same({ "Idle", "Walk", "Run", "Jump", "Fall", "Run", "Kick", "Idle" }, seen)
    assert.same({}, world:events("warning"))
  end)

  it("finds the clips of the usual kits by their names", function()
    for _, case in ipairs {
      {
        {
          "2H_Melee_Idle",
          "Idle",
          "Jump_Full_Long",
          "Jump_Idle",
          "Running_Strafe_Left",
          "Running_A",
          "Walking_Backwards",
          "Walking_A",
        },
        { idle = "Idle", walk = "Walking_A", run = "Running_A", jump = "Jump_Idle", fall = "Jump_Idle" },
      },
      {
        { "Rig|Drunk", "Rig|Breathing Idle", "Rig|FastRun", "Rig|jump", "Rig|Falling Idle" },
        { idle = "Rig|Breathing Idle", run = "Rig|FastRun", jump = "Rig|jump", fall = "Rig|Falling Idle" },
      },
    } do
      assert.same(case[2], stage(nil, case[1]):model().gaits)
    end
  end)

  it("turns the entity's forward, and the model's front, to its way", function()
    local hero, world, controller = stage()
    controller.moveX, controller.moveZ = -0.6, 0.8
    world:step(30)
    near({ -0.6, 0, 0.8 }, { hero:forward() })
    local x, _, z = hero:nodePosition("nose")
    near({ -0.6 * 0.11, 0.8 * 0.11 }, { x - hero.Transform.x, z - hero.Transform.z })
  end)

  it("sets the pace of a blend", function()
    local hero, world, controller = stage { ModelAnimator = { blend = { Idle = 0, Walk = 2, Run = 5 } } }
    controller.moveX = 0.6
    world:step(30)
    near({ 3 }, { hero.ModelAnimator.pace })
    assert.equal("", hero.ModelAnimator.clip)
  end)

  it("lets root motion take the place of its walk, as far as a wall", function()
    local hero, world, controller = stage { ModelAnimator = { rootMotion = true, fade = 0 } }
    world:spawn { Transform = { z = -3.5, y = 1 }, Collider3D = { halfW = 5, halfH = 1 } }
    controller.moveZ = -1
    hero:play("Lunge")
    world:step(30)
    near({ 0, 0.02, -2 }, { hero:nodePosition("root") }, 1e-3)
    hero:play("Lunge")
    world:step(30)
    near({ -3 + 0.3 + 0.02 }, { hero.Transform.z }, 1e-3)
  end)
end)

describe("a ragdoll", function()
  after_each(scratch.clean)

  it("begins in the model's pose, with limbs only for the bones that have flesh", function()
    local hero, world, controller = stage()
    controller.moveX = 1
    world:step(20)
    local shin = { hero:nodePosition("shin.l") }
    local limbs = hero:ragdoll()
    near(shin, { hero:nodePosition("shin.l") })
    assert.same({ 11, limbs.hips }, { #limbs, limbs[1] })
    assert.same({}, { limbs.root, limbs["kneeIK.l"], limbs["slot.r"], limbs.nose, limbs.sword })
    assert.same({ "revolute", "spherical" }, { limbs["shin.l"].Joint3D.type, limbs["thigh.l"].Joint3D.type })
    near({ 5 }, { limbs.head.RigidBody3D.vx })
  end)

  it("falls in one piece, bends its knees only backward, and comes to rest", function()
    local hero, world, controller = stage()
    local limbs = hero:ragdoll { vz = -2 }
    controller.moveX = 1
    for _ = 1, 300 do
      world:step()
      assert.near(0.42, distance(hero, "thigh.l", "shin.l"), 0.02)
    end
    local x, y, z = hero:nodePosition("head")
    assert.is_true(y > 0 and y < 0.4 and limbs.head.RigidBody3D.isSleeping)
    near({ limbs.head:worldPosition() }, { x, y, z })
    local hips = { limbs.hips:worldPosition() }
    near({ hips[1], hips[3] }, { hero.Transform.x, hero.Transform.z }, 1e-3)
    assert.same({}, world:events("warning"))
  end)

  it("has a knee that bends the way that its clips do, and no other", function()
    for _, case in ipairs { { 1, 1.6, 1 }, { -1, -0.05, 1 }, { 1, 1.6, -1 }, { -1, -0.05, -1 } } do
      local push, bend, mirror = unpack(case)
      local hero, world = stage { Transform = { sx = mirror } }
      world:spawn { Physics3D = { gravityY = 0 } }
      hero:teleport(0, 5, 0)
      local limbs = hero:ragdoll()
      limbs["thigh.l"].RigidBody3D.bodyType = "static"
      local rightX, rightY, rightZ = limbs["thigh.l"]:right()
      push = push * mirror
      limbs["shin.l"]:setConstantTorque(0.002 * push * rightX, 0.002 * push * rightY, 0.002 * push * rightZ)
      world:step(90)
      local upX, upY, upZ = limbs["shin.l"]:up()
      local backX, backY, backZ = limbs["thigh.l"]:forward()
      assert.near(math.sin(bend), -(upX * backX + upY * backY + upZ * backZ), 0.08)
    end
  end)

  it(
    "is made of a model that is a scaled child of a body, and leaves a ship that it stands on alone",
    function()
      local model = { Transform = { sx = 0.5, sy = 0.5, sz = 0.5 }, Renderable3D = { mesh = "person.glb" } }
      local body, world = stage {
        RigidBody3D = { fixedRotation = true },
        CharacterController3D = false,
        CharacterAnimator3D = false,
        Renderable3D = false,
        children = { model },
      }
      local limbs = body:ragdoll { vx = 1 }
      world:step(120)
      assert.near(0.21, distance(body, "thigh.l", "shin.l"), 0.01)
      assert.is_true(select(2, limbs.head:worldPosition()) < 0.2)
      body:standUp(0)
      world:step(30)
      assert.equal("dynamic", body.RigidBody3D.bodyType)
      assert.near(0.76, select(2, body:nodePosition("head")), 0.01)
      body:remove("Ragdoll3D")
      body:children()[1]:ragdoll()
      assert.equal(body, world:raycast3D(body.Transform.x, 9, body.Transform.z, 0, -1, 0).entity)
    end
  )

  it("stands up where it lies, with a blend, and walks on", function()
    local hero, world, controller = stage()
    hero:ragdoll { vx = 4 }
    world:step(200)
    local head, hips = { hero:nodePosition("head") }, { hero:nodePosition("hips") }
    hero:standUp(0.5)
    assert.same({}, hero:children())
    near(head, { hero:nodePosition("head") }, 1e-5)
    world:step(15)
    local _, midway = hero:nodePosition("head")
    assert.is_true(midway > head[2] + 0.2 and midway < 1.45)
    world:step(20)
    near({ hips[1], 1.54, hips[3] }, { hero:nodePosition("head") }, 0.01)
    controller.moveZ = 1
    world:step(60)
    near({ hips[3] + 5 }, { hero.Transform.z }, 0.01)
    assert.same({}, hero.ModelAnimator.fallenPose)
  end)
end)

describe("an animated character", function()
  after_each(scratch.clean)

  local SCRIPT = [[
    local Hero = {}
    function Hero:start()
      self.steps = 0
      self.entity:on("clipEnd", function(_, clip) self.ended = clip end)
    end
    function Hero:onClipEvent() self.steps = self.steps + 1 end
    function Hero:update()
      local hero, tick = self.entity, self.world.tick
      hero.CharacterController3D.moveX = math.sin(tick / 9)
      if tick % 23 == 0 then hero:play(tick % 2 == 0 and "Lunge" or "Kick", { upper = tick % 3 == 0 }) end
      if tick == 70 then hero:ragdoll { vy = 2 } elseif tick == 110 then hero:standUp() end
      self.x, self.y, self.z = hero:nodePosition("shin.l")
    end
    return Hero]]

  local function game()
    local hero = figures.character {
      Script = { path = "hero.lua" },
      ModelAnimator = {
        speed = 2,
        rootMotion = true,
        events = { Run = { step = { 0, 0.1 } }, Kick = { hit = 0.1 } },
      },
      children = { { ModelNode = { node = "sword" }, Collider3D = { shape = "convex", isSensor = true } } },
    }
    local scene = require("dkjson").encode { version = 1, entities = { figures.FLOOR, hero } }
    local files =
      { ["hero.lua"] = SCRIPT, ["s.json"] = scene, ["game.json"] = '{ "scene": "s.json", "version": 1 }' }
    return figures.world({ person = figures.person() }, files).root
  end

  it("goes on exactly from a snapshot, and from a saved game", function()
    local root, saves = game(), scratch.folder()
    local plain, world = tumble.load(root), tumble.load(root, { saves = saves })
    for _ = 1, 18 do
      local snapshot = world:snapshot()
      world:step(12)
      world:restore(snapshot)
      world:step(4)
      world.saves:write(1)
      world = tumble.load(root, { saves = saves })
      world.saves:read(1)
      world:step(5)
      plain:step(9)
      runs.assertSame(runs.outcome(plain), runs.outcome(world))
    end
    assert.is_true(#plain:events("clipEvent") > 2 and #plain:events("clipEnd") > 0)
    assert.same({}, world:events("warning"))
  end)

  it("takes an edit to its scene, and to its model's file, as it plays", function()
    local holder = { id = "holder", ModelNode = { node = "slot.l" } }
    local hero = {
      id = "hero",
      Renderable3D = { mesh = "m.glb" },
      ModelAnimator = { clip = "Walk" },
      children = { holder },
    }
    local live, world = Live.new({ hero }, { ["m.glb"] = gltf.glb(figures.person()) })
    world:step(10)
    local snapshot = world:snapshot()
    hero.ModelAnimator.clip, holder.ModelNode.node = "Lunge", "head"
    live:scene { hero }
    world:step(15)
    near({ 0, 1.52, 1 }, { world:find("holder"):worldPosition() })
    local nodes = { { name = "head", mesh = gltf.square(1) } }
    live:save("m.glb", gltf.glb { nodes = nodes, clips = { figures.slide("Lunge", "head", 1, 0, 60) } })
    world:step(1)
    near({ 16, 0, 0 }, { world:find("holder"):worldPosition() })
    world:restore(snapshot)
    world:step(20)
    near({ 20, 0, 0 }, { world:find("hero"):nodePosition("head") })
    live:write("other.glb", gltf.glb(figures.person()))
    hero.Renderable3D = { mesh = "other.glb", hiddenNodes = "sword" }
    hero.ModelAnimator, holder.ModelNode.node = { clip = "Idle" }, "spine"
    live:scene { hero }
    world:step(12)
    assert.same({}, world:events("warning"))
    near({ 0, 1.1, 0 }, { world:find("holder"):worldPosition() })
    assert.is_false(world:find("hero"):isNodeShown("sword"))
    scratch.quietly(finally)
    hero.ModelAnimator.clip = "Idel"
    live:spoil("scene.json", { version = 1, entities = { hero } }, '"Idle"')
  end)

  it("replays from a recording", function()
    local root = game()
    local file = root .. "/run.json"
    assert.equal(0, (scratch.tumble { "run", root, "--headless", "--ticks", "160", "--record", file }))
    assert.equal(0, (scratch.tumble { "replay", root, file, "--headless" }))
  end)
end)
