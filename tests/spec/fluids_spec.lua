local Stage = require "tests.spec.support.stage"
local abs, sqrt, pi = math.abs, math.sqrt, math.pi

-- Its surface is at y = 0.
local function pool(stage, fluid, fields)
  local all = { y = -20, halfW = 40, halfH = 20, halfD = 40, isSensor = true }
  for name, value in pairs(fields or {}) do
    all[name] = value
  end
  local entity = all.bodyType and stage:box(all) or stage:wall(all)
  return entity, entity:add("Fluid" .. stage.dimensions .. "D", fluid or {})
end

local function calm(stage, ...)
  stage:step(900)
  stage:settle(...)
end

-- The height of a shape's origin when `share` of it is under, from the size of its slice at each height.
local function heightFor(slice, share)
  local total, step = 0, 1e-4
  for y = -3 + step / 2, 3, step do
    total = total + slice(y)
  end
  local under = 0
  for y = -3 + step / 2, 3, step do
    under = under + slice(y)
    if under >= share * total then return -y end
  end
end

local function chord(y) return sqrt(math.max(0.25 - y * y, 0)) end
local function within(half, y, size) return abs(y) < half and size or 0 end
local function disc(y) return chord(y) ^ 2 end

-- Each has a radius of 0.5. Those that would roll over are held at their angle.
local SHAPES = {
  [2] = {
    box = { { halfW = 2 }, function(y) return within(0.5, y, 1) end },
    circle = { { shape = "circle" }, chord },
    capsule = {
      { shape = "capsule", halfH = 1, rz = pi / 2 },
      function(y) return within(0.5, y, 1 + chord(y)) end,
    },
    polygon = {
      { shape = "polygon", points = { { 0, -1 }, { 1, 1 }, { -1, 1 } }, fixedRotation = true },
      function(y) return within(1, y, y + 1) end,
    },
    concave = {
      {
        shape = "concave",
        points = { { -2, 0 }, { 2, 0 }, { 2, 1 }, { 1, 1 }, { 1, 0.2 }, { -1, 0.2 }, { -1, 1 }, { -2, 1 } },
      },
      function(y) return within(0.5, y - 0.5, y < 0.2 and 4 or 2) end,
    },
    polyline = {
      { shape = "polyline", points = { { -1, 0 }, { 1, 0 } } },
      function(y) return within(0.005, y, 1) end,
    },
  },
  [3] = {
    box = { { halfW = 2, halfD = 2 }, function(y) return within(0.5, y, 1) end },
    sphere = { { shape = "sphere" }, disc },
    capsule = {
      { shape = "capsule", halfHeight = 1, rz = pi / 2 },
      function(y) return pi * disc(y) + 4 * chord(y) end,
    },
    ["upright capsule"] = {
      { shape = "capsule", halfHeight = 0.2, fixedRotation = true },
      function(y) return disc(math.max(abs(y) - 0.2, 0)) end,
    },
    log = { { shape = "cylinder", halfHeight = 2, rx = pi / 2 }, chord },
    drum = { { shape = "cylinder", halfHeight = 0.1 }, function(y) return within(0.1, y, 1) end },
    cone = { { shape = "cone", fixedRotation = true }, function(y) return within(0.5, y, (0.5 - y) ^ 2) end },
    ["mirrored cone"] = {
      { shape = "cone", sy = -1, fixedRotation = true },
      function(y) return within(0.5, y, (0.5 + y) ^ 2) end,
    },
    convex = {
      {
        shape = "convex",
        points = { { 0, -1, 0 }, { 1, 1, 0 }, { -1, 1, 1 }, { -1, 1, -1 } },
        fixedRotation = true,
      },
      function(y) return within(1, y, (y + 1) ^ 2) end,
    },
  },
}

