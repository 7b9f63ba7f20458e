-- Angles are radians in files and in scripts, and degrees on the screen.
local copy = require "tumble.util.shallow_copy"
local poses = require "editor.model.poses"
local vector = require "editor.model.vector"

---@class editor.ShownField: tumble.FieldFacts
---@field inRadians? tumble.FieldFacts what it was, if its range, its default and its unit are now in degrees

local angles = {}

local IN_DEGREES = {
  rad = "°",
  ["rad/s"] = "°/s",
  ["units or rad"] = "°",
  ["units/s or rad/s"] = "°/s",
}
-- The types of joint whose limits, and whose motor, are on an angle.
local LIMITS_TURN = { revolute = true, spherical = true }
local MOTOR_TURNS = { revolute = true, spherical = true, wheel = true }

---A field as the editor shows it.
---@param field tumble.FieldFacts
---@param values table its trait's view
---@return editor.ShownField
function angles.field(field, values)
  local unit, shown = IN_DEGREES[field.unit], field --[[@as editor.ShownField]]
  if not unit then return shown end
  shown = copy(field)
  if
    field.unit:find(" or ") and not (field.name:find("^limit") and LIMITS_TURN or MOTOR_TURNS)[values.type]
  then
    shown.unit = field.unit:match("%S+")
    return shown
  end
  shown.unit, shown.inRadians = unit, field
  shown.min, shown.max, shown.default = math.deg(field.min), math.deg(field.max), math.deg(field.default)
  return shown
end

---Rounded, so that the six decimals of a file's quarter turn show as 90.
---@param field editor.ShownField
---@param value any as a file has it
---@return any
function angles.shown(field, value)
  return field.inRadians and tonumber(("%.4f"):format(math.deg(value))) + 0 or value
end

---@param field editor.ShownField
---@param value any as the screen has it
---@return any
function angles.stored(field, value)
  local radians = field.inRadians
  if not radians then return value end
  -- Rounding must neither miss the field's default nor leave its range.
  if math.abs(value - field.default) < 1e-4 then return radians.default end
  return math.max(radians.min, math.min(poses.tidy(math.rad(value)), radians.max))
end

---Of the angles that give a rotation, takes those nearest to what the entity has now, so a door that is turned past a
---quarter stays a turn about Y. Whole turns are kept only for an Animator, whose keys must take the short way.
---@param fields table<string, number> of a Transform; it is changed
---@param entity tumble.Entity
---@return table<string, number> fields
function angles.nearest(fields, entity)
  local now = entity.Transform
  local best, least = {}, math.huge
  for _, half in ipairs { 0, math.pi } do
    local turns, distance = { rx = fields.rx + half, rz = fields.rz + half }, 0
    turns.ry = half == 0 and fields.ry or half - fields.ry
    for name, angle in pairs(turns) do
      turns[name] = angle + vector.snap(now[name] - angle, 2 * math.pi)
      distance = distance + math.abs(turns[name] - now[name])
    end
    if distance < least then
      best, least = turns, distance
    end
  end
  for name, angle in pairs(best) do
    fields[name] = entity.Animator and angle or angle - vector.snap(angle - 1e-5, 2 * math.pi)
  end
  return fields
end

return angles
