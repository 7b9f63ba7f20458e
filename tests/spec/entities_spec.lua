local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local fails, ids = scratch.fails, scratch.ids

describe("entities", function()
  local world
  before_each(function() world = tumble.world() end)

  it("have one proxy each, and an id even if they were given none", function()
    local named, anonymous = world:spawn { id = "hero" }, world:spawn {}
    assert.equal(named, world:find("hero"))
    assert.equal(anonymous, world:find(anonymous.id))
    assert.is_nil(world:find("nobody"))
    fails(function() world:spawn { id = "hero" } end, '"hero" is taken')
    named:destroy()
    assert.are_not.equal(named, world:spawn { id = "hero" })
  end)

  it("are listed in creation order, whichever slots they have", function()
    local first, second = world:spawn { id = "a", tags = { "foe" } }, world:spawn { id = "b" }
    world:spawn { id = "c", tags = { "foe", "boss" }, Collider2D = {} }
    first:destroy()
    world:spawn { id = "d", tags = { "foe" }, Collider2D = {} }
    second:addTag("foe")
    second:add("Collider2D")
    assert.same({ "b", "c", "d" }, ids(world:tagged("foe")))
    world:find("c"):removeTag("foe")
    assert.same(
      { { "b", "d" }, { "boss" }, false },
      { ids(world:tagged("foe")), world:find("c").tags, world:find("c"):hasTag("foe") }
    )
    local seen = {}
    for entity, collider in world:each("Collider2D") do
      seen[#seen + 1] = entity.id .. collider.shape
      if entity == second then world:find("c"):destroy() end
    end
    assert.same({ "bbox", "dbox" }, seen)
  end)

  it("show every type of field through a live view", function()
    local entity = world:spawn { Collider2D = {}, Renderable2D = {} }
    local collider = entity.Collider2D
    assert.same(
      { "box", 50, false, "Default" },
      { collider.shape, collider.halfW, collider.isSensor, collider.physicsLayer }
    )
    collider.shape, collider.halfW, collider.isSensor, collider.physicsLayer = "circle", 3, true, ""
    collider.collisionMask, entity.Renderable2D.color = bit.bnot(1), "#FF880080"
    assert.same(
      { "circle", 3, true, "" },
      { collider.shape, collider.halfW, collider.isSensor, collider.physicsLayer }
    )
    assert.same({ 2 ^ 32 - 2, "#ff880080" }, { collider.collisionMask, entity.Renderable2D.color })
    assert.is_nil(entity.RigidBody2D)
  end)

  it("refuse a wrong field, type or value at the caller's line", function()
    local entity = world:spawn { id = "crate", RigidBody2D = {}, Collider2D = {} }
    fails(
      function() return entity.Collider2D.radus end,
      "entities_spec.lua:",
      '"crate"',
      'did you mean "radius"'
    )
    fails(function() entity.RigidBody2D.vz = 1 end, "entities_spec.lua:", "RigidBody2D.vz: no such field")
    fails(function() entity.Transform.x = "5" end, "entities_spec.lua:", "must be a number, not a string")
    fails(function() entity.Transform.x = nil end, "must be a number")
    fails(function() entity.Collider2D.isSensor = 1 end, "must be true or false")
    fails(function() entity.Collider2D.shape = "sphere" end, "box, circle")
    fails(function() entity.Collider2D.physicsLayer = "Ghost" end, 'no layer "Ghost"')
    fails(function() entity.RigidBody2D.isSleeping = true end, "read-only")
    fails(function() return entity.Rigidbody2D end, 'did you mean "RigidBody2D"')
    fails(function() entity.health = 3 end, "entity.script")
    fails(function() entity.id = "box" end, "read-only")
    fails(function() entity:applyForce(1) end, "y must be a number")
    fails(function() world:spawn({}):applyForce(1, 0) end, "needs a body")
    fails(function() world:spawn { Transform = { x = print } } end, "Transform.x", "not a function")
  end)

  it("take a fade that overshoots as far as it can go", function()
    local look = tumble.world():spawn({ Renderable2D = { opacity = 0.1 } }).Renderable2D
    look.opacity = look.opacity - 0.3
    assert.equal(0, look.opacity)
    look.opacity = 1.2
    assert.equal(1, look.opacity)
    assert.has_error(function() look.opacity = 0 / 0 end)
  end)

  it("gain and lose traits, and a view of a lost one is an error", function()
    local entity = world:spawn { id = "e" }
    local body = entity:add("RigidBody2D", { vx = 60, gravityScale = 0 })
    world:step(60)
    entity:remove("RigidBody2D")
    world:step(60)
    assert.near(60, entity.Transform.x, 1e-9)
    fails(function() return body.vx end, "RigidBody2D was removed")
    fails(function() entity:add("Collider2D", { radius = -1 }) end, '"e"', "Collider2D.radius")
    assert.is_nil(entity.Collider2D)
    entity:add("Collider2D")
    fails(function() entity:add("Collider2D") end, "already")
    fails(function() entity:add("RigidBody3D") end, "2D body or collider")
    fails(function() entity:remove("Transform") end, "keeps its Transform")
    world:spawn { Physics2D = {} }
    fails(function() entity:add("Physics2D") end, "at most one Physics2D")
  end)

  it("follow their parent, and are destroyed with it", function()
    local parent =
      world:spawn { Transform = { x = 10, rz = math.pi / 2, sx = 2, sy = 2 }, children = { { id = "a" } } }
    local child = world:spawn({ id = "b", Transform = { x = 3 } }, parent)
    assert.same({ "a", "b" }, ids(parent:children()))
    local x, y = child:worldPosition()
    assert.near(10, x, 1e-9)
    assert.near(6, y, 1e-9)
    parent:destroy()
    assert.same({ false, 0 }, { child.alive, world:stats().entities })
  end)

  it("stay where they are when they change parent", function()
    local parent = world:spawn {
      Transform = { x = 1, y = 2, z = 3, rx = 0.3, ry = -0.8, rz = 2, sx = -2, sy = 2, sz = 2 },
    }
    local entity = world:spawn { Transform = { x = 5, ry = 0.4 } }
    local tip = world:spawn({ Transform = { x = 1, y = 1, z = 1 } }, entity)
    local before = { tip:worldPosition() }
    for _, new in ipairs { parent, false } do
      entity.parent = new or nil
      assert.equal(new or nil, entity.parent)
      for axis, place in ipairs { tip:worldPosition() } do
        assert.near(before[axis], place, 1e-9)
      end
    end
    fails(function() entity.parent = tip end, "descendants")
    fails(function() entity.parent = tumble.world():spawn {} end, "another world")
  end)

  it("rotate as Rx·Ry·Rz", function()
    local quarter = math.pi / 2
    local tip =
      world:spawn({ Transform = { x = 1 } }, world:spawn { Transform = { rx = quarter, rz = quarter } })
    assert.near(1, select(3, tip:worldPosition()), 1e-9)
  end)

  it("cannot be used once their world is destroyed", function()
    local entity = world:spawn {}
    local view = entity.Transform
    world:destroy()
    world:destroy()
    assert.is_false(entity.alive)
    fails(function() return view.x end, "destroyed")
    fails(function() world:step() end, "world was destroyed")
  end)

  it("outlive the last reference to their world", function()
    local view = tumble.world():spawn({ Transform = { x = 7 } }).Transform
    collectgarbage()
    collectgarbage()
    assert.equal(7, view.x)
  end)
end)

describe("a world", function()
  it("names its providers and what they can do", function()
    local flat, solid = tumble.world():capabilities(2), tumble.world():capabilities(3)
    assert.same({ "Chipmunk2D", true, false }, { flat.provider, flat.wideSolver, flat.axisLocks })
    assert.same({ "ODE", true }, { solid.provider, solid.axisLocks })
  end)

  it("refuses a misspelt option", function()
    fails(function() tumble.world { sed = 1 } end, 'did you mean "seed"')
  end)
end)
