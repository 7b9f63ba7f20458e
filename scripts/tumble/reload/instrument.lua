-- Puts a call at each place where Lua code can go round: loops, gotos and functions. No line moves.

---@param code string
---@param at integer of a quote
---@return integer last
local function endOfQuoted(code, at)
  local stops, place = "[\\" .. code:sub(at, at) .. "]", at + 1
  while true do
    place = code:find(stops, place) --[[@as integer]]
    if code:sub(place, place) ~= "\\" then return place end
    place = place + 2
  end
end

---@param code string
---@param at integer
---@return integer? last nil unless a long bracket opens here
local function endOfLong(code, at)
  local level = code:match("^%[(=*)%[", at)
  return level and select(2, code:find("]" .. level .. "]", at, true))
end

---Gives the words and the signs, but no string or comment.
---@param code string
---@return fun(): string?, integer, integer next gives a token, its first byte and its last
local function tokens(code)
  local last = 0
  return function()
    while true do
      local first = code:find("%S", last + 1)
      if not first then return nil, last, last end
      local skipped = endOfLong(code, first)
      if code:find("^%-%-", first) then
        skipped = endOfLong(code, first + 2) or code:find("[\r\n]", first) or #code
      elseif code:find("^[\"']", first) then
        skipped = endOfQuoted(code, first)
      end
      last = skipped or select(2, code:find("^[%w_\128-\255]+", first)) or first
      if not skipped then return code:sub(first, last), first, last end
    end
  end
end

---@param code string that is known to compile
---@param call string a statement
---@return string
return function(code, call)
  local pieces, copied, previous, isInHeading = {}, 0, "", false
  local function insertAfter(place)
    pieces[#pieces + 1], copied = code:sub(copied + 1, place), place
  end
  for token, first, last in tokens(code) do
    if token == "function" then
      isInHeading = true
    elseif token == "do" or token == "repeat" or (isInHeading and token == ")") then
      isInHeading = false
      insertAfter(last)
    elseif token == "goto" and previous ~= "." and code:find("^[ \t]+[%a_]", last + 1) then
      insertAfter(first - 1)
    end
    previous = token
  end
  insertAfter(#code)
  return table.concat(pieces, (" %s; "):format(call))
end
