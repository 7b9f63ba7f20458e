-- What moves. Each has its origin where its collider's is, and faces -Z.
local Mesh = require "art.kit.mesh"

local QUARTER = math.pi / 2

---@type table<string, fun(m: art.Mesh)>
local props = {}

function props.crate(m)
  m:box("boards", 0.82, 0.82, 0.82)
  local frame = Mesh.new()
  frame:box("wood", 0.12, 0.9, 0.12, { 0.39, 0, 0.39 })
  frame:box("wood", 0.66, 0.12, 0.12, { 0, 0.39, 0.39 })
  frame:box("wood", 0.66, 0.12, 0.12, { 0, -0.39, 0.39 })
  frame:box("wood", 0.98, 0.11, 0.04, { 0, 0, 0.42, rz = QUARTER / 2 })
  for i = 1, 4 do
    m:add(frame, { ry = i * QUARTER })
  end
end

function props.barrel(m)
  local staves = { { 0, -0.45 }, { 0.3, -0.45 }, { 0.38, -0.16 }, { 0.38, 0.16 }, { 0.3, 0.45 }, { 0, 0.43 } }
  m:lathe("boards", 10, staves)
  m:rod("iron", 10, 0.375, 0.06, { 0, 0.25, 0 })
  m:rod("iron", 10, 0.375, 0.06, { 0, -0.25, 0 })
end

function props.bale(m)
  m:box("hay", 1.2, 0.55, 0.7)
  m:box("bark", 0.03, 0.57, 0.72, { -0.3, 0, 0 })
  m:box("bark", 0.03, 0.57, 0.72, { 0.3, 0, 0 })
end

function props.pumpkin(m)
  local rind = { { 0, -0.22 }, { 0.22, -0.24 }, { 0.33, -0.09 }, { 0.33, 0.09 }, { 0.21, 0.24 }, { 0, 0.19 } }
  m:lathe({ "pumpkin", "pumpkinRib" }, 12, rind)
  m:rod("pine", 5, 0.04, 0.16, { 0, 0.26, 0, rz = 0.25 })
end

function props.apple(m)
  m:ball("red", 7, 0.14)
  m:box("leaf", 0.09, 0.02, 0.05, { 0.03, 0.15, 0, rz = 0.5 })
end

function props.tin(m)
  m:rod("steel", 8, 0.13, 0.32)
  m:rod("red", 8, 0.135, 0.2)
  m:rod("cream", 8, 0.138, 0.07)
end

function props.egg(m)
  m:lathe("cream", 7, { { 0, -0.14 }, { 0.09, -0.1 }, { 0.12, -0.02 }, { 0.08, 0.11 }, { 0, 0.17 } })
end

function props.truck(m)
  local function side(material, outline, width) m:prism(material, outline, width, { ry = QUARTER }) end
  side("teal", { { -0.55, -0.3 }, { 2, -0.3 }, { 2, 0.2 }, { 1.75, 0.4 }, { -0.55, 0.42 } }, 1.6)
  m:box("teal", 1.6, 0.3, 1.45, { 0, -0.15, 1.275 })
  m:box("boards", 1.44, 0.04, 1.4, { 0, 0.01, 1.25 })
  m:box("boards", 1.6, 0.42, 0.08, { 0, 0.21, 1.96 })
  m:box("cream", 1.62, 0.1, 1.3, { 0, 1.24, -0.02 })
  m:box("bark", 1.3, 0.4, 0.14, { 0, 0.55, 0.42 })
  m:box("iron", 0.8, 0.32, 0.06, { 0, -0.02, -2 })
  m:rod("iron", 8, 0.17, 0.04, { -0.35, 0.55, -0.42, rx = 1.1 })
  for x = -1, 1, 2 do
    m:box("boards", 0.08, 0.42, 1.37, { x * 0.76, 0.21, 1.235 })
    m:box("cream", 0.09, 0.88, 0.09, { x * 0.74, 0.8, -0.72, rx = 0.3 })
    m:box("cream", 0.1, 0.8, 0.16, { x * 0.74, 0.8, 0.5 })
    m:box("steel", 1.8, 0.14, 0.16, { 0, -0.27, x * 2.05 })
    m:rod("lamp", 8, 0.14, 0.1, { x * 0.58, 0.04, -2, rx = QUARTER })
    m:box("red", 0.2, 0.12, 0.06, { x * 0.64, -0.1, 2.01 })
    for z = -1.3, 1.3, 2.6 do
      local wing = { { -0.62, -0.12 }, { 0.62, -0.12 }, { 0.36, 0.12 }, { -0.36, 0.12 } }
      m:prism("cream", wing, 0.3, { x * 0.93, 0.05, z, ry = QUARTER })
    end
  end
end

function props.wheel(m)
  local tyre = { { 0, -0.13 }, { 0.34, -0.15 }, { 0.42, -0.09 }, { 0.42, 0.09 }, { 0.34, 0.15 }, { 0, 0.13 } }
  m:lathe({ "tyre", "iron" }, 14, tyre, { rz = QUARTER })
  m:rod("cream", 8, 0.22, 0.31, { rz = QUARTER })
  m:box("red", 0.33, 0.36, 0.08)
  m:box("red", 0.34, 0.08, 0.36)
end

return props
