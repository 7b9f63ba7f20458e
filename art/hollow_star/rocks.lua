-- Asteroids: a convex outline, and a picture that fills it.
local Picture = require "art.kit.picture"
local color = require "art.kit.color"
local noise = require "art.kit.noise"
local shape = require "art.kit.shape"

local SIZE, RADIUS, CORNERS = 220, 100, 9

---Corners on an ellipse, which makes them convex.
---@param random fun(low: number, high: number): number
---@return number[][]
local function outline(random)
  local points, squash = {}, random(0.7, 0.92)
  for i = 1, CORNERS do
    local angle = (i + random(-0.33, 0.33)) / CORNERS * 2 * math.pi
    points[i] = { math.floor(RADIUS * math.cos(angle)), math.floor(RADIUS * squash * math.sin(angle)) }
  end
  return points
end

---@param seed integer
---@return art.Picture, number[][] outline about the picture's centre
return function(seed)
  local random = noise.random(seed)
  local points, craters = outline(random), {}
  local polygon = shape.polygon(points)
  for i = 1, 8 do
    craters[i] = { x = random(-65, 65), y = random(-55, 55), radius = 6 + 20 * random() ^ 2 }
  end

  ---@type art.Shape
  local function edge(x, y)
    return polygon(x - SIZE / 2, y - SIZE / 2) + 9 * (noise.fractal(seed, x / SIZE, y / SIZE, 9, 2) - 0.6)
  end

  ---@type art.Shape
  local function height(x, y)
    local level = 34 * math.sqrt(color.clamp(-edge(x, y) / 70))
      + 20 * noise.fractal(seed, x / SIZE, y / SIZE, 6, 4)
    for _, crater in ipairs(craters) do
      local reach = math.sqrt((x - SIZE / 2 - crater.x) ^ 2 + (y - SIZE / 2 - crater.y) ^ 2) / crater.radius
      level = level
        + crater.radius * (0.1 * color.smoothstep(1.5, 1, reach) - 0.4 * color.smoothstep(1, 0.3, reach))
    end
    return level
  end

  local picture = Picture.new(SIZE, SIZE):fill(edge, function(x, y)
    local light = 0.46
      + 0.26 * (height(x + 0.7, y + 0.7) - height(x - 0.7, y - 0.7))
      - (x + y - SIZE) / SIZE * 0.42
    return color.ramp({ "#12112b", "#272850", "#464c7a", "#7482aa", "#b4cbe0" }, light)
  end)
  return picture, points
end
