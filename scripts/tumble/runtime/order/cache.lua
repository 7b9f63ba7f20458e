-- Finds the iterator over the keys that a table has now. What is kept here saves time, and changes no result.
local Keys = require "tumble.ffi.keys"
local heap = require "tumble.ffi.heap"
local iterators = require "tumble.runtime.order.iterators"

local keysOf, LARGE = iterators.keysOf, Keys.LARGE
local survey, matches = keysOf.survey, keysOf.matches

---@param mode string
---@return table
local function weak(mode) return heap.exempt(setmetatable({}, { __mode = mode })) end

---@class tumble.KeyRecord
---@field iterator function
---@field keys any[]
---@field census userdata
---@field isPlain boolean

-- Lists and small tables share iterators, so a table that is made afresh finds one waiting.
---@type table<number, function>, table<number, function>
local byLength, byDigest = weak("v"), weak("v")
---@type table<table, tumble.KeyRecord>
local records = weak("kv")
-- These outlast a collection. A record that holds objects must not, as they may lead back to its table.
---@type table<table, tumble.KeyRecord>
local lasting = weak("k")

---@param length integer
---@return function
local function learnList(length)
  local iterator = iterators.overRange(length)
  byLength[length] = iterator
  return iterator
end

---@param items table
---@param digest number
---@return function iterator
---@return any[]? keys
---@return boolean? isTied
local function learn(items, digest)
  local record, keys, firmness, census = records[items], nil, nil, nil
  if digest == LARGE and record then
    census = record.census
    keys, firmness = keysOf.revise(items, record.keys, census)
    if keys and not record.isPlain then firmness = Keys.OBJECTS end
  end
  if not keys then
    keys, firmness, census = keysOf.list(items)
  end
  local iterator, isPlain = iterators.overKeys(keys), firmness == Keys.PLAIN
  if firmness >= Keys.LOOSE then
    if record then
      records[items], lasting[items] = nil, nil
    end
    return iterator, keys, firmness == Keys.TIED
  end
  if census then
    record = { iterator = iterator, keys = keys, census = census, isPlain = isPlain }
    records[items], lasting[items] = record, isPlain and record or nil
  elseif survey(items) == digest then -- the collector may have taken keys from a weak table
    byDigest[digest] = iterator
  end
  return iterator
end

---@param items table
---@return function iterator
---@return any[]? keys only if their order depends on what they or the table hold
---@return boolean? isTied even that leaves it open
return function(items)
  local digest = survey(items)
  if digest >= 0 then return byLength[digest] or learnList(digest) end
  if digest > LARGE then
    local iterator = byDigest[digest]
    if iterator then return iterator end
  else
    local record = records[items]
    if record and matches(items, record.census) then return record.iterator end
  end
  return learn(items, digest)
end
