-- The farmer, with her clips. Her origin is between her feet.
local biped = require "art.kit.biped"
local color = require "art.kit.color"

local QUARTER, TURN = math.pi / 2, 2 * math.pi

local farmer = biped.new("farmer", {
  hip = { 0.115, 0.7 },
  knee = 0.4,
  ankle = 0.11,
  waist = 0.82,
  chest = 0.98,
  neck = 1.2,
  shoulder = { 0.26, 1.09 },
  elbow = 0.89,
  wrist = 0.69,
  eyes = { 0, 1.42, 0.2 },
  tassel = { 0, 1.36, -0.22 },
})

local function dressBody()
  local m, FLAT = farmer:part("hips", "spine", "chest"), { sz = 0.78 }
  m:lathe("denim", 8, { { 0, 0.6 }, { 0.2, 0.62 }, { 0.245, 0.72 }, { 0.235, 0.82 }, { 0.22, 0.92 } }, FLAT)
  m:lathe("red", 8, { { 0.22, 0.92 }, { 0.23, 1.02 }, { 0.225, 1.13 }, { 0.1, 1.2 } }, FLAT)
  m:box("denim", 0.22, 0.14, 0.04, { 0, 0.98, 0.155 })
  m:box("denimPale", 0.11, 0.07, 0.02, { 0, 0.96, 0.175 })
  for x = -1, 1, 2 do
    m:box("denim", 0.05, 0.11, 0.02, { x * 0.085, 1.09, 0.165 })
    m:box("denim", 0.05, 0.03, 0.33, { x * 0.1, 1.16, 0 })
    m:beam("denim", { x * 0.09, 1.14 }, { -x * 0.07, 0.92 }, 0.05, 0.02 + x * 0.002, -0.168)
    m:rod("amber", 6, 0.024, 0.02, { x * 0.085, 1.04, 0.18, rx = QUARTER })
    m:box("denimPale", 0.09, 0.09, 0.03, { x * 0.07, 0.75, -0.17 })
  end
  m:lathe("amber", 8, { { 0.15, 1.17 }, { 0.14, 1.23 }, { 0, 1.23 } })
  m:prism("amber", { { -0.08, 1.19 }, { 0, 1.09 }, { 0.08, 1.19 } }, 0.04, { 0, 0, 0.16 })
end

local function dressHead()
  local m, eyes = farmer:part("head"), farmer:part("eyes")
  local skull = { { 0, 1.2 }, { 0.15, 1.22 }, { 0.23, 1.31 }, { 0.235, 1.46 }, { 0.18, 1.58 } }
  m:lathe("skin", 10, skull, { sz = 0.95 })
  m:lathe(
    "ginger",
    10,
    { { 0, 1.25 }, { 0.19, 1.26 }, { 0.25, 1.38 }, { 0.235, 1.56 } },
    { 0, 0, -0.07, sz = 0.85 }
  )
  m:lathe("ginger", 10, { { 0.225, 1.51 }, { 0.245, 1.51 }, { 0.21, 1.6 } }, { sz = 0.95 })
  m:ball("blush", 5, 0.03, { 0, 1.37, 0.22 })
  m:prism("bark", { { -0.05, 1.33 }, { -0.025, 1.3 }, { 0.025, 1.3 }, { 0.05, 1.33 } }, 0.03, { 0, 0, 0.197 })
  for x = -1, 1, 2 do
    eyes:rod("tyre", 8, 0.028, 0.02, { x * 0.09, 1.42, 0.206, rx = QUARTER, rz = -x * 0.4, sz = 1.45 })
    eyes:box("white", 0.016, 0.018, 0.01, { x * 0.09 + 0.008, 1.435, 0.218 })
    m:rod("blush", 6, 0.036, 0.02, { x * 0.145, 1.35, 0.168, rx = QUARTER, rz = -x * 0.63 })
    m:ball("ginger", 6, 0.06, { x * 0.2, 1.47, 0.09, sx = 0.8, sy = 1.9, rz = x * 0.15 })
  end

  local BRIM = { 0, 1.55, -0.02, rx = -0.2 }
  m:lathe("straw", 12, { { 0, 0 }, { 0.41, -0.02 }, { 0.42, 0 }, { 0.23, 0.04 } }, BRIM)
  m:lathe("teal", 12, { { 0.23, 0.04 }, { 0.215, 0.1 } }, BRIM)
  m:lathe("straw", 12, { { 0.215, 0.1 }, { 0.18, 0.19 }, { 0, 0.22 } }, BRIM)

  local plait = farmer:part("tassel")
  for i = 0, 2 do
    plait:ball("ginger", 6, 0.072 - 0.009 * i, { 0.012 * (-1) ^ i, 1.31 - 0.09 * i, -0.28 })
  end
  plait:rod("teal", 6, 0.04, 0.03, { 0, 1.07, -0.28 })
  plait:lathe("ginger", 5, { { 0, 0.96 }, { 0.05, 1.02 }, { 0.025, 1.06 } }, { 0, 0, -0.28 })
