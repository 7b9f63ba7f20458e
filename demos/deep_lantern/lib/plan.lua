-- The plan of a new cave: three levels of earth and caverns, each on a floor of stone that only a bomb breaks.
local plan = { TILE = 16, COLUMNS = 72, LEVEL = 20, LEVELS = 3, STONE = 47, BEDROCK = 48, ORE = 49 }

-- The last floor is the bottom.
plan.ROWS = plan.LEVEL * plan.LEVELS + 2

---@class deep.Spot
---@field column integer
---@field row integer

---@class deep.Plan
---@field cells table<integer, table<integer, integer|boolean>> by row and column: a tile, true for earth, or false
---@field start deep.Spot
---@field lift deep.Spot
---@field crystals deep.Spot[]
---@field roosts deep.Spot[]
---@field lakes deep.Spot[] the top left of each

plan.LAKE_COLUMNS, plan.LAKE_ROWS = 10, 4

---@param cells table
---@param left integer
---@param top integer
---@param columns integer
---@param rows integer
---@param cell integer|boolean
local function fill(cells, left, top, columns, rows, cell)
  for row = top, top + rows - 1 do
    for column = left, left + columns - 1 do
      cells[row][column] = cell
    end
  end
end

---Noise, in which each cell then goes with most of its neighbours, a few times over.
---@return table cells
local function caverns()
  local cells
  for _ = 0, 4 do
    local smoother = {}
    for row = 0, plan.ROWS - 1 do
      smoother[row] = {}
      for column = 0, plan.COLUMNS - 1 do
        local solid = 0
        for near = 0, cells and 8 or -1 do
          local line = cells[row + math.floor(near / 3) - 1]
          if not line or line[column + near % 3 - 1] ~= false then solid = solid + 1 end
        end
        smoother[row][column] = solid >= 5 or not cells and math.random() < 0.52
      end
    end
    cells = smoother
  end
  return cells
end

---@param made deep.Plan
---@param level integer
local function furnish(made, level)
  local cells, floor = made.cells, level * plan.LEVEL
  fill(cells, 0, floor, plan.COLUMNS, 2, level == plan.LEVELS and plan.BEDROCK or plan.STONE)
  -- The crystals lie on alternate sides, so that the way down winds.
  local column = level % 2 == 1 and math.random(46, 62) or math.random(8, 24)
  fill(cells, column - 2, floor - 3, 5, 3, false)
  table.insert(made.crystals, { column = column, row = floor - 1 })
  local lake = { column = math.random(28, 34), row = floor - 10 }
  fill(cells, lake.column - 3, lake.row - 4, plan.LAKE_COLUMNS + 6, 4, false)
  fill(cells, lake.column - 1, lake.row, plan.LAKE_COLUMNS + 2, plan.LAKE_ROWS + 1, plan.BEDROCK)
  fill(cells, lake.column, lake.row, plan.LAKE_COLUMNS, plan.LAKE_ROWS, false)
  table.insert(made.lakes, lake)
  for _ = 1, 4 * level + 2 do
    local roost = { column = math.random(20, plan.COLUMNS - 4), row = floor - math.random(4, 15) }
    if cells[roost.row][roost.column] == false then table.insert(made.roosts, roost) end
  end
end

---@return deep.Plan
function plan.make()
  local cells = caverns()
  local made = { cells = cells, crystals = {}, roosts = {}, lakes = {}, start = { column = 16, row = 8 } }
  for _ = 1, 150 do
    local row, column = math.random(plan.ROWS - 1), math.random(plan.COLUMNS - 1)
    cells[row][column] = cells[row][column] and plan.ORE
  end
  for level = 1, plan.LEVELS do
    furnish(made, level)
  end
  made.lift = { column = 36, row = plan.LEVEL * plan.LEVELS - 1 }
  fill(cells, made.lift.column - 3, made.lift.row - 3, 7, 4, false)
  fill(cells, made.start.column - 4, made.start.row - 3, 16, 4, false)
  fill(cells, made.start.column - 4, made.start.row + 1, 9, 1, true)
  fill(cells, 0, 0, plan.COLUMNS, 1, plan.BEDROCK)
  fill(cells, 0, 0, 1, plan.ROWS, plan.BEDROCK)
  fill(cells, plan.COLUMNS - 1, 0, 1, plan.ROWS, plan.BEDROCK)
  return made
end

return plan
