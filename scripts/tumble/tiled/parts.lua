-- Turns a map into the definitions of its entities. The same map and id always give the same result.
local Solids = require "tumble.tiled.solids"
local addAnchors = require "tumble.tiled.anchors"
local colliders = require "tumble.tiled.colliders"
local looks = require "tumble.tiled.looks"
local outline = require "tumble.tiled.outline"
local prefab = require "tumble.tiled.prefab"
local properties = require "tumble.tiled.properties"
local sortSettings = require "tumble.tiled.settings"

---@class tumble.tiled.Part
---@field definition table
---@field tags string[] to add to those of its prefab; some may be empty
---@field place string
---@field children? tumble.tiled.Part[]

---@class tumble.tiled.Build
---@field map tumble.tiled.Map
---@field toWorld fun(x: number, y: number): number, number
---@field idOf table<tumble.tiled.Object|tumble.tiled.Layer, string>
---@field ids table<integer, string> by the number of the object
---@field transforms table<string, table> by id

local parts = {}

---Objects pick first, as it is they that scripts look for.
---@param map tumble.tiled.Map
---@param mapId string
---@return table<integer, string> ids by the number of the object
---@return table<tumble.tiled.Object|tumble.tiled.Layer, string> idOf
function parts.name(map, mapId)
  local objects, layers, ids, idOf, taken = {}, {}, {}, {}, {}
  for _, layer in ipairs(map.layers) do
    if not layer.objects then table.insert(layers, layer) end
    table.move(layer.objects or {}, 1, #(layer.objects or {}), #objects + 1, objects)
  end
  for _, items in ipairs { objects, layers } do
    local uses = {}
    for _, item in ipairs(items) do
      uses[item.name] = (uses[item.name] or 0) + 1
    end
    for _, item in ipairs(items) do
      local isOwn = uses[item.name] == 1 and not taken[item.name] and item.name:find("%D")
      local name = isOwn and item.name
        or item.id and tostring(item.id)
        or "layer" .. item.node:integer("id", 0)
      taken[name] = (taken[name] or 0) + 1
      idOf[item] = ("%s/%s%s"):format(mapId, name, taken[name] > 1 and "#" .. taken[name] or "")
      if item.id and item.id > 0 then ids[item.id] = idOf[item] end
    end
  end
  return ids, idOf
end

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
  local facts = { name = layer.name, class = layer.class, layer = layer.name }
  facts.properties = properties.resolve(layer.properties, build.ids)
  local base = {
    id = build.idOf[layer],
    Transform = { x = layer.x, y = layer.y },
    MapObject = facts,
    Renderable2D = look,
  }
  if layer.cells then
    base.TileLayer = { map = build.map.path, index = layer.index }
  elseif layer.image ~= "" then
    looks.addImage(layer, look)
  else
    look.visible = false
  end
  settings.traits.Collider2D, settings.traits.OnCollision2D = nil, nil
  return {
    definition = applySettings(base, settings, false),
    tags = { layer.class },
    place = layer.node:place(),
    children = layer.cells and Solids.of(layer, build.map, build.ids),
  }
end

---@param part tumble.tiled.Part
---@param object tumble.tiled.Object
---@param settings tumble.tiled.Settings
---@param start table<string, table> its prefab
---@param build tumble.tiled.Build
local function addCollider(part, object, settings, start, build)
  local given = settings.traits.Collider2D
  if settings.collides == false then
    part.definition.Collider2D = nil
    return
  end
  if colliders.hasGeometry(start.Collider2D) then return end
  if not start.Collider2D and prefab.has(start, "Collider2D", build.map.files, object.node) then
    part.definition.Collider2D = nil
    return
  end
  local hasShapes = object.tile and object.tile.shapes[1]
  if
    given
    or settings.collides
    or settings.traits.RigidBody2D
    or start.Collider2D
    or start.RigidBody2D
    or hasShapes
  then
    given = properties.merge(properties.merge(start.Collider2D or {}, settings.geometry), given or {})
    colliders.add(part, object, given, build.ids)
    -- The prefab's collider would otherwise keep its default size, beside the children.
    if start.Collider2D and not part.definition.Collider2D and object.outline then
      part.definition.Collider2D, part.children =
        properties.merge(outline.collider(object.outline), given), nil
    end
  end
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
  look.order = order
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
  part.tags = { object.class, layer.name, unpack(settings.tags) }
  addCollider(part, object, settings, start, build)
  if settings.traits.Joint2D and not start.Joint2D then
    addAnchors(part.definition.Joint2D, object, id, build)
  end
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
---@return tumble.tiled.Part[]
function parts.of(map, mapId, toWorld)
  local ids, idOf = parts.name(map, mapId)
  local build, list = { map = map, toWorld = toWorld, ids = ids, idOf = idOf, transforms = {} }, {}
  for _, layer in ipairs(map.layers) do
    for _, object in ipairs(layer.objects or {}) do
      build.transforms[idOf[object]] = { x = layer.x + object.x, y = layer.y + object.y, rz = object.angle }
    end
  end
  for _, layer in ipairs(map.layers) do
    local orders = layer.objects and ordersIn(layer)
    if not orders then list[#list + 1] = layerPart(layer, build) end
    for _, object in ipairs(layer.objects or {}) do
      list[#list + 1] = objectPart(object, layer, orders[object], build)
    end
  end
  return list
end

---A camera that shows the whole map, in front of its background colour.
---@param map tumble.tiled.Map
---@param mapId string
---@param window { width?: number, height?: number }
---@return tumble.tiled.Part
function parts.preview(map, mapId, window)
  local column, row, columns, rows = unpack(map.extent)
  local width, height = math.max(1, columns) * map.tileWidth, math.max(1, rows) * map.tileHeight
  local zoom = math.max(1e-3, math.min((window.width or 960) / width, (window.height or 540) / height))
  local reach = math.min(1e7, 1e4 + 4 * math.max(width, height))
  local backdrop = { shape = "box", halfW = reach, halfH = reach, color = map.background, order = -1e9 }
  local definition = {
    id = mapId .. "/(preview)",
    Transform = { x = column * map.tileWidth + width / 2, y = row * map.tileHeight + height / 2 },
    MapObject = {},
    Camera2D = { zoom = zoom > 1 and math.min(math.floor(zoom), 4) or zoom },
    Renderable2D = map.background and backdrop,
  }
  return { definition = definition, tags = {}, place = map.path }
end

return parts
