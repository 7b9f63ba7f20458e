-- An object, with what it takes from its template and its tile.
local Budget = require "tumble.tiled.budget"
local Node = require "tumble.tiled.node"
local Tilesets = require "tumble.tiled.tilesets"
local outline = require "tumble.tiled.outline"
local properties = require "tumble.tiled.properties"

---@class tumble.tiled.Object
---@field node tumble.tiled.Node
---@field id integer
---@field name string
---@field class string
---@field x number of its centre, or of the origin of its points, in its layer
---@field y number
---@field depth number what Tiled sorts it by
---@field angle number
---@field width number
---@field height number
---@field visible boolean
---@field opacity number
---@field properties table<string, any>
---@field outline? tumble.tiled.Outline about x and y
---@field hasPoints boolean
---@field tile? tumble.tiled.Tile
---@field flipX? boolean
---@field flipY? boolean
---@field text? tumble.tiled.Node

local MAX_GID = 2 ^ 32 - 1
local SHAPE_KEYS = { "ellipse", "capsule", "point", "polygon", "polyline" }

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
  data.class = own:class() ~= "" and own:class() or base:class()
  return Node.new(data, own.file, own.trail, own.line)
end

---@param own tumble.tiled.Node
---@param map tumble.tiled.Map
---@return tumble.tiled.Node node
---@return table<string, any> properties
---@return tumble.tiled.Tile?
local function applyTemplate(own, map)
  local node, given, tile = own, properties.read(own), nil
  local gid = own:integer("gid", 0, 0, MAX_GID)
  if gid ~= 0 then tile = map.tilesets:tile(gid) end
  if own.data.template then
    local template = map.files:open(own:path("template"), "template", own)
    local base = template:child("object")
    node, given = overlay(own, base), properties.merge(properties.read(base), given)
    if gid == 0 and base:integer("gid", 0, 0, MAX_GID) ~= 0 then
      gid = base:integer("gid", 0, 0, MAX_GID)
      tile = map.tilesets:templateTile(template:child("tileset"), gid)
    end
  end
  if gid ~= 0 and not tile then own:fail("no tileset has its tile, %d; give it another", gid % 2 ^ 28) end
  return node, given, tile
end

---@param own tumble.tiled.Node
---@param map tumble.tiled.Map
---@return tumble.tiled.Object
return function(own, map)
  local node, given, tile = applyTemplate(own, map)
  ---@type tumble.tiled.Object
  local object = {
    node = node,
    id = own:integer("id", 0, 0),
    name = node:text("name", ""),
    class = node:class(),
    x = own:number("x", 0),
    y = own:number("y", 0),
    depth = own:number("y", 0),
    angle = math.rad(node:number("rotation", 0)),
    width = node:number("width", 0, 0),
    height = node:number("height", 0, 0),
    visible = node:flag("visible", true),
    opacity = node:number("opacity", 1, 0, 1),
    properties = properties.merge(tile and tile.properties or {}, given),
    outline = outline.read(node),
    hasPoints = (node.data.polygon or node.data.polyline) ~= nil,
    tile = tile,
    text = node.data.text and node:child("text"),
  }
  map.files.budget:spend(Budget.sizeOf(node.data) + Budget.sizeOf(object.properties), own)
  if object.hasPoints and not tile then return object end

  local dx, dy = object.width / 2, object.height / 2
  if tile then
    if object.class == "" then object.class = tile.class end
    if object.width == 0 then object.width = tile.region[3] end
    if object.height == 0 then object.height = tile.region[4] end
    object.flipX, object.flipY = Tilesets.flips(node:integer("gid", 0, 0, MAX_GID))
    object.outline = outline.rectangle(object.width, object.height)
    local _, _, offsetX, offsetY = Tilesets.fit(tile.set, tile, object.width, object.height)
    dx = (0.5 - tile.set.alignment[1]) * object.width + offsetX
    dy = (0.5 - tile.set.alignment[2]) * object.height + offsetY
  end
  dx, dy = outline.turn(dx, dy, object.angle)
  object.x, object.y = object.x + dx, object.y + dy
  object.outline = object.outline
    and outline.map(object.outline, function(x, y) return x - object.width / 2, y - object.height / 2 end)
  return object
end
