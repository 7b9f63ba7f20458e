local figures = require "tests.spec.support.figures"
local gltf = require "tests.spec.support.gltf"
local scratch = require "tests.spec.support.scratch"

local near = figures.near

-- The door's entity has these traits too, if there are any.
local function doorway(door)
  local world = figures.world { doorway = figures.doorway() }
  if door then door.ModelNode = door.ModelNode or { node = "door" } end
  local wall = world:spawn {
    id = "wall",
    Transform = { x = 10 },
    Renderable3D = { mesh = "doorway.glb" },
    Collider3D = { shape = "trimesh" },
    children = { door },
  }
  return wall, world, wall:children()[1]
end

local function hitAt(world, x)
  local hit = world:raycast3D(x, 1, 5, 0, 0, -1)
  return hit and hit.entity
end

describe("a model's nodes", function()
  after_each(scratch.clean)

  it("are hidden by name or by pattern, with all below them, and leave the collider", function()
    local wall, world = doorway()
    assert.equal(wall, hitAt(world, 11))
    wall.Renderable3D.hiddenNodes = " d*r ,"
    assert.same({ true, false }, { wall:isNodeShown("wall"), wall:isNodeShown("handle") })
    assert.same({ wall }, { hitAt(world, 9), hitAt(world, 11) })
    wall:showNode("handle", false)
    assert.equal("door, handle", wall.Renderable3D.hiddenNodes)
    wall:showNode("door")
    assert.same({ "handle", wall }, { wall.Renderable3D.hiddenNodes, hitAt(world, 11) })
  end)

  it("can be hidden whatever is in their names", function()
    local nodes =
      { { name = "a, b", mesh = gltf.square(1) }, { name = "a*" }, { name = "ab" }, { name = "a\\ " } }
    local entity = figures.world({ m = { nodes = nodes } }):spawn { Renderable3D = { mesh = "m.glb" } }
    for _, hidden in ipairs(nodes) do
      entity:showNode(hidden.name, false)
      for _, node in ipairs(nodes) do
        assert.equal(node ~= hidden, entity:isNodeShown(node.name))
      end
      entity:showNode(hidden.name, true)
    end
  end)

  it("are turned by a ModelNode, which takes its collider from the node and out of the model's", function()
    local wall, world, door = doorway { Collider3D = { shape = "convex" } }
    assert.same({ wall, door }, { hitAt(world, 9), hitAt(world, 11) })
    door.ModelNode.turnY = math.pi / 2
    near({ 10.2, 1, -1.5 }, { wall:nodePosition("handle") })
    world:step()
    assert.is_nil(hitAt(world, 11))
    near({ 10.3 }, { world:raycast3D(15, 1, -1, -1, 0, 0).x })
    door:destroy()
    assert.equal(wall, hitAt(world, 11))
  end)

  it("follow an entity whose Animator moves it, from where the node rests", function()
    local keys = { { time = 0, value = 0 }, { time = 1, value = math.pi / 2 } }
    local wall, world = doorway {
      RigidBody3D = { bodyType = "kinematic" },
      Collider3D = { shape = "convex" },
      Animator = { mode = "once", tracks = { { field = "Transform.ry", keys = keys } } },
    }
    local knob = wall:node("handle")
    world:step(60)
    near({ 10.2, 1, -1.5 }, { wall:nodePosition("handle") })
    near({ 10.2, 1, -1.5 }, { knob:worldPosition() })
  end)

  it("swing on a hinge, and carry what is attached in the same tick", function()
    local wall, world, door = doorway {
      RigidBody3D = {},
      Collider3D = { shape = "convex" },
      Joint3D = { type = "revolute", axisY = 1, motorEnabled = true, motorTargetVel = 1 },
    }
    -- Its frame is in its way.
    wall.Collider3D.shape, wall.Collider3D.halfH = "box", 3
    local key = world:spawn { Transform = { x = 3, ry = 1 } }
    wall:attach(key, "handle")
    world:step(60)
    local angle = door.Joint3D.angle
    assert.near(1, angle, 0.05)
    near({ 10.2 + 1.5 * math.cos(angle), 1, -1.5 * math.sin(angle) }, { key:worldPosition() }, 0.01)
    near({ wall:nodePosition("handle") }, { key:worldPosition() })
  end)

  it("hold an entity at its own size, in a skeleton that was made in centimetres", function()
    local nodes = {
      { name = "rig", scale = { 0.01, 0.01, 0.01 }, mesh = gltf.square(100) },
      {
        name = "hand",
        parent = "rig",
        translation = { 0, 100, 0 },
        rotation = gltf.turn(0, 0, 1, math.pi / 2),
      },
    }
    local world = figures.world { m = { nodes = nodes, clips = { figures.slide("go", "rig", 1, 0, 6) } } }
    local entity = world:spawn { Renderable3D = { mesh = "m.glb" }, ModelAnimator = { clip = "go" } }
    local point = world:spawn({ Transform = { x = 1 } }, entity:node("hand"))
    world:step(30)
    near({ 3, 2, 0 }, { point:worldPosition() })
    assert.equal(entity:node("hand"), point.parent)
  end)
end)
