local ledger = require "ledger"

local Mote = { props = { hits = 0, trail = {} } }

function Mote:start()
  self.place, self.body = self.entity.Transform, self.entity.RigidBody2D or self.entity.RigidBody3D
  self:every(0.1, function(_, step) self.hits = self.hits + step end, 2)
  self.stopHearing = self.world:on("ping", function(data) ledger.add(data.size + self.hits) end)
end

function Mote:update()
  self.trail[self.world.tick % 5 + 1] = self.place.y
  if self.body and (self.entity.RigidBody2D or self.entity.RigidBody3D) then ledger.add(self.body.vx) end
end

function Mote:onCollisionEnter(other, contact)
  self.hits, self.lastMet = self.hits + 1, other
  ledger.add(contact.speed + (other.alive and 1 or 0))
end

function Mote:onDestroy() ledger.add(self.hits + (self.lastMet and #self.lastMet.tags or 0)) end

return Mote
