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

---@class tumble.HeapImage: userdata

---Records the roots, and all that can be reached from them through tables, coroutines and functions.
---@param roots any[] these are looked into even if they are exempt
---@param chunks table<string, true> the names of those whose functions' upvalues count
---@param full? tumble.HeapImage an earlier one, made with none, to share with
---@return tumble.HeapImage image
---@return integer size in bytes
---@return integer newSize the part of that for objects that `full` lacks
function heap.capture(roots, chunks, full)
  return native.capture(roots, heap.exempted, heap.exemptedKinds, chunks, full)
end

---Gives each object what it held. Each keeps its identity.
---@param image tumble.HeapImage
function heap.restore(image)
  -- Compiled code has upvalues built in.
  if native.restore(image) then jit.flush() end
end

---Frees one at once. No other may share with it.
---@type fun(image: tumble.HeapImage)
heap.release = native.release

return heap
