-- Turns a map into the definitions of its entities. The same map and id always give the same result.
local Budget = require "tumble.importers.tiled.format.budget"
local addAnchors = require "tumble.importers.tiled.anchors"
local addCollider = require "tumble.importers.tiled.collider"
local looks = require "tumble.importers.tiled.looks"
local nameAll = require "tumble.importers.tiled.names"
local numbering = require "tumble.importers.tiled.numbering"
local prefab = require "tumble.importers.tiled.prefab"
local properties = require "tumble.importers.tiled.properties"
local sortSettings = require "tumble.importers.tiled.settings"

---@class tumble.tiled.Part
---@field definition table
---@field tags string[] to add to those of its prefab; some may be empty
---@field place string
---@field children? tumble.tiled.Part[]

---@class tumble.tiled.Build
---@field map tumble.tiled.Map
---@field budget tumble.tiled.Budget
---@field toWorld fun(x: number, y: number): number, number
---@field idOf table<tumble.tiled.Object|tumble.tiled.Layer, string>
---@field ids table<integer, string> by the number of the object
---@field transforms table<string, table> by id

---@param base table definition
---@param settings tumble.tiled.Settings
---@param hasScript any
---@return table definition
local function applySettings(base, settings, hasScript)
  if hasScript or settings.traits.Script then base.Script = { props = settings.props } end
  return properties.merge(base, settings.traits)
end

---@param layer tumble.tiled.Layer
---@param build tumble.tiled.Build
---@return tumble.tiled.Part
local function layerPart(layer, build)
  local settings, look = sortSettings(layer.properties, build.ids), looks.inLayer(layer, build, 0)
  look.blend = layer.blend
  local facts = { name = layer.name, class = layer.class, layer = layer.name }
  facts.properties = properties.resolve(layer.properties, build.ids)
  local base = {
    id = build.idOf[layer],
    Transform = { x = layer.x, y = layer.y },
    MapObject = facts,
    Renderable2D = look,
  }
  if layer.cells then
    base.TileLayer = { map = build.map.path, index = layer.index, firstIds = numbering.of(build.map) }
  elseif layer.image ~= "" then
    looks.addImage(layer, look)
  else
    look.visible = false
  end
  build.budget:spend(Budget.sizeOf(base), layer.node)
  if layer.cells then base.TileLayer.cells = layer.cells.lines end
  settings.traits.Collider2D, settings.traits.OnCollision2D = nil, nil
  return {
    definition = applySettings(base, settings, false),
    tags = { layer.class },
    place = layer.node:place(),
  }
end

---@param object tumble.tiled.Object
---@param layer tumble.tiled.Layer
---@param order number
---@param build tumble.tiled.Build
---@return tumble.tiled.Part
local function objectPart(object, layer, order, build)
  local id, files, given =
    build.idOf[object], build.map.files, properties.merge(layer.properties, object.properties)
  local settings = sortSettings(given, build.ids)
  local start = prefab.read(settings.prefab, files, object.node)
  local facts = {
    name = object.name,
    class = object.class,
    layer = layer.name,
    width = object.width,
    height = object.height,
  }
  facts.properties = properties.resolve(given, build.ids)
  facts.points = object.hasPoints and object.outline and object.outline.points or nil
  local base = { id = id, prefab = settings.prefab, Transform = build.transforms[id], MapObject = facts }

  local look = looks.inLayer(layer, build, object.angle)
  look.order, look.blend = order, object.tile and layer.blend
  if not object.visible then look.visible = false end
  if object.opacity < 1 then look.opacity = layer.opacity * object.opacity end
  if (object.tile or object.text) and not prefab.has(start, "Renderable2D", files, object.node) then
    base.Renderable2D = look
    if object.tile then looks.addTile(object, build.map, look, facts) end
    if object.text then looks.addText(object.text, look, facts) end
  elseif start.Renderable2D or settings.traits.Renderable2D then
    base.Renderable2D = properties.merge(look, start.Renderable2D or {})
  end

  local part = { definition = applySettings(base, settings, start.Script), place = object.node:place() }
  part.tags = table.move(settings.tags, 1, #settings.tags, 3, { object.class, layer.name })
  addCollider(part, object, settings, start, build)
  if settings.traits.Joint2D and not start.Joint2D then
    addAnchors(part.definition.Joint2D, object, id, build)
  end
  build.budget:spend(Budget.sizeOf(part), object.node)
  return part
end

---@param layer tumble.tiled.Layer
---@return table<tumble.tiled.Object, number> orders from the layer's own to below the next
local function ordersIn(layer)
  local sorted, positions, orders = {}, {}, {}
  for i, object in ipairs(layer.objects) do
    sorted[i], positions[object] = object, i
  end
  table.sort(sorted, function(a, b)
    if layer.sortsByDepth and a.depth ~= b.depth then return a.depth < b.depth end
    return positions[a] < positions[b]
  end)
  for i, object in ipairs(sorted) do
    orders[object] = layer.order + (i - 1) / #sorted
  end
  return orders
end

---@param map tumble.tiled.Map
---@param mapId string of the entity that has the Tilemap
---@param toWorld fun(x: number, y: number): number, number from that entity's frame
---@param budget tumble.tiled.Budget
---@return tumble.tiled.Part[]
return function(map, mapId, toWorld, budget)
  local ids, idOf = nameAll(map, mapId)
  local build, list =
    { map = map, budget = budget, toWorld = toWorld, ids = ids, idOf = idOf, transforms = {} }, {}
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects or {}) do
      build.transforms[idOf[object]] = { x = layer.x + object.x, y = layer.y + object.y, rz = object.angle }
    end
  end
  for _, layer in ipairs(map.layers) do
    local orders = layer.objects and ordersIn(layer) or {}
    if not layer.objects then list[#list + 1] = layerPart(layer, build) end
    for _, object in ipairs(layer.objects or {}) do
      list[#list + 1] = objectPart(object, layer, orders[object], build)
    end
  end
  return list
end
