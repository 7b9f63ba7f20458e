-- The rules: carry the flame to the beacon, with as many coins and in as little time as you can.
local effects = require "lib.effects"

---@class ember.Result
---@field coins integer
---@field seconds number

---@class ember.Game: tumble.Behaviour
---@field fullHearts integer
---@field state "title"|"playing"|"won"|"lost"
---@field best? ember.Result
local Game = { props = { fullHearts = 3 } }

local RESPAWN_DELAY, ENDING_DELAY = 0.9, 1.2

function Game:start()
  local world = self.world
  self.hero = assert(world:find("level/hero"))
  self.checkpoint = { self.hero:worldPosition() }
  self.hearts, self.coins, self.coinsInAll, self.seconds = self.fullHearts, 0, #world:tagged("coin"), 0
  self.best = world.progress:get("best")

  local map, camera = assert(world:find("level")).Tilemap, assert(world:find("camera")).Camera2D
  camera.boundsW, camera.boundsH = map.width, map.height

  world:on("coinTaken", function() self.coins = self.coins + 1 end)
  world:on("brazierLit", function(at) self:reachCheckpoint(at.x, at.y) end)
  world:on("beaconLit", function() self:win() end)
  world:on("doused", function() self:loseHeart() end)

  world.sound:music("sounds/dusk.ogg", { volume = 0.6, fade = 0.5 })
  self:enter(world.sceneData.isRetry and "playing" or "title")
end

---@param state "title"|"playing"|"won"|"lost"
function Game:enter(state)
  self.state, self.enteredAt = state, self.world.time
  self.hero.CharacterController2D.player = state == "playing" and 1 or 0
  self.hero.CharacterController2D.moveX = 0
  self.world:emit(state, { coins = self.coins, seconds = self.seconds })
end

---@return boolean # whether an ending has run long enough to show its result and take input
function Game:showsResult()
  return (self.state == "won" or self.state == "lost") and self.world.time > self.enteredAt + ENDING_DELAY
end

---@param x number
---@param y number
function Game:reachCheckpoint(x, y)
  self.checkpoint, self.hearts = { x, y }, math.min(self.hearts + 1, self.fullHearts)
end

function Game:loseHeart()
  self.hearts = self.hearts - 1
  if self.hearts > 0 then
    self:after(
      RESPAWN_DELAY,
      function() self.hero.script:rekindle(self.checkpoint[1], self.checkpoint[2]) end
    )
  else
    self.world.sound:stopMusic(0.3)
    effects.sound(self.world, "lose")
    self:enter("lost")
  end
end

function Game:win()
  local best = self.best
  self.isNewBest = not best
    or self.coins > best.coins
    or self.coins == best.coins and self.seconds < best.seconds
  if self.isNewBest then
    self.best = { coins = self.coins, seconds = self.seconds }
    self.world.progress:set("best", self.best)
  end
  self.world.sound:stopMusic(0.3)
  effects.sound(self.world, "win")
  self.hero.script:cheer()
  self:enter("won")
end

function Game:retry() self.world:loadScene(self.world.scene, { isRetry = true }) end

function Game:pause()
  local world = self.world
  local function resume() self:resume() end
  world.ui:setTheme("theme.json")
  world.ui:add {
    type = "menu",
    id = "pause",
    pauses = true,
    onCancel = resume,
    { type = "label", text = "Paused", style = "title" },
    { type = "button", id = "resume", text = "Go on", onPress = resume },
    { type = "button", id = "restart", text = "Start again", onPress = function() self:retry() end },
    { type = "button", id = "quit", text = "Quit", onPress = function() world:quit() end },
  }
end

function Game:resume()
  local menu = self.world.ui:find("pause")
  if menu then menu:remove() end
end

---@param dt number
function Game:update(dt)
  local input = self.world.input
  if self.state == "playing" then
    self.seconds = self.seconds + dt
    if input:pressed("pause") then self:pause() end
  elseif self.state == "title" and input:pressed("confirm") then
    effects.sound(self.world, "start")
    self:enter("playing")
  elseif self:showsResult() and (input:pressed("confirm") or input:pressed("restart")) then
    self:retry()
  end
end

function Game:pausedUpdate()
  local input = self.world.input
  if input:pressed("pause") then self:resume() end
  if input:pressed("restart") then self:retry() end
  if input:pressed("quit") then self.world:quit() end
end

return Game
