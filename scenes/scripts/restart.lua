-- Starts the scene again on "reset".
---@class scenes.Restart: tumble.Behaviour
local Restart = {}

function Restart:update()
  if self.world.input:pressed("reset") then self.world:loadScene(self.world.scene) end
end

return Restart
