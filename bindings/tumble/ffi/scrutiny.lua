-- What `tumble check` asks of the core, beyond what games do.
local C = require("tumble.ffi.library").C

local scrutiny = {}

---Has its loads refuse what a running game would put up with.
---@param world tumble.CoreWorld
function scrutiny.begin(world) C.tb_world_scrutinize(world._handle) end

---Has its loads refuse one value, wherever a field names it.
---@param world tumble.CoreWorld
---@param subject string what the value stands for, such as "action"
---@param text string
---@param reason string
function scrutiny.objectTo(world, subject, text, reason)
  C.tb_world_object_to(world._handle, subject, text, reason)
end

---@param world tumble.CoreWorld
---@param name string
---@return string? fault
function scrutiny.faultOfLayer(world, name)
  return C.tb_world_layer_bit(world._handle, name) == 0 and world:_lastError() or nil
end

return scrutiny
