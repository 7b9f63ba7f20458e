local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function within(share, expected, actual) assert.near(expected, actual, math.abs(expected) * share) end

local function distance(a, b)
  local p, q = a.Transform, b and b.Transform or { x = 0, y = 0, z = 0 }
  return math.sqrt((p.x - q.x) ^ 2 + (p.y - q.y) ^ 2 + (p.z - q.z) ^ 2)
end

-- From the times at which `read` rises through zero.
local function periodOf(stage, read)
  local crossings, before = {}, read()
  for tick = 1, 600 do
    stage:step()
    if before < 0 and read() >= 0 then table.insert(crossings, (tick - read() / (read() - before)) / 60) end
    before = read()
  end
  return (crossings[#crossings] - crossings[1]) / (#crossings - 1)
end

after_each(scratch.clean)

Stage.each(describe, function(newStage, dimensions)
  local pivot = dimensions == 2 and "revolute" or "spherical"

  describe("pendulums, springs and ropes:", function()
    it("a pendulum has its period, and keeps swinging", function()
      for _, kind in ipairs { "distance", "rope", "revolute", pivot } do
        local stage = newStage()
        local bob = stage:ball { x = 2 * math.sin(0.2), y = -2 * math.cos(0.2), rz = 0.2, radius = 0.05 }
        stage:joint { type = kind, entityA = bob, anchorAY = (kind == "revolute" or kind == pivot) and 2 or 0 }
        within(0.01, 2 * math.pi * math.sqrt(0.2), periodOf(stage, function() return bob.Transform.x end))
        within(
          0.05,
          20 * (1 - math.cos(0.2)),
          10 * (bob.Transform.y + 2) + (stage:body(bob).vx ^ 2 + stage:body(bob).vy ^ 2) / 2
        )
      end
    end)

    it("a spring stretches by mg/k, however stiff it is", function()
      for _, stiffness in ipairs { 50, 20000, 1e9 } do
        local stage = newStage()
        local weight = stage:box { y = -1, mass = 2, canSleep = false }
        local spring = stage:joint { type = "spring", entityA = weight, length = 1, stiffness = stiffness }
        stage:step(480)
        within(0.01, 20 / stiffness, -weight.Transform.y - 1)
        within(0.01, 20, spring.reactionForce)
        assert.near(-weight.Transform.y, spring.travel, 1e-6)
      end
    end)

    it("a spring with no damping has its period, and keeps its energy", function()
      local stage = newStage { gravityY = 0 }
      local weight = stage:box { x = 2.5, mass = 2 }
      stage:joint { type = "spring", entityA = weight, length = 2, damping = 0 }
      within(0.01, 2 * math.pi / 5, periodOf(stage, function() return weight.Transform.x - 2 end))
      within(0.05, 25 * 0.25, 25 * (weight.Transform.x - 2) ^ 2 + stage:body(weight).vx ^ 2)
    end)

    it("a rope is slack, and then taut", function()
      local stage = newStage()
      local weight = stage:box { y = -1 }
      local rope = stage:joint { type = "rope", entityA = weight, length = 3 }
      stage:step(30)
      within(0.02, 1.25, -weight.Transform.y - 1)
      assert.equal(0, rope.reactionForce)
      stage:settle(weight)
      within(0.005, 3, distance(weight))
      within(0.01, 10, rope.reactionForce)
    end)
  end)

  describe("limits and motors:", function()
    -- A bar of 1 kg, hinged at its left end, whose weight turns it with 10 N·m.
    local function hinged(fields)
      local stage = newStage()
      local post, bar = stage:wall(), stage:box { x = 1, halfW = 1, halfH = 0.1, mass = 1 }
      fields.type, fields.entityA, fields.entityB, fields.anchorBX = "revolute", post, bar, -1
      return stage, bar, stage:joint(fields)
    end

    local function sliding(fields)
      local stage = newStage()
      local box = stage:box { mass = 1 }
      fields.type, fields.entityA, fields.axisY = "prismatic", box, 1
      return stage, box, stage:joint(fields)
    end

    it("limits hold against a weight, and against a motor with no cap", function()
      for _, build in ipairs { hinged, sliding } do
        local stage, body, joint = build { limitsEnabled = true, limitMin = -0.5, limitMax = 0.8 }
        local function position() return build == hinged and body.Transform.rz or body.Transform.y end
        stage:settle(body)
        within(0.01, -0.5, position())
        assert.near(position(), joint.angle + joint.travel, 1e-6)
        joint.motorEnabled, joint.motorTargetVel = true, 3
        stage:settle(body)
        within(0.01, 0.8, position())
      end
    end)

    it("a velocity motor keeps its speed under load, and the angle counts whole turns", function()
      local stage, bar, hinge = hinged { motorEnabled = true, motorTargetVel = 4 }
      stage:step(180)
      within(0.01, 4, stage:body(bar)[stage.spin])
      within(0.01, 12, hinge.angle)
      within(0.01, 1, distance(bar))
    end)

    it("a slow motor does not fall asleep", function()
      local stage, box = sliding { motorEnabled = true, motorTargetVel = 0.005 }
      stage:step(600)
      within(0.01, 0.05, box.Transform.y)
    end)

    it("a position motor is a spring to its target", function()
      for _, build in ipairs { hinged, sliding } do
        local stage, _, joint =
          build { motorEnabled = true, motorTargetPos = 1, motorStiffness = 2000, motorDamping = 100 }
        stage:step(180)
        assert.near(
          1 - (build == hinged and 10 * math.cos(1) or 10) / 2000,
          joint.angle + joint.travel,
          0.001
        )
      end
    end)

    it("a motor uses no more than its cap", function()
      local stage, box = sliding { motorEnabled = true, motorTargetVel = 50, motorMaxForce = 14 }
      stage:step(60)
      within(0.01, 4, stage:body(box).vy)
      local bar, hinge
      stage, bar, hinge = hinged { motorEnabled = true, motorTargetVel = 50, motorMaxForce = 2 }
      stage.settings.gravityY = 0
      stage:step(60)
      within(0.01, 2 / (1 + 4.04 / 12), stage:body(bar)[stage.spin])
      within(0.01, 2, hinge.reactionTorque)
    end)

    it("a joint breaks once, when its force passes breakForce", function()
      local stage = newStage()
      local hook, weight = stage:wall { id = "hook" }, stage:box { id = "weight", y = -2, mass = 1 }
      local rope = stage.world:spawn {
        id = "rope",
        [stage.Joint] = { type = "rope", entityA = "hook", entityB = "weight", breakForce = 20 },
      }
      local heard = {}
      for _, source in ipairs { stage.world, hook, weight, rope } do
        source:on(
          "jointBreak",
          function(a, b, contact) table.insert(heard, a.id .. " " .. b.id .. " " .. contact.joint.id) end
        )
      end
      stage:body(weight).mass = 1.8
      stage:settle(weight)
      assert.is_true(rope[stage.Joint].isActive)
      stage:body(weight).mass = 2.05
      stage:step(60)
      assert.same({ "hook weight rope", "hook weight rope", "rope weight rope", "weight hook rope" }, heard)
      local events = stage.world:events("jointBreak")
      assert.same({ 1, "hook", "weight", "rope" }, { #events, events[1].a, events[1].b, events[1].joint })
      assert.same({ true, false }, { rope[stage.Joint].isBroken, rope[stage.Joint].isActive })
      assert.is_true(weight.Transform.y < -5)
    end)

    it("a wheel rides on its spring and is driven by its motor", function()
      local stage = newStage()
      stage:floor { friction = 1 }
      local chassis, joints = stage:box { y = 1, halfW = 1.5, halfH = 0.1, mass = 20 }, {}
      for i = 0, 2 * dimensions - 3 do
        local x, z = i % 2 * 2 - 1, dimensions == 3 and math.floor(i / 2) * 2 - 1 or 0
        local wheel = stage:ball { x = x, y = 0.5, z = z, mass = 2 }
        joints[i + 1] = stage:joint {
          type = "wheel",
          entityA = chassis,
          entityB = wheel,
          anchorAX = x,
          anchorAY = -0.5,
          anchorAZ = z,
          stiffness = 1000,
          damping = 100,
        }
      end
      stage:settle(chassis)
      within(0.02, 200 / #joints / 1000, joints[1].travel)
      for _, joint in ipairs(joints) do
        joint.motorEnabled, joint.motorTargetVel, joint.motorMaxForce = true, -4, 10
      end
      stage:step(300)
      within(0.02, 2, stage:body(chassis).vx)
      assert.near(0, chassis.Transform.z, 0.05)
    end)
  end)

  describe("chains:", function()
    it("a swinging chain with a heavy end stretches under 6%", function()
      local stage, links = newStage { substeps = 4 }, {}
      for i = 1, 30 do
        links[i] = stage:box {
          x = (i - 0.5) / 2,
          halfW = 0.25,
          halfH = 0.05,
          halfD = 0.05,
          mass = i == 30 and 10 or 1,
          physicsLayer = "",
        }
        stage:joint {
          type = pivot,
          entityA = links[i],
          entityB = links[i - 1],
          anchorAX = -0.25,
          anchorBX = i > 1 and 0.25 or 0,
        }
      end
      for _ = 1, 600 do
        stage:step()
        local length = 0
        for i = 1, 30 do
          length = length + distance(links[i], links[i - 1])
        end
        assert.is_true(length < 14.75 * 1.06)
      end
    end)

    it("five welded links are a stable cantilever", function()
      local stage, links = newStage(), {}
      for i = 1, 5 do
        links[i] = stage:box { x = i - 0.5, halfH = 0.1, halfD = 0.1, mass = 1 }
        stage:joint {
          type = "fixed",
          entityA = links[i],
          entityB = links[i - 1],
          anchorAX = -0.5,
          anchorBX = i > 1 and 0.5 or 0,
        }
      end
      stage:settle(links[5])
      assert.near(0, links[5].Transform.y, 0.15)
      assert.near(4.5, links[5].Transform.x, 0.02)
    end)
  end)

  it("a joint starts when its end comes, survives changes, and ends when that goes", function()
    local stage = newStage()
    local weight = stage:box { id = "weight", y = -2 }
    local rod = stage:joint { type = "distance", entityA = "hook", entityB = "weight", length = 2 }
    stage:step(2)
    assert.is_false(rod.isActive)
    local hook = stage:box { id = "hook", bodyType = "kinematic" }
    local changes = {
      function() end,
      function() stage:collider(weight).halfW = 1 end,
      function()
        stage:body(weight).bodyType, stage:body(hook).bodyType = "static", "static"
      end,
      function() stage:body(weight).bodyType = "dynamic" end,
      function() hook:remove(stage.RigidBody) end,
    }
    for _, change in ipairs(changes) do
      change()
      stage:step(60)
      assert.is_true(rod.isActive)
      assert.near(2, distance(weight), 0.005)
    end
    hook:destroy()
    stage:step(30)
    assert.same({ false, true }, { rod.isActive, weight.Transform.y < -3 })
    stage:wall { id = "hook" }
    stage:step(120)
    assert.near(2, distance(weight), 0.005)
  end)

  it("a sleeper moves when its joint is removed or motorised, or what it hangs from moves", function()
    local changes = {
      function(stage, weight) weight:remove(stage.Joint) end,
      function(stage, weight)
        weight[stage.Joint].motorEnabled, weight[stage.Joint].motorTargetVel = true, 2
      end,
      function(stage, _, hook) stage:body(hook).vy = 2 end,
      function(_, _, hook) hook.Transform.y = 1 end,
    }
    for _, change in ipairs(changes) do
      local stage = newStage()
      local hook, weight = stage:box { bodyType = "kinematic" }, stage:box { y = -2 }
      weight:add(stage.Joint, { type = "distance", entityB = hook })
      stage:settle(weight)
      change(stage, weight, hook)
      stage:step(20)
      assert.is_true(math.abs(weight.Transform.y + 2) > 0.4)
    end
  end)

  it("a handler may destroy a bullet twice, teleport one crate and weld the other", function()
    local stage = newStage { gravityY = 0 }
    local upper, lower = stage:box { x = 2, y = 0.55 }, stage:box { x = 2, y = -0.55 }
    stage:box { halfW = 0.2, halfH = 0.3, vx = 10 }
    stage.world:on("collisionEnter", function(crate, bullet)
      bullet:destroy()
      bullet:destroy()
      if crate == upper then crate:teleport(50, 50) end
      if crate == lower then crate:add(stage.Joint, { type = "fixed", anchorBX = 2, anchorBY = -0.55 }) end
    end)
    stage:step(60)
    assert.same(
      { 50, 2, 2 },
      { upper.Transform.x, stage:count("collisionEnter"), stage:count("collisionExit") }
    )
    assert.near(2, lower.Transform.x, 0.001)
  end)

  it("the two ends collide only with collideConnected", function()
    local stage = newStage()
    local floor = stage:floor()
    stage:wall { y = -4, halfW = 9, halfD = 9 }
    local box = stage:box { y = 0.5 }
    local rope =
      stage:joint { type = "rope", entityA = floor, entityB = box, length = 50, collideConnected = true }
    stage:settle(box)
    assert.near(0.5, box.Transform.y, 0.01)
    rope.collideConnected = false
    stage:settle(box)
    assert.near(-3, box.Transform.y, 0.01)
  end)

  it("a ragdoll dropped on a pyramid settles and sleeps, and the pyramid stands", function()
    local stage, all = newStage(), {}
    stage:floor()
    for row = 0, 3 do
      for i = 0, 4 - row do
        table.insert(
          all,
          stage:box { x = (i - (4 - row) / 2) * 1.05, y = row + 0.5, halfD = 1.5, density = 10 }
        )
      end
    end
    local top, joints = all[#all], {}
    local function limb(x, y, halfHeight, above, jointY)
      local part = stage:box {
        x = x + 0.1,
        y = y + 5,
        shape = "capsule",
        radius = 0.1,
        halfHeight = halfHeight,
        mass = 2,
      }
      table.insert(all, part)
      if not above then return part end
      local t = above.Transform
      table.insert(
        joints,
        stage:joint {
          type = pivot,
          entityA = above,
          entityB = part,
          anchorAX = x + 0.1 - t.x,
          anchorAY = jointY + 5 - t.y,
          anchorBY = jointY - y,
          limitsEnabled = true,
          limitMin = -1,
          limitMax = 1,
        }
      )
      return part
    end
    local trunk = limb(0, 1.2, 0.25)
    limb(0, 1.7, 0.02, trunk, 1.55)
    for side = -1, 1, 2 do
      limb(0.35 * side, 0.9, 0.1, limb(0.35 * side, 1.3, 0.1, trunk, 1.5), 1.1)
      limb(0.12 * side, 0.2, 0.12, limb(0.12 * side, 0.65, 0.12, trunk, 0.87), 0.42)
    end
    stage:step(300)
    stage:settle(unpack(all))
    assert.near(3.5, top.Transform.y, 0.02)
    assert.near(0.525, top.Transform.x, 0.1)
    assert.is_true(trunk.Transform.y > 0.05)
    for _, joint in ipairs(joints) do
      assert.is_true(math.abs(joint.angle) < 1.02)
    end
  end)

  if dimensions == 3 then
    it("a spherical joint swings as far as its limit, in any direction", function()
      local stage = newStage { gravityX = 6, gravityY = 0, gravityZ = -8 }
      local bob = stage:ball { y = -2, linearDamping = 1 }
      local joint =
        stage:joint { type = "spherical", entityA = bob, anchorAY = 2, limitsEnabled = true, limitMax = 0.6 }
      stage:settle(bob)
      within(0.01, 0.6, joint.angle)
      within(0.02, -1.6 * math.sin(0.6), bob.Transform.z)
    end)

    it("a hinge turns only about its own axis, which is local to A", function()
      local stage = newStage()
      local door = stage:box { x = 1, rx = math.pi / 2, halfW = 1 }
      stage:joint {
        type = "revolute",
        entityA = door,
        anchorAX = -1,
        axisZ = -1,
        motorEnabled = true,
        motorTargetVel = 1,
      }
      stage:step(60)
      within(0.01, 1, stage:body(door).avy)
      assert.near(0, door.Transform.y, 0.005)
      within(0.01, -math.sin(1), door.Transform.z)
    end)
  end
end)

describe("a joint", function()
  it("takes lengths and forces in world units", function()
    local world = tumble.world()
    local box = world:spawn { RigidBody2D = {}, Collider2D = {} }
    local slider = box:add("Joint2D", { type = "prismatic", axisY = 1, limitsEnabled = true, limitMax = 150 })
    world:step(120)
    within(0.01, 150, slider.travel)
    within(0.01, 981, slider.reactionForce)
    slider.motorEnabled, slider.motorTargetVel, slider.motorMaxForce = true, -500, 1081
    world:step(60)
    within(0.02, -100, box.RigidBody2D.vy)
  end)

  it("is the same after it is saved in mid-swing and loaded", function()
    local world = tumble.world { root = scratch.folder() }
    local bar = world:spawn { Transform = { x = 100, rz = 0.3 }, RigidBody2D = {}, Collider2D = {} }
    world:spawn {
      id = "hinge",
      Joint2D = { type = "revolute", entityA = bar, anchorAX = -100, limitsEnabled = true, limitMax = 0.5 },
    }
    world:step(10)
    world:save("a.json")
    local loaded = tumble.load(world.root .. "/a.json")
    loaded:step(120)
    assert.near(0.8, loaded:find(bar.id).Transform.rz, 0.01)
  end)

  it("in a prefab ties that instance's own parts", function()
    local world = tumble.world {
      root = scratch.folder {
        ["flail.json"] = [[{"id": "grip", "children": [{"id": "head", "RigidBody3D": {},
          "Joint3D": {"type": "rope", "entityA": "grip", "entityB": "head", "length": 2},
          "Script": {"props": {"grip": {"$entity": "grip"}, "boss": {"$entity": "boss"}}}}]}]],
      },
    }
    local boss = world:spawn { id = "boss" }
    for _, id in ipairs { "left", "right" } do
      local flail = world:spawn { id = id, prefab = "flail.json" }
      local head = flail:find("head")
      world:step(120)
      assert.near(-2, head.Transform.y, 0.01)
      assert.is_true(head.Script.props.grip == flail and head.Script.props.boss == boss)
    end
  end)
end)
