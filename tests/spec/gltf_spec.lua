-- glTF files as the specification allows them, by the triangles of their rest pose and by their messages.
local assets = require "tumble.ffi.assets"
local gltf = require "tests.spec.support.gltf"
local json = require "dkjson"
local scratch = require "tests.spec.support.scratch"
local tumble = require "tumble"

local TRIANGLE = { 0, 0, 0, 1, 0, 0, 0, 1, 0 }
local QUARTER_TURN = gltf.turn(0, 0, 1, math.pi / 2)

-- The corners of the mesh's triangles, or nil and the fault; and the warnings.
local function read(files, name)
  if type(files) == "string" then files = { ["a.gltf"] = files } end
  local world = tumble.world { root = scratch.folder(files) }
  local mesh, fault = assets.mesh(world, name or "a.gltf")
  local numbers = mesh and {}
  for i = 0, mesh and mesh.point_count - 1 or -1 do
    for _, axis in ipairs { "x", "y", "z" } do
      table.insert(numbers, math.floor(mesh.points[i][axis] * 1e4 + 0.5) / 1e4)
    end
  end
  world:step()
  local warnings = world:events("warning")
  world:destroy()
  return numbers, fault, warnings
end

local function corners(...) return (assert(read(...))) end
local function cornersOf(model) return corners(gltf.glb(model)) end
local function only(primitive) return { nodes = { { mesh = primitive } } } end

-- The file of a model, after `change(document)`.
local function changed(model, change)
  local document, bytes = gltf.build(model)
  change(document)
  return gltf.text(document, bytes)
end

local function refuses(file, ...)
  scratch.fails(function() corners(file) end, '"a.gltf": ', ...)
end

local function skinned(fields, skin)
  fields.POSITION = TRIANGLE
  return {
    nodes = {
      { name = "hip", translation = { 0, 0, 8 } },
      { name = "knee", parent = "hip", rotation = QUARTER_TURN },
      {
        name = "leg",
        scale = { 0.01, 0.01, 0.01 },
        mesh = fields,
        skin = skin or { joints = { "hip", "knee" } },
      },
    },
  }
end

local function thrice(value) return { value, value, value } end

after_each(scratch.clean)

describe("a glTF's accessor", function()
  it("holds numbers of any type, normalized or not, at any stride", function()
    for as, most in pairs { int8_t = 127, uint8_t = 255, int16_t = 32767, uint16_t = 65535 } do
      local least = as:find("^u") and 0 or -most - 1
      local numbers = { 0, 0, 0, most, 0, 0, 0, most, least, as = as, stride = 8 }
      assert.same({ unpack(numbers) }, cornersOf(only { POSITION = numbers }), as)
      numbers.normalized = true
      assert.same({ 0, 0, 0, 1, 0, 0, 0, 1, math.max(least, -1) }, cornersOf(only { POSITION = numbers }), as)
    end
    for _, as in ipairs { "uint8_t", "uint16_t", "uint32_t" } do
      assert.same(
        { 1, 0, 0, 0, 1, 0, 0, 0, 0 },
        cornersOf(only { POSITION = TRIANGLE, indices = { 1, 2, 0, as = as } })
      )
    end
  end)

  it("may be sparse, over a buffer view or over zeros", function()
    local function sparse(hasView)
      return changed(only { POSITION = TRIANGLE, _A = { 9, 2, width = 1, as = "uint16_t" } }, function(file)
        local indices = { bufferView = 1, byteOffset = 2, componentType = 5123 }
        file.accessors[1].sparse =
          { count = 1, indices = indices, values = { bufferView = 0, byteOffset = 12 } }
        file.accessors[1].bufferView = hasView and 0 or nil
      end)
    end
    assert.same({ 0, 0, 0, 1, 0, 0, 1, 0, 0 }, corners(sparse(true)))
    assert.same({ 0, 0, 0, 0, 0, 0, 1, 0, 0 }, corners(sparse(false)))
  end)
end)

