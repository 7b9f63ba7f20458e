-- A scratch world that shows what definitions come to: prefabs expanded, and fields at their defaults left out.
local World = require "tumble.runtime.world"
local entities = require "tumble.ffi.entities"

---@class tumble.Draft
---@field scratch tumble.World
---@field maps? tumble.tiled.Maps of the scratch world
---@field private lender tumble.World
local Draft = {}
Draft.__index = Draft

---@param world tumble.World whose files it reads
---@param game? table settings in place of the world's
---@return tumble.Draft
function Draft.new(world, game)
  local scratch = World._new { root = world.root, game = game or world.game, isInert = true, lender = world }
  return setmetatable({ scratch = scratch, lender = world }, Draft)
end

---Describes what `fill` makes, and empties the scratch world again.
---@param fill fun(scratch: tumble.World): string? returns its faults, or raises them
---@return table[] definitions
function Draft:describe(fill)
  assert(not World._isReleased(self.lender), "the draft's world was destroyed")
  local _, faults = pcall(fill, self.scratch)
  local definitions = not faults and entities.describe(self.scratch)
  entities.clear(self.scratch)
  return definitions or error(faults, 0)
end

---@param definition table|ffi.cdata* the latter from `entities.originOf`
---@return table[] definitions of which there is one
function Draft:expandSpawn(definition)
  return self:describe(function(scratch) return select(2, entities.spawn(scratch, definition, "spawn")) end)
end

---Raises the definition's faults. The parts of a Tilemap are left out.
---@param definition table
---@return table
function Draft:expand(definition) return self:expandSpawn(definition)[1] end

---@param path string a scene or a map
---@return table[] definitions
function Draft:expandScene(path)
  return self:describe(function(scratch) return entities.load(scratch, path) end)
end

function Draft:close() self.scratch:destroy() end

return Draft
