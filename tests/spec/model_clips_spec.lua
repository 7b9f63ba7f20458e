local figures = require "tests.spec.support.figures"
local gltf = require "tests.spec.support.gltf"
local models = require "tumble.ffi.models"
local scratch = require "tests.spec.support.scratch"

local near, slide = figures.near, figures.slide

-- Two arms, each with a tip 1 m along its X, and a face with two morph targets.
local function spawn(clips, animator, more)
  local face = gltf.square(1)
  local bulge = gltf.each(face, function() return { 0, 0, 1 } end)
  face.targets = { { name = "smile", POSITION = bulge }, { name = "frown", POSITION = bulge } }
  local nodes = {
    { name = "arm" },
    { name = "tip", parent = "arm", translation = { 1, 0, 0 } },
    { name = "spine" },
    { name = "face", parent = "spine", mesh = { face, weights = { 0, 0.25 } } },
  }
  local world, definition = figures.world { m = { nodes = nodes, clips = clips } }, more or {}
  definition.Renderable3D, definition.ModelAnimator = { mesh = "m.glb" }, animator
  return world:spawn(definition), world
end

-- The tip, by time, under one channel of its arm.
local function tipUnder(path, interpolation, times, values)
  local channel = { node = "arm", path = path, interpolation = interpolation, times = times, values = values }
  local entity = spawn({ { name = "c", channel } }, { clip = "c", loop = false })
  return function(time)
    entity.ModelAnimator.time = time
    return { entity:nodePosition("tip") }
  end
end

local function x(entity, node) return (entity:nodePosition(node or "arm")) end

local HOLDS =
  { slide("zero", "arm", 1, 0, 0), slide("ten", "arm", 1, 10, 10), slide("forty", "arm", 1, 40, 40) }

describe("a model's pose", function()
  after_each(scratch.clean)

  it("holds each key of a STEP channel until the next, and the first and last beyond them", function()
    local tip = tipUnder("translation", "STEP", { 0.1, 0.3, 2 }, { { 0, 1, 0 }, { 0, 2, 0 }, { 0, 5, 0 } })
    for time, y in pairs { [0] = 1, [0.29] = 1, [0.3] = 2, [1.99] = 2, [2] = 5, [9] = 5 } do
      near({ 1, y, 0 }, tip(time))
    end
  end)

  it("moves and scales in a straight line on a LINEAR one", function()
    near({ 2, 0.5, -1.5 }, tipUnder("translation", "LINEAR", { 1, 3 }, { { 0, 0, 0 }, { 4, 2, -6 } })(1.5))
    near({ 2.5, 0, 0 }, tipUnder("scale", "LINEAR", { 0, 2 }, { { 1, 1, 1 }, { 3, 1, 1 } })(1.5))
  end)

  it("turns at an even rate on a LINEAR one, the short way round", function()
    local third = gltf.turn(0, 0, 1, 2 * math.pi / 3)
    for _, last in ipairs { third, { -third[1], -third[2], -third[3], -third[4] } } do
      -- A quarter of 120 degrees is 30. Mixing the quaternions in a line would give 27.8.
      near(
        { math.sqrt(3) / 2, 0.5, 0 },
        tipUnder("rotation", "LINEAR", { 0, 1 }, { { 0, 0, 0, 1 }, last })(0.25)
      )
    end
  end)

  it("follows a CUBICSPLINE's tangents, scaled by the time between its keys", function()
    local keys = { { 0, 99, 0 }, { 0, 1, 0 }, { 0, 4, 0 }, { 0, -2, 0 }, { 0, 3, 0 }, { 0, 99, 0 } }
    local tip = tipUnder("translation", "CUBICSPLINE", { 1, 3 }, keys)
    -- At a quarter, the Hermite weights are 27/32, 9/64, 5/32 and -3/64.
    near({ 1, 27 / 32 * 1 + 9 / 64 * 2 * 4 + 5 / 32 * 3 - 3 / 64 * 2 * -2, 0 }, tip(1.5))
    near({ 1, 1, 0 }, tip(0))
    near({ 1, 3, 0 }, tip(3))
  end)

  it("makes a unit of a CUBICSPLINE's rotation", function()
    local still = { 0, 0, 0, 0 }
    local tip = tipUnder(
      "rotation",
      "CUBICSPLINE",
      { 0, 1 },
      { still, { 0, 0, 0, 1 }, still, still, { 0, 0, 1, 0 }, still }
    )
    -- (z, w) is (5, 27) / 32, which turns X to (w² - z², 2zw) / (w² + z²).
    near({ 704 / 754, 270 / 754, 0 }, tip(0.25))
  end)

  it("weighs morph targets by each interpolation, unless they are given", function()
    local function clip(name, interpolation, values)
      local channel = { node = "face", path = "weights", times = { 0, 1 }, values = values }
      channel.interpolation = interpolation
      return { name = name, channel }
    end
    local entity = spawn({
      clip("step", "STEP", { 0.5, 1, 1, 0 }),
      clip("line", "LINEAR", { 0, 1, 1, 0 }),
      clip("spline", "CUBICSPLINE", { 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0 }),
    }, {})
    local function weights() return { entity:morphWeight("smile"), entity:morphWeight("frown") } end
    near({ 0, 0.25 }, weights())
    for name, expected in pairs {
      step = { 0.5, 1 },
      line = { 0.25, 0.75 },
      spline = { 9 / 64 + 5 / 32, 27 / 32 },
    } do
      entity.ModelAnimator.clip, entity.ModelAnimator.morphs = name, {}
      entity.ModelAnimator.time = 0.25
      near(expected, weights())
      entity.ModelAnimator.morphs = { frown = 0.125 }
      near({ expected[1], 0.125 }, weights())
    end
  end)

  it("is placed by the entity's frame in the world", function()
    local entity = spawn(HOLDS, { clip = "ten" }, { Transform = { y = 3, ry = math.pi / 2, sx = 2 } })
    near({ 0, 3, -22 }, { entity:nodePosition("tip") })
  end)

  it("can be previewed in a world that does not run, with no change to its traits", function()
    local entity, world = spawn { slide("go", "arm", 2, 0, 8) }
    local hash = world:hash()
    models.preview(entity, "go", 0.5)
    assert.same({ 2, hash }, { x(entity), world:hash() })
    local hand = entity:node("tip")
    models.preview(entity, "go", 1)
    assert.equal(5, hand.Transform.x)
    models.preview(entity)
    assert.equal(1, hand.Transform.x)
    assert.same({ { name = "go", duration = 2 } }, entity:model().clips)
    assert.same({ name = "tip", parent = "arm", hasMesh = false, isBone = false }, entity:model().nodes[2])
  end)
end)

