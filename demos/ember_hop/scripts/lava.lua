local sparks = require "scripts.sparks"

-- Gives off embers. The burning is the action "burn".
---@class ember.Lava: tumble.Behaviour
local Lava = {}

function Lava:start()
  local place, halfW = self.entity.Transform, self.entity.Collider2D.halfW
  self:every(25 / halfW, function()
    local drift = { vx = math.random(-12, 12), vy = -math.random(25, 60), life = 1.6 }
    sparks.spawn(self.world, place.x + (2 * math.random() - 1) * halfW, place.y - 10, "#ff9a4d", drift)
  end)
end

return Lava
