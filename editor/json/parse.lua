-- JSON text to values that keep its layout. The core gives both the values and the tokens, and this only notes
-- beside each value how it was written.
local layout = require "editor.json.layout"
local value = require "tumble.ffi.value"

local MARK = "\239\187\191"
local COMMA, END_OF_LIST, END_OF_OBJECT = (",]}"):byte(1, -1)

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
  local kind, after = value.tokenAt(text, at)
  while kind == "space" or kind == "comment" do
    local piece = text:sub(at, after - 1)
    local isBroken = piece:find("\n", 1, true)
    if kind == "comment" then
      comments[#comments + 1], hasComment = piece, true
    elseif isBroken then
      if hasComment and not hasBreak then noteLength = at - from end
      indent, hasBreak = piece:match("\n([ \t]*)[^\n]*$"), true
    end
    at, lastBreak = after, isBroken and at or lastBreak
    kind, after = value.tokenAt(text, at)
  end
  return text:sub(from, at - 1), noteLength
end

---@return string spelling
local function readToken()
  local from, _ = at, nil
  _, at = value.tokenAt(text, at)
  return text:sub(from, at - 1)
end

---@type fun(item: any): any, string?
local annotate

---@param shape editor.Layout
---@return string
local function readKey(shape)
  local quoted = readToken()
  local key, from = quoted:find("\\", 1, true) and value.parse(quoted) or quoted:sub(2, -2), at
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

---@param items table
---@return table items with their layout
local function annotateContainer(items)
  local isList = text:sub(at, at) == "["
  ---@type editor.Layout
  local shape = { isList = isList, keys = not isList and {} or nil, leads = {}, indent = indent, from = at }
  local closer, count = isList and END_OF_LIST or END_OF_OBJECT, 0
  at = at + 1
  local space = skipSpace()
  while text:byte(at) ~= closer do
    count = count + 1
    shape.leads[count] = space
    local key = isList and count or readKey(shape)
    local item, spelling = annotate(items[key])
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

---Takes the value that the text goes on to spell. Gives it back, with its spelling if that is not the usual one.
function annotate(item)
  if type(item) == "table" then return (annotateContainer(item)) end
  local spelling = readToken()
  if item == nil then return layout.null end
  if type(item) == "string" then return item, spelling:find("\\", 1, true) and spelling or nil end
  return item, tostring(item) ~= spelling and spelling or nil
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
  local json = text:sub(at)
  local reason, line = value.findFault(json)
  if reason then error(("%d: %s"):format(line, reason), 0) end
  skipSpace()
  style.before, style.step = text:sub(1, at - 1), text:match('\n([ \t]+)["{[]') or "  "
  local item = annotate(value.parse(json))
  style.after = skipSpace()
  return item, style
end
