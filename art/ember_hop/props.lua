-- What stands about the level. Returns a still of each, for the map.
local Picture, shape = require "art.kit.picture", require "art.kit.shape"
local color, noise = require "art.kit.color", require "art.kit.noise"
local paint = require "art.ember_hop.paint"

local INK, FIRE, WOOD, STONE, GRASS = paint.INK, paint.FIRE, paint.WOOD, paint.STONE, paint.GRASS
local KEYS = { k = INK, a = WOOD[1], b = WOOD[2], c = WOOD[3], d = WOOD[4], r = FIRE[2], w = FIRE[5] }
KEYS["1"], KEYS["2"], KEYS["3"], KEYS["4"] = unpack(STONE)

local props = {}

local coins = paint.cycle(6, function(t)
  local picture, halfW = Picture.new(12, 12), 1 + 3.2 * math.abs(math.cos(math.pi * t))
  picture:fill(shape.ellipse(6, 6, halfW, 5), FIRE[3], 0)
  picture:fill(shape.ellipse(5.6, 5.5, math.max(halfW - 0.8, 0.6), 4.2), FIRE[4], 0)
  if halfW > 2 then picture:rect(6, 4, 1, 4, FIRE[3]):rect(halfW > 3 and 4 or 5, 3, 1, 2, FIRE[5]) end
  return paint.outlined(picture, WOOD[2])
end)
paint.save(Picture.sheet(coins), "coin")
props.coin = coins[1]

props.crate = Picture.new(16, 16, function(x, y)
  local edge = math.min(x, y, 15 - x, 15 - y)
  if edge == 0 then return WOOD[1] end
  if edge < 3 and (x == 2 or x == 13) and (y == 2 or y == 13) then return WOOD[1] end
  if edge < 3 then return (y == 1 or x == 1) and WOOD[4] or WOOD[3] end
  if math.abs(x + y - 15) < 2 then return x + y == 14 and WOOD[4] or WOOD[3] end
  return (y == 3 or x % 3 == 0) and WOOD[1] or WOOD[2]
end)

props.plank =
  Picture.new(12, 16):rect(0, 0, 12, 1, WOOD[3]):rect(0, 1, 12, 1, WOOD[1]):rect(5, 0, 1, 12, WOOD[2])
props.plank:blit(
  Picture.fromRows({ ".dddddddddd.", "bccccbcccccb", ".bbbbabbbbb.", ".aaaaaaaaaa." }, KEYS),
  0,
  12
)
props.post =
  Picture.new(6, 22):rect(1, 1, 4, 21, WOOD[2]):rect(1, 1, 2, 21, WOOD[3]):rect(1, 1, 4, 1, WOOD[4])
props.post = paint.outlined(props.post:rect(1, 9, 4, 1, WOOD[4]):rect(1, 11, 4, 1, WOOD[4]), WOOD[1])

props.platform = Picture.new(40, 10, function(x, y)
  local inset = math.min(x, 39 - x)
  if inset < 1 or y > 8 or y > 4 + inset then return nil end
  if y == 5 and x % 8 > 2 and x % 8 < 6 and inset > 5 then return "#7df0e0" end
  return STONE[y == 0 and 4 or y < 3 and 3 or y < 8 and 2 or 1]
end)
props.platform = paint.outlined(props.platform)

props.mushroom = Picture.new(20, 14):rect(8, 7, 4, 7, "#e8d2c0"):rect(8, 7, 4, 2, "#b08c98")
props.mushroom:fill(
  function(x, y) return math.max(shape.ellipse(10, 7, 9, 6)(x, y), y - 8) end,
  function(x, y)
    local isSpot = shape.circle(6, 4, 1.5)(x, y) < 0
      or shape.circle(12, 3, 1.2)(x, y) < 0
      or shape.circle(15.5, 5.5, 1)(x, y) < 0
    return isSpot and FIRE[5] or y > 6.5 and "#a8306c" or "#f0569a"
  end,
  0
)
props.mushroom = paint.outlined(props.mushroom)

props.sign = Picture.fromRows(
  [[
  .aaaaaaaaaaa...
  adddddddddddda.
  acccccccwccccca
  accwwwwwwwcccca
  acccccccwccccba
  abbbbbbbbbbbba.
  .aaaaaaaaaaa...
  .....aba.......
  .....aca.......
  .....aca.......
  .....aca.......]],
  KEYS
)

---The first frame is cold, and the rest burn.
---@param name string
---@param stand art.Picture
---@param flame art.Flame
local function saveFire(name, stand, flame)
  local frames = paint.cycle(6, function(t)
    flame.phase = t
    local fire = paint.flame(Picture.new(stand.width, stand.height), flame)
    return paint.outlined(fire, FIRE[1]):blit(stand, 0, 0)
  end)
  table.insert(frames, 1, stand)
  paint.save(Picture.sheet(frames), name)
  props[name] = stand
