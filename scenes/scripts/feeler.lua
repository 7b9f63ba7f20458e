-- Lights one part of a compound body while that part touches something.
---@class scenes.Feeler: tumble.Behaviour
local Feeler = {}

function Feeler:start()
  self.touches, self.color = 0, self.entity.Renderable2D.color
end

---@param change integer
function Feeler:count(change)
  self.touches = self.touches + change
  self.entity.Renderable2D.color = self.touches > 0 and "#fff2a8" or self.color
end

function Feeler:onCollisionEnter() self:count(1) end

function Feeler:onCollisionExit() self:count(-1) end

return Feeler
