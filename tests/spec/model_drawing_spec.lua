-- A glTF's sides, alpha and poses, by their pixels.
local Picture = require "art.kit.picture"
local Studio = require "tests.spec.support.studio_3d"
local gltf = require "tests.spec.support.gltf"
local hues = require "tests.spec.support.hues"
local merge = require("pl.tablex").union

local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"
local front = Studio.front()

local function paint(color, fields, texture)
  return merge({
    pbrMetallicRoughness = {
      baseColorFactor = color,
      metallicFactor = 0,
      baseColorTexture = texture and { uri = texture },
    },
  }, fields or {})
end
local red, green, blue = paint { 1, 0, 0, 1 }, paint { 0, 1, 0, 1 }, paint { 0, 0, 1, 1 }

local function single(primitive, fields)
  return { nodes = { merge({ name = "it", mesh = primitive }, fields or {}) } }
end
local function square(material, fields)
  return single(gltf.square(4, merge({ material = material }, fields or {})))
end
local function each(value) return gltf.each(gltf.square(1), value) end

local function insideOut(primitive)
  local indices = primitive.indices
  for i = 1, #indices, 3 do
    indices[i], indices[i + 1] = indices[i + 1], indices[i]
  end
  return primitive
end

-- A red square in front of a blue one, in one primitive that has the near one first.
local function layered(material, alpha)
  local primitive = gltf.box(4, 4, 1, {
    material = material,
    COLOR_0 = function(_, _, z) return z > 0 and { 1, 0, 0, alpha } or { 0, 0, 1, alpha } end,
  })
  primitive.indices = { unpack(primitive.indices, 1, 12) }
  return primitive
end

local function slide(node, x)
  return {
    name = "go",
    { node = node, path = "translation", times = { 0, 1 }, values = { 0, 0, 0, x, 0, 0 } },
  }
end

-- A square 2 wide. Its top follows the bone "tip", and its bottom stays with "root".
local function limb(fields)
  fields.material = red
  fields.JOINTS_0 = fields.JOINTS_0 or function(_, y) return { y > 0 and 1 or 0, 0, 0, 0 } end
  fields.WEIGHTS_0 = fields.WEIGHTS_0 or function() return { 1, 0, 0, 0 } end
  return {
    nodes = {
      { name = "root" },
      { name = "tip", parent = "root", translation = { 0, 3, 0 } },
      {
        name = "skin",
        scale = { 0.01, 0.01, 0.01 },
        mesh = gltf.square(1, fields),
        skin = { joints = { "root", "tip" }, inverseBinds = { gltf.shift(0, 0, 0), gltf.shift(0, -1, 0) } },
      },
    },
    clips = {
      {
        name = "go",
        { node = "tip", path = "translation", times = { 0, 1 }, values = { 0, 3, 0, 0, 9, 0 } },
      },
      {
        name = "turn",
        { node = "root", path = "rotation", times = { 0 }, values = gltf.turn(0, 1, 0, math.pi / 3) },
      },
    },
  }
end

local function eighths() return { 1 / 8, 1 / 8, 1 / 8, 1 / 8 } end
local TARGETS = {
  { name = "wide", POSITION = each(function(x) return { x > 0 and 4 or 0, 0, 0 } end) },
  { name = "high", POSITION = each(function(_, y) return { 0, y > 0 and 2 or 0, 0 } end) },
  { name = "tilted", POSITION = each(function(x) return { 0, 0, -x } end) },
}
local function morphed(fields)
  local model =
    single { gltf.square(1, merge({ material = red, targets = TARGETS }, fields)), weights = { 0.5, 0, 0 } }
  model.clips = {
    { name = "go", { node = "it", path = "weights", times = { 0, 1 }, values = { 0, 0, 0, 2, 1, 0 } } },
    { name = "tilt", { node = "it", path = "weights", times = { 0 }, values = { 0, 0, 1 } } },
  }
  return model
end

