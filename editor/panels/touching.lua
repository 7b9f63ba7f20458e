-- What the selected entity is in contact with now. A click on one selects it.
local ui = require "tumble.ffi.ui"

---@class editor.Touching
---@field app editor.App
local Touching = {}
Touching.__index = Touching

---@param app editor.App
---@return editor.Touching
function Touching.new(app) return setmetatable({ app = app }, Touching) end

function Touching:draw()
  local editor, rows = self.app.editor, {}
  local _, entity = editor:primary()
  if not (editor.play and entity) then return ui.text("Play the game and select an entity.", ui.DIM) end
  for _, kind in ipairs { "touching", "overlapping" } do
    for _, other in ipairs(entity[kind](entity)) do
      rows[#rows + 1] = { text = kind .. " " .. other.id, entity = other }
    end
  end
  if not rows[1] then return ui.text(entity.id .. " touches nothing.", ui.DIM) end
  ui.scroller("contacts", 0, function()
    ui.rows(#rows, function(index)
      if ui.row(rows[index].text) then
        editor:run("select.set", { keys = { editor:keyOf(rows[index].entity) } })
      end
    end)
  end)
end

return Touching
