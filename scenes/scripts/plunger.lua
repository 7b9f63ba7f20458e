-- Draws the spring of the entity's slider back while jump is held, and lets it go.
---@class scenes.Plunger: tumble.Behaviour
---@field speed number units a second
local Plunger = { props = { speed = 60 } }

---@param dt number
function Plunger:update(dt)
  local joint = self.entity.Joint2D
  local drawn = math.min(joint.motorTargetPos + self.speed * dt, joint.limitMax)
  joint.motorTargetPos = self.world.input:down("jump") and drawn or 0
end

return Plunger
