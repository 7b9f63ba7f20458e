-- Ember Hop's palette, and the few strokes that its pixel art shares.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"

-- Each ramp runs from dark to light.
local paint = {
  FOLDER = "demos/ember_hop/",
  INK = "#1a1226",
  ROCK = { "#231933", "#372545", "#523453", "#75485c", "#a0666a" },
  GRASS = { "#1d4450", "#2a7868", "#52b277", "#b0e68c" },
  STONE = { "#2c2a4a", "#44446c", "#686894", "#a59cbc" },
  WOOD = { "#452835", "#7d4538", "#b5703f", "#e6ad62" },
  FIRE = { "#6e1638", "#ee5a34", "#ffa238", "#ffe27a", "#fffbe0" },
  WATER = { "#1a2460", "#2650a4", "#45a0dc", "#b8f0f7" },
  SKY = { "#1b1740", "#2c2058", "#472a6e", "#70377e", "#a24a84", "#d9647e", "#f79a78", "#ffd08a" },
}

local BAYER = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---@param x number
---@param y number
---@return number # an ordered dither's threshold, from 0 to 1
function paint.threshold(x, y) return (BAYER[math.floor(y) % 4 * 4 + math.floor(x) % 4 + 1] + 0.5) / 16 end

---A ramp in flat bands, dithered where they meet.
---@param ramp art.Color[]
---@param t number from 0 to 1
---@param x number
---@param y number
---@return art.Color
function paint.banded(ramp, t, x, y)
  local band, between = math.modf(color.clamp(t) * (#ramp - 1))
  return ramp[band + (3 * between - 1 > paint.threshold(x, y) and 2 or 1)]
end

---Draws a line of one pixel round all that is opaque.
---@param picture art.Picture
---@param ink? art.Color
---@return art.Picture
function paint.outlined(picture, ink)
  local function isSet(x, y) return picture:get(x, y)[4] > 0.5 end
  return Picture.new(picture.width, picture.height, function(x, y)
    if isSet(x, y) then return picture:get(x, y) end
    local touches = isSet(x - 1, y) or isSet(x + 1, y) or isSet(x, y - 1) or isSet(x, y + 1)
    return touches and (ink or paint.INK) or nil
  end)
end

---A teardrop whose tip sways: `x` and `y` are the middle of its round base.
---@class art.Flame
---@field x number
---@field y number
---@field radius number
---@field height number of the tip, above the middle
---@field phase number from 0 to 1, round a flicker
---@field lean? number pixels by which the tip trails

---@param picture art.Picture
---@param flame art.Flame
---@return art.Picture
function paint.flame(picture, flame)
  local turn = 2 * math.pi * flame.phase
  for layer, share in ipairs { 1, 0.8, 0.55 } do
    local radius, middle = flame.radius * share, flame.y + flame.radius * (1 - share) * 0.55
    local height = flame.height * share ^ 1.5 * (1 + 0.08 * math.sin(2 * turn))
    picture:fill(function(x, y)
      local rise = (middle - y) / height
      if rise <= 0 then return math.sqrt((x - flame.x) ^ 2 + (y - middle) ^ 2) - radius end
      local sway = (flame.lean or 0) * rise ^ 2 + 0.3 * radius * rise * math.sin(5 * rise - turn)
      local halfWidth = radius * (0.5 + 0.5 * math.cos(math.pi * rise ^ 1.1)) ^ 0.8 + 0.2
      return rise < 1 and math.abs(x - flame.x - sway) - halfWidth or 1
    end, paint.FIRE[layer + 1], 0)
  end
  return picture
end

---@param count integer
---@param draw fun(phase: number): art.Picture
---@return art.Picture[] # the frames of a cycle
function paint.cycle(count, draw)
  local frames = {}
  for i = 1, count do
    frames[i] = draw((i - 1) / count)
  end
  return frames
end

---@param picture art.Picture
---@param name string
function paint.save(picture, name) picture:save(paint.FOLDER .. "art/" .. name .. ".png") end

return paint
