-- Data that can outlast a scene or a run: numbers, strings, booleans, and tables of those whose keys are numbers or
-- strings. docs/game_flow.md has its spelling in JSON.
local buffer = require "string.buffer"
local errors = require "tumble.ffi.errors"
local value = require "tumble.ffi.value"

local plainData = {}

local MAX_DEPTH, DEEPEST_NAMED = 900, 8 -- cJSON reads no deeper than 1000

---@param items table
---@return (number|string)[]? keys the numbers and then the strings, each ascending; nil if it has any other
local function keysOf(items)
  local keys, names, isSorted = {}, {}, true
  for key in next, items do
    if type(key) == "string" then
      names[#names + 1] = key
    elseif type(key) == "number" then
      isSorted = isSorted and key == #keys + 1
      keys[#keys + 1] = key
    else
      return nil
    end
  end
  if not isSorted then table.sort(keys) end
  table.sort(names)
  return table.move(names, 1, #names, #keys + 1, keys)
end

---@param item any
---@return string? fault
local function faultOfScalar(item)
  local kind = type(item)
  if kind == "number" then return item - item ~= 0 and ": cannot keep " .. item or nil end
  if kind == "string" then return item:find("\0", 1, true) and ": cannot hold a zero byte" or nil end
  if kind == "boolean" or kind == "nil" then return nil end
  return (": must be data that a file can hold, not a %s"):format(kind)
end

---@param item any
---@param depth integer
---@return any copy
---@return string? fault that starts with the path to it
local function copyOf(item, depth)
  if type(item) ~= "table" then return item, faultOfScalar(item) end
  if value.isEntity(item) then return nil, ": cannot keep an entity; keep its id" end
  if depth > MAX_DEPTH then return nil, ": nests too deep; does a table contain itself?" end
  local keys, copy = keysOf(item), {}
  if not keys then return nil, ": its keys must be numbers or strings; for an entity, use its id" end
  for _, key in ipairs(keys) do
    local isName = type(key) == "string"
    local member, fault = copyOf(rawget(item, key), depth + 1)
    if isName and faultOfScalar(key) then return nil, ": a key cannot hold a zero byte" end
    if fault then
      return nil, depth < DEEPEST_NAMED and (isName and ".%s%s" or "[%s]%s"):format(key, fault) or fault
    end
    copy[key] = member
  end
  return copy
end

---Raises an error unless it is plain data.
---@param item any
---@param call string
---@return any
function plainData.copy(item, call)
  local copy, fault = copyOf(item, 0)
  if fault then errors.fail("%s%s", call, (fault:gsub("^%.", ": "))) end
  return copy
end

---@param character string
---@return string
local function escape(character) return ("\\u%04x"):format(character:byte()) end

---@param items table
---@return integer? length nil unless its keys are 1 to that, and it has some
local function lengthOfList(items)
  local length, size = #items, 0
  for key in next, items do
    if type(key) ~= "number" or key < 1 or key > length or key % 1 ~= 0 then return nil end
    size = size + 1
  end
  return size > 0 and size == length and length or nil
end

---@param out string.buffer
---@param item any
---@param spelt table<string, string> the texts so far, since a saved game repeats them
local function put(out, item, spelt)
  if type(item) == "string" then
    spelt[item] = spelt[item] or ('"' .. item:gsub('[%c"\\]', escape) .. '"')
    out:put(spelt[item])
  elseif type(item) == "number" then
    out:putf("%.17g", item)
  elseif type(item) ~= "table" then
    out:put(tostring(item))
  elseif lengthOfList(item) then
    for i = 1, #item do
      put(out:put(i == 1 and "[" or ","), item[i], spelt)
    end
    out:put("]")
  else
    out:put("{")
    for i, key in ipairs(assert(keysOf(item))) do
      local name = type(key) == "string" and (key:sub(1, 1) == "[" and "[" .. key or key)
        or ("[%.17g]"):format(key)
      put(out:put(i == 1 and "" or ","), name, spelt)
      put(out:put(":"), item[key], spelt)
    end
    out:put("}")
  end
end

---As one line of JSON, in which every number reads back exactly. The key 5 is "[5]", and the key "[a" is "[[a".
---@param item any
---@return string
function plainData.spell(item)
  local out = buffer.new()
  put(out, item, {})
  return out:tostring()
end

---@param name string|integer
---@return string|number? key
local function keyOf(name)
  if type(name) ~= "string" or name:sub(1, 1) ~= "[" then return name end
  if name:sub(2, 2) == "[" then return name:sub(2) end
  local number = tonumber(name:match("^%[(.*)%]$") or "")
  return number == number and number or nil
end

---Gives back the keys that `spell` was given.
---@param item any as JSON is parsed
---@return any item nil if a key is misspelt, or is there twice
function plainData.unspell(item)
  if type(item) ~= "table" then return item end
  local items = {}
  for name, member in next, item do
    local key, read = keyOf(name), plainData.unspell(member)
    if key == nil or read == nil or items[key] ~= nil then return nil end
    items[key] = read
  end
  return items
end

return plainData
