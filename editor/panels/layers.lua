-- The game's layers, and a matrix of which collide. It is symmetric, so only half of it shows.
local layers = require "editor.model.layers"
local ui = require "tumble.ffi.ui"

---@class editor.LayersPage
---@field app editor.App
local Layers = {}
Layers.__index = Layers

local NAME_WIDTH, MATRIX_LEFT, CELL = 150, 220, 26

---@param app editor.App
---@return editor.LayersPage
function Layers.new(app) return setmetatable({ app = app }, Layers) end

---@param game table
---@param names string[]
---@param row integer
---@private
function Layers:drawRow(game, names, row)
  local editor, name = self.app.editor, names[row]
  ui.label(tostring(row), ui.DIM)
  ui.sameLine(26)
  ui.disabled(row == 1, function()
    local renamed = ui.textField("name", name, nil, NAME_WIDTH)
    if renamed then editor:run("layer.rename", { name = name, to = renamed }) end
    ui.sameLine()
    if ui.button("×") then editor:run("layer.remove", { name = name }) end
  end)
  for column = 1, row do
    local other = names[column]
    ui.sameLine(MATRIX_LEFT + (column - 1) * CELL)
    local collide = ui.checkbox("with " .. other, layers.collide(game, name, other))
    ui.help(("Whether %s collides with %s"):format(name, other))
    if collide ~= nil then editor:run("layer.collide", { a = name, b = other, collide = collide }) end
  end
end

function Layers:draw()
  local editor = self.app.editor
  local game = editor.history.current.game
  local names = layers.names(game)
  ui.scroller("layers", 0, function()
    ui.disabled(editor.play or editor.outer[1], function()
      local added = ui.textField("new layer", "", "Add a layer", NAME_WIDTH + 26)
      if added then editor:run("layer.add", { name = added }) end
      for column = 1, #names do
        ui.sameLine(MATRIX_LEFT + (column - 1) * CELL + 4)
        ui.label(tostring(column), ui.DIM)
      end
      for row, name in ipairs(names) do
        ui.scope(name, function() self:drawRow(game, names, row) end)
      end
    end)
  end)
end

return Layers
