-- A scene that world:save wrote plays on as the world does, whatever its character was doing.
local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

-- `after` is done to the controller in both worlds.
local function assertPlaysAlike(stage, after, tolerance)
  local stem = os.tmpname()
  stage.world:save(stem .. ".json")
  local again = tumble.load(stem .. ".json")
  os.remove(stem)
  os.remove(stem .. ".json")
  local a, b = stage.world:find("hero"), again:find("hero")
  for _, hero in ipairs(after and { a, b } or {}) do
    after(hero.CharacterController2D or hero.CharacterController3D)
  end
  for _ = 1, 120 do
    stage:step()
    again:step()
    assert.near(a.Transform.x, b.Transform.x, tolerance or 1e-6)
    assert.near(a.Transform.y, b.Transform.y, tolerance or 1e-6)
  end
end

local function jump(controller) controller.jump = true end

Stage.each(describe, function(newStage)
  local function standing(fields, floor)
    local stage = newStage()
    local ground = stage:floor(floor)
    fields.id = "hero"
    local hero, controller = stage:character("capsule", fields)
    stage:step(5)
    return stage, controller, hero, ground
  end

  it("in a jump that is then cut short", function()
    local stage, controller = standing { jumpCut = 0.5, acceleration = 4, moveX = 1 }
    controller.jump = true
    stage:step(5)
    assertPlaysAlike(stage, function(loaded) loaded.jumpHeld = false end)
  end)

  it("with its air jump used", function()
    local stage, controller = standing { airJumps = 1 }
    for _ = 1, 2 do
      controller.jump = true
      stage:step(5)
    end
    assertPlaysAlike(stage, jump)
  end)

  it("with a jump waiting for the ground", function()
    local stage, controller = standing { jumpBufferTime = 0.2 }
    for _, ticks in ipairs { 66, 1 } do
      controller.jump = true
      stage:step(ticks)
    end
    assertPlaysAlike(stage)
  end)

  it("in coyote time", function()
    local stage, controller = standing({ coyoteTime = 0.2, moveX = 1 }, { halfW = 1 })
    repeat
      stage:step()
    until controller.airTime > 0.05
    assertPlaysAlike(stage, jump)
  end)

  it("on a moving platform, and in a jump from it", function()
    for _, jumps in ipairs { false, true } do
      local stage, controller, _, platform = standing({}, { bodyType = "kinematic" })
      stage:body(platform).vx, stage:body(platform).vy = 4, -3
      stage:step(5)
      controller.jump = jumps
      stage:step(5)
      assertPlaysAlike(stage)
    end
  end)

  it("on a platform that an Animator moves", function()
    local stage, _, _, platform = standing({}, { bodyType = "kinematic" })
    local keys = { { time = 0, value = 0 }, { time = 10, value = 30 } }
    platform:add("Animator", { tracks = { { field = "Transform.x", keys = keys } } })
    stage:step(5)
    assertPlaysAlike(stage)
  end)

  it("skidding from a knock", function()
    local stage, _, hero = standing { mass = 50 }
    hero:applyImpulse(400, 0)
    stage:step(5)
    assertPlaysAlike(stage)
  end)

  it("pressing down a raft", function()
    local stage = standing(
      { mass = 50 },
      { bodyType = "dynamic", mass = 10, gravityScale = 0, linearDamping = 20 }
    )
    assertPlaysAlike(stage, nil, 0.01)
  end)

  it("though a script cannot write what is saved", function()
    local _, controller = standing {}
    scratch.fails(function() controller.velX = 1 end, "read-only")
  end)
end, { "wide" })
