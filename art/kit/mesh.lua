-- Builds flat-shaded meshes from simple solids, and writes them as OBJ.
local cos, sin = math.cos, math.sin

---@alias art.Point number[] x, y and z

---Where a solid goes: `{ x, y, z }`, and any of a Transform's turns and scales.
---@class art.Place
---@field [integer] number
---@field rx? number
---@field ry? number
---@field rz? number
---@field sx? number
---@field sy? number
---@field sz? number

---@class art.Material
---@field [1] string its colour
---@field texture? string
---@field size? number metres that the texture covers

---@class art.Mesh
---@field materials string[] in order of first use
---@field faces table<string, art.Point[][]> by material
local Mesh = {}
Mesh.__index = Mesh

---@return art.Mesh
function Mesh.new() return setmetatable({ materials = {}, faces = {} }, Mesh) end

---@param point art.Point
---@param place art.Place
---@return art.Point
function Mesh.placed(point, place)
  local x, y, z = point[1] * (place.sx or 1), point[2] * (place.sy or 1), point[3] * (place.sz or 1)
  local rx, ry, rz = place.rx or 0, place.ry or 0, place.rz or 0
  x, y = x * cos(rz) - y * sin(rz), x * sin(rz) + y * cos(rz)
  z, x = z * cos(ry) - x * sin(ry), z * sin(ry) + x * cos(ry)
  y, z = y * cos(rx) - z * sin(rx), y * sin(rx) + z * cos(rx)
  return { x + (place[1] or 0), y + (place[2] or 0), z + (place[3] or 0) }
end

---@param material string
---@param corners art.Point[] anticlockwise, seen from outside
---@param place? art.Place
function Mesh:face(material, corners, place)
  if not self.faces[material] then
    self.faces[material] = {}
    table.insert(self.materials, material)
  end
  local face = {}
  for i, corner in ipairs(corners) do
    face[i] = Mesh.placed(corner, place or {})
  end
  table.insert(self.faces[material], face)
end

---@param other art.Mesh
---@param place art.Place
function Mesh:add(other, place)
  for _, material in ipairs(other.materials) do
    for _, face in ipairs(other.faces[material]) do
      self:face(material, face, place)
    end
  end
end

