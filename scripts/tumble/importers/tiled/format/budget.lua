-- Bounds the work that a map may ask for. Tiles, templates and inherited properties let a small file repeat much.

---@class tumble.tiled.Budget
---@field private left number
local Budget = {}
Budget.__index = Budget

local MOST_VALUES = 2 ^ 23

---@return tumble.tiled.Budget
function Budget.new() return setmetatable({ left = MOST_VALUES }, Budget) end

---A long string counts for as many values as would take its memory.
---@param item any
---@return number values
function Budget.sizeOf(item)
  if type(item) ~= "table" then return type(item) == "string" and 1 + #item / 64 or 1 end
  local size = 1
  for _, member in pairs(item) do
    size = size + Budget.sizeOf(member)
  end
  return size
end

---@return number values
function Budget:remaining() return self.left end

---Raises a fault once too much is spent.
---@param values number
---@param place string|tumble.tiled.Node
function Budget:spend(values, place)
  self.left = self.left - values
  if self.left >= 0 then return end
  local reason = "the map's tiles, objects and colliders come to over the limit of %d values; split it"
  if type(place) ~= "string" then place = place:place() end
  error(("%s: " .. reason):format(place, MOST_VALUES), 0)
end

return Budget
