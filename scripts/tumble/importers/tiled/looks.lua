-- The Renderable2D of layers and of objects.
local Tilesets = require "tumble.importers.tiled.tilesets"
local outline = require "tumble.importers.tiled.outline"

local looks = {}

local ACROSS = { left = "left", center = "center", right = "right", justify = "left" }
local DOWN = { top = "top", center = "center", bottom = "bottom" }

---What a layer does to all that is drawn in it. Fields at their defaults are left out, for a prefab to set.
---@param layer tumble.tiled.Layer
---@param build tumble.tiled.Build
---@param angle number of the entity
---@return table
function looks.inLayer(layer, build, angle)
  local look, tint = { order = layer.order, filter = layer.filter }, layer.tint
  local color = ("#%02x%02x%02x%02x"):format(tint[1] + 0.5, tint[2] + 0.5, tint[3] + 0.5, tint[4] + 0.5)
  if color ~= "#ffffffff" then look.color = color end
  if layer.opacity < 1 then look.opacity = layer.opacity end
  if not layer.visible then look.visible = false end
  local x, y = layer.parallax[1], layer.parallax[2]
  if x == 1 and y == 1 then return look end
  -- Tumble's parallax is about the world's origin, and Tiled's about a point of the map.
  local originX, originY = build.toWorld(unpack(build.map.parallaxOrigin))
  look.parallaxX, look.parallaxY = x, y
  look.offsetX, look.offsetY = outline.turn((x - 1) * originX, (y - 1) * originY, -angle)
  return look
end

---@param layer tumble.tiled.Layer
---@param look table
function looks.addImage(layer, look)
  local node = layer.node
  look.image, look.colorKey, look.pivotX, look.pivotY = layer.image, node:color("transparentcolor"), 0, 0
  look.repeatX, look.repeatY = node:flag("repeatx", false), node:flag("repeaty", false)
end

---@param object tumble.tiled.Object
---@param map tumble.tiled.Map
---@param look table
---@param facts table the fields of MapObject
function looks.addTile(object, map, look, facts)
  local tile = object.tile --[[@as tumble.tiled.Tile]]
  look.image, look.colorKey, look.flipX, look.flipY = tile.image, tile.colorKey, object.flipX, object.flipY
  if not tile.isWhole then
    look.regionX, look.regionY, look.regionW, look.regionH = unpack(tile.region)
  end
  look.width, look.height = Tilesets.fit(tile.set, tile, object.width, object.height)
  if not tile.frames[1] then return end
  facts.map, facts.tile = map.path, tile.gid
end

---@param text tumble.tiled.Node
---@param look table
---@param facts table the fields of MapObject
function looks.addText(text, look, facts)
  facts.text, facts.textSize, facts.wrap =
    text:text("text", ""), text:number("pixelsize", 16), text:flag("wrap", false)
  facts.alignX, facts.alignY = text:choice("halign", ACROSS, "left"), text:choice("valign", DOWN, "top")
  facts.bold = text:flag("bold", false)
  look.color = text:color("color") or "#000000"
  if facts.text == "" then look.visible = false end
end

return looks