Stage.each(describe, function(newStage, dimensions)
  for name, case in require("tumble").sortedPairs(SHAPES[dimensions]) do
    it(("a %s floats at Archimedes' depth, and sleeps"):format(name), function()
      for _, share in ipairs { 0.1, 0.45, 0.8 } do
        local stage, fields =
          newStage(), require("pl.tablex").merge(case[1], { y = 1, density = 3 * share }, true)
        pool(stage, { density = 3 })
        local float = stage:box(fields)
        calm(stage, float)
        assert.near(heightFor(case[2], share), float.Transform.y, 0.0025)
        assert.near(0, float.Transform.x, 0.01)
      end
    end)
  end

  it(
    "the lift and its place are those of the points that are under, at any angle, at a pool's edge",
    function()
      for name, case in require("tumble").sortedPairs(SHAPES[dimensions]) do
        local stage = newStage(nil, { seed = #name })
        local world, fields = stage.world, require("pl.tablex").copy(case[1])
        fields.fixedRotation, fields.mass, fields.y, fields.rz = nil, 1e4, 0.1, 6 * world:random()
        fields.rx = dimensions == 3 and 6 * world:random() or nil
        local body = name ~= "polyline" and stage:box(fields)
        local cell, volume, moment = dimensions == 2 and 0.02 or 0.06, 0, 0
        for x = -2.4 + cell / 2, body and 0.3 or -9, cell do
          for y = -2.4 + cell / 2, 0, cell do
            for z = dimensions == 2 and 0 or -2.9, dimensions == 2 and 0 or 2.9, cell do
              if stage:query("pointQuery", { x, y, z }) then
                volume, moment = volume + cell ^ dimensions, moment + x * cell ^ dimensions
              end
            end
          end
        end
        if body then
          -- A twin in the dry is given the same lift by hand.
          fields.x = 100
          local twin = stage:box(fields)
          if dimensions == 2 then
            twin:applyForceAt(0, 10 * volume, 100 + moment / volume, 0)
          else
            twin:applyForceAt(0, 10 * volume, 0, 100 + moment / volume, 0, 0)
          end
          pool(stage, { drag = 0 }, { x = -39.7 })
          stage:step()
          local wet, dry = stage:body(body), stage:body(twin)
          assert.near(1, (wet.vy + 10 / 60) / (dry.vy + 10 / 60), 0.04, name)
          if dimensions == 2 then assert.near(dry.angularVel, wet.angularVel, 1e-6, name) end
        end
      end
    end
  )

  it("a float with no drag bobs at the closed form's period, and gains no height", function()
    local stage, top, crossings, last = newStage(), 0, 0, 0.1
    pool(stage, { drag = 0 })
    local raft = stage:box { y = 0.1, halfW = 3, halfD = 3, density = 0.5 }
    for _ = 1, 1800 do
      stage:step()
      local y = raft.Transform.y
      top, crossings, last = math.max(top, y), crossings + (y * last < 0 and 1 or 0), y
    end
    assert.near(30 * sqrt(10 / 0.5) / pi, crossings, 1)
    assert.near(0.1, top, 0.003)
  end)

  it("a body sinks at its terminal speed, at any drag", function()
    for _, drag in ipairs { 5, 100, 1e4, 1e6 } do
      local stage = newStage()
      pool(stage, { drag = drag })
      local stone = stage:box { y = -2, density = 3, vx = 30, spin = 20 }
      stage:step(300)
      local body = stage:body(stone)
      assert.near(-10 * (3 - 1) / drag, body.vy, math.max(0.2 / drag, 1e-4))
      assert.near(0, abs(body.vx) + abs(body[stage.spin]), 0.02)
    end
  end)

  it("a body a thousand times lighter than the fluid comes to rest on it", function()
    for _, fields in ipairs { { halfH = 0.02 }, { shape = "capsule", radius = 0.05 }, { rz = 0.3 } } do
      for _, tickRate in ipairs { 20, 60 } do
        local stage, top = newStage(nil, { tickRate = tickRate }), 0
        pool(stage, { density = 1000 })
        fields.y = 2
        local foam = stage:box(fields)
        for _ = 1, 15 * tickRate do
          stage:step()
          top = math.max(top, foam.Transform.y)
        end
        assert.is_true(top <= 2)
        assert.is_true(stage:body(foam).isSleeping)
        assert.is_true(foam.Transform.y > 0)
      end
    end
  end)

  it("a plank turns flat, and a boat with a keel rights itself", function()
    local stage = newStage()
    pool(stage)
    local plank = stage:box { x = -9, rz = 1.4, halfW = 1.5, halfH = 0.1, density = 0.5 }
    local boat = stage:box { rz = 2.8, halfW = 0.6, halfH = 0.4, halfD = 2, density = 0.2 }
    stage:wall { parent = boat, y = -1, halfW = 0.1, halfH = 0.1, halfD = 2, density = 8 }
    calm(stage, plank, boat)
    assert.near(0, math.sin(plank.Transform.rz), 0.005)
    assert.near(1, math.cos(boat.Transform.rz), 0.001)
  end)

  it("a light raft sinks by the weight of its cargo, and rises when that goes", function()
    local stage = newStage()
    pool(stage)
    local area = dimensions == 2 and 6 or 36
    local raft = stage:box { y = 0.5, halfW = 3, halfD = 3, density = 0.02 }
    local cargo = stage:box { y = 1.2, halfW = 2, halfH = 0.2, halfD = 2, mass = 0.3 * area }
    calm(stage, raft, cargo)
    assert.near(0.5 - 0.32, raft.Transform.y, 0.01)
    cargo:destroy()
    calm(stage, raft)
    assert.near(0.48, raft.Transform.y, 0.001)
  end)

  it("a current carries a float, however slow it is", function()
    for _, flow in ipairs { 2, 0.001 } do
      local stage = newStage()
      pool(stage, { flowX = flow })
      local ball = stage:ball { density = 0.5 }
      stage:step(600)
      assert.near(1, stage:body(ball).vx / flow, 0.01)
    end
  end)

  it("sensors side by side or overlapping are one fluid, and oil lies on water", function()
    local stage = newStage()
    for x = -2, 2 do
      pool(stage, {}, { x = x, halfW = x == 1 and 1.2 or 0.5 })
    end
    pool(stage, {}, { x = 20, halfW = 5 })
    pool(stage, { density = 0.5 }, { x = 20, y = -10, halfW = 5 })
    local raft = stage:box { x = 0.2, halfW = 2, halfD = 2, density = 0.25 }
    local between = stage:box { x = 20, halfW = 2, halfD = 2, density = 0.6 }
    calm(stage, raft, between)
    assert.near(0.25, raft.Transform.y, 0.001)
    assert.near(0.3, between.Transform.y, 0.001)
  end)

  it("a sensor of any shape with an inside holds a fluid", function()
    local shapes = {
      { shape = dimensions == 2 and "circle" or "sphere", y = -9, radius = 9 },
      { shape = "capsule", y = -9, radius = 9, halfHeight = 9, rz = pi / 2 },
    }
    if dimensions == 2 then
      shapes[3] =
        { shape = "concave", y = 0, points = { { -9, 0 }, { 9, 0 }, { 9, -9 }, { 0, -4 }, { -9, -9 } } }
    else
      shapes[3], shapes[4] =
        { shape = "plane", y = 0 }, { shape = "cylinder", y = -9, radius = 9, halfHeight = 9 }
      shapes[5] = { shape = "cone", y = -9, radius = 9, halfHeight = 9, sy = -1 }
      shapes[6] =
        { shape = "convex", y = 0, points = { { 0, -9, 0 }, { 9, 0, 0 }, { -9, 0, 9 }, { -9, 0, -9 } } }
    end
    for _, shape in ipairs(shapes) do
      local stage = newStage()
      pool(stage, {}, shape)
      local float = stage:box { halfH = 0.2, density = 0.25, fixedRotation = true }
      calm(stage, float)
      assert.near(0.1, float.Transform.y, 0.002)
    end
  end)

  it("a sleeping float wakes when the fluid changes, moves or goes", function()
    local stage = newStage()
    local water, fluid = pool(stage, {}, { bodyType = "kinematic" })
    local raft = stage:box { halfW = 2, halfD = 2, density = 0.25 }
    calm(stage, raft)
    fluid.density = 0.5
    calm(stage, raft)
    assert.near(0, raft.Transform.y, 0.001)
    water.Transform.y = -23
    calm(stage, raft)
    assert.near(-3, raft.Transform.y, 0.001)
    water:remove("Fluid" .. dimensions .. "D")
    stage:step(60)
    assert.near(-10, stage:body(raft).vy, 0.2)
  end)

  it("a sleeping float that is touched gently does not drop for a tick", function()
    local stage = newStage()
    pool(stage)
    local raft = stage:box { halfW = 2, halfD = 2, density = 0.5 }
    calm(stage, raft)
    stage:ball { y = 1.01, mass = 1e-4 }
    stage:step()
    assert.is_false(stage:body(raft).isSleeping)
    assert.near(0, stage:body(raft).vy, 0.005)
  end)
end)
