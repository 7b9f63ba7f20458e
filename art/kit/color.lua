-- Colours, and ways to mix them.

---@alias art.Rgba number[] red, green, blue and alpha, from 0 to 1
---@alias art.Color art.Rgba|string "#rrggbb", "#rrggbbaa", or numbers, in which alpha may be left out

local color = {}

---@type table<string, art.Rgba>
local parsed = {}

---@param value art.Color
---@return number r, number g, number b, number a
function color.unpack(value)
  if type(value) == "string" then
    if not parsed[value] then
      if not (value:match("^#%x+$") and (#value == 7 or #value == 9)) then
        error(('"%s" is no colour: write "#rrggbb" or "#rrggbbaa"'):format(value), 2)
      end
      local channels = {}
      for pair in value:gmatch("%x%x") do
        channels[#channels + 1] = tonumber(pair, 16) / 255
      end
      parsed[value] = channels
    end
    value = parsed[value]
  end
  return value[1], value[2], value[3], value[4] or 1
end

---@param value number
---@return number # from 0 to 1
function color.clamp(value) return math.max(0, math.min(1, value)) end

---Eases from 0, where `value` is `from`, to 1, where it is `to`.
---@param from number
---@param to number
---@param value number
---@return number
function color.smoothstep(from, to, value)
  local t = color.clamp((value - from) / (to - from))
  return t * t * (3 - 2 * t)
end

---@param from art.Color
---@param to art.Color
---@param t number held between 0 and 1
---@return art.Rgba
function color.mix(from, to, t)
  t = color.clamp(t)
  local r, g, b, a = color.unpack(from)
  local r2, g2, b2, a2 = color.unpack(to)
  return { r + (r2 - r) * t, g + (g2 - g) * t, b + (b2 - b) * t, a + (a2 - a) * t }
end

---A point on a gradient through evenly spaced colours.
---@param stops art.Color[] two or more
---@param t number held between 0 and 1
---@return art.Rgba
function color.ramp(stops, t)
  local along = color.clamp(t) * (#stops - 1)
  local before = math.min(math.floor(along), #stops - 2)
  return color.mix(stops[before + 1], stops[before + 2], along - before)
end

---@param value art.Color
---@param brightness number 1 leaves it as it is
---@return art.Rgba
function color.lit(value, brightness)
  local r, g, b, a = color.unpack(value)
  return { r * brightness, g * brightness, b * brightness, a }
end

---@param value art.Color
---@param opacity number
---@return art.Rgba
function color.fade(value, opacity)
  local r, g, b, a = color.unpack(value)
  return { r, g, b, a * color.clamp(opacity) }
end

return color
