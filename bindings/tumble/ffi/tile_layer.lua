-- The cells and the colliders of an entity's TileLayer, by gid.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local schema = require "tumble.ffi.schema"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local tileLayer = {}

local allowance = ffi.new("double[1]") --[[@as any]]

---@param layer tumble.Entity
---@return string source what names its tiles, or ""
function tileLayer.source(layer) return ffi.string(C.tb_tile_layer_source(layer._core, layer._handle)) end

---@param entity tumble.Entity
---@param traitName string
---@param fieldName string
---@return any item as a scene has it, with ids for entities
function tileLayer.read(entity, traitName, fieldName)
  local trait = schema.traits[traitName]
  return value.take(C.tb_entity_get(entity._core, entity._handle, trait.index, trait.fields[fieldName]))
end

---@param layer tumble.Entity
---@param column integer
---@param row integer
---@return integer gid 0 if the cell is empty
function tileLayer.get(layer, column, row) return C.tb_tile_layer_get(layer._core, layer._handle, column, row) end

---@param layer tumble.Entity
---@return { gid: integer, count: integer }[]
function tileLayer.tally(layer)
  local list, tallies = {}, C.tb_tile_layer_tally(layer._core, layer._handle)
  while tallies[#list].gid ~= 0 do
    list[#list + 1] = { gid = tallies[#list].gid, count = tallies[#list].count }
  end
  return list
end

---They go as any entity does, so that what they touched hears of it. All are taken first, as that runs scripts.
---@param layer tumble.Entity
local function destroySpent(layer)
  local core, world = layer._core, layer._world
  local handle = C.tb_world_next_spent_collider(core)
  if handle == 0 then return end
  local spent = {}
  repeat
    spent[#spent + 1], handle = world:_proxy(handle), C.tb_world_next_spent_collider(core)
  until handle == 0
  for _, collider in ipairs(spent) do
    collider:destroy()
  end
end

---@param layer tumble.Entity
---@param stamps ffi.cdata* TbStamps *, which has both the old gid and the new
---@param column integer
---@param row integer
---@param gid integer
---@return string? fault
function tileLayer.set(layer, stamps, column, row, gid)
  local isSet = C.tb_tile_layer_set(layer._core, layer._handle, stamps, column, row, gid)
  local fault = not isSet and layer._world:_lastError() or nil
  destroySpent(layer)
  return fault
end

---Brings its colliders up to date, unless they would cost too much.
---@param layer tumble.Entity
---@param stamps ffi.cdata* TbStamps *, which has all its gids
---@param most number
---@return number cost
---@return string? fault
function tileLayer.build(layer, stamps, most)
  allowance[0] = most
  local isBuilt = C.tb_tile_layer_build(layer._core, layer._handle, stamps, allowance)
  local cost = most - allowance[0]
  local fault = not isBuilt and cost <= most and layer._world:_lastError() or nil
  destroySpent(layer)
  return cost, fault
end

---@param layer tumble.Entity
---@param before string[] lines of cells
---@param after string[]
function tileLayer.merge(layer, before, after)
  local old, new = value.encode(before, "cells"), value.encode(after, "cells")
  local isMerged = C.tb_tile_layer_merge(layer._core, layer._handle, old, new)
  C.tb_value_free(old)
  C.tb_value_free(new)
  if not isMerged then errors.failIn(layer._core) end
end

return tileLayer
