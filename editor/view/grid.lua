-- The lines of the grid. They are the same lines wherever the view goes, and thin out as it draws back.
local gizmo = require "editor.view.gizmo"
local vector = require "editor.model.vector"

local grid = {}

local GREY, LINES_OUT, LINES_ROUND_PIECE = 0x8890a400, 30, 4

---@param number integer of the line, from the origin
---@param along string
---@param strength number
---@return integer
local function colorOf(number, along, strength)
  if number == 0 then return gizmo.COLORS[along] - 0xff + math.floor(math.min(0x70 * strength, 0xff)) end
  return GREY + math.floor(math.min((number % 10 == 0 and 0x40 or 0x1c) * strength, 0xff))
end

---@param center editor.Vector
---@param across string the axis that the grid lies across
---@param step number
---@param reach number
---@param visit fun(middle: editor.Vector, along: string, number: integer)
local function eachLine(center, across, step, reach, visit)
  local first, second = ("xyz"):gsub(across, ""):match("(.)(.)")
  for _, axes in ipairs { { first, second }, { second, first } } do
    local apart = axes[1]
    for number = math.ceil((center[apart] - reach) / step), math.floor((center[apart] + reach) / step) do
      visit(center + vector.along(apart) * (number * step - center[apart]), axes[2], number)
    end
  end
end

---Over the whole of a flat view.
---@param view editor.View
---@return tumble.Guide[]
function grid.flat(view)
  local lens, standpoint, lines = view:lens(), view.standpoints[view.dimensions], {}
  local reach = standpoint.span * math.max(lens.width / lens.height, 1) / 2
  eachLine(
    standpoint.center,
    lens.across --[[@as string]],
    view:gridStep(),
    reach,
    function(middle, along, number)
      local half, color = vector.along(along) * reach, colorOf(number, along, view.dimensions - 1)
      lines[#lines + 1] = { from = middle - half, to = middle + half, fromColor = color, toColor = color }
    end
  )
  return lines
end

---A level disc of lines, which fades toward its rim.
---@param lines tumble.Guide[]
---@param center editor.Vector
---@param step number
---@param reach number
---@param strength number
local function addDisc(lines, center, step, reach, strength)
  eachLine(center, "y", step, reach, function(middle, along, number)
    local share = math.min(vector.length(middle - center) / reach, 1)
    local half = vector.along(along) * (reach * math.sqrt(1 - share * share))
    local color, clear = colorOf(number, along, strength * (1 - share)), colorOf(number, along, 0)
    lines[#lines + 1] = { from = middle, to = middle + half, fromColor = color, toColor = clear }
    lines[#lines + 1] = { from = middle, to = middle - half, fromColor = color, toColor = clear }
  end)
end

---At its level, for the player to draw among the walls. A floor may hide it, so a piece in hand gets some of its own.
---@param view editor.View
---@return tumble.Guide[]
function grid.deep(view)
  local lens, lines, hand = view:lens(), {}, view.hand
  if lens.across or not view.showsGrid then return lines end
  local center, step = view.standpoints[3].center, view:gridStep()
  addDisc(lines, vector.new(center.x, view.level, center.z), step, LINES_OUT * step, 5)
  if hand.floor then addDisc(lines, hand.floor, view:snapStep(), LINES_ROUND_PIECE * view:snapStep(), 8) end
  return lines
end

return grid
