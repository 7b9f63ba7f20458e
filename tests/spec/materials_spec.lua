local Picture = require "art.kit.picture"
local Studio = require "tests.spec.support.studio_3d"
local gltf = require "tests.spec.support.gltf"
local optics = require "tests.spec.support.optics"
local merge = require("pl.tablex").union

local dot, unit, night, everywhere = optics.dot, optics.unit, optics.night, optics.assertEverywhere
local WHITE, RED, GREEN, BLUE, BLACK = "#ffffff", "#ff0000", "#00ff00", "#0000ff", "#000000"
local EYE, FACING = { 0, 0, 10 }, { 0, 0, 1 }

local models = {}
local studio = Studio.new(function(box)
  Studio.writeImages(box)
  local function save(name, ...) Picture.new(...):save(box.folder .. "/" .. name) end
  save("data.png", 2, 2, "#4099cc")
  save("bump.png", 2, 2, "#c0a0e0")
  save("fine.png", 64, 64, function(x) return math.floor(x) % 2 == 0 and WHITE or BLACK end)
  save("dome.png", 128, 64, function(_, y) return y < 32 and WHITE or BLACK end)
  -- Its quarters have their middles toward +Z, -X, -Z and +X.
  save("compass.png", 128, 64, function(x) return Studio.QUARTERS[math.floor(x / 32 + 0.5) % 4 + 1] end)
  for i, model in ipairs(models) do
    box:write(i .. ".glb", gltf.glb(model))
  end
end)
local function shows(name, scenes, check) it(name, studio:test(scenes, check)) end

local function pbr(metallic, roughness, more, inner)
  local factors = { metallicFactor = metallic, roughnessFactor = roughness }
  return merge({ pbrMetallicRoughness = merge(factors, inner or {}) }, more or {})
end

