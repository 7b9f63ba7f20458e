-- Takes a ball off the table. The cue ball goes back to its spot.
---@class scenes.Pocket: tumble.Behaviour
local Pocket = {}

---@param ball tumble.Entity
function Pocket:onSensorEnter(ball)
  if ball.script then
    ball.script:spot()
  else
    ball:destroy()
  end
end

return Pocket
