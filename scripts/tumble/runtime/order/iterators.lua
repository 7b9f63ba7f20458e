-- Iterators over a fixed list of keys. Each takes a table and a key, and gives the next of its keys that the table
-- still has. A list never changes, so a loop that a coroutine has left half done needs nothing else to go on.
local bound = require "tumble.util.bound"
local heap = require "tumble.ffi.heap"
local identity = require "tumble.runtime.order.identity"
local keysOf = require("tumble.ffi.keys").open(identity.of)

local rawequal, rawget, type, valueAt = rawequal, rawget, type, keysOf.valueAt

---@class tumble.KeyList
---@field lane integer
---@field [integer] any

local iterators = { keysOf = keysOf }

-- The place of the key that was last given, as a guess at where the next call will start. Lists of different lengths
-- have different lanes, so that nested loops seldom spoil each other's guesses.
local LANES = 256
local guesses = heap.exempt({})
for lane = 1, LANES do
  guesses[lane] = 1
end

---@type table<any[], table<any, integer>> the place of each key, for the lists on which a guess has failed
local indexes = heap.exempt(setmetatable({}, { __mode = "kv" }))

---@param keys any[]
---@return table<any, integer>
local function makeIndex(keys)
  local index = {}
  for place = 1, #keys do
    index[keys[place]] = place
  end
  indexes[keys] = index
  return index
end

---@param keys any[]
---@return table<any, integer>
function iterators.indexOf(keys) return indexes[keys] or makeIndex(keys) end

---@param keys tumble.KeyList
---@param items table
---@param first integer
---@return any key
---@return any value
local function skipRemovedKeys(keys, items, first)
  for place = first, #keys do
    local item = valueAt(items, keys[place])
    if item or item == false then
      guesses[keys.lane] = place
      return keys[place], item
    end
  end
  return nil
end

-- A null pointer equals nil, hence the tests of truth; `rawequal` is slow until it is compiled.
local bindKeys = bound.define("pairs", function(keys, items, key)
  local lane, place = keys.lane, 0
  if key or key == false then
    place = guesses[lane]
    if not rawequal(keys[place], key) then
      place = valueAt(indexes[keys] or makeIndex(keys), key) or keysOf.countEarlier(keys, key)
    end
  end
  place = place + 1
  key = keys[place]
  if not key and key == nil then return nil end
  local item = valueAt(items, key)
  if not item and item == nil then return skipRemovedKeys(keys, items, place) end
  guesses[lane] = place
  return key, item
end)

---@param keys table in order; it becomes a tumble.KeyList
---@return function
function iterators.overKeys(keys)
  local count, half = #keys, LANES / 2
  keys.lane = 1 + (count < half and count or half + count % half)
  return bindKeys(keys)
end

local LONGEST_LIST = 2 ^ 27 -- LuaJIT's limit

---@param last integer
---@param items table
---@param after number
---@return integer? index
---@return any value
local function skipRemovedIndices(last, items, after)
  for index = math.floor(math.max(after, 0)) + 1, math.min(last, LONGEST_LIST) do
    if rawget(items, index) ~= nil then return index, rawget(items, index) end
  end
  return nil
end

local bindRange = bound.define("pairs of a list", function(range, items, index)
  if not index and index == nil then index = 0 end
  if type(index) ~= "number" or index >= range[1] then return nil end
  local item = rawget(items, index + 1)
  if not item and item == nil then return skipRemovedIndices(range[1], items, index) end
  return index + 1, item
end)

---For the keys from 1 to `last`.
---@param last integer
---@return function
function iterators.overRange(last) return bindRange { last } end

return iterators
