-- Between the world and the viewport's points, whose origin is its top left. 2D is a view straight along Z.
local vector = require "editor.model.vector"

---@class editor.Lens
---@field dimensions 2|3
---@field width number
---@field height number
---@field eye editor.Vector in 2D, the middle of the view
---@field right editor.Vector
---@field up editor.Vector
---@field back editor.Vector
---@field scale number points to a unit; in 3D, at a distance of 1
---@field near number
---@field middle editor.Vector the point of the viewport that is straight ahead
---@field across? "x"|"y"|"z" the axis that it looks along, in 2D and from the top or a side
local Lens = {}
Lens.__index = Lens

---@param fields table a 2D one with no axes is upright
---@return editor.Lens
function Lens.new(fields)
  if not fields.right then
    fields.right, fields.up, fields.back = vector.new(1, 0, 0), vector.new(0, -1, 0), vector.new(0, 0, -1)
  end
  fields.middle = fields.middle or vector.new(fields.width / 2, fields.height / 2)
  fields.across = fields.dimensions == 2 and "z" or fields.across
  return setmetatable(fields, Lens)
end

---@param point editor.Vector
---@return number distance ahead of the eye; always 1 in 2D
function Lens:depth(point) return self.dimensions == 2 and 1 or vector.dot(self.eye - point, self.back) end

---@param point editor.Vector
---@return number? x nil behind the eye
---@return number y
function Lens:project(point)
  local depth, offset = self:depth(point), point - self.eye
  if depth <= 0 then return nil, 0 end
  return self.middle.x + vector.dot(offset, self.right) * self.scale / depth,
    self.middle.y - vector.dot(offset, self.up) * self.scale / depth
end

---The ends of a segment, less any part behind the eye.
---@param from editor.Vector
---@param to editor.Vector
---@return number[]? ends x, y, x, y
function Lens:segment(from, to)
  local a, b = self:depth(from) - self.near, self:depth(to) - self.near
  if a < 0 and b < 0 then return nil end
  local crossing = a * b < 0 and from + (to - from) * (a / (a - b))
  local x0, y0 = self:project(a < 0 and crossing or from)
  local x1, y1 = self:project(b < 0 and crossing or to)
  return x0 and x1 and { x0, y0, x1, y1 }
end

---@param point editor.Vector
---@return number length that one point of the viewport covers there
function Lens:pointSize(point) return math.max(self:depth(point), self.near) / self.scale end

---@param x number
---@param y number
---@return editor.Vector origin
---@return editor.Vector direction of unit length
function Lens:ray(x, y)
  local aside = self.right * ((x - self.middle.x) / self.scale) + self.up * ((self.middle.y - y) / self.scale)
  if self.dimensions == 2 then return self.eye + aside + self.back, self.back * -1 end
  return self.eye, vector.unit(aside - self.back)
end

---Where the pointer is on a plane.
---@param x number
---@param y number
---@param through editor.Vector
---@param normal? editor.Vector facing the eye if nil
---@return editor.Vector?
function Lens:onPlane(x, y, through, normal)
  local origin, direction = self:ray(x, y)
  normal = normal or self.back
  local slope = vector.dot(direction, normal)
  local distance = vector.dot(through - origin, normal) / slope
  if math.abs(slope) < 0.01 or (distance < 0 and self.dimensions == 3) then return nil end
  return origin + direction * distance
end

---How far along a line the pointer is.
---@param x number
---@param y number
---@param through editor.Vector
---@param axis editor.Vector of unit length
---@return number?
function Lens:alongLine(x, y, through, axis)
  local sight = self.dimensions == 2 and self.back or self.eye - through
  local point = self:onPlane(x, y, through, vector.unit(sight - axis * vector.dot(sight, axis)))
  return point and vector.dot(point - through, axis)
end

return Lens
