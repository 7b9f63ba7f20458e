local options = require "lib.options"

---@class deep.Title: tumble.Behaviour
local Title = {}

---@param players integer
function Title:begin(players)
  local world, name = self.world, self.world.ui:find("name").value
  world.progress:set("name", name)
  -- With one pad between two, the second player has it.
  world.input:assign("pad1", players == 2 and #world.input:devices() == 2 and 2 or 1)
  world:loadScene("scenes/cave.json", { players = players, name = name ~= "" and name or "Miner" })
end

function Title:continue()
  local saves = self.world.saves
  if not pcall(saves.read, saves, "cave") then self.world.ui:find("note").text = "That game is damaged." end
end

function Title:start()
  local world, best = self.world, self.world.progress:get "best"
  options.apply(world)
  world.sound:music("sounds/depths.ogg", { fade = 1 })
  world.ui:add {
    type = "menu",
    { type = "label", text = "Deep Lantern", style = "title", color = "#f2b632" },
    {
      type = "label",
      id = "note",
      style = "hint",
      text = best and ("Best: %d gold"):format(best) or "Three crystals lie below.",
    },
    world.saves:list()[1] ~= nil
      and { type = "button", id = "continue", text = "Continue", onPress = function() self:continue() end },
    { type = "button", id = "one", text = "One player", onPress = function() self:begin(1) end },
    { type = "button", id = "two", text = "Two players", onPress = function() self:begin(2) end },
    {
      type = "field",
      id = "name",
      placeholder = "Your name",
      maxLength = 16,
      value = world.progress:get("name", ""),
    },
    { type = "button", id = "options", text = "Options", onPress = function() options.open(world) end },
    { type = "button", text = "Quit", onPress = function() world:quit() end },
  }
end

return Title
