-- What a file of the game becomes in a scene, and the colliders that fit a mesh.
local authoring = require "tumble.ffi.authoring"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---@alias editor.Fit "trimesh"|"convex"|"box"|"capsule"|"cylinder"|"sphere"|"none"

local pieces = { FITS = { "trimesh", "convex", "box", "capsule", "cylinder", "sphere", "none" } }

---The fields of a Collider3D of that shape, round a mesh at rest.
---@param world tumble.World
---@param mesh string
---@param shape editor.Fit
---@return table?
function pieces.collider(world, mesh, shape)
  if shape == "none" then return nil end
  if shape == "trimesh" or shape == "convex" then return { shape = shape } end
  local model = world:spawn { Renderable3D = { mesh = mesh } }
  local extent = authoring.extent(model, 3) or error(mesh .. " has no triangles to fit a collider to.", 0)
  local low, high = vector.from(extent.low), vector.from(extent.high)
  model:destroy()
  local middle, half = (low + high) * 0.5, (high - low) * 0.5
  local thinnest = vector.length(half) / 100
  half = vector.zip(math.max, half, vector.new(thinnest, thinnest, thinnest))
  local fields = { halfW = half.x, halfH = half.y, halfD = half.z }
  if shape == "sphere" then
    fields = { radius = math.max(half.x, half.y, half.z) }
  elseif shape == "cylinder" then
    fields = { radius = math.max(half.x, half.z), halfHeight = half.y }
  elseif shape == "capsule" then
    -- A figure holds its arms out, and turns about its origin.
    local radius = math.min(half.x, half.z, half.y)
    if math.abs(middle.x) < radius and math.abs(middle.z) < radius then
      middle, radius = vector.new(0, middle.y, 0), math.min(-low.x, high.x, -low.z, high.z, radius)
    end
    fields = { radius = radius, halfHeight = half.y - radius }
  end
  fields.offsetX, fields.offsetY, fields.offsetZ = middle.x, middle.y, middle.z
  for name, value in pairs(fields) do
    fields[name] = poses.tidy(vector.snap(value, 10 ^ math.floor(math.log10(thinnest / 10))))
  end
  fields.shape = shape
  return fields
end

---@param path string
---@param kind? editor.AssetKind
---@param dimensions 2|3 of the view
---@return table? definition with no collider; nil if a scene cannot hold the file
function pieces.bare(path, kind, dimensions)
  if kind == "prefab" then return { prefab = path } end
  if kind == "map" then return { Tilemap = { path = path } } end
  if kind == "tileset" then return { Renderable2D = {}, TileLayer = { tileset = path } } end
  if kind == "script" then return { Script = { path = path } } end
  if kind == "sheet" then return { Renderable2D = {}, SpriteAnimator = { sheet = path } } end
  if kind == "mesh" then return { Renderable3D = { mesh = path } } end
  return kind == "image" and { ["Renderable" .. dimensions .. "D"] = { image = path } } or nil
end

---@param path string
---@return string name of the file, less its endings
function pieces.nameOf(path) return (path:match("[^/]*$"):gsub("(.)%.%w+$", "%1"):gsub("(.)%.gltf$", "%1")) end

---Whether it goes to the entity that it is dropped on, and so is no piece of its own.
---@param kind? editor.AssetKind
---@param dimensions 2|3
---@return boolean
function pieces.joins(kind, dimensions) return kind == "script" or (kind == "image" and dimensions == 3) end

return pieces
