local Sandbox = require "tests.spec.support.sandbox"
local hues = require "tests.spec.support.hues"

local BLACK, RED, GREEN = "#000000", "#ff0000", "#00ff00"
local U = { -60, -50, -30, -50, -30, 20, 30, 20, 30, -50, 60, -50, 60, 50, -60, 50 }
-- A square that faces up, and a wedge whose top is on the left.
local SHEET = "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3\nf 1 3 4\n"
local WEDGE = "v -1 -1 0\nv 1 -1 0\nv -1 1 0\nf 1 2 3\n"

local reddish, greenish = hues.reddish, hues.greenish

describe("the player's shapes", function()
  local box

  before_each(function() box = Sandbox.new() end)
  after_each(function() box:remove() end)

  local function draw(entities)
    box:game(entities, { window = { width = 320, height = 200, background = BLACK } })
    assert.same({ status = 0, stdout = "", stderr = "" }, box:run(". --screenshot shot.png --ticks 0"))
    return box:picture("shot.png")
  end

  describe("in 2D", function()
    local function flat(collider, transform, color)
      transform = transform or {}
      transform.x, transform.y = 160, 100
      return draw { { Transform = transform, Collider2D = collider, Renderable2D = { color = color or RED } } }
    end

    local function assertCovers(picture, edges, area)
      local found = picture:find(function(r) return r > 86 end)
      for i, edge in ipairs { found.left, found.top, found.right, found.bottom } do
        assert.near(edges[i], edge, 1)
      end
      assert.near(area, found.count, area * 0.02)
    end

    it("include a capsule", function()
      local picture = flat({ shape = "capsule", radius = 30, halfH = 40 }, { rz = math.pi / 2 })
      assertCovers(picture, { 90, 70, 230, 130 }, 60 * 80 + math.pi * 30 ^ 2)
    end)

    it("include a polygon, scaled and mirrored", function()
      local picture = flat({ shape = "polygon", points = { 0, 0, 50, 0, 50, 30, 0, 60 } }, { sx = -2 })
      assertCovers(picture, { 60, 100, 160, 160 }, 100 * 45)
      assert.same({ RED, BLACK }, { picture:color(150, 145), picture:color(70, 145) })
    end)

    it("keep the hollow of a concave shape, which a polygon fills", function()
      assertCovers(flat { shape = "concave", points = U }, { 100, 50, 220, 150 }, 120 * 100 - 60 * 70)
      assertCovers(flat { shape = "polygon", points = U }, { 100, 50, 220, 150 }, 120 * 100)
    end)

    it("show no seam between the pieces of a concave shape that can be seen through", function()
      local picture = flat({ shape = "concave", points = U }, nil, "#ff000080")
      for x = 104, 216 do
        for y = 124, 146 do
          assert.equal("#800000", picture:color(x, y))
        end
      end
    end)

    it("include a polyline, which is left open", function()
      local picture = flat { shape = "polyline", points = U }
      assert.same({ RED, RED }, { picture:color(160, 120), picture:color(160, 150) })
      assert.same({ BLACK, BLACK }, { picture:color(160, 135), picture:color(100, 100) })
    end)
  end)

  describe("in 3D", function()
    local function solid(collider, transform)
      return { Transform = transform, Collider3D = collider, Renderable3D = { color = GREEN } }
    end

    -- Compares the picture with the collider itself: a point that a ray finds on it must be drawn, and there
    -- must be nothing drawn far from all such points.
    local function assertDrawnAsSimulated(entity)
      box:write(
        "probe.lua",
        [[return { draw = function(self, g)
          for axis = 1, 3 do for side = -1, 1, 2 do for u = -2, 2, 1 / 32 do for v = -2, 2, 1 / 32 do
            local from, along = { u + 0.001, u + 0.001, u + 0.001 }, { 0, 0, 0 }
            from[axis], from[axis % 3 + 1], along[axis] = -9 * side, v + 0.002, side
            local hit = self.world:raycast3D(from[1], from[2], from[3], unpack(along))
            if hit then print(g:project(hit.x, hit.y, hit.z)) end
          end end end end
        end }]]
      )
      local window = { width = 160, height = 100, background = BLACK }
      box:game({ entity, { Script = { path = "probe.lua" } } }, { window = window })
      local result = box:run(". --screenshot shot.png")
      assert.same({ 0, "" }, { result.status, result.stderr })
      local picture, nearHit = box:picture("shot.png"), {}
      for x, y in result.stdout:gmatch("(%S+)\t(%S+)") do
        x, y = math.floor(tonumber(x)), math.floor(tonumber(y))
        local drawn = false
        for i = 0, 24 do
          local column, row = x + i % 5 - 2, y + math.floor(i / 5) - 2
          nearHit[row * 160 + column] = true
          drawn = drawn or (select(2, picture:rgb(column, row)) or 0) > 0
        end
        assert(drawn, ("nothing is drawn at %d, %d"):format(x, y))
      end
      local count = 0
      for pixel = 0, 160 * 100 - 1 do
        if greenish(picture:rgb(pixel % 160, pixel / 160)) then
          assert(nearHit[pixel], ("no collider is at %d, %d"):format(pixel % 160, pixel / 160))
          count = count + 1
        end
      end
      assert.is_true(count > 500)
    end

    local TETRAHEDRON = { -1, -1, -1, 1, -1, 0, 0, 1, 0, -1, -1, 1 }
    local HILL = { { 0, 0.2, 1 }, { 0, 0.8, 0.3 }, { -0.5, 0, 0 } }
    for _, case in ipairs {
      { { shape = "capsule", radius = 0.5, halfHeight = 0.9 }, { rz = 0.7 } },
      { { shape = "cylinder", radius = 0.5, halfHeight = 0.6 }, { rx = 0.7, sy = 2 } },
      { { shape = "cone", radius = 0.9, halfHeight = 1.2 }, { rz = 0.3 } },
      { { shape = "cone", radius = 0.9, halfHeight = 1.2 }, { sy = -1 }, " upside down" },
      { { shape = "convex", points = TETRAHEDRON }, { sx = -1.5 } },
      { { shape = "trimesh", mesh = "wedge.obj" }, { sx = -1.5 } },
      { { shape = "trimesh", mesh = "sheet.obj" }, { rx = math.pi, sx = 1.5 }, " from behind" },
      { { shape = "heightfield", halfW = 1.5, halfD = 1, heights = HILL } },
    } do
      it(("show a %s%s where rays find it"):format(case[1].shape, case[3] or ""), function()
        box:write("sheet.obj", SHEET)
        box:write("wedge.obj", WEDGE)
        assertDrawnAsSimulated(solid(case[1], case[2]))
      end)
    end

    it("include a plane, with a grid, which fills the view and leaves the camera alone", function()
      local ball = { Transform = { y = 0.5 }, Renderable3D = { shape = "sphere", color = RED } }
      local alone, picture = draw { ball }, draw { solid({ shape = "plane" }, { x = 5000 }), ball }
      assert.near(alone:find(reddish).left, picture:find(reddish).left, 1)
      assert.near(alone:find(reddish).top, picture:find(reddish).top, 1)
      assert.equal(0, picture:find(function(r, g) return r + g < 60 end).count)
      local _, ground = picture:rgb(0, 199)
      local lines = picture:find(function(r, g) return r < 30 and g < ground - 10 end)
      assert.is_true(lines.count > 300 and lines.count < 320 * 200 / 5)
    end)

    it("draw a Renderable's mesh in place of its shape, scaled, and lit alike when mirrored", function()
      box:write("wedge.obj", WEDGE)
      local function wedge(sx)
        local entity = solid({ shape = "sphere" }, { sx = sx })
        entity.Renderable3D.mesh = "wedge.obj"
        local picture = draw { entity }
        local found = picture:find(greenish)
        local function at(fraction) return picture:color(found.left + found.width * fraction, found.y - 10) end
        return at(0.1), at(0.9), found
      end
      local left, right, plain = wedge(1)
      local mirroredLeft, mirroredRight, wide = wedge(-2)
      assert.same({ BLACK, BLACK }, { right, mirroredLeft })
      assert.near(tonumber(left:sub(4, 5), 16), tonumber(mirroredRight:sub(4, 5), 16), 3)
      assert.is_true(wide.width / wide.height > 1.5 * plain.width / plain.height)
    end)

    it("share a model between equal shapes, and free those that go undrawn", function()
      box:write(
        "count.lua",
        [[local world = require("tumble").world()
        local player = assert(require("tumble.player.window").open(world, true))
        local function count(frames)
          for _ = 1, frames do player:drawWorld(world, 1) end
          io.write(player:modelCount(), " ")
        end
        local function capsule(radius)
          return world:spawn { Collider3D = { shape = "capsule", radius = radius }, Renderable3D = {} }
        end
        local odd = capsule(0.2)
        capsule(0.3) capsule(0.3)
        count(1)
        odd.Collider3D.radius = 0.4
        count(1)
        odd:destroy()
        count(70)
        player:close()]]
      )
      assert.same({ status = 0, stdout = "2 3 1 ", stderr = "" }, box:shell('"$TUMBLE" lua count.lua'))
    end)
  end)
end)
