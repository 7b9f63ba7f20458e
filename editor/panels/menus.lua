-- The menu bar.
local actions = require "editor.window.actions"
local ui = require "tumble.ffi.ui"

---@class editor.Menus
---@field app editor.App
local Menus = {}
Menus.__index = Menus

local FILE = {
  "file.new",
  "file.open",
  "file.save",
  "file.saveAs",
  "-",
  "prefab.open",
  "prefab.close",
  "-",
  "file.quit",
}
local VIEW = {
  "view.2d",
  "view.3d",
  "view.top",
  "view.front",
  "view.side",
  "view.frame",
  "-",
  "view.grid",
  "view.snap",
  "view.colliders",
  "view.gameCamera",
}
local PLAY = {
  "play.start",
  "play.pause",
  "play.step",
  "play.stop",
  "-",
  "play.keep",
  "-",
  "timeline.back",
  "timeline.takeOver",
  "timeline.applyFromHere",
  "timeline.applyFromStart",
  "timeline.saveSpec",
}

---@param app editor.App
---@return editor.Menus
function Menus.new(app) return setmetatable({ app = app }, Menus) end

function Menus:draw()
  local editor = self.app.editor
  ui.menuBar(function()
    ui.menu("File", function() actions.items(editor, FILE) end)
    ui.menu("Edit", function()
      actions.items(editor, { "edit.undo", "edit.redo", "-", "select.all", "select.none", "-" })
      actions.onSelection(editor)
      actions.items(editor, { "-", "view.palette" })
    end)
    ui.menu("Create", function() actions.creations(editor) end)
    ui.menu("View", function() actions.items(editor, VIEW) end)
    ui.menu("Game", function() actions.items(editor, PLAY) end)
  end)
end

return Menus
