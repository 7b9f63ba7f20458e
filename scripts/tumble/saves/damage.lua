-- Checks on what is read from a saved game, which may have been forged.
local damage = {}

local MOST = 2 ^ 53

---@param format string
---@param ... any
function damage.raise(format, ...) error(format:format(...), 0) end

---@generic T
---@param item T
---@param kind type
---@param what string
---@return T
function damage.expect(item, kind, what)
  if type(item) ~= kind or (kind == "number" and item - item ~= 0) then
    damage.raise("%s must be a %s", what, kind == "number" and "finite number" or kind)
  end
  return item
end

---@param item any
---@param what string
---@param most? integer
---@return integer
function damage.count(item, what, most)
  most = most or MOST
  if type(item) ~= "number" or not (item >= 0 and item <= most and item % 1 == 0) then
    damage.raise("%s must be a whole number from 0 to %.0f", what, most)
  end
  return item
end

---@param item any nil is empty
---@param what string
---@return table
function damage.list(item, what) return item == nil and {} or damage.expect(item, "table", what) end

return damage
