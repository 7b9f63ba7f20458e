-- The editor's messages, and a line for Lua.
local ffi = require "ffi"
local ui = require "tumble.ffi.ui"

---@class editor.Console
---@field app editor.App
---@field private typed string
---@field private history string[]
---@field private place integer in `history`
---@field private edition integer a text box that is being typed in takes new text only under a new id
---@field private wantsFocus? boolean
---@field private scrolling table
local Console = {}
Console.__index = Console

---@param app editor.App
---@return editor.Console
function Console.new(app)
  return setmetatable(
    { app = app, typed = "", history = {}, place = 1, edition = 0, scrolling = {} },
    Console
  )
end

---@param text string
---@private
function Console:replace(text)
  self.typed, self.edition, self.wantsFocus = text, self.edition + 1, true
end

---@private
function Console:drawPrompt()
  if self.wantsFocus then ui.focusNext() end
  local typed, wasEntered = ui.textBox("Lua", self.typed, "Lua, with world, selected and tumble")
  local key = ui.item().is_active and ffi.string(ui.frame.key)
  self.typed, self.wantsFocus = typed, nil
  if wasEntered and typed:find("%S") then
    self.history[#self.history + 1], self.place = typed, #self.history + 2
    self.app.editor:run("console.run", { code = typed })
    self:replace("")
  elseif key == "up" or key == "down" then
    self.place = math.max(1, math.min(self.place + (key == "up" and -1 or 1), #self.history + 1))
    self:replace(self.history[self.place] or "")
  end
end

function Console:draw()
  ui.scroller("log", -26, function()
    for _, entry in ipairs(self.app.editor.log) do
      ui.text(entry.text, entry.isError and ui.ERROR or entry.text:find("^> ") and ui.DIM or ui.TEXT)
    end
    ui.followEnd(self.scrolling)
  end)
  ui.scope(tostring(self.edition), function() self:drawPrompt() end)
end

return Console
