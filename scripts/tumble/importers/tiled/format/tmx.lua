-- Rearranges Tiled's XML into the form of its JSON. Only the names of elements are checked here.
local Node = require "tumble.importers.tiled.format.node"
local errors = require "tumble.ffi.errors"

---@class tumble.tiled.Element
---@field tag string
---@field line integer
---@field attributes table<string, any>
---@field children tumble.tiled.Element[]
---@field text string

---How each kind of element joins its parent.
---@type table<string, fun(parent: table, element: tumble.tiled.Element, parentTag: string)>
local JOIN = {}

---@param element tumble.tiled.Element
---@return table
local function convert(element)
  local data = element.attributes
  Node.lines[data] = element.line
  for _, child in ipairs(element.children) do
    if JOIN[child.tag] then JOIN[child.tag](data, child, element.tag) end
  end
  return data
end

---@param parent table
---@param key string
---@param item any
local function append(parent, key, item)
  if type(parent[key]) ~= "table" then parent[key] = {} end
  table.insert(parent[key], item)
end

---@param key string
local function listedIn(key)
  return function(parent, element) append(parent, key, convert(element)) end
end

local function asMember(parent, element) parent[element.tag] = convert(element) end

local function asFlag(parent, element) parent[element.tag] = true end

---@param element tumble.tiled.Element `property` or `item`
---@return table
local function valueOf(element)
  local data = convert(element)
  if tostring(data.type):lower() == "list" then
    local items = {}
    for _, child in ipairs(element.children) do
      if child.tag == "item" then table.insert(items, valueOf(child)) end
    end
    data.value = items
  elseif data.value == nil then
    data.value = element.text
  end
  return data
end

local function asList(parent, element)
  for _, child in ipairs(element.children) do
    append(parent, element.tag, child.tag == "property" and valueOf(child) or convert(child))
  end
end

local function asPoints(parent, element)
  local points = {}
  for pair in (element.attributes.points or ""):gmatch("%S+") do
    points[#points + 1] = { x = pair:match("^[^,]*"), y = pair:match(",(.*)") }
  end
  parent[element.tag] = points
end

local function asLayer(parent, element)
  local layer = convert(element)
  layer.type = element.tag == "layer" and "tilelayer" or element.tag
  append(parent, "layers", layer)
end

---@param element tumble.tiled.Element `data` or `chunk`
---@param encoding? string
---@return string|table
local function gidsOf(element, encoding)
  if tostring(encoding):lower() == "base64" then return element.text end
  local gids = {}
  for word in element.text:gmatch("[^,%s]+") do
    gids[#gids + 1] = word
  end
  for _, child in ipairs(element.children) do
    gids[#gids + 1] = child.attributes.gid or 0
  end
  return gids
end

JOIN.layer, JOIN.imagelayer, JOIN.group = asLayer, asLayer, asLayer
JOIN.properties, JOIN.animation = asList, asList
JOIN.polygon, JOIN.polyline = asPoints, asPoints
JOIN.ellipse, JOIN.capsule, JOIN.point = asFlag, asFlag, asFlag
JOIN.tileoffset, JOIN.transformations = asMember, asMember
JOIN.wangsets, JOIN.wangcolor, JOIN.wangtile = asList, listedIn "colors", listedIn "wangtiles"
JOIN.tileset, JOIN.tile, JOIN.object = listedIn "tilesets", listedIn "tiles", listedIn "objects"

function JOIN.objectgroup(parent, element, parentTag)
  (parentTag == "tile" and asMember or asLayer)(parent, element)
end

function JOIN.text(parent, element)
  asMember(parent, element)
  parent.text.text = element.text
end

function JOIN.image(parent, element)
  local image = element.attributes
  parent.image, parent.transparentcolor = image.source or element.children[1] and "data:", image.trans
  parent.imagewidth, parent.imageheight = image.width, image.height
end

function JOIN.data(layer, element)
  layer.encoding, layer.compression = element.attributes.encoding, element.attributes.compression
  for _, child in ipairs(element.children) do
    if child.tag == "chunk" then
      child.attributes.data, Node.lines[child.attributes] = gidsOf(child, layer.encoding), child.line
      append(layer, "chunks", child.attributes)
    end
  end
  if not layer.chunks then layer.data = gidsOf(element, layer.encoding) end
end

local TAGS = errors.namesIn(JOIN)
table.move({ "property", "item", "frame", "chunk", "wangset" }, 1, 5, #TAGS + 1, TAGS)

---Newer versions add elements, so only one that is a slip away from these is refused.
---@param element tumble.tiled.Element
---@param file string
---@param isPassed table<string, boolean>
local function checkTags(element, file, isPassed)
  for _, child in ipairs(element.children) do
    local meant = not isPassed[child.tag] and errors.typoOf(child.tag, TAGS)
    if meant and meant ~= child.tag then
      error(
        ("%s:%d: <%s>: no such element (did you mean <%s>?)"):format(file, child.line, child.tag, meant),
        0
      )
    end
    isPassed[child.tag] = true
    checkTags(child, file, isPassed)
  end
end

---@param root tumble.tiled.Element
---@param file string
---@return table
return function(root, file)
  checkTags(root, file, {})
  local data = convert(root)
  data.type = root.tag
  if root.tag == "template" then
    data.object, data.tileset = (data.objects or {})[1], (data.tilesets or {})[1]
  end
  return data
end