-- A square of the material that fills the view.
local function scene(material, light, options)
  options = options or {}
  table.insert(
    models,
    { nodes = { { mesh = gltf.square(10, merge({ material = material }, options.mesh or {})) } } }
  )
  local look = merge({ mesh = #models .. ".glb" }, options.look or {})
  return { Studio.front(), night(light), { Transform = options.place, Renderable3D = look }, options.also }
end

-- Appendix B of glTF's specification, times the cosine, for a light that shows a matt white surface as white.
local function brdf(base, metallic, roughness, n, l, v)
  local h = unit { l[1] + v[1], l[2] + v[2], l[3] + v[3] }
  local a2, nl, nv = roughness ^ 4, math.max(dot(n, l), 0), math.abs(dot(n, v))
  local distribution = a2 / (math.pi * (dot(n, h) ^ 2 * (a2 - 1) + 1) ^ 2)
  local visibility = 1 / (nl + math.sqrt(a2 + (1 - a2) * nl ^ 2)) / (nv + math.sqrt(a2 + (1 - a2) * nv ^ 2))
  local function fresnel(f0) return f0 + (1 - f0) * (1 - dot(v, h)) ^ 5 end
  local specular = distribution * visibility
  local dielectric = (1 - fresnel(0.04)) * base / math.pi + fresnel(0.04) * specular
  return math.pi * nl * ((1 - metallic) * dielectric + metallic * fresnel(base) * specular)
end

local SUN, TO_SUN = { sunX = 0.5, sunY = 0.2, sunIntensity = 0.4 }, unit { 0.5, 0.2, 1 }
local function assertSunlit(picture, base, metallic, roughness, normal)
  everywhere(
    picture,
    function(point)
      return 0.4 * brdf(base, metallic, roughness, normal or FACING, TO_SUN, optics.toward(point, EYE))
    end
  )
end

describe("a glTF material", function()
  -- A screen shows this linear factor as 128.
  local GREY, SHOWN = { baseColorFactor = { 0.216, 0.216, 0.216, 1 } }, (128 / 255) ^ 2
  local LAMP = {
    Transform = { x = 2, z = 4 },
    Light3D = { intensity = 0.5, radius = 30, falloff = 0, shadows = "none" },
  }

  shows("gives back the sun and a lamp as the specification's BRDF does", {
    scene(pbr(0, 0.45, nil, GREY), SUN),
    scene(pbr(1, 0.6, nil, GREY), SUN),
    scene(pbr(0.5, 0.8, nil, GREY), SUN),
    scene(pbr(1, 1, nil, GREY), SUN, { look = { gloss = 0.5 } }),
    scene(pbr(1, 0.6, nil, GREY), nil, { also = LAMP }),
  }, function(plastic, metal, between, polished, lamplit)
    assertSunlit(plastic, SHOWN, 0, 0.45)
    assertSunlit(metal, SHOWN, 1, 0.6)
    assertSunlit(between, SHOWN, 0.5, 0.8)
    assertSunlit(polished, SHOWN, 1, 0.6)
    everywhere(
      lamplit,
      function(point)
        return 0.5 * brdf(SHOWN, 1, 0.6, FACING, optics.toward(point, { 2, 0, 4 }), optics.toward(point, EYE))
      end
    )
  end)

  local EVEN = { ambient = 0.5, ambientSky = WHITE, ambientGround = WHITE, sunY = 1, sunZ = 0 }
  local DATA = { uri = "data.png" }
  local MAPS = { occlusionTexture = merge(DATA, { strength = 0.8 }) }
  local MAPPED = pbr(0.5, 1, MAPS, { metallicRoughnessTexture = DATA })
  shows("reads roughness in green, metal in blue, and occlusion in red, which dims only ambient light", {
    scene(MAPPED, SUN),
    scene(MAPPED, EVEN),
    scene(pbr(0, 0.3), EVEN),
    scene(pbr(1, 0.3), EVEN),
  }, function(sunlit, occluded, plastic, metal)
    assertSunlit(sunlit, 1, 0.5 * 0.8, 0.6)
    everywhere(occluded, function() return 0.5 * (1 + 0.8 * (64 / 255 - 1)) end)
    everywhere(plastic, function() return 0.5 end)
    everywhere(metal, function() return 0.5 end)
  end)

  local BUMPY = pbr(0, 0.7, { normalTexture = { uri = "bump.png", scale = 0.8 }, doubleSided = true })
  local function tangents(...)
    local tangent = { ... }
    return { mesh = { TANGENT = function() return tangent end } }
  end
  shows("bends its normals by their map, with tangents of its own or from its image's lie", {
    scene(BUMPY, SUN),
    scene(BUMPY, SUN, tangents(1, 0, 0, 1)),
    scene(BUMPY, SUN, tangents(0, 1, 0, -1)),
    scene(BUMPY, SUN, { place = { sx = -1 } }),
    scene(BUMPY, SUN, merge(tangents(1, 0, 0, 1), { place = { sx = -1 } })),
    scene(BUMPY, SUN, { place = { ry = math.pi } }),
  }, function(...)
    local x, y, z = 0.8 * (384 / 255 - 1), 0.8 * (320 / 255 - 1), 448 / 255 - 1
    for i, normal in ipairs { { x, y, z }, { x, y, z }, { y, x, z }, { -x, y, z }, { -x, y, z }, { x, -y, z } } do
      assertSunlit(select(i, ...), 1, 0, 0.7, (unit(normal)))
    end
  end)

  local function emitting(texture, more)
    return pbr(0, 1, merge({ emissiveFactor = { 1, 1, 1 }, emissiveTexture = texture }, more or {}))
  end
  local QUARTERS = { uri = "quarters.png" }
  local function moved(transform)
    return merge(QUARTERS, { extensions = { KHR_texture_transform = transform } })
  end
  local UPSIDE_DOWN = { mesh = { TEXCOORD_1 = function(x, y) return { 0.5 + x / 20, 0.5 + y / 20 } end } }
  local UNLIT = { extensions = { KHR_materials_unlit = { _ = 1 } } }
  shows("reads each map through its own set of coordinates and transform", {
    scene(emitting(QUARTERS)),
    scene(emitting(merge(QUARTERS, { texCoord = 1 })), nil, UPSIDE_DOWN),
    scene(emitting(moved { offset = { 0.5, 0 } })),
    scene(emitting(moved { rotation = math.pi / 2 })),
    scene(
      pbr(1, 1, UNLIT, { baseColorTexture = moved { scale = { -1, 1 }, texCoord = 1 } }),
      SUN,
      UPSIDE_DOWN
    ),
  }, function(...)
    for i, colors in ipairs {
      { RED, GREEN, BLUE, WHITE },
      { BLUE, WHITE, RED, GREEN },
      { GREEN, RED, WHITE, BLUE },
      { BLUE, RED, WHITE, GREEN },
      { WHITE, BLUE, GREEN, RED },
    } do
      assert.same(colors, Studio.quarters(select(i, ...), 200), "scene " .. i)
    end
  end)

  local FINE = { uri = "fine.png", extensions = { KHR_texture_transform = { scale = { 19, 19 } } } }
  shows("emits by its factor, map and strength, and samples as its sampler says", {
    scene(emitting(DATA, { emissiveFactor = { 0.216, 1, 1 } })),
    scene(emitting(DATA, { extensions = { KHR_materials_emissive_strength = { emissiveStrength = 4 } } })),
    scene(emitting(FINE)),
    scene(emitting(merge(FINE, { sampler = { magFilter = 9728, minFilter = 9728 } }))),
  }, function(tinted, strong, averaged, raw)
    assert.same({ "#2099cc", "#80ffff" }, { tinted:color(100, 100), strong:color(100, 100) })
    everywhere(averaged, function() return SHOWN end)
    assert.equal(0, raw:find(function(r) return r > 0 and r < 255 end).count)
  end)
end)

describe("a sky image", function()
  local COMPASS, DOME = { skyImage = "compass.png", ambient = 1 }, { skyImage = "dome.png", ambient = 0.8 }

  shows("is the backdrop, and turns by skyAngle", {
    { Studio.front(), night(DOME) },
    { Studio.front(), night(COMPASS) },
    { Studio.front(), night(merge(COMPASS, { skyAngle = math.pi / 4 })) },
  }, function(dome, ahead, turned)
    assert.same({ WHITE, WHITE, BLACK, BLACK }, Studio.quarters(dome, 20))
    assert.same({ BLUE, BLUE, BLUE, BLUE }, Studio.quarters(ahead, 300))
    assert.same({ BLUE, WHITE, BLUE, WHITE }, Studio.quarters(turned, 100))
  end)

  local function tilted(angle)
    return {
      Studio.front(),
      night(DOME),
      { Transform = { rx = -angle }, Renderable3D = { halfW = 3, halfH = 3, halfD = 0.01, color = WHITE } },
    }
  end
  shows(
    "lights a face by the share of it that the face sees",
    { tilted(0), tilted(1.2), tilted(-0.7) },
    function(...)
      for i, angle in ipairs { 0, 1.2, -0.7 } do
        assert.near(optics.level(0.8 * (1 + math.sin(angle)) / 2), select(i, ...):rgb(100, 100), 3)
      end
    end
  )

  shows("is mirrored by metal, sharply if that is smooth", {
    scene(pbr(1, 0), COMPASS),
    scene(pbr(1, 0), merge(COMPASS, { skyAngle = math.pi / 4 })),
    scene(pbr(1, 0), DOME),
    scene(pbr(1, 0.5), DOME),
    scene(pbr(0, 0, nil, { baseColorFactor = { 0, 0, 0, 1 } }), DOME),
  }, function(mirror, turned, smooth, rough, glass)
    assert.same({ RED, RED, RED, RED }, Studio.quarters(mirror, 200))
    assert.same({ GREEN, RED, GREEN, RED }, Studio.quarters(turned, 200))
    assert.near(optics.level(0.8), smooth:rgb(100, 90), 1)
    assert.equal(0, (smooth:rgb(100, 110)))
    local above, below = (rough:rgb(100, 89) / 255) ^ 2, (rough:rgb(100, 110) / 255) ^ 2
    assert.near(0.8, above + below, 0.05)
    assert.is_true(below > 0.1 and above > below)
    assert.near(optics.level(0.8 * 0.04), glass:rgb(100, 80), 1)
  end)
end)
