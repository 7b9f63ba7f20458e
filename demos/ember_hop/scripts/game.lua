-- The rules: gather every gem, then reach the gate, before the lives or the time run out.
local sparks = require "scripts.sparks"

local DULL, LIT = "#8f88b8", "#7de8e0"

---@class ember.Game: tumble.Behaviour
---@field livesAtStart integer
---@field secondsAtStart integer
---@field state "ready"|"playing"|"won"|"lost"
local Game = { props = { livesAtStart = 3, secondsAtStart = 90, best = 0 } }

function Game:start()
  self.gate, self.pieces = assert(self.world:find("gate")), {}
  self:newRound()
  self:every(1, function()
    if self.state ~= "playing" then return end
    self.seconds = self.seconds - 1
    if self.seconds == 0 then self:finish("lost", "Out of time") end
  end)
end

---Spawns a piece that lasts until the next round.
---@param name string
---@param spot tumble.Entity
---@return tumble.Entity
function Game:place(name, spot)
  local at = { x = spot.Transform.x, y = spot.Transform.y }
  local piece = self.world:spawn { prefab = "prefabs/" .. name .. ".json", Transform = at }
  table.insert(self.pieces, piece)
  return piece
end

function Game:newRound()
  local world = self.world
  for _, piece in ipairs(self.pieces) do
    piece:destroy()
  end
  self.pieces, self.state = {}, "ready"
  self.score, self.lives, self.seconds = 0, self.livesAtStart, self.secondsAtStart
  self.gems, self.gemsInAll = 0, #world:tagged("gemSpot")
  for _, spot in ipairs(world:tagged("gemSpot")) do
    self:place("gem", spot)
  end
  for _, spot in ipairs(world:tagged("crateSpot")) do
    self:place("crate", spot)
  end
  self:reachFlag(world:tagged("heroSpot")[1])
  self.hero = self:place("hero", self.checkpoint)
  self.gate.Renderable2D.color = DULL .. "50"
end

---@param reached tumble.Entity
function Game:reachFlag(reached)
  self.checkpoint = reached
  for _, flag in ipairs(self.world:tagged("flag")) do
    assert(self.world:find(flag.id .. "Cloth")).Renderable2D.color = flag == reached and LIT or DULL
  end
end

function Game:countGem()
  self.gems, self.score = self.gems + 1, self.score + 100
  if self.gems < self.gemsInAll then return end
  self.gate.Renderable2D.color = LIT .. "b0"
  sparks.burst(self.world, self.gate, LIT)
end

function Game:loseLife()
  local fallen = self.hero
  fallen:destroy()
  self.lives = self.lives - 1
  if self.lives == 0 then return self:finish("lost", "Too hot!") end
  self:after(0.7, function()
    if self.hero == fallen and self.state == "playing" then
      self.hero = self:place("hero", self.checkpoint)
    end
  end)
end

---@param state "won"|"lost"
---@param headline string
function Game:finish(state, headline)
  self.state, self.headline = state, headline
  if self.hero.alive then sparks.burst(self.world, self.hero, LIT) end
  self.hero:destroy()
  if state == "won" then self.score = self.score + 10 * self.seconds + 200 * self.lives end
  self.best = math.max(self.best, self.score)
  self.world:emit(state, { score = self.score })
end

---@return boolean
function Game:isHeroAtGate()
  for _, other in ipairs(self.gate:overlapping()) do
    if other == self.hero then return true end
  end
  return false
end

function Game:update()
  local input = self.world.input
  if input:pressed("restart") then
    self:newRound()
  elseif self.state == "ready" and (input:axis("moveX") ~= 0 or input:pressed("jump")) then
    self.state = "playing"
  elseif self.state == "playing" and self.gems == self.gemsInAll and self:isHeroAtGate() then
    self:finish("won", "You made it!")
  end
end

---@param g tumble.Graphics
---@param headline string
---@param detail string
local function drawBanner(g, headline, detail)
  g:text(headline, g.width / 2, 18, { size = 44, align = "center" })
  g:text(detail, g.width / 2, 72, { size = 16, align = "center", color = "#cfc8f0" })
end

---@param g tumble.Graphics
function Game:draw(g)
  if not self.state then return end
  g:text(("◆ %d / %d"):format(self.gems, self.gemsInAll), 18, 12, { color = "#ffd75e" })
  g:text(("♥"):rep(self.lives), 18, 38, { color = "#ff7d96" })
  g:text(
    self.seconds .. " s",
    g.width - 18,
    12,
    { align = "right", color = self.seconds <= 10 and "#ff7d96" or nil }
  )
  g:text("Score " .. self.score, g.width - 18, 40, { size = 16, align = "right", color = "#cfc8f0" })
  if self.state == "ready" then
    drawBanner(
      g,
      "Ember Hop",
      "Gather every gem, then reach the gate.\n← → roll    Space jumps    R restarts"
    )
  elseif self.state ~= "playing" then
    drawBanner(g, self.headline, ("Score %d, best %d.\nPress R to play again."):format(self.score, self.best))
  end
end

return Game
