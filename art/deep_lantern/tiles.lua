-- The 47 tiles of a blob of earth, and then stone, bedrock and ore.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"
local noise = require "art.kit.noise"

local SIZE = 16

---@param sum integer of the sides at which the earth goes on
---@param side integer from 0, the top, clockwise
---@return boolean
local function has(sum, side) return bit.band(sum, 2 ^ (side % 8)) ~= 0 end

---@param sum integer
---@return boolean
local function canOccur(sum)
  for corner = 1, 7, 2 do
    if has(sum, corner) and not (has(sum, corner - 1) and has(sum, corner + 1)) then return false end
  end
  return true
end

---@param sum integer
---@param x number
---@param y number
---@return number depth in pixels, from the nearest open side or corner
local function depthIn(sum, x, y)
  local depth, edges = SIZE, { [0] = y, [2] = SIZE - x, [4] = SIZE - y, [6] = x }
  for side = 0, 6, 2 do
    local a, b = edges[side], edges[(side + 2) % 8]
    if not has(sum, side) then depth = math.min(depth, a) end
    if not has(sum, side + 1) then depth = math.min(depth, math.sqrt(a * a + b * b)) end
    if not has(sum, side) and not has(sum, side + 2) then depth = math.min(depth, (a + b - 2.5) / 1.4) end
  end
  return depth
end

---@param sum integer
---@return art.Picture
local function earth(sum)
  return Picture.new(SIZE, SIZE, function(x, y)
    local depth, grain = depthIn(sum, x, y), noise.hash(3, math.floor(x / 2), math.floor(y / 2))
    if depth < 0 then return "#00000000" end
    if not has(sum, 0) and y < 2 + 2 * grain then return color.mix("#4f9a62", "#7cc46f", grain) end
    local body =
      color.mix("#6b4a38", "#8a6246", 0.6 * noise.fractal(5, x / SIZE, y / SIZE, 4, 2) + 0.4 * grain)
    return depth < 1.5 and color.lit(body, 0.6) or depth < 3 and color.lit(body, 1.2) or body
  end)
end

---@param dark string
---@param light string
---@return art.Picture
local function masonry(dark, light)
  return Picture.new(SIZE, SIZE, function(x, y)
    local row = math.floor(y / 8)
    local isSeam = y % 8 < 1 or (x + 8 * row) % SIZE < 1
    return isSeam and color.lit(dark, 0.6)
      or color.mix(dark, light, y % 8 < 2 and 1 or 0.6 * noise.hash(9, math.floor(x), math.floor(y)))
  end)
end

local tiles = {}
for sum = 0, 255 do
  if canOccur(sum) then table.insert(tiles, earth(sum)) end
end
table.insert(tiles, masonry("#6d7488", "#9aa3b8"))
table.insert(tiles, masonry("#2a2638", "#443d5a"))
local nugget = Picture.fromRows({ ".yw.", "yyyo", ".oo." }, { y = "#ffd24a", w = "#fff6c8", o = "#c8862a" })
table.insert(tiles, earth(255):blit(nugget, 2, 3):blit(nugget, 10, 6):blit(nugget, 4, 11))
return Picture.sheet(tiles, 10)
