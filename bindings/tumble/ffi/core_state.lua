-- All of the core's state between two ticks, as one line of JSON. docs/saved_state.md has the format.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local coreState = {}

---Two builds that have the same give the same hashes for the same game and input.
---@type integer
coreState.SIMULATION = C.TB_SIMULATION_VERSION

---Like a query, it first takes in the writes so far.
---@param world tumble.CoreWorld
---@return string
function coreState.describe(world)
  local described = C.tb_saved_state_describe(world._handle)
  if described == nil then errors.fail("%s", ffi.string(C.tb_world_error(world._handle))) end
  local text = ffi.string(described)
  C.tb_saved_state_free(described)
  return text
end

---Replaces the core's state. It leaves the world's proxies alone, so close them first.
---@param world tumble.CoreWorld
---@param text string
---@return string? faults after which the world may be empty
function coreState.load(world, text)
  if C.tb_saved_state_load(world._handle, text, #text) then return nil end
  return ffi.string(C.tb_world_error(world._handle))
end

---The same, for a world that has proxies. One whose entity is there again, by handle and id, is kept.
---@param world tumble.CoreWorld
---@param text string
---@return string? faults
function coreState.replace(world, text)
  local core, closed = world._handle, world._proxySet:closeAll(true)
  local faults = coreState.load(world, text)
  for _, proxy in ipairs(faults and {} or closed) do
    if
      C.tb_entity_alive(core, proxy._handle) and ffi.string(C.tb_entity_id(core, proxy._handle)) == proxy.id
    then
      world._proxySet:open(proxy._handle, proxy)
    end
  end
  world._departed, world._ending = {}, {}
  return faults
end

---@param world tumble.CoreWorld
---@return tumble.Entity[] entities destroyed since the last step, whose exits are yet to be reported
function coreState.departed(world)
  local list = {}
  for _, proxy in pairs(world._departed) do
    list[#list + 1] = proxy
  end
  return list
end

---@param world tumble.CoreWorld
---@param list tumble.Entity[]
function coreState.setDeparted(world, list)
  for _, proxy in ipairs(list) do
    if not C.tb_entity_alive(world._handle, proxy._handle) then world._departed[proxy._handle] = proxy end
  end
end

return coreState
