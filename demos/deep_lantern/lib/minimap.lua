-- A map of what the miners have seen. It is kept on a canvas, and only what is new is drawn there.
local plan = require "lib.plan"

---@class deep.Minimap
---@field world tumble.World
---@field seen integer[] cells, in the order that they were seen or changed
---@field isSeen table<integer, true>
local Minimap = { SCALE = 2 }
Minimap.__index = Minimap

local SIGHT = 7
local COLORS = { [plan.STONE] = "#9aa3b8", [plan.BEDROCK] = "#443d5a", [plan.ORE] = "#ffd24a" }
local MARKS = { crystal = "#6ff0e8", miner = "white" }

-- How much of `seen` is on the canvas. It belongs to the picture, and is no part of the game.
local painted = 0

---@param world tumble.World
---@return deep.Minimap
function Minimap.new(world) return setmetatable({ world = world, seen = {}, isSeen = {} }, Minimap) end

---@param column integer
---@param row integer
function Minimap:mark(column, row)
  local cell = row * plan.COLUMNS + column
  self.isSeen[cell], self.seen[#self.seen + 1] = true, cell
end

function Minimap:look()
  for _, miner in ipairs(self.world:tagged "miner") do
    local column, row = self.world:find("cave"):cellAt(miner.Transform.x, miner.Transform.y)
    for y = math.max(row - SIGHT, 0), math.min(row + SIGHT, plan.ROWS - 1) do
      for x = math.max(column - SIGHT, 0), math.min(column + SIGHT, plan.COLUMNS - 1) do
        if (x - column) ^ 2 + (y - row) ^ 2 < SIGHT ^ 2 and not self.isSeen[y * plan.COLUMNS + x] then
          self:mark(x, y)
        end
      end
    end
  end
end

---@param g tumble.Graphics
function Minimap:draw(g)
  local cave, scale = assert(self.world:find "cave"), Minimap.SCALE
  g:push()
  if g:canvas("minimap", plan.COLUMNS, plan.ROWS) then painted = 0 end
  for i = painted + 1, #self.seen do
    local column, row = self.seen[i] % plan.COLUMNS, math.floor(self.seen[i] / plan.COLUMNS)
    local tile = cave:getTile(column, row)
    g:rectangle(column, row, 1, 1, COLORS[tile] or tile and "#7a5640" or "#191420")
  end
  painted = #self.seen
  g:pop()
  g:image("canvas:minimap", 0, 0, { scale = scale, filter = "pixel" })
  g:scale(scale / plan.TILE)
  for tag, color in pairs(MARKS) do
    for _, entity in ipairs(self.world:tagged(tag)) do
      g:circle(entity.Transform.x, entity.Transform.y, 20, color)
    end
  end
  local lift = self.world:find("lift").Transform
  g:rectangle(lift.x - 20, lift.y - 24, 40, 48, "#f2b632")
end

return Minimap
