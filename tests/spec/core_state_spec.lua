-- The core's saved state in a game that has changed since, in another process, and when it is damaged.
-- tests/core/saved_state_test.c checks that it goes on exactly.
local coreState = require "tumble.ffi.core_state"
local fixture = require "tests.spec.support.fixture"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local function replace(text, old, new)
  local first, last = text:find(old, 1, true)
  assert(first, ("the text lacks %s"):format(old))
  return text:sub(1, first - 1) .. new .. text:sub(last + 1)
end

local function withOtherSimulation(text) return replace(text, '"simulation":', '"simulation":9') end

-- The world's proxies would be stale, so it must have made none.
local function loaded(text, options)
  local world = tumble.world(options)
  assert.is_nil(coreState.load(world, text))
  return world
end

local function warningsOf(world)
  world:step()
  local messages = {}
  for i, event in ipairs(world:events("warning")) do
    messages[i] = event.message
  end
  return table.concat(messages, "\n")
end

-- Two boxes on a floor, in a sensor, and a bob on a rope.
local function yard(options)
  local world = tumble.world(options)
  world:spawn { id = "floor", Transform = { y = 60 }, Collider2D = { halfW = 500, halfH = 10 } }
  world:spawn { id = "zone", Collider2D = { halfW = 40, halfH = 40, isSensor = true } }
  for i, id in ipairs { "low", "high" } do
    world:spawn {
      id = id,
      Transform = { y = 60 - 20 * i },
      RigidBody2D = {},
      Collider2D = { halfW = 10, halfH = 10 },
    }
  end
  world:spawn {
    id = "bob",
    Transform = { x = 300 },
    RigidBody2D = {},
    Joint2D = { type = "rope", anchorBX = 200 },
  }
  return world
end

