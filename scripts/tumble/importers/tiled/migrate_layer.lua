-- Opens a TileLayer that has only `map` and `index`, as the first release saved it.
local entities = require "tumble.ffi.entities"
local numbering = require "tumble.importers.tiled.numbering"
local schema = require "tumble.ffi.schema"

local migrate = {}

---Gives it the cells that its map has.
---@param entity tumble.Entity
---@param map tumble.tiled.Map
function migrate.cells(entity, map)
  local layer = map.tileLayers[entity.TileLayer.index + 1]
  entities.set(entity, "TileLayer", "cells", layer and layer.cells.lines or {})
  entities.set(entity, "TileLayer", "firstIds", numbering.of(map))
end

---@param collider tumble.Entity
---@return string
local function placeOf(collider)
  local transform, shape = collider.Transform, collider.Collider2D
  return ("%.6f %.6f %s %.6f %.6f"):format(transform.x, transform.y, shape.shape, shape.halfW, shape.halfH)
end

---The colliders that it was saved with stay, in the stead of those that have just been made.
---@param entity tumble.Entity
function migrate.colliders(entity)
  local saved = {}
  -- Its children are in creation order, so the saved ones come first.
  for _, child in ipairs(entity:children()) do
    local place = child.Collider2D and placeOf(child)
    if place and not child.TileCollider then
      saved[place] = saved[place] or {}
      table.insert(saved[place], child)
    elseif place then
      local twin, fields = table.remove(saved[place] or {}, 1), {}
      for _, name in ipairs(schema.traits.TileCollider.fieldNames) do
        fields[name] = child.TileCollider[name]
      end
      if twin then twin:add("TileCollider", fields) end
      child:destroy()
    end
  end
end

return migrate
