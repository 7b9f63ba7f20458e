-- A small asteroid, which bullets break.
local effects = require "scripts.effects"

---@class hollow.Rock: tumble.Behaviour
---@field health number
local Rock = { props = { health = 6 } }

local RUBBLE =
  { image = "images/rock_1.png", size = 22, speed = 240, drag = 2, spin = 5, endScale = 0, endOpacity = 1 }

---@param damage number
function Rock:hurt(damage)
  self.health = self.health - damage
  if self.health > 0 then return end
  local place = self.entity.Transform
  self.world:burst(place.x, place.y, 14, RUBBLE)
  effects.sound(self.world, "thud.wav", place)
  self.entity:destroy()
end

return Rock
