-- The hero and the enemies. Returns a still of each, for the map's editor.
local Picture, shape = require "art.kit.picture", require "art.kit.shape"
local aseprite = require "art.ember_hop.aseprite"
local paint = require "art.ember_hop.paint"

local INK, FIRE, WATER, STONE = paint.INK, paint.FIRE, paint.WATER, paint.STONE
local sin, cos, TURN = math.sin, math.cos, 2 * math.pi

---@class art.CreaturePose
---@field phase number
---@field bob? number
---@field lean? number
---@field height? number
---@field gaze? integer how far the eyes are raised
---@field eyes? "shut"|"glad"
---@field feet? number[] x and lift of each

---@param pose art.CreaturePose
---@return art.Picture
local function ember(pose)
  local picture, y, feet = Picture.new(24, 24), 15.5 + (pose.bob or 0), pose.feet or { -3, 0, 2, 0 }
  paint.flame(
    picture,
    { x = 12, y = y, radius = 6, height = pose.height or 12, phase = pose.phase, lean = pose.lean }
  )
  picture = paint.outlined(picture, FIRE[1])
  for i = 1, 3, 2 do
    local left, top = math.floor(11.5 + feet[i]), math.floor(22.5 - feet[i + 1])
    picture:rect(left, top, 3, 2, FIRE[1]):rect(left + 1, top, 2, 1, FIRE[2])
  end
  local top = math.floor(y) - 1 - (pose.gaze or 0)
  for _, x in ipairs { 11, 15 } do
    if pose.eyes == "shut" then
      picture:rect(x - 1, top + 2, 2, 1, INK)
    elseif pose.eyes == "glad" then
      picture:blit(Picture.fromRows({ ".k.", "k.k" }, { k = INK }), x - 1, top)
    else
      picture:rect(x - 1, top, 2, 3, INK):set(x, top, FIRE[5])
    end
  end
  return picture
end

local idle = paint.cycle(
  12,
  function(t)
    return ember { phase = 2 * t, bob = t % 0.5 < 0.25 and 0 or 1, eyes = t > 0.9 and "shut" or nil }
  end
)
local walk = paint.cycle(6, function(t)
  local stride, lift = 3.4 * cos(TURN * t), 2.4 * sin(TURN * t)
  local feet = { stride - 1, math.max(-lift, 0), -stride - 1, math.max(lift, 0) }
  return ember { phase = t, lean = -5, height = 11, bob = t % 0.5 < 0.1 and 0 or -1, feet = feet }
end)
local jump = paint.cycle(
  3,
  function(t) return ember { phase = t, lean = -3, height = 9, gaze = 1, feet = { -4, 0, 3, 2 } } end
)
local fall = paint.cycle(
  3,
  function(t) return ember { phase = t, lean = -1, height = 14, gaze = -1, feet = { -5, 2, 4, 1 } } end
)
local cheer = paint.cycle(6, function(t) return ember { phase = t, height = 13, eyes = "glad" } end)
local doused = paint.cycle(5, function(t)
  local picture = Picture.new(24, 24)
  for puff = 1, 6 do
    local reach, radius = 3 + 8 * t, 4.5 * (1 - t) + 0.3
    local x, y = 12 + reach * cos(puff * TURN / 6), 14 + reach * sin(puff * TURN / 6) - 3 * t
    picture:fill(shape.circle(x, y, radius), t == 0 and FIRE[5] or STONE[3], 0)
    picture:fill(shape.circle(x - 0.5, y - 1, radius - 1), t == 0 and FIRE[5] or STONE[4], 0)
  end
  return picture
end)
table.insert(doused, Picture.new(24, 24):rect(12, 8, 1, 1, "#a59cbc30"))

aseprite("hero", {
  { name = "idle", frames = idle, milliseconds = { 110 } },
  { name = "walk", frames = walk, milliseconds = { 65 } },
  { name = "jump", frames = jump, milliseconds = { 70 } },
  { name = "fall", frames = fall, milliseconds = { 60 } },
  { name = "cheer", frames = cheer, milliseconds = { 80 } },
  { name = "doused", frames = doused, milliseconds = { 130, 70 }, once = true },
})

---@param width number
---@param height number
---@return art.Picture
local function drip(width, height)
  local picture, top = Picture.new(20, 16), 15 - height
  local function dome(dx, dy, inset)
    local ellipse = shape.ellipse(10 + dx, 13 + dy, width - inset, height - 2 - inset)
    return function(x, y) return math.max(ellipse(x, y), y - 15 + inset) end
  end
  picture:fill(dome(0, 0, 0), WATER[2], 0):fill(dome(-0.5, -0.5, 1), WATER[3], 0)
  picture:fill(shape.ellipse(7.5, top + 3, 1.8, 1.1), WATER[4], 0)
  local face = Picture.fromRows({ "kk...kk", "wwk.kww", "wkk.kkw" }, { k = INK, w = "#ffffff" })
  return paint.outlined(height > 6 and picture:blit(face, 8, math.floor(top + height / 2 - 1)) or picture)
end

local drips = paint.cycle(6, function(t) return drip(6.8 + sin(TURN * t), 11 - 1.5 * sin(TURN * t)) end)
table.insert(drips, drip(8.5, 6))
table.insert(drips, drip(9, 4))
paint.save(Picture.sheet(drips), "drip")

---@param puff number how far it has swollen
---@param phase number of its rain
---@return art.Picture
local function squall(puff, phase)
  local picture = Picture.new(24, 24)
  for layer, tone in ipairs { STONE[3], STONE[4], "#dcd6ec" } do
    for i, ball in ipairs { { 6, 12, 4 }, { 18, 12, 4 }, { 10, 8.5, 4.5 }, { 15, 9, 4 }, { 12, 12, 4.5 } } do
      local radius = ball[3] + puff + 0.4 * sin(TURN * phase + 2 * i) - (layer - 1) ^ 2 * 0.6
      if layer < 3 or i < 5 then picture:fill(shape.circle(ball[1], ball[2] - layer + 1, radius), tone, 0) end
    end
  end
  picture = paint.outlined(picture)
  picture:blit(Picture.fromRows({ "kk....kk", ".kk..kk.", ".k....k.", "...kk..." }, { k = INK }), 8, 9)
  for i, x in ipairs(puff == 0 and { 6, 10, 14, 18 } or {}) do
    picture:rect(x, 17 + math.floor((phase + i * 0.4) % 1 * 6), 1, 2, WATER[3 + i % 2])
  end
  return picture
end

local squalls = paint.cycle(6, function(t) return squall(0, t) end)
table.insert(squalls, squall(1, 0))
table.insert(squalls, squall(-1.5, 0))
paint.save(Picture.sheet(squalls), "squall")

return { hero = idle[1], drip = drips[1], squall = squalls[1] }
