-- The methods of an entity that place it, push it, move it as a character, and say what it touches.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local expect, failIn = errors.expect, errors.failIn

---@class tumble.Entity
local Entity = {}

local TOUCHING_OPTIONS = { bodies = true }

local frame = ffi.new("TbFrame") --[[@as any]]
local moved = ffi.new("TbMove") --[[@as any]]
local push, point = ffi.new("TbVec3"), ffi.new("TbVec3")
local velocity = ffi.new("TbVec3") --[[@as any]]

---@param self tumble.Entity
---@return boolean
local function is3D(self) return C.tb_entity_dimensions(self._core, self._handle) == 3 end

---@param call string
---@param x any
---@param y any
---@param z any
---@return number, number, number
local function vector(call, x, y, z)
  expect(x, "number", call, "x")
  expect(y, "number", call, "y")
  if z ~= nil then expect(z, "number", call, "z") end
  return x, y, z or 0
end

---In 2D a torque is one number.
---@param self tumble.Entity
---@param call string
---@param x any
---@param y any
---@param z any
---@return number, number, number
local function torque(self, call, x, y, z)
  if is3D(self) then
    expect(z, "number", call, "z")
    return vector(call, x, y, z)
  end
  expect(x, "number", call, "the torque")
  if y ~= nil then errors.fail("%s: in 2D a torque is one number", call) end
  return 0, 0, x
end

---@param self tumble.Entity
---@param kind integer TbPush
---@param x number
---@param y number
---@param z number
local function apply(self, kind, x, y, z)
  if not C.tb_body_push(self._core, self._handle, kind, x, y, z) then failIn(self._core) end
end

---@param target any TbVec3
---@param x number
---@param y number
---@param z number
local function fill(target, x, y, z)
  target.x, target.y, target.z = x, y, z
end

---@param self tumble.Entity
---@param call string
---@param kind integer TbPush
---@param ... number the push and then the point, each with as many numbers as the body has dimensions
local function applyAt(self, call, kind, ...)
  local a, b, c, d, e, f = ...
  if is3D(self) then
    expect(f, "number", call, "the point's z")
    fill(push, vector(call, a, b, c))
    fill(point, vector(call, d, e, f))
  else
    if e ~= nil then errors.fail("%s: in 2D it takes x, y and the point's x, y", call) end
    fill(push, vector(call, a, b))
    fill(point, vector(call, c, d))
  end
  if not C.tb_body_push_at(self._core, self._handle, kind, push, point) then failIn(self._core) end
end

---Pushes at the centre of mass, for one tick.
---@param x number
---@param y number
---@param z? number
function Entity:applyForce(x, y, z) apply(self, C.TB_PUSH_FORCE, vector("applyForce", x, y, z)) end

---Changes the velocity at once.
---@param x number
---@param y number
---@param z? number
function Entity:applyImpulse(x, y, z) apply(self, C.TB_PUSH_IMPULSE, vector("applyImpulse", x, y, z)) end

---@param x number in 2D, the whole torque
---@param y? number
---@param z? number
function Entity:applyTorque(x, y, z) apply(self, C.TB_PUSH_TORQUE, torque(self, "applyTorque", x, y, z)) end

---@param x number in 2D, the whole impulse
---@param y? number
---@param z? number
function Entity:applyTorqueImpulse(x, y, z)
  apply(self, C.TB_PUSH_TORQUE_IMPULSE, torque(self, "applyTorqueImpulse", x, y, z))
end

---@param ... number the force, then a point in the world
function Entity:applyForceAt(...) applyAt(self, "applyForceAt", C.TB_PUSH_FORCE, ...) end

---@param ... number the impulse, then a point in the world
function Entity:applyImpulseAt(...) applyAt(self, "applyImpulseAt", C.TB_PUSH_IMPULSE, ...) end

---@param self tumble.Entity
---@param call string
---@param name string the fields are this with X, Y and Z
---@param x number
---@param y number
---@param z number
local function setConstant(self, call, name, x, y, z)
  local body = self.RigidBody2D or self.RigidBody3D
  if not body then
    errors.fail('entity "%s": %s needs a body; add RigidBody2D or RigidBody3D', self.id, call)
  end
  if name == "constantTorque" and not is3D(self) then
    body.constantTorque = z
    return
  end
  body[name .. "X"], body[name .. "Y"] = x, y
  if is3D(self) then body[name .. "Z"] = z end
end

---@param x number
---@param y number
---@param z? number
function Entity:setConstantForce(x, y, z)
  setConstant(self, "setConstantForce", "constantForce", vector("setConstantForce", x, y, z))
