-- Makes the robot of templates/3d. It is pale, so that a Renderable3D's colour can tint it.
local biped = require "art.kit.biped"
local gltf = require "art.kit.gltf"

local QUARTER = math.pi / 2
local PALETTE = {
  shell = { "#f7f3ea" },
  trim = { "#ff9a62" },
  joint = { "#59607a" },
  visor = { "#2b2135" },
  light = { "#8ff5ff" },
}

local robot = biped.new("robot", {
  hip = { 0.11, 0.54 },
  knee = 0.32,
  ankle = 0.1,
  waist = 0.62,
  chest = 0.74,
  neck = 0.95,
  shoulder = { 0.28, 0.86 },
  elbow = 0.68,
  wrist = 0.52,
  eyes = { 0, 1.16, 0.2 },
  tassel = { 0, 1.36, 0 },
})

---@param width number
---@param height number
---@param corner number
---@return number[][] outline of a rectangle with its corners cut
local function rounded(width, height, corner)
  local x, y = width / 2, height / 2
  -- stylua: ignore
  return {
    { corner - x, -y }, { x - corner, -y }, { x, corner - y }, { x, y - corner },
    { x - corner, y }, { corner - x, y }, { -x, y - corner }, { -x, corner - y },
  }
end

local body, FLAT = robot:part("hips", "spine", "chest"), { sz = 0.8 }
body:lathe("joint", 8, { { 0, 0.47 }, { 0.17, 0.5 }, { 0.18, 0.62 } }, FLAT)
body:lathe("shell", 8, { { 0.18, 0.62 }, { 0.22, 0.64 }, { 0.25, 0.78 }, { 0.23, 0.9 }, { 0, 0.95 } }, FLAT)
local chest = robot:part("chest")
chest:rod("joint", 6, 0.07, 0.1, { 0, 0.96, 0 })
chest:rod("trim", 8, 0.07, 0.04, { 0, 0.79, 0.18, rx = QUARTER })
chest:prism("trim", rounded(0.28, 0.26, 0.05), 0.12, { 0, 0.78, -0.22 })

local head, antenna = robot:part("head"), robot:part("tassel")
head:prism("shell", rounded(0.52, 0.39, 0.08), 0.4, { 0, 1.17, 0 })
head:prism("visor", rounded(0.42, 0.25, 0.06), 0.03, { 0, 1.16, 0.2 })
head:rod("trim", 8, 0.085, 0.6, { 0, 1.17, 0, rz = QUARTER })
antenna:rod("joint", 4, 0.015, 0.16, { 0, 1.43, 0 })
antenna:ball("trim", 6, 0.05, { 0, 1.53, 0 })

for _, side in ipairs(biped.SIDES) do
  local name, x = side[1], side[2]
  robot:part("eyes"):prism("light", rounded(0.07, 0.12, 0.02), 0.02, { x * 0.095, 1.16, 0.215 })
  local arm = robot:part("upperArm." .. name, "lowerArm." .. name)
  arm:ball("trim", 6, 0.08, { x * 0.28, 0.86, 0 })
  arm:lathe(
    "joint",
    6,
    { { 0.04, 0.62 }, { 0.04, 0.68 }, { 0.04, 0.74 }, { 0.04, 0.84 } },
    { x * 0.28, 0, 0 }
  )
  arm:lathe("shell", 6, { { 0, 0.53 }, { 0.07, 0.53 }, { 0.06, 0.62 }, { 0.04, 0.62 } }, { x * 0.28, 0, 0 })
  robot:part("hand." .. name):ball("joint", 6, 0.065, { x * 0.28, 0.48, 0 })
  local leg = robot:part("upperLeg." .. name, "lowerLeg." .. name)
  leg:lathe(
    "joint",
    6,
    { { 0.05, 0.26 }, { 0.05, 0.32 }, { 0.05, 0.38 }, { 0.06, 0.54 } },
    { x * 0.11, 0, 0 }
  )
  leg:lathe("shell", 6, { { 0, 0.1 }, { 0.09, 0.1 }, { 0.075, 0.26 }, { 0.05, 0.26 } }, { x * 0.11, 0, 0 })
  robot:part("foot." .. name):prism("trim", rounded(0.17, 0.11, 0.025), 0.26, { x * 0.11, 0.055, 0.04 })
end

biped.addBasics(robot, 1.4, 4.5)
gltf.save("templates/3d/models/robot.glb", robot, PALETTE)
