-- Carries the sun of its entity's Light round the sky.
---@class scenes.Sundial: tumble.Behaviour
---@field period number seconds
---@field angle number
local Sundial = { props = { period = 40 } }

function Sundial:start() self.angle = -1 end

---@param dt number
function Sundial:update(dt)
  self.angle = self.angle + 2 * math.pi * dt / self.period
  self.entity.Light.sunX, self.entity.Light.sunZ = math.sin(self.angle), math.cos(self.angle)
end

return Sundial
