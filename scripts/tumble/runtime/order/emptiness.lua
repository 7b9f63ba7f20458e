-- The first key of a table takes a pass over all of it to find. `next(t) == nil` does not care which key it gets, so
-- calls like it are marked in a script's source, with more arguments. No line moves.
local setOf = require "tumble.util.set_of_words"
local tokenize = require "tumble.util.lua_tokens"

local emptiness = { MARK = "any key" }

-- It is the sixth, beyond the parameters of any function that a game might put in the place of `next`.
local ARGUMENTS = (", nil, nil, nil, nil, %q"):format(emptiness.MARK)

local OPENING, CLOSING = setOf "( { [", setOf ") } ]"
local NOT_A_CALL, EQUALITY = setOf ". : function", setOf "== ~="
local CONDITION_BEGINS, VALUE_BEGINS = setOf "if elseif while and or", setOf "= in return until end"

---@param texts string[]
---@param opening integer the place of a call's bracket
---@return integer? closing nil unless it has exactly one argument, whatever that returns
local function endOfOneArgument(texts, opening)
  local depth = 0
  for i = opening, #texts do
    depth = depth + (OPENING[texts[i]] and 1 or CLOSING[texts[i]] and -1 or 0)
    if depth == 1 and texts[i] == "," then return nil end
    if depth == 0 then
      local last = texts[i - 1]
      return (last == "]" or last:find("^[%a_]")) and i or nil
    end
  end
end

---Whether a `local`, a `for` or a function gives the name to something of its own. `local next = next` does not.
---@param texts string[]
---@param place integer of the name
---@return boolean
local function isDeclared(texts, place)
  local first, last = place, place
  while texts[first - 1] == "," do
    first = first - 2
  end
  while texts[last + 1] == "," do
    last = last + 2
  end
  local before = texts[first - 1]
  if before == "local" then return texts[last + 2 + place - first] ~= "next" end
  if before ~= "(" then return before == "for" or before == "function" end
  repeat
    first = first - 2
  until texts[first - 1] ~= "." and texts[first - 1] ~= ":"
  return texts[first] == "function" or texts[first - 1] == "function"
end

---@param texts string[]
---@param first integer
---@param last integer
---@return boolean
local function isOnlyTested(texts, first, last)
  local before, after = texts[first - 1], texts[last + 1]
  local goesOn = OPENING[after] or after == "." or after == ":" or after == '"' or after == "^"
  if before == "not" then return not goesOn end
  if EQUALITY[before] then return texts[first - 2] == "nil" and not goesOn end
  if EQUALITY[after] then return texts[last + 2] == "nil" and before ~= "#" end
  if after == "and" then
    return CONDITION_BEGINS[before] or OPENING[before] or before == "return" or before == "="
  end
  if not CONDITION_BEGINS[before] or after ~= "do" then
    return CONDITION_BEGINS[before] and after == "then" or false
  end
  -- A `do` may also begin the next statement.
  repeat
    first = first - 1
  until first == 0 or texts[first] == "while" or VALUE_BEGINS[texts[first]]
  return texts[first] == "while"
end

---@param code string
---@return string
function emptiness.mark(code)
  if not code:find("%f[%w_]next%s*%(") or code:find("^\27") then return code end
  local plain, texts, pieces, copied = code:gsub("\r\n?", "\n"), {}, {}, 0
  local tokens = tokenize(plain)
  for i, token in ipairs(tokens) do
    texts[i] = token.text
  end
  for i, text in ipairs(texts) do
    if text == "next" and isDeclared(texts, i) then return code end
    local isCall = text == "next" and texts[i + 1] == "(" and not NOT_A_CALL[texts[i - 1]]
    local closing = isCall and endOfOneArgument(texts, i + 1)
    if closing and tokens[closing].last > copied and isOnlyTested(texts, i, closing) then
      pieces[#pieces + 1], copied = plain:sub(copied + 1, tokens[closing].last - 1), tokens[closing].last - 1
    end
  end
  if not pieces[1] then return code end
  pieces[#pieces + 1] = plain:sub(copied + 1)
  return table.concat(pieces, ARGUMENTS)
end

return emptiness
