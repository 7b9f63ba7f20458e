-- The options menu. Tumble remembers the controls by itself; the rest is kept in the player's progress.
local options = {}

local GROUPS = { music = "Music", effects = "Effects" }
local ACTIONS = {
  { "moveX-", "Left" },
  { "moveX+", "Right" },
  { "moveY-", "Up" },
  { "moveY+", "Down" },
  { "jump", "Jump" },
  { "dig", "Dig" },
  { "bomb", "Bomb" },
  { "rope", "Rope" },
}

---@param world tumble.World
function options.apply(world)
  world.ui:setTheme "theme.json"
  for group in pairs(GROUPS) do
    world.sound:setVolume(group, world.progress:get(group, 0.8))
  end
end

---@param world tumble.World
---@param player integer
local function listControls(world, player)
  local list = assert(world.ui:find "controls")
  for _, action in ipairs(ACTIONS) do
    local name, title = action[1], action[2]
    local function rebind(button)
      button.text = title .. ": press a key"
      world.ui:listen(function(control)
        if control then world.input:rebindControl(name, control, player) end
        listControls(world, player)
      end)
    end
    list:add {
      type = "button",
      id = name,
      text = ("%s: %s"):format(title, world.input:label(name, player)),
      onPress = rebind,
    }
  end
end

---@param world tumble.World
function options.open(world)
  local function close() world.ui:find("optionsMenu"):remove() end
  local menu = world.ui:add {
    type = "menu",
    id = "optionsMenu",
    onCancel = close,
    { type = "label", text = "Options", style = "title" },
  }
  for group, title in pairs(GROUPS) do
    local function change(volume)
      world.progress:set(group, volume)
      world.sound:setVolume(group, volume)
    end
    menu:add { type = "slider", id = group, text = title, value = world.sound:volume(group), onChange = change }
  end
  menu:add {
    type = "choice",
    text = "Controls of",
    options = { "Player 1", "Player 2" },
    onChange = function(chosen) listControls(world, chosen == "Player 1" and 1 or 2) end,
  }
  menu:add { type = "list", id = "controls", height = 190 }
  menu:add { type = "button", id = "back", text = "Back", onPress = close }
  listControls(world, 1)
end

return options
