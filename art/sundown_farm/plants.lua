-- What grows wild, and the rocks among it.

---@type table<string, fun(m: art.Mesh)>
local plants = {}

for name, leaves in pairs { oak = "leaf", beech = "amber", maple = "rust" } do
  plants[name] = function(m)
    m:lathe("bark", 5, { { 0.4, -0.6 }, { 0.2, 2.6 } })
    m:ball(leaves, 7, 1.9, { 0, 3.9, 0, sy = 0.9, rz = 0.3 })
    m:ball(leaves, 5, 1.3, { 1.3, 2.9, 0.4, rx = 0.5 })
    m:ball(leaves, 5, 1.2, { -1.1, 3, -0.7, rz = 0.8 })
  end
end

function plants.pine(m)
  m:lathe("bark", 5, { { 0.3, -0.6 }, { 0.2, 1.6 } })
  for tier = 0, 2 do
    local y = 1.3 + tier * 1.5
    m:lathe("pine", 6, { { 0, y }, { 1.9 - tier * 0.45, y }, { 0, y + 2.7 } }, { ry = tier })
  end
end

function plants.bush(m)
  m:ball("leaf", 5, 0.75, { 0, 0.35, 0, rx = 0.4 })
  m:ball("pine", 5, 0.55, { 0.7, 0.2, 0.2, rz = 0.6 })
end

function plants.rock(m) m:ball("stone", 5, 0.9, { 0, 0.15, 0, sy = 0.7, sx = 1.2, rz = 0.3 }) end

function plants.tuft(m)
  for blade = 1, 3 do
    local place = { 0.07 * blade - 0.14, -0.05, 0.05 * (blade % 2), rz = 0.7 - 0.35 * blade, ry = blade }
    m:lathe("meadow", 3, { { 0.05, 0 }, { 0, 0.3 + 0.12 * (blade % 2 == 0 and 1 or 0) } }, place)
  end
end

for name, petals in pairs { daisy = "cream", poppy = "red" } do
  plants[name] = function(m)
    m:lathe("leaf", 3, { { 0.025, -0.05 }, { 0, 0.34 } })
    m:lathe(petals, 5, { { 0, 0.27 }, { 0.09, 0.35 }, { 0, 0.34 } })
  end
end

return plants
