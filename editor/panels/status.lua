-- The line at the foot of the window: the latest message, or else what the mouse would do.
local realTime = require "tumble.ffi.real_time"
local ui = require "tumble.ffi.ui"

---@class editor.Status
---@field app editor.App
local Status = {}
Status.__index = Status

local MESSAGE_SECONDS = 6
local TOOLS = {
  move = "Drag an entity or an arrow to move it.",
  rotate = "Drag a ring to turn the selection.",
  scale = "Drag a knob to scale the selection.",
  shape = "Drag a handle. Double-click an edge to add a point, and Alt-click a point to delete it.",
}
local NAVIGATION = {
  [2] = "Right drag pans, the wheel zooms, F frames, a right click creates.",
  [3] = "Right drag orbits, and with WASD flies. Middle drag pans, the wheel zooms, F frames, a right click creates.",
}

---@param app editor.App
---@return editor.Status
function Status.new(app) return setmetatable({ app = app }, Status) end

---@param editor editor.Editor
---@return string
local function hint(editor)
  if editor.preview and not editor.preview.clip then
    return "An edit to a field that has a track sets a key at the playhead. K adds keys, and ■ ends the preview."
  end
  local view = editor.view
  if view.hand.path and not editor.play then
    return (view.hand.isKept and "Each click places one. " or "")
      .. "Q turns it by a quarter, "
      .. (view.dimensions == 3 and "Page Up and Page Down move the grid, " or "")
      .. "Ctrl turns snapping on or off, and Escape puts it down."
  end
  if not editor.play then
    return TOOLS[view.tool] .. "  " .. NAVIGATION[view.side and 2 or view.dimensions]
  end
  if editor.play:isLive() then
    return "The keys are the game's. Drag a body (with Alt, if the game uses the mouse). F6 pauses, Shift+F5 stops."
  end
  return "Drag along the timeline, change a field or save a script, and the same input plays again under the change."
end

function Status:draw()
  local editor = self.app.editor
  local last = editor.log[#editor.log]
  if last and realTime() - last.time < MESSAGE_SECONDS then
    ui.text(last.text:match("[^\n]*"), last.isError and ui.ERROR or ui.TEXT)
  else
    ui.text(hint(editor), ui.DIM)
  end
end

return Status
