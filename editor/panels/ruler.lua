-- Seconds along a bar, and the buttons that play a preview, for the keyframes and the clips.
local actions = require "editor.window.actions"
local ui = require "tumble.ffi.ui"
local vector = require "editor.model.vector"

---@class editor.Ruler
---@field left number where 0 is
---@field right number
---@field length number seconds between them
local Ruler = { HEIGHT = 19 }
Ruler.__index = Ruler

local LABEL_PITCH, SNAP_PITCH, MARGIN = 60, 4, 8

---@param least number
---@return number step 1, 2 or 5 times a power of ten
local function roundStep(least)
  local step = 10 ^ math.floor(math.log10(least))
  return step >= least and step
    or step * 2 >= least and step * 2
    or step * 5 >= least and step * 5
    or step * 10
end

---@param left number
---@param right number
---@param length number
---@return editor.Ruler
function Ruler.new(left, right, length)
  return setmetatable(
    { left = left + MARGIN, right = math.max(right - MARGIN, left + 2 * MARGIN), length = length },
    Ruler
  )
end

---@param time number
---@return number
function Ruler:xOf(time) return self.left + (self.right - self.left) * time / self.length end

---Rounded to a step that is a few points wide.
---@param x number
---@return number
function Ruler:timeAt(x)
  local pace = self.length / (self.right - self.left)
  local step = 10 ^ math.ceil(math.log10(pace * SNAP_PITCH))
  step = step / 2 >= pace * SNAP_PITCH and step / 2 or step
  return tonumber(("%.6f"):format(vector.snap(math.max(0, x - self.left) * pace, step))) --[[@as number]]
end

---@param playhead? number
---@return number? time that the pointer is holding it at
function Ruler:draw(playhead)
  ui.moveTo(self.left - MARGIN, ui.room().y)
  local item = ui.surface("ruler", self.right - self.left + 2 * MARGIN, Ruler.HEIGHT)
  local step = roundStep(self.length * LABEL_PITCH / (self.right - self.left))
  ui.drawBox(item.left, item.top, item.right, item.bottom, ui.WELL, 0)
  for number = 0, math.floor(self.length / step + 1e-9) do
    local x, text = self:xOf(number * step), ("%g"):format(number * step)
    ui.drawLine(x, item.top + 4, x, item.bottom, ui.DIM, 1)
    if x + 3 + ui.textWidth(text) < item.right then ui.drawText(x + 3, item.top + 1, ui.DIM, text) end
  end
  if playhead and playhead <= self.length then
    local x = self:xOf(playhead)
    ui.drawTriangle(x - 5, item.bottom - 9, x + 5, item.bottom - 9, x, item.bottom, ui.PLAYHEAD)
  end
  return item.is_active and ui.frame.down[0] and math.min(self:timeAt(ui.frame.x), self.length) or nil
end

---Play or pause, the end of the preview, and its time.
---@param editor editor.Editor
---@param clip? string nil for the tracks
function Ruler.drawControls(editor, clip)
  local preview = editor.preview and editor.preview.clip == clip and editor.preview or nil
  local isPlaying = preview and preview.isPlaying
  if ui.button("▶ Preview", isPlaying) then
    editor:run(isPlaying and "preview.pause" or "preview.play", { clip = clip })
  end
  ui.help("Plays or pauses it in the view. The scene stays as it is.")
  ui.sameLine()
  actions.button(editor, "preview.stop", "■")
  ui.sameLine()
  local look = { speed = 0.01, min = 0, max = 1e6, unit = "s", width = 64 }
  local time =
    ui.number("playhead", tonumber(("%.3f"):format(preview and preview.time or 0)) --[[@as number]], look)
  if time then editor:run("preview.seek", { clip = clip, time = tonumber(("%.3f"):format(time)) }) end
end

return Ruler
