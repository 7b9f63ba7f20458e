-- A world's builders, each made when an entity first needs it.
local errors = require "tumble.ffi.errors"
local importers = require "tumble.importers"

---@class tumble.Builders
---@field private world tumble.World
---@field made table<tumble.ImporterKind, any> those that are in use
local Builders = {}
Builders.__index = Builders

---@param kind tumble.ImporterKind
---@return any builder
function Builders:get(kind)
  self.made[kind] = self.made[kind] or importers.BY_KIND[kind].newBuilder(self.world, self)
  return self.made[kind]
end

---@param self tumble.Builders
---@param world tumble.World
---@param kind tumble.ImporterKind
---@param trait string
local function hook(self, world, kind, trait)
  world:_hook("entitiesAdded", function(roots)
    local added = world:count(trait) > 0 and world:_having(trait, roots)
    return added and added[1] and self:get(kind):load(added)
  end)
  world:_hook("traitChanged", function(entity, changed, field)
    if changed == trait then self:get(kind):refresh(entity, field) end
  end)
  world:_hook("entityEnding", function(entity)
    if self.made[kind] then self.made[kind]:drop(entity) end
  end)
  world:_hook(
    "assetChanged",
    function(changed, path)
      return changed == "image" and self.made[kind] and self.made[kind]:followImage(path)
    end
  )
end

---@param world tumble.World
---@return tumble.Builders
function Builders.attach(world)
  local self = setmetatable({ world = world, made = {} }, Builders)
  for _, kind in ipairs(errors.namesIn(importers.BY_KIND)) do
    local trait = importers.BY_KIND[kind].trait
    if trait then hook(self, world, kind, trait) end
  end
  world:_hook("paletteAsked", function(entity, call) return (self:get("tileset"):paletteOf(entity, call)) end)
  world:_hook(
    "tileLayerEdited",
    function(entity, edit) self:get("tileset"):revise(entity, edit[1], edit[2]) end
  )
  return self
end

return Builders
