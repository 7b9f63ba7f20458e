-- Distances and directions.
local space = {}

---@param entity tumble.Entity
---@param x number
---@param z number
---@return number metres across the map, whatever the height
function space.distance(entity, x, z)
  local ex, _, ez = entity:worldPosition()
  return math.sqrt((ex - x) ^ 2 + (ez - z) ^ 2)
end

---@param yaw number
---@param ahead number
---@param right number
---@return number x, number z
function space.turned(yaw, ahead, right)
  local sin, cos = math.sin(yaw), math.cos(yaw)
  return right * cos - ahead * sin, -right * sin - ahead * cos
end

---@param x number
---@param z number
---@return number yaw that faces that way
function space.yawOf(x, z) return math.atan2(-x, -z) end

---@param from number
---@param to number
---@return number radians the short way round
function space.turnBetween(from, to) return (to - from + math.pi) % (2 * math.pi) - math.pi end

---@param entity tumble.Entity one with no parent
---@return number yaw which is not its `ry` once it tilts or has turned far
function space.heading(entity)
  local pose = entity.Transform
  return math.atan2(math.sin(pose.ry), math.cos(pose.rx) * math.cos(pose.ry))
end

---@param entity tumble.Entity one with no parent
---@return number from 1 when upright to -1 when upside down
function space.uprightness(entity)
  local rx, ry, rz = entity.Transform.rx, entity.Transform.ry, entity.Transform.rz
  return math.cos(rx) * math.cos(rz) - math.sin(rx) * math.sin(ry) * math.sin(rz)
end

return space
