-- Writes a figure as a GLB: one skinned mesh, coloured by vertex so that it takes one draw call, and its clips.
local Figure = require "art.kit.figure"
local color = require "art.kit.color"
local ffi = require "ffi"
local files = require "art.kit.files"
local json = require "dkjson"

local gltf = {}

local COMPONENTS = { uint8_t = 5121, uint16_t = 5123, float = 5126 }
local WIDTHS = { SCALAR = 1, VEC3 = 3, VEC4 = 4, MAT4 = 16 }
local VERTICES, INDICES = 34962, 34963

---@param list any[]
---@param item any
---@return integer index from 0
local function push(list, item)
  table.insert(list, item)
  return #list - 1
end

---@param list number[]
---@param ... number
local function append(list, ...)
  for _, value in ipairs { ... } do
    table.insert(list, value)
  end
end

---@param bytes string
---@param filler string
---@return string
local function padded(bytes, filler) return bytes .. filler:rep(-#bytes % 4) end

---@class art.Glb
---@field document table
---@field buffer string
---@field known table<string, integer> accessors, by their contents
local Glb = {}
Glb.__index = Glb

---@param values number[]
---@param kind "SCALAR"|"VEC3"|"VEC4"|"MAT4"
---@param component "uint8_t"|"uint16_t"|"float"
---@param options? { target?: integer, normalized?: boolean, isBounded?: boolean }
---@return integer accessor
function Glb:accessor(values, kind, component, options)
  options = options or {}
  local array, width = ffi.new(component .. "[?]", #values, values), WIDTHS[kind]
  local bytes = ffi.string(array, ffi.sizeof(array))
  local key = kind .. component .. bytes
  if self.known[key] then return self.known[key] end

  local view = { buffer = 0, byteOffset = #self.buffer, byteLength = #bytes, target = options.target }
  self.buffer = self.buffer .. padded(bytes, "\0")
  local accessor = {
    bufferView = push(self.document.bufferViews, view),
    componentType = COMPONENTS[component],
    normalized = options.normalized,
    count = #values / width,
    type = kind,
  }
  if options.isBounded then
    accessor.min, accessor.max = {}, {}
    for i = 0, #values - 1 do
      local axis = i % width + 1
      accessor.min[axis] = math.min(array[i], accessor.min[axis] or math.huge)
      accessor.max[axis] = math.max(array[i], accessor.max[axis] or -math.huge)
    end
  end
  self.known[key] = push(self.document.accessors, accessor)
  return self.known[key]
end

---@param channel number sRGB, from 0 to 1
---@return integer linear from 0 to 65535
local function linear(channel)
  return math.floor(
    65535 * (channel < 0.04045 and channel / 12.92 or ((channel + 0.055) / 1.055) ^ 2.4) + 0.5
  )
end

---It has no normals, so its faces are flat and can share their corners.
---@param figure art.Figure
---@param palette table<string, art.Material>
---@return table primitive
function Glb:primitive(figure, palette)
  local positions, colors, joints, weights, indices, known = {}, {}, {}, {}, {}, {}
  local function vertex(point, material, chain)
    local first, second, share = Figure.weigh(chain, point)
    local key = ("%s %s %.4f %.4f %.4f"):format(
      material,
      first.name,
      point[1] + 9,
      point[2] + 9,
      point[3] + 9
    )
    if not known[key] then
      local r, g, b = color.unpack(assert(palette[material], "the palette has no " .. material)[1])
      local weight = math.floor(255 * share + 0.5)
      known[key] = #positions / 3
      append(positions, unpack(point))
      append(colors, linear(r), linear(g), linear(b), 65535)
      append(joints, weight < 255 and first.index - 1 or 0, weight > 0 and second.index - 1 or 0, 0, 0)
      append(weights, 255 - weight, weight, 0, 0)
    end
    return known[key]
  end
  for _, part in ipairs(figure.parts) do
    for _, material in ipairs(part.mesh.materials) do
      for _, face in ipairs(part.mesh.faces[material]) do
        for i = 3, #face do
          for _, corner in ipairs { 1, i - 1, i } do
            append(indices, vertex(face[corner], material, part.chain))
          end
        end
      end
    end
  end
  local SHARES = { target = VERTICES, normalized = true }
  return {
    attributes = {
      POSITION = self:accessor(positions, "VEC3", "float", { target = VERTICES, isBounded = true }),
      COLOR_0 = self:accessor(colors, "VEC4", "uint16_t", SHARES),
      JOINTS_0 = self:accessor(joints, "VEC4", "uint8_t", { target = VERTICES }),
      WEIGHTS_0 = self:accessor(weights, "VEC4", "uint8_t", SHARES),
    },
    indices = self:accessor(indices, "SCALAR", "uint16_t", { target = INDICES }),
    material = 0,
  }
end

---@param bone art.Bone
---@param place art.Place
---@return number x, number y, number z
local function translation(bone, place)
  local from = bone.parent and bone.parent.at or { 0, 0, 0 }
  local function along(axis) return bone.at[axis] - from[axis] + (place[axis] or 0) end
  return along(1), along(2), along(3)
end

---About Z, then Y, then X, as a Transform turns.
---@param place art.Place
---@return number x, number y, number z, number w
local function rotation(_, place)
  local function half(angle) return math.sin((angle or 0) / 2), math.cos((angle or 0) / 2) end
  local sx, cx = half(place.rx)
  local sy, cy = half(place.ry)
  local sz, cz = half(place.rz)
  return sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz + sx * sy * cz,
    cx * cy * cz - sx * sy * sz
end

---@param place art.Place
---@return number x, number y, number z
local function scale(_, place) return place.sx or 1, place.sy or 1, place.sz or 1 end

local PATHS = {
  { name = "translation", kind = "VEC3", read = translation },
  { name = "rotation", kind = "VEC4", read = rotation },
  { name = "scale", kind = "VEC3", read = scale },
}

---What stays at rest gets no channel.
---@param figure art.Figure
---@param clip art.Clip
---@return table animation
function Glb:animation(figure, clip)
  local animation, times = { name = clip.name, samplers = {}, channels = {} }, {}
  for i = 1, #clip.poses do
    times[i] = clip.seconds * (i - 1) / (#clip.poses - 1)
  end
  for _, bone in ipairs(figure.bones) do
    for _, path in ipairs(PATHS) do
      local values, rest, isMoved = {}, { path.read(bone, {}) }, false
      for _, pose in ipairs(clip.poses) do
        for i, value in ipairs { path.read(bone, pose[bone.name] or {}) } do
          append(values, value)
          isMoved = isMoved or value ~= rest[i]
        end
      end
      if isMoved then
        local sampler = push(animation.samplers, {
          input = self:accessor(times, "SCALAR", "float", { isBounded = true }),
          output = self:accessor(values, path.kind, "float"),
        })
        push(animation.channels, { sampler = sampler, target = { node = bone.index - 1, path = path.name } })
      end
    end
  end
  return animation
end

---Adds a node for each bone.
---@param figure art.Figure
---@return table skin
function Glb:skin(figure)
  local nodes, joints, inverses = self.document.nodes, {}, {}
  for i, bone in ipairs(figure.bones) do
    joints[i] = push(nodes, { name = bone.name, translation = { translation(bone, {}) } })
    if bone.parent then
      local parent = nodes[bone.parent.index]
      parent.children = parent.children or {}
      push(parent.children, joints[i])
    end
    append(inverses, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -bone.at[1], -bone.at[2], -bone.at[3], 1)
  end
  return { joints = joints, inverseBindMatrices = self:accessor(inverses, "MAT4", "float") }
end

---@param document table
---@return string json with its keys in order, so that it is the same each time
local function encode(document)
  local keys, isKnown = {}, {}
  local function gather(item)
    for key, value in pairs(item) do
      if type(key) == "string" and not isKnown[key] then isKnown[key] = push(keys, key) end
      if type(value) == "table" then gather(value) end
    end
  end
  gather(document)
  table.sort(keys)
  return json.encode(document, { keyorder = keys }) --[[@as string]]
end

---@param kind string
---@param bytes string
---@return string
local function chunk(kind, bytes) return files.littleEndian(#bytes, 4) .. kind .. bytes end

---@param path string
---@param figure art.Figure whose first bone is its only root
---@param palette table<string, art.Material>
function gltf.save(path, figure, palette)
  local document = { asset = { version = "2.0" }, accessors = {}, bufferViews = {}, nodes = {}, scene = 0 }
  local glb = setmetatable({ document = document, buffer = "", known = {} }, Glb)
  document.skins = { glb:skin(figure) }
  document.meshes = { { primitives = { glb:primitive(figure, palette) } } }
  document.materials = { { pbrMetallicRoughness = { metallicFactor = 0 } } }
  document.scenes = { { nodes = { 0, push(document.nodes, { name = figure.name, mesh = 0, skin = 0 }) } } }
  for i, clip in ipairs(figure.clips) do
    document.animations = document.animations or {}
    document.animations[i] = glb:animation(figure, clip)
  end
  document.buffers = { { byteLength = #glb.buffer } }
  local chunks = chunk("JSON", padded(encode(document), " ")) .. chunk("BIN\0", glb.buffer)
  files.write(path, "glTF" .. files.littleEndian(2, 4) .. files.littleEndian(12 + #chunks, 4) .. chunks)
end

return gltf
