-- Takes one field of the entity's Effect2D up to 1 and back, again and again.
---@class scenes.Pulse: tumble.Behaviour
---@field field string
local Pulse = { props = { field = "flash" } }

function Pulse:update() self.entity.Effect2D[self.field] = 0.5 - 0.5 * math.cos(2 * self.world.time) end

return Pulse
