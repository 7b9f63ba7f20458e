-- A world being played: the frame loop, and the pause at a script's error.
local DebugView = require "tumble.player.debug_view"
local Graphics = require "tumble.player.graphics"

local MOST_TICKS_A_FRAME = 6

---@class tumble.Playback
---@field fault? string the error that has paused the game
---@field private world tumble.World
---@field private player tumble.Player
---@field private graphics tumble.Graphics
---@field private debugView tumble.DebugView
---@field private drawnTick? integer
---@field private report fun(fault: string)
---@field private alpha number
local Playback = {}
Playback.__index = Playback

---@param world tumble.World
---@param player tumble.Player
---@param report fun(fault: string) hears of a script's error as it happens
---@param debugMode? tumble.DebugMode
---@return tumble.Playback
function Playback.new(world, player, report, debugMode)
  local playback = { world = world, player = player, graphics = Graphics.new(player), report = report }
  playback.alpha, playback.debugView = 1, DebugView.new(player, debugMode or "off")
  return setmetatable(playback, Playback)
end

---Calls a method of the world that runs scripts, unless the game is paused.
---@private
---@param method function
---@param argument any
---@return any result
function Playback:guarded(method, argument)
  if self.fault then return nil end
  local ok, result = pcall(method, self.world, argument)
  if ok then return result end
  self.fault = tostring(result)
  self.report(self.fault)
end

---Runs ticks at once. The cameras are aimed after the world's first, so as to take in what `start` spawns.
---@param ticks integer
function Playback:step(ticks)
  if ticks > 0 and self.world.tick == 0 then
    self:guarded(self.world.step, 1)
    self.player:frameWorld(self.world)
    ticks = ticks - 1
  end
  if ticks > 0 then self:guarded(self.world.step, ticks) end
  self.alpha = 1
end

---@private
function Playback:drawFault()
  local player, margin = self.player, 24
  local width = player.width - 2 * margin
  player:rectangle(0, 0, player.width, player.height, "#14101cc8")
  player:rectangle(0, 0, player.width, 52, "#c8384c")
  player:text("A script failed, so the game is paused. Escape quits.", margin, 14, 20, "#ffffff", "left")
  player:text((self.fault:sub(1, 4000):gsub("\t", "    ")), margin, 72, 16, "#ffe9e0", "left", width)
end

function Playback:draw()
  local world = self.world
  self.player:drawWorld(world, self.alpha)
  self:guarded(world.draw, self.graphics)
  self.debugView:drawPanel(world, self.drawnTick and world.tick - self.drawnTick or math.min(1, world.tick))
  self.drawnTick = world.tick
  if self.fault then self:drawFault() end
end

---@private
---@return boolean open false once the user has asked to quit
function Playback:takeEvents()
  local input = self.world.input
  for kind, key in self.player.poll, self.player do
    if kind == "quit" then return false end
    if kind == "focusLost" then
      input:releaseKeys()
    elseif kind == "keyDown" and key == "escape" and (self.fault or not input:usesKey(key)) then
      return false
    elseif key == "f1" and not input:usesKey(key) then
      if kind == "keyDown" then self.debugView:cycle() end
    else
      input:key(key, kind == "keyDown")
    end
  end
  return true
end

---Plays in real time until the user quits. With `lastTick` nobody need be watching, so it also ends at that
---tick or at an error.
---@param lastTick? integer
function Playback:play(lastTick)
  local world, player, limit = self.world, self.player, lastTick or math.huge
  self:step(math.min(1, limit))
  self.alpha = 0
  local before = player:clock()
  while self:takeEvents() do
    local now, left = player:clock(), limit - world.tick
    if left < MOST_TICKS_A_FRAME then
      self:step(math.min(1, left)) -- `advance` could overshoot
    else
      self.alpha = self:guarded(world.advance, now - before) or 1
    end
    before = now
    self:draw()
    player:present()
    if lastTick and (self.fault or world.tick >= lastTick) then return end
  end
end

return Playback
