-- Catches the scarecrow, carried or thrown, and hangs him by the collar.
local farm = require "lib.farm"

---@class farm.Peg: tumble.Behaviour
local Peg = {}

---@param chest tumble.Entity
function Peg:onSensorEnter(chest)
  if chest.id ~= "scarecrow/chest" or self.entity.Joint3D then return end
  if chest.script.carrier then chest.script:release(0, 0, 0) end
  chest:removeTag("portable")
  self.entity:add("Joint3D", {
    type = "spring",
    entityB = chest,
    anchorAY = 0.35,
    anchorBY = 0.28,
    length = 0.01,
    stiffness = 600,
    damping = 90,
  })
  farm.sparkle(self.world, self.entity:worldPosition())
end

return Peg
