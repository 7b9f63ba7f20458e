-- The collision shapes of a tile in a layer, which the core merges into colliders.
local Budget = require "tumble.importers.tiled.format.budget"
local Tilesets = require "tumble.importers.tiled.tilesets"
local coreTiles = require "tumble.ffi.tiles"
local outline = require "tumble.importers.tiled.outline"
local properties = require "tumble.importers.tiled.properties"
local sortSettings = require "tumble.importers.tiled.settings"

---As the core's TbStamp.
---@class tumble.tiled.Stamp
---@field definition table
---@field low number[]
---@field high number[]
---@field isBox boolean
---@field stacks boolean
---@field cost number
---@field place string

local SLACK = 1e-6
local VALUES_A_PLACE = 5 -- for its Transform and its size

---@param tile tumble.tiled.Tile
---@param layerProperties table<string, any>
---@return tumble.tiled.TileShape[]
local function shapesOf(tile, layerProperties)
  local inLayer = sortSettings({ collides = layerProperties.collides }, {}).collides
  local asTile = sortSettings({ collides = tile.properties.collides }, {}).collides
  if inLayer == false or asTile == false then return {} end
  if tile.shapes[1] or not (inLayer or asTile) then return tile.shapes end
  return { { outline = outline.rectangle(tile.region[3], tile.region[4]), properties = {} } }
end

---@param tile tumble.tiled.Tile
---@param gid integer with its flips
---@param map tumble.tiled.Map
---@return fun(x: number, y: number): number, number from the tile's pixels to its cell's units
local function placerOf(tile, gid, map)
  local flipX, flipY, diagonal = Tilesets.flips(gid)
  local size, offset, inset = Tilesets.fitCell(tile, tile, map)
  local scaleX, scaleY = size[1] / tile.region[3], size[2] / tile.region[4]
  local across, down = diagonal and 2 or 1, diagonal and 1 or 2
  local width, height, left, bottom =
    size[across], size[down], offset[1] + inset[across], offset[2] - inset[down]
  return function(x, y)
    x, y = x * scaleX, y * scaleY
    if diagonal then
      x, y = y, x
    end
    return left + (flipX and width - x or x), map.tileHeight + bottom - (flipY and y or height - y)
  end
end

---@param shape tumble.tiled.Outline
---@param given table fields of Collider2D, of which a size keeps it from merging
---@return tumble.tiled.Stamp
local function stampOf(shape, given)
  local stamp, fields = { stacks = not given.oneWay, isBox = outline.fillsBounds(shape) }, {}
  local left, top, right, bottom = outline.bounds(shape)
  if not stamp.isBox then
    fields, left, top = outline.collider(shape)
    right, bottom = left, top
  elseif given.shape or given.halfW or given.halfH or given.points then
    fields, stamp.isBox = { halfW = (right - left) / 2, halfH = (bottom - top) / 2 }, false
    left, top = (left + right) / 2, (top + bottom) / 2
    right, bottom = left, top
  elseif math.min(right - left, bottom - top) / 2 < SLACK then
    fields = { shape = "polyline" }
  end
  stamp.low, stamp.high = { left, top }, { right, bottom }
  stamp.definition = { Collider2D = properties.merge(fields, given) }
  return stamp
end

---@param names string[]
---@return string[]? tags
local function tagsOf(names)
  local tags = {}
  for _, name in ipairs(names) do
    if name ~= "" then table.insert(tags, name) end
  end
  return tags[1] and tags
end

---Raises the faults of their properties.
---@param tile tumble.tiled.Tile
---@param gid integer with its flips
---@param palette tumble.tiled.Palette
---@param budget tumble.tiled.Budget
---@return tumble.tiled.Stamp[]
return function(tile, gid, palette, budget)
  local layer, stamps, placer = palette.layer, {}, placerOf(tile, gid, palette.map)
  local place = ('%s, tile %d of "%s"'):format(palette.place, tile.id, tile.set.name)
  for i, shape in ipairs(shapesOf(tile, layer.properties)) do
    local given = properties.merge(properties.merge(layer.properties, tile.properties), shape.properties)
    budget:spend(Budget.sizeOf(given) + Budget.sizeOf(shape.outline), place)
    local settings = sortSettings(given, {})
    local stamp = stampOf(outline.map(shape.outline, placer), settings.traits.Collider2D or {})
    local definition = stamp.definition
    definition.OnCollision2D = settings.traits.OnCollision2D
    for _, trait in ipairs { "Collider2D", "OnCollision2D" } do
      local faults = coreTiles.faultsOfTrait(palette.map.files.world, trait, definition[trait] or {}, place)
      if faults then error(faults, 0) end
    end
    stamp.cost, stamp.place = Budget.sizeOf(definition) + VALUES_A_PLACE, place
    definition.tags = tagsOf { layer.name, tile.class, unpack(settings.tags) }
    stamps[i] = stamp
  end
  return stamps
end
