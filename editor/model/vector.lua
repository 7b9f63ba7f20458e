-- Vectors and rotations for the viewport. 2D uses them with z = 0.

---@class editor.Vector
---@field x number
---@field y number
---@field z number
---@operator add(editor.Vector): editor.Vector
---@operator sub(editor.Vector): editor.Vector
---@operator mul(number): editor.Vector
local Vector = {}

---@alias editor.Rotation { x: number, y: number, z: number, w: number }

local vector = { AXES = { "x", "y", "z" } }

---@param x number
---@param y number
---@param z? number
---@return editor.Vector
function vector.new(x, y, z) return setmetatable({ x = x, y = y, z = z or 0 }, Vector) end

local new = vector.new

---@param v { x: number, y: number, z: number }
---@return editor.Vector
function vector.from(v) return new(v.x, v.y, v.z) end

---@param axis string
---@return editor.Vector
function vector.along(axis) return new(axis == "x" and 1 or 0, axis == "y" and 1 or 0, axis == "z" and 1 or 0) end

function Vector.__add(a, b) return new(a.x + b.x, a.y + b.y, a.z + b.z) end
function Vector.__sub(a, b) return new(a.x - b.x, a.y - b.y, a.z - b.z) end
function Vector.__mul(a, s) return new(a.x * s, a.y * s, a.z * s) end

---@param a editor.Vector
---@param b editor.Vector
---@return number
function vector.dot(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end

---@param a editor.Vector
---@param b editor.Vector
---@return editor.Vector
function vector.cross(a, b) return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x) end

---Component by component.
---@param combine fun(a: number, b: number): number
---@param a editor.Vector
---@param b editor.Vector
---@return editor.Vector
function vector.zip(combine, a, b) return new(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z)) end

---@param v editor.Vector
---@return number
function vector.length(v) return math.sqrt(vector.dot(v, v)) end

---@param v editor.Vector
---@return editor.Vector
function vector.unit(v) return v * (1 / math.max(vector.length(v), 1e-30)) end

---@param axis editor.Vector of unit length
---@param angle number
---@return editor.Rotation
function vector.turn(axis, angle)
  local part = axis * math.sin(angle / 2)
  return { x = part.x, y = part.y, z = part.z, w = math.cos(angle / 2) }
end

---The rotation `b`, then `a`.
---@param a editor.Rotation
---@param b editor.Rotation
---@return editor.Rotation
function vector.after(a, b)
  local u, v = vector.from(a), vector.from(b)
  local part = v * a.w + u * b.w + vector.cross(u, v)
  return { x = part.x, y = part.y, z = part.z, w = a.w * b.w - vector.dot(u, v) }
end

---@param rotation editor.Rotation
---@param v editor.Vector
---@param sign? -1 to undo it
---@return editor.Vector
function vector.rotate(rotation, v, sign)
  local axis = vector.from(rotation) * (sign or 1)
  local twice = vector.cross(axis, v) * 2
  return v + twice * rotation.w + vector.cross(axis, twice)
end

---@param value number
---@param step number
---@return number
function vector.snap(value, step) return math.floor(value / step + 0.5) * step end

return vector
