-- Puts a call at each place where Lua code can go round: loops, gotos and functions. No line moves.
local tokenize = require "tumble.util.lua_tokens"

---@param code string that is known to compile
---@param call string a statement
---@return string
return function(code, call)
  code = code:gsub("\r\n?", "\n")
  local tokens, pieces, copied, isInHeading = tokenize(code), {}, 0, false
  local function insertAfter(place)
    pieces[#pieces + 1], copied = code:sub(copied + 1, place), place
  end
  for i, token in ipairs(tokens) do
    local text = token.text
    if text == "function" then
      isInHeading = true
    elseif text == "do" or text == "repeat" or (isInHeading and text == ")") then
      isInHeading = false
      insertAfter(token.last)
    elseif
      text == "goto"
      and (i == 1 or tokens[i - 1].text ~= ".")
      and code:find("^[ \t]+[%a_]", token.last + 1)
    then
      insertAfter(token.last - #text)
    end
  end
  insertAfter(#code)
  return table.concat(pieces, (" %s; "):format(call))
end
