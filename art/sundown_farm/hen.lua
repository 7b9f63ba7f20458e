-- A hen, with her clips. Her origin is between her feet.
local Figure = require "art.kit.figure"
local color = require "art.kit.color"

local sin, cos, TURN = math.sin, math.cos, 2 * math.pi

local hen = Figure.new("hen")
hen:bone("body", nil, { 0, 0.26, 0 })
hen:bone("head", "body", { 0, 0.4, 0.14 })

local body = hen:part("body")
body:ball("cream", 7, 0.19, { 0, 0.31, 0, sz = 1.25 })
for fan = -1, 1 do
  body:lathe(
    "white",
    4,
    { { 0.08, 0 }, { 0.06, 0.18 }, { 0, 0.28 } },
    { 0, 0.33, -0.12, rx = -0.7, rz = 0.4 * fan }
  )
end
hen
  :part("body", "head")
  :lathe("cream", 6, { { 0, 0.2 }, { 0.11, 0.32 }, { 0.09, 0.43 }, { 0.075, 0.54 } }, { 0, 0, 0.15 })

local head = hen:part("head")
head:ball("cream", 6, 0.1, { 0, 0.56, 0.17 })
head:lathe("amber", 4, { { 0.04, 0 }, { 0, 0.1 } }, { 0, 0.55, 0.25, rx = TURN / 4 })
head:ball("red", 4, 0.03, { 0, 0.49, 0.25, sy = 1.5 })
for tooth = -1, 1 do
  head:ball("red", 4, 0.045, { 0, 0.67 - 0.015 * math.abs(tooth), 0.17 + 0.05 * tooth, sx = 0.5 })
end

for _, side in ipairs { { "L", 1 }, { "R", -1 } } do
  local name, x = side[1], side[2]
  hen:bone("wing." .. name, "body", { x * 0.15, 0.4, 0 })
  hen:bone("leg." .. name, "body", { x * 0.06, 0.18, 0 })
  head:ball("tyre", 4, 0.02, { x * 0.07, 0.585, 0.22 })
  hen:part("wing." .. name):ball("sack", 5, 0.11, { x * 0.18, 0.31, -0.02, sx = 0.35, sz = 1.5 })
  local leg = hen:part("leg." .. name)
  leg:box("amber", 0.025, 0.18, 0.025, { x * 0.06, 0.09, 0 })
  leg:box("amber", 0.07, 0.02, 0.09, { x * 0.06, 0.01, 0.025 })
end

hen:clip("idle", 3, 36, function(phase)
  local stoop = color.smoothstep(0.4, 0.5, phase) - color.smoothstep(0.85, 0.95, phase)
  local upright = { rx = -0.75 * stoop }
  return {
    body = { rx = 0.75 * stoop },
    head = {
      rx = stoop * (0.85 + 0.3 * cos(9 * TURN * phase)),
      ry = 0.7 * (1 - stoop) * sin(3 * TURN * phase),
    },
    ["leg.L"] = upright,
    ["leg.R"] = upright,
  }
end)

---@param name string
---@param seconds number
---@param stride number radians
---@param flap number
local function scurry(name, seconds, stride, flap)
  hen:clip(name, seconds, 12, function(phase)
    local step, wing = sin(TURN * phase), flap * (1.2 + 0.8 * sin(2 * TURN * phase))
    return {
      body = { 0, 0.02 * cos(2 * TURN * phase), 0, rx = 0.25 * flap, rz = 0.1 * step },
      head = { 0, 0, 0.035 * sin(2 * TURN * phase), rz = -0.1 * step },
      ["wing.L"] = { rz = wing },
      ["wing.R"] = { rz = -wing },
      ["leg.L"] = { rx = stride * step },
      ["leg.R"] = { rx = -stride * step },
    }
  end)
end
scurry("walk", 0.5, 0.6, 0)
scurry("run", 0.28, 1, 1)

return hen
