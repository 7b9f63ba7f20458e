-- Rays and casts find on a floor of many shapes what they find on one slab.
local Stage = require "tests.spec.support.stage"

-- Each has its top at y = 0, from -4 to 4.
local function floors(dimensions)
  local function tiles(stage, parent, fields)
    for x = -3.5, 3.5 do
      for z = dimensions == 3 and -3.5 or 0, dimensions == 3 and 3.5 or 0 do
        stage:wall {
          x = x,
          y = -0.5,
          z = z,
          parent = parent,
          shape = fields and fields.shape,
          points = fields and fields.points,
        }
      end
    end
  end
  local corners = {}
  for i = 0, 2 ^ dimensions - 1 do
    for axis = 0, dimensions - 1 do
      corners[#corners + 1] = math.floor(i / 2 ^ axis) % 2 - 0.5
    end
  end
  local kinds = {
    { "boxes", function(stage, root) tiles(stage, root) end, true },
    {
      "hulls",
      function(stage, root)
        tiles(stage, root, { shape = dimensions == 2 and "polygon" or "convex", points = corners })
      end,
      true,
    },
    {
      "a body's boxes",
      function(stage, root) tiles(stage, stage.world:spawn({ [stage.RigidBody] = {} }, root)) end,
      true,
    },
  }
  local line, heights = {}, {}
  for x = -4, 4 do
    line[#line + 1], heights[#heights + 1] = { x, 0 }, { 0, 0, 0, 0, 0, 0, 0, 0, 0 }
  end
  local sheet = dimensions == 2 and { shape = "polyline", points = line }
    or { shape = "heightfield", heights = heights, halfW = 4, halfD = 4 }
  kinds[4] = {
    "a " .. sheet.shape,
    function(stage, root)
      sheet.parent = root
      stage:wall(sheet)
    end,
  }
  return kinds
end

Stage.each(describe, function(newStage, dimensions)
  for _, floor in ipairs(floors(dimensions)) do
    for _, turn in ipairs { 0, 0.4 } do
      describe(("on %s turned by %g,"):format(floor[1], turn), function()
        local stage
        local cos, sin = math.cos(turn), math.sin(turn)
        local function turned(x, y, z) return { x * cos - y * sin, x * sin + y * cos, z or 0 } end
        local function shapes()
          local box = { halfW = 0.3, halfH = 0.3, halfD = dimensions == 3 and 0.3 or nil, rz = turn }
          return { box, { shape = stage.round, radius = 0.3 } }
        end
        local function assertLands(hit, distance)
          assert.near(distance, hit.distance, 1e-5)
          assert.near(1, hit.ny * cos - hit.nx * sin, 1e-6)
        end

        before_each(function()
          stage = newStage()
          floor[2](stage, stage.world:spawn { Transform = { rz = turn } })
        end)

        it("a shape skims along until it meets a real step", function()
          local at = turned(3.5, 0.5)
          local step = stage:wall { x = at[1], y = at[2], rz = turn, halfD = 4 }
          for _, shape in ipairs(shapes()) do
            for _, z in ipairs { 0, 0.3, 0.5 } do
              for _, sunk in ipairs { 0, 0.002 } do
                local hit = stage:query(
                  "shapeCast",
                  shape,
                  turned(-3.5, 0.3 - sunk, z),
                  turned(1, 0),
                  { solid = sunk == 0 }
                )
                assert.equal(step, hit.entity)
                assert.near(6.2, hit.distance, 1e-5)
              end
            end
          end
        end)

        it("what lands on a seam gets the floor's normal", function()
          for _, way in ipairs { { 0, 0 }, { 1, 0 }, { -1, 0 }, { 3, 1 }, { -0.2, -2 } } do
            local x, z = way[1], dimensions == 3 and way[2] or 0
            local distance, down = math.sqrt(x ^ 2 + 1 + z ^ 2), turned(x, -1, z)
            for seam = -2, 2 do
              assertLands(stage:query("raycast", turned(seam - x, 1, -z), down), distance)
              for _, shape in ipairs(shapes()) do
                for _, aside in ipairs { -0.3, 0, 0.3 } do
                  assertLands(
                    stage:query("shapeCast", shape, turned(seam - x + aside, 1.3, aside - z), down),
                    distance
                  )
                end
              end
            end
          end
        end)

        it("a ray along the surface meets no seam", function()
          for _, hit in ipairs(stage:query("raycastAll", turned(-3.5, 0, 0.3), turned(1, 0))) do
            assert.is_true(hit.distance < 1e-6 or math.abs(hit.ny * cos - hit.nx * sin) > 0.99)
          end
        end)

        if not floor[3] then return end

        it(
          "from inside, a ray that is not solid leaves at the far end, and a shape passes through",
          function()
            local hit = stage:query("raycast", turned(-3.5, -0.5, 0.3), turned(1, 0), { solid = false })
            assert.near(7.5, hit.distance, 1e-6)
            assert.near(3.5 * cos + 0.5 * sin, (hit.entity:worldPosition()), 1e-9)
            assert.is_nil(
              stage:query("shapeCast", shapes()[2], turned(-3.5, -0.5, 0.5), turned(1, 0), { solid = false })
            )
          end
        )

        it(
          "raycastAll still lists each collider that it goes through",
          function() assert.equal(8, #stage:query("raycastAll", turned(-9, -0.1, 0.3), turned(1, 0))) end
        )
      end)
    end
  end

  it("a ray that runs in a sheet is stopped where that bends, either way", function()
    for side = -1, 1, 2 do
      local stage, row = newStage(), { 0, 0, 0, side }
      stage:wall(
        dimensions == 2 and { shape = "polyline", points = { -3, 0, -1, 0, 1, 0, 3, side } }
          or { shape = "heightfield", heights = { row, row }, halfW = 3, halfD = 3 }
      )
      for _, height in ipairs { 0, 1e-7 * side } do
        local hit = stage:query("raycast", { -2, height, 0.3 }, { 1, 0 })
        assert.is_true(hit.distance < 1e-6 or math.abs(hit.distance - 3) < 1e-5)
      end
    end
  end)

  it("nothing slips out through the corner of a room, and a shape that is left out hides nothing", function()
    local stage = newStage()
    local under = stage:wall { x = -0.5, y = -0.5 }
    local beyond = stage:wall { x = 0.5, y = -0.5 }
    stage:wall { x = 0.5, y = 0.5 }
    for _, solid in ipairs { true, false } do
      assert.near(
        math.sqrt(2),
        stage:query("raycast", { -1, 1 }, { 1, -1 }, { solid = solid }).distance,
        1e-6
      )
      local box = { halfW = 0.2, halfH = 0.2 }
      assert.near(
        0.8 * math.sqrt(2),
        stage:query("shapeCast", box, { -1, 1 }, { 1, -1 }, { solid = solid }).distance,
        1e-6
      )
    end
    assert.equal(
      beyond,
      stage:query("raycast", { -0.5, -0.5 }, { 1, 0 }, { exclude = under, solid = false }).entity
    )
  end)
end, { "wide" })
