-- Steers the hero's body toward the speed that the player asks for.

---@class Hero: tumble.Behaviour
---@field speed number
---@field grip number the share of the difference that one tick makes up
local Hero = { props = { speed = 260, grip = 0.3 } }

function Hero:update()
  local input, body = self.world.input, self.entity.RigidBody2D
  local x, y = input:axis("moveX"), input:axis("moveY")
  -- Two keys at once are no faster than one.
  local speed = self.speed / math.max(1, math.sqrt(x * x + y * y))
  body.vx = body.vx + (x * speed - body.vx) * self.grip
  body.vy = body.vy + (y * speed - body.vy) * self.grip
  if x ~= 0 or y ~= 0 then self.entity.Transform.rz = math.atan2(y, x) end
end

return Hero
