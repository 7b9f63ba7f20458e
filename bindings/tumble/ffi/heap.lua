-- LuaJIT's own objects, read and written in place, and which of them are a world's state.
local native = require("tumble.ffi.library").open("tumble_heap")

local heap = { native = native }

local WEAK_KEYS = { __mode = "k" }

---Tables that are no world's state, and the metatables of more such. What they hold is not looked at.
---@type table<table, true>, table<table, true>
heap.exempted, heap.exemptedKinds = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)

---Keeps a table out of snapshots: it belongs to the host, or it never changes.
---@generic T
---@param item T
---@return T
function heap.exempt(item)
  heap.exempted[item] = true
  return item
end

---The same for every table that has this metatable.
---@generic T
---@param metatable T
---@return T
function heap.exemptKind(metatable)
  heap.exemptedKinds[metatable] = true
  return metatable
end

return heap
