-- The tabs under the viewport.
local ui = require "tumble.ffi.ui"

---@class editor.Drawer
---@field app editor.App
---@field private pages table<string, any>
local Drawer = {}
Drawer.__index = Drawer

local TABS = { "Console", "Journal", "Touching", "Time", "Layers", "Elements", "Keyframes", "Clips" }

---@param app editor.App
---@return editor.Drawer
function Drawer.new(app)
  local pages = {}
  for _, name in ipairs(TABS) do
    pages[name] = require("editor.panels." .. name:lower()).new(app)
  end
  return setmetatable({ app = app, pages = pages }, Drawer)
end

function Drawer:draw()
  local editor = self.app.editor
  local wanted = editor.wantedTab
  editor.wantedTab = nil
  ui.tabs(function()
    for _, name in ipairs(TABS) do
      ui.tab(name, function() self.pages[name]:draw() end, name == wanted)
    end
  end)
end

return Drawer
