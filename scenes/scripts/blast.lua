-- Sets off an explosion at the entity's place when jump is pressed.
---@class scenes.Blast: tumble.Behaviour
---@field radius number
---@field speed number
local Blast = { props = { radius = 300, speed = 900 } }

function Blast:update()
  if not self.world.input:pressed("jump") then return end
  local x, y = self.entity:worldPosition()
  self.world:explode2D(x, y, self.radius, self.speed)
end

return Blast
