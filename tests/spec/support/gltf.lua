-- Writes glTF files from tables. `gltf.glb(model)` and `gltf.text(model)` give a file's bytes.
--
--   { nodes = {
--       { name = "hip", translation = { 0, 1, 0 } },       -- any of a glTF node's own fields
--       { name = "knee", parent = "hip" },
--       { name = "leg",
--         mesh = gltf.box(1, 1, 1, { JOINTS_0 = ..., WEIGHTS_0 = ... }), -- or { primitive, primitive, weights = ... }
--         skin = { joints = { "hip", "knee" }, inverseBinds = { gltf.shift(0, -1, 0), gltf.shift(0, -1, 0) } } } },
--     clips = { { name = "kick", { node = "knee", path = "rotation", times = { 0, 1 }, values = { ... },
--                                  interpolation = "STEP" } } } }
--
-- A primitive has attributes by their glTF names, and may have `indices` (from 0), `mode`, `material`, and
-- `targets = { { name = "smile", POSITION = ... } }`. Lists of numbers may be flat or nested, and may set `as` to
-- a C type, `normalized`, `width` and `stride`. A material is glTF's own, but a texture in it has `uri` or
-- `bytes`, and perhaps `sampler`, in place of `index`. The model's other fields go to the top of the file.
local ffi = require "ffi"
local json = require "dkjson"

local gltf = {}

local COMPONENTS =
  { int8_t = 5120, uint8_t = 5121, int16_t = 5122, uint16_t = 5123, uint32_t = 5125, float = 5126 }
local TYPES = { "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" }
local WIDTHS = { POSITION = 3, NORMAL = 3, TANGENT = 4, TEXCOORD = 2, COLOR = 4, JOINTS = 4, WEIGHTS = 4 }
local PATH_WIDTHS = { translation = 3, rotation = 4, scale = 3, weights = 1 }

