-- Reads a map, in either form, into one checked model. Its groups are flattened.
local Budget = require "tumble.importers.tiled.format.budget"
local Files = require "tumble.importers.tiled.format.files"
local Tilesets = require "tumble.importers.tiled.tilesets"
local findDoubts = require "tumble.importers.tiled.doubts"
local loneTileset = require "tumble.importers.tiled.format.lone_tileset"
local properties = require "tumble.importers.tiled.properties"
local readCells = require "tumble.importers.tiled.format.cells"
local readObject = require "tumble.importers.tiled.object"

---@class tumble.tiled.Layer
---@field node tumble.tiled.Node
---@field name string
---@field class string
---@field x number
---@field y number
---@field parallax number[]
---@field tint number[] red, green, blue and alpha, from 0 to 255
---@field opacity number
---@field visible boolean
---@field properties table<string, any>
---@field filter? string
---@field blend? string of its tiles or its image
---@field order? number
---@field cells? tumble.tiled.Cells
---@field index? integer among the tile layers, from 0
---@field objects? tumble.tiled.Object[]
---@field sortsByDepth? boolean
---@field image? string

---@class tumble.tiled.Map
---@field path string
---@field files tumble.tiled.Files
---@field tilesets tumble.tiled.Tilesets
---@field tileWidth number
---@field tileHeight number
---@field isInfinite boolean
---@field extent integer[] the first column and row, and their numbers
---@field isReversed boolean[] cells are drawn leftward, and upward
---@field parallaxOrigin number[]
---@field background? string
---@field properties table<string, any>
---@field layers tumble.tiled.Layer[] from the back
---@field tileLayers tumble.tiled.Layer[]
---@field cellCount integer
---@field doubts tumble.tiled.Doubt[]

local MAX_DEPTH = 64
local RENDER_ORDERS = {
  ["right-down"] = { false, false },
  ["right-up"] = { false, true },
  ["left-down"] = { true, false },
  ["left-up"] = { true, true },
}

local BLENDS = { normal = false, add = "add", multiply = "multiply" }

---@type table<string, fun(layer: tumble.tiled.Layer, map: tumble.tiled.Map)|false>
local CONTENTS = { group = false }

function CONTENTS.tilelayer(layer, map)
  layer.cells, layer.index = readCells(layer.node, map), #map.tileLayers
  table.insert(map.tileLayers, layer)
end

function CONTENTS.objectgroup(layer, map)
  layer.sortsByDepth = layer.node:choice("draworder", { topdown = true, index = false }, "topdown")
  layer.objects = {}
  for i, node in ipairs(layer.node:list("objects", "object", "id")) do
    layer.objects[i] = readObject(node, map)
  end
end

function CONTENTS.imagelayer(layer, map)
  local node = layer.node
  layer.image = map.files:imageOf(node)
  if Files.embedsImage(node) then
    map.files:warn(node, "Tumble cannot show an embedded image; make it a file")
  end
  -- Before offsets, an image layer had a place.
  if node.data.offsetx == nil then
    layer.x, layer.y = layer.x + node:number("x", 0), layer.y + node:number("y", 0)
  end
end

---Tiled does nothing with a group's.
---@param node tumble.tiled.Node
---@param files tumble.tiled.Files
---@return string?
local function readBlend(node, files)
  local mode = node:text("mode", "normal"):lower()
  if BLENDS[mode] == nil then
    files:warn(node, "Tumble cannot show the blend mode %s; use normal, add or multiply", node.show(mode))
  end
  return BLENDS[mode] or nil
end

