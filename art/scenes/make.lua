-- Writes the images of scenes/light.json.
local Picture = require "art.kit.picture"
local color, noise, shape = require "art.kit.color", require "art.kit.noise", require "art.kit.shape"

local SIDE = 64

---@param name string
---@param paint fun(x: number, y: number): any
local function save(name, paint) Picture.new(SIDE, SIDE, paint):save("scenes/images/" .. name .. ".png") end

---@param seed integer
---@param x number
---@param y number
---@return number
local function grain(seed, x, y) return noise.fractal(seed, x / SIDE, y / SIDE, 4, 4) end

save("grass", function(x, y) return color.mix("#56853f", "#94b85c", grain(1, x, y)) end)

save("bricks", function(x, y)
  local row = math.floor(y / 16)
  local along = (x + row % 2 * 16) % SIDE
  if y % 16 < 2 or along % 32 < 2 then return "#d8c9b4" end
  return color.mix("#9c4a36", "#cf7c54", (noise.hash(2, math.floor(along / 32), row) + grain(3, x, y)) / 2)
end)

local crate = Picture.new(16, 16, "#c98f4e")
for y = 4, 12, 4 do
  crate:rect(0, y, 16, 1, "#a06c36")
end
for i = 0, 15 do
  crate:rect(i - 1, i, 3, 1, "#e0ad68")
end
crate:fill(shape.stroke(shape.box(1, 1, 14, 14), 2), "#7a4e28"):save("scenes/images/crate.png")

local lattice = Picture.new(SIDE, SIDE)
lattice:fill(shape.line(0, 0, SIDE, SIDE, 12), "#f3ead8"):fill(shape.line(0, SIDE, SIDE, 0, 12), "#f3ead8")
lattice:save("scenes/images/lattice.png")
