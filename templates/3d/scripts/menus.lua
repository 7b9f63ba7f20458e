-- The title, and the menu that pauses the game.

---@class Menus: tumble.Behaviour
local Menus = {}

function Menus:start()
  self.world.ui:setTheme("theme.json")
  if not self.world.sceneData.isRestart then self:showTitle() end
end

function Menus:showTitle()
  local world = self.world
  self.title = world.ui:add {
    type = "menu",
    id = "title",
    pauses = true,
    { type = "label", text = world.game.title, style = "title" },
    { type = "label", text = "Take every gem, against the clock", style = "hint" },
    { type = "button", id = "play", text = "Play", onPress = function() self.title:remove() end },
    { type = "button", id = "quit", text = "Quit", onPress = function() world:quit() end },
  }
end

function Menus:showPause()
  local world = self.world
  local function resume() world.ui:find("pause"):remove() end
  world.ui:add {
    type = "menu",
    id = "pause",
    pauses = true,
    onCancel = resume,
    { type = "label", text = "Paused", style = "title" },
    { type = "button", id = "resume", text = "Resume", onPress = resume },
    { type = "button", id = "restart", text = "Start again", onPress = function() self:restart() end },
    {
      type = "toggle",
      text = "Full screen",
      value = world.fullscreen,
      onChange = function(isOn) world.fullscreen = isOn end,
    },
    { type = "button", id = "quit", text = "Quit", onPress = function() world:quit() end },
  }
end

function Menus:restart() self.world:loadScene(self.world.scene, { isRestart = true }) end

function Menus:update()
  if self.world.input:pressed("pause") then self:showPause() end
  if self.world.input:pressed("restart") then self:restart() end
end

-- A menu keeps the player's keys from the actions. So only a spec can steer now, and it wants no title.
function Menus:pausedUpdate()
  local input = self.world.input
  if self.title and (input:down("moveX") or input:down("moveZ") or input:down("jump")) then
    self.title:remove()
  end
end

return Menus
