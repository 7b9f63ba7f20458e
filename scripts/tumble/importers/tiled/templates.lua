-- An object as it stands once its template is applied.
local Node = require "tumble.importers.tiled.format.node"
local properties = require "tumble.importers.tiled.properties"

local SHAPE_KEYS = { "ellipse", "capsule", "point", "polygon", "polyline", "text" }

---Tiled takes a name, a size or a tile that is empty for one that is not given.
---@param own tumble.tiled.Node
---@param base tumble.tiled.Node
---@return tumble.tiled.Node
local function overlay(own, base)
  local data = properties.merge(base.data, own.data)
  for _, key in ipairs(SHAPE_KEYS) do
    if own.data[key] then
      for _, other in ipairs(SHAPE_KEYS) do
        data[other] = own.data[other]
      end
    end
  end
  if own:text("name", "") == "" then data.name = base.data.name end
  if own:number("gid", 0, 0, math.huge) == 0 then data.gid = base.data.gid end
  if own:number("width", 1, 0) == 0 or own:number("height", 1, 0) == 0 then
    data.width, data.height = base.data.width, base.data.height
  end
  data.class = own:class() ~= "" and own:class() or base:class()
  return Node.new(data, own.file, own.trail, own.line)
end

---@param own tumble.tiled.Node
---@param files tumble.tiled.Files
---@return tumble.tiled.Node object
---@return table<string, any> properties
---@return tumble.tiled.Node? template
return function(own, files)
  local given = properties.read(own)
  if not own.data.template then return own, given end
  local template = files:open(own:path("template"), "template", own)
  local base = template:child("object")
  return overlay(own, base), properties.merge(properties.read(base), given), template
end
