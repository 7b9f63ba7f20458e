-- The title screen.
local hulls = require "scripts.hulls"
local style = require "scripts.style"

local CONTROLS = {
  { "", "Fly", "Aim and fire", "Dash", "Swap hull", "Pause" },
  { "Keyboard", "W A S D", "Mouse", "Space", "E", "Esc" },
  { "Gamepad", "Left stick", "Right stick", "LT", "RB", "Start" },
}
local BLURBS =
  { dart = "Quick, with a rapid gun", manta = "Drifts, and fires a fan", anvil = "Armoured, and pierces" }

---@class hollow.Title: tumble.Behaviour
local Title = {}

function Title:start()
  self.world.cursor = "shown"
  self.world.sound:music("sounds/drift.ogg", { volume = 0.5, fade = 1 })
end

function Title:update()
  local world = self.world
  if world.input:pressed("confirm") or world.input:pressed("fire") then
    world.sound:play("sounds/dash.wav")
    world:loadScene("scenes/arena.json")
  elseif world.input:pressed("leave") or world.input:pressed("pause") then
    world:quit()
  end
end

---@param g tumble.Graphics
---@param time number
local function drawLogo(g, time)
  local x, y = g.width / 2, 104
  style.icon(g, "glow", x, y, { width = 900, height = 380, color = "#c03a8e", opacity = 0.6, blend = "add" })
  style.icon(g, "ring", x, y, { width = 176, color = style.gold, opacity = 0.8, blend = "add" })
  local flare = { width = 230 + 20 * math.sin(2 * time), color = "#fff0c0", blend = "add" }
  style.icon(g, "flare", x + 58, y - 62, flare)
  g:text(
    style.spaced("Hollow Star"),
    x,
    y,
    { size = 54, bold = true, align = "center", valign = "middle", shadow = "#2c1440" }
  )
  style.centred(g, "Burn out three hives. Break into the citadel. Free the star.", 202, 16, "#cdd6f5")
end

---@param g tumble.Graphics
---@param time number
local function drawHulls(g, time)
  for i, hull in ipairs(hulls) do
    local x, y = g.width / 2 + (i - 2) * 210, 276 + 3 * math.sin(2 * time + i)
    style.icon(g, "glow", x, y + 24, { width = 50, height = 70, color = hull.color, blend = "add" })
    style.icon(g, hull.name, x, y, { width = 84, rotation = -math.pi / 2 })
    g:text(style.spaced(hull.name), x, 320, { size = 14, bold = true, align = "center", color = hull.color })
    g:text(BLURBS[hull.name], x, 340, { size = 13, align = "center", color = "#cdd6f5" })
  end
end

---@param g tumble.Graphics
local function drawControls(g)
  g:rectangle(g.width / 2 - 340, 428, 680, 88, { color = style.panel, radius = 10 })
  for row, cells in ipairs(CONTROLS) do
    for column, cell in ipairs(cells) do
      local color = (row == 1 or column == 1) and style.dim or style.bright
      g:text(
        cell,
        g.width / 2 + (column - 3.5) * 110,
        416 + row * 24,
        { size = 13, align = "center", color = color }
      )
    end
  end
end

---@param g tumble.Graphics
function Title:draw(g)
  local time, best = self.world.time, self.world.progress:get("best")
  g:rectangle(0, 0, g.width, g.height, "#07081880")
  drawLogo(g, time)
  drawHulls(g, time)
  style.centred(g, "Press Enter or A to launch", 382, 20, style.gold, 0.8 + 0.2 * math.cos(4 * time))
  drawControls(g)
  if best then
    g:text("Best " .. best, g.width - 20, 16, { size = 14, align = "right", color = style.dim })
  end
end

return Title
