-- The barn, and all else that is built and stands still. Each has its origin on the ground.
local Mesh = require "art.kit.mesh"

local QUARTER = math.pi / 2

---@type table<string, fun(m: art.Mesh)>
local buildings = {}

---@param m art.Mesh
---@param width number
---@param height number
---@param place art.Place
local function bracedDoor(m, width, height, place)
  local door, x, y = Mesh.new(), width / 2, height / 2
  door:box("barnRed", width, height, 0.1)
  local corners = { { -x, -y }, { x, -y }, { x, y }, { -x, y } }
  for i, corner in ipairs(corners) do
    door:beam("cream", corner, corners[i % 4 + 1], 0.16, 0.16 + i % 2 * 0.02, 0)
  end
  door:beam("cream", corners[1], corners[3], 0.14, 0.13, 0)
  door:beam("cream", corners[2], corners[4], 0.14, 0.14, 0)
  m:add(door, place)
end

function buildings.barn(m)
  local gable = { { -5, 4.2 }, { 5, 4.2 }, { 3.3, 7 }, { 0, 8.5 }, { -3.3, 7 } }
  m:box("barnRed", 10, 4.2, 0.3, { 0, 2.1, -5.35 })
  m:prism("barnRed", gable, 11)
  m:box("boards", 9.4, 4.2, 0.04, { 0, 2.1, -5.19 })
  m:box("wood", 9.4, 0.04, 10.4, { 0, 4.17, 0 })
  m:box("hay", 9.4, 0.04, 10.6, { 0, 0.01, 0 })
  for side = -1, 1, 2 do
    m:box("barnRed", 0.3, 4.2, 10.4, { side * 4.85, 2.1, 0 })
    m:box("boards", 0.04, 4.2, 10.4, { side * 4.69, 2.1, 0 })
    m:box("barnRed", 2.4, 4.2, 0.3, { side * 3.8, 2.1, 5.35 })
    bracedDoor(m, 2, 3.7, { side * 3.7, 2, 5.6 })
    for _, edge in ipairs {
      { { side * 5.45, 3.7 }, { side * 3.4, 7.1 } },
      { { side * 3.4, 7.1 }, { 0, 8.62 } },
    } do
      m:beam("roof", edge[1], edge[2], 0.2, 11.8, 0)
      for z = -5.95, 6, 11.9 do
        m:beam("cream", edge[1], edge[2], 0.3, 0.14 + side * 0.01, z)
      end
    end
    for z = -5.4, 5.5, 10.8 do
      m:box("cream", 0.3, 4.2, 0.3, { side * 4.92, 2.1, z })
    end
    for z = -3, 3, 3 do
      m:box("cream", 0.4, 1.2, 1.2, { side * 4.85, 2.4, z })
      m:box("lamp", 0.44, 0.9, 0.9, { side * 4.85, 2.4, z })
      m:box("bark", 4.7, 0.25, 0.25, { side * 2.35, 4.05, z })
    end
  end
  m:box("cream", 10, 0.3, 0.4, { 0, 4.15, 5.4 })
  bracedDoor(m, 1.7, 1.7, { 0, 5.9, 5.55 })
  m:box("bark", 0.12, 0.12, 1, { 0, 4.82, 5.9 })
  m:box("cream", 1, 1, 1, { 0, 9, 0 })
  m:lathe("roof", 4, { { 0, 9.5 }, { 1.1, 9.5 }, { 0, 10.4 } })
end

function buildings.silo(m)
  m:lathe("masonry", 12, { { 2.2, 0 }, { 2.2, 9 } })
  m:lathe("teal", 12, { { 0, 9 }, { 2.45, 9 }, { 2, 10.1 }, { 1.1, 10.9 }, { 0, 11.2 } })
  for y = 2, 8, 3 do
    m:rod("iron", 12, 2.24, 0.1, { 0, y, 0 })
  end
end

function buildings.henhouse(m)
  m:box("wood", 4.6, 0.16, 4.6, { 0, 1.38, 0 })
  m:prism("coopBlue", { { -2.1, 1.46 }, { 2.1, 1.46 }, { 2.1, 3.1 }, { 0, 4.3 }, { -2.1, 3.1 } }, 4.2)
  for side = -1, 1, 2 do
    m:beam("tiles", { side * 2.6, 2.92 }, { 0, 4.4 }, 0.14, 4.8, 0)
    for z = -2.1, 2.1, 4.2 do
      m:box("cream", 0.2, 3.1, 0.2, { side * 2.1, 1.55, z })
      m:beam("cream", { side * 2.6, 2.92 }, { 0, 4.4 }, 0.2, 0.1 + side * 0.01, z * 1.16)
    end
    m:box("cream", 0.1, 0.8, 1.3, { side * 2.1, 2.35, 0 })
    m:box("lamp", 0.14, 0.6, 1.1, { side * 2.1, 2.35, 0 })
  end
  m:box("cream", 1.1, 1.4, 0.1, { 0, 2.16, 2.1 })
  m:box("bark", 0.85, 1.25, 0.14, { 0, 2.1, 2.1 })
  m:rod("cream", 8, 0.3, 0.1, { 0, 3.45, 2.1, rx = QUARTER })
  m:box("bark", 0.07, 0.07, 0.65, { 1.3, 2.95, 2.35 })
  m:rod("hay", 9, 2.1, 0.04, { 0, 0.01, 0 })
