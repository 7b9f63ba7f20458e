-- One field of a tween's target, on its way from one number, colour or list of numbers to another.
local color = require "tumble.ffi.color"
local errors = require "tumble.ffi.errors"
local schema = require "tumble.ffi.schema"
local view = require "tumble.ffi.world.view"

---@class tumble.TweenTrack
---@field key string|integer
---@field from number|number[] a colour is its four bytes
---@field to number|number[]
---@field last any what the field is at the end
---@field isColor? boolean
---@field limits? { min: number, max: number, isWhole: boolean } of a trait's field

local tracks = {}

---@param item any
---@return boolean
local function isFinite(item) return type(item) == "number" and item - item == 0 end

---@param item any
---@return number[]? copy nil unless it is a list of finite numbers
local function numbersIn(item)
  if type(item) ~= "table" or getmetatable(item) or not item[1] then return nil end
  local numbers = {}
  for i, number in ipairs(item) do
    if not isFinite(number) then return nil end
    numbers[i] = number
  end
  return numbers
end

---@param item any
---@return string
local function describe(item)
  return type(item) == "string" and ("%q"):format(item)
    or type(item) == "table" and "a table"
    or tostring(item)
end

---Raises an error if the field cannot get there.
---@param target table
---@param key string|integer
---@param now any
---@param goal any
---@return tumble.TweenTrack
function tracks.new(target, key, now, goal)
  local trait = select(2, view.identify(target))
  if trait and not schema.traits[trait].fields[key] then
    errors.fail('tween: %s has no field "%s"', trait, tostring(key))
  end
  local limits = trait and schema.limitsOf(trait, key)
  local isColorField = trait and schema.isColor(trait, key)
  if isFinite(now) and isFinite(goal) then
    if limits and (goal < limits.min or goal > limits.max) and not limits.saturates then
      errors.fail("tween: %s.%s must be from %g to %g, not %g", trait, key, limits.min, limits.max, goal)
    end
    return { key = key, from = now, to = goal, last = goal, limits = limits }
  end
  local from, to = numbersIn(now), numbersIn(goal)
  if from and to and #from == #to then return { key = key, from = from, to = to, last = numbersIn(goal) } end
  -- With no colour, an image is as it was drawn.
  if isColorField and (now or "") == "" then now = "#ffffff" end
  if not (color.isValid(now) and color.isValid(goal)) then
    local fault =
      'tween: "%s" cannot go from %s to %s; both must be numbers, colours, or lists of as many numbers'
    errors.fail(fault, tostring(key), describe(now), describe(goal))
  end
  return {
    key = key,
    from = { color.bytes(now) },
    to = { color.bytes(goal) },
    last = to or goal,
    isColor = true,
  }
end

---@param track tumble.TweenTrack
---@param share number of the way, which may be beyond 0 and 1
---@return any
function tracks.valueAt(track, share)
  local from, to, limits = track.from, track.to, track.limits
  if type(from) == "number" and type(to) == "number" then
    local number = share == 1 and to or from + (to - from) * share
    if not limits then return number end
    if limits.isWhole then number = math.floor(number + 0.5) end
    return (math.max(limits.min, math.min(number, limits.max)))
  end
  if share == 1 then return track.last end
  ---@cast from number[]
  ---@cast to number[]
  local parts = {}
  for i = 1, #from do
    parts[i] = (from[i] + (to[i] - from[i]) * share)
    if track.isColor then parts[i] = math.max(0, math.min(parts[i] / 255, 1)) end
  end
  return track.isColor and color.toHex(parts) or parts
end

---@param track tumble.TweenTrack
---@return any start a value from which `new` makes the same track
function tracks.startOf(track) return track.isColor and tracks.valueAt(track, 0) or track.from end

return tracks