end

---@param side string
---@param sign number
local function dressLimbs(side, sign)
  local arm, at = farmer:part("upperArm." .. side, "lowerArm." .. side), { sign * 0.26, 0, 0 }
  arm:lathe("red", 6, { { 0.075, 0.94 }, { 0.08, 1.07 }, { 0.06, 1.13 }, { 0, 1.15 } }, at)
  arm:lathe("cream", 6, { { 0.06, 0.89 }, { 0.083, 0.89 }, { 0.083, 0.94 }, { 0.075, 0.94 } }, at)
  arm:lathe("skin", 6, { { 0.045, 0.68 }, { 0.058, 0.82 }, { 0.06, 0.89 } }, at)
  local hand = farmer:part("hand." .. side)
  hand:ball("skin", 6, 0.072, { sign * 0.26, 0.64, 0, sx = 0.85 })
  hand:ball("skin", 4, 0.033, { sign * 0.24, 0.66, 0.065 })

  local leg = farmer:part("upperLeg." .. side, "lowerLeg." .. side)
  at = { sign * 0.115, 0, 0 }
  local trouser =
    { { 0.092, 0.29 }, { 0.095, 0.34 }, { 0.102, 0.4 }, { 0.105, 0.47 }, { 0.12, 0.7 }, { 0, 0.76 } }
  leg:lathe("denim", 8, trouser, at)
  leg:lathe("denimPale", 8, { { 0, 0.23 }, { 0.105, 0.23 }, { 0.105, 0.29 }, { 0.092, 0.29 } }, at)
  leg:lathe("bark", 8, { { 0.075, 0.08 }, { 0.082, 0.23 } }, at)
  local boot, outline =
    farmer:part("foot." .. side),
    { { -0.09, 0.03 }, { 0.19, 0.03 }, { 0.17, 0.1 }, { 0.05, 0.14 }, { -0.08, 0.14 } }
  boot:prism("bark", outline, 0.16, { sign * 0.115, 0, 0, ry = -QUARTER })
  boot:box("tyre", 0.17, 0.03, 0.3, { sign * 0.115, 0.015, 0.05 })
end

dressBody()
dressHead()
for _, side in ipairs(biped.SIDES) do
  dressLimbs(side[1], side[2])
end

biped.addBasics(farmer, 1.5, 5.5)

biped.clip(farmer, "crouch", 2, 12, function(phase)
  local breath = math.sin(TURN * phase)
  local function limb(ahead) return { ahead = ahead, swing = 0.8, spread = 0.3, bend = 1 + 0.06 * breath } end
  return {
    drop = 0.35,
    back = 0.15,
    lean = 0.7,
    hunch = 0.35 + 0.03 * breath,
    nod = 0.1,
    L = limb(0.05),
    R = limb(-0.05),
  }
end)

-- stylua: ignore
biped.gait(farmer, "sneak", {
  speed = 2.5, stride = 0.9, planted = 0.45, lift = 0.1, drop = 0.54, bob = 0.015, back = 0.15,
  lean = 0.8, hunch = 0.35, swing = 0.4, reach = 0.7, bend = 1.1,
})

-- These two are for the upper body. She carries on her right hand, clear of the camera's view and ready to throw.
biped.clip(farmer, "carry", 1.2, 8, function(phase)
  local wobble = 0.05 * math.sin(TURN * phase)
  return {
    tilt = -0.12,
    twist = -0.1,
    L = { swing = -0.1, spread = 0.8 + 2 * wobble, bend = 0.4 },
    R = { swing = 0.75, spread = 0.75, bend = 1.1 + wobble, wrist = -0.3 },
  }
end)

biped.clip(farmer, "throw", 0.35, 10, function(phase)
  local out, down = color.smoothstep(0, 0.3, phase), color.smoothstep(0.35, 1, phase)
  return {
    twist = -0.2 + 0.9 * out - 0.4 * down,
    hunch = 0.3 * out - 0.2 * down,
    L = { swing = -0.8 * out + 0.5 * down, spread = 0.5, bend = 0.6 },
    R = { swing = 0.9 + 1.2 * out - 1.4 * down, spread = 0.6 - 0.4 * out, bend = 1.2 - 1.1 * out },
  }
end)

biped.clip(farmer, "drive", 1.6, 8, function(phase)
  local sway = math.sin(TURN * phase)
  local function limb(pull)
    return { ahead = 0.45, toes = -0.4, swing = 0.9 + pull, spread = -0.12, bend = 0.6 }
  end
  return {
    drop = 0.45,
    tilt = 0.04 * sway,
    tassel = { rx = 0.4 },
    L = limb(0.08 * sway),
    R = limb(-0.08 * sway),
  }
end)

return farmer
