-- What game.json says about layers.
local errors = require "tumble.ffi.errors"

local layers = {}

---@param game table
---@return string[] names with Default first, whether it is listed or not
function layers.names(game)
  local names = { "Default" }
  for _, name in ipairs(game.layers or {}) do
    if name ~= "Default" then names[#names + 1] = name end
  end
  return names
end

---@param game table
---@param name any
function layers.check(game, name)
  local names = layers.names(game)
  if errors.nearest(name, names) ~= name then
    error(('There is no layer "%s"%s'):format(name, errors.options(name, names)), 0)
  end
end

---@param pair string[]
---@param a string
---@param b string
---@return boolean
function layers.isPair(pair, a, b) return (pair[1] == a and pair[2] == b) or (pair[1] == b and pair[2] == a) end

---@param game table
---@param a string
---@param b string
---@return boolean
function layers.collide(game, a, b)
  for _, pair in ipairs(game.ignore or {}) do
    if layers.isPair(pair, a, b) then return false end
  end
  return true
end

return layers
