local Studio = require "tests.spec.support.studio_3d"
local ffi = require "ffi"
local json = require "dkjson"
local merge = require("pl.tablex").union
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"
local quarters = Studio.quarters

-- A square 8 wide that faces +Z.
local CORNERS = "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\n"
local MAPPED = CORNERS .. "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl skin\nf 1/1 2/2 3/3 4/4\n"

local function pack(type, values)
  local array = ffi.new(type .. "[?]", #values, values)
  return ffi.string(array, ffi.sizeof(array))
end

-- The same square as a glTF's JSON and buffer, with its image repeated `span` times, and `image` after it.
local function square(material, span, image)
  local points = pack("float", { -4, -4, 0, 4, -4, 0, 4, 4, 0, -4, -4, 0, 4, 4, 0, -4, 4, 0 })
  local bytes = points
    .. pack("float", { 0, span, span, span, span, 0, 0, span, span, 0, 0, 0 })
    .. (image or "")
  return {
    asset = { version = "2.0" },
    scene = 0,
    scenes = { { nodes = { 0 } } },
    nodes = { { mesh = 0 } },
    meshes = {
      { primitives = { { attributes = { POSITION = 0, TEXCOORD_0 = 1 }, material = material and 0 } } },
    },
    materials = material and { material },
    accessors = {
      { bufferView = 0, componentType = 5126, count = 6, type = "VEC3" },
      { bufferView = 0, byteOffset = #points, componentType = 5126, count = 6, type = "VEC2" },
    },
    bufferViews = {
      { buffer = 0, byteLength = 120 },
      image and { buffer = 0, byteOffset = 120, byteLength = #image },
    },
    buffers = { { byteLength = #bytes } },
  },
    bytes
end

local function textured(fields)
  return merge({ pbrMetallicRoughness = { baseColorTexture = { index = 0 } } }, fields or {})
end

local function writeFiles(box)
  Studio.writeImages(box)
  local png = box:read("quarters.png")
  local function uri(type, bytes)
    box:write("bytes", bytes)
    return ("data:%s;base64,%s"):format(type, box:shell("base64 -w0 bytes").stdout)
  end
  local function gltf(name, material, image, sampler, span)
    local file, bytes = square(material, span or 1)
    file.buffers[1].uri = uri("application/octet-stream", bytes)
    if image then
      file.images, file.textures = { { uri = image } }, { { source = 0, sampler = sampler and 0 } }
      file.samplers = sampler and { sampler }
    end
    box:write(name, json.encode(file))
  end
  local function glb(name, image)
    local file, bytes = square(textured(), 1, image)
    file.images, file.textures = { { bufferView = 1, mimeType = "image/png" } }, { { source = 0 } }
    local function chunk(type, data, padding)
      data = data .. padding:rep(-#data % 4)
      return pack("uint32_t", { #data, 0 }):sub(1, 4) .. type .. data
    end
    local chunks = chunk("JSON", json.encode(file), " ") .. chunk("BIN\0", bytes, "\0")
    box:write(name, "glTF" .. pack("uint32_t", { 2, 12 + #chunks }) .. chunks)
  end

  box:write("art/maps/four colours.png", png)
  box:write("art/mapped.obj", "mtllib mapped.mtl\n" .. MAPPED)
  box:write("art/mapped.mtl", "newmtl skin\r\nmap_Kd maps\\four colours.png\r\n")
  gltf("art/beside.gltf", textured(), "maps/four%20colours.png")
  gltf("inline.gltf", textured(), uri("image/png", png))
  glb("packed.glb", png)
  glb("spoilt.glb", "not a picture")
  gltf("mirrored.gltf", textured(), "quarters.png", { wrapS = 33648, wrapT = 33071, magFilter = 9728 }, 2)
  gltf("masked.gltf", textured { alphaMode = "MASK" }, "holed.png")
  gltf("solid.gltf", textured(), "holed.png")
  gltf("grey.gltf", { pbrMetallicRoughness = { baseColorFactor = { 0.2158, 0.2158, 0.2158, 1 } } })
  gltf("glass.gltf", { pbrMetallicRoughness = { baseColorFactor = { 1, 0, 0, 0.6 } }, alphaMode = "BLEND" })
  gltf("bare.gltf")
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
