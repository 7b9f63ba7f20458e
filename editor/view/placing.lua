-- Where a piece goes when it is put at a point of the viewport: on the surface that is there, and on the grid.
local angles = require "editor.model.angles"
local authoring = require "tumble.ffi.authoring"
local picking = require "editor.view.picking"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---An entity as it was before it was placed. Its box is from its origin, along the world's axes.
---@class editor.Piece
---@field low editor.Vector
---@field high editor.Vector
---@field rotation editor.Rotation
---@field foot? number how far its origin is above the floor that it stands on, if it was made to stand by that
---@field facing? number its heading, if it was made to hang on a wall: its origin is on its back and not at its foot
---@field isLoose boolean it has a body, which must not start in the floor
---@field isFloor? boolean over nothing, its top is at the ground

local placing = {}

local UP, DOWN = vector.along "y", vector.new(0, -1, 0)
local STEEPEST_FLOOR = 0.5 -- the y of its normal
-- In metres. A kit's floors have a little thickness on both sides of the grid, and its walls stand on the grid.
local KIT_SLACK, LAMP_CLEARANCE = 0.125, 0.5

---How far its origin must be from a plane for it to touch that.
---@param piece editor.Piece
---@param heading number its turn about Y
---@param normal editor.Vector
---@return number
local function clearance(piece, heading, normal)
  local own = vector.rotate(vector.turn(UP, heading), normal, -1)
  local function reach(low, high, along) return -math.min(low * along, high * along) end
  return reach(piece.low.x, piece.high.x, own.x)
    + reach(piece.low.y, piece.high.y, own.y)
    + reach(piece.low.z, piece.high.z, own.z)
end

---@param entity tumble.Entity
---@param meter number
---@return editor.Piece
function placing.measure(entity, meter)
  local pose = poses.of(entity)
  local piece = { rotation = pose.rotation, isLoose = entity.RigidBody3D ~= nil }
  local low, high = picking.extent({ entity }, 3)
  if not low then
    piece.high = vector.new(1, 1, 1) * (entity.Light3D and LAMP_CLEARANCE * meter or 0)
    piece.low = piece.high * -1
    return piece
  end
  piece.low, piece.high = low - pose.position, high - pose.position
  local slack = math.min(KIT_SLACK * meter, vector.length(high - low) / 20)
  piece.foot = -piece.low.y <= slack and (piece.isLoose and -piece.low.y or 0) or nil
  local front = vector.rotate(pose.rotation, vector.along "z")
  local isMounted = not piece.foot and math.abs(clearance(piece, 0, front)) <= slack
  piece.facing = isMounted and math.atan2(front.x, front.z) or nil
  return piece
end

---The way that a wall faces: along the nearest of its own axes, so that the bevel of a brick counts for nothing.
---@param hit editor.Hit
---@return editor.Vector
local function outward(hit)
  local rotation, best, nearness = poses.of(hit.entity).rotation, hit.normal, 0
  for _, name in ipairs(vector.AXES) do
    local axis = vector.rotate(rotation, vector.along(name))
    local along = vector.dot(axis, hit.normal)
    if math.abs(axis.y) < STEEPEST_FLOOR and math.abs(along) > nearness then
      best, nearness = axis * along, math.abs(along)
    end
  end
  return vector.unit(vector.new(best.x, 0, best.z))
end

---@class editor.Settling
---@field editor editor.Editor
---@field piece editor.Piece
---@field ignored table<tumble.Entity, true>
---@field step number
---@field snaps boolean

---@param settling editor.Settling
---@param point editor.Vector
---@return editor.Vector
local function snapped(settling, point)
  local step = settling.step
  return vector.new(vector.snap(point.x, step), vector.snap(point.y, step), vector.snap(point.z, step))
end

---@param settling editor.Settling
---@param point editor.Vector on a floor
---@return editor.Vector
local function stand(settling, point)
  local piece, position = settling.piece, snapped(settling, point)
  local isNearGrid = math.abs(position.y - point.y)
    <= math.min(settling.step / 4, KIT_SLACK * settling.editor.view.meter)
  local floor = settling.snaps and isNearGrid and not piece.isLoose and position.y or point.y
  position.y = floor + (piece.foot or -piece.low.y)
  return position
