-- The miners, their HUD and menus, and the win.
local Minimap = require "lib.minimap"
local options = require "lib.options"
local plan = require "lib.plan"

---@class deep.Game: tumble.Behaviour
---@field state "playing"|"won"|"lost"
---@field gold integer
---@field minimap deep.Minimap
local Game = { props = { state = "playing", gold = 0 } }

local TINTS, MOST_HEALTH = { "white", "#9fe0ff" }, 5

---@param player integer
---@param players integer
function Game:addMiner(player, players)
  local world, cave, id = self.world, assert(self.world:find("cave").script), "miner" .. player
  local spot = { column = cave.entrance.column + 1 - player, row = cave.entrance.row }
  cave:place(
    "miner",
    spot,
    { id = id, Script = { props = { player = player } }, Renderable2D = { color = TINTS[player] } }
  )
  local view =
    { target = id, zoom = 2.5, boundsW = plan.COLUMNS * plan.TILE, boundsH = plan.ROWS * plan.TILE }
  view.viewportX, view.viewportW = (player - 1) / players, 1 / players
  cave:place("camera", spot, { Camera2D = view })
  world.ui:add {
    type = "column",
    anchor = player == 1 and "topLeft" or "bottomRight",
    margin = 14,
    player == 1 and (world.sceneData.name or "Miner") or "Player 2",
    {
      type = "bar",
      id = "health" .. player,
      width = 140,
      value = MOST_HEALTH,
      max = MOST_HEALTH,
      accent = "#ff5a5a",
    },
  }
end

---@param text string|table
function Game:say(text)
  local label = assert(self.world.ui:find "message")
  label.text, label.reveal, label.opacity = text, 0, 1
  local typing = self:tween(label, { reveal = 120 }, 2.5)
  self:tween(label, { opacity = 0 }, 1, { after = typing, delay = 6 })
end

function Game:showScore()
  local taken = plan.LEVELS - #self.world:tagged "crystal"
  self.world.ui:find("score").text = {
    { ("%d of %d crystals"):format(taken, plan.LEVELS), color = "#6ff0e8" },
    { ("   %d gold"):format(self.gold), color = "#ffd24a" },
  }
end

function Game:addHud()
  local ui, input = self.world.ui, self.world.input
  ui:add { type = "label", id = "score", anchor = "top", margin = 14, shadow = "black" }
  ui:add { type = "label", id = "message", anchor = "bottom", margin = 24, shadow = "black" }
  ui:add {
    type = "box",
    anchor = "topRight",
    margin = 14,
    width = plan.COLUMNS * Minimap.SCALE,
    height = plan.ROWS * Minimap.SCALE,
    background = "#000000b0",
    border = "#443d5a",
    borderWidth = 1,
    onDraw = function(g) self.minimap:draw(g) end,
  }
  self:showScore()
  local hint = "%s digs, %s throws a bomb, and %s a rope. %s climbs a wall."
  self:say(hint:format(input:label "dig", input:label "bomb", input:label "rope", input:label "moveY-"))
end

function Game:listen()
  local world = self.world
  world:on("dug", function(cell)
    self.minimap:mark(cell.column, cell.row)
    if not cell.isOre then return end
    self.gold = self.gold + 1
    world.sound:play("sounds/chime.wav", { pitch = 2, volume = 0.4 })
    self:showScore()
  end)
  world:on(
    "hurt",
    function(hit) self:tween(assert(world.ui:find("health" .. hit.player)), { value = hit.health }, 0.3) end
  )
  world:on("crystalTaken", function()
    self:showScore()
    self:say(
      world:tagged("crystal")[1] and "The next is deeper. Only a bomb breaks stone." or "Now to the lift!"
    )
  end)
  world:on("reachedLift", function()
    if world:tagged("crystal")[1] then return self:say "The lift needs all three crystals." end
    self:finish "won"
  end)
end

function Game:start()
  local world, players = self.world, self.world.sceneData.players or 1
  options.apply(world)
  self.minimap = Minimap.new(world)
  for player = 1, players do
    self:addMiner(player, players)
  end
  if players == 2 then
    world.ui:add { type = "box", anchor = "top", width = 3, height = "100%", background = "#443d5a" }
  end
  world.sound:setListener(unpack(world:tagged "miner"))
  self:addHud()
  self:listen()
  self:every(0.2, function() self.minimap:look() end)
end

function Game:onRestore() options.apply(self.world) end

function Game:leave() self.world:loadScene "scenes/title.json" end

---@param state "won"|"lost"
function Game:finish(state)
  local world = self.world
  if self.state ~= "playing" then return end
  self.state = state
  if state == "won" then
    world.progress:set("best", math.max(self.gold, world.progress:get("best", 0)))
    world.saves:delete "cave"
  end
  world:emit(state, { gold = self.gold })
  world.ui:add {
    type = "menu",
    pauses = true,
    { type = "label", style = "title", text = state == "won" and "Daylight!" or "The lantern is out" },
    { type = "label", text = ("%d gold in %d seconds"):format(self.gold, world.time) },
    { type = "button", id = "leave", text = "Title", onPress = function() self:leave() end },
  }
end

function Game:pause()
  local world = self.world
  local function resume() world.ui:find("pause"):remove() end
  local function save()
    resume()
    world.saves:write "cave"
    self:say "Saved."
  end
  world.ui:add {
    type = "menu",
    id = "pause",
    pauses = true,
    onCancel = resume,
    { type = "label", text = "Paused", style = "title" },
    { type = "button", id = "resume", text = "Resume", onPress = resume },
    { type = "button", id = "save", text = "Save", onPress = save },
    { type = "button", id = "options", text = "Options", onPress = function() options.open(world) end },
    { type = "button", id = "leave", text = "Title", onPress = function() self:leave() end },
  }
end

function Game:update()
  if self.world.input:pressed "pause" or self.world.input:pressed("pause", 2) then self:pause() end
  if not self.world:tagged("miner")[1] then self:finish "lost" end
end

return Game
