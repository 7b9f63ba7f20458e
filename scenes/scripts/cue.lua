-- Aims the entity, a cue ball, and strikes it harder the longer that jump was held.
---@class scenes.Cue: tumble.Behaviour
---@field speed number at full power
---@field aim number radians from X toward Z
---@field power number from 0 to 1, which takes a second
local Cue = { props = { speed = 9, aim = 0, power = 0 } }

local SLOWEST_TURN, FASTEST_TURN = 0.1, 2 -- radians a second

function Cue:start()
  self.home, self.turn = { self.entity:worldPosition() }, SLOWEST_TURN
end

function Cue:spot()
  local body = self.entity.RigidBody3D
  body.vx, body.vy, body.vz, body.avx, body.avy, body.avz = 0, 0, 0, 0, 0, 0
  self.entity:teleport(unpack(self.home))
end

---@return boolean
function Cue:isReady()
  local body = self.entity.RigidBody3D
  return math.abs(body.vx) + math.abs(body.vz) < 0.01
end

---@param dt number
function Cue:update(dt)
  local input = self.world.input
  -- A tap is a fine correction, and a held key gathers speed.
  self.turn = input:down("moveX") and math.min(self.turn + 2 * dt, FASTEST_TURN) or SLOWEST_TURN
  self.aim = self.aim + input:axis("moveX") * self.turn * dt
  if input:down("jump") and self:isReady() then
    self.power = math.min(self.power + dt, 1)
  elseif self.power > 0 then
    local impulse = self.power * self.speed * self.entity:mass()
    self.entity:applyImpulse(math.cos(self.aim) * impulse, 0, math.sin(self.aim) * impulse)
    self.power = 0
  end
end

---@param g tumble.Graphics
function Cue:draw(g)
  if not self:isReady() then return end
  local x, y, z = self.entity:worldPosition()
  local dx, dz = math.cos(self.aim), math.sin(self.aim)
  local function line(from, to, style)
    local x1, y1 = g:project(x + dx * from, y, z + dz * from)
    local x2, y2 = g:project(x + dx * to, y, z + dz * to)
    if x1 and y1 and x2 and y2 then g:line(x1, y1, x2, y2, style) end
  end
  local hit = self.world:raycast3D(x, y, z, dx, 0, dz, { exclude = { self.entity } })
  line(0.04, hit and hit.distance or 1, { color = "#ffffff70" })
  local back = 0.05 + 0.2 * self.power
  line(-back, -back - 0.7, { color = "#e8c890", width = 5 })
end

return Cue
