-- JSON text to values that keep its layout. The core checks it first, so the two accept the same files.
local layout = require "editor.json.layout"
local value = require "tumble.ffi.value"

local WORDS = { ["true"] = true, ["false"] = false, null = layout.null }
local MARK = "\239\187\191"
local SLASH, STAR, QUOTE, BACKSLASH, COMMA = ('/*"\\,'):byte(1, -1)

---How a file is laid out around and within its value.
---@class editor.Style
---@field before string
---@field after string
---@field step string one level of indentation
---@field newline string
---@field comments? string[] all that it has

local text, at, indent, lastBreak, comments = "", 1, "", 0, {}

---@return string skipped space and comments
---@return integer? noteLength of the comments that end the line on which it began
local function skipSpace()
  local from, noteLength, hasComment, hasBreak = at, nil, false, false
  while true do
    local stop = text:find("[^\1- ]", at) or #text + 1
    local newIndent = stop > at and text:sub(at, stop - 1):match("\n([ \t]*)[^\n]*$")
    if newIndent then
      if hasComment and not hasBreak then noteLength = at - from end
      indent, lastBreak, hasBreak = newIndent, at, true
    end
    at = stop
    if text:byte(at) ~= SLASH then return text:sub(from, at - 1), noteLength end
    at = text:byte(at + 1) == STAR and text:find("*/", at + 2, true) + 2
      or text:find("\n", at, true)
      or #text + 1
    comments[#comments + 1], hasComment = text:sub(stop, at - 1), true
    if comments[#comments]:find("\n") then lastBreak = stop end
  end
end

---@return string
local function readString()
  local from, isPlain = at, true
  repeat
    at = text:find('["\\]', at + 1) --[[@as integer]]
    local byte = text:byte(at)
    if byte == BACKSLASH then
      at, isPlain = at + 1, false
    end
  until byte == QUOTE
  at = at + 1
  return isPlain and text:sub(from + 1, at - 2) or value.parse(text:sub(from, at - 1))
end

---@type fun(): any, string?
local readValue

---@param shape editor.Layout
---@return string
local function readKey(shape)
  local key, from = readString(), at
  skipSpace()
  at = at + 1
  skipSpace()
  shape.colon = shape.colon or text:sub(from, at - 1):match("^[: \t]*$")
  table.insert(shape.keys, key)
  return key
end

---Reads on to the next member, and gives the one before it any comment that ends its line.
---@param shape editor.Layout
---@param key string|integer
---@return string space that is left
local function readSeparator(shape, key)
  local space, noteLength = skipSpace()
  shape.hasLastComma = text:byte(at) == COMMA or nil
  if shape.hasLastComma then
    local before = space:find("/", 1, true) and space:gsub("[ \t]+$", "") or ""
    at = at + 1
    space, noteLength = skipSpace()
    space, noteLength = before .. space, noteLength and #before + noteLength
  end
  if not noteLength then return space end
  shape.notes = shape.notes or {}
  shape.notes[key] = space:sub(1, noteLength)
  return space:sub(noteLength + 1)
end

---@param isList boolean
---@return table
local function readContainer(isList)
  ---@type editor.Layout
  local shape = { isList = isList, keys = not isList and {} or nil, leads = {}, indent = indent, from = at }
  local items, closer, count = {}, isList and 93 or 125, 0
  at = at + 1
  local space = skipSpace()
  while text:byte(at) ~= closer do
    count = count + 1
    shape.leads[count] = space
    local key = isList and count or readKey(shape)
    local item, spelling = readValue()
    items[key] = item
    if spelling then
      shape.spellings = shape.spellings or {}
      shape.spellings[key] = { value = item, text = spelling }
    end
    space = readSeparator(shape, key)
  end
  shape.width = lastBreak < shape.from and at - shape.from - 1 or nil
  shape.tail, shape.source, shape.to, at = space, text, at, at + 1
  return setmetatable(items, shape)
end

function readValue()
  local byte, from = text:byte(at), at
  if byte == 123 or byte == 91 then return (readContainer(byte == 91)) end
  if byte == QUOTE then
    local item = readString()
    return item, (#item ~= at - from - 2 or item:find("\\", 1, true)) and text:sub(from, at - 1) or nil
  end
  local word = text:match("^[%w.+-]*", at)
  at = at + #word
  if WORDS[word] ~= nil then return WORDS[word] end
  local number = tonumber(word) or value.parse(word)
  return number, tostring(number) ~= word and word or nil
end

---Raises an error that begins with the line, as in `3: cause`.
---@param source string in UTF-8
---@return any item
---@return editor.Style style
return function(source)
  local style = { newline = source:match("\r\n?") or "\n", comments = {} }
  text, at, indent, lastBreak, comments = source:gsub("\r\n?", "\n"), 1, "", 0, style.comments
  while text:sub(at, at + 2) == MARK do
    at = at + #MARK
  end
  local zero = text:find("\0", 1, true)
  if zero then
    local _, breaks = text:sub(1, zero):gsub("\n", "")
    error(("%d: has a zero byte, which no text has; remove it"):format(breaks + 1), 0)
  end
  local reason, line = value.findFault(text:sub(at))
  if reason then error(("%d: %s"):format(line, reason), 0) end
  skipSpace()
  style.before, style.step = text:sub(1, at - 1), text:match('\n([ \t]+)["{[]') or "  "
  local item = readValue()
  style.after = skipSpace()
  return item, style
end
