-- The row of buttons under the menus.
local actions = require "editor.window.actions"
local ui = require "tumble.ffi.ui"

---@class editor.Toolbar
---@field app editor.App
local Toolbar = {}
Toolbar.__index = Toolbar

local GROUPS = {
  { "tool.move", "tool.rotate", "tool.scale", "tool.shape" },
  { "play.start", "play.pause", "play.step", "play.stop" },
  { "view.2d", "view.3d", "view.top", "view.front", "view.side" },
  { "view.colliders", "view.grid", "view.snap" },
}
local COLLIDERS = { off = "Colliders: off", over = "Colliders: over", only = "Colliders: only" }

---@param app editor.App
---@return editor.Toolbar
function Toolbar.new(app) return setmetatable({ app = app }, Toolbar) end

function Toolbar:draw()
  local editor, view = self.app.editor, self.app.editor.view
  for number, group in ipairs(GROUPS) do
    if number > 1 then
      ui.space(16, 0)
      ui.sameLine()
    end
    for _, name in ipairs(group) do
      actions.button(editor, name, name == "view.colliders" and COLLIDERS[view.colliders] or nil)
      ui.sameLine()
    end
  end
  local unit = view:chosenStep() == 0 and ("(%g)"):format(view:gridStep()) or nil
  local step =
    ui.number("snap step", view:chosenStep(), { speed = 0.1, min = 0, max = 1e6, width = 80, unit = unit })
  ui.help("The grid's step. At 0 it follows the zoom. Hold Ctrl in a drag to snap, or not to.")
  if step then editor:run("view.snapStep", { step = step }) end
  if view.dimensions == 3 and not editor.play then
    ui.sameLine()
    ui.label("at height", ui.DIM)
    ui.sameLine()
    local level = ui.number("grid level", view.level, { speed = 0.05, min = -1e6, max = 1e6, width = 60 })
    ui.help("Raise the grid to build a storey on it. With a piece in hand, Page Up and Page Down do too.")
    if level then editor:run("view.level", { level = level }) end
  end
  if editor.play then
    ui.sameLine()
    actions.button(editor, "view.gameCamera", "Game's camera")
  end
end

return Toolbar
