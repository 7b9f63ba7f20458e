-- Paints a tile to suit its neighbours.
local Picture = require "art.kit.picture"
local color, noise = require "art.kit.color", require "art.kit.noise"
local paint = require "art.ember_hop.paint"

local ROCK, GRASS, STONE, WOOD, WATER = paint.ROCK, paint.GRASS, paint.STONE, paint.WOOD, paint.WATER

local tiles = {}

---The height of the ground's top within a tile, at its left and right edges.
---@type table<string, integer[]>
tiles.SLOPES =
  { ["/"] = { 16, 0 }, ["\\"] = { 0, 16 }, a = { 16, 8 }, b = { 8, 0 }, c = { 0, 8 }, d = { 8, 16 } }

---@alias art.Around fun(columns: integer, rows: integer): string the mark of a cell, counted from this one

---@param around art.Around
---@param x integer
---@param y integer
---@return boolean
local function isSolid(around, x, y)
  local mark, u, v = around(math.floor(x / 16), math.floor(y / 16)), x % 16, y % 16
  local slope = tiles.SLOPES[mark]
  if slope then return v + 0.5 >= slope[1] + (slope[2] - slope[1]) * (u + 0.5) / 16 end
  return mark == "#" or mark == "B" or mark == "s" and v >= 12 - math.floor(u / 4) * 4
end

---@param around art.Around
---@param x integer
---@param y integer
---@param dx integer
---@param dy integer
---@return integer # how many solid pixels lie that way, up to 16
local function cover(around, x, y, dx, dy)
  local count = 0
  while count < 16 and isSolid(around, x + dx * (count + 1), y + dy * (count + 1)) do
    count = count + 1
  end
  return count
end

---Cobbles that repeat every 32 pixels.
---@param x integer
---@param y integer
---@return number # 0 in a crack, and more toward a stone's top
local function cobble(x, y)
  local nearest, second, above = math.huge, math.huge, 0
  for i = math.floor(x / 8) - 1, math.floor(x / 8) + 1 do
    for j = math.floor(y / 8) - 1, math.floor(y / 8) + 1 do
      local dx, dy = x - 8 * (i + noise.hash(1, i % 4, j % 4)), y - 8 * (j + noise.hash(2, i % 4, j % 4))
      local distance = math.sqrt(dx * dx + 1.6 * dy * dy)
      second = math.min(second, math.max(nearest, distance))
      if distance < nearest then
        nearest, above = distance, -dy
      end
    end
  end
  return second - nearest < 1.1 and 0 or above > 1 and 2 or 1
end

---@param around art.Around
---@param left integer where the tile lies in the texture
---@param top integer
---@return art.Picture
function tiles.earth(around, left, top)
  return Picture.new(16, 16, function(x, y)
    if not isSolid(around, x, y) then return nil end
    local depth, side =
      cover(around, x, y, 0, -1), math.min(cover(around, x, y, -1, 0), cover(around, x, y, 1, 0))
    local turf = 4 + math.floor(3 * noise.hash(5, math.floor((left + x) / 2)))
    if depth < turf then return GRASS[depth == 0 and 4 or depth < turf - 2 and 3 or 2] end
    if depth == turf then return GRASS[1] end
    local inside = math.min(depth - 3, side * 1.3, cover(around, x, y, 0, 1) * 2)
    if side == 0 or depth == turf + 1 then return ROCK[2] end
    local stone = cobble(left + x, top + y)
    return ROCK[inside < 8 and 2 + stone + math.min(stone, 1) or inside < 13 and 2 + stone or 1 + math.min(
      stone,
      1
    )]
  end)
end

---@param x integer
---@param y integer
---@return integer # 0 in the mortar, 1 on a block and 2 on its edge
local function block(x, y)
  local u, v = (x + math.floor(y / 8) % 2 * 8) % 16, y % 8
  if u == 15 or v == 7 then return 0 end
  return (v == 0 or u == 0 or noise.hash(7, x, y) < 0.04) and 2 or 1
end

---@param around art.Around
---@param left integer
---@param top integer
---@return art.Picture
function tiles.masonry(around, left, top)
  return Picture.new(16, 16, function(x, y)
    if not isSolid(around, x, y) then return nil end
    local depth, side =
      cover(around, x, y, 0, -1), math.min(cover(around, x, y, -1, 0), cover(around, x, y, 1, 0))
    local moss = 14 * noise.smooth(3, (left + x) / 32, 0, 5) - 7 + x % 2
    if depth < moss and around(0, 0) == "B" then return GRASS[depth == 0 and 3 or 2] end
    if depth < 3 then return STONE[depth == 0 and 4 or 3] end
    local face = block(left + x, top + y)
    if math.min(depth, side * 2) < 16 then return STONE[side == 0 and 1 or 1 + face] end
    return face == 0 and ROCK[1] or face == 1 and STONE[1] or "#363558"
  end)
