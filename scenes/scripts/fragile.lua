-- Sends a character back to where it began when it is crushed.
---@class scenes.Fragile: tumble.Behaviour
local Fragile = {}

function Fragile:start()
  self.x, self.y, self.z = self.entity:worldPosition()
end

function Fragile:onCrushed() self.entity:teleport(self.x, self.y, self.z) end

return Fragile
