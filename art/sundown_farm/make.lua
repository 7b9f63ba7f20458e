-- Makes the meshes, textures, sounds and scenery of demos/sundown_farm.
local Mesh = require "art.kit.mesh"
local color = require "art.kit.color"
local files = require "art.kit.files"
local gltf = require "art.kit.gltf"
local land = require "art.sundown_farm.land"
local palette = require "art.sundown_farm.palette"

local GAME = "demos/sundown_farm/"

---@param name string
---@param mesh art.Mesh
local function saveMesh(name, mesh)
  files.write(GAME .. "meshes/" .. name .. ".obj", mesh:toObj("farm.mtl", palette))
end

local materials = {}
for name, material in pairs(palette) do
  local r, g, b = color.unpack(material[1])
  local text = ("newmtl %s\nKd %.3f %.3f %.3f\n"):format(name, r, g, b)
  if material.texture then text = text .. ("map_Kd %s.png\n"):format(material.texture) end
  if name == "lamp" then text = text .. ("Ke %.3f %.3f %.3f\n"):format(r, g, b) end
  table.insert(materials, text)
end
table.sort(materials)
files.write(GAME .. "meshes/farm.mtl", table.concat(materials, "\n"))

for _, family in ipairs { "buildings", "plants", "props", "scarecrow" } do
  for name, build in pairs(require("art.sundown_farm." .. family)) do
    local mesh = Mesh.new()
    math.randomseed(1)
    build(mesh)
    saveMesh(name, mesh)
  end
end

for _, name in ipairs { "farmer", "hen" } do
  gltf.save(GAME .. "meshes/" .. name .. ".glb", require("art.sundown_farm." .. name), palette)
end

math.randomseed(4)
saveMesh("terrain", land.terrain())
saveMesh("mountains", land.mountains())
saveMesh("clouds", land.clouds())
files.write(GAME .. "prefabs/scenery.json", require "art.sundown_farm.scenery"())

for name, picture in pairs(require "art.sundown_farm.textures") do
  picture:save(GAME .. "meshes/" .. name .. ".png")
end
for name, sound in pairs(require "art.sundown_farm.sounds") do
  sound:save(GAME .. "sounds/" .. name)
end
