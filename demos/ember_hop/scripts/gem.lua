---@class ember.Gem: tumble.Behaviour
local Gem = {}

---@param dt number
function Gem:update(dt) self.entity.Transform.rz = self.entity.Transform.rz + 1.5 * dt end

return Gem