end

---@param width integer
---@param height integer
---@param rim integer the row of the bowl's rim
---@return art.Picture
local function brazier(width, height, rim)
  local picture, middle, unit = Picture.new(width, height), width / 2, width / 16
  local function stone(x, y)
    local side = (x - middle) / middle
    return STONE[(y < rim + 1 or side < -0.12 and side > -0.4) and 4 or side > 0.1 and 2 or 3]
  end
  for log = -1, 1 do
    picture:fill(
      shape.line(middle + 4 * unit * log, rim, middle + unit * log, rim - 2 * unit, 2),
      WOOD[2 + log % 2],
      0
    )
  end
  picture:fill(shape.box(middle - 2 * unit, rim, 4 * unit, height), stone, 0)
  picture:fill(shape.box(middle - 4 * unit, height - 3 * unit, 8 * unit, height), stone, 0)
  local bowl = shape.ellipse(middle, rim, middle - 1, 5 * unit)
  picture:fill(function(x, y) return math.max(bowl(x, y), rim - y) end, stone, 0)
  return paint.outlined(picture:rect(2, rim + unit, width - 4, 1, WOOD[4]))
end

saveFire("brazier", brazier(16, 32, 17), { x = 8, y = 15, radius = 4.5, height = 12, phase = 0 })
saveFire("beacon", brazier(32, 64, 37), { x = 16, y = 32, radius = 11, height = 28, phase = 0 })

---@param seed integer
---@param width integer
---@param height integer
---@param leaves art.Color[] four, from dark to light
---@return art.Picture
local function tree(seed, width, height, leaves)
  local picture, random, middle = Picture.new(width, height), noise.random(seed), width / 2
  local hasTrunk, crown = height > width / 1.5, math.min(height, width * 0.8)
  if hasTrunk then
    picture:fill(
      function(x, y)
        return math.max(
          math.abs(x - middle - 2 * math.sin(y / 9)) - 2.5 - 3 * (y / height) ^ 9,
          crown / 2 - y
        )
      end,
      function(x, y)
        return y < crown + 3 and paint.ROCK[1] or paint.ROCK[x - 2 * math.sin(y / 9) < middle - 1 and 3 or 2]
      end,
      0
    )
  end
  for i = 1, 26 do
    local radius, rise = random(0.11, 0.16) * width, 1 - i / 26
    local reach = (middle - radius - 2) * math.sqrt(1 - rise ^ 2)
    local cx, cy =
      middle + reach * math.sin(i * 2.4),
      radius + 2 + (1 - rise) * (crown - radius * (hasTrunk and 2 or 1) - 2)
    picture:fill(
      function(x, y)
        return shape.circle(cx, cy, radius)(x, y)
          + 1.6 * noise.hash(seed, math.floor(x / 2), math.floor(y))
          - 0.8
      end,
      function(x, y)
        local light = 0.42 + ((cx - x) * 0.5 + cy - y) / radius * 0.3 + (rise - 0.5) * 0.5
        return paint.banded(
          leaves,
          light + 0.2 * noise.hash(seed, math.floor(x / 2), math.floor(y / 2)) - 0.1,
          x,
          y
        )
      end,
      0
    )
  end
  return picture
end

props.tree = tree(3, 60, 76, { "#1b3048", GRASS[1], GRASS[2], GRASS[3] })
props.maple = tree(8, 52, 64, { "#4a2148", "#8c2f54", "#d1525c", "#f79a78" })
props.bush = tree(5, 32, 16, { "#1b3048", GRASS[1], GRASS[2], GRASS[3] })

props.pillar = paint.outlined(Picture.new(16, 44, function(x, y)
  local inset = y > 38 and 1 or 3
  if x < inset or x > 15 - inset or y < 2 + math.abs(x - 5) * 0.8 + x % 2 then return nil end
  if noise.smooth(4, x / 16, y / 44, 5) > 0.72 then return GRASS[1 + (x + y) % 2] end
  return STONE[(y % 13 == 12 or x > 10) and 1 or x % 3 == 1 and 3 or 2]
end))

paint.save(
  Picture.new(64, 64, function(x, y)
    local near = 1 - math.sqrt((x - 31.5) ^ 2 + (y - 31.5) ^ 2) / 32
    return color.fade("#ffffff", math.floor(math.max(near, 0) ^ 1.6 * 7 + 0.7) / 8)
  end),
  "glow"
)

local heart =
  { ".kk...kk.", "krrk.krrk", "krwrkrrrk", "krrrrrrrk", ".krrrrrk.", "..krrrk..", "...krk...", "....k...." }
local hollow = { k = INK, r = STONE[2], w = STONE[3] }
paint.save(Picture.sheet { Picture.fromRows(heart, KEYS), Picture.fromRows(heart, hollow) }, "heart")

return props
