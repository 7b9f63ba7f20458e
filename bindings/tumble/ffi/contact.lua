-- The core's events as Lua sees them.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.Contact
---@field x number
---@field y number
---@field z number
---@field nx number the normal points at the other entity
---@field ny number
---@field nz number
---@field speed number of approach
---@field rvx number the other's velocity, less this one's
---@field rvy number
---@field rvz number
---@field impulse number
---@field depth number
---@field removed boolean the exit is because one side was destroyed or lost its collider
---@field collider? tumble.Entity which of a compound body's colliders it was
---@field joint? tumble.Entity whose joint broke

---@class tumble.EventKind
---@field name string
---@field method? string of a behaviour
---@field phase? "enter"|"exit"
---@field actionField? string of OnCollision
---@field isOneSided? boolean of the two entities, only the first hears it

local contact = {}

---By TbEventType.
---@type table<integer, tumble.EventKind>
contact.kinds = {
  [C.TB_COLLISION_ENTER] = {
    name = "collisionEnter",
    method = "onCollisionEnter",
    phase = "enter",
    actionField = "onEnter",
  },
  [C.TB_COLLISION_STAY] = { name = "collisionStay", method = "onCollisionStay" },
  [C.TB_COLLISION_EXIT] = {
    name = "collisionExit",
    method = "onCollisionExit",
    phase = "exit",
    actionField = "onExit",
  },
  [C.TB_SENSOR_ENTER] = {
    name = "sensorEnter",
    method = "onSensorEnter",
    phase = "enter",
    actionField = "onEnter",
  },
  [C.TB_SENSOR_EXIT] = {
    name = "sensorExit",
    method = "onSensorExit",
    phase = "exit",
    actionField = "onExit",
  },
  [C.TB_JOINT_BREAK] = { name = "jointBreak", method = "onJointBreak" },
  [C.TB_CRUSHED] = { name = "crushed", method = "onCrushed", isOneSided = true },
  [C.TB_TARGET_REACHED] = { name = "targetReached", method = "onTargetReached", isOneSided = true },
}

---@type string[]
contact.names = {}
for type = 0, #contact.kinds do
  table.insert(contact.names, contact.kinds[type].name)
end

local EVENT_SIZE = ffi.sizeof("TbEvent") --[[@as integer]]

---@return any TbEvent
function contact.newEvent() return ffi.new("TbEvent") end

---@param into any TbEvent
---@param event any
---@return any into
function contact.copy(into, event)
  ffi.copy(into, event, EVENT_SIZE)
  return into
end

---@param event any TbEvent
---@param sign 1|-1 for a's side, or b's
---@param collider? tumble.Entity
---@param joint? tumble.Entity used only if the event is a joint's
---@return tumble.Contact
function contact.of(event, sign, collider, joint)
  local point, normal, velocity = event.point, event.normal, event.relative_velocity
  -- Adding 0 turns -0 into 0, which prints better.
  return {
    x = point.x,
    y = point.y,
    z = point.z,
    nx = sign * normal.x + 0,
    ny = sign * normal.y + 0,
    nz = sign * normal.z + 0,
    speed = event.speed,
    rvx = sign * velocity.x + 0,
    rvy = sign * velocity.y + 0,
    rvz = sign * velocity.z + 0,
    impulse = event.impulse,
    depth = event.depth,
    removed = event.removed,
    collider = collider,
    joint = event.type == C.TB_JOINT_BREAK and joint or nil,
  }
end

---@param world tumble.CoreWorld
---@param entity tumble.Entity? all of them if nil
---@param isWanted boolean
function contact.reportStays(world, entity, isWanted)
  C.tb_physics_report_stays(world._handle, entity and entity._handle or 0, isWanted)
end

---Whether any entity has an OnCollision trait.
---@param world tumble.CoreWorld
---@return boolean
function contact.hasTriggers(world)
  local core = world._handle
  return C.tb_world_count(core, C.TB_ON_COLLISION_2D) + C.tb_world_count(core, C.TB_ON_COLLISION_3D) > 0
end

return contact