end

---@param x number in 2D, the whole torque
---@param y? number
---@param z? number
function Entity:setConstantTorque(x, y, z)
  setConstant(self, "setConstantTorque", "constantTorque", torque(self, "setConstantTorque", x, y, z))
end

---@return number x
---@return number y
---@return number z
function Entity:worldPosition()
  C.tb_entity_frame(self._core, self._handle, 1, frame)
  return frame.position.x, frame.position.y, frame.position.z
end

---Moves it to a point in the world and stops it. The move is not interpolated and carries nothing along.
---@param x number
---@param y number
---@param z? number stays as it is if left out
function Entity:teleport(x, y, z)
  x, y, z = vector("teleport", x, y, z or select(3, self:worldPosition()))
  if not C.tb_entity_teleport(self._core, self._handle, x, y, z) then failIn(self._core) end
end

---Gives off particles at once, as its Particles2D or Particles3D says. They outlive the entity.
---@param count number
function Entity:burst(count)
  expect(count, "number", "burst", "the count")
  if not C.tb_entity_burst(self._core, self._handle, count) then failIn(self._core) end
end

function Entity:wake()
  if not C.tb_body_wake(self._core, self._handle) then failIn(self._core) end
end

---@return number kilograms
function Entity:mass()
  local mass = C.tb_body_mass(self._core, self._handle)
  if mass < 0 then failIn(self._core) end
  return mass
end

---How fast it really moved in the last step, in the world.
---@return number vx
---@return number vy
---@return number? vz in 3D
function Entity:velocity()
  if not C.tb_entity_velocity(self._core, self._handle, velocity) then failIn(self._core) end
  if is3D(self) then return velocity.x, velocity.y, velocity.z end
  return velocity.x, velocity.y
end

---A character's collide-and-slide, at once and with no gravity.
---@param dx number
---@param dy number
---@param dz? number
---@return { x: number, y: number, z: number, grounded: boolean, ceiling: boolean, wall: boolean } result
function Entity:move(dx, dy, dz)
  fill(push, vector("move", dx, dy, dz))
  if not C.tb_character_move(self._core, self._handle, push, moved) then failIn(self._core) end
  local travel = moved.travel
  return {
    x = travel.x,
    y = travel.y,
    z = travel.z,
    grounded = moved.is_grounded,
    ceiling = moved.hit_ceiling,
    wall = moved.hit_wall,
  }
end

---Sets a character's velocity, as a spring or a blow would.
---@param vx number
---@param vy number
---@param vz? number
function Entity:launch(vx, vy, vz)
  vx, vy, vz = vector("launch", vx, vy, vz)
  if not C.tb_character_launch(self._core, self._handle, vx, vy, vz) then failIn(self._core) end
end

---Sets the half height of a character's collider and keeps its feet in place, if there is room.
---@param halfHeight number
---@return boolean resized
function Entity:resize(halfHeight)
  expect(halfHeight, "number", "resize", "the half height")
  local outcome = C.tb_character_resize(self._core, self._handle, halfHeight)
  if outcome < 0 then failIn(self._core) end
  return outcome > 0
end

---The collider that a character stands on.
---@return tumble.Entity?
function Entity:ground() return self._world:_proxy(C.tb_character_ground(self._core, self._handle)) end

---Lets this one pair pass through each other.
---@param other tumble.Entity
---@param ignore? boolean true
function Entity:ignore(other, ignore)
  if ignore ~= nil then expect(ignore, "boolean", "ignore", "the second argument") end
  local handle = self._world:_handleOf(other, "ignore: the other")
  if not C.tb_entity_ignore(self._core, self._handle, handle, ignore ~= false) then failIn(self._core) end
end

---What it is in solid contact with now.
---@param options? { bodies?: boolean } with `bodies`, each body stands for all of its colliders
---@return tumble.Entity[]
function Entity:touching(options)
  if options ~= nil then
    errors.checkOptions(options, TOUCHING_OPTIONS, "touching")
    if options.bodies ~= nil then expect(options.bodies, "boolean", "touching", "bodies") end
  end
  local list = options and options.bodies and C.tb_entity_touching_bodies or C.tb_entity_touching
  return self._world:_proxies(list(self._core, self._handle))
end

---The sensors that it is in, or what is in it if it is a sensor.
---@return tumble.Entity[]
function Entity:overlapping() return self._world:_proxies(C.tb_entity_overlapping(self._core, self._handle)) end

return Entity
