-- Opens the door once every plate is pressed, and says what to do next.

---@class Game: tumble.Behaviour
local Game = {}

function Game:start()
  self.hasWon = false
  self.world:on("won", function() self.hasWon = true end)
end

function Game:areAllPressed()
  for _, plate in ipairs(self.world:tagged("plate")) do
    if not plate.script.isPressed then return false end
  end
  return true
end

function Game:update()
  local door = self.world:find("door")
  if door and self:areAllPressed() then
    local x, y = door:worldPosition()
    self.world:burst(x, y, 60, { halfH = 50, speed = 140, drag = 3, color = "#b8566a", shape = "square" })
    door:destroy()
  end
end

---@param g tumble.Graphics
function Game:draw(g)
  local task = self.world:find("door") and "Push a crate onto each plate" or "Take the treasure"
  g:text(self.hasWon and "Well done" or task, 26, 16, { size = 22, bold = true })
  g:text("Arrows walk, R starts again", g.width - 26, 20, { size = 18, align = "right", color = "#9aa6cc" })
  if self.hasWon then
    g:text(
      "It is yours!",
      g.width / 2,
      255,
      { size = 56, bold = true, align = "center", outline = "#1d2233" }
    )
  end
end

return Game
