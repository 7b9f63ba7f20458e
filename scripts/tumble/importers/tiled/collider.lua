-- The collider of an object.
local Tilesets = require "tumble.importers.tiled.tilesets"
local outline = require "tumble.importers.tiled.outline"
local prefab = require "tumble.importers.tiled.prefab"
local properties = require "tumble.importers.tiled.properties"
local sortSettings = require "tumble.importers.tiled.settings"

---@param fields? table of a Collider2D
---@return boolean
local function hasGeometry(fields)
  return fields ~= nil
    and (fields.shape or fields.halfW or fields.halfH or fields.radius or fields.points) ~= nil
end

---@param object tumble.tiled.Object
---@return tumble.tiled.TileShape[] shapes about the entity
local function shapesOf(object)
  local tile, shapes = object.tile, {}
  if not (tile and tile.shapes[1]) then
    return { object.outline and { outline = object.outline, properties = {} } }
  end
  local width, height = Tilesets.fit(tile.set, tile, object.width, object.height)
  width, height = object.flipX and -width or width, object.flipY and -height or height
  local function place(x, y) return (x / tile.region[3] - 0.5) * width, (y / tile.region[4] - 0.5) * height end
  for i, shape in ipairs(tile.shapes) do
    shapes[i] = { outline = outline.map(shape.outline, place), properties = shape.properties }
  end
  return shapes
end

---The sizes at which a shape that was asked for by name fills the object.
---@param object tumble.tiled.Object
---@param shape? string
---@return table
local function sizesFor(object, shape)
  local halfW, halfH = object.width / 2, object.height / 2
  if not shape or halfW == 0 or halfH == 0 then return {} end
  local radius = math.min(halfW, halfH)
  return {
    halfW = halfW,
    halfH = tostring(shape):lower() == "capsule" and math.max(halfH - radius, 1e-3) or halfH,
    radius = radius,
  }
end

---Gives the part the object's shape. Several shapes, or a circle off its centre, become children.
---@param part tumble.tiled.Part
---@param object tumble.tiled.Object
---@param given table fields of Collider2D, which override the shape's
---@param ids table<integer, string>
local function addShapes(part, object, given, ids)
  local shapes = shapesOf(object)
  if hasGeometry(given) then
    local fields = shapes[1] and outline.collider(shapes[1].outline) or { shape = given.radius and "circle" }
    part.definition.Collider2D =
      properties.merge(properties.merge(fields, sizesFor(object, given.shape)), given)
    return
  end
  part.definition.Collider2D, part.children = nil, {}
  for i, shape in ipairs(shapes) do
    local fields, x, y = outline.collider(shape.outline)
    local own = sortSettings(shape.properties, ids).traits.Collider2D or {}
    fields = properties.merge(properties.merge(fields, given), own)
    if #shapes == 1 and math.abs(x) + math.abs(y) < 1e-9 then
      part.definition.Collider2D = fields
    else
      local definition = { id = ("%s/shape%d"):format(part.definition.id, i), Collider2D = fields }
      definition.Transform = { x = x, y = y }
      part.children[i] = { definition = definition, tags = {}, place = part.place }
    end
  end
end

---@param part tumble.tiled.Part
---@param object tumble.tiled.Object
---@param settings tumble.tiled.Settings
---@param start table<string, table> its prefab
---@param build tumble.tiled.Build
return function(part, object, settings, start, build)
  local own, traits = start.Collider2D, settings.traits
  if
    settings.collides == false or (not own and prefab.has(start, "Collider2D", build.map.files, object.node))
  then
    part.definition.Collider2D = nil
    return
  end
  local isAsked = settings.collides or traits.Collider2D or traits.RigidBody2D or own or start.RigidBody2D
  if hasGeometry(own) or not (isAsked or (object.tile and object.tile.shapes[1])) then return end
  local given = properties.merge(properties.merge(own or {}, settings.geometry), traits.Collider2D or {})
  addShapes(part, object, given, build.ids)
  -- The prefab's collider would otherwise keep its default size, beside the children.
  if own and not part.definition.Collider2D and object.outline then
    part.definition.Collider2D = properties.merge(outline.collider(object.outline), given)
    part.children = nil
  end
end