describe("the core's saved state", function()
  local unmute
  before_each(function()
    scratch.quietly(function(undo) unmute = undo end)
  end)
  after_each(function() unmute() end)
  after_each(scratch.clean)

  it("goes on exactly in another process", function()
    local world = yard()
    world:step(20)
    local folder = scratch.folder {
      ["state.json"] = coreState.describe(world),
      ["go_on.lua"] = [[
        local world = require("tumble").world()
        assert(not require("tumble.ffi.core_state").load(world, io.open(arg[1]):read("*a")))
        world:step(60)
        io.write(world:hash())]],
    }
    world:step(60)
    assert.same(
      { 0, world:hash(), "" },
      { scratch.tumble { "lua", folder .. "/go_on.lua", folder .. "/state.json" } }
    )
  end)

  it("gives later spawns the ids and the slots that they would have had", function()
    local world = yard()
    world:find("zone"):destroy()
    world:spawn({}):destroy()
    local other = loaded(coreState.describe(world))
    assert.same({ "#7", "#7" }, { world:spawn({}).id, other:spawn({}).id })
    assert.equal(coreState.describe(world), coreState.describe(other))
  end)

  it("keeps every number, text and extension as it was", function()
    local folder = scratch.folder {
      ["scene.json"] = [[{"entities": [{"id": "a\"\n\\é", "tags": ["z", "a"], "Transform": {"x": 0.1, "y": -0.0,
        "rz": 4.9e-324}, "extensions": {"id": 12345678901234567890}}], "extensions": {"n": 1.50e3}}]],
    }
    local text = coreState.describe(tumble.load(folder .. "/scene.json"))
    assert.matches('"n":1.50e3}.*"x":0.1,"y":%-0,.*"id":12345678901234567890', text)
    local world = loaded(text)
    assert.equal(text, coreState.describe(world))
    assert.same(
      { { "z", "a" }, 4.9e-324 },
      { world:find('a"\n\\é').tags, world:find('a"\n\\é').Transform.rz }
    )
  end)

  for name, change in pairs {
    ["another simulation"] = function(text) return loaded(withOtherSimulation(text)) end,
    ["another tick rate"] = function(text) return loaded(text, { tickRate = 50 }) end,
  } do
    it("goes on plausibly under " .. name .. ", and repeats no enter", function()
      local world = yard()
      world:step(60)
      local other = change(coreState.describe(world))
      other:step(60)
      assert.same({ {}, {} }, { other:events("collisionEnter"), other:events("sensorEnter") })
      assert.near(world:find("high").Transform.y, other:find("high").Transform.y, 0.1)
      assert.is_true(other:find("high").RigidBody2D.isSleeping)
      assert.near(100, other:find("bob").Joint2D.travel, 1)
      other:find("high"):teleport(-300, 0)
      other:step(2)
      assert.same({ 1, 1 }, { #other:events("collisionExit"), #other:events("sensorExit") })
    end)
  end

  it("names what it does not know, and gives what it lacks the default", function()
    local text = replace(coreState.describe(yard()), '"halfW":500,', '"girth":500,')
    text =
      replace(replace(text, '"id":"low"', '"id":"low","Jetpack":{}'), '"version":1,', '"version":1,"sky":[],')
    local world = loaded(text)
    assert.equal(world:spawn({ Collider2D = {} }).Collider2D.halfW, world:find("floor").Collider2D.halfW)
    assert.matches('"sky".*Collider2D.girth is unknown.*Jetpack', warningsOf(world))
  end)

  it("names the files that have gone, and leaves their fields empty", function()
    local folder = scratch.folder(fixture.files())
    local text = coreState.describe(tumble.load(folder))
    for _, file in ipairs { "art/wedge.obj", "art/hero.json", "scripts/keeper.lua" } do
      os.remove(folder .. "/" .. file)
    end
    local world = loaded(replace(text, '"maps/yard.tmj"', '"../yard.tmj"'), { root = folder, tickRate = 50 })
    assert.matches("art/hero.json.*scripts/keeper.lua.*%.%./yard.tmj.*art/wedge.obj", warningsOf(world))
    assert.same({ "", "" }, { world:find("wedge").Renderable3D.mesh, world:find("yard").Tilemap.path })
  end)

  it("lets a sleeper fall when the mesh under it has been edited", function()
    local floor = "v -5 Y -5\nv 5 Y -5\nv 0 Y 5\nf 1 3 2\n"
    local folder = scratch.folder { ["floor.obj"] = floor:gsub("Y", "0") }
    local world = tumble.world { root = folder }
    world:spawn { Collider3D = { shape = "trimesh", mesh = "floor.obj" } }
    world:spawn { id = "box", Transform = { y = 0.5 }, RigidBody3D = {}, Collider3D = {} }
    world:step(60)
    local text = coreState.describe(world)
    scratch.write(folder, "floor.obj", "# touched\n" .. floor:gsub("Y", "0"))
    assert.is_true(loaded(text, { root = folder }):find("box").RigidBody3D.isSleeping)
    scratch.write(folder, "floor.obj", floor:gsub("Y", "-1"))
    local other = loaded(text, { root = folder })
    other:step(60)
    assert.near(-0.5, other:find("box").Transform.y, 0.01)
  end)

  it("follows layers by name when the game has gained some and reordered them", function()
    local world = yard { layers = { "Default", "Ghost", "Wall" } }
    world:setLayersCollide("Ghost", "Default", false)
    world:find("floor").Collider2D.physicsLayer = "Wall"
    world:find("high").Collider2D.physicsLayer = "Ghost"
    local low = world:find("low").Collider2D
    low.physicsLayer, low.collisionGroups, low.collisionMask = "", 1, 4
    world:step(5)
    local other = loaded(coreState.describe(world), {
      layers = { "Default", "New", "Ghost", "Wall" },
      ignore = { { "New", "Wall" }, { "Ghost", "Wall" } },
    })
    assert.equal(8, other:find("low").Collider2D.collisionMask)
    other:spawn { id = "new", Transform = { x = -99 }, RigidBody2D = {}, Collider2D = { physicsLayer = "New" } }
    world:step(60)
    other:step(60)
    for _, id in ipairs { "low", "high" } do
      assert.near(40, world:find(id).Transform.y, 1)
      assert.equal(world:find(id).Transform.y, other:find(id).Transform.y)
    end
    assert.is_true(other:find("new").Transform.y > 200)
  end)

  it("of version 1 opens, and plays", function()
    local world =
      loaded(scratch.read(fixture.FOLDER .. "/state.json"), { root = fixture.FOLDER, tickRate = 50 })
    assert.same(
      { 2, "cart" },
      { world:find("hero").CharacterController2D.airJumps, world:find("wheel").parent.id }
    )
    assert.is_nil(warningsOf(world):find("unknown"))
    world:step(100)
    assert.near(78, world:find("first").Transform.y, 1)
  end)

  describe("that is damaged", function()
    local text
    setup(function()
      local world = yard()
      world:find("low"):ignore(world:find("bob"))
      world:step(10)
      text = coreState.describe(world)
    end)

    for _, case in ipairs {
      { '"version":1', '"version":2', "use a newer Tumble" },
      { '"halfW":500', '"halfW":-1', "entities[0].Collider2D.halfW: must be from" },
      { '"halfW":500', '"halfW":1e999', "entities[0].Collider2D.halfW: must be from" },
      { '"halfW":500', '"halfW":0', "entities[0].Collider2D.halfW: must be from" },
      { '"rope"', '"string"', "entities[4].Joint2D.type: cannot be" },
      { '"handle":4194305', '"handle":4194304', "entities[1].handle: has a slot that is taken" },
      { '"handle":4194305', '"handle":8388607', "entities[1].handle: has a slot past the last" },
      { '"id":"low"', '"id":"zone"', 'entities[2].id: "zone" is taken' },
      { '"id":"low"', '"children":[2]', "do not make a tree" },
      { '"lastSerial":5', '"lastSerial":4', "lastSerial is too low" },
      { '"ignores":[4]', '"ignores":[3]', "must be mutual" },
      { '"bodyOwners":[2,', '"bodyOwners":[0,', "exact.2D.bodyOwners: has an entity twice, or one without" },
      { '"awake":[1,', '"awake":[2,', "exact.2D.awake: has a body twice" },
      { '"bodies":[null,{', '"bodies":[null,{"asleepWith":1,', "do not sleep in rings" },
      { '"bodies":[null,{', '"bodies":[null,{"rotation":[0,0,1,1],', "bodies[1].rotation: is no rotation" },
      { '"bodies":[null,{', '"bodies":[null,{"spin":[1],', "bodies[1].spin: must lie in the plane" },
      { '"of":[', '"of":[99,', "exact.2D.pairs[0]: must be a whole number from 0 to 3" },
      { '"count":1', '"count":2', "manifolds: lack a point or a normal" },
    } do
      it(
        ("by %s is refused"):format(case[2]),
        function()
          assert.matches(case[3], coreState.load(tumble.world(), replace(text, case[1], case[2])), 1, true)
        end
      )
    end

    it("by being cut short anywhere is refused, and changes nothing", function()
      local world = loaded(text)
      for length = 0, #text - 1 do
        assert(coreState.load(world, text:sub(1, length)), length)
      end
      assert.equal(text, coreState.describe(world))
    end)

    it("in any one number is refused or plays, and the world can load another", function()
      local world, refused = tumble.world(), 0
      for first, after in text:gmatch("[:,[]()%-?%d[%d.e-]*()") do
        for _, number in ipairs { "-1", "3", "1e9", "1e39" } do
          local faults = coreState.load(world, text:sub(1, first - 1) .. number .. text:sub(after))
          refused = refused + (faults and 1 or 0)
          world:_stepPhysics(1)
        end
      end
      assert.is_true(refused > 300)
      assert.is_nil(coreState.load(world, text))
      assert.equal(text, coreState.describe(world))
    end)
  end)
end)
