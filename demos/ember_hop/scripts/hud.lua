-- The title, the counters, and the cards for winning and losing.
local pixelArt = require "lib.pixel_art"

---@class ember.Hud: tumble.Behaviour
---@field game ember.Game
local Hud = {}

local MIDDLE = pixelArt.WIDTH / 2
local CREAM, GOLD, LILAC, SHADE = "#fffbe0", "#ffe27a", "#c9b8e8", "#1a1226c8"

local CONTROLS = {
  { "", "keys", "gamepad" },
  { "move", "arrows or A D", "stick" },
  { "jump", "space", "A" },
  { "pause", "esc", "start" },
}

function Hud:start()
  self.game = assert(self.world:find("game")).script --[[@as ember.Game]]
  self.world:on("coinTaken", function() self.coinAt = self.world.time end)
end

---@param seconds number
---@return string
local function clock(seconds) return ("%d:%04.1f"):format(seconds / 60, math.floor(seconds % 60 * 10) / 10) end

---@param g tumble.Graphics
---@param text string
---@param y number
---@param color string
local function line(g, text, y, color) pixelArt.text(g, text, MIDDLE, y, { align = "center", color = color }) end

---@param result ember.Result|ember.Game
---@return string
function Hud:describe(result)
  return ("%d/%d coins in %s"):format(result.coins, self.game.coinsInAll, clock(result.seconds))
end

---@param g tumble.Graphics
---@param purpose string
---@param y number
function Hud:drawPrompt(g, purpose, y)
  local button = self.world.input:label("confirm")
  line(g, ("press %s to %s"):format(button, purpose), y, self.world.time % 1 < 0.6 and CREAM or GOLD)
end

---@param g tumble.Graphics
function Hud:drawTitle(g)
  pixelArt.image(g, "title", MIDDLE, 14 + 2 * math.sin(2 * self.world.time), { pivotX = 0.5 })
  pixelArt.band(g, 52, 13, SHADE)
  line(g, "carry the last flame to the beacon", 54, LILAC)
  self:drawPrompt(g, "start", 72)
  if self.game.best then line(g, "best: " .. self:describe(self.game.best), 86, CREAM) end
  pixelArt.band(g, 140, 40, SHADE)
  for row, cells in ipairs(CONTROLS) do
    for column, x in ipairs { 68, 114, 212 } do
      local color = (row == 1 or column == 1) and GOLD or CREAM
      pixelArt.text(g, cells[column], x, 133 + 9 * row, { color = color })
    end
  end
end

---@param g tumble.Graphics
function Hud:drawCounters(g)
  local game = self.game
  for i = 1, game.fullHearts do
    pixelArt.image(g, "heart", 10 * i - 4, 6, { regionX = i <= game.hearts and 0 or 9, regionW = 9 })
  end
  local hop = self.coinAt and self.world.time - self.coinAt < 0.12 and 1 or 0
  pixelArt.image(g, "things/coin", 44, 4 - hop)
  pixelArt.text(g, game.coins .. "/" .. game.coinsInAll, 57, 6 - hop, { color = hop > 0 and CREAM or GOLD })
  pixelArt.text(g, clock(game.seconds), pixelArt.WIDTH - 6, 6, { align = "right", color = CREAM })
end

---@param g tumble.Graphics
---@param headline string
---@param first string
---@param second string
local function drawCard(g, headline, first, second)
  pixelArt.band(g, 114, 66, SHADE)
  pixelArt.text(g, headline, MIDDLE, 119, { align = "center", color = GOLD, scale = 2 })
  line(g, first, 142, CREAM)
  line(g, second, 153, LILAC)
end

---@param g tumble.Graphics
function Hud:draw(g)
  local game = self.game
  if not game then return end
  if game.state == "title" then return self:drawTitle(g) end
  self:drawCounters(g)
  if game:showsResult() then
    local best = game.best and "best: " .. self:describe(game.best) or "a brazier gives back a heart"
    local headline = game.state == "won" and "the beacon is lit!" or "the flame is out"
    drawCard(g, headline, self:describe(game), game.isNewBest and "a new best!" or best)
    self:drawPrompt(g, "play again", 167)
  end
end

return Hud
