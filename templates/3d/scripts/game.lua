-- Counts the gems and the time, and keeps the player's best.

---@class Game: tumble.Behaviour
local Game = {}

function Game:start()
  self.total, self.gems, self.seconds = #self.world:tagged("gem"), 0, 0
  self.world:on("gemTaken", function()
    self.gems = self.gems + 1
    if self.gems == self.total then self:win() end
  end)
end

function Game:win()
  self.best = math.min(self.seconds, self.world.progress:get("best", self.seconds))
  self.world.progress:set("best", self.best)
  self.world:emit("won")
end

function Game:update(dt)
  if self.gems < self.total then self.seconds = self.seconds + dt end
end

---@param g tumble.Graphics
function Game:draw(g)
  local score = ("Gems %d / %d     %.1f s"):format(self.gems, self.total, self.seconds)
  g:text(score, 20, 16, { size = 24, bold = true, outline = "#2b2135" })
  g:text(
    "Arrows run, Space jumps, R starts again",
    g.width - 20,
    20,
    { align = "right", outline = "#2b2135" }
  )
  if self.best then
    local message = ("Every gem!\nYour best is %.1f s"):format(self.best)
    g:text(message, g.width / 2, 100, { size = 44, bold = true, align = "center", outline = "#2b2135" })
  end
end

return Game
