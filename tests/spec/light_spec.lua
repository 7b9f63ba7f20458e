local Studio = require "tests.spec.support.studio_3d"
local merge = require("pl.tablex").union

local WHITE, RED, GREEN, BLUE, BLACK = "#ffffff", "#ff0000", "#00ff00", "#0000ff", "#000000"
local front, above, quarters = Studio.front, Studio.above, Studio.quarters

-- A white sun overhead, and no other light.
local function light(fields)
  local plain = { sunX = 0, sunY = 1, sunZ = 0, sunColor = WHITE, sunIntensity = 1, ambient = 0 }
  return {
    Light = merge(
      merge(plain, { skyColor = BLACK, horizonColor = BLACK, groundColor = BLACK }),
      fields or {}
    ),
  }
end

local function thing(look, place) return { Transform = place, Renderable3D = look } end

-- Its top is at y = 0.
local function floor(look, meter)
  meter = meter or 1
  return thing(
    merge({ halfW = 90 * meter, halfH = meter, halfD = 90 * meter, color = WHITE }, look or {}),
    { y = -meter }
  )
end

-- Unlit, with its front at z.
local function card(look, z, x)
  return thing(merge({ halfW = 4, halfH = 4, halfD = 0.01, glow = 1 }, look), { x = x, z = (z or 0) - 0.01 })
end

local function level(linear) return 255 * math.sqrt(linear) end
local function red(picture, x, y) return (picture:rgb(x or 100, y or 100)) end
local function dark(r) return r < level(math.sqrt(0.5) / 2) end

local studio = Studio.new(function(box)
  Studio.writeImages(box)
  box:write("ground.obj", "v -8 0 -8\nv -8 0 8\nv 8 0 8\nv 8 0 -8\nf 1 2 3 4\n")
  local Picture = require "art.kit.picture"
  Picture.new(64, 64, function(x) return math.floor(x) % 2 == 0 and WHITE or BLACK end)
    :save(box.folder .. "/fine.png")
end)
local function shows(name, scenes, check) it(name, studio:test(scenes, check)) end