end

---@param around art.Around
---@return art.Picture
function tiles.wall(around)
  return Picture.new(16, 16, function(x, y)
    if around(0, -1) == "." and y < 8 and x > 7 then return nil end
    local arch = math.sqrt((x - 7.5) ^ 2 + math.min(y - 6, 0) ^ 2)
    if around(0, 0) == "w" and arch < 5.5 and y < 14 then
      return (arch > 4 or y == 13) and "#66488a" or nil
    end
    return ({ "#3a2a5e", "#46326c", "#503a78" })[block(x, y) + 1]
  end)
end

---@param around art.Around
---@return art.Picture
function tiles.ledge(around)
  return Picture.new(16, 16, function(x, y)
    local fromEnd = math.min(around(-1, 0) == "=" and 16 or x, around(1, 0) == "=" and 16 or 15 - x)
    if y < 5 then
      return WOOD[(fromEnd == 0 or y == 4 or x == 15) and 1 or y == 0 and 4 or y < 3 and 3 or 2]
    end
    if y < 8 and fromEnd > 2 and fromEnd < 13 - y then return WOOD[y == 7 and 1 or 2] end
  end)
end

---@return art.Picture
function tiles.spikes()
  return paint.outlined(Picture.new(16, 16, function(x, y)
    local across = x % 8 - 3.5
    if math.abs(across) < (y - 2 - math.floor(x / 8) * 2) * 0.3 then return WATER[across < 0 and 4 or 3] end
  end))
end

---@param phase number
---@param isSurface boolean
---@return art.Picture
function tiles.water(phase, isSurface)
  return Picture.new(16, 16, function(x, y)
    local depth = isSurface and y - 2 - 1.2 * math.sin(2 * math.pi * (x / 16 + phase)) or y + 14
    if depth < 0 then return nil end
    if depth < 3 then return WATER[depth < 1 and 4 or 3] end
    if y == 8 and isSurface and (x - 16 * phase) % 16 < 4 then return WATER[3] end
    return color.fade(
      paint.banded({ WATER[2], "#203a84", WATER[1] }, (y + (isSurface and -4 or 12)) / 26, x, y),
      0.9
    )
  end)
end

---@param phase number
---@param around art.Around
---@return art.Picture
function tiles.waterfall(phase, around)
  return Picture.new(16, 16, function(x, y)
    local streak = (y / 16 - phase + noise.hash(9, math.floor(x / 2))) % 1
    local isEdge = x == 0 and around(-1, 0) ~= "|" or x == 15 and around(1, 0) ~= "|"
    local isFoam = around(0, 1) ~= "|" and y > 9 + 8 * noise.hash(4, math.floor(x / 2), 16 * phase)
    local isBrink = around(0, -1) ~= "|" and y < 2 + 3 * streak
    return (isFoam or isBrink or streak < 0.1 and x % 2 == 0) and "#a8d4f0"
      or (isEdge or streak < 0.45) and "#5f8fd4"
      or "#4668b8"
  end)
end

---A cliff that stands behind the level.
---@param around art.Around
---@param left integer
---@param top integer
---@return art.Picture
function tiles.cliff(around, left, top)
  return Picture.new(16, 16, function(x, y)
    local depth = around(0, -1):find("[-.]") and y - 2 * noise.smooth(2, (left + x) / 32, 0, 4) or 16
    if depth < 0 then return nil end
    return depth < 3 and "#2c4664" or ({ "#2a2048", "#332755", "#3b2d5e" })[cobble(left + x, top + y) + 1]
  end)
end

---@param variant integer
---@param phase number of the wind
---@return art.Picture
function tiles.tuft(variant, phase)
  local picture, random = Picture.new(16, 16), noise.random(variant)
  local petal = ({ "#f0569a", "#ffe27a", "#b8f0f7" })[variant]
  for blade = 1, 6 do
    local x, height = math.floor(random(2, 14)), math.floor(random(2, 6)) + (petal and blade > 4 and 3 or 0)
    local bend = random(-1, 1) + math.sin(2 * math.pi * phase + x / 5)
    for rise = 0, height do
      picture:set(x + 0.5 + bend * (rise / 6) ^ 2, 15 - rise, GRASS[rise > 2 and 3 or 2])
    end
    if petal and blade > 4 then
      local flower = Picture.fromRows({ ".p.", "pwp", ".p." }, { p = petal, w = "#fffbe0" })
      picture:blit(flower, math.floor(x + 0.5 + bend * (height / 6) ^ 2) - 1, 14 - height)
    end
  end
  return picture
end

return tiles