local function flatten(values, into)
  for _, value in ipairs(values) do
    if type(value) == "table" then
      flatten(value, into)
    else
      into[#into + 1] = value
    end
  end
  return into
end

local function copy(fields, into)
  into = into or {}
  for key, value in pairs(fields or {}) do
    into[key] = value
  end
  return into
end

function gltf.pack(as, values)
  local array = ffi.new(as .. "[?]", #values, values)
  return ffi.string(array, #values * ffi.sizeof(as))
end

function gltf.base64(bytes)
  local digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  return (
    bytes:gsub("..?.?", function(group)
      local a, b, c = group:byte(1, 3)
      local bits, text = a * 65536 + (b or 0) * 256 + (c or 0), ""
      for i = 0, 3 do
        local digit = math.floor(bits / 64 ^ (3 - i)) % 64 + 1
        text = text .. (i <= #group and digits:sub(digit, digit) or "=")
      end
      return text
    end)
  )
end

local Writer = {}
Writer.__index = Writer

-- Returns the item's index in the file.
function Writer:add(list, item)
  self.document[list] = self.document[list] or {}
  table.insert(self.document[list], item)
  return #self.document[list] - 1
end

function Writer:view(bytes, stride)
  local view = { buffer = 0, byteOffset = #self.bytes, byteLength = #bytes, byteStride = stride }
  self.bytes = self.bytes .. bytes .. ("\0"):rep(-#bytes % 4)
  return self:add("bufferViews", view)
end

function Writer:accessor(values, width, as)
  width, as = values.width or width, values.as or as or "float"
  local numbers = flatten(values, {})
  local bytes, size = gltf.pack(as, numbers), width * ffi.sizeof(as)
  if values.stride then bytes = bytes:gsub(("."):rep(size), "%0" .. ("\255"):rep(values.stride - size)) end
  return self:add("accessors", {
    bufferView = self:view(bytes, values.stride),
    componentType = COMPONENTS[as],
    normalized = values.normalized,
    count = #numbers / width,
    type = TYPES[width],
  })
end

function Writer:attributes(fields, width)
  local names, attributes = {}, {}
  for name in pairs(fields) do
    if name:match("^[%u_]") then table.insert(names, name) end
  end
  table.sort(names)
  for _, name in ipairs(names) do
    local kind = name:match("^%u*")
    attributes[name] = self:accessor(fields[name], width or WIDTHS[kind], kind == "JOINTS" and "uint16_t")
  end
  return attributes
end

function Writer:withTextures(value)
  if type(value) ~= "table" then return value end
  local result = {}
  for key, field in pairs(value) do
    result[key] = self:withTextures(field)
  end
  if not (value.uri or value.bytes) then return result end
  local image = { uri = value.uri, bufferView = value.bytes and self:view(value.bytes) }
  image.mimeType = value.bytes and "image/png"
  result.uri, result.bytes, result.sampler = nil, nil, nil
  result.index = self:add("textures", {
    source = self:add("images", image),
    sampler = value.sampler and self:add("samplers", value.sampler),
  })
  return result
end

-- A table that is used twice is written once.
function Writer:once(list, source, convert)
  if not source then return nil end
  self.written[source] = self.written[source] or self:add(list, convert(self, source))
  return self.written[source]
end

function Writer:mesh(source)
  local mesh = { primitives = {}, weights = source.weights }
  for i, primitive in ipairs(source[1] and source or { source }) do
    local targets, names = primitive.targets and {}, {}
    for j, target in ipairs(primitive.targets or {}) do
      targets[j], names[j] = self:attributes(target, 3), target.name
    end
    if names[1] then mesh.extras = { targetNames = names } end
    mesh.primitives[i] = {
      attributes = self:attributes(primitive),
      indices = primitive.indices and self:accessor(primitive.indices, 1, "uint16_t"),
      mode = primitive.mode,
      material = self:once("materials", primitive.material, self.withTextures),
      targets = targets,
    }
  end
  return mesh
end

function Writer:node(name) return assert(self.nodes[name], "no node " .. tostring(name)) end

function Writer:skin(source)
  local joints = {}
  for i, name in ipairs(source.joints) do
    joints[i] = self:node(name)
  end
  return {
    joints = joints,
    inverseBindMatrices = source.inverseBinds and self:accessor(source.inverseBinds, 16),
  }
end

function Writer:clip(source)
  local clip = { name = source.name, channels = {}, samplers = {} }
  for i, channel in ipairs(source) do
    clip.channels[i] = { sampler = i - 1, target = { node = self:node(channel.node), path = channel.path } }
    clip.samplers[i] = {
      input = self:accessor(channel.times, 1),
      output = self:accessor(channel.values, PATH_WIDTHS[channel.path]),
      interpolation = channel.interpolation,
    }
  end
  return clip
end

-- The file's JSON as a table, and its one buffer, for a test to change before `glb` or `text` takes both.
function gltf.build(model)
  local roots = {}
  local document = copy(model, { asset = { version = "2.0" }, scene = 0, scenes = { { nodes = roots } } })
  document.nodes, document.clips = {}, nil
  local writer = setmetatable({ document = document, bytes = "", nodes = {}, written = {} }, Writer)
  for i, node in ipairs(model.nodes) do
    document.nodes[i] = copy(node)
    writer.nodes[i] = i - 1
    if node.name then writer.nodes[node.name] = writer.nodes[node.name] or i - 1 end
  end
  for i, node in ipairs(document.nodes) do
    local parent = node.parent and document.nodes[writer:node(node.parent) + 1]
    if parent then parent.children = parent.children or {} end
    table.insert(parent and parent.children or roots, i - 1)
    node.parent = nil
    node.mesh = writer:once("meshes", node.mesh, writer.mesh)
    node.skin = writer:once("skins", node.skin, writer.skin)
  end
  for _, clip in ipairs(model.clips or {}) do
    writer:add("animations", writer:clip(clip))
  end
  document.buffers = { { byteLength = #writer.bytes } }
  return document, writer.bytes
end

-- A .glb file, of a model or of what `build` returned.
function gltf.glb(document, bytes)
  if not bytes then return gltf.glb(gltf.build(document)) end
  local function chunk(name, data, padding)
    data = data .. padding:rep(-#data % 4)
    return gltf.pack("uint32_t", { #data }) .. name .. data
  end
  local chunks = chunk("JSON", json.encode(document), " ") .. chunk("BIN\0", bytes, "\0")
  return "glTF" .. gltf.pack("uint32_t", { 2, 12 + #chunks }) .. chunks
end

-- A .gltf file, with its buffer in a data URI.
function gltf.text(document, bytes)
  if not bytes then return gltf.text(gltf.build(document)) end
  local buffer = { byteLength = #bytes, uri = "data:application/octet-stream;base64," .. gltf.base64(bytes) }
  return json.encode(copy({ buffers = { buffer } }, copy(document)))
end

-- The matrix of a translation.
function gltf.shift(x, y, z) return { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1 } end

-- The quaternion of a turn about a unit axis.
function gltf.turn(x, y, z, angle)
  local sine = math.sin(angle / 2)
  return { x * sine, y * sine, z * sine, math.cos(angle / 2) }
end

-- A field may be a function, which gives each vertex's value from its x, y and z.
local function primitiveOf(normals, half, depth, fields)
  local primitive = { POSITION = {}, NORMAL = {}, TEXCOORD_0 = {}, indices = {} }
  for face, n in ipairs(normals) do
    local across, up = { math.abs(n[2]) + n[3], 0, -n[1] }, { 0, 1 - math.abs(n[2]), -n[2] }
    for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { 1, 1 }, { -1, 1 } } do
      local point = {}
      for k = 1, 3 do
        point[k] = half[k] * (depth * n[k] + corner[1] * across[k] + corner[2] * up[k])
      end
      table.insert(primitive.POSITION, point)
      table.insert(primitive.NORMAL, n)
      table.insert(primitive.TEXCOORD_0, { (1 + corner[1]) / 2, (1 - corner[2]) / 2 })
    end
    for _, corner in ipairs { 0, 1, 2, 0, 2, 3 } do
      table.insert(primitive.indices, 4 * (face - 1) + corner)
    end
  end
  for name, field in pairs(fields or {}) do
    if type(field) == "function" then field = gltf.each(primitive, field) end
    primitive[name] = field or nil
  end
  return primitive
end

-- The list of `value(x, y, z)` at each vertex of a square or a box.
function gltf.each(primitive, value)
  local values = {}
  for i, point in ipairs(primitive.POSITION) do
    values[i] = value(unpack(point))
  end
  return values
end

-- A primitive that faces +Z, with its image upright. `fields` add to it, and `false` takes one away.
function gltf.square(half, fields) return primitiveOf({ { 0, 0, 1 } }, { half, half, 0 }, 0, fields) end

function gltf.box(halfW, halfH, halfD, fields)
  local normals = { { 0, 0, 1 }, { 0, 0, -1 }, { 1, 0, 0 }, { -1, 0, 0 }, { 0, 1, 0 }, { 0, -1, 0 } }
  return primitiveOf(normals, { halfW, halfH, halfD }, 1, fields)
end

return gltf
