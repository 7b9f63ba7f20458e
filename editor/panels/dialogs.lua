-- What comes up over the panels: a question, and the list of all commands.
local actions = require "editor.window.actions"
local ffi = require "ffi"
local registry = require "editor.commands.registry"
local ui = require "tumble.ffi.ui"

---@class editor.Dialogs
---@field app editor.App
---@field private asked? editor.Question the one that is open
---@field private search? string while the palette is open
---@field private choice integer
local Dialogs = {}
Dialogs.__index = Dialogs

local WIDTH = 440

---@param app editor.App
---@return editor.Dialogs
function Dialogs.new(app) return setmetatable({ app = app, choice = 1 }, Dialogs) end

---@param question editor.Question
---@param isNew boolean
---@return integer? answer
local function ask(question, isNew)
  local key, answer = isNew and "" or ffi.string(ui.frame.key), nil
  ui.space(WIDTH, 0)
  ui.text(question.text)
  if question.field then
    if isNew or not ui.frame.is_any_active then ui.focusNext() end
    question.typed = ui.textBox("answer", question.typed, nil, WIDTH)
  end
  ui.space(0, 4)
  for number, offered in ipairs(question.answers) do
    local isKeyed = (number == 1 and key:find("^keypad enter$") or number == 1 and key == "return")
      or (not offered.command and key == "escape")
    if ui.button(offered.label, number == 1) or isKeyed then answer = number end
    ui.sameLine()
  end
  return answer
end

---@private
function Dialogs:drawQuestion()
  local editor = self.app.editor
  local question, answer = editor.question, nil
  local isNew = question ~= self.asked
  self.asked = question
  ui.popup("question", question and isNew, function()
    answer = question and ask(question, isNew)
    if answer or not question then ui.closePopup() end
  end, true)
  if answer then editor:run("question.answer", { number = answer }) end
end

---@private
function Dialogs:drawPalette()
  local editor, key, chosen = self.app.editor, ffi.string(ui.frame.key), nil
  local isNew = editor.view.showsPalette
  editor.view.showsPalette = nil
  ui.popup("palette", isNew, function()
    if isNew or not ui.frame.is_any_active then ui.focusNext() end
    local search, found =
      ui.textBox("command", isNew and "" or self.search or "", "Find a command", WIDTH), {}
    for _, command in ipairs(registry.all) do
      if command.title and ui.matches(command.title .. " " .. command.name, search) then
        found[#found + 1] = command
      end
    end
    local step = key == "down" and 1 or key == "up" and -1 or 0
    self.choice, self.search =
      search == self.search and math.max(1, math.min(self.choice + step, #found)) or 1, search
    ui.scroller("commands", 340, function()
      if step ~= 0 then ui.scrollTo((self.choice - 8) * ui.room().row_height) end
      for i, command in ipairs(found) do
        if ui.row(command.title, i == self.choice) or (key == "return" and i == self.choice) then
          chosen = command
        end
        ui.sameLine(WIDTH - 130)
        ui.text(actions.keysOf(command) or "", ui.DIM)
      end
    end)
    if chosen or key == "escape" then ui.closePopup() end
  end, true)
  if chosen then editor:run(chosen.name) end
end

function Dialogs:draw()
  self:drawPalette()
  self:drawQuestion()
end

return Dialogs