---An outline in X and Y, given depth along Z.
---@param material string
---@param outline number[][] convex and anticlockwise
---@param depth number
---@param place? art.Place
function Mesh:prism(material, outline, depth, place)
  local front, back, z = {}, {}, depth / 2
  for i, a in ipairs(outline) do
    local b = outline[i % #outline + 1]
    front[i], back[#outline + 1 - i] = { a[1], a[2], z }, { a[1], a[2], -z }
    self:face(
      material,
      { { a[1], a[2], z }, { a[1], a[2], -z }, { b[1], b[2], -z }, { b[1], b[2], z } },
      place
    )
  end
  self:face(material, front, place)
  self:face(material, back, place)
end

---@param material string
---@param width number
---@param height number
---@param depth number
---@param place? art.Place of its centre
function Mesh:box(material, width, height, depth, place)
  local x, y = width / 2, height / 2
  self:prism(material, { { -x, -y }, { x, -y }, { x, y }, { -x, y } }, depth, place)
end

---A board from one point in X and Y to another.
---@param material string
---@param from number[]
---@param to number[]
---@param width number
---@param depth number along Z
---@param z number
function Mesh:beam(material, from, to, width, depth, z)
  local dx, dy = to[1] - from[1], to[2] - from[2]
  local place = { from[1] + dx / 2, from[2] + dy / 2, z, rz = math.atan2(dy, dx) }
  self:box(material, math.sqrt(dx * dx + dy * dy) + width / 2, width, depth, place)
end

---A profile turned about Y. A radius of 0 closes an end.
---@param material string|string[] several take turns round it
---@param sides integer
---@param profile number[][] `{ radius, y }`, from the bottom up
---@param place? art.Place
function Mesh:lathe(material, sides, profile, place)
  local function at(ring, side)
    local angle = (side + 0.5) * 2 * math.pi / sides
    return { ring[1] * sin(angle), ring[2], ring[1] * cos(angle) }
  end
  for i = 2, #profile do
    local low, high = profile[i - 1], profile[i]
    for side = 1, sides do
      local corners = { at(low, side), at(low, side + 1), at(high, side + 1), at(high, side) }
      if high[1] == 0 then table.remove(corners, 4) end
      if low[1] == 0 then table.remove(corners, 1) end
      self:face(
        type(material) == "table" and material[side % #material + 1] or material --[[@as string]],
        corners,
        place
      )
    end
  end
end

---@param material string
---@param sides integer
---@param radius number
---@param height number
---@param place? art.Place of its centre
function Mesh:rod(material, sides, radius, height, place)
  local y = height / 2
  self:lathe(material, sides, { { 0, -y }, { radius, -y }, { radius, y }, { 0, y } }, place)
end

---A ball whose rings are staggered, so that its facets are triangles.
---@param material string
---@param sides integer
---@param radius number
---@param place? art.Place
function Mesh:ball(material, sides, radius, place)
  local rings = math.ceil(sides / 2)
  local function at(ring, side)
    local up, round = ring * math.pi / rings, (side % sides + ring / 2) * 2 * math.pi / sides
    return { radius * sin(up) * sin(round), -radius * cos(up), radius * sin(up) * cos(round) }
  end
  for ring = 1, rings - 1 do
    for side = 1, sides do
      self:face(material, { at(ring, side), at(ring, side + 1), at(ring + 1, side) }, place)
      self:face(material, { at(ring, side + 1), at(ring, side), at(ring - 1, side + 1) }, place)
    end
  end
end

---Lays a texture flat on a face, upright on walls and slopes.
---@param face art.Point[]
---@param point art.Point
---@return number u, number v in metres
local function project(face, point)
  local a, b, c = face[1], face[2], face[3]
  local function across(i, j) return (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]) end
  local x, y, z = across(2, 3), across(3, 1), across(1, 2)
  local level = math.sqrt(x * x + z * z)
  if level < 0.05 * math.abs(y) then return point[1], point[3] end
  local whole = math.sqrt(level * level + y * y)
  local inward = -(point[1] * x + point[3] * z) / level
  return (point[1] * z - point[3] * x) / level, (point[2] * level + inward * y) / whole
end

---@param lines string[]
---@param keyword string
---@return fun(...: number): integer number gives the index of a vertex, and writes it if it is new
local function numberer(lines, keyword)
  local known, count = {}, 0
  return function(...)
    local words = { keyword }
    for i, value in ipairs { ... } do
      words[i + 1] = ("%g"):format(math.floor(value * 1000 + 0.5) / 1000)
    end
    local line = table.concat(words, " ")
    if not known[line] then
      count = count + 1
      known[line], lines[#lines + 1] = count, line
    end
    return known[line]
  end
end

---@param library string the MTL file
---@param palette table<string, art.Material>
---@return string
function Mesh:toObj(library, palette)
  local vertices, faces = { "mtllib " .. library }, {}
  local position, texel = numberer(vertices, "v"), numberer(vertices, "vt")
  for _, name in ipairs(self.materials) do
    local size = assert(palette[name], "the palette has no " .. name).size
    table.insert(faces, "usemtl " .. name)
    for _, face in ipairs(self.faces[name]) do
      local words = { "f" }
      for i, point in ipairs(face) do
        words[i + 1] = tostring(position(unpack(point)))
        if size then
          local u, v = project(face, point)
          words[i + 1] = words[i + 1] .. "/" .. texel(u / size, v / size)
        end
      end
      table.insert(faces, table.concat(words, " "))
    end
  end
  return table.concat(vertices, "\n") .. "\n" .. table.concat(faces, "\n") .. "\n"
end

return Mesh
