-- Crouches a character while its input is held, and stands it up again once there is room.
---@class scenes.Croucher: tumble.Behaviour
---@field tall number half heights of the collider
---@field low number
---@field isCrouched boolean
local Croucher = { props = { tall = 1, low = 0.5, isCrouched = false } }

function Croucher:update()
  local wanted = self.world.input:down("crouch")
  if wanted ~= self.isCrouched and self.entity:resize(wanted and self.low or self.tall) then
    self.isCrouched = wanted
  end
end

return Croucher
