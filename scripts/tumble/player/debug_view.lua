-- The debug view's switch, and its panel of counts, times and colours.
local NEXT_MODE = { off = "over", over = "only", only = "off" }
local PHASES = require("tumble.ffi.world")._PHASES
local COUNTS = { "entities", "bodies", "awakeBodies", "colliders", "joints", "pairs", "contacts" }
local LABELS = { awakeBodies = "awake", writeBack = "write back" }
-- Figures that changed in every frame could not be read.
local FRAMES_AVERAGED = 20
-- The panel is laid out for this width, and scaled to the screen's.
local WIDTH, MARGIN, LINE, FONT = 960, 8, 16, 12

---@class tumble.PanelCell
---@field text string
---@field swatch? string a colour

---@class tumble.DebugView
---@field mode tumble.DebugMode
---@field private player tumble.Player
---@field private legend tumble.PanelCell[]
---@field private sums table<string, number> since the rows were last made
---@field private rows? tumble.PanelCell[][]
local DebugView = {}
DebugView.__index = DebugView

---@param player tumble.Player
---@param mode tumble.DebugMode
---@return tumble.DebugView
function DebugView.new(player, mode)
  local legend = {}
  for i, entry in ipairs(player:legend()) do
    legend[i] = { text = entry.name, swatch = entry.color }
  end
  local view = setmetatable({ player = player, legend = legend }, DebugView)
  view:show(mode)
  return view
end

---@param mode tumble.DebugMode
function DebugView:show(mode)
  self.mode, self.sums, self.rows = mode, {}, nil
  self.player:setDebugView(mode)
end

function DebugView:cycle() self:show(NEXT_MODE[self.mode]) end

---@private
---@param stats table
---@return tumble.PanelCell[][]
function DebugView:makeRows(stats)
  local sums = self.sums
  local counts = { { text = ("steps/frame %.1f"):format(sums.steps / sums.frames) } }
  for _, name in ipairs(COUNTS) do
    counts[#counts + 1] = { text = ("%s %d"):format(LABELS[name] or name, stats[name]) }
  end
  if stats.waitingBodies > 0 then
    counts[#counts + 1] = { text = ("waiting %d"):format(stats.waitingBodies) }
  end
  local times = { { text = ("µs/step %.0f"):format(1e6 * sums.total / sums.frames) } }
  for _, name in ipairs(PHASES) do
    times[#times + 1] = { text = ("%s %.0f"):format(LABELS[name] or name, 1e6 * sums[name] / sums.frames) }
  end
  return { counts, times, self.legend }
end

---@private
---@param stats table
---@param steps integer
function DebugView:measure(stats, steps)
  local sums = self.sums
  sums.frames, sums.steps = (sums.frames or 0) + 1, (sums.steps or 0) + steps
  for name, seconds in pairs(stats.times) do
    sums[name] = (sums[name] or 0) + seconds
  end
  if self.rows and sums.frames < FRAMES_AVERAGED then return end
  self.rows, self.sums = self:makeRows(stats), {}
end

---Draws the panel along the bottom of the screen. Its rows wrap if the screen is narrow.
---@param world tumble.World
---@param steps integer the ticks run since the last frame
function DebugView:drawPanel(world, steps)
  if self.mode == "off" then return end
  self:measure(world:stats(), steps)
  local player, scale = self.player, math.max(0.75, self.player.width / WIDTH)
  local margin, line, room = MARGIN * scale, LINE * scale, player.width / scale - 2 * MARGIN
  local placed, lines = {}, 0
  for _, row in ipairs(self.rows) do
    local cellWidth = math.floor((WIDTH - 2 * MARGIN) / math.max(#row, #COUNTS + 1))
    local columns = math.max(1, math.floor(room / cellWidth + 1e-9))
    for i, cell in ipairs(row) do
      local column = (i - 1) % columns
      if column == 0 then lines = lines + 1 end
      placed[#placed + 1] = { cell = cell, x = margin + column * cellWidth * scale, y = (lines - 1) * line }
    end
  end

  local top = player.height - lines * line - margin
  player:rectangle(0, top, player.width, player.height - top, "#0c0e16e0")
  for _, place in ipairs(placed) do
    local cell, x, y = place.cell, place.x, top + margin / 2 + place.y
    if cell.swatch then player:rectangle(x, y + 3 * scale, 9 * scale, 9 * scale, cell.swatch) end
    player:text(cell.text, cell.swatch and x + 14 * scale or x, y, FONT * scale, "#dfe4f0", "left")
  end
end

return DebugView
