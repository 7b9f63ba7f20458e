-- Kicks away what hits it, flashes, and scores.
---@class scenes.Bumper: tumble.Behaviour
---@field board tumble.Entity has the pinball script
---@field kick number units a second
local Bumper = { props = { kick = 380 } }

function Bumper:start() self.color = self.entity.Renderable2D.color end

---@param ball tumble.Entity
---@param contact tumble.Contact
function Bumper:onCollisionEnter(ball, contact)
  local look, impulse = self.entity.Renderable2D, self.kick * ball:mass()
  ball:applyImpulse(contact.nx * impulse, contact.ny * impulse)
  self.board.script.score = self.board.script.score + 100
  look.color = "#fff2a8"
  self:after(0.1, function() look.color = self.color end)
end

return Bumper
