-- A table's keys in their one order, from bindings/heap/keys.c.
local ffi = require "ffi"
local heap = require "tumble.ffi.heap"

---@class tumble.Keys
---The keys, how firmly they are ordered, and for a large table a census of it.
---@field list fun(items: table): any[], integer, userdata?
---A new list from the last and its census, which it updates; or nothing, if too much has changed. The firmness is
---that of the new keys.
---@field revise fun(items: table, keys: any[], census: userdata): any[]?, integer
---@field countEarlier fun(keys: any[], key: any): integer
---n if its keys are 1 to n. Else LARGE, or a digest of its keys, which lies between LARGE and 0.
---@field survey fun(items: table): number
---@field digest fun(items: table): number of the keys of a table of any size
---@field valueAt fun(items: table, key: any): any as `rawget`
---@field matches fun(items: table, census: userdata): boolean

local keys = {
  LARGE = -2,
  -- TbFirmness
  PLAIN = 0,
  OBJECTS = 1,
  LOOSE = 2,
  TIED = 3,
}

---`identify` gives the rank of an entity or an instance, and the line of a game's function. For any other table
---it says whether what that holds may be read.
---@param identify fun(object: table|function): number|boolean
---@return tumble.Keys
function keys.open(identify)
  local native = heap.native.openKeys(identify)
  local tray = heap.exempt(setmetatable({ false }, { __mode = "v" }))
  local address = ffi.cast("void *", native.addressOf(tray))
  local survey = ffi.cast("double (*)(void *)", native.survey) --[[@as function]]
  local digest = ffi.cast("double (*)(void *)", native.digest) --[[@as function]]
  local matches = ffi.cast("bool (*)(void *, void *)", native.matches) --[[@as function]]
  local hasArray = ffi.cast("bool (*)(void *)", native.hasArray) --[[@as function]]
  local fetch, tobit, type, rawget = native.fetch, bit.tobit, type, rawget
  -- LuaJIT cannot compile the lookup of a fraction or a huge number in a table that has an array part. It would give
  -- up on the iterator that asked, which all loops share.
  function native.valueAt(items, key)
    if type(key) == "number" and key ~= tobit(key) and type(items) == "table" then
      tray[1] = items
      if hasArray(address) then return (fetch(items, key)) end
    end
    return (rawget(items, key))
  end
  function native.survey(items)
    tray[1] = items
    return (survey(address))
  end
  function native.digest(items)
    tray[1] = items
    return (digest(address))
  end
  function native.matches(items, census)
    tray[1] = items
    return (matches(address, census))
  end
  return native
end

return keys
