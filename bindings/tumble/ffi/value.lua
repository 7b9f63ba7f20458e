-- Lua tables to the core's JSON values and back. An entity passes as {"$entity": id}.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local C = require("tumble.ffi.library").C

local value = {
  ---@type table<metatable, boolean>
  entityMetatables = {},
}

local MAX_DEPTH = 900 -- cJSON reads no deeper than 1000
local ENTITY_KEY = "$entity"

---@param item any
---@return boolean
function value.isEntity(item) return value.entityMetatables[getmetatable(item)] == true end

---@type fun(item: any, depth: integer): ffi.cdata*?, string?
local encode

---@param container ffi.cdata*
---@param key string|integer
---@param item any
---@param depth integer
---@return string? fault that starts with the path to it
local function append(container, key, item, depth)
  local encoded, fault = encode(item, depth + 1)
  local isName = type(key) == "string"
  if encoded then
    C.tb_value_append(container, isName and key or nil, encoded)
    return nil
  end
  C.tb_value_free(container)
  if depth >= 8 then return fault end
  return (isName and ".%s%s" or "[%d]%s"):format(key, fault)
end

---@param items table
---@param depth integer
---@return ffi.cdata*?, string?
local function encodeTable(items, depth)
  if depth > MAX_DEPTH then return nil, ": nests too deep; does a table contain itself?" end
  local keys, length, size = {}, 0, 0
  for key in pairs(items) do
    size = size + 1
    if type(key) == "string" then keys[#keys + 1] = key end
  end
  -- With holes, `#` depends on how the table was made.
  while rawget(items, length + 1) ~= nil do
    length = length + 1
  end
  -- The order of LuaJIT's `pairs` differs between runs.
  if keys[2] then table.sort(keys) end
  if size ~= #keys and size ~= length then
    return nil, ": must be a list without holes, or have only names as keys"
  end
  local container = C.tb_value_create(length > 0 and C.TB_VALUE_ARRAY or C.TB_VALUE_OBJECT, 0, nil)
  for i = 1, size do
    local key = length > 0 and i or keys[i]
    local fault = append(container, key, items[key], depth)
    if fault then return nil, fault end
  end
  return container
end

function encode(item, depth)
  local kind = type(item)
  if kind == "number" then return C.tb_value_create(C.TB_VALUE_NUMBER, item, nil) end
  if kind == "boolean" then return C.tb_value_create(C.TB_VALUE_BOOL, item and 1 or 0, nil) end
  if kind == "nil" then return C.tb_value_create(C.TB_VALUE_NULL, 0, nil) end
  if kind == "table" then
    return encodeTable(value.isEntity(item) and { [ENTITY_KEY] = item.id } or item, depth)
  end
  if kind ~= "string" then return nil, (": must be data that a scene can hold, not a %s"):format(kind) end
  if item:find("\0", 1, true) then return nil, ": cannot hold a zero byte" end
  return C.tb_value_create(C.TB_VALUE_STRING, 0, item)
end

---The caller frees the result with `tb_value_free`.
---@param item any
---@param source string names the call in an error
---@return ffi.cdata* TbValue *
function value.encode(item, source)
  local encoded, fault = encode(item, 0)
  if fault then errors.fail("%s%s", source, (fault:gsub("^%.", ": "))) end
  return encoded --[[@as ffi.cdata*]]
end

---@param item ffi.cdata* TbValue *
---@param world? tumble.CoreWorld finds the entities that the value refers to
---@param lines? table<table, integer> gets the line of each list and object
---@return any
function value.decode(item, world, lines)
  local kind = C.tb_value_type(item)
  if kind == C.TB_VALUE_NUMBER then return C.tb_value_number(item) end
  if kind == C.TB_VALUE_BOOL then return C.tb_value_number(item) ~= 0 end
  if kind == C.TB_VALUE_STRING then return ffi.string(C.tb_value_text(item)) end
  if kind == C.TB_VALUE_NULL then return nil end
  local items, index, child = {}, 1, C.tb_value_next(item, nil)
  while child ~= nil do
    items[kind == C.TB_VALUE_ARRAY and index or ffi.string(C.tb_value_key(child))] =
      value.decode(child, world, lines)
    index, child = index + 1, C.tb_value_next(item, child)
  end
  if lines then lines[items] = C.tb_value_line(item) end
  if world and type(items[ENTITY_KEY]) == "string" then return world:find(items[ENTITY_KEY]) end
  return items
end

---As `encode`, but the collector frees the result.
---@param item any
---@param source string
---@return ffi.cdata* TbValue *
function value.hold(item, source) return ffi.gc(value.encode(item, source), C.tb_value_free) end

---As `decode`, and frees it.
---@param item ffi.cdata* TbValue *
---@param lines? table<table, integer>
---@return any
function value.take(item, lines)
  local decoded = value.decode(item, nil, lines)
  C.tb_value_free(item)
  return decoded
end

---@param text string
---@return any item nil unless the text is one JSON value
function value.parse(text)
  if text:find("\0", 1, true) then return nil end
  local parsed = C.tb_value_parse(text)
  if parsed == nil then return nil end
  local item = value.decode(parsed)
  C.tb_value_free(parsed)
  return item
end

---What is wrong with the text of a JSON file, if anything is.
---@param text string
---@return string? reason
---@return integer line
function value.findFault(text)
  local reason = ffi.new("char[400]")
  local line = C.tb_value_find_fault(text, #text, reason, 400)
  return line > 0 and ffi.string(reason) or nil, line
end

local TOKEN_KINDS = {
  [C.TB_TOKEN_END] = "end",
  [C.TB_TOKEN_SPACE] = "space",
  [C.TB_TOKEN_COMMENT] = "comment",
  [C.TB_TOKEN_STRING] = "string",
  [C.TB_TOKEN_WORD] = "word",
  [C.TB_TOKEN_PUNCTUATION] = "punctuation",
  [C.TB_TOKEN_UNCLOSED] = "unclosed",
}
local token = ffi.new("TbToken") --[[@as any]]

---The token of JSON text that begins at a place.
---@param text string
---@param at integer
---@return "end"|"space"|"comment"|"string"|"word"|"punctuation"|"unclosed" kind
---@return integer after where the next begins
function value.tokenAt(text, at)
  token["end"] = at - 1
  C.tb_token_next(token, text)
  return TOKEN_KINDS[tonumber(token.kind)], token["end"] + 1
end

---A number, even if it is in quotes.
---@param item any
---@return number?
function value.number(item)
  if type(item) == "string" and item:find("[^ +%-.%deE]") then return nil end
  return tonumber(item)
end

return value
