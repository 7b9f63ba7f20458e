-- A symmetric sprite of bevelled plates and lights. Shapes are in world units about its centre, and only the
-- half with positive Y is given, or for a wheel one spoke along X.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"

local PIXELS_PER_UNIT = 2

---@class art.Sprite
---@field picture art.Picture
---@field spokes integer
local Sprite = {}
Sprite.__index = Sprite

---@param size integer in world units
---@param spokes? integer how many times it repeats round the centre
---@return art.Sprite
function Sprite.new(size, spokes)
  local picture = Picture.new(size * PIXELS_PER_UNIT, size * PIXELS_PER_UNIT)
  return setmetatable({ picture = picture, spokes = spokes or 1 }, Sprite)
end

---@param part art.Shape
---@return art.Shape # all its copies, in pixels
function Sprite:place(part)
  local centre, slice = self.picture.width / 2, 2 * math.pi / self.spokes
  return function(x, y)
    x, y = (x - centre) / PIXELS_PER_UNIT, (y - centre) / PIXELS_PER_UNIT
    local reach, angle = math.sqrt(x * x + y * y), (math.atan2(y, x) + slice / 2) % slice - slice / 2
    return part(reach * math.cos(angle), reach * math.abs(math.sin(angle))) * PIXELS_PER_UNIT
  end
end

---A raised plate, which casts a little shadow on what is under it.
---@param part art.Shape
---@param base art.Color
---@param bevel? number its width in world units
---@return art.Sprite self
function Sprite:plate(part, base, bevel)
  local placed, picture, rim = self:place(part), self.picture, (bevel or 1.5) * PIXELS_PER_UNIT
  picture:shade(
    function(x, y, old)
      return old[4] > 0 and color.lit(old, 0.45 + 0.55 * color.smoothstep(-1, 6, placed(x, y - 1))) or nil
    end
  )
  picture:fill(placed, function(x, y, distance)
    local facing = distance - placed(x - 0.5, y + 0.85)
    local slope = color.smoothstep(-rim - 1, -rim + 1, distance)
    return color.lit(base, 0.98 - 0.3 * (y / picture.height - 0.5) + 0.36 * facing * slope)
  end)
  return self
end

---A light with a white heart and a halo.
---@param part art.Shape
---@param tint art.Color
---@param depth? number how far inside it is whitest, in world units
---@return art.Sprite self
function Sprite:light(part, tint, depth)
  local placed, heart = self:place(part), (depth or 2) * PIXELS_PER_UNIT
  self.picture:fill(placed, color.fade(tint, 0.7), 14)
  self.picture:fill(placed, function(_, _, distance) return color.mix(tint, "#ffffff", -distance / heart) end)
  return self
end

return Sprite