describe("a Light", function()
  shows("adds the sun, by the cosine of its slant, to ambient light in linear space", {
    { above(), floor(), light { sunX = math.sqrt(3), sunIntensity = 0.5 } },
    { above(), floor { color = "#808080" }, light { sunIntensity = 0.2, ambient = 0.5, ambientSky = WHITE } },
    { above(), floor(), light { sunColor = RED, ambient = 0.25, ambientSky = BLUE, ambientGround = GREEN } },
  }, function(slanted, grey, colored)
    assert.near(level(0.25), red(slanted), 1)
    assert.near(128 * math.sqrt(0.2 + 0.5 * 1.2), red(grey), 1)
    assert.equal(("#ff00%02x"):format(level(0.25 * 1.2) + 0.5), colored:color(100, 100))
  end)

  shows("thickens fog evenly with distance, and hides the backdrop below the horizon", {
    { front(), card { color = BLACK }, light { fogStart = 5, fogEnd = 25, fogColor = RED } },
    { front(), card { color = BLACK }, light { fogStart = 11, fogEnd = 25, fogColor = RED } },
  }, function(foggy, clear)
    assert.near(level(0.25), red(foggy), 1)
    assert.near(level((math.sqrt(100 + 2 * 3.55 ^ 2) - 5) / 20), red(foggy, 135, 135), 1)
    assert.same({ RED, BLACK }, { foggy:color(100, 190), clear:color(100, 100) })
  end)

  shows("paints a sky over the game's background, with the sun where it is", {
    {
      front(),
      light { sunX = 0.5, sunY = 0.3, sunZ = -1, skyColor = BLUE, horizonColor = GREEN, groundColor = RED },
    },
  }, function(picture)
    local disc = picture:find(function(r, _, b) return r == 255 and b == 255 end)
    assert.near(150, disc.x, 1)
    assert.near(70, disc.y, 1)
    assert.is_true(require("tests.spec.support.hues").greenish(picture:rgb(0, 100)))
    assert.equal(RED, picture:color(100, 199))
    assert.is_true(select(3, picture:rgb(30, 0)) > 245)
  end)

  -- A slab 2 by 2 at a height of 4, with the sun at 45 degrees.
  local function slab(look, meter)
    meter = meter or 1
    local size = { halfW = meter, halfH = 0.001 * meter, halfD = meter, color = RED }
    return thing(merge(size, look or {}), { y = 4 * meter })
  end
  local SLANT = { sunX = 1 }

  local function assertShadow(picture, left, right, tolerance)
    local shadow = picture:find(dark)
    for edge, wanted in pairs { left = left, right = right, top = 90, bottom = 110 } do
      assert.near(wanted, shadow[edge], tolerance or 1, edge)
    end
  end

  shows("casts a shadow along the sun, at any scale and from afar", {
    { above(), floor(), slab(), light(SLANT) },
    { above(1000), floor(nil, 100), slab(nil, 100), light(SLANT), { Physics3D = { unitsPerMeter = 100 } } },
    { above(1000), floor(nil, 100), slab(nil, 100), light(SLANT) },
    { above(), { Collider3D = { shape = "plane" }, Renderable3D = { color = WHITE } }, slab(), light(SLANT) },
  }, function(...)
    for _, picture in ipairs { ... } do
      assertShadow(picture, 50, 70)
    end
  end)

  shows("keeps a soft shadow still as the camera moves", {
    { above(), floor(), slab(), light(SLANT) },
    { above(10, 0.3), floor(), slab(), light(SLANT) },
  }, function(before, after)
    local between = 0
    for x = 45, 75 do
      assert.near(red(before, x, 100), red(after, x - 3, 100), 2)
      if red(before, x, 100) > 5 and red(before, x, 100) < 209 then between = between + 1 end
    end
    assert.is_true(between > 0)
  end)

  shows("leaves no specks on lit ground, and no gap at the foot of a post", {
    { above(), floor(), light { sunX = 5, sunZ = 2 } },
    {
      above(2),
      floor(),
      thing({ halfW = 0.1, halfH = 0.5, halfD = 0.5 }, { x = 0.1, y = 0.5 }),
      light(SLANT),
    },
  }, function(grazed, post)
    assert.equal(0, grazed:find(function(r) return math.abs(r - level(1 / math.sqrt(30))) > 1 end).count)
    assert.equal(0, red(post, 98, 100))
  end)

  shows("casts none when told not to, from glass, or beyond its reach", {
    { above(), floor(), slab(), light { sunX = 1, shadows = false } },
    { above(), floor(), slab { castShadow = false }, light(SLANT) },
    { above(), floor(), slab { opacity = 0.3 }, light(SLANT) },
    { above(), floor(), slab(), light { sunX = 1, shadowDistance = 9 } },
  }, function(...)
    for _, picture in ipairs { ... } do
      assert.near(level(math.sqrt(0.5)), red(picture, 60, 100), 1)
    end
  end)

  shows("shines through an image's clear pixels", {
    { above(), floor(), slab { image = "holed.png" }, light(SLANT) },
  }, function(picture) assertShadow(picture, 60, 70) end)

  shows("takes shadows from what is out of view, and from a first-person camera's body", {
    { above(), floor(), thing({ halfW = 1, halfH = 0.001, halfD = 1 }, { x = 196, y = 200 }), light(SLANT) },
    {
      { id = "hero", Transform = { y = 10 } },
      merge(thing({ halfW = 1, halfH = 0.001, halfD = 1, color = BLUE }, { y = -6 }), { parent = "hero" }),
      {
        Camera3D = { mode = "firstPerson", target = "hero", offsetY = 0, pitch = -math.pi / 2, fovDeg = 90 },
      },
      floor(),
      light(SLANT),
    },
  }, function(far, own)
    assertShadow(far, 50, 70)
    assertShadow(own, 50, 70, 2)
  end)
end)

