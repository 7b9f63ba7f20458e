-- The backdrop's layers, and the white glows that the game tints.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"
local noise = require "art.kit.noise"
local shape = require "art.kit.shape"

---@type table<string, art.Picture>
local pictures = {}

local NEBULA = 512
pictures.nebula = Picture.new(NEBULA, NEBULA, function(x, y)
  local u, v = x / NEBULA, y / NEBULA
  u, v = u + 0.22 * noise.fractal(1, u, v, 4, 4), v + 0.22 * noise.fractal(2, u, v, 4, 4)
  local gas = color.smoothstep(0.18, 0.72, noise.fractal(3, u, v, 3, 6))
  local dust = color.smoothstep(0.48, 0.72, noise.fractal(4, u, v, 6, 5))
  local violet = color.ramp({ "#070818", "#170f3a", "#361863", "#6a2a7e" }, gas)
  local teal = color.ramp({ "#070818", "#0a1a3e", "#0e3c62", "#1a7086" }, gas)
  local hue = color.smoothstep(0.38, 0.62, noise.fractal(5, u, v, 2, 2))
  return color.mix(color.mix(violet, teal, hue), "#070818", 0.5 * dust)
end)

---@param seed integer
---@param size integer
---@param count integer
---@param largest number radius
---@return art.Picture
local function stars(seed, size, count, largest)
  local picture, random = Picture.new(size, size), noise.random(seed)
  for _ = 1, count do
    local cx, cy, radius =
      random(12, size - 12), random(12, size - 12), largest * (0.45 + 0.55 * random() ^ 3)
    local tint = color.fade(color.ramp({ "#8fb4ff", "#ffffff", "#ffd2a8" }, random()), random(0.4, 1))
    picture:rect(math.floor(cx) - 11, math.floor(cy) - 11, 23, 23, function(x, y)
      local dx, dy = math.abs(x - math.floor(cx)) / radius, math.abs(y - math.floor(cy)) / radius
      local rays = radius > 1.2 and 0.6 * math.exp(-0.5 * (dx + dy) - 6 * math.min(dx, dy)) or 0
      local light = math.exp(-dx * dx - dy * dy) + rays
      return light > 0.01 and color.fade(tint, light) or nil
    end)
  end
  return picture
end
pictures.stars_far, pictures.stars_near = stars(6, 600, 330, 0.9), stars(7, 900, 70, 1.9)

local PLANET, RADIUS = 384, 170
pictures.planet = Picture.new(PLANET, PLANET, function(x, y)
  local nx, ny = (x - PLANET / 2) / RADIUS, (y - PLANET / 2) / RADIUS
  local reach = math.sqrt(nx * nx + ny * ny)
  local nz = math.sqrt(math.max(0, 1 - reach * reach))
  local sun = color.smoothstep(-0.15, 1, -0.62 * nx - 0.66 * ny + 0.2 * nz)
  local air = color.fade("#58b8e8", 0.7 * sun * color.smoothstep(1.11, 0.96, reach) ^ 2)
  local latitude = ny * 0.92 - nx * 0.38 + 0.14 * nz + 0.1 * noise.fractal(8, nx / 3, ny, 5, 3)
  local band = color.ramp({ "#1c2a68", "#2f5c9c", "#7a6cb8" }, noise.fractal(9, latitude / 3, 0, 14, 3))
  local ground = color.mix("#090a1e", color.mix(band, "#8fdcff", 0.8 * (1 - nz) ^ 3), sun)
  return color.mix(ground, air, (reach - 1) * RADIUS + 0.5)
end)

---@param size integer
---@param opacity fun(reach: number, x: number, y: number): number x and y run from -1 to 1
---@return art.Picture
local function glow(size, opacity)
  return Picture.new(size, size):shade(function(x, y)
    x, y = (x + 0.5) / size * 2 - 1, (y + 0.5) / size * 2 - 1
    return { 1, 1, 1, color.clamp(opacity(math.sqrt(x * x + y * y), x, y)) }
  end)
end

pictures.glow = glow(64, function(reach) return math.max(0, 1 - reach) ^ 2.2 end)
pictures.ring = glow(
  256,
  function(reach) return color.smoothstep(1, 0.96, reach) * color.smoothstep(0.55, 0.97, reach) ^ 4 end
)
pictures.bolt = glow(64, function(_, x, y)
  local width = 0.25 + 0.375 * (x + 1)
  return 1.9
    * color.smoothstep(-1, 0.6, x)
    * color.smoothstep(1, 0.7, x)
    * math.max(0, 1 - math.abs(y) / width) ^ 2
end)
pictures.orb = glow(
  64,
  function(reach) return 0.8 * math.max(0, 1 - reach) ^ 1.2 + color.smoothstep(0.48, 0.4, reach) end
)
pictures.flare = glow(256, function(reach, x, y)
  local fade = math.max(0, 1 - reach)
  return 1.6 * fade ^ 5 + fade ^ 1.5 * math.exp(-45 * math.min(math.abs(x), math.abs(y)))
end)
pictures.arrow = Picture.new(48, 48)
  :fill(shape.polygon { { 44, 24 }, { 8, 42 }, { 18, 24 }, { 8, 6 } }, "#ffffff")

return pictures
