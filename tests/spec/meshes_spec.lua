local Studio = require "tests.spec.support.studio_3d"
local gltf = require "tests.spec.support.gltf"
local merge = require("pl.tablex").union
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"
local quarters = Studio.quarters

-- A square 8 wide that faces +Z.
local CORNERS = "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\n"
local MAPPED = CORNERS .. "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4\n"

-- A material with this image, which is a glTF's texture as tests/spec/support/gltf.lua takes it.
local function textured(texture, fields)
  return merge({ pbrMetallicRoughness = { baseColorTexture = texture } }, fields or {})
end

local function colored(factor, fields)
  return merge({ pbrMetallicRoughness = { baseColorFactor = factor } }, fields or {})
end

local function writeFiles(box)
  Studio.writeImages(box)
  local png = box:read("quarters.png")
  local function write(name, mesh)
    box:write(name, (name:find("glb$") and gltf.glb or gltf.text) { nodes = { { mesh = mesh } } })
  end
  local function square(name, material, fields)
    write(name, gltf.square(4, merge({ material = material }, fields or {})))
  end

  box:write("art/maps/four colours.png", png)
  box:write("art/mapped.obj", "mtllib mapped.mtl\n" .. MAPPED)
  box:write("art/mapped.mtl", "newmtl skin\r\nmap_Kd maps\\four colours.png\r\n")
  square("art/beside.gltf", textured { uri = "maps/four%20colours.png" })
  square("inline.gltf", textured { uri = "data:image/png;base64," .. gltf.base64(png) })
  square("packed.glb", textured { bytes = png })
  square("spoilt.glb", textured { bytes = "not a picture" })
  square(
    "mirrored.gltf",
    textured { uri = "quarters.png", sampler = { wrapS = 33648, wrapT = 33071, magFilter = 9728 } },
    { TEXCOORD_0 = function(x, y) return { 1 + x / 4, 1 - y / 4 } end }
  )
  square("masked.gltf", textured({ uri = "holed.png" }, { alphaMode = "MASK" }))
  square("solid.gltf", textured { uri = "holed.png" })
  square("grey.gltf", colored { 0.2158, 0.2158, 0.2158, 1 })
  square("glass.gltf", colored({ 1, 0, 0, 0.6 }, { alphaMode = "BLEND" }))
  square("bare.gltf")
  local turn = { KHR_texture_transform = { offset = { 0, 1 }, rotation = math.pi / 2, texCoord = 2 } }
  square(
    "turned.glb",
    textured { uri = "quarters.png", extensions = turn },
    { TEXCOORD_0 = function() return { 0, 0 } end, TEXCOORD_2 = gltf.square(4).TEXCOORD_0 }
  )
  box:shell("convert -size 4x4 xc:lime -alpha set -channel A -evaluate set 0 PNG32:clear.png")
  square("opaque_alpha.glb", textured { uri = "clear.png" })
  square("mask_factor.glb", colored({ 1, 0, 0, 0.4 }, { alphaMode = "MASK" }))
  local green = { width = 3, { 0, 1, 0 }, { 0, 1, 0 }, { 0, 1, 0 }, { 0, 1, 0 } }
  square("vertex_colour.glb", { alphaMode = "BLEND" }, { COLOR_0 = green })
  square("unlit.glb", colored({ 0, 1, 0, 1 }, { extensions = { KHR_materials_unlit = { extras = 0 } } }))
  write("blend.glb", gltf.box(4, 4, 0.1, { material = textured({ bytes = png }, { alphaMode = "BLEND" }) }))
  for name, isDouble in pairs { ["outline.glb"] = false, ["shell.glb"] = true } do
    local shell = gltf.box(3, 3, 3, { material = colored({ 1, 0, 0, 1 }, { doubleSided = isDouble }) })
    for i = 1, #shell.indices, 3 do
      shell.indices[i], shell.indices[i + 1] = shell.indices[i + 1], shell.indices[i]
    end
    write(name, { shell, gltf.box(1, 1, 1, { material = colored { 0, 1, 0, 1 } }) })
  end
  box:write("two.obj", "mtllib two.mtl\n" .. CORNERS .. "usemtl a\nf 1 2 3\nusemtl b\nf 1 3 4\n")
  box:write("two.mtl", "newmtl a\nKd 1 0.2 0\nnewmtl b\nKd 0 0 0\nKe 0 0 1\n")
  box:write("dyed.obj", "v -4 -4 0 1 0 0\nv 4 -4 0 0 1 0\nv 4 4 0 0 1 0\nv -4 4 0 1 0 0\nf 1 2 3 4\n")
  box:write("flat.obj", CORNERS .. "f 1 2 3 4\n")
  box:write("bent.obj", CORNERS .. "vn -0.6 0 0.8\nvn 0.6 0 0.8\nf 1//1 2//2 3//2 4//1\n")
  box:write("orphan.obj", "mtllib gone.mtl\n" .. MAPPED)
  box:write("unskinned.obj", "mtllib unskinned.mtl\n" .. MAPPED)
  box:write("unskinned.mtl", "newmtl skin\nmap_Kd gone.png\n")
