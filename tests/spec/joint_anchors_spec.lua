-- Where a joint to the world holds, and what a saved joint keeps.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

after_each(scratch.clean)

local function assertAt(x, y, entity)
  assert.near(x, entity.Transform.x, 0.02)
  assert.near(y, entity.Transform.y, 0.02)
end

local function reopened(world)
  local path = scratch.folder() .. "/saved.json"
  world:save(path)
  return tumble.load(path), scratch.read(path)
end

Stage.each(describe, function(newStage, dimensions)
  describe("a joint to the world", function()
    it("with no anchor given holds its body where it is", function()
      for _, kind in ipairs { "revolute", "fixed", "prismatic", "drag", dimensions == 3 and "spherical" or nil } do
        local stage = newStage()
        local body = stage:box { x = 6, y = 1, z = -2, halfW = 3, halfH = 0.08 }
        body:add(stage.Joint, { type = kind })
        stage:step(60)
        assertAt(6, 1, body)
        assert.near(dimensions == 3 and -2 or 0, body.Transform.z, 0.01)
      end
    end)

    it("holds it by anchor A, under a turned and scaled parent", function()
      local stage = newStage()
      local parent = stage.world:spawn { Transform = { x = 4, rz = math.pi / 2, sx = 2, sy = 2, sz = 2 } }
      local bob = stage:ball { x = 1, parent = parent }
      local hinge = stage:joint { type = "revolute", entityA = bob, anchorAX = 1 }
      stage:step(60)
      assertAt(1, 0, bob)
      assert.near(4, hinge.anchorBX, 1e-9)
      assert.near(4, hinge.anchorBY, 1e-9)
    end)

    it("keeps an anchor that is given as 0, in a definition or by a write, and in a save", function()
      for _, isWritten in ipairs { false, true } do
        local stage = newStage { gravityY = 0 }
        local body = stage:box { id = "it", x = 0.5, y = 0.2, linearDamping = 5 }
        local weld = body:add(stage.Joint, { type = "fixed", anchorBX = not isWritten and 0 or nil })
        if isWritten then weld.anchorBY = 0 end
        for _, world in ipairs { (reopened(stage.world)), stage.world } do
          world:step(120)
          assertAt(0, 0, world:find("it"))
        end
      end
    end)

    it("measures once, and again when hasAnchorB is cleared", function()
      local stage = newStage()
      local body = stage:box { x = 6, y = 1 }
      local weld = body:add(stage.Joint, { type = "fixed" })
      stage:step()
      body:teleport(6.1, 1, dimensions == 3 and 0 or nil)
      stage:step(60)
      assertAt(6, 1, body)
      body.Transform.x, weld.hasAnchorB = 9, false
      stage:step(60)
      assertAt(9, 1, body)
    end)
  end)

  it("a hinge that is mended in another pose starts within its limits", function()
    local stage = newStage { gravityY = 0 }
    local door = stage:box { spin = 0.1 }
    local hinge =
      door:add(stage.Joint, { type = "revolute", limitsEnabled = true, limitMin = -1, limitMax = 5 })
    stage:step(10)
    hinge.isBroken, door.Transform.rz = true, 4
    stage:step()
    hinge.isBroken = false
    stage:step()
    assert.near(4, hinge.angle, 0.01)
  end)

  describe("world:save keeps", function()
    local function alike(ticks, build)
      local stage = newStage()
      build(stage)
      stage:step(ticks)
      local again, text = reopened(stage.world)
      assert.equal(text, select(2, reopened(again)))
      for _, more in ipairs { 30, 270 } do
        stage:step(more)
        again:step(more)
        local a, b = stage.world:find("it"), again:find("it")
        assertAt(a.Transform.x, a.Transform.y, b)
        assert.near(a[stage.Joint].angle, b[stage.Joint].angle, 0.02)
      end
    end

    it("a servo at half a turn, past it, and many turns on", function()
      for _, target in ipairs { math.pi, 4, -20 } do
        alike(
          300,
          function(stage)
            stage:box({ id = "it", x = 2, mass = 1 }):add(stage.Joint, {
              type = "revolute",
              motorEnabled = true,
              motorStiffness = 50,
              motorDamping = 5,
              motorTargetPos = target,
            })
          end
        )
      end
    end)

    it("a winch on its way through limits that are turns apart, which starts at 0", function()
      for _, ticks in ipairs { 0, 150 } do
        alike(ticks, function(stage)
          local winch = stage:box({ id = "it" }):add(stage.Joint, {
            type = "revolute",
            limitsEnabled = true,
            limitMax = 20,
            motorEnabled = true,
            motorTargetVel = 3,
          })
          stage:query("raycast", { 0, 9 }, { 0, -1 })
          assert.equal(0, winch.angle)
        end)
      end
    end)

    it("a gear's phase", function()
      alike(200, function(stage)
        local a, b = stage:ball { mass = 1 }, stage:ball { id = "it", x = 2, mass = 1 }
        a:add(stage.Joint, { type = "revolute", motorEnabled = true, motorTargetVel = 7 })
        b:add(stage.Joint, { type = "revolute" })
        stage:joint { type = "gear", entityA = a, entityB = b, ratio = 0.37 }
      end)
    end)

    it("a slack pulley's length", function()
      alike(20, function(stage)
        local a, b =
          stage:ball { id = "it", x = -1, vy = 5, mass = 1 }, stage:ball { x = 1, bodyType = "static" }
        a:add(
          stage.Joint,
          { type = "pulley", entityB = b, groundAX = -1, groundAY = 5, groundBX = 1, groundBY = 5 }
        )
      end)
    end)

    it("a measured anchor and target, from which the body has strayed", function()
      for _, kind in ipairs { "prismatic", "drag" } do
        alike(20, function(stage)
          local body = stage:box { id = "it", x = 3, y = 1, vx = 9, mass = 1 }
          body:add(stage.Joint, { type = kind, motorEnabled = true, motorStiffness = 9, motorMaxForce = 30 })
        end)
      end
    end)
  end)
end)

