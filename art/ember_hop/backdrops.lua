-- The sky and the ranges behind the level. All but the sky repeat sideways.
local Picture, shape = require "art.kit.picture", require "art.kit.shape"
local color, noise = require "art.kit.color", require "art.kit.noise"
local paint = require "art.ember_hop.paint"

local SKY, WIDTH = paint.SKY, 384

-- A little larger than the view, so that a shake shows no edge.
local sky = Picture.new(336, 196, function(x, y)
  if noise.hash(2, x, y) < 0.006 * (1 - y / 90) then
    return noise.hash(3, x, y) < 0.3 and "#ffffff" or "#9a86c8"
  end
  return paint.banded(SKY, y / 140, x, y)
end)
sky:fill(shape.circle(276, 84, 30), "#ffd08a28", 0):fill(shape.circle(276, 84, 24), "#ffd08a40", 0)
paint.save(sky:fill(shape.circle(276, 84, 18), "#ffeab0", 0), "sky")

local clouds, random = Picture.new(WIDTH, 80), noise.random(6)
for i = 0, 4 do
  local left, base, length = 6 + i * 72 + random(0, 10), 16 + i * 19 % 46, random(44, 76)
  local body, rim = SKY[4 + math.floor(base / 32)], SKY[5 + math.floor(base / 22)]
  clouds:rect(math.floor(left), base - 14, math.floor(length), 15, function(x, y)
    local t = (x - left) / length
    local swell = math.sin(math.pi * t) ^ 2 * (5 + 5 * math.abs(math.sin(x / 4.5 + i))) + 1
    if base - y < swell then return base - y < 1 + (x + y) % 2 * swell / 3 and rim or body end
  end)
end
paint.save(clouds, "clouds")

---@param seed integer
---@param x number
---@param peaks integer
---@return number # from 0 to 1
local function ridge(seed, x, peaks)
  local along = x / WIDTH * peaks
  local peak, t = math.modf(along % peaks)
  local function height(i) return i % 2 * 0.5 + 0.4 * noise.hash(seed, i % peaks) end
  return height(peak) * (1 - t) + height(peak + 1) * t + 0.14 * noise.fractal(seed, x / WIDTH, 0, 24, 3)
end

paint.save(
  Picture.new(WIDTH, 130, function(x, y)
    local top = 58 - 54 * ridge(11, x, 10)
    if y < top then return nil end
    local across = x + 14 * (noise.fractal(5, x / WIDTH, y / 300, 30, 2) - 0.5) - (y - top) * 0.25
    local isLit = ridge(11, across + 3, 10) < ridge(11, across - 3, 10)
    local face = isLit and "#b8588a" or "#8e4584"
    return paint.banded({ face, color.mix(face, "#d4708a", 0.5), "#d4708a" }, (y - 26) / 50, x, y)
  end),
  "peaks"
)

---@param name string
---@param seed integer
---@param treeHeight number
---@param count integer
---@param ramp art.Color[] from the treetops down into the mist
local function saveForest(name, seed, treeHeight, count, ramp)
  local function ground(x) return treeHeight + 30 - 30 * noise.smooth(seed, x / WIDTH, 0, 4) end
  local function tone(x, y) return paint.banded(ramp, (y - treeHeight - 8) / 56, x, y) end
  local picture = Picture.new(WIDTH, 160, function(x, y) return y > ground(x) and tone(x, y) or nil end)
  for i = 1, count do
    local x, height =
      math.floor(WIDTH * noise.hash(seed, i)), treeHeight * (0.5 + 0.5 * noise.hash(seed, i, 1))
    local top, tier = math.floor(ground(x) - height + 3), math.floor(treeHeight / 8) + 1
    for row = 0, height + 4 do
      local reach = math.floor(row * 0.17 + row % tier * 0.5)
      for dx = -reach, reach do
        picture:set((x + dx) % WIDTH, top + row, tone(x + dx, top + row))
      end
    end
  end
  paint.save(picture, name)
end

saveForest("hills", 4, 18, 90, { "#66367a", "#743e80", "#864886" })
saveForest("forest", 9, 46, 30, { "#3c2a62", "#45306c", "#503876" })
