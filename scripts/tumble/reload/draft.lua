-- A scratch world that shows what definitions come to: prefabs expanded, and fields at their defaults left out.
local World = require "tumble.runtime.world"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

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
  local scratch = World._open { root = world.root, game = game or world.game, isInert = true, lender = world }
  return setmetatable({ scratch = scratch, lender = world }, Draft)
end

---Describes what `fill` makes, and empties the scratch world again.
---@param fill fun(core: ffi.cdata*): boolean false if the core has an error
---@return table[] definitions
function Draft:describe(fill)
  assert(rawget(self.lender, "_handle"), "the draft's world was destroyed")
  local core = self.scratch._handle
  ---@type boolean, any
  local ok, result = pcall(fill, core)
  if ok and result then
    local described = C.tb_scene_describe(core)
    result = value.decode(described)
    C.tb_value_free(described)
  elseif ok then
    ok, result = false, ffi.string(C.tb_world_error(core))
  end
  for _, handle in ipairs(World._handles(C.tb_world_with_trait(core, C.TB_TRANSFORM))) do
    C.tb_entity_destroy(core, handle)
  end
  self.scratch._bySlot = {}
  if not ok then error(result, 0) end
  return result
end

---Raises the definition's faults. The parts of a Tilemap are left out.
---@param definition table
---@return table
function Draft:expand(definition)
  local item = ffi.gc(value.encode(definition, "spawn"), C.tb_value_free)
  return self:describe(function(core) return C.tb_scene_spawn(core, item, 0) ~= 0 end)[1]
end

---@param path string a scene or a map
---@return table[] definitions
function Draft:expandScene(path)
  return self:describe(function(core) return C.tb_scene_or_map_load(core, path) end)
end

function Draft:close() self.scratch:destroy() end

return Draft
