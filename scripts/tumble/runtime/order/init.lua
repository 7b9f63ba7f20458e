-- The `pairs` and `next` of a game's scripts, which have one order. docs/determinism.md describes it.
local copy = require "tumble.util.shallow_copy"
local emptiness = require "tumble.runtime.order.emptiness"
local errors = require "tumble.ffi.errors"
local heap = require "tumble.ffi.heap"
local identity = require "tumble.runtime.order.identity"
local iteratorOf = require "tumble.runtime.order.cache"
local iterators = require "tumble.runtime.order.iterators"
local clear = require "table.clear"
require "table.new" -- so that a game's copy of `table` has it too

local next, rawequal, type, ANY_KEY = next, rawequal, type, emptiness.MARK

local order = { prepare = emptiness.mark }

local TIED = "this table has keys that nothing tells apart, so their order differs between runs and spoils replays;"
  .. " give each key an `id` field or a value of its own, or keep them in a list"
local SHIFTING = "`next` goes on from an earlier tick over keys that are ordered by what they hold, so it may skip or"
  .. " repeat those that have changed; use `pairs`, or keep them in a list"

---Warns the world whose script is running, with that script's line.
---@param message string
local function warn(message)
  local level, frame, place = 2, debug.getinfo(2, "Slf"), nil
  while frame do
    if not errors.isInternal(frame) then
      place = place or ("%s:%d"):format(frame.short_src, frame.currentline)
      local scripting = identity.owners[getfenv(frame.func)]
      -- No replay repeats `draw`, so its order does not matter, and its warning would alter the journal.
      if scripting and not scripting.modules.isAside then
        scripting.world:_warnOnce(place .. ": " .. message)
      end
      if scripting then return end
    end
    level = level + 1
    frame = debug.getinfo(level, "Slf")
  end
end

---@param item any
---@param call string
local function refuse(item, call)
  errors.fail("bad argument #1 to '%s' (table expected, got %s)", call, type(item))
end

---@generic K, V
---@param items table<K, V>
---@return fun(items: table<K, V>, key?: K): K, V
---@return table<K, V>
---@return nil
function order.pairs(items)
  if type(items) ~= "table" then
    if type(items) == "cdata" then return pairs(items) end
    refuse(items, "pairs")
  end
  local iterator, _, isTied = iteratorOf(items)
  if isTied then warn(TIED) end
  return iterator, items, nil
end

---The same for the runtime's own loops, of which no script should be warned.
---@generic K, V
---@param items table<K, V>
---@return fun(items: table<K, V>, key?: K): K, V
---@return table<K, V>
function order.quietPairs(items) return (iteratorOf(items)), items end

local WEAK_KEYS = heap.exemptKind { __mode = "k" }

---@return table
local function byTable() return setmetatable({}, WEAK_KEYS) end

-- To look for new keys at each step would make a traversal quadratic. So `next` looks when a traversal begins, and
-- when it first meets a table in a tick. Both of these are empty whenever a tick begins.
---@type table<table, function> the iterator that each table's traversals use
local traversals = byTable()
---@type table<table, any[]> its keys, if their order depends on what they hold
local looseKeys = byTable()
local isTraversing = false

local function forgetTraversals()
  if not isTraversing then return end
  clear(traversals)
  clear(looseKeys)
  isTraversing = false
end

---Keeps the traversals that are under way from what is about to be run and then undone.
---@return fun() resume
function order.suspend()
  local kept, keptKeys, wasTraversing = traversals, looseKeys, isTraversing
  traversals, looseKeys, isTraversing = byTable(), byTable(), false
  return function()
    traversals, looseKeys, isTraversing = kept, keptKeys, wasTraversing
  end
end

---@param keys any[]
---@param items table
---@return boolean
local function covers(keys, items)
  local index = iterators.indexOf(keys)
  for key in next, items do
    if not index[key] then return false end
  end
  return true
end

---@param items table
---@param key any
---@return function
local function beginTraversal(items, key)
  if type(items) ~= "table" then refuse(items, "next") end
  -- One that is under way may have changed what the keys hold, and must not have its order changed too.
  local before = looseKeys[items]
  if before and covers(before, items) then return traversals[items] end
  local iterator, keys, isTied = iteratorOf(items)
  if isTied then warn(TIED) end
  if keys and type(key) == "table" then warn(SHIFTING) end
  if keys or before then looseKeys[items] = keys end
  traversals[items], isTraversing = iterator, true
  return iterator
end

---@param items table
---@param key? any
---@param mark? any
---@return any key
---@return any value
function order.next(items, key, _, _, _, mark)
  -- The key `false` would fail a test that another passes.
  if mark == ANY_KEY and type(items) == "table" and rawequal(rawget(items, false), nil) then
    return (next(items))
  end
  local iterator = (key or key == false) and traversals[items] or beginTraversal(items, key)
  return iterator(items, key)
end

---@param items table
---@param visit fun(key: any, value: any): any
---@return any
function order.foreach(items, visit)
  if type(items) ~= "table" then refuse(items, "foreach") end
  for key, item in order.pairs(items) do
    local result = visit(key, item)
    if result or result == false then return result end
  end
end

---The functions that a script may hold, by the names that saved games give them.
---@type table<string, function>
order.iterators = { pairs = order.pairs, next = order.next, foreach = order.foreach }

---Makes code that a game loads by itself the game's own, as its files are.
---@param scripting tumble.Scripting
---@param globals table
local function installLoaders(scripting, globals)
  local function adopt(chunk, fault)
    if not chunk then return nil, fault end
    scripting.modules.chunks[debug.getinfo(chunk, "S").source] = true
    return chunk
  end
  -- The usual name is the code itself, and a game may load any amount of that.
  function globals.load(code, name, mode, env)
    return adopt(
      load(type(code) == "string" and order.prepare(code) or code, name or "=(load)", mode, env or globals)
    )
  end
  function globals.loadfile(path, mode, env) return adopt(loadfile(path, mode, env or globals)) end
  function globals.dofile(path) return assert(adopt(loadfile(path, nil, globals)))() end
  globals.loadstring = globals.load
end

---@param scripting tumble.Scripting
---@param globals table that its scripts have
function order.install(scripting, globals)
  identity.owners[globals] = scripting
  globals.pairs, globals.next, globals.table = order.pairs, order.next, copy(table)
  globals.table.foreach = order.foreach
  installLoaders(scripting, globals)
  for _, hook in ipairs { "tickBegan", "tickEnded", "restored" } do
    scripting.world:_hook(hook, forgetTraversals)
  end
end

return order
