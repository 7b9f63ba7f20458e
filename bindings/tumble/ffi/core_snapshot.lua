-- The core's half of a snapshot.
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

---@class tumble.CoreSnapshot
---@field pointer ffi.cdata* TbSnapshot *
---@field era integer

local coreSnapshot = {}

---@param world tumble.CoreWorld
---@return tumble.CoreSnapshot
function coreSnapshot.take(world)
  local proxies = world._proxySet
  proxies.era = proxies.era + 1
  return { pointer = ffi.gc(C.tb_world_snapshot(world._handle), C.tb_snapshot_destroy), era = proxies.era }
end

---@param world tumble.CoreWorld
---@param snapshot tumble.CoreSnapshot one of its own
function coreSnapshot.restore(world, snapshot) world._proxySet:restore(snapshot.pointer, snapshot.era) end

---@param snapshot tumble.CoreSnapshot
function coreSnapshot.pack(snapshot) C.tb_snapshot_pack(snapshot.pointer) end

---@param snapshot tumble.CoreSnapshot
function coreSnapshot.release(snapshot) C.tb_snapshot_destroy(ffi.gc(snapshot.pointer, nil)) end

---@param world tumble.CoreWorld
---@return number bytes that all of its snapshots hold
function coreSnapshot.sizeOfAll(world) return C.tb_world_snapshots_size(world._handle) end

return coreSnapshot
