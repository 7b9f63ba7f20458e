-- Finds the game's folder and the scene that a path stands for.
local files = require "tumble.util.files"
local lfs = require "lfs"
local system = require "tumble.ffi.system"
local textFile = require "tumble.ffi.text_file"
local value = require "tumble.ffi.value"

---@param folder string
---@return string? absolute and free of links
local function resolve(folder)
  return lfs.attributes(folder .. "/.", "mode") == "directory" and system.realPath(folder) or nil
end

---@param root string
---@return string
local function firstScene(root)
  local game = value.parse(textFile.read(root .. "/game.json") or "")
  return type(game) == "table" and type(game.scene) == "string" and textFile.tidyPath(game.scene)
    or "scenes/main.json"
end

---@param path string a folder, or a scene file that need not exist yet
---@return string root
---@return string scene from the root
return function(path)
  path = system.withSlashes(path)
  local folder, name = resolve(path), "game.json"
  if not folder then
    name = path:match("[^/]*$")
    folder = name:find("%.%w+$") and resolve(path:sub(1, -#name - 1) .. ".")
    if not folder then error(path .. ": no such folder. To start a game, make the folder first", 0) end
  end
  local root = name ~= "game.json" and files.gameOf(folder) or folder
  local scene = name == "game.json" and firstScene(root) or (folder .. "/" .. name):sub(#root + 2)
  if not scene:find("%.json$") then
    error(scene .. ": is not a scene, whose name ends in .json. To use a Tiled map, drag it into a scene", 0)
  end
  return root, scene
end
