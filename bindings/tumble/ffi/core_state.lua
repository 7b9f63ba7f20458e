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

return coreState
