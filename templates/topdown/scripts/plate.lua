-- A plate is pressed while a crate lies on it.

---@class Plate: tumble.Behaviour
---@field isPressed boolean
local Plate = { props = { isPressed = false } }

function Plate:update()
  self.isPressed = false
  for _, other in ipairs(self.entity:overlapping()) do
    if other:hasTag("crate") then self.isPressed = true end
  end
  self.entity.Renderable2D.color = self.isPressed and "#5fb85a" or "#b8566a"
end

return Plate
