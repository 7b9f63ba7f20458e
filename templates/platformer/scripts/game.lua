-- Keeps the score, and shows it.

---@class Game: tumble.Behaviour
local Game = {}

function Game:start()
  self.coins, self.total, self.hasWon = 0, #self.world:tagged("coin"), false
  self.world:on("coinTaken", function() self.coins = self.coins + 1 end)
  self.world:on("won", function() self.hasWon = true end)
end

---@param g tumble.Graphics
function Game:draw(g)
  g:circle(32, 32, 12, "#ffcf3f")
  g:text(
    self.coins .. " / " .. self.total,
    52,
    32,
    { size = 24, bold = true, valign = "middle", color = "#2b2135" }
  )
  local hint = self.hasWon and "R plays again" or "Reach the flag. Arrows run, Space jumps."
  g:text(hint, g.width - 20, 32, { align = "right", valign = "middle", color = "#2b2135" })
  if self.hasWon then
    g:text(
      "You made it!",
      g.width / 2,
      140,
      { size = 56, bold = true, align = "center", outline = "#2b2135" }
    )
  end
end

return Game