describe("a glTF's rest pose", function()
  it("has the triangles of strips and fans, all wound one way", function()
    local function order(mode)
      local numbers =
        cornersOf(only { POSITION = { 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0 }, mode = mode })
      return (table.concat(numbers):gsub("(.)..", "%1"))
    end
    assert.same({ "012", "012132234", "120230340" }, { order(4), order(5), order(6) })
  end)

  it("scales, turns and then moves each node, within its parent", function()
    local nodes = {
      { name = "a", matrix = { 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1 } },
      { parent = "a", translation = { 10, 0, 0 }, rotation = QUARTER_TURN, scale = { 2, 3, 1 } },
    }
    nodes[2].mesh = { POSITION = TRIANGLE }
    assert.same({ 0, 10, 5, -2, 10, 5, 0, 7, 5 }, cornersOf { nodes = nodes })
  end)

  it("keeps its faces outward under a mirror, and under two", function()
    local nodes = { { name = "a", scale = { -1, 1, 1 }, mesh = { POSITION = TRIANGLE } } }
    assert.same({ 0, 0, 0, 0, 1, 0, -1, 0, 0 }, cornersOf { nodes = nodes })
    nodes[2] = { parent = "a", scale = { 1, -1, 1 }, mesh = nodes[1].mesh }
    assert.same({ 0, 0, 0, -1, 0, 0, 0, -1, 0 }, { unpack(cornersOf { nodes = nodes }, 10) })
  end)

  it("is of the default scene, or the first, or else of every node", function()
    local mesh = { POSITION = TRIANGLE }
    local function count(scene, scenes)
      return #corners(
        changed(
          { nodes = { { mesh = mesh }, { name = "b", mesh = mesh }, { parent = "b", mesh = mesh } } },
          function(file)
            file.scene, file.scenes = scene, scenes
          end
        )
      ) / 9
    end
    local scenes = { { nodes = { 0 } }, { nodes = { 1 } }, { nodes = { 2, 1 } } }
    assert.same({ 2, 1, 3, 2 }, { count(1, scenes), count(nil, scenes), count(), count(2, scenes) })
  end)

  it("places a skinned mesh by its joints and their inverse binds, and not by its node", function()
    local model = skinned(
      { JOINTS_0 = thrice { 1, 0, 0, 0 }, WEIGHTS_0 = thrice { 1, 0, 0, 0 } },
      { joints = { "hip", "knee" }, inverseBinds = { gltf.shift(9, 9, 9), gltf.shift(1, 0, -8) } }
    )
    local expected = { 0, 1, 0, 0, 2, 0, -1, 1, 0 }
    assert.same(expected, cornersOf(model))
    assert.same(expected, corners(changed(model, function(file) file.scenes[1].nodes = { 2 } end)))
  end)

  it("blends the joints of every set, by weights that add up to 1", function()
    local weights = { 0, 0, 0, 0, 51, 0, 0, 0, 0, 0, 0, 0, as = "uint8_t", normalized = true }
    assert.same(
      { 0, 0, 8, 0.25, 0.75, 8, -1, 0, 8 },
      cornersOf(skinned {
        JOINTS_0 = thrice { 0, 999, 0, 0 },
        WEIGHTS_0 = weights,
        JOINTS_1 = thrice { 0, 0, 1, 0 },
        WEIGHTS_1 = { { 0, 0, 0, 0 }, { 0, 0, 0.6, 0 }, { 0, 0, 1, 0 } },
      })
    )
  end)

  it("is morphed by its node's weights, or else its mesh's, before it is placed", function()
    local targets = { { POSITION = thrice { 0, 0, 1 } }, { POSITION = thrice { 0, 0, 10 } } }
    local function depth(ofMesh, ofNode)
      local mesh = { { POSITION = TRIANGLE, targets = targets }, weights = ofMesh }
      return cornersOf({ nodes = { { mesh = mesh, weights = ofNode, scale = { 1, 1, 2 } } } })[3]
    end
    assert.same({ 0, 12, -2 }, { depth(), depth { 1, 0.5 }, depth({ 1, 0.5 }, { -1, 0 }) })
  end)
