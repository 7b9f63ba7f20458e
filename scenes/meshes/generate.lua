-- Writes the meshes in this folder. From the project's root: build/tumble lua scenes/meshes/generate.lua

---Writes a grid of quads as triangles.
---@param name string
---@param columns integer
---@param rows integer
---@param point fun(u: number, v: number): number, number, number for u and v from 0 to 1
local function writeGrid(name, columns, rows, point)
  local file = assert(io.open("scenes/meshes/" .. name, "w"))
  file:write("# Written by generate.lua.\n")
  for row = 0, rows do
    for column = 0, columns do
      file:write(("v %.3f %.3f %.3f\n"):format(point(column / columns, row / rows)))
    end
  end
  for row = 0, rows - 1 do
    for column = 1, columns do
      local here = row * (columns + 1) + column
      local below = here + columns + 1
      file:write(("f %d %d %d\nf %d %d %d\n"):format(here, below, below + 1, here, below + 1, here + 1))
    end
  end
  file:close()
end

writeGrid("valley.obj", 16, 16, function(u, v)
  local x, z = 8 * u - 4, 8 * v - 4
  return x, 0.085 * x * x + 0.05 * (z - 0.8) ^ 2 + 0.16 * math.sin(1.9 * x) * math.cos(1.6 * z), z
end)

writeGrid("ring.obj", 20, 10, function(u, v)
  local around, across = 2 * math.pi * u, 2 * math.pi * v
  local reach = 0.65 + 0.25 * math.cos(across)
  return reach * math.cos(around), 0.25 * math.sin(across), reach * math.sin(around)
end)
