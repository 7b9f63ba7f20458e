local scratch = require "tests.spec.support.scratch"
local tiled = require "tests.spec.support.tiled"

local properties = tiled.properties

local function solid(rows, extra, legend)
  extra = extra or {}
  extra.collides = true
  return tiled.load(tiled.map { tiled.tiles("ground", rows, { properties = properties(extra) }, legend) })
end

describe("the colliders of a tile layer", function()
  after_each(scratch.clean)

  it("merge, and take the layer's and the tiles' properties", function()
    local world = solid({ "1111..33", "1111..33", "11114444" }, { friction = 0.9, physicsLayer = "Ghost" })
    local found = {}
    for i, entity in ipairs(world:tagged("ground")) do
      local collider, x, y = entity.Collider2D, entity:worldPosition()
      found[i] =
        { x, y, collider.halfW, collider.halfH, collider.friction, collider.oneWay, entity:hasTag("ice") }
      assert.equal("Ghost", collider.physicsLayer)
    end
    assert.same({
      { 64, 48, 64, 48, 0.9, false, false },
      { 224, 4, 32, 4, 0.9, true, false },
      { 224, 36, 32, 4, 0.9, true, false },
      { 192, 80, 64, 16, 0, false, true },
    }, found)
  end)

  it("come only from shapes without `collides`, and not at all where it is false", function()
    local world = tiled.load(tiled.map {
      tiled.tiles("plain", { "1245" }),
      tiled.tiles("decor", { "1245" }, { properties = properties { collides = false } }),
    })
    assert.same({ 3, 0 }, { #world:tagged("plain"), #world:tagged("decor") })
  end)

  it("cover just what the tiles do, in every flip", function()
    local INSIDE = {
      function() return true end,
      function(u, v) return u + v > 32 end,
      function(_, v) return v < 8 end,
      function() return true end,
      function(u, v) return u > 24 or (u - 4) ^ 2 + (v - 4) ^ 2 < 16 end,
    }
    local layer, dice = tiled.tiles("ground", { "" }, { width = 20, height = 20 }), require("tumble").world()
    for i = 1, 400 do
      layer.data[i] = ({ 0, 1, 1, 1, 2, 3, 4, 5 })[dice:random(8)]
      if layer.data[i] > 0 then layer.data[i] = layer.data[i] + dice:random(0, 7) * tiled.DIAGONAL end
    end
    layer.properties, layer.offsetx = properties { collides = true }, 7
    local world = tiled.load(tiled.map { layer })
    for _ = 1, 4000 do
      local x, y = dice:random(0, 639) + 0.3, dice:random(0, 639) + 0.4
      local gid, u, v = layer.data[math.floor(y / 32) * 20 + math.floor(x / 32) + 1], x % 32, y % 32
      if bit.band(gid, tiled.FLIP_X) ~= 0 then u = 32 - u end
      if bit.band(gid, tiled.FLIP_Y) ~= 0 then v = 32 - v end
      if bit.band(gid, tiled.DIAGONAL) ~= 0 then
        u, v = v, u
      end
      local expected = gid > 0 and INSIDE[gid % 8](u, v)
      if expected ~= (world:pointQuery2D(x + 7, y) ~= nil) then error(("wrong at %g, %g"):format(x, y)) end
    end
  end)

  for _, shape in ipairs { "box", "circle" } do
    it(("let a %s slide over their seams"):format(shape), function()
      local world = solid({ ("1144"):rep(15), ("1."):rep(30) }, { friction = 0 })
      assert.is_true(#world:tagged("ground") > 20)
      local slider = world:spawn {
        Transform = { x = 20, y = -12 },
        RigidBody2D = { vx = 500 },
        Collider2D = { shape = shape, halfW = 12, halfH = 12, radius = 12, friction = 0 },
      }
      for _ = 1, 180 do
        world:step()
        assert.near(-12, slider.Transform.y, 0.2)
      end
      assert.near(1520, slider.Transform.x, 2)
    end)

    it(("let a %s slide down a slope of many tiles as down one"):format(shape), function()
      local rows = {}
      for i = 1, 20 do
        rows[i] = ("1"):rep(i - 1) .. "d" .. ("."):rep(20 - i)
      end
      local world = solid(rows, { friction = 0 }, { d = 2 + tiled.FLIP_X })
      local slider = world:spawn {
        Transform = { x = 30 + 10 * math.sqrt(0.5), y = 30 - 10 * math.sqrt(0.5), rz = math.pi / 4 },
        RigidBody2D = {},
        Collider2D = { shape = shape, halfW = 10, halfH = 10, radius = 10, friction = 0 },
      }
      world:step(80)
      assert.near(981 / 2 * 80 / 60, slider.RigidBody2D.vx, 3)
      assert.near(981 / 2 * 80 / 60, slider.RigidBody2D.vy, 3)
    end)
  end

  it("carry a character over a hill without its leaving the ground", function()
    local world = solid(
      { "....21d.....", "...2111d....", "..211111d...", "114411441144" },
      nil,
      { d = 2 + tiled.FLIP_X }
    )
    local hero = world:spawn {
      Transform = { x = 16, y = 78 },
      RigidBody2D = { bodyType = "kinematic" },
      Collider2D = { halfW = 8, halfH = 16 },
      CharacterController2D = { speed = 150, snapToGroundDist = 8 },
    }
    world:step(5)
    hero.CharacterController2D.moveX = 1
    local highest = math.huge
    world:stepUntil(function()
      assert.is_true(hero.CharacterController2D.grounded)
      highest = math.min(highest, hero.Transform.y)
      return hero.Transform.x > 360
    end, 200)
    assert.near(-18, highest, 0.5)
  end)

  it("move with a layer that has a body", function()
    local world, level = solid({ "111" }, { bodyType = "kinematic", vx = 60 })
    world:step(60)
    assert.near(60, level:find("ground").Transform.x, 1e-6)
    assert.same({ 2, true }, { world:tileAt(150, 5).column, world:pointQuery2D(150, 5):hasTag("ground") })
    assert.is_nil(world:tileAt(50, 5))
  end)
end)
