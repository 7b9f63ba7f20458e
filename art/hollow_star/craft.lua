-- The player's hulls, the swarm, and the citadel.
local Picture = require "art.kit.picture"
local Sprite = require "art.hollow_star.sprite"
local color = require "art.kit.color"
local hulls = require "demos.hollow_star.scripts.hulls"
local shape = require "art.kit.shape"

local circle, ellipse, line, box = shape.circle, shape.ellipse, shape.line, shape.box
local WHITE, STEEL, SLATE = "#dfe8f7", "#8a9bc0", "#3d4a72"
local SHELL, FLESH, DARK, PINK, EMBER = "#7a2a78", "#c23a7e", "#2c1440", "#ff4f8b", "#ff8a4a"

---@param ... number x and y in turn
---@return art.Shape
local function polygon(...)
  local numbers, points = { ... }, {}
  for i = 1, #numbers, 2 do
    points[#points + 1] = { numbers[i], numbers[i + 1] }
  end
  return shape.polygon(points)
end

---@param radius number
---@param width number
---@return art.Shape
local function ring(radius, width) return shape.stroke(circle(0, 0, radius), width) end

---@type table<string, art.Picture>
local pictures = {}

---@param hull hollow.Hull
---@return art.Sprite
local function bareHull(hull)
  local sprite = Sprite.new(80):plate(shape.polygon(hull.outline), SLATE)
  pictures[hull.name] = sprite.picture
  return sprite
end

local dart, manta, anvil = hulls[1], hulls[2], hulls[3]
bareHull(dart)
  :plate(polygon(12, 6, -14, 17, -17, 10, -8, 5), STEEL)
  :plate(box(-22, 2, 12, 6, 2), STEEL)
  :plate(polygon(30, 0, -4, 7, -15, 4, -15, -4, -4, -7), WHITE, 2.5)
  :light(line(-2, 11.5, -13, 15.5, 1.6), dart.color)
  :plate(ellipse(3, 0, 9, 3.8), "#12284a")
  :light(ellipse(4, 0, 6, 2), dart.color)
bareHull(manta)
  :plate(polygon(17, 8, 13, 19, -8, 35, -11, 26, 2, 9), WHITE, 2)
  :plate(polygon(-1, 9, -12, 23, -18, 9), STEEL)
  :plate(box(-22, 2, 12, 6, 2), STEEL)
  :plate(ellipse(3, 0, 19, 8), WHITE, 3)
  :light(line(10, 17, -6, 30, 1.8), manta.color)
  :plate(ellipse(7, 0, 8, 4.5), "#0f3a3a")
  :light(ellipse(8, 0, 5, 2.5), manta.color)
bareHull(anvil)
  :plate(box(-28, 6, 14, 12, 3), STEEL)
  :plate(polygon(31, 6, 31, 13, 4, 25, -2, 24, 2, 8), WHITE, 2.5)
  :plate(polygon(-1, 9, -5, 24, -20, 22, -17, 9), STEEL, 2)
  :plate(box(0, -3.5, 34, 7, 1), STEEL)
  :light(line(10, 0, 31, 0, 1.6), anvil.color)
  :plate(box(-20, -8, 26, 16, 5), WHITE, 2.5)
  :light(line(24, 12, 6, 20, 1.8), anvil.color)
  :plate(circle(-6, 0, 5.5), "#4a2c12")
  :light(circle(-6, 0, 3.2), anvil.color)

pictures.mite = Sprite.new(36)
  :plate(polygon(15, 5, 3, 12, -14, 11, -4, 6, -2, 2), FLESH, 1)
  :plate(polygon(9, 0, 0, 6, -13, 0, 0, -6), SHELL)
  :light(circle(2, 0, 2.8), PINK).picture

pictures.spitter = Sprite.new(60)
  :plate(polygon(-4, 6, -12, 22, -26, 17, -16, 12, -22, 3), FLESH)
  :plate(polygon(26, 4, 12, 17, -2, 16, 4, 5), "#d9603f")
  :plate(ellipse(-2, 0, 17, 12), SHELL, 4)
  :plate(circle(2, 0, 8), DARK)
  :light(circle(2, 0, 5.5), EMBER, 5).picture

pictures.hive = Sprite.new(190, 7)
  :plate(polygon(92, 0, 58, 11, 40, 0, 58, -11), FLESH, 3)
  :plate(circle(0, 0, 62), DARK, 4)
  :light(circle(50, 24, 4.5), EMBER, 4)
  :plate(polygon(72, 0, 54, 19, 27, 10, 27, -10, 54, -19), SHELL, 5)
  :light(line(38, 0, 58, 0, 2.5), PINK)
  :plate(ring(26, 8), FLESH, 3)
  :light(circle(0, 0, 17), PINK, 18).picture

pictures.warden = Sprite.new(280, 6)
  :plate(ring(82, 22), DARK, 3)
  :light(ring(82, 2.5), PINK)
  :plate(polygon(136, 0, 104, 15, 104, -15), FLESH, 4)
  :plate(polygon(114, 0, 96, 36, 72, 30, 58, 14, 58, -14, 72, -30, 96, -36), SHELL, 6)
  :plate(polygon(104, 0, 91, 17, 70, 8, 70, -8, 91, -17), DARK, 2)
  :light(polygon(97, 0, 88, 7, 76, 0, 88, -7), EMBER, 5)
  :plate(line(36, 21, 62, 36, 9), FLESH, 3)
  :plate(ring(48, 12), SHELL, 4)
  :light(circle(48, 0, 2.5), PINK).picture

pictures.eye = Sprite.new(96)
  :plate(circle(0, 0, 42), DARK, 5)
  :light(circle(4, 0, 30), "#ffb03a", 34)
  :plate(ellipse(14, 0, 7, 21), "#1a0820", 1).picture

pictures.repair = Sprite.new(36, 4)
  :plate(polygon(14, 0, 0, 14, 0, -14), SLATE)
  :light(line(0, 0, 6.5, 0, 4), "#7dffb0").picture

-- One block of the citadel's wall, which lies along X.
local wall = Sprite.new(160, 2)
  :plate(box(-80, -26, 160, 52, 6), "#231a40", 3)
  :plate(polygon(-50, 8, 50, 8, 62, 25, -62, 25), "#4b3d7a", 3)
  :plate(box(64, -29, 15, 58, 4), "#675aa0", 3)
  :light(line(-52, 0, 52, 0, 3), PINK)
  :light(circle(71.5, 18, 1.6), EMBER)
pictures.wall = Picture.new(320, 128):blit(wall.picture, 0, -96)

local FLOOR = 640
local grooves = Sprite.new(FLOOR / 2, 12)
grooves.picture:fill(circle(FLOOR / 2, FLOOR / 2, FLOOR / 2 - 2), "#0d0720b8")
for _, groove in ipairs {
  ring(40, 0.6),
  ring(44, 1.6),
  ring(132, 0.6),
  line(44, 0, 76, 0, 0.6),
  line(100, 0, 132, 0, 0.6),
  shape.stroke(polygon(76, 0, 88, 8, 100, 0, 88, -8), 0.6),
  line(88, 8, 85, 23, 0.6),
  line(140, 0, 140, 26, 2),
} do
  grooves.picture:fill(grooves:place(groove), color.fade(PINK, 0.2), 1.5)
end
pictures.floor = grooves.picture

return pictures
