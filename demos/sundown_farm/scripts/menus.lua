-- The title, the pause and the two endings.
local farm = require "lib.farm"

local CONTROLS = {
  { "Walk, drive", "W A S D", "Left stick" },
  { "Look", "Mouse", "Right stick" },
  { "Jump, brake", "Space", "A" },
  { "Crouch", "C", "B" },
  { "Pick up, get in", "E", "X" },
  { "Throw", "Click or F", "RT" },
  { "First person", "V", "Y" },
  { "Pause", "Esc", "Start" },
}

---@class farm.Menus: tumble.Behaviour
---@field game farm.Game
local Menus = {}

---@param text string
---@param style string
---@return table
local function label(text, style) return { type = "label", text = text, style = style } end

---@return table
local function controls()
  local card = { type = "column", style = "panel" }
  for i, words in ipairs(CONTROLS) do
    card[i] = {
      type = "row",
      { type = "label", text = words[1], style = "next", width = 116 },
      { type = "label", text = words[2], width = 88 },
      words[3],
    }
  end
  return card
end

function Menus:start()
  self.game = farm.script(self.world, "game")
  self.world:on("began", function() self.world.ui:find("card"):remove() end)
  self.world:on(
    "won",
    function(win)
      self:showCard("Supper time!", "All done in " .. farm.clock(win.seconds) .. self:record(), "Another day")
    end
  )
  self.world:on(
    "lost",
    function()
      self:showCard("The sun has set", "Still to do: " .. self.game:nextJob().text:lower(), "Another day")
    end
  )
  if self.game.state == "title" then
    self:showCard(
      "Sundown Farm",
      "Six jobs, and four minutes of daylight" .. self:record(),
      "Get to work",
      controls()
    )
  end
end

---@return string
function Menus:record()
  local best = self.world.progress:get("best")
  return best and "\nYour best is " .. farm.clock(best) or ""
end

---It is not modal, so the farm goes on behind it.
---@param headline string
---@param detail string
---@param action string
---@param more? table
function Menus:showCard(headline, detail, action, more)
  local key = self.world.input:label("confirm")
  self.world.ui:add {
    type = "column",
    id = "card",
    anchor = more and "left" or "center",
    margin = 36,
    height = 460,
    items = "center",
    label(headline, "title"),
    label(detail, "hint"),
    { type = "box", grow = 1 },
    more or false,
    { type = "button", id = "go", onPress = function() self.game:proceed() end, label(key, "key"), action },
  }
end

---@param isShown boolean
function Menus:revealCard(isShown)
  local card = self.world.ui:find("card")
  if card then card.visible = isShown end
end

function Menus:showPause()
  local world = self.world
  local function resume() self:resume() end
  self:revealCard(false)
  world.ui:add {
    type = "menu",
    id = "pause",
    items = "center",
    pauses = true,
    onCancel = resume,
    label("Paused", "title"),
    label("The sun will wait", "hint"),
    controls(),
    {
      type = "row",
      { type = "button", id = "resume", text = "Go on", onPress = resume },
      { type = "button", id = "restart", text = "Start again", onPress = function() self.game:restart() end },
      { type = "button", id = "quit", text = "Quit", onPress = function() world:quit() end },
    },
  }
end

function Menus:resume()
  local menu = self.world.ui:find("pause")
  if menu then menu:remove() end
  self:revealCard(true)
end

function Menus:update()
  if self.world.input:pressed("pause") then self:showPause() end
end

function Menus:pausedUpdate()
  if self.world.input:pressed("pause") then self:resume() end
end

return Menus