local MODELS = {
  one_side = square(red),
  two_sides = square(paint({ 1, 0, 0, 1 }, { doubleSided = true })),
  mirrored = merge(
    single(gltf.square(4, { material = red }), { scale = { -1, 1, 1 } }),
    { clips = { slide("it", 0) } }
  ),
  outline = single { gltf.box(2, 2, 2, { material = red }), insideOut(gltf.box(3, 3, 3, { material = blue })) },
  opaque = square(paint({ 1, 1, 1, 0.2 }, nil, "clear_green.png")),
  masked = square(paint({ 1, 0, 0, 0.2 }, { alphaMode = "MASK" })),
  kept = square(paint({ 1, 0, 0, 0.2 }, { alphaMode = "MASK", alphaCutoff = 0.1 })),
  ramp = square(
    paint({ 1, 0, 0, 0.8 }, { alphaMode = "MASK", alphaCutoff = 0.6 }),
    { COLOR_0 = function(x) return { 1, 1, 1, x > 0 and 1 or 0 } end }
  ),
  three_channels = square(
    paint({ 1, 1, 1, 1 }, { alphaMode = "BLEND" }),
    { COLOR_0 = merge(each(function() return { 0, 1, 0 } end), { width = 3 }) }
  ),
  solid = single(layered(paint({ 1, 1, 1, 1 }, { alphaMode = "BLEND", doubleSided = true }, "edged.png"), 1)),
  glass = single(layered(paint({ 1, 1, 1, 1 }, { alphaMode = "BLEND", doubleSided = true }), 128 / 255)),
  panes = {
    nodes = {
      {
        mesh = gltf.square(4, { material = paint({ 1, 0, 0, 128 / 255 }, { alphaMode = "BLEND" }) }),
        translation = { 0, 0, 1 },
      },
      { mesh = gltf.square(4, { material = paint({ 0, 0, 1, 128 / 255 }, { alphaMode = "BLEND" }) }) },
    },
  },
  parts = {
    nodes = {
      { name = "body", mesh = gltf.square(1, { material = red }), translation = { -4, 0, 0 } },
      { name = "arm", mesh = gltf.box(1, 1, 0.01, { material = green }) },
      { name = "hand", parent = "arm", mesh = gltf.square(1, { material = red }), translation = { 0, 4, 0 } },
    },
    clips = { slide("arm", 60) },
  },
  limb = limb {},
  eight = limb {
    JOINTS_0 = function() return { 0, 0, 0, 0 } end,
    JOINTS_1 = function() return { 1, 1, 1, 1 } end,
    WEIGHTS_0 = eighths,
    WEIGHTS_1 = eighths,
  },
  morph = morphed {},
  flat_morph = morphed { NORMAL = false },
}

local studio = Studio.new(function(box)
  for name, model in pairs(MODELS) do
    box:write(name .. ".glb", gltf.glb(model))
  end
  box:write("pixel.rgba", "\0\255\0\0")
  assert(box:shell("convert -size 1x1 -depth 8 pixel.rgba PNG32:clear_green.png").status == 0)
  Picture.new(16, 16):rect(2, 0, 14, 16, "#ffffff"):save(box.folder .. "/edged.png")
end)

local function model(name, fields, transform, animator)
  return {
    id = not transform and "it" or nil,
    Transform = transform,
    Renderable3D = merge({ mesh = name .. ".glb", glow = 1 }, fields or {}),
    ModelAnimator = animator,
  }
end

local function at(time, clip) return { clip = clip or "go", time = time, playing = false, fade = 0 } end

local function edges(picture, hue)
  local found = picture:find(hue or hues.reddish)
  return { found.left, found.top, found.right, found.bottom }
end

local function middles(...)
  local colors = {}
  for i, picture in ipairs { ... } do
    colors[i] = picture:color(100, 100)
  end
  return colors
end

local HEAD_ON =
  { Light = { sunX = 0, sunY = 0, sunZ = 1, sunColor = "#ffffff", sunIntensity = 1, ambient = 0 } }
local LIT, ABOUT = { glow = 0 }, { ry = math.pi }

