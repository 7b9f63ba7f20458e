-- Spawns and destroys the limbs of a ragdoll, which the core plans.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local models = require "tumble.ffi.models"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.RagdollOptions
---@field vx? number is added to the velocity that it had
---@field vy? number
---@field vz? number

local ragdoll = {}

local OPTIONS = { vx = "number", vy = "number", vz = "number" }
local MAX_SPEED, MAX_SECONDS = 1e6, 1e6

local low, high = ffi.new("TbVec3"), ffi.new("TbVec3")

---@param model tumble.Entity
---@return tumble.Entity owner which has the Ragdoll3D, or is to
local function ownerOf(model)
  return model._world:_proxy(C.tb_ragdoll_owner(model._core, model._handle)) --[[@as tumble.Entity]]
end

---@param model tumble.Entity
---@return tumble.Entity[]
local function limbsOf(model)
  local limbs = {}
  for _, child in ipairs(model:children()) do
    if child.ModelNode and child.ModelNode.isLimb then table.insert(limbs, child) end
  end
  return limbs
end

---@param model tumble.Entity
---@param owner tumble.Entity
---@return tumble.Entity[]
local function spawnLimbs(model, owner)
  local plan, limbs, own = C.tb_ragdoll_plan(model._core, model._handle), {}, owner.Collider3D
  if plan == nil then errors.failIn(model._core) end
  ---@cast plan ffi.cdata*
  for i, limb in ipairs(value.take(plan)) do
    local definition = limb.definition
    if limb.parent then definition.Joint3D.entityB = limbs[limb.parent] end
    for _, field in ipairs(own and { "physicsLayer", "collisionGroups", "collisionMask" } or {}) do
      definition.Collider3D[field] = own[field]
    end
    limbs[i] = model._world:spawn(definition, model)
  end
  return limbs
end

---By their volumes alone, a cartoon's head would outweigh its neck many times over, and shake it.
---@param limbs tumble.Entity[]
---@param mass number 0 for what their volumes give
local function shareMass(limbs, mass)
  local shares, sum, natural = {}, 0, 0
  for i, limb in ipairs(limbs) do
    local own = limb:mass()
    shares[i], sum, natural = math.sqrt(own), sum + math.sqrt(own), natural + own
  end
  for i, limb in ipairs(limbs) do
    limb.RigidBody3D.mass = (mass > 0 and mass or natural) * shares[i] / sum
  end
end

---@param limb tumble.Entity
---@return number[] box its low corner and its high one
local function boxOf(limb)
  C.tb_entity_extent(limb._core, limb._handle, 3, false, low, high)
  ---@cast low any
  ---@cast high any
  return { low.x, low.y, low.z, high.x, high.y, high.z }
end

---Limbs that begin inside each other would fly apart, and so would those that hold something solid.
---@param model tumble.Entity
---@param limbs tumble.Entity[]
local function ignoreOverlaps(model, limbs)
  local boxes = {}
  for i, limb in ipairs(limbs) do
    local a = boxOf(limb)
    for j, b in ipairs(boxes) do
      local overlaps = true
      for axis = 1, 3 do
        overlaps = overlaps and a[axis] <= b[axis + 3] and b[axis] <= a[axis + 3]
      end
      if overlaps then limb:ignore(limbs[j]) end
    end
    boxes[i] = a
  end
  for _, member in ipairs(model._world:_having("RigidBody3D", { model })) do
    local isHeld = member ~= model and member.RigidBody3D.bodyType ~= "dynamic"
    for _, limb in ipairs(isHeld and limbs or {}) do
      limb:ignore(member)
    end
  end
end

---@param entity tumble.Entity a model, or what has one as its child
---@param options any
---@return table<string|integer, tumble.Entity>
function ragdoll.fall(entity, options)
  options = models.checkOptions(options, "ragdoll", OPTIONS)
  local vx, vy, vz = options.vx or 0, options.vy or 0, options.vz or 0
  local isSound = math.abs(vx) + math.abs(vy) + math.abs(vz) <= MAX_SPEED
  if not isSound then errors.fail("ragdoll: vx, vy and vz must add up to at most %g", MAX_SPEED) end
  local model = models.of(entity)
  local carrier = models.carrierOf(model)
  if entity == carrier and not entity.Ragdoll3D then entity:add("Ragdoll3D") end
  local owner, limbs = ownerOf(model), limbsOf(model)
  if #limbs == 0 then
    local settings, controller = owner.Ragdoll3D or owner:add("Ragdoll3D"), owner.CharacterController3D
    if carrier.RigidBody3D then
      local x, y, z = carrier:velocity()
      vx, vy, vz = vx + x, vy + y, vz + z
    end
    limbs = spawnLimbs(model, owner)
    C.tb_ragdoll_go_limp(model._core, model._handle)
    shareMass(limbs, settings.mass == 0 and controller and controller.mass or settings.mass)
    ignoreOverlaps(model, limbs)
  end
  local byName = {}
  for i, limb in ipairs(limbs) do
    local body = limb.RigidBody3D
    if body then
      body.vx, body.vy, body.vz = body.vx + vx, body.vy + vy, body.vz + vz
    end
    byName[i], byName[limb.ModelNode.node] = limb, limb
  end
  return byName
end

---@param model tumble.Entity
---@param seconds any
function ragdoll.rise(model, seconds)
  if seconds ~= nil then errors.expect(seconds, "number", "standUp", "the time") end
  local isSound = seconds == nil or seconds >= 0 and seconds <= MAX_SECONDS
  if not isSound then errors.fail("standUp: the time must be from 0 to %g, not %s", MAX_SECONDS, seconds) end
  local settings, limbs = ownerOf(model).Ragdoll3D, limbsOf(model)
  if settings and settings.limp then
    local floor
    if limbs[1] then
      local x, y, z = limbs[1]:worldPosition()
      floor = model._world:raycast3D(x, y, z, 0, -1, 0, { exclude = limbs })
    end
    if not model.ModelAnimator then model:add("ModelAnimator") end
    C.tb_ragdoll_rise(
      model._core,
      model._handle,
      floor and floor.y or -math.huge,
      seconds or settings.riseTime
    )
  end
  for _, limb in ipairs(limbs) do
    limb:destroy()
  end
end

return ragdoll