---@param node tumble.tiled.Node
---@param group tumble.tiled.Layer
---@return tumble.tiled.Layer
local function readLayer(node, group)
  local own, tint, hex = properties.read(node), {}, (node:color("tintcolor") or "#ffffff") .. "ff"
  for i = 1, 4 do
    tint[i] = group.tint[i] * tonumber(hex:sub(2 * i, 2 * i + 1), 16) / 255
  end
  local order, filter = tonumber(own.order), own.filter
  if own.order ~= nil and not order then node:fail('the property "order" must be a number') end
  own.order, own.filter = nil, nil
  return {
    node = node,
    name = node:text("name", ""),
    class = node:text("class", ""),
    x = group.x + node:number("offsetx", 0),
    y = group.y + node:number("offsety", 0),
    parallax = {
      group.parallax[1] * node:number("parallaxx", 1),
      group.parallax[2] * node:number("parallaxy", 1),
    },
    tint = tint,
    opacity = group.opacity * node:number("opacity", 1, 0, 1),
    visible = node:flag("visible", true) and group.visible,
    properties = properties.merge(group.properties, own),
    filter = filter or group.filter,
    order = order,
  }
end

---@param map tumble.tiled.Map
---@param group tumble.tiled.Layer
---@param depth integer
local function readLayers(map, group, depth)
  if depth > MAX_DEPTH then group.node:fail("groups nest at most %d deep", MAX_DEPTH) end
  for i, node in ipairs(group.node:list("layers", "layer", "name")) do
    local layer, readContents = readLayer(node, group), node:choice("type", CONTENTS)
    map.files.budget:spend(Budget.sizeOf(layer.properties), node)
    if i == 1 then layer.order = layer.order or group.order end
    if readContents then
      layer.blend = readBlend(node, map.files)
      readContents(layer, map)
      table.insert(map.layers, layer)
    else
      readLayers(map, layer, depth + 1)
    end
  end
end

---@param layers tumble.tiled.Layer[]
local function assignOrders(layers)
  local order = -#layers
  for _, layer in ipairs(layers) do
    layer.order = layer.order or order
    order = layer.order + 1
  end
end

---@param map tumble.tiled.Map
---@return integer[]? extent nil if there are no tiles
local function filledExtent(map)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, layer in ipairs(map.tileLayers) do
    local bounds = layer.cells.bounds
    left, top = math.min(left, bounds[1]), math.min(top, bounds[2])
    right, bottom = math.max(right, bounds[3]), math.max(bottom, bounds[4])
  end
  return left <= right and { left, top, right - left + 1, bottom - top + 1 } or nil
end

---@param world tumble.CoreWorld
---@param path string or a tile layer's source, which reads as a map with one tileset and no layers
---@return tumble.tiled.Map
return function(world, path)
  local files = Files.new(world)
  local node = loneTileset(files, path) or files:open(path, "map")
  local orientation = node:text("orientation", "orthogonal"):lower()
  if orientation ~= "orthogonal" then
    node:fail("its orientation is %s, and Tumble reads only orthogonal maps", orientation)
  end
  ---@type tumble.tiled.Map
  local map = {
    path = path,
    files = files,
    tileWidth = node:number("tilewidth", nil, 1, 1e6),
    tileHeight = node:number("tileheight", nil, 1, 1e6),
    isInfinite = node:flag("infinite", false),
    extent = { 0, 0, node:integer("width", 0, 0), node:integer("height", 0, 0) },
    isReversed = node:choice("renderorder", RENDER_ORDERS, "right-down"),
    parallaxOrigin = { node:number("parallaxoriginx", 0), node:number("parallaxoriginy", 0) },
    background = node:color("backgroundcolor"),
    properties = properties.read(node),
    tilesets = Tilesets.read(node, files),
    layers = {},
    tileLayers = {},
    cellCount = 0,
    doubts = {},
  }
  local root =
    { node = node, name = "", class = "", x = 0, y = 0, opacity = 1, visible = true, properties = {} }
  root.parallax, root.tint, root.filter = { 1, 1 }, { 255, 255, 255, 255 }, map.properties.filter
  readLayers(map, root, 0)
  assignOrders(map.layers)
  map.extent = map.isInfinite and filledExtent(map) or map.extent
  map.doubts, files.properties = findDoubts(map), {}
  table.move(files.doubts, 1, #files.doubts, #map.doubts + 1, map.doubts)
  return map
end
