-- Splits Lua source into tokens, so that nothing in a comment or a string is taken for code.

---@class tumble.Token
---@field text string a word or a sign; `"` for any string
---@field string? string the value of a string that has no escapes
---@field line integer
---@field last integer its last byte, in the source with its line ends made "\n"

---@param source string
---@param start integer of the opening quote
---@return integer finish
local function endOfString(source, start)
  local quote, at = source:sub(start, start), start + 1
  while at < #source and source:sub(at, at) ~= quote and source:sub(at, at) ~= "\n" do
    at = source:match("^\\z%s*()", at) or at + (source:sub(at, at) == "\\" and 2 or 1)
  end
  return at
end

---@param source string
---@param start integer
---@return integer finish
---@return string? text nil for white space and comments
---@return string? value
local function tokenAt(source, start)
  local dashes, level = source:match("^(%-?%-?)%[(=*)%[", start)
  if level and dashes ~= "-" then
    local _, finish = source:find("]" .. level .. "]", start, true)
    return finish or #source, dashes == "" and '"' or nil
  end
  local blank = source:match("^%s+", start) or source:match("^%-%-[^\n]*", start)
  if blank then return start + #blank - 1 end
  if source:find("^[\"']", start) then
    local finish = endOfString(source, start)
    return finish, '"', source:sub(start + 1, finish - 1):match("^[^\\]*$")
  end
  local text = source:match("^[%w_\128-\255]+", start)
    or source:match("^%.+", start)
    or source:match("^[=~<>]=", start)
    or source:sub(start, start)
  return start + #text - 1, text
end

---@param source string which need not be valid
---@return tumble.Token[]
return function(source)
  source = source:gsub("\r\n?", "\n")
  local tokens, start, line = {}, 1, 1
  while start <= #source do
    local finish, text, value = tokenAt(source, start)
    if text then table.insert(tokens, { text = text, string = value, line = line, last = finish }) end
    start, line = finish + 1, line + select(2, source:sub(start, finish):gsub("\n", ""))
  end
  return tokens
end
