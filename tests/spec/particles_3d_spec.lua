local Studio = require "tests.spec.support.studio_3d"
local hues = require "tests.spec.support.hues"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local front, QUARTERS = Studio.front(), Studio.QUARTERS

local function isLit(r, g, b) return r + g + b > 100 end

local function edges(picture, accepts)
  local found = picture:find(accepts or isLit)
  return { found.left, found.top, found.right, found.bottom }
end

-- Defines `one`, which gives off a single particle that keeps still unless it is told otherwise.
local ONE = [[
  local function one(x, y, z, fields)
    local usual = { shape = "square", size = 2, speed = 0, spreadDeg = 0, variation = 0, lifetime = 2, endOpacity = 1 }
    world:burst3D(x, y, z, 1, require("pl.tablex").update(usual, fields))
  end ]]

describe("3D particles", function()
  local studio = Studio.new(Studio.writeImages)

  it(
    "fly as the closed forms say, and shrink with distance",
    studio:test({
      {
        front,
        ONE
          .. [[
    one(0, 0, 0, { color = "#ff0000", speed = 5, directionX = 3, directionY = 4, gravityY = -4, endScale = 3 })
    one(-8, 0, 0, { color = "#00ff00", gravityZ = -20 })
    world:step(60)]],
      },
    }, function(picture)
      assert.same({ 110, 60, 150, 100 }, edges(picture, hues.reddish))
      assert.same({ 55, 95, 65, 105 }, edges(picture, hues.greenish))
    end)
  )

  local function pane(z, color)
    return {
      Transform = { x = 6, z = z },
      Renderable3D = { halfD = 0.01, halfW = 2, halfH = 2, color = color, glow = 1 },
    }
  end
  it(
    "are soft dots by default, add, and lie in order among each other and what is drawn",
    studio:test({
      { front, "world:burst3D(0, 0, 0, 1, { size = 8, speed = 0, variation = 0 }) world:step()" },
      {
        front,
        ONE .. [[
      one(0, 0, 1, { color = "#ff000080" }) one(0, 0, 0, { color = "#0000ff" })
      one(-5, 0, 1, { color = "#ff0000", blend = "add" }) one(-5, 0, 0, { color = "#0000ff" })
      one(0, 6, 0, { shape = "circle", size = 4 }) world:step()]],
      },
      {
        front,
        pane(0, "#0000ff80"),
        ONE .. 'one(6, 1, 1, { color = "#ff0000" }) one(6, -1, -1, { color = "#ff0000" }) world:step()',
      },
      { front, pane(0, "#0000ff"), ONE .. 'one(6, 0, -1, { color = "#ff0000" }) world:step()' },
      {
        front,
        ONE
          .. 'one(0, 0, 0, { image = "quarters.png", size = 8 }) one(7, 0, 0, { image = "quarters.png", regionX = 8, regionH = 8 }) world:step()',
      },
    }, function(dot, piled, glazed, walled, pictured)
      assert.near(255 * (1 - 0.5 ^ 2) ^ 2, dot:rgb(120, 100), 8)
      assert.equal("#000000", dot:color(132, 132))
      assert.same({ "#80007f", "#ff00ff", "#ffffff", "#000000", 1 }, {
        piled:color(100, 100),
        piled:color(48, 100),
        piled:color(117, 40),
        piled:color(117, 23),
        piled.drawCalls,
      })
      assert.same({ "#ff0000", "#7f0080" }, { glazed:color(165, 88), glazed:color(155, 110) })
      assert.equal(0, walled:find(hues.reddish).count)
      assert.same(QUARTERS, Studio.quarters(pictured, 80))
      assert.same({ "#00ff00", "#00ff00" }, { pictured:color(160, 90), pictured:color(179, 109) })
    end)
  )

  local function jet(x)
    local fields = {
      rate = 3000,
      prewarm = true,
      speed = 8,
      spreadDeg = 60,
      variation = 0,
      shape = "square",
      endOpacity = 1,
    }
    return { Transform = { x = x, rz = -math.pi / 2 }, Particles3D = fields }
  end
  it(
    "fill a cone that turns with the entity, and are skipped out of view",
    studio:test({
      { Studio.front(1000), jet(0) },
      { front, jet(0), jet(100) },
      { Studio.above(), jet(0) },
    }, function(afar, side, top)
      assert.near(3000, afar.particles, 2)
      assert.equal(afar.particles, side.particles)
      for _, picture in ipairs { side, top } do
        -- The rim is a circle of radius 4, which a lens 10 away sees at a tangent of 4 / sqrt(84).
        local found = picture:find(isLit)
        assert.near(100, found.left, 2)
        assert.near(2 * 100 * 4 / math.sqrt(84), found.height, 6)
      end
    end)
  )

  it("go through a snapshot and a saved game beside the 2D ones, and leave the simulation alone", function()
    finally(scratch.clean)
    local world = tumble.load("scenes/ccd.json", { saves = scratch.folder() })
    local torch = world:spawn { Transform = { z = 3 }, Particles3D = { gravityZ = 7 } }
    world:step()
    local function air()
      return require("dkjson").decode(require("tumble.ffi.core_state").describe(world)).view
    end
    local hash = world:hash()
    torch:burst(5)
    world:burst(1, 2, 3)
    assert.equal(hash, world:hash())
    local before, snapshot = air(), world:snapshot()
    assert.same({ 7, 5, 3 }, { before.sprays3D[1].gravityZ, before.puffs3D[1].count, before.puffs[1].count })
    world.saves:write(1)
    for _, goBack in ipairs { function() world:restore(snapshot) end, function() world.saves:read(1) end } do
      world:step(100)
      assert.is_nil(air().puffs3D)
      goBack()
      assert.same(before, air())
    end
  end)

  it("refuse bad arguments", function()
    local world = tumble.world()
    assert.error_matches(
      function() world:burst3D(0, 0, 0, 1, { directionDeg = 1 }) end,
      "burst3D: Particles3D.directionDeg: no such field",
      1,
      true
    )
    assert.error_matches(
      function() world:burst3D(0, 0, 0 / 0, 1) end,
      "burst3D: x, y and z must be from",
      1,
      true
    )
    assert.error_matches(function() world:burst3D(0, 0, 5, {}) end, "burst3D: the count", 1, true)
  end)
end)

