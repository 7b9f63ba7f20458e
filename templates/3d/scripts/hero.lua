-- Brings the hero back from a fall, and cheers at the end. Its traits do the running, the jumping and the animation.

---@class Hero: tumble.Behaviour
local Hero = {}

function Hero:start()
  self.homeX, self.homeY, self.homeZ = self.entity:worldPosition()
  self.world:on("won", function() self.entity:play("cheer") end)
end

function Hero:update()
  if self.entity.Transform.y > -8 then return end
  self.entity:teleport(self.homeX, self.homeY, self.homeZ)
  self.world:emit("fell")
end

return Hero
