-- The run so far, as a bar to drag along.
local actions = require "editor.window.actions"
local ui = require "tumble.ffi.ui"

---@class editor.Timeline
---@field app editor.App
---@field private heldAt? integer the tick under the pointer, in a drag
local Timeline = {}
Timeline.__index = Timeline

local HEIGHT, SHORTEST = 24, 120
local UNREADY, READY, PLAYED, EDIT = 0x272c38ff, 0x343b4cff, 0x3f6fb5ff, 0x7ee08aff

---@param app editor.App
---@return editor.Timeline
function Timeline.new(app) return setmetatable({ app = app }, Timeline) end

---@param play editor.Play
---@private
function Timeline:drawBar(play)
  local item, length = ui.surface("timeline", ui.room().width, HEIGHT), math.max(play.tape.length, SHORTEST)
  local left, top, right, bottom, isActive = item.left, item.top, item.right, item.bottom, item.is_active
  ---@param tick integer
  local function xOf(tick) return left + (right - left) * tick / length end
  ui.drawBox(left, top, right, bottom, ui.WELL, 0)
  ui.drawBox(left, top, xOf(play.tape.length), bottom, UNREADY, 0)
  ui.drawBox(left, top, xOf(play.checkpoints.reached), bottom, READY, 0)
  ui.drawBox(left, top, xOf(play.run.tick), bottom, PLAYED, 0)
  for marks, color in pairs { [play.tape.changes] = ui.DIM, [play.take.deeds] = ui.WARM } do
    local y, isMarked = color == ui.DIM and bottom - 7 or top, {}
    for tick in pairs(marks) do
      local x = math.floor(xOf(tick))
      if tick <= play.tape.length and not isMarked[x] then ui.drawLine(x, y, x, y + 7, color, 1) end
      isMarked[x] = true
    end
  end
  for _, tick in ipairs(play.take.editTicks) do
    ui.drawLine(xOf(tick), top, xOf(tick), bottom, EDIT, 2)
  end
  local head = xOf(play:destination())
  ui.drawLine(head, top - 2, head, bottom + 2, 0xffffffff, 2)
  local tick =
    math.max(0, math.min(math.floor((ui.frame.x - left) / (right - left) * length + 0.5), play.tape.length))
  if isActive and (play.isRunning or tick ~= self.heldAt) then
    self.app.editor:run("timeline.seek", { tick = tick })
  end
  self.heldAt = isActive and tick or nil
end

function Timeline:draw()
  local editor = self.app.editor
  local play = editor.play
  if not play then return end
  self:drawBar(play)
  actions.button(editor, "timeline.back", "◀")
  ui.sameLine()
  actions.button(editor, "play.step", "▶")
  ui.sameLine()
  actions.button(editor, "timeline.takeOver", "Take over")
  ui.sameLine()
  -- A spec cannot be saved until all applies from the start, so the two share a place.
  local last = play.take.editTicks[1] and "timeline.applyFromStart" or "timeline.saveSpec"
  for _, name in ipairs { "timeline.applyFromHere", last } do
    actions.button(editor, name)
    ui.sameLine()
  end
  local tick = play.run.tick
  if play.goal then
    ui.label(("Simulating to tick %d: %d to go"):format(play.goal, play.goal - tick), ui.WARM)
  else
    local state = play.world.hasQuit and "the game has quit"
      or play:isLive() and "recording"
      or play.isRunning and "replaying"
      or "paused"
    ui.label(("tick %d of %d, %.2f s, %s"):format(tick, play.tape.length, tick * play.world.dt, state))
  end
end

return Timeline
