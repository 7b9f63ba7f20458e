-- The level's marks, by column and row from 0.
local stretches = require "art.ember_hop.level"

local grid = { width = 0, height = 22 }

local rows = {}
for _, stretch in ipairs(stretches) do
  local lines = {}
  for line in stretch:gmatch("%S+") do
    assert(#line == #(lines[1] or line), "this row is not as wide as the first: " .. line)
    table.insert(lines, line)
  end
  for row = 1, grid.height do
    rows[row] = (rows[row] or "") .. (lines[row - grid.height + #lines] or ("."):rep(#lines[1]))
  end
  grid.width = grid.width + #lines[1]
end

---Beyond the edges, the level goes on as it ends.
---@param column integer
---@param row integer
---@return string
function grid.at(column, row)
  local x = math.max(1, math.min(grid.width, column + 1))
  return rows[math.max(1, math.min(grid.height, row + 1))]:sub(x, x)
end

---@param column integer
---@param row integer
---@param dx integer
---@param dy integer
---@return integer # how many like marks follow each other that way, from the next cell on
function grid.run(column, row, dx, dy)
  local count, mark = 1, grid.at(column + dx, row + dy)
  while grid.at(column + dx * (count + 1), row + dy * (count + 1)) == mark do
    count = count + 1
  end
  return count
end

return grid
