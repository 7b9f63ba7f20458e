-- The CharacterController2D walks and jumps. This turns the hero round, and brings it back from a fall.

---@class Hero: tumble.Behaviour
---@field lowestY number
local Hero = { props = { lowestY = 700 } }

function Hero:start()
  self.homeX, self.homeY = self.entity:worldPosition()
end

function Hero:update()
  local transform, moveX = self.entity.Transform, self.entity.CharacterController2D.moveX
  if moveX ~= 0 then transform.sx = moveX < 0 and -1 or 1 end
  if transform.y > self.lowestY then
    self.entity:teleport(self.homeX, self.homeY)
    self.world:emit("fell")
  end
end

return Hero
