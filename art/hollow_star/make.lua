-- Writes Hollow Star's pictures, sounds and asteroid prefabs.
local files = require "art.kit.files"
local rock = require "art.hollow_star.rocks"

local GAME = "demos/hollow_star/"

for _, pictures in ipairs { require "art.hollow_star.craft", (require "art.hollow_star.sky") } do
  for name, picture in pairs(pictures) do
    picture:save(GAME .. "images/" .. name .. ".png")
  end
end

for name, sound in pairs(require "art.hollow_star.audio") do
  sound:save(GAME .. "sounds/" .. name)
end

local PREFAB = [[
{
  "tags": ["rock"],
  "Collider2D": {
    "shape": "polygon",
    "points": [%s],
    "density": 8,
    "restitution": 0.6,
    "physicsLayer": "Rock"
  },
  "Renderable2D": { "image": "images/rock_%d.png" }
}
]]

for number = 1, 4 do
  local picture, outline = rock(number)
  local points = {}
  for i, point in ipairs(outline) do
    points[i] = table.concat(point, ", ")
  end
  picture:save(("%simages/rock_%d.png"):format(GAME, number))
  files.write(
    ("%sprefabs/rock_%d.json"):format(GAME, number),
    PREFAB:format(table.concat(points, ", "), number)
  )
end
