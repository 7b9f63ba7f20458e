-- Everything that is drawn over the play.
local hulls = require "scripts.hulls"
local style = require "scripts.style"

local ENDINGS = { won = { "The star is free", style.gold }, lost = { "Ship lost", style.pink } }

---@class hollow.Hud: tumble.Behaviour
local Hud = {}

function Hud:start()
  self.game = assert(self.world:find("game")).script --[[@as hollow.Game]]
  self.hives = self.world:tagged("hive")
end

---@param g tumble.Graphics
---@param x number
---@param y number
---@param width number
---@param height number
---@param share number
---@param color string
local function drawBar(g, x, y, width, height, share, color)
  g:rectangle(x - 2, y - 2, width + 4, height + 4, { color = style.panel, radius = height })
  g:rectangle(x, y, width, height, { color = color, opacity = 0.2, radius = height / 2 })
  if share > 0 then
    g:rectangle(x, y, width * math.min(share, 1), height, { color = color, radius = height / 2 })
  end
end

---@param g tumble.Graphics
---@param ship hollow.Ship
local function drawShip(g, ship)
  local health, hull = ship.health / ship.maxHealth, hulls[ship.hullNumber]
  if ship.sinceHurt < 0.3 then
    g:rectangle(0, 0, g.width, g.height, { color = style.pink, opacity = (0.3 - ship.sinceHurt) / 2 })
  end
  g:text("HULL", 20, 17, { size = 11, bold = true, color = style.dim })
  drawBar(g, 64, 19, 170, 10, health, health < 0.3 and style.pink or hull.color)
  g:text("DASH", 20, 35, { size = 11, bold = true, color = style.dim })
  local charge = ship.sinceDash / ship.dashRecharge
  drawBar(g, 64, 39, 90, 5, charge, charge >= 1 and style.bright or style.dim)

  for i, other in ipairs(hulls) do
    local x, y, isWorn = 52 * i - 10, g.height - 42, other == hull
    g:circle(x, y, 23, style.panel)
    if isWorn then g:circle(x, y, 23, { color = hull.color, stroke = 2 }) end
    style.icon(g, other.name, x, y, { width = 40, rotation = -math.pi / 2, opacity = isWorn and 1 or 0.4 })
  end
  local key = ship.world.input:label("swap")
  g:text(style.spaced(hull.name), 182, g.height - 58, { size = 14, bold = true, color = hull.color })
  g:text(key .. " swaps", 182, g.height - 39, { size = 12, color = style.dim })
end

---An arrow at the edge of the screen, while the goal is beyond it.
---@param g tumble.Graphics
---@param goal tumble.Entity
local function drawPointer(g, goal)
  local x, y = g:project(goal.Transform.x, goal.Transform.y)
  local dx, dy = x - g.width / 2, y - g.height / 2
  local beyond = math.sqrt((dx / (g.width / 2 - 50)) ^ 2 + (dy / (g.height / 2 - 85)) ^ 2)
  local opacity = math.min(1, (beyond - 1.2) * 3)
  if opacity <= 0 then return end
  x, y = g.width / 2 + dx / beyond, g.height / 2 + dy / beyond
  style.icon(g, "glow", x, y, { width = 80, color = style.gold, opacity = opacity / 2, blend = "add" })
  style.icon(
    g,
    "arrow",
    x,
    y,
    { width = 28, color = style.gold, opacity = opacity, rotation = math.atan2(dy, dx) }
  )
end

---@param g tumble.Graphics
function Hud:drawGoal(g)
  local task, goal = self.game:goal()
  local warden = self.game.warden.alive and self.game.warden.script --[[@as hollow.Warden]]
  style.centred(g, style.spaced(task), 16, 13, style.bright)
  if warden and warden.isAwake then
    drawBar(g, g.width / 2 - 160, 40, 320, 8, warden.health / warden.maxHealth, style.pink)
  elseif goal and goal:hasTag("hive") then
    self:drawHives(g)
  end
  if goal then drawPointer(g, goal) end
end

---@param g tumble.Graphics
function Hud:drawHives(g)
  for i, hive in ipairs(self.hives) do
    local x = g.width / 2 + (i - (#self.hives + 1) / 2) * 32
    style.icon(g, "hive", x, 50, { width = 28, opacity = hive.alive and 1 or 0.2 })
    local health = hive.alive and hive.script.health / hive.script.maxHealth or 1
    if health < 1 then
      local left, top = g:project(hive.Transform.x - 60, hive.Transform.y - 110)
      if left and top then drawBar(g, left, top, 96, 5, health, style.pink) end
    end
  end
end

---@param g tumble.Graphics
---@param headline string
---@param color string
---@param detail string
---@param prompt string
---@param opacity number
local function drawBanner(g, headline, color, detail, prompt, opacity)
  g:rectangle(0, 350, g.width, 150, { color = style.panel, opacity = opacity })
  g:rectangle(0, 350, g.width, 1, { color = color, opacity = opacity })
  style.centred(g, style.spaced(headline), 368, 34, color, opacity)
  style.centred(g, detail, 422, 18, style.bright, opacity)
  style.centred(g, prompt .. "        Q or Back: title", 460, 14, style.dim, opacity)
end

---@param g tumble.Graphics
function Hud:draw(g)
  local world, game = self.world, self.game
  if not game then return end
  if game.state ~= "playing" then
    local headline, color = unpack(ENDINGS[game.state])
    local scores = ("Score %d      Best %d"):format(game.score, world.progress:get("best", 0))
    return drawBanner(g, headline, color, scores, "Enter or A: fly again", math.min(1, game.sinceEnd * 1.5))
  end
  drawShip(g, game.ship.script --[[@as hollow.Ship]])
  self:drawGoal(g)
  g:text(
    tostring(game.score),
    g.width - 20,
    12,
    { size = 24, bold = true, align = "right", color = style.bright }
  )
  if world.input:device() ~= "pad" and not world.paused then
    local x, y = world.input:pointer()
    g:circle(x, y, 9, { color = style.bright, stroke = 1.5, opacity = 0.8 })
    g:circle(x, y, 1.5, style.bright)
  end
end

return Hud
