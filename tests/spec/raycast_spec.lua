local Stage = require "tests.spec.support.stage"
local scratch = require "tests.spec.support.scratch"

local function idsOf(hits)
  local ids = {}
  for i, hit in ipairs(hits) do
    ids[i] = hit.entity.id
  end
  return ids
end

Stage.each(describe, function(newStage, dimensions)
  it("a ray gives the nearest hit, with its point, normal and distance", function()
    local stage = newStage()
    stage:wall { x = 9 }
    local ball = stage:ball { x = 5, y = 0.3 }
    local hit = stage:query("raycast", { 0, 0 }, { 20, 0 })
    assert.equal(ball, hit.entity)
    for name, expected in pairs { x = 4.6, y = 0, nx = -0.8, ny = -0.6, distance = 4.6 } do
      assert.near(expected, hit[name], 1e-9)
    end
    assert.is_nil(stage:query("raycast", { 0, 0 }, { -1, 0 }))
    assert.is_nil(stage:query("raycast", { 0, 0 }, { 1, 0 }, { maxDistance = 4.5 }))
  end)

  it("lengths are in world units", function()
    local stage = newStage { [dimensions == 2 and "pixelsPerMeter" or "unitsPerMeter"] = 100 }
    stage:wall { x = 300, halfW = 50 }
    assert.near(250, stage:query("raycast", { 0, 0 }, { 1, 0 }, { maxDistance = 251 }).distance, 1e-9)
  end)

  it("it sees a spawn, a move and a destruction at once", function()
    local stage = newStage()
    local lift = stage:box { x = 5, bodyType = "kinematic" }
    assert.equal(lift, stage:query("raycast", { 0, 0 }, { 1, 0 }).entity)
    stage:step(2)
    lift.Transform.x = 8
    assert.near(7.5, stage:query("raycast", { 0, 0 }, { 1, 0 }).distance, 1e-9)
    lift:destroy()
    assert.is_nil(stage:query("raycast", { 0, 0 }, { 1, 0 }))
  end)

  it("a ray from inside hits at its origin, or on its way out if it is not solid", function()
    for _, shape in ipairs { "box", "ball" } do
      local stage = newStage()
      stage[shape](stage)
      local hit = stage:query("raycast", { 0.1, 0 }, { 1, 0 })
      assert.same({ 0, 0.1, 0, -1 }, { hit.distance, hit.x, hit.y, hit.nx })
      hit = stage:query("raycast", { 0.1, 0 }, { 1, 0 }, { solid = false })
      assert.near(0.4, hit.distance, 1e-9)
      assert.near(-1, hit.nx, 1e-9)
    end
  end)

  it("options filter the hits, which come nearest first", function()
    local stage = newStage(nil, { layers = { "Default", "Glass" } })
    stage:wall { id = "far", x = 8 }
    local near = stage:box { id = "near", x = 2 }
    stage:wall { id = "arm", parent = near, x = 1.5 }
    stage:wall { id = "zone", x = 5, isSensor = true }
    local glass = stage:wall { id = "glass", x = 8, physicsLayer = "Glass" }
    local function all(options) return idsOf(stage:query("raycastAll", { 0, 0 }, { 1, 0 }, options)) end
    assert.same({ "near", "arm", "far", "glass" }, all())
    assert.same({ "near", "arm", "zone" }, all { sensors = true, maxDistance = 6 })
    assert.same({ "far", "glass" }, all { exclude = near })
    assert.same({ "far" }, all { exclude = { near, glass } })
    assert.same({ "glass" }, all { layers = { "Glass" } })
    assert.equal("far", stage:query("raycast", { 0, 0 }, { 1, 0 }, { exclude = near }).entity.id)
  end)

  it("a bad query is an error that says how to mend it", function()
    local stage = newStage()
    scratch.fails(function() stage:query("raycast", { 0, 0 }, { 0, 0 }) end, "direction")
    scratch.fails(function() stage:query("raycast", { 0 / 0, 0 }, { 1, 0 }) end, "origin")
    scratch.fails(
      function() stage:query("raycast", { 0, 0 }, { 1, 0 }, { maxdistance = 1 }) end,
      '"maxDistance"'
    )
    scratch.fails(
      function() stage:query("raycast", { 0, 0 }, { 1, 0 }, { layers = "Defualt" }) end,
      '"Default"'
    )
    scratch.fails(function() stage:query("raycast", { 0, 0 }) end, "direction must be")
  end)
end, { "wide" })
