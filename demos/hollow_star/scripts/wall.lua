-- One block of the citadel. Each is an entity of its own, and goes without disturbing the others.
local effects = require "scripts.effects"

---@class hollow.Wall: tumble.Behaviour
local Wall = {}

---@param delay number seconds
function Wall:crumble(delay)
  self:after(delay, function()
    effects.explode(self.world, self.entity.Transform, "#9a7bff", 45)
    self.entity:destroy()
  end)
end

return Wall
