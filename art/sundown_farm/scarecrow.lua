-- The scarecrow, in parts. Each faces -Z, and has its origin in its middle.

---@type table<string, fun(m: art.Mesh)>
local parts = {}

---@param m art.Mesh
---@param y number
---@param z number
---@param apart number
local function eyes(m, y, z, apart)
  m:box("tyre", 0.045, 0.065, 0.03, { -apart, y, z })
  m:box("tyre", 0.045, 0.065, 0.03, { apart, y, z })
end

function parts.scarecrow_chest(m)
  m:lathe("plum", 6, { { 0, -0.3 }, { 0.26, -0.32 }, { 0.2, 0 }, { 0.25, 0.24 }, { 0, 0.31 } }, { sz = 0.65 })
  m:box("straw", 0.42, 0.05, 0.26, { 0, -0.06, 0 })
  m:box("amber", 0.11, 0.11, 0.03, { 0.06, 0.12, -0.125, rz = 0.3 })
end

function parts.scarecrow_head(m)
  m:ball("sack", 8, 0.19)
  eyes(m, 0.02, -0.175, 0.07)
  m:lathe("pumpkin", 4, { { 0.04, 0 }, { 0, 0.17 } }, { 0, -0.04, -0.16, rx = -math.pi / 2 })
  m:lathe("iron", 7, { { 0, 0.1 }, { 0.32, 0.08 }, { 0.15, 0.15 }, { 0, 0.45 } }, { rz = 0.15 })
end

for name, cloth in pairs { scarecrow_arm = "plum", scarecrow_leg = "denim" } do
  parts[name] = function(m)
    m:rod(cloth, 6, 0.08, 0.32, { 0, 0.02, 0 })
    m:lathe("straw", 5, { { 0, -0.18 }, { 0.1, -0.23 }, { 0.05, -0.12 } })
  end
end

return parts
