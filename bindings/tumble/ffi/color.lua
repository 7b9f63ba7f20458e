-- Colours in any of the forms that a game may write.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---A name, "#rgb", "#rgba", "#rrggbb", "#rrggbbaa", 0xRRGGBB, or `{ r, g, b [, a] }` from 0 to 1.
---@alias tumble.Color string|integer|number[]

local color = {}

color.FORMS = 'a colour, such as "orange", "#f80", "#ff8800cc" or { 1, 0.5, 0 }'

-- As the core's: a tween may overshoot 1, but 2 or more was surely meant to be out of 255.
local TOO_BRIGHT = 2
-- `draw` reads the same few colours in every frame.
local MOST_REMEMBERED = 1024
local known, knownCount = {}, 0
local parsed = ffi.new("TbColor") --[[@as any]]

---@param text string
---@return integer? bits of red, green, blue and alpha
local function learn(text)
  if text:find("\0", 1, true) or not C.tb_color_from_text(text, parsed) then return nil end
  if knownCount == MOST_REMEMBERED then
    known, knownCount = {}, 0
  end
  known[text], knownCount = ((parsed.r * 256 + parsed.g) * 256 + parsed.b) * 256 + parsed.a, knownCount + 1
  return known[text]
end

---@param part any
---@return integer?
local function toByte(part)
  if type(part) ~= "number" or part ~= part or math.abs(part) >= TOO_BRIGHT then return nil end
  return math.floor(255 * math.max(0, math.min(part, 1)) + 0.5)
end

---Each is from 0 to 255.
---@param value any
---@return integer? red nil if it is no colour
---@return integer? green
---@return integer? blue
---@return integer? alpha
function color.bytes(value)
  local kind, bits = type(value), nil
  if kind == "string" then
    bits = known[value] or learn(value)
  elseif kind == "number" and value >= 0 and value <= 0xffffff and value % 1 == 0 then
    bits = value * 256 + 255
  elseif kind == "table" and rawget(value, 5) == nil then
    local r, g, b, a =
      toByte(rawget(value, 1)), toByte(rawget(value, 2)), toByte(rawget(value, 3)), rawget(value, 4)
    a = a == nil and 255 or toByte(a)
    if r and g and b and a then return r, g, b, a end
  end
  if not bits then return nil end
  return bit.rshift(bits, 24),
    bit.band(bit.rshift(bits, 16), 255),
    bit.band(bit.rshift(bits, 8), 255),
    bit.band(bits, 255)
end

---@param value any
---@return boolean
function color.isValid(value) return color.bytes(value) ~= nil end

---@param value any
---@return string? hex "#rrggbb", or "#rrggbbaa" unless it is opaque; nil if it is no colour
function color.toHex(value)
  local r, g, b, a = color.bytes(value)
  return r and (a == 255 and "#%02x%02x%02x" or "#%02x%02x%02x%02x"):format(r, g, b, a)
end

---@param target any a TbColor
---@param value? tumble.Color with none, it is unset
function color.store(target, value)
  local r, g, b, a = color.bytes(value)
  target.is_set = r ~= nil
  if r then
    target.r, target.g, target.b, target.a = r, g, b, a
  end
end

---@return string[]
function color.names()
  local names = {}
  while C.tb_color_name(#names) ~= nil do
    names[#names + 1] = ffi.string(C.tb_color_name(#names))
  end
  return names
end

return color
