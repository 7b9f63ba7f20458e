-- The map that stands for a tileset which a TileLayer names by itself.
local Node = require "tumble.importers.tiled.format.node"

local TILED_EXTENSIONS = { tsx = true, tsj = true, xml = true, json = true }

---@param files tumble.tiled.Files
---@param source string such as "cave.png?16x16"
---@return tumble.tiled.Node? map nil if the source is a real map's path
return function(files, source)
  local path, width, height = source:match("^(.*)%?(%d+)x(%d+)$")
  if not path then return nil end
  width, height = tonumber(width), tonumber(height)
  local file = path:match("[^/]*$")
  local entry = { firstgid = 1, source = file }
  if not TILED_EXTENSIONS[path:lower():match("[^.]*$")] then
    if width == 0 then error(path .. ": is an image, so its TileLayer needs a tileWidth", 0) end
    height = height > 0 and height or width
    entry =
      { firstgid = 1, name = file:match("^(.*)%."), image = file, tilewidth = width, tileheight = height }
  else
    local set = files:open(path, "tileset")
    width = width > 0 and width or set:number("tilewidth", nil, 1, 1e6)
    height = height > 0 and height or set:number("tileheight", nil, 1, 1e6)
  end
  return Node.new({ tilewidth = width, tileheight = height, tilesets = { entry } }, path)
end
