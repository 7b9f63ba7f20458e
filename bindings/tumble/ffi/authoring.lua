-- What the editor asks of the core, beyond what games do.
local dir = require "pl.dir"
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local authoring = {}

local frame = ffi.new("TbFrame") --[[@as any]]
local transform = ffi.new("TbTransform") --[[@as any]]
local extent = { low = ffi.new("TbVec3"), high = ffi.new("TbVec3") }

---@param file string
---@return number stamp which differs after each save, and is 0 if there is no such file
function authoring.stamp(file) return C.tb_path_stamp(file) end

---Replaces a file, whole or not at all, and makes the folders above it.
---@param file string
---@param bytes string
function authoring.write(file, bytes)
  -- A folder that cannot be made shows when the file is written.
  dir.makepath(file:match("^(.+)/") or ".")
  local fault = C.tb_file_save(file, bytes, #bytes)
  if fault ~= nil then error(("%s cannot be written: %s"):format(file, ffi.string(fault)), 0) end
end

---A Lua value as a scene would have it. It raises an error if a scene cannot.
---@param item any
---@return any
function authoring.asData(item) return value.take(value.encode(item, "the value")) end

---A field as a scene would have it, with ids in place of entities.
---@param entity tumble.Entity
---@param traitName string
---@param fieldName string
---@return any
function authoring.read(entity, traitName, fieldName)
  local trait = schema.traits[traitName]
  return value.take(C.tb_entity_get(entity._core, entity._handle, trait.index, trait.fields[fieldName]))
end

---@param entity tumble.Entity
---@return integer
function authoring.serial(entity) return C.tb_entity_serial(entity._core, entity._handle) end

---@param entity tumble.Entity
---@return any TbFrame in the world, which lasts until the next call
function authoring.frame(entity)
  C.tb_entity_frame(entity._core, entity._handle, 1, frame)
  return frame
end

---@param entity tumble.Entity
---@param dimensions integer
---@param isDeep? boolean to take in what is below it
---@return { low: any, high: any }? extent of its art and its collider, which lasts until the next call
function authoring.extent(entity, dimensions, isDeep)
  local isFound =
    C.tb_entity_extent(entity._core, entity._handle, dimensions, isDeep == true, extent.low, extent.high)
  return isFound and extent or nil
end

local vectors = ffi.new("TbVec3[5]") --[[@as any]]

---@param entity tumble.Entity
---@param origin { x: number, y: number, z: number }
---@param direction { x: number, y: number, z: number } of unit length
---@return number? distance along the ray to its 3D art, unless that is its collider's shape
---@return any normal TbVec3, which lasts until the next call
function authoring.artDistance(entity, origin, direction)
  local from, along = vectors[0], vectors[1]
  from.x, from.y, from.z = origin.x, origin.y, origin.z
  along.x, along.y, along.z = direction.x, direction.y, direction.z
  local distance = C.tb_entity_art_distance(entity._core, entity._handle, from, along, vectors[2])
  return distance >= 0 and distance or nil, vectors[2]
end

---What a camera takes in as play starts.
---@param entity tumble.Entity
---@param dimensions integer
---@return any? points TbVec3[5]: its eye, and the corners of its view. They last until the next call
function authoring.cameraOutline(entity, dimensions)
  return C.tb_camera_outline(entity._core, entity._handle, dimensions, vectors, vectors + 1) and vectors
    or nil
end

---@param angle number
---@return number
local function halfTurned(angle) return angle + (angle > -1e-9 and -math.pi or math.pi) end

---@param entity tumble.Entity
---@param parent? tumble.Entity
---@return table<string, number> fields of the Transform that gives `frame`
local function fieldsUnder(entity, parent)
  C.tb_transform_under(entity._core, parent and parent._handle or 0, frame, transform)
  local fields = {}
  for axis in ("xyz"):gmatch(".") do
    fields[axis], fields["r" .. axis] = transform.position[axis], transform.angles[axis]
    fields["s" .. axis] = transform.scale[axis]
  end
  -- Two sets of angles give each rotation. What is only turned about Y should not be upside down twice.
  if math.abs(fields.rx) + math.abs(fields.rz) > math.pi + 1e-6 then
    fields.rx, fields.ry, fields.rz = halfTurned(fields.rx), -halfTurned(fields.ry), halfTurned(fields.rz)
  end
  return fields
end

---The Transform that would keep the entity where it is under another parent.
---@param entity tumble.Entity
---@param parent? tumble.Entity
---@return table<string, number>
function authoring.transformUnder(entity, parent)
  authoring.frame(entity)
  return fieldsUnder(entity, parent)
end

---The Transform that would give the entity this pose in the world.
---@param entity tumble.Entity
---@param position { x: number, y: number, z: number }
---@param rotation { x: number, y: number, z: number, w: number }
---@return table<string, number>
function authoring.transformAt(entity, position, rotation)
  authoring.frame(entity)
  frame.position, frame.rotation =
    { position.x, position.y, position.z }, { rotation.x, rotation.y, rotation.z, rotation.w }
  return fieldsUnder(entity, entity.parent)
end

return authoring
