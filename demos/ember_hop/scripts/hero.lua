-- A ball that rolls and jumps.
---@class ember.Hero: tumble.Behaviour
---@field speed number
---@field acceleration number
---@field jumpSpeed number
---@field grace number seconds by which a jump may be pressed early or late
local Hero = { props = { speed = 250, acceleration = 1500, jumpSpeed = 500, grace = 0.1 } }

function Hero:start()
  self.sinceGround, self.sinceJumpPressed = math.huge, math.huge
  self.probe = { maxDistance = self.entity.Collider2D.radius + 2, exclude = self.entity }
end

---Looks to each side as well as straight down, so that the edge of a ledge counts.
---@return tumble.Entity? ground
function Hero:findGround()
  local place = self.entity.Transform
  for _, offset in ipairs { 0, -9, 9 } do
    local hit = self.world:raycast2D(place.x + offset, place.y, 0, 1, self.probe)
    if hit then return hit.entity end
  end
end

---@param dt number
function Hero:update(dt)
  local input, body = self.world.input, self.entity.RigidBody2D
  local ground = self:findGround()
  local carried = ground and ground.RigidBody2D and ground.RigidBody2D.vx or 0

  local most = self.acceleration * dt
  local change = carried + input:axis("moveX") * self.speed - body.vx
  body.vx = body.vx + math.max(-most, math.min(most, change))
  body.angularVel = (body.vx - carried) / self.entity.Collider2D.radius

  self.sinceGround = ground and 0 or self.sinceGround + dt
  self.sinceJumpPressed = input:pressed("jump") and 0 or self.sinceJumpPressed + dt
  if self.sinceGround <= self.grace and self.sinceJumpPressed <= self.grace then
    body.vy = math.min(body.vy, -self.jumpSpeed)
    self.sinceGround, self.sinceJumpPressed = math.huge, math.huge
  end
end

return Hero
