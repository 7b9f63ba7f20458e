-- JSON text to values that keep its layout.
local layout = require "editor.json.layout"
local value = require "tumble.ffi.value"

local MAX_DEPTH = 900
local WORDS = { ["true"] = true, ["false"] = false, null = layout.null }

---How a file is laid out around and within its value.
---@class editor.Style
---@field before string
---@field after string
---@field step string one level of indentation
---@field newline string

local text, at, indent, lastBreak = "", 1, "", 0

---@param advice string
local function fail(advice)
  local _, lines = text:sub(1, at):gsub("\n", "")
  error(
    ("%d: this is not valid JSON; %s"):format(lines + 1, at > #text and "the file ends too soon" or advice),
    0
  )
end

---@return string skipped
local function skipSpace()
  local from = at
  at = text:find("[^ \t\r\n]", at) or #text + 1
  if at == from then return "" end
  local skipped = text:sub(from, at - 1)
  local newIndent = skipped:match("\n([ \t]*)[^\n]*$")
  indent, lastBreak = newIndent or indent, newIndent and from or lastBreak
  return skipped
end

---@return string
local function readString()
  local from, isPlain = at, true
  repeat
    at = text:find('["\\]', at + 1) or #text + 1
    local byte = text:byte(at) or fail("")
    if byte == 92 then
      at, isPlain = at + 1, false
    end
  until byte == 34
  at = at + 1
  return isPlain and text:sub(from + 1, at - 2)
    or value.parse(text:sub(from, at - 1))
    or fail("look at the escapes")
end

---@type fun(depth: integer): any, string?
local readValue

---@param shape editor.Layout
---@param items table
---@return string
local function readKey(shape, items)
  if text:byte(at) ~= 34 then fail("a key needs double quotes") end
  local key, from = readString(), at
  if items[key] ~= nil then fail(('"%s" is there twice; keep one'):format(key)) end
  skipSpace()
  if text:byte(at) ~= 58 then fail("a colon is missing") end
  at = at + 1
  skipSpace()
  shape.colon = shape.colon or text:sub(from, at - 1):match("^[: \t]*$")
  table.insert(shape.keys, key)
  return key
end

---@param isList boolean
---@param depth integer
---@return table
local function readContainer(isList, depth)
  if depth > MAX_DEPTH then fail("it nests too deep") end
  ---@type editor.Layout
  local shape = { isList = isList, keys = not isList and {} or nil, leads = {}, indent = indent, from = at }
  local items, closer, count = {}, isList and 93 or 125, 0
  at = at + 1
  local space = skipSpace()
  while count > 0 or text:byte(at) ~= closer do
    count = count + 1
    shape.leads[count] = space
    local key = isList and count or readKey(shape, items)
    local item, spelling = readValue(depth + 1)
    items[key] = item
    if spelling then
      shape.spellings = shape.spellings or {}
      shape.spellings[key] = { value = item, text = spelling }
    end
    space = skipSpace()
    if text:byte(at) == closer then break end
    if text:byte(at) ~= 44 then fail("look for a missing comma or bracket here") end
    at = at + 1
    space = skipSpace()
  end
  shape.width = lastBreak < shape.from and at - shape.from - 1 or nil
  shape.tail, shape.source, shape.to, at = space, text, at, at + 1
  return setmetatable(items, shape)
end

function readValue(depth)
  local byte, from = text:byte(at), at
  if byte == 123 or byte == 91 then return (readContainer(byte == 91, depth)) end
  if byte == 34 then
    local item = readString()
    return item, #item ~= at - from - 2 and text:sub(from, at - 1) or nil
  end
  local word = text:match("^[%w.+-]*", at)
  local number = word:find("^%-?%d[%d.eE+-]*$") and tonumber(word)
  if not number and WORDS[word] == nil then
    fail("look for a missing or extra comma, quote or bracket here")
  end
  at = at + #word
  if number then return number, tostring(number) ~= word and word or nil end
  return WORDS[word]
end

---Raises an error that begins with the line, as in `3: cause`.
---@param source string
---@return any item
---@return editor.Style style
return function(source)
  local style = { newline = source:find("\r\n", 1, true) and "\r\n" or "\n" }
  text, indent, lastBreak = source:gsub("\r\n", "\n"), "", 0
  at = text:sub(1, 3) == "\239\187\191" and 4 or 1
  skipSpace()
  style.before, style.step = text:sub(1, at - 1), text:match("\n([ \t]+)%S") or "  "
  local item = readValue(0)
  style.after = skipSpace()
  if at <= #text then fail("something follows the end") end
  return item, style
end