end

describe("a mesh", function()
  local studio = Studio.new(writeFiles)
  local function shows(name, scenes, check) it(name, studio:test(scenes, check)) end
  local function unlit(mesh, look)
    return { Studio.front(), { Renderable3D = merge({ mesh = mesh, glow = 1 }, look or {}) } }
  end
  local function overBlue(mesh)
    local scene = unlit(mesh)
    table.insert(
      scene,
      { Transform = { z = -9 }, Renderable3D = { halfW = 9, halfH = 9, color = BLUE, glow = 1 } }
    )
    return scene
  end

  shows("shows its texture upright, from a file beside it, a data URI or a GLB", {
    unlit("art/mapped.obj"),
    unlit("art/beside.gltf"),
    unlit("inline.gltf"),
    unlit("packed.glb"),
    unlit("masked.gltf", { image = "quarters.png" }),
  }, function(...)
    for i, picture in ipairs { ... } do
      assert.same(Studio.QUARTERS, quarters(picture, 80), "scene " .. i)
    end
  end)

  shows("wraps and filters as its sampler says", { unlit("mirrored.gltf") }, function(picture)
    assert.same({ GREEN, RED, "#ffffff", BLUE }, quarters(picture, 40, 120, 80))
    assert.same({ BLUE, "#ffffff" }, { picture:color(79, 110), picture:color(80, 110) })
  end)

  shows("cuts out or blends as its alphaMode says", {
    overBlue("masked.gltf"),
    overBlue("solid.gltf"),
    overBlue("glass.gltf"),
  }, function(masked, solid, glass)
    assert.same({ BLUE, RED, BLACK }, { masked:color(80, 100), masked:color(120, 100), solid:color(80, 100) })
    assert.equal("#990066", glass:color(100, 100))
  end)

  shows(
    "takes alpha from its factor and its vertices, and ignores it if it is opaque",
    {
      overBlue("mask_factor.glb"),
      overBlue("vertex_colour.glb"),
      overBlue("opaque_alpha.glb"),
    },
    function(cut, dyed, opaque)
      assert.same({ BLUE, GREEN, GREEN }, { cut:color(90, 90), dyed:color(90, 90), opaque:color(90, 90) })
    end
  )

  shows("shows only its front, even if it is blended, unless it is doubleSided", {
    unlit("blend.glb"),
    unlit("outline.glb"),
    unlit("shell.glb"),
  }, function(blend, outline, shell)
    assert.same(Studio.QUARTERS, quarters(blend, 80))
    assert.same(
      { GREEN, RED, RED },
      { outline:color(100, 100), outline:color(120, 100), shell:color(100, 100) }
    )
  end)

  shows("turns its texture clockwise, on the coordinates that the transform names", {
    unlit("turned.glb"),
  }, function(picture) assert.same({ BLUE, RED, "#ffffff", GREEN }, quarters(picture, 80)) end)

  shows("needs no light if its material is unlit", {
    {
      Studio.front(),
      { Light = { sunIntensity = 0, ambient = 0 } },
      { Renderable3D = { mesh = "unlit.glb" } },
    },
  }, function(picture) assert.equal(GREEN, picture:color(100, 100)) end)

  shows("has the colours of its materials and vertices, which a color tints", {
    unlit("two.obj"),
    unlit("two.obj", { color = "#80ffff" }),
    unlit("grey.gltf"),
    unlit("dyed.obj"),
  }, function(two, tinted, grey, dyed)
    assert.same({ "#ff3300", BLUE }, { two:color(120, 120), two:color(80, 80) })
    assert.same({ "#803300", "#808080" }, { tinted:color(120, 120), grey:color(100, 100) })
    assert.near(255 * 59.5 / 80, dyed:rgb(80, 100), 1)
  end)

  shows("takes its role's colour if it has none, and a placeholder for a texture that is missing", {
    unlit(nil, { halfW = 4 }),
    unlit("flat.obj"),
    unlit("bare.gltf"),
    unlit("orphan.obj"),
    unlit("unskinned.obj"),
    unlit("spoilt.glb"),
  }, function(box, flat, bare, orphan, unskinned, spoilt)
    for _, picture in ipairs { flat, bare, orphan } do
      assert.equal(box:color(100, 100), picture:color(100, 100))
    end
    assert.same({ "#ff00ff", "#ff00ff" }, { unskinned:color(70, 70), spoilt:color(70, 70) })
    assert.matches('"spoilt.glb": an image inside it is not a PNG or JPEG', studio.messages, 1, true)
  end)

  local function sunlit(mesh)
    local light = { sunX = 0, sunY = 0, sunZ = 1, sunColor = "#ffffff", sunIntensity = 1, ambient = 0 }
    return { Studio.front(), { Light = light }, { Renderable3D = { mesh = mesh, color = "#ffffff" } } }
  end
  shows("is smooth where it has normals", { sunlit("flat.obj"), sunlit("bent.obj") }, function(flat, bent)
    for x = 62, 137, 5 do
      local lean = 0.6 * (x + 0.5 - 100) / 40
      assert.near(255 * math.sqrt(0.8 / math.sqrt(0.64 + lean ^ 2)), bent:rgb(x, 100), 1)
      assert.equal(255, (flat:rgb(x, 100)))
    end
  end)

  describe("in a headless world", function()
    after_each(scratch.clean)

    local function warningsOf(files)
      local world = tumble.world { root = scratch.folder(files) .. "/game" }
      for _ = 1, 2 do
        world:spawn { Collider3D = { shape = "trimesh" }, Renderable3D = { mesh = "a.obj" } }
        world:step()
      end
      assert.equal(5, world:raycast3D(1, 2, 5, 0, 0, -1).distance)
      local warnings = world:events("warning")
      world:destroy()
      assert.equal(1, #warnings)
      return warnings[1].message
    end

    it("warns once of a material or texture that is missing or outside the game's folder", function()
      scratch.quietly(finally)
      local function obj(library) return "mtllib " .. library .. "\n" .. MAPPED end
      assert.matches('"a.obj".*no file "gone.mtl"', warningsOf { ["game/a.obj"] = obj("gone.mtl") })
      assert.matches(
        "leaves the game's folder",
        warningsOf { ["game/a.obj"] = obj("../b.mtl"), ["b.mtl"] = "newmtl skin" }
      )
      for texture, reason in pairs {
        ["gone.png"] = 'no file "gone.png"',
        ["../b.png"] = "leaves the game's folder",
      } do
        local files = {
          ["game/a.obj"] = obj("b.mtl"),
          ["game/b.mtl"] = "newmtl skin\nmap_Kd " .. texture,
          ["b.png"] = "",
        }
        assert.matches(reason, warningsOf(files))
      end
    end)

    it("is read again by a reload, with its colliders, and stays as it was if the file is broken", function()
      local folder = scratch.folder { ["a.obj"] = CORNERS .. "f 1 2 3 4\n" }
      local world = tumble.world { root = folder }
      finally(function() world:destroy() end)
      world:spawn { Collider3D = { shape = "trimesh", mesh = "a.obj" } }
      local function refresh(text)
        scratch.write(folder, "a.obj", text)
        local ok = #world:reload() == 0
        return { ok, world:raycast3D(1, 2, 5, 0, 0, -1).distance }
      end
      assert.same({ false, 5 }, refresh(CORNERS))
      assert.same({ true, 3 }, refresh(CORNERS:gsub("0\n", "2\n") .. "f 1 2 3 4\n"))
      assert.same({ false, 3 }, refresh(""))
    end)
  end)
end)
