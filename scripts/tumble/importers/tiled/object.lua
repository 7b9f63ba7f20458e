-- An object, with what it takes from its template and its tile.
local Budget = require "tumble.importers.tiled.format.budget"
local Tilesets = require "tumble.importers.tiled.tilesets"
local applyTemplate = require "tumble.importers.tiled.templates"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"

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
local TEXT_STYLES = { "italic", "underline", "strikeout" }

---@param own tumble.tiled.Node
---@param template? tumble.tiled.Node
---@param tilesets tumble.tiled.Tilesets
---@return tumble.tiled.Tile?
local function tileOf(own, template, tilesets)
  local gid = own:integer("gid", 0, 0, MAX_GID)
  local tile = gid ~= 0 and tilesets:tile(gid) or nil
  if gid == 0 and template then
    gid = template:child("object"):integer("gid", 0, 0, MAX_GID)
    tile = gid ~= 0 and tilesets:templateTile(template:child("tileset"), gid) or nil
  end
  if gid ~= 0 and not tile then own:fail("no tileset has its tile, %d; give it another", gid % 2 ^ 28) end
  return tile
end

---@param text tumble.tiled.Node
---@param files tumble.tiled.Files
local function warnOfStyles(text, files)
  local function lacks(style) files:warn(text, "Tumble cannot show %s, and draws the text without", style) end
  for _, style in ipairs(TEXT_STYLES) do
    if text:flag(style, false) then lacks(style) end
  end
  if text:text("halign", ""):lower() == "justify" then lacks("justify") end
  if not text:flag("kerning", true) then files:warn(text, "Tumble cannot turn kerning off") end
  local family = text:text("fontfamily", "sans-serif")
  if not family:lower():find("^sans.serif$") then
    files:warn(text, "Tumble cannot show the font family %s, and uses its default font", text.show(family))
  end
end

---@param own tumble.tiled.Node
---@param map tumble.tiled.Map
---@return tumble.tiled.Object
return function(own, map)
  local node, given, template = applyTemplate(own, map.files)
  local tile = tileOf(own, template, map.tilesets)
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
  if object.text then warnOfStyles(object.text, map.files) end
  if object.hasPoints and not tile then return object end

  local dx, dy = object.width / 2, object.height / 2
  if tile then
    if object.class == "" then object.class = tile.class end
    if object.width == 0 then object.width = tile.region[3] end
    if object.height == 0 then object.height = tile.region[4] end
    local isDiagonal
    object.flipX, object.flipY, isDiagonal = Tilesets.flips(node:integer("gid", 0, 0, MAX_GID))
    if isDiagonal then
      map.files:warn(own, "Tumble cannot show an object's diagonal flip; give it a rotation")
    end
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
