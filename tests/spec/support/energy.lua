-- A body's mass properties, found through the API alone, and from them its energy and angular momentum.
local energy = {}

local function rotate(t, x, y, z)
  local function turn(u, v, angle)
    return u * math.cos(angle) - v * math.sin(angle), u * math.sin(angle) + v * math.cos(angle)
  end
  x, y = turn(x, y, t.rz)
  z, x = turn(z, x, t.ry)
  y, z = turn(y, z, t.rx)
  return x, y, z
end

local function cross(a, b)
  return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end
local function dot(a, b) return a[1] * b[1] + a[2] * b[2] + a[3] * b[3] end

local function spinOf(entity)
  local body = entity.RigidBody3D
  return body and { body.avx, body.avy, body.avz } or { 0, 0, entity.RigidBody2D.angularVel }
end

local function axesOf(t) return { { rotate(t, 1, 0, 0) }, { rotate(t, 0, 1, 0) }, { rotate(t, 0, 0, 1) } } end

local function toLocal(axes, v) return { dot(axes[1], v), dot(axes[2], v), dot(axes[3], v) } end

-- Returns a function that gives its kinetic energy, its centre of mass, and its angular momentum.
function energy.gauge(entity)
  local is3D, body, t = entity.RigidBody3D ~= nil, entity.RigidBody3D or entity.RigidBody2D, entity.Transform
  local fields, kept = is3D and { "vx", "vy", "vz", "avx", "avy", "avz" } or { "vx", "vy", "angularVel" }, {}
  local axes, mass = axesOf(t), entity:mass()
  -- The spin that a push gives it from rest, in its own axes.
  local function response(call, ...)
    for _, field in ipairs(fields) do
      kept[field], body[field] = kept[field] or body[field], 0
    end
    entity[call](entity, ...)
    return toLocal(axes, spinOf(entity))
  end
  local tiny, inverse = 1e-9 * mass, {}
  for i = 1, 3 do
    local a = axes[i]
    inverse[i] = is3D and response("applyTorqueImpulse", a[1] * tiny, a[2] * tiny, a[3] * tiny)
      or i == 3 and response("applyTorqueImpulse", tiny)
      or { i == 1 and tiny or 0, i == 2 and tiny or 0, 0 }
  end
  local inertia =
    { cross(inverse[2], inverse[3]), cross(inverse[3], inverse[1]), cross(inverse[1], inverse[2]) }
  local scale = tiny / dot(inverse[1], inertia[1])
  local function momentumOf(spin)
    local v = toLocal(inertia, spin)
    return { v[1] * scale, v[2] * scale, v[3] * scale }
  end
  -- A push at the origin has the torque -centre × push.
  local torques = {}
  for i = 1, 2 do
    local a = axes[i]
    local push = is3D and { a[1] * tiny, a[2] * tiny, a[3] * tiny, t.x, t.y, t.z }
      or { a[1] * tiny, a[2] * tiny, t.x, t.y }
    torques[i] = momentumOf(response("applyImpulseAt", unpack(push)))
  end
  local center = { -torques[2][3] / tiny, torques[1][3] / tiny, -torques[1][2] / tiny }
  for _, field in ipairs(fields) do
    body[field] = kept[field]
  end
  return function()
    local now = axesOf(t)
    local spin = toLocal(now, spinOf(entity))
    local momentum = momentumOf(spin)
    local kinetic = mass * (body.vx ^ 2 + body.vy ^ 2 + (is3D and body.vz ^ 2 or 0)) / 2
      + dot(spin, momentum) / 2
    local x, y, z = rotate(t, unpack(center))
    return kinetic, { t.x + x, t.y + y, t.z + z }, { rotate(t, unpack(momentum)) }
  end
end

return energy