end

function buildings.mill(m)
  m:lathe("masonry", 8, { { 2.9, -1 }, { 1.8, 8 } })
  m:lathe("tiles", 8, { { 0, 8 }, { 2.3, 8 }, { 1.5, 9.7 }, { 0, 10.8 } })
  m:box("bark", 1.2, 2.2, 0.6, { 0, 1, 2.35 })
  m:box("lamp", 0.6, 0.8, 0.4, { 0, 4.6, 1.95 })
end

function buildings.sails(m)
  m:rod("bark", 6, 0.35, 1.4, { 0, 0, -0.4, rx = QUARTER })
  for i = 1, 4 do
    local sail = Mesh.new()
    sail:box("bark", 0.18, 6, 0.18, { 0, 3, 0 })
    sail:box("cream", 1.3, 4.4, 0.05, { 0.7, 3.7, 0 })
    for y = 1.5, 6, 1.1 do
      sail:box("wood", 1.4, 0.08, 0.12, { 0.7, y, 0 })
    end
    m:add(sail, { rz = i * QUARTER })
  end
end

function buildings.fence(m)
  m:box("cream", 0.16, 1.2, 0.16, { -1.5, 0.5, 0 })
  m:box("cream", 0.15, 1.18, 0.15, { 1.5, 0.5, 0 })
  m:box("cream", 3, 0.13, 0.06, { 0, 0.42, 0 })
  m:box("cream", 3, 0.13, 0.06, { 0, 0.85, 0 })
end

function buildings.cart(m)
  m:box("boards", 2.4, 0.1, 1.7, { 0, 0.4, 0 })
  for side = -1, 1, 2 do
    m:box("boards", 2.4, 0.4, 0.1, { 0, 0.65, side * 0.8 })
    m:box("boards", 0.1, 0.4, 1.5, { side * 1.15, 0.65, 0 })
    m:rod("red", 10, 0.45, 0.1, { -0.3, 0.45, side * 0.93, rx = QUARTER })
    m:rod("cream", 6, 0.12, 0.18, { -0.3, 0.45, side * 0.93, rx = QUARTER })
    m:beam("bark", { 1, 0.35 }, { 2.2, 0.05 }, 0.09, 0.09, side * 0.55)
  end
end

function buildings.bench(m)
  m:box("boards", 1.8, 0.1, 0.6, { 0, 0.85, 0 })
  for x = -0.7, 0.7, 1.4 do
    m:box("bark", 0.1, 0.8, 0.5, { x, 0.4, 0 })
  end
end

function buildings.post(m)
  m:box("bark", 0.12, 2.2, 0.12, { 0, 1.1, 0 })
  m:box("bark", 1.5, 0.1, 0.1, { 0, 1.85, 0 })
end

function buildings.lamp_post(m)
  m:box("bark", 0.16, 3.3, 0.16, { 0, 1.65, 0 })
  m:box("bark", 0.1, 0.1, 1, { 0, 3.1, -0.3 })
  m:box("bark", 0.07, 0.07, 0.5, { 0, 2.9, -0.2, rx = 0.8 })
end

-- A lantern has its origin at the flame. Its glass is a mesh of its own, so that only that glows.
function buildings.lantern_glass(m) m:lathe("glass", 6, { { 0.11, -0.18 }, { 0.18, 0.16 } }) end

function buildings.lantern(m)
  m:lathe("iron", 6, { { 0, -0.26 }, { 0.13, -0.21 }, { 0.13, -0.18 }, { 0, -0.18 } })
  m:lathe("iron", 6, { { 0, 0.16 }, { 0.25, 0.16 }, { 0.05, 0.32 }, { 0.015, 0.33 }, { 0.015, 0.5 } })
end

function buildings.patch(m)
  m:box("soil", 8, 0.04, 6.4, { 0, 0.01, 0 })
  for z = -2.4, 2.5, 1.6 do
    m:prism("soil", { { -0.5, 0 }, { 0.5, 0 }, { 0, 0.12 } }, 7.6, { 0, 0, z, ry = QUARTER })
    for x = -3.3, 3.4, 1.1 do
      m:ball(
        "leaf",
        5,
        0.2 + 0.12 * math.random(),
        { x, 0.14, z + 0.3 * math.random() - 0.15, sy = 0.55, ry = x }
      )
    end
  end
end

function buildings.haystack(m)
  m:lathe("hay", 8, { { 1.5, 0 }, { 1.6, 0.9 }, { 1.1, 2 }, { 0, 2.7 } })
  m:rod("bark", 4, 0.06, 1, { 0, 2.9, 0 })
end

function buildings.pond(m) m:lathe("water", 14, { { 8, 0 }, { 0, 0 } }) end

return buildings