end)

describe("a glTF file", function()
  local plain = only { POSITION = TRIANGLE }

  it("finds a buffer by a percent-encoded URI, or within one", function()
    local document, bytes = gltf.build(plain)
    local escaped = bytes:gsub(".", function(byte) return ("%%%02x"):format(byte:byte()) end)
    for _, uri in ipairs { "bin/my%20caf%C3%A9.bin", "../m/bin\\my café.bin", "data:," .. escaped } do
      document.buffers[1].uri = uri
      local files = { ["m/a.gltf"] = json.encode(document), ["m/bin/my café.bin"] = bytes }
      assert.same(TRIANGLE, corners(files, "m/a.gltf"))
    end
  end)

  it("is read again when its buffer is saved", function()
    local document, bytes = gltf.build(plain)
    document.buffers[1].uri = "a.bin"
    local world =
      tumble.world { root = scratch.folder { ["a.gltf"] = json.encode(document), ["a.bin"] = bytes } }
    finally(function() world:destroy() end)
    world:spawn { Collider3D = { shape = "trimesh", mesh = "a.gltf" } }
    scratch.write(world.root, "a.bin", gltf.pack("float", { 0, 0, 2, 1, 0, 2, 0, 1, 2, 0 }))
    assert.same({}, world:reload())
    assert.equal(3, world:raycast3D(0.2, 0.2, 5, 0, 0, -1).distance)
  end)

  it("may have a byte-order mark, a repeated key, an old encoding, or a chunk that is unknown", function()
    local text, glb = gltf.text(plain), gltf.glb(plain)
    local longer = glb:sub(1, 8) .. gltf.pack("uint32_t", { #glb + 12 }) .. glb:sub(13) .. "\4\0\0\0MORE1234"
    for i, file in ipairs {
      "\239\187\191" .. text,
      text:gsub('"mesh":0', '"mesh":7,"name":"caf\233","mesh":0.0e0'),
      longer,
    } do
      assert.same(TRIANGLE, corners(file), i)
    end
  end)

  it("has one warning, which names each extension and feature that is lacking", function()
    scratch.quietly(finally)
    local line = { POSITION = TRIANGLE, mode = 3 }
    local numbers, _, warnings = read(gltf.glb {
      nodes = { { mesh = { line, { POSITION = TRIANGLE }, line } } },
      extensionsUsed = {
        "KHR_materials_unlit",
        "KHR_lights_punctual",
        "KHR_materials_ior",
        "KHR_materials_ior",
      },
      extensionsRequired = { "KHR_mesh_quantization", "KHR_texture_transform", "KHR_lights_punctual" },
    })
    assert.same({ TRIANGLE, 1 }, { numbers, #warnings })
    assert.matches(
      "cannot show: the extension KHR_lights_punctual, the extension KHR_materials_ior, lines$",
      warnings[1].message
    )
  end)

  it("is refused if it needs an extension that is lacking, or another version", function()
    local function with(fields)
      return changed(plain, function(file) require("pl.tablex").update(file, fields) end)
    end
    refuses(
      with { extensionsRequired = { "KHR_draco_mesh_compression" } },
      "needs the extension KHR_draco_mesh"
    )
    refuses(with { asset = { version = "1.0" } }, "it is glTF 1.0; export it as glTF 2.0")
    refuses(with { asset = { version = "2.1", minVersion = "2.1" } }, "it needs glTF 2.1")
    assert.same(TRIANGLE, corners(with { asset = { version = "2.1" } }))
  end)

  it("that is cut short says so, wherever the cut is", function()
    local root = scratch.folder()
    local world = tumble.world { root = root }
    finally(function() world:destroy() end)
    for name, file in pairs { ["a.glb"] = gltf.glb(plain), ["a.gltf"] = gltf.text(plain) } do
      for length = 4, #file - 1, 7 do
        scratch.write(root, name, file:sub(1, length))
        assert.matches("it is cut short.*; copy or export it again", select(2, assets.mesh(world, name)))
      end
    end
    local document, bytes = gltf.build(plain)
    document.buffers[1].uri = "a.bin"
    refuses(
      { ["a.gltf"] = json.encode(document), ["a.bin"] = bytes:sub(9) },
      '"a.bin" is cut short, at 28 of 36'
    )
    refuses(json.encode(document), 'no file "a.bin"')
    refuses("", "it is empty")
    refuses("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "git lfs pull")
  end)

  it("may have a skeleton of 256 bones, and no more", function()
    local function skeleton(count)
      local model = skinned({ JOINTS_0 = thrice { 255, 0, 0, 0 }, WEIGHTS_0 = thrice { 1, 0, 0, 0 } })
      for i = 3, count do
        table.insert(model.nodes, { name = "bone" .. i, translation = { i, 0, 0 } })
        table.insert(model.nodes[3].skin.joints, "bone" .. i)
      end
      return gltf.glb(model)
    end
    assert.equal(256, corners(skeleton(256))[1])
    refuses(skeleton(257), 'the skeleton of "leg" has 257 bones, and the limit is 256')
  end)

  it("that breaks the specification is refused, with the place", function()
    local model = skinned { JOINTS_0 = thrice { 1, 0, 0, 0 }, WEIGHTS_0 = thrice { 1, 0, 0, 0 } }
    model.clips = { { { node = "hip", path = "scale", times = { 0, 1 }, values = { 1, 1, 1, 2, 2, 2 } } } }
    for message, change in pairs {
      ['nodes[2].mesh is 4, but "meshes" has only 1'] = function(file) file.nodes[3].mesh = 4 end,
      ["nodes[0].translation must have 3 numbers, not 2"] = function(file)
        file.nodes[1].translation = { 1, 2 }
      end,
      ["nodes[2].skin must be a number, not a string"] = function(file) file.nodes[3].skin = "0" end,
      ["node 0 is its own ancestor"] = function(file) file.nodes[2].children = { 0 } end,
      ["accessors[1] ends at byte 40, but its buffer view has only 36"] = function(file)
        file.accessors[2].byteOffset = 4
      end,
      ["bufferViews[1] ends at byte 1036"] = function(file) file.bufferViews[2].byteOffset = 1000 end,
      ["meshes[0].primitives[0].attributes.POSITION must be an accessor of VEC3"] = function(file)
        file.accessors[2].type = "VEC2"
      end,
      ['skins[0] has only 1 joints, but a vertex of "leg" uses joint 1'] = function(file)
        file.skins[1].joints = { 0 }
      end,
      ["animations[0].samplers[0].output must have 6 elements, not 2"] = function(file)
        file.animations[1].samplers[1].interpolation = "CUBICSPLINE"
      end,
    } do
      refuses(changed(model, change), message, "; export the model again")
    end
    refuses(gltf.glb(only { POSITION = TRIANGLE, indices = { 0, 1, 3 } }), "index 3, but there are only 3")
    refuses(gltf.glb(only { POSITION = thrice { 0, 0 / 0, 0 } }), "POSITION has a number that is not finite")
    model.clips[1][1].times = { 1, 0 }
    refuses(gltf.glb(model), "animations[0].samplers[0].input has times that go back")
  end)

  it("cannot unpack to any size", function()
    local model = only { POSITION = TRIANGLE }
    model.clips = { { { node = 1, path = "scale", times = { 0 }, values = { 1, 1, 1 } } } }
    refuses(
      changed(
        model,
        function(file) file.accessors[2] = { componentType = 5126, type = "SCALAR", count = 2e9 } end
      ),
      "over the limit of 768 MB once unpacked"
    )
  end)
end)
