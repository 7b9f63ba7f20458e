local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

-- From pairs of a time and a value.
local function track(field, numbers, ease)
  local keys = {}
  for i = 1, #numbers, 2 do
    table.insert(keys, { time = numbers[i], value = numbers[i + 1] })
  end
  return { field = field, keys = keys, ease = ease }
end

local function animate(fields, ease)
  local world = tumble.world { root = scratch.folder {} }
  fields.tracks = fields.tracks or { track("Transform.x", { 0, 10, 1, 20 }, ease) }
  local entity = world:spawn { id = "it", Collider2D = {}, Physics2D = {}, Animator = fields }
  return function(ticks)
    world:step(ticks)
    return entity.Transform.x
  end, entity, world
end

after_each(scratch.clean)

describe("an Animator", function()
  it("eases by its curves", function()
    for ease, curve in pairs {
      linear = function(t) return t end,
      step = math.floor,
      ["in"] = function(t) return t ^ 2 end,
      out = function(t) return 2 * t - t ^ 2 end,
      inOut = function(t) return 3 * t ^ 2 - 2 * t ^ 3 end,
      sine = function(t) return math.sin(math.pi * t / 2) ^ 2 end,
      back = function(t) return 3 * t ^ 3 - 7 * t ^ 2 + 5 * t end,
      bounce = function(t)
        return math.min(6.25 * t ^ 2, 0.75 + 6.25 * (t - 0.6) ^ 2, 0.9375 + 6.25 * (t - 0.9) ^ 2)
      end,
    } do
      local after = animate({ mode = "once" }, ease)
      for tick = 1, 60 do
        assert.near(10 + 10 * curve(tick / 60), after(1), 1e-9)
      end
    end
  end)

  it("holds before its first key and after its last, and a key's ease overrides the track's", function()
    local x = track("Transform.x", { 1, 5, 2, 7, 3, 9 }, "in")
    x.keys[3].ease = "linear"
    local after, entity = animate { tracks = { x, track("Transform.y", { 4, 1 }) } }
    assert.equal(4, entity.Animator.duration)
    for _, expected in ipairs { 5, 5, 5.5, 7, 8, 9, 9 } do
      assert.near(expected, after(30), 1e-9)
    end
  end)

  it("loops, goes to and fro, or stops, at any speed", function()
    for _, case in ipairs {
      { { mode = "loop" }, 17.5, 15, 12.5 },
      { { mode = "loop", speed = -1 }, 12.5, 15, 17.5 },
      { { mode = "pingPong" }, 17.5, 15, 12.5, 20 },
      { { mode = "pingPong", speed = 2 }, 15, 20, 15, 10 },
      { { mode = "once" }, 17.5, 20, 20 },
      { { mode = "once", speed = -1, time = 1 }, 12.5, 10, 10 },
    } do
      local after, entity = animate(case[1])
      for i = 2, #case do
        assert.near(case[i], after(45), 1e-9)
      end
      assert.equal(case[1].mode ~= "once", entity.Animator.playing)
    end
  end)

  it("leaves its fields alone while paused, but for a seek", function()
    local after, entity = animate { playing = false }
    assert.equal(0, after(10))
    entity.Animator.time = 0.5
    assert.equal(15, after(10))
    entity.Transform.x = 3
    assert.equal(3, after(10))
    entity.Animator.playing = true
    assert.near(16, after(6), 1e-9)
  end)

  it("keeps an overshoot in the field's range, and whole numbers whole", function()
    local after, entity = animate {
      tracks = {
        track("Collider2D.friction", { 0, 1, 1, 0 }, "back"),
        track("Physics2D.substeps", { 0, 1, 1, 4 }),
      },
    }
    after(36)
    assert.same({ 0, 3 }, { entity.Collider2D.friction, entity.Physics2D.substeps })
  end)

  it("is hashed, and plays on from a save", function()
    local after, entity, world = animate({ mode = "pingPong" }, "sine")
    after(80)
    world:save("a.json")
    local loaded = tumble.load(world.root .. "/a.json")
    loaded:step(25)
    assert.equal(after(25), loaded:find("it").Transform.x)
    local hash, tracks = world:hash(), entity.Animator.tracks
    assert.same({ track("Transform.x", { 0, 10, 1, 20 }, "sine") }, tracks)
    tracks[1].keys[2].value = 21
    entity.Animator.tracks = tracks
    assert.not_equal(hash, world:hash())
    entity.Animator.tracks = {}
    assert.equal(after(1), after(5))
  end)

  it("refuses bad tracks by their path, and keeps those it had", function()
    local good = track("Transform.x", { 0, 1 })
    for expected, bad in pairs {
      ['field: no such trait (did you mean "Transform"?)'] = track("Transfrom.x", { 0, 1 }),
      ['field: no such field (did you mean "friction"?)'] = track("Collider2D.fricton", { 0, 1 }),
      ["field: must name a trait and a field"] = track("x", { 0, 1 }),
      ["field: Collider2D.shape is not a number"] = track("Collider2D.shape", { 0, 1 }),
      ["field: Animator.duration is read-only"] = track("Animator.duration", { 0, 1 }),
      ["field: an Animator cannot animate its own time"] = track("Animator.time", { 0, 1 }),
      ["field: has a track already"] = good,
      ["keys: needs at least one key"] = track("Transform.y", {}),
      ["keys[1].time: must be later"] = track("Transform.y", { 1, 0, 1, 0 }),
      ["keys[0].time: must be from 0"] = track("Transform.y", { 0 / 0, 0 }),
      ["keys[0].value: must be from"] = track("Collider2D.radius", { 0, -1 }),
      ["keys[0].value: must be a number"] = track("Transform.y", { 0, "up" }),
      ["keys[0]: must be an object"] = { field = "Transform.y", keys = { { 0, 1 } } },
      ['keys[0]: needs "time" and "value"'] = { field = "Transform.y", keys = { { time = 0 } } },
      ['ease: no such easing (did you mean "bounce"?)'] = track("Transform.y", { 0, 1 }, "bonce"),
    } do
      local after, entity, world = animate {}
      for _, write in ipairs {
        function() entity.Animator.tracks = { good, bad } end,
        function() world:spawn { Collider2D = {}, Animator = { tracks = { good, bad } } } end,
      } do
        assert.error_matches(write, "Animator.tracks[1]." .. expected, 1, true)
      end
      assert.near(15, after(30), 1e-9)
    end
  end)

  it("refuses a track on a trait that is missing, and warns once if one goes later", function()
    local tracks = { track("Collider2D.radius", { 0, 1, 1, 2 }) }
    local after, entity, world = animate { tracks = tracks }
    assert.error_matches(
      function() world:spawn { Animator = { tracks = tracks } } end,
      "Animator.tracks[0]: the entity has no Collider2D",
      1,
      true
    )
    entity:remove("Collider2D")
    after(5)
    assert.equal(1, #world:events("warning"))
  end)
end)

Stage.each(describe, function(newStage)
  local function ferry(fields)
    local stage = newStage()
    local platform = stage:floor { bodyType = "kinematic", halfW = 3, friction = 1 }
    local rider = stage:box { y = 0.5, friction = 1 }
    stage:settle(rider)
    platform:add("Animator", fields)
    return stage, platform, rider
  end

  it("an animated platform wakes and carries its rider, and lets it sleep at the end", function()
    local stage, platform, rider = ferry {
      mode = "once",
      tracks = { track("Transform.x", { 0, 0, 3, 6 }, "sine"), track("Transform.y", { 0, -1, 3, 2 }, "sine") },
    }
    stage:step(90)
    assert.near(math.pi, stage:body(rider).vx, 0.03)
    stage:settle(rider)
    assert.equal(6, platform.Transform.x)
    assert.near(6, rider.Transform.x, 0.03)
    assert.near(3.5, rider.Transform.y, 0.01)
  end)

  it("an animated platform does not fling its rider at a cut", function()
    for _, ease in ipairs { "linear", "step" } do
      local stage, _, rider = ferry { tracks = { track("Transform.y", { 0, -1, 1, -1.2, 1.5, -1.3 }, ease) } }
      stage:step(90)
      for _ = 1, 30 do
        stage:step()
        assert.is_true(stage:body(rider).vy < 3.5)
      end
    end
  end)
end)