describe("a glTF's faces", function()
  it(
    "show from the front alone, unless they are double sided",
    studio:test({
      { front, model("one_side") },
      { front, model("one_side", nil, ABOUT) },
      { front, model("two_sides", nil, ABOUT) },
      { front, model("outline") },
    }, function(before, behind, both, outlined)
      assert.same({ RED, BLACK, RED, RED }, middles(before, behind, both, outlined))
      assert.equal(BLUE, outlined:color(135, 100))
    end)
  )

  it(
    "keep their front, and its light, when an entity or a node mirrors them",
    studio:test({
      { front, HEAD_ON, model("one_side", LIT) },
      { front, HEAD_ON, model("one_side", LIT, { sx = -1 }) },
      { front, HEAD_ON, model("one_side", LIT, { sz = -1, ry = math.pi }) },
      { front, HEAD_ON, model("two_sides", LIT, { sz = -1 }) },
      { front, HEAD_ON, model("mirrored", LIT) },
      { front, HEAD_ON, model("mirrored", LIT, nil, at(0.5)) },
      { front, HEAD_ON, model("mirrored", LIT, { sy = -1 }, at(0.5)) },
    }, function(plain, ...)
      assert.is_true(plain:rgb(100, 100) > 240)
      for i, color in ipairs(middles(...)) do
        assert.same({ i, plain:color(100, 100) }, { i, color })
      end
    end)
  )

  it(
    "ignore alpha when opaque, and cut out by all of it when masked",
    studio:test({
      { front, model("opaque") },
      { front, model("masked") },
      { front, model("kept") },
      { front, model("three_channels") },
      { front, model("kept", { opacity = 0.4 }) },
      { front, model("ramp") },
    }, function(opaque, masked, kept, threeChannels, faded, ramp)
      assert.same(
        { GREEN, BLACK, RED, GREEN, "#660000" },
        middles(opaque, masked, kept, threeChannels, faded)
      )
      assert.same({ 120, 60, 140, 140 }, edges(ramp))
    end)
  )

  it(
    "blend from far to near, whatever their order in the file",
    studio:test({
      { front, model("solid") },
      { front, model("glass") },
      { front, model("panes") },
    }, function(...) assert.same({ RED, "#800040", "#800040" }, middles(...)) end)
  )
end)

