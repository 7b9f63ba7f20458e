-- The tree of `world.ui` in the game that is being played, and the fields of the element that is chosen.
local literal = require "editor.play.literal"
local tumble = require "tumble"
local ui = require "tumble.ffi.ui"

---@class editor.Elements
---@field app editor.App
---@field private chosen? tumble.Element
local Elements = {}
Elements.__index = Elements

---@param app editor.App
---@return editor.Elements
function Elements.new(app) return setmetatable({ app = app }, Elements) end

---@param element tumble.Element
---@param isFocused boolean
---@return string
local function summaryOf(element, isFocused)
  local x, y, width, height = element:bounds()
  local place = x and ("at %g, %g, %g by %g"):format(x, y, width, height) or "hidden"
  return ("%s, %s%s"):format(tostring(element), place, isFocused and ", in focus" or "")
end

---@param world tumble.World
---@param chosen? tumble.Element whose fields are listed below it
---@return { text: string, element: tumble.Element }[]
function Elements.rows(world, chosen)
  local rows, focused = {}, world.ui:focused()
  local function add(elements, indent)
    for _, element in ipairs(elements) do
      rows[#rows + 1] = { text = indent .. summaryOf(element, element == focused), element = element }
      for name, field in tumble.sortedPairs(element == chosen and element._fields or {}) do
        local isSpelt = name ~= "data" and type(field) ~= "function"
        local line = ("%s    %s = %s"):format(indent, name, isSpelt and literal(field) or "a " .. type(field))
        rows[#rows + 1] = { text = line, element = element }
      end
      add(element:children(), indent .. "    ")
    end
  end
  add(world.ui:children(), "")
  return rows
end

function Elements:draw()
  local play = self.app.editor.play
  if not play then return ui.text("Play the game to see its menus.", ui.DIM) end
  local rows = Elements.rows(play.world, self.chosen)
  if not rows[1] then return ui.text("world.ui has no elements.", ui.DIM) end
  ui.scroller("elements", 0, function()
    ui.rows(#rows, function(index)
      local element = rows[index].element
      if ui.row(rows[index].text) then self.chosen = element ~= self.chosen and element or nil end
    end)
  end)
end

return Elements
