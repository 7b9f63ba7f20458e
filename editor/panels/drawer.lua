-- The tabs under the viewport.
local ui = require "tumble.ffi.ui"

---@class editor.Drawer
---@field private pages table<string, any>
local Drawer = {}
Drawer.__index = Drawer

local TABS = { "Console", "Journal", "Touching", "Time", "Layers", "Elements" }

---@param app editor.App
---@return editor.Drawer
function Drawer.new(app)
  local pages = {}
  for _, name in ipairs(TABS) do
    pages[name] = require("editor.panels." .. name:lower()).new(app)
  end
  return setmetatable({ pages = pages }, Drawer)
end

function Drawer:draw()
  ui.tabs(function()
    for _, name in ipairs(TABS) do
      ui.tab(name, function() self.pages[name]:draw() end)
    end
  end)
end

return Drawer