describe("a Renderable3D", function()
  local IMAGE = { image = "quarters.png", filter = "pixel", glow = 1 }

  shows("fits an image upright, tinted by its colour", {
    { front(), card(IMAGE) },
    { above(), thing(merge(IMAGE, { halfW = 4, halfH = 0.01, halfD = 4 })) },
    { front(), thing(merge(IMAGE, { halfW = 0.01, halfH = 4, halfD = 4 }), { ry = math.pi / 2 }) },
    { front(), thing(merge(IMAGE, { shape = "sphere", radius = 4 })) },
    { front(), thing(merge(IMAGE, { shape = "capsule", radius = 3, halfHeight = 1 })) },
    { front(), thing(merge(IMAGE, { shape = "cylinder", radius = 3, halfHeight = 3 })) },
    { front(), thing(merge(IMAGE, { shape = "cone", radius = 6, halfHeight = 6 })) },
    { above(), thing(merge(IMAGE, { mesh = "ground.obj" })) },
    { above(), { Collider3D = { shape = "trimesh", mesh = "ground.obj" }, Renderable3D = IMAGE } },
    { front(), card(merge(IMAGE, { color = "#808000" })) },
  }, function(...)
    local pictures = { ... }
    assert.same({ "#800000", "#008000", BLACK, "#808000" }, quarters(table.remove(pictures), 60))
    for i, picture in ipairs(pictures) do
      assert.same(Studio.QUARTERS, quarters(picture, 60), "scene " .. i)
    end
  end)

  local TILED = merge(IMAGE, { tileSize = 2 })
  shows("repeats an image at tileSize, whatever the scale", {
    { front(), thing(merge(TILED, { halfW = 1, halfH = 4, halfD = 0.001 }), { sx = 6 }) },
    { above(), thing(merge(TILED, { mesh = "ground.obj" }), { sx = 3 }) },
    { above(10, 1e6), { Collider3D = { shape = "plane" }, Renderable3D = TILED } },
  }, function(...)
    for _, picture in ipairs { ... } do
      for x = 50, 150, 20 do
        assert.same(Studio.QUARTERS, quarters(picture, 20, x, 70))
      end
    end
  end)

  shows("blends enlarged pixels unless its filter says not to, and averages distant ones", {
    { front(), card { image = "quarters.png" } },
    { front(), card(IMAGE) },
    { front(), card { image = "fine.png", tileSize = 0.7, filter = "pixel" } },
  }, function(smooth, sharp, distant)
    assert.near(255 * 0.6, red(smooth, 99, 80), 3)
    assert.same({ RED, GREEN }, { sharp:color(99, 80), sharp:color(100, 80) })
    for x = 70, 130 do
      assert.near(128, red(distant, x, 100), 2)
    end
  end)

  shows("blends what is clear from back to front, and cuts out clear pixels", {
    {
      front(),
      card({ color = RED, opacity = 0.6 }, 2),
      card({ color = BLUE }, -2),
      card { color = "#00ff0099" },
    },
    { front(), card({ image = "holed.png" }, 2), card { color = BLUE } },
  }, function(layers, holed)
    for i, share in ipairs { 0.6, 0.4 * 0.6, 0.4 * 0.4 } do
      assert.near(255 * share, (select(i, layers:rgb(100, 100))), 2)
    end
    assert.same({ BLUE, RED }, { holed:color(90, 100), holed:color(110, 100) })
  end)

  shows("glows in the dark, and has a highlight where it mirrors the sun", {
    { front(), card { color = WHITE, glow = 0.25 }, light { sunIntensity = 0 } },
    { above(), floor { color = BLACK, gloss = 1 }, light { sunX = 0.5 } },
    { above(), floor { color = BLACK }, light { sunX = 0.5 } },
  }, function(glowing, glossy, matt)
    assert.near(level(0.25), red(glowing), 1)
    assert.near(level(1 / math.sqrt(1.25)), red(glossy, 150, 100), 2)
    assert.is_true(red(glossy, 50, 100) < 40)
    assert.equal(0, red(matt, 150, 100))
  end)

  local function figure(shape, radius)
    return thing({ shape = shape, radius = radius, halfHeight = 3, color = RED, glow = 1 })
  end
  local DISTANT =
    { Transform = { z = 1000 }, Camera3D = { mode = "fixed", fovDeg = 2 * math.deg(math.atan(0.01)) } }
  shows("draws its figures at their size, with smooth edges", {
    { DISTANT, figure("capsule", 2) },
    { DISTANT, figure("capsule", 4) },
    { DISTANT, figure("cylinder", 2) },
    { DISTANT, figure("cone", 2) },
  }, function(...)
    for i, area in ipairs { 24 + 4 * math.pi, 48 + 16 * math.pi, 24, 12 } do
      assert.near(100 * area, select(i, ...):find(function(r) return r > 120 end).count, 3 * area)
    end
    assert.is_true(select(4, ...):find(function(r) return r > 20 and r < 235 end).count > 50)
  end)

  local function crowd(z, shadows)
    local entities = { front(), light { shadows = shadows } }
    for i = 1, 120 do
      local look =
        { shape = i % 2 == 0 and "box" or "sphere", color = ("#%02x8080"):format(i), gloss = i / 120 }
      look.image = i % 4 == 0 and "quarters.png" or nil
      table.insert(entities, thing(look, { x = i % 12 - 6, y = i / 12 - 5, z = z, sx = 1 + i / 200 }))
    end
    return entities
  end
  shows("takes one draw call for each model and image, and none out of view", {
    crowd(0, false),
    crowd(20, false),
    crowd(0, true),
  }, function(seen, behind, shadowed)
    assert.same({ 3, 0 }, { seen.drawCalls, behind.drawCalls })
    assert.is_true(shadowed.drawCalls > 3 and shadowed.drawCalls <= 3 * 4)
  end)
end)

describe("fast quality", function()
  local scene = {
    above(),
    floor(),
    thing({ halfW = 1, halfH = 0.001, halfD = 1, color = RED }, { y = 4 }),
    light { sunX = 1 },
  }
  it(
    "has hard edges, and its shadows in the same place",
    Studio.new(nil, "TUMBLE_QUALITY=fast"):test({ scene }, function(picture)
      assert.near(60, picture:find(dark).x, 1)
      assert.near(20, picture:find(dark).width, 2)
      assert.equal(0, picture:find(function(r, g) return g > 0 and g < r end).count)
    end)
  )
end)
