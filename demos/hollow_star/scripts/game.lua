-- The rules: destroy the hives, enter the citadel, beat the Warden, and take the star.
local effects = require "scripts.effects"
local plane = require "scripts.plane"

local ZOOM, BOSS_ZOOM = 0.8, 0.62

---@class hollow.Game: tumble.Behaviour
---@field state "playing"|"won"|"lost"
---@field score integer
---@field sinceEnd number seconds
local Game = { props = { state = "playing", score = 0, sinceEnd = 0 } }

function Game:start()
  local world = self.world
  self.ship, self.warden = assert(world:find("ship")), assert(world:find("warden"))
  self.citadel, self.camera = assert(world:find("citadel")), assert(world:find("camera"))
  world.sound:music("sounds/drift.ogg", { volume = 0.7, fade = 0.5 })
  world:on("scored", function(event)
    if self.state == "playing" then self.score = self.score + event.points end
  end)
  world:on("sealed", function() world.sound:music("sounds/warden.ogg", { volume = 0.8, fade = 0.4 }) end)
  world:on("wardenDestroyed", function() world.sound:stopMusic(2) end)
  world:on("shipLost", function() self:finish("lost") end)
end

---@return string task
---@return tumble.Entity? # where it is
function Game:goal()
  local world, nearest, least = self.world, nil, math.huge
  for _, hive in ipairs(world:tagged("hive")) do
    local distance = plane.distance(self.camera.Transform, hive.Transform)
    if distance < least then
      nearest, least = hive, distance
    end
  end
  if nearest then return "Destroy the hives", nearest end
  if self.citadel.script.state == "open" then return "Enter the citadel", self.citadel end
  if self.warden.alive then return "Beat the Warden", self.warden end
  return "Take the star", world:find("star")
end

---@param state "won"|"lost"
function Game:finish(state)
  if self.state ~= "playing" then return end
  local world = self.world
  self.state = state
  if state == "won" then
    self.score = self.score + 20 * math.ceil(self.ship.script.health)
    effects.bloom(world, self.ship.Transform, "ring", "#ffc45e", 2400)
    self.ship:destroy()
  end
  world.progress:set("best", math.max(self.score, world.progress:get("best", 0)))
  world.sound:stopMusic(1)
  world.sound:play("sounds/" .. state .. ".ogg")
  world:emit(state, { score = self.score })
end

function Game:pause()
  local world = self.world
  local function resume() self:resume() end
  world.cursor = "shown"
  world.ui:setTheme("theme.json")
  world.ui:add {
    type = "menu",
    id = "pause",
    pauses = true,
    onCancel = resume,
    { type = "label", text = "Paused", style = "title" },
    { type = "label", text = self:goal(), style = "hint" },
    { type = "button", id = "resume", text = "Go on", onPress = resume },
    {
      type = "button",
      id = "restart",
      text = "Fly again",
      onPress = function() world:loadScene(world.scene) end,
    },
    {
      type = "button",
      id = "leave",
      text = "Title",
      onPress = function() world:loadScene("scenes/title.json") end,
    },
  }
end

function Game:resume()
  local menu = self.world.ui:find("pause")
  if menu then menu:remove() end
end

---@param dt number
function Game:update(dt)
  local world, lens = self.world, self.camera.Camera2D
  local zoom = self.citadel.script.state == "sealed" and BOSS_ZOOM or ZOOM
  lens.zoom = lens.zoom + (zoom - lens.zoom) * 2 * dt
  world.cursor = self.state == "playing" and "hidden" or "shown"
  if self.state == "playing" then
    if world.input:pressed("pause") then self:pause() end
    return
  end
  self.sinceEnd = self.sinceEnd + dt
  if world.input:pressed("confirm") then world:loadScene(world.scene) end
  if world.input:pressed("leave") or world.input:pressed("pause") then
    world:loadScene("scenes/title.json")
  end
end

function Game:pausedUpdate()
  local world = self.world
  if world.input:pressed("pause") then self:resume() end
  if world.input:pressed("leave") then world:loadScene("scenes/title.json") end
end

return Game
