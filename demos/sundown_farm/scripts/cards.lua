-- The title, the pause and the two endings.
local farm = require "lib.farm"
local style = require "lib.style"

local CONTROLS = {
  { "", "Keyboard", "Gamepad" },
  { "Walk, drive", "W A S D", "Left stick" },
  { "Look", "Mouse", "Right stick" },
  { "Jump, brake", "Space", "A" },
  { "Crouch", "C", "B" },
  { "Pick up, get in", "E", "X" },
  { "Throw", "Click or F", "RT" },
  { "First person", "V", "Y" },
  { "Pause", "Esc", "Start" },
}

---@class farm.Cards: tumble.Behaviour
local Cards = {}

---@param g tumble.Graphics
---@param middle number
---@param y number
local function drawControls(g, middle, y)
  style.paper(g, middle - 165, y, 330, 22 + 20 * #CONTROLS)
  for row, words in ipairs(CONTROLS) do
    for column, word in ipairs(words) do
      local look = {
        size = row == 1 and 12 or 14,
        color = row == 1 and style.FADED or column == 1 and style.RED or style.INK,
      }
      g:text(word, middle + ({ -148, -24, 72 })[column], y - 9 + 20 * row, look)
    end
  end
end

---@param g tumble.Graphics
---@param x number
---@param y number
---@param headline string
---@param detail string
local function drawHeadline(g, x, y, headline, detail)
  g:text(
    headline,
    x,
    y,
    { size = 46, bold = true, align = "center", color = style.GOLD, outline = style.INK }
  )
  g:text(
    detail,
    x,
    y + 62,
    { size = 17, bold = true, align = "center", color = style.PAPER, outline = style.INK, outlineWidth = 2.5 }
  )
end

---@param g tumble.Graphics
function Cards:draw(g)
  local world, middle = self.world, g.width / 2
  local game, best = farm.script(world, "game"), world.progress:get("best")
  local record = best and "\nYour best is " .. style.clock(best) or ""
  local function prompt(action, text) return { world.input:label(action), text } end
  if world.paused or game.state == "lost" then g:rectangle(0, 0, g.width, g.height, "#2a183850") end

  if world.paused then
    drawHeadline(g, middle, 80, "Paused", "The sun will wait")
    drawControls(g, middle, 190)
  elseif game.state == "title" then
    drawHeadline(g, 225, 44, "Sundown Farm", "Six jobs, and four minutes of daylight" .. record)
    drawControls(g, 225, 255)
    style.prompts(g, 225, 482, { prompt("confirm", "Get to work") })
  elseif game.state ~= "playing" then
    if game.state == "won" then
      drawHeadline(
        g,
        middle,
        70,
        "Supper time!",
        "All done in " .. style.clock(game.dayLength - game.secondsLeft) .. record
      )
    else
      drawHeadline(g, middle, 70, "The sun has set", "Still to do: " .. game:nextJob().text:lower())
    end
    style.prompts(g, middle, 470, { prompt("confirm", "Another day") })
  end
end

return Cards
