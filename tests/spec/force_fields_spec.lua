local Stage = require "tests.spec.support.stage"
local sqrt, pi = math.sqrt, math.pi

local function addField(stage, field, fields)
  local all = { halfW = 50, halfH = 50, halfD = 50, isSensor = true }
  for name, value in pairs(fields or {}) do
    all[name] = value
  end
  local entity = all.bodyType and stage:box(all) or stage:wall(all)
  return entity, entity:add("ForceField" .. stage.dimensions .. "D", field)
end

local function distance(entity) return sqrt(entity.Transform.x ^ 2 + entity.Transform.y ^ 2) end

Stage.each(describe, function(newStage, dimensions)
  describe("a force field", function()
    it("accelerates each body in it once, whatever its mass, from the first tick", function()
      local stage = newStage()
      addField(stage, { strength = 3, directionX = 7 })
      local light, heavy, outside =
        stage:ball { mass = 0.01 }, stage:box { y = 5, mass = 900 }, stage:ball { x = 60 }
      stage:wall { parent = heavy, x = 1 }
      stage:step(60)
      assert.near(3, stage:body(light).vx, 1e-3)
      assert.near(3, stage:body(heavy).vx, 1e-3)
      assert.near(-10, stage:body(heavy).vy, 1e-3)
      assert.equal(0, stage:body(outside).vx)
    end)

    it("turns and mirrors with its entity, and adds to others", function()
      local stage = newStage { gravityY = 0 }
      addField(stage, { strength = 3, directionX = 1 }, { rz = pi / 2 })
      addField(stage, { strength = 2, directionX = 1 }, { sx = -1 })
      local ball = stage:ball()
      stage:step(60)
      assert.near(-2, stage:body(ball).vx, 1e-3)
      assert.near(3, stage:body(ball).vy, 1e-3)
    end)

    it("holds a moon in its orbit for a minute, at Kepler's period", function()
      local stage = newStage()
      addField(
        stage,
        { mode = "radial", strength = 12, falloff = 2, falloffFrom = 2, replacesGravity = true }
      )
      local moon, angle, last = stage:ball { x = 3, vy = 4 }, 0, 0
      for _ = 1, 3600 do
        stage:step()
        assert.near(3, distance(moon), 0.06)
        local now = math.atan2(moon.Transform.y, moon.Transform.x)
        angle, last = angle + (now - last) % (2 * pi), now
      end
      assert.near(60 * 4 / 3, angle, 0.4)
    end)

    it("as a vortex drives a body round its axis", function()
      local stage = newStage { gravityY = 0 }
      addField(
        stage,
        { mode = "vortex", strength = 6, falloff = 1, directionZ = dimensions == 3 and 1 or nil }
      )
      local ball = stage:ball { x = 4, z = 9 }
      stage:step()
      assert.near(6 / 4 / 60, stage:body(ball).vy, 1e-6)
      assert.near(0, stage:body(ball).vx, 1e-6)
    end)

    it("lets bodies sleep on a planet, float in its sea, and rest at a centre", function()
      local stage = newStage()
      addField(stage, { mode = "radial", replacesGravity = true })
      stage:wall { shape = stage.round, radius = 5 }
      stage:wall({ shape = stage.round, radius = 8, isSensor = true }):add("Fluid" .. dimensions .. "D")
      local crate, buoy = stage:box { x = 6, density = 3 }, stage:ball { y = -9, density = 0.5 }
      addField(stage, { mode = "radial", replacesGravity = true }, { x = 200 })
      local held = stage:ball { x = 203, linearDamping = 3 }
      stage:step(600)
      stage:settle(crate, buoy, held)
      assert.near(5.5, crate.Transform.x, 0.01)
      assert.near(-8, buoy.Transform.y, 0.02)
      assert.near(200, held.Transform.x, 0.001)
    end)

    it("wakes a sleeper when it appears, arrives or is turned up, but not on an ignored layer", function()
      local layers = { layers = { "Default", "Air" }, ignore = { { "Air", "Default" } } }
      local changes = {
        function(stage) addField(stage, { directionY = 1 }) end,
        function(_, far) far.Transform.x = 0 end,
        function(_, _, off) off.strength = 20 end,
        function(stage) stage.world:setLayersCollide("Air", "Default", true) end,
      }
      for _, change in ipairs(changes) do
        local stage = newStage(nil, layers)
        stage:floor()
        local far = addField(stage, { directionY = 1 }, { x = 200, bodyType = "kinematic" })
        local _, off = addField(stage, { directionY = 1, strength = 0 })
        addField(stage, { directionY = 1 }, { physicsLayer = "Air" })
        local box = stage:box { y = 0.5 }
        stage:settle(box)
        change(stage, far, off)
        stage:step(60)
        assert.near(10, stage:body(box).vy, 0.4)
      end
    end)

    it("warns once if it has no sensor", function()
      local stage, warnings = newStage(), {}
      stage.world:_divertWarnings(function(message) table.insert(warnings, message) end)
      addField(stage, {}, { isSensor = false })
      stage:step(5)
      assert.equal(1, #warnings)
      assert.matches("ForceField%dD needs a Collider%dD of its own with isSensor", warnings[1])
    end)
  end)

  describe("an explosion", function()
    local function explode(stage, at, ...) return stage:query("explode", at, ...) end

    it("throws bodies outward, less with distance, whatever their mass, and lists them", function()
      local stage = newStage { gravityY = 0 }
      local far, near = stage:ball { x = -3.3, y = 4.4, mass = 500 }, stage:box { x = 2.5 }
      stage:wall { parent = near, x = 1 }
      local outside = stage:ball { y = -10.6 }
      stage:step(60)
      local hits = explode(stage, { 0, 0, 0 }, 10, 20)
      assert.same({ 2, near, far }, { #hits, hits[1].entity, hits[2].entity })
      assert.near(5, hits[2].distance, 1e-6)
      stage:step()
      assert.near(16, stage:body(near).vx, 1e-4)
      assert.near(-6, stage:body(far).vx, 1e-4)
      assert.near(8, stage:body(far).vy, 1e-4)
      assert.is_true(stage:body(outside).isSleeping)
    end)

    it(
      "is stopped by a wall, though it goes off on it or just in it, but reaches what shows past one",
      function()
        for _, x in ipairs { 0, 1.9, 1.93 } do
          local stage = newStage()
          stage:floor()
          stage:wall { x = 2, y = 1, halfW = 0.1, halfH = 1, halfD = 9 }
          local open, hidden = stage:box { x = -2, y = 0.5 }, stage:box { x = 2.6, y = 0.5 }
          stage:settle(open, hidden)
          local hits = explode(stage, { x, x == 0 and 0 or 0.5, 0 }, 10, 20)
          assert.same({ 1, open }, { #hits, hits[1].entity })
          assert.equal(0, stage:body(hidden).vx)
          assert.equal(2, #explode(stage, { x, 0.5, 0 }, 10, 20, { throughWalls = true }))
        end
        local stage = newStage()
        stage:wall { x = 2, halfW = 0.1, halfH = 1 }
        local pole = stage:box { x = 3, halfW = 0.1, halfH = 3 }
        explode(stage, { 0, 0, 0 }, 10, 20)
        assert.is_true(stage:body(pole).vx > 5)
      end
    )

    it("throws a character that has a mass, and lists one that has none", function()
      local stage = newStage()
      stage:floor()
      local light, firm =
        stage:character("capsule", { x = 2.3, mass = 70 }), stage:character("capsule", { x = -3 })
      stage:step(10)
      assert.equal(2, #explode(stage, { 0, 0.92, 0 }, 10, 10))
      stage:step(120)
      assert.near(2.3 + 8 ^ 2 / (2 * 10), light.Transform.x, 0.15)
      assert.near(-3, firm.Transform.x, 1e-6)
    end)

    it("takes layers and exclude, throws what it is inside of, and refuses nonsense", function()
      local stage = newStage(nil, { layers = { "Default", "Loose" } })
      local bomb, loose = stage:ball(), stage:ball { x = 3, physicsLayer = "Loose" }
      assert.equal(loose, explode(stage, { 0, 0, 0 }, 9, 1, { layers = "Loose" })[1].entity)
      assert.equal(loose, explode(stage, { 0, 0, 0 }, 9, 1, { exclude = bomb })[1].entity)
      explode(stage, { 0, 0, 0 }, 9, 4)
      assert.near(4, stage:body(bomb).vy, 1e-9)
      assert.error_matches(
        function() explode(stage, { 0, 0, 0 }, -1, 4) end,
        "explode%dD: the radius must be from 0"
      )
      assert.error_matches(function() explode(stage, { 0, 0, 0 }, 1, 0 / 0) end, "the speed from")
      assert.error_matches(function() explode(stage, { 0, 0, 0 }, 1, 1, { walls = true }) end, "walls")
    end)
  end)
end)
