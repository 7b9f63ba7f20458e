-- Grey textures that tile. Each material tints its own.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"
local noise = require "art.kit.noise"

local SIZE = 128

---@param light fun(x: integer, y: integer): number
---@return art.Picture
local function grey(light)
  return Picture.new(SIZE, SIZE, function(x, y) return color.lit("#ffffff", light(x, y)) end)
end

return {
  planks = grey(function(x, y)
    if x % 32 < 2 then return 0.66 end
    local plank = math.floor(x / 32)
    return 0.82 + 0.12 * noise.hash(3, plank) + 0.06 * noise.smooth(x, 0, y / SIZE, 2)
  end),
  shingles = grey(function(x, y)
    local row = math.floor(y / 32)
    local along = (x + row % 2 * 16) % SIZE
    if y % 32 < 3 or along % 32 < 2 then return 0.72 end
    return 0.82 + 0.12 * noise.hash(5, math.floor(along / 32), row) + 0.06 * (y % 32) / 32
  end),
  straw = grey(function(x, y) return 0.76 + 0.24 * noise.smooth(math.floor(x / 2), 0, y / SIZE, 4) end),
}