for _, suffix in ipairs { "2D", "3D" } do
  local JOINT = "Joint" .. suffix
  local function entity(transform, joint)
    local text = '{ "id": "it", "Transform": { %s }, "RigidBodyND": {}, "ColliderND": {}, "JointND": { %s } }'
    return (text:gsub("ND", suffix)):format(transform, joint)
  end
  local function scene(...) return ('{ "version": 1, "entities": [%s] }'):format(entity(...)) end

  describe("a world anchor in a " .. suffix .. " file", function()
    it("is at the origin if a version 1 save of a running joint left it out", function()
      local text = scene('"x": 3', '"type": "prismatic", "hasRest": true')
      local world = tumble.load(scratch.folder { ["a.json"] = text } .. "/a.json")
      for _, each in ipairs { (reopened(world)), world } do
        each:step()
        assert.near(3, each:find("it")[JOINT].travel, 1e-6)
      end
    end)

    it("is each instance's own if a prefab gives none", function()
      local root = scratch.folder { ["pin.json"] = entity("", '"type": "fixed"') }
      local world = tumble.world { root = root }
      local left = world:spawn { id = "left", prefab = "pin.json", Transform = { x = -300 } }
      local right = world:spawn { id = "right", prefab = "pin.json", Transform = { x = 300, y = 7 } }
      world:step(60)
      assertAt(-300, 0, left)
      assertAt(300, 7, right)
    end)

    it("follows hot reload as it would a fresh load", function()
      local root = scratch.folder { ["a.json"] = scene('"x": 3', '"type": "revolute", "anchorAX": -1') }
      local world = tumble.load(root .. "/a.json")
      local function edit(...)
        world:step(10)
        scratch.write(root, "a.json", scene(...))
        assert.same({}, world:reload())
        world:step()
        return world:find("it")[JOINT]
      end
      local joint = edit('"x": 80', '"type": "revolute", "anchorAX": -1')
      assert.same({ 79, 0 }, { joint.anchorBX, joint.anchorBY })
      edit('"x": 80', '"type": "revolute", "anchorAX": -1, "anchorBY": 0')
      assert.same({ 0, 0 }, { joint.anchorBX, joint.anchorBY })
      edit('"x": 80', '"type": "revolute", "anchorAX": -1')
      assert.same({ 79, 0 }, { joint.anchorBX, joint.anchorBY })
      edit('"x": 80', '"type": "drag", "targetX": 5')
      edit('"x": 80', '"type": "drag"')
      assert.same({ 80, false }, { joint.targetX, joint.hasTarget })
    end)
  end)
end