describe("a posed model", function()
  it(
    "shows its nodes where a clip has them, but not those that are hidden",
    studio:test({
      { front, model("parts", nil, nil, at(0.1)) },
      { front, model("parts", { hiddenNodes = "arm" }) },
    }, function(moved, hidden)
      assert.same(
        { { 150, 90, 170, 110 }, { 50, 50, 170, 110 } },
        { edges(moved, hues.greenish), edges(moved) }
      )
      assert.same({ 0, { 50, 90, 70, 110 } }, { hidden:find(hues.greenish).count, edges(hidden) })
    end)
  )

  it(
    "is drawn between ticks, and wherever its clip takes it",
    studio:test({
      { front, model("parts", nil, nil, { clip = "go", fade = 0 }), "world:step(3) return 0.5" },
      { front, model("parts", nil, { x = -30 }, at(0.5)) },
    }, function(between, strayed)
      assert.same({ 125, 90, 145, 110 }, edges(between, hues.greenish))
      assert.same({ 90, 90, 110, 110 }, edges(strayed, hues.greenish))
    end)
  )

  it(
    "follows its bones and not its node, by up to eight for a vertex",
    studio:test(
      {
        { front, model("limb") },
        { front, model("limb", nil, nil, at(0.5)) },
        { front, model("eight", nil, nil, at(0.5)) },
      },
      function(rest, stretched, shared)
        assert.same(
          { { 90, 70, 110, 110 }, { 90, 40, 110, 110 }, { 90, 65, 110, 85 } },
          { edges(rest), edges(stretched), edges(shared) }
        )
      end
    )
  )

  it(
    "has its morph targets' weights, at rest and from a clip",
    studio:test({
      { front, model("morph") },
      { front, model("morph", nil, nil, at(0.5)) },
      { front, model("flat_morph", nil, nil, at(0.5)) },
    }, function(rest, ...)
      assert.same({ 90, 90, 130, 110 }, edges(rest))
      for _, picture in ipairs { ... } do
        assert.same({ 90, 80, 150, 110 }, edges(picture))
      end
    end)
  )

  it(
    "turns its normals with its bones and its morphs",
    studio:test({
      { front, HEAD_ON, model("limb", LIT, nil, at(0, "turn")) },
      { front, HEAD_ON, model("limb", LIT, { ry = math.pi / 3 }) },
      { front, HEAD_ON, model("flat_morph", LIT, nil, at(0, "tilt")) },
      { front, HEAD_ON, model("limb", LIT, { ry = math.pi / 4 }) },
    }, function(boned, turned, morph, slanted)
      assert.near(255 * math.sqrt(0.5), turned:rgb(100, 100), 8)
      assert.near(turned:rgb(100, 100), boned:rgb(100, 100), 1)
      assert.near(slanted:rgb(100, 100), morph:rgb(100, 100), 1)
    end)
  )

  -- The model is behind the camera, and only its shadow is seen.
  local wall = { Transform = { z = -0.5 }, Renderable3D = { halfW = 20, halfH = 20, color = "#ffffff" } }
  local lamp = { Transform = { z = 22 }, Light3D = { radius = 100, falloff = 0, shadows = "all" } }
  local NIGHT = { Light = { sunIntensity = 0, ambient = 0 } }
  local function isDark(r) return r < 100 end
  it(
    "casts the shadow of its pose, from the sun and from a lamp, which hears of each change",
    studio:test({
      { front, HEAD_ON, wall, model("limb", LIT, { z = 11 }, at(0.5)) },
      { front, NIGHT, lamp, wall, model("limb", LIT, { z = 11 }, at(0)) },
      { front, NIGHT, lamp, wall, model("limb", LIT, { z = 11 }, at(1 / 6)) },
    }, function(sunlit, short, tall)
      assert.near(40, sunlit:find(isDark).top, 2)
      assert.near(20, sunlit:find(isDark).width, 2)
      assert.near(40, short:find(isDark).top, 3)
      assert.near(20, tall:find(isDark).top, 3)
    end)
  )

  local function crowd(count, name, isPosed)
    local scene = { front, { Light = { shadows = false } } }
    for i = 1, count do
      table.insert(scene, model(name, nil, { x = 3 * i - 9 }, isPosed and at(i / 10) or nil))
    end
    return scene
  end
  it(
    "shares its calls with its like, each in its own pose, and a still one takes one for each material",
    studio:test({
      crowd(5, "limb", true),
      crowd(5, "parts"),
    }, function(posed, still)
      assert.same({ 1, 2 }, { posed.drawCalls, still.drawCalls })
      for i = 1, 5 do
        assert.same(
          { RED, false },
          { posed:color(10 + 30 * i, 70 - 6 * i), posed:color(10 + 30 * i, 69 - 6 * i) == RED }
        )
      end
    end)
  )

  it("has the extent of its pose, and is picked by it", function()
    local box = require("tests.spec.support.sandbox").new()
    finally(function() box:remove() end)
    box:write("parts.glb", gltf.glb(MODELS.parts))
    box:game { model("parts", { hiddenNodes = "body" }, nil, at(0.1)) }
    local world = require("tumble").load(box.folder)
    world:step()
    local extent = require("tumble.ffi.authoring").extent(world:find("it"), 3)
    assert.near(5, extent.low.x, 1e-5)
    assert.near(7, extent.high.x, 1e-5)
    local function distanceAt(x)
      return (
        require("tumble.ffi.authoring").artDistance(
          world:find("it"),
          { x = x, y = 4, z = 10 },
          { x = 0, y = 0, z = -1 }
        )
      )
    end
    assert.same({ 10, nil }, { distanceAt(6.5), distanceAt(0.5) })
  end)
end)