end

---The grid may have moved it up or down a slope.
---@param settling editor.Settling
---@param hit editor.Hit
---@return editor.Vector
local function standOnSlope(settling, hit)
  local above = snapped(settling, hit.point)
  above.y = hit.point.y + 2 * settling.step
  local under = picking.surface(settling.editor:world(), above, DOWN, settling.ignored)
  return stand(settling, (under and under.entity == hit.entity and under or hit).point)
end

---What has a foot stands at the wall's. Anything else stays where it was put, on the wall's face.
---@param settling editor.Settling
---@param hit editor.Hit
---@param heading number
---@return editor.Vector position
---@return number heading
local function meetWall(settling, hit, heading)
  local piece, normal = settling.piece, outward(hit)
  if piece.facing then heading = heading + math.atan2(normal.x, normal.z) - piece.facing end
  local position = hit.point + normal * clearance(piece, heading, normal)
  if not piece.foot then
    -- Its distance from the wall is rounded too, but only of the errors that a file's angles have.
    local onGrid, grain = snapped(settling, position), settling.editor.view.meter / 10000
    return onGrid + normal * vector.snap(vector.dot(position - onGrid, normal), grain), heading
  end
  local floor = picking.surface(settling.editor:world(), position, DOWN, settling.ignored)
  position.y = floor and floor.point.y or (picking.extent({ hit.entity }, 3) or position).y
  return stand(settling, position), heading
end

---@param editor editor.Editor
---@param piece editor.Piece
---@param at { x?: number, y?: number, ctrl?: boolean, quarters?: integer } the middle of the viewport if it has no x
---@param ignored table<tumble.Entity, true> the piece itself, and whatever goes with it
---@return editor.Vector position
---@return editor.Rotation? rotation nil if it is not turned
---@return editor.Vector? floor the point under it, if it stands on a surface
function placing.find(editor, piece, at, ignored)
  local view, lens = editor.view, editor.view:lens()
  local point, hit = picking.ground(editor, at.x or lens.middle.x, at.y or lens.middle.y, ignored)
  local settling = { editor = editor, piece = piece, ignored = ignored }
  settling.step, settling.snaps = view:rounding(point, at.ctrl)
  local heading, position = (at.quarters or 0) * math.pi / 2, snapped(settling, point)
  if lens.dimensions == 2 then
    return position, heading ~= 0 and vector.after(vector.turn(lens.back, heading), piece.rotation) or nil
  elseif not hit then
    position.y = ((lens.across or "y") == "y" and point.y or position.y)
      + (piece.isFloor and -piece.high.y or piece.foot or -piece.low.y)
  elseif hit.normal.y >= STEEPEST_FLOOR then
    position = hit.normal.y > 0.999 and stand(settling, point) or standOnSlope(settling, hit)
  elseif hit.normal.y <= -STEEPEST_FLOOR then
    position.y = point.y - piece.high.y
  else
    position, heading = meetWall(settling, hit, heading)
  end
  local floor = hit and hit.normal.y >= STEEPEST_FLOOR and vector.new(position.x, point.y, position.z) or nil
  return position, heading ~= 0 and vector.after(vector.turn(UP, heading), piece.rotation) or nil, floor
end

---The fields of the Transform that must change for an entity to have a pose.
---@param entity tumble.Entity
---@param position editor.Vector
---@param rotation? editor.Rotation nil leaves its angles as they are
---@return table<string, number>
function placing.changes(entity, position, rotation)
  local fields, placed = {}, authoring.transformAt(entity, position, rotation or poses.of(entity).rotation)
  for field, value in pairs(angles.nearest(placed, entity)) do
    local kind = field:sub(1, -2)
    -- A file has six places, whose errors would add up over the quarters of a turn.
    local round = kind == "r" and vector.snap(value, math.pi / 12) or value
    value = math.abs(round - value) < 2e-6 and round or value
    if (kind == "" or kind == "r" and rotation) and math.abs(value - entity.Transform[field]) > 1e-9 then
      fields[field] = poses.tidy(value)
    end
  end
  return fields
end

return placing
