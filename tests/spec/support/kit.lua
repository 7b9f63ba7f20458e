-- A kit of parts, with its origins where kits have them.
local kit = {}

function kit.box(x0, y0, z0, x1, y1, z1)
  local lines = {}
  for i = 0, 7 do
    lines[i + 1] = ("v %g %g %g"):format(i % 2 < 1 and x0 or x1, i % 4 < 2 and y0 or y1, i < 4 and z0 or z1)
  end
  return table.concat(lines, "\n") .. "\nf 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n"
end

function kit.files()
  return {
    ["kit/tile.obj"] = kit.box(-2, -0.1, -2, 2, 0.05, 2),
    ["kit/walls/wall.obj"] = kit.box(-2, 0, -0.25, 2, 4, 0.25),
    ["kit/walls/torch.obj"] = kit.box(-0.2, -0.4, 0, 0.2, 0.6, 0.5),
    ["crate.json"] = '{ "RigidBody3D": {}, "Collider3D": {}, "Renderable3D": { "color": "#ff0000" } }',
  }
end

-- A tile with no collider, and a wall along its left that faces +X.
kit.ROOM =
  [[{ "id": "ground", "Renderable3D": { "mesh": "kit/tile.obj" }, "Transform": { "sx": 2, "sz": 2 } },
  { "id": "side", "Transform": { "x": -4, "ry": 1.570796 },
    "Renderable3D": { "mesh": "kit/walls/wall.obj" }, "Collider3D": { "shape": "trimesh" } }]]

return kit