describe("a ModelAnimator", function()
  after_each(scratch.clean)

  it("loops, pauses, plays backward, and stays at the end of a clip that does not loop", function()
    local entity, world = spawn({ slide("go", "arm", 1, 0, 60) }, { clip = "go", speed = 2 })
    local animator = entity.ModelAnimator
    assert.equal(1, animator.duration)
    world:step(40)
    near({ 20 }, { x(entity) })
    animator.playing = false
    world:step(5)
    animator.playing, animator.speed = true, -1
    world:step(30)
    near({ 50 }, { x(entity) })
    animator.speed, animator.loop = 1, false
    world:step(9)
    assert.is_false(animator.finished)
    world:step(1)
    assert.is_true(animator.finished)
    world:step(5)
    assert.equal(60, x(entity))
    assert.equal(1, #world:events("clipEnd"))
  end)

  it("cross-fades, and makes no jump when a fade is cut short", function()
    local entity, world = spawn(HOLDS, { clip = "zero", fade = 10 / 60 })
    world:step()
    entity.ModelAnimator.clip = "ten"
    world:step(4)
    near({ 4 }, { x(entity) })
    entity.ModelAnimator.clip = "forty"
    near({ 4 }, { x(entity) })
    world:step(5)
    near({ 22 }, { x(entity) })
    world:step(5)
    assert.equal(40, x(entity))
    entity:play("zero", { fade = 0 })
    assert.equal(0, x(entity))
  end)

  it("blends by pace, with its clips in step", function()
    local clips = { HOLDS[1], slide("walk", "arm", 1, 0, 10), slide("run", "arm", 0.5, 100, 140) }
    local entity, world = spawn(clips, { blend = { zero = 0, walk = 2, run = 6 }, pace = 3 })
    -- A quarter of the way to the run, a lap takes 7/8 s.
    world:step(21)
    near({ 0.4, 0.75 * 4 + 0.25 * 116 }, { entity.ModelAnimator.time, x(entity) })
    entity.ModelAnimator.pace = 12
    world:step(3)
    near({ 0.6, 124 }, { entity.ModelAnimator.time, x(entity) })
  end)

  it("plays a second clip on the upper body alone, and lets it go at its end", function()
    local wave = slide("wave", "face", 0.5, 8, 8)
    wave[2] = slide("", "arm", 0.5, 40, 40)[1]
    local entity, world = spawn({ HOLDS[2], wave }, { clip = "ten", fade = 0.1 })
    world:step()
    assert.equal(0.5, entity:play("wave", { upper = true }))
    world:step(3)
    near({ 10, 4 }, { x(entity), x(entity, "face") })
    world:step(10)
    entity.ModelAnimator.upperWeight = 0.25
    near({ 10, 2 }, { x(entity), x(entity, "face") })
    world:step(30)
    assert.same({ "", 0 }, { entity.ModelAnimator.upperClip, x(entity, "face") })
  end)

  it("tells of each event once a lap, in the tick that reaches it", function()
    local entity, world =
      spawn(HOLDS, { clip = "ten", events = { ten = { start = 0, step = { 0.25, 0.5 } } } })
    local heard = {}
    entity:on("clipEvent", function(_, name, clip) table.insert(heard, world.tick .. name .. clip) end)
    world:on("clipEnd", function(_, clip) table.insert(heard, world.tick .. "end" .. clip) end)
    world:step(80)
    entity.ModelAnimator.loop = false
    world:step(80)
    assert.same(
      { "1startten", "15stepten", "30stepten", "60startten", "75stepten", "90stepten", "120endten" },
      heard
    )
  end)

  it("moves the entity by a clip that travels, lap after lap", function()
    local animator = { clip = "go", rootMotion = true }
    local entity, world = spawn(
      { slide("go", "arm", 0.4, 1, 3) },
      animator,
      { Transform = { ry = math.pi / 2 } }
    )
    world:step(60)
    near({ 0, 0, -5 }, { entity:worldPosition() }, 1e-5)
    near({ 0, 0, -6 }, { entity:nodePosition("arm") }, 1e-5)
  end)

  it("refuses a name that the model lacks, and offers those that are near", function()
    local clips = { slide("Walking_A", "arm", 1, 0, 1), slide("Walking_B", "arm", 1, 0, 1), HOLDS[1] }
    local entity, world = spawn(clips, { clip = "zero" })
    local function sets(field, item, ...)
      scratch.fails(function() entity.ModelAnimator[field] = item end, "ModelAnimator." .. field, ...)
    end
    sets("clip", "walk", '"m.glb" has no clip "walk" (did you mean "Walking_A", "Walking_B"?)')
    sets("upperClip", "dance", "(use one of: Walking_A, Walking_B, zero)")
    sets("upperBone", "spien", 'has no node or bone "spien" (did you mean "spine"?)')
    sets("blend", { zeor = 1 }, '"zero"')
    sets("blend", { zero = "fast" }, '"zero" must be a pace, not a string')
    sets("morphs", { smlie = 1 }, 'no morph target "smlie" (did you mean "smile"?)')
    sets("events", { zero = { step = 2 } }, '"step" must be a time from 0 to 1, not 2')
    sets("events", { zero = 0.5 }, "an object of times by name")
    sets("clip", 3, "must be a string")
    assert.equal("zero", entity.ModelAnimator.clip)
    scratch.fails(function() entity:nodePosition("tpi") end, '"tip"')
    scratch.fails(function() entity:play("zero", { lop = true }) end, '"loop"')
    scratch.fails(function() world:spawn({}):nodePosition("tip") end, "has no model")
  end)

  it("has those faults found by `tumble check`, at their lines", function()
    local _, world = spawn(HOLDS, {})
    scratch.write(world.root, "game.json", '{ "version": 1, "scene": "s.json" }')
    scratch.write(
      world.root,
      "s.json",
      [[{ "version": 1, "entities": [
  { "ModelAnimator": { "clip": "tne" }, "Renderable3D": { "mesh": "m.glb" } },
  { "Renderable3D": { "mesh": "m.glb" }, "children": [ {},
    { "ModelNode": { "node": "tips" } } ] },
  { "Renderable3D": { "mesh": "m.glb", "hiddenNodes": "arm, fcae" } } ] }]]
    )
    local status, output, messages = scratch.tumble { "check", world.root }
    assert.equal(1, status)
    for _, pattern in ipairs { 's.json:2[^\n]*"ten"', 's.json:4[^\n]*"tip"', 's.json:5[^\n]*"face"' } do
      assert.matches(pattern, output .. messages)
    end
  end)

  it("warns once if its mesh is changed for one without the clip", function()
    scratch.quietly(finally)
    local entity, world = spawn(HOLDS, { clip = "ten" })
    scratch.write(world.root, "other.glb", gltf.glb(figures.doorway()))
    entity.Renderable3D.mesh = "other.glb"
    world:step(3)
    assert.equal(1, #world:events("warning"))
    assert.matches('has no clip "ten"', world:events("warning")[1].message)
  end)
end)
