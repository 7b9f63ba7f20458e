-- Finds the iterator over the keys that a table has now. What is kept here saves time, and changes no result.
local Keys = require "tumble.ffi.keys"
local heap = require "tumble.ffi.heap"
local iterators = require "tumble.runtime.order.iterators"

local keysOf, LARGE = iterators.keysOf, Keys.LARGE
local survey, digestOf, matches = keysOf.survey, keysOf.digest, keysOf.matches

---@param mode string
---@return table
local function weak(mode) return heap.exempt(setmetatable({}, { __mode = mode })) end

---@class tumble.KeyRecord
---@field iterator function
---@field keys any[]
---@field census userdata
---@field isPlain boolean

-- Tables with the same keys share an iterator, so one that is made afresh finds one waiting.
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
---@param keys any[]
---@param firmness integer
---@param census? userdata
---@return function iterator
local function remember(items, keys, firmness, census)
  local iterator, isPlain = iterators.overKeys(keys), firmness == Keys.PLAIN
  if not census then return iterator end
  local record = { iterator = iterator, keys = keys, census = census, isPlain = isPlain }
  records[items], lasting[items] = record, isPlain and record or nil
  return iterator
end

---@param items table
---@param digest number
---@return function iterator
---@return any[]? keys
---@return boolean? isTied
local function learn(items, digest)
  local keys, firmness, census = keysOf.list(items)
  if firmness >= Keys.LOOSE then return iterators.overKeys(keys), keys, firmness == Keys.TIED end
  local iterator = remember(items, keys, firmness, census)
  -- The collector may have taken keys from a weak table.
  if digestOf(items) == digest then byDigest[digest] = iterator end
  return iterator
end

---@param items table
---@param record tumble.KeyRecord that no longer matches it
---@return function? iterator nil if too much has changed
local function revise(items, record)
  local keys, firmness = keysOf.revise(items, record.keys, record.census)
  if keys then return (remember(items, keys, record.isPlain and firmness or Keys.OBJECTS, record.census)) end
  records[items], lasting[items] = nil, nil
end

---@param items table
---@return function iterator
---@return any[]? keys only if their order depends on what they or the table hold
---@return boolean? isTied even that leaves it open
return function(items)
  local digest = survey(items)
  if digest >= 0 then return byLength[digest] or learnList(digest) end
  if digest == LARGE then
    local record = records[items]
    local iterator = record and (matches(items, record.census) and record.iterator or revise(items, record))
    if iterator then return iterator end
    digest = digestOf(items)
  end
  local iterator = byDigest[digest]
  if iterator then return iterator end
  return learn(items, digest)
end
