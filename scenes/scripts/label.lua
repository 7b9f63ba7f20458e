-- Writes a few words at the entity's place.
---@class scenes.Label: tumble.Behaviour
---@field text string
---@field dimensions 2|3
local Label = { props = { text = "", dimensions = 2 } }

---@param g tumble.Graphics
function Label:draw(g)
  local x, y, z = self.entity:worldPosition()
  local left, top = g:project(x, y, self.dimensions == 3 and z or nil)
  if left and top then g:text(self.text, left, top, { size = 14, color = "#e6ebf7", align = "center" }) end
end

return Label
