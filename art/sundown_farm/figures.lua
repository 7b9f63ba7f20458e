-- The farmer, the scarecrow and the hens, in parts. Each faces -Z.

---@type table<string, fun(m: farm.Mesh)>
local figures = {}

---@param m farm.Mesh
---@param y number
---@param z number
---@param apart number
local function eyes(m, y, z, apart)
  m:box("tyre", 0.045, 0.065, 0.03, { -apart, y, z })
  m:box("tyre", 0.045, 0.065, 0.03, { apart, y, z })
end

-- The farmer's parts have their origins at the hip or the shoulder.
function figures.farmer_body(m)
  m:lathe("denim", 8, { { 0, -0.08 }, { 0.24, -0.06 }, { 0.27, 0.12 }, { 0.26, 0.26 } }, { sz = 0.75 })
  m:lathe("red", 8, { { 0.26, 0.26 }, { 0.25, 0.48 }, { 0, 0.56 } }, { sz = 0.75 })
  m:box("denim", 0.26, 0.14, 0.39, { 0, 0.31, 0 })
  m:ball("skin", 8, 0.22, { 0, 0.73, 0 })
  m:ball("bark", 7, 0.22, { 0, 0.75, 0.05 })
  m:box("skin", 0.06, 0.06, 0.08, { 0, 0.69, -0.22 })
  eyes(m, 0.76, -0.2, 0.08)
  for x = -0.1, 0.1, 0.2 do
    m:box("denim", 0.06, 0.17, 0.38, { x, 0.455, 0 })
  end
  local hat = { { 0, 0 }, { 0.4, -0.02 }, { 0.21, 0.05 }, { 0.17, 0.19 }, { 0, 0.21 } }
  m:lathe("straw", 10, hat, { 0, 0.86, 0.02, rx = 0.15 })
  m:rod("teal", 10, 0.215, 0.05, { 0, 0.93, 0.03, rx = 0.15 })
end

function figures.farmer_arm(m)
  m:lathe("red", 6, { { 0, -0.26 }, { 0.085, -0.26 }, { 0.085, 0.02 }, { 0, 0.07 } })
  m:rod("skin", 5, 0.055, 0.18, { 0, -0.33, 0 })
  m:ball("skin", 5, 0.085, { 0, -0.45, 0 })
end

function figures.farmer_leg(m)
  m:lathe("denim", 6, { { 0, -0.45 }, { 0.1, -0.45 }, { 0.125, 0 }, { 0, 0.05 } })
  m:rod("bark", 6, 0.095, 0.16, { 0, -0.52, 0 })
  m:box("bark", 0.18, 0.11, 0.31, { 0, -0.625, -0.05 })
end

-- The scarecrow's have theirs in the middle.
function figures.scarecrow_chest(m)
  m:lathe("plum", 6, { { 0, -0.3 }, { 0.26, -0.32 }, { 0.2, 0 }, { 0.25, 0.24 }, { 0, 0.31 } }, { sz = 0.65 })
  m:box("straw", 0.42, 0.05, 0.26, { 0, -0.06, 0 })
  m:box("amber", 0.11, 0.11, 0.03, { 0.06, 0.12, -0.125, rz = 0.3 })
end

function figures.scarecrow_head(m)
  m:ball("sack", 8, 0.19)
  eyes(m, 0.02, -0.175, 0.07)
  m:lathe("pumpkin", 4, { { 0.04, 0 }, { 0, 0.17 } }, { 0, -0.04, -0.16, rx = -math.pi / 2 })
  m:lathe("iron", 7, { { 0, 0.1 }, { 0.32, 0.08 }, { 0.15, 0.15 }, { 0, 0.45 } }, { rz = 0.15 })
end

for name, cloth in pairs { scarecrow_arm = "plum", scarecrow_leg = "denim" } do
  figures[name] = function(m)
    m:rod(cloth, 6, 0.08, 0.32, { 0, 0.02, 0 })
    m:lathe("straw", 5, { { 0, -0.18 }, { 0.1, -0.23 }, { 0.05, -0.12 } })
  end
end

function figures.hen(m)
  m:ball("cream", 7, 0.2, { 0, 0.3, 0, sz = 1.25 })
  m:ball("cream", 5, 0.11, { 0, 0.53, -0.18 })
  m:lathe("cream", 4, { { 0.13, 0 }, { 0, 0.3 } }, { 0, 0.33, 0.14, rx = 0.8 })
  m:lathe("amber", 4, { { 0.04, 0 }, { 0, 0.1 } }, { 0, 0.52, -0.26, rx = -math.pi / 2 })
  m:box("red", 0.03, 0.08, 0.12, { 0, 0.65, -0.18 })
  m:box("amber", 0.03, 0.16, 0.03, { -0.06, 0.08, 0 })
  m:box("amber", 0.03, 0.16, 0.03, { 0.06, 0.08, 0 })
end

return figures
