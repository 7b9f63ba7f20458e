-- The hulls that the ship swaps between. Each points along +X, and its outline is both collider and picture.

---@class hollow.Hull
---@field name string also names its picture and the sound of its gun
---@field color string
---@field outline number[][]
---@field density number
---@field speed number
---@field grip number how quickly it takes up a new velocity, per second
---@field armour number the share of damage that it turns away
---@field reload number seconds between volleys
---@field volley number[] the angle of each bullet
---@field bullet hollow.BulletKind

---@type hollow.Hull[]
return {
  {
    name = "dart",
    color = "#5fe6ff",
    outline = { { 30, 0 }, { -14, 18 }, { -21, 7 }, { -21, -7 }, { -14, -18 } },
    density = 10,
    speed = 440,
    grip = 6,
    armour = 0,
    reload = 0.08,
    volley = { 0 },
    bullet = { color = "#5fe6ff", speed = 1300, life = 0.55, damage = 1.5, length = 46, width = 18 },
  },
  {
    name = "manta",
    color = "#7dffb0",
    outline = { { 22, 0 }, { 14, 20 }, { -8, 36 }, { -20, 8 }, { -20, -8 }, { -8, -36 }, { 14, -20 } },
    density = 10,
    speed = 370,
    grip = 2.2,
    armour = 0.2,
    reload = 0.24,
    volley = { -0.36, -0.18, 0, 0.18, 0.36 },
    bullet = { color = "#7dffb0", speed = 950, life = 0.5, damage = 1, length = 32, width = 20 },
  },
  {
    name = "anvil",
    color = "#ffc45e",
    outline = { { 32, -13 }, { 32, 13 }, { 4, 26 }, { -26, 22 }, { -26, -22 }, { 4, -26 } },
    density = 40,
    speed = 270,
    grip = 3.5,
    armour = 0.5,
    reload = 0.42,
    volley = { 0 },
    bullet = {
      color = "#ffc45e",
      speed = 1700,
      life = 0.5,
      damage = 10,
      length = 130,
      width = 34,
      pierces = true,
    },
  },
}