describe("a billboard", function()
  local studio = Studio.new(function(box)
    Studio.writeImages(box)
    require("art.kit.picture").new(4, 2, function() return "#ff000080" end):save(box.folder .. "/glass.png")
  end)
  local function card(fields, transform, animator)
    local usual = { image = "quarters.png", billboard = "full", width = 8, glow = 1 }
    return {
      Transform = transform,
      Renderable3D = require("pl.tablex").update(usual, fields or {}),
      SpriteAnimator = animator,
    }
  end
  local function camera(transform)
    return { Transform = transform, Camera3D = { mode = "fixed", fovDeg = 90 } }
  end
  local side = camera { x = 10, ry = math.pi / 2 }
  local slanted = camera { y = 6, z = 8, rx = -math.atan2(6, 8) }

  it(
    "faces any camera, or turns only about Y, or stays with its entity",
    studio:test({
      { side, card(nil, { rx = 1, ry = 2 }) },
      { Studio.above(), card() },
      { camera { z = -10, ry = math.pi, rz = 1 }, card() },
      { side, card { billboard = "upright" } },
      { slanted, card { billboard = "upright" } },
      { front, card({ billboard = "fixed" }, { ry = math.pi }) },
    }, function(beside, above, rolled, upright, foreshortened, behind)
      for _, picture in ipairs { beside, above, rolled, upright } do
        assert.same({ 60, 60, 140, 140 }, edges(picture))
        assert.same(QUARTERS, Studio.quarters(picture, 80))
      end
      local found = foreshortened:find(isLit)
      assert.near(100 - 100 * 3.2 / 7.6, found.top, 1)
      assert.near(100 + 100 * 3.2 / 12.4, found.bottom, 1)
      assert.same({ QUARTERS[2], QUARTERS[1], QUARTERS[4], QUARTERS[3] }, Studio.quarters(behind, 80))
    end)
  )

  it(
    "has a sprite's size, pivot, region and flips, and is a unit high with none",
    studio:test({
      { front, card({ pivotX = 0, pivotY = 1, width = 2, height = 6, flipY = true }, { sx = -2 }) },
      { front, card { width = 0, regionX = 8, regionH = 4 } },
      { front, card { width = -1 } },
    }, function(placed, plain, none)
      assert.same({ 60, 100, 100, 160 }, edges(placed))
      assert.same(
        { QUARTERS[4], QUARTERS[3], QUARTERS[2], QUARTERS[1] },
        Studio.quarters(placed, 40, 80, 130)
      )
      assert.same({ { 90, 95, 110, 105 }, 200 }, { edges(plain, hues.greenish), plain:find(isLit).count })
      assert.equal(0, none:find(isLit).count)
    end)
  )

  local function frame(x, time)
    return card({ width = 2 }, { x = x }, { frameW = 8, frameH = 8, fps = 1, time = time })
  end
  it(
    "plays a SpriteAnimator, with one call for every frame and no trace of the next",
    studio:test({
      { front, frame(-3, 0), frame(0, 1), frame(3, 2) },
    }, function(picture)
      for i, x in ipairs { 70, 100, 130 } do
        assert.same({ QUARTERS[i], QUARTERS[i] }, { picture:color(x - 10, 90), picture:color(x + 9, 109) })
      end
      assert.is_true(picture.drawCalls <= 4)
      assert.equal("", studio.messages)
    end)
  )

  local function glass(blend)
    return { front, card({ image = "glass.png", blend = blend }, { z = 1 }), card() }
  end
  it(
    "blends, adds and multiplies",
    studio:test(
      { glass(), glass("add"), glass("multiply") },
      function(blended, added, multiplied)
        assert.same(
          { "#807f00", "#80ff00", "#007f00" },
          { blended:color(120, 90), added:color(120, 90), multiplied:color(120, 90) }
        )
      end
    )
  )
end)
