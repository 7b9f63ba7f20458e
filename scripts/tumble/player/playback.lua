-- A world being played: the frame loop, and its pauses.
local Clock = require "tumble.time.clock"
local Controls = require "tumble.player.controls"
local DebugView = require "tumble.player.debug_view"
local Graphics = require "tumble.player.graphics"
local Speaker = require "tumble.player.speaker"

-- A longer frame is a stall, such as a dragged window or a debugger, and counts as one tick.
local STALL_SECONDS = 0.25
local POLL_SECONDS = 0.04

---@class tumble.Playback
---@field fault? string the error that has paused the game
---@field profile? tumble.Profile
---@field isShipped? boolean it is in a player's hands, who has no use for the designer's keys or for reloading
---@field private world tumble.Game
---@field private replay? tumble.Replay runs the ticks, in place of the world and the keyboard
---@field private isHeld boolean by the pause key, which scripts must not be able to see
---@field private isHidden boolean
---@field private isReplayFullscreen? boolean
---@field private controls tumble.Controls
---@field private player tumble.Player
---@field private graphics tumble.Graphics
---@field private debugView tumble.DebugView
---@field private framedScene? integer the tick at which it was loaded
---@field private drawnTick? integer
---@field private report fun(fault: string)
---@field private alpha number
---@field private reloadFaults string of the files that are broken
---@field private shaderFault? string in the last frame
---@field private polledAt number
---@field private putOff any[][] events that came while a script was stuck
local Playback = {}
Playback.__index = Playback

---@param world tumble.Game
---@param player tumble.Player
---@param report fun(fault: string) hears of a script's error, or a broken file, as it happens
---@param debugMode? tumble.DebugMode
---@param replay? tumble.Replay
---@return tumble.Playback
function Playback.new(world, player, report, debugMode, replay)
  local playback = { world = world, player = player, graphics = Graphics.new(player), report = report }
  playback.alpha, playback.debugView = 1, DebugView.new(player, debugMode or "off")
  playback.replay, playback.isHeld, playback.isHidden = replay, false, false
  playback.reloadFaults, playback.polledAt, playback.putOff = "", 0, {}
  playback.controls = Controls.new(world, player)
  return setmetatable(playback, Playback)
end

---Calls a method that runs scripts, unless one has failed.
---@private
---@param owner tumble.Game|tumble.Replay|tumble.Playback
---@param method string
---@param argument any
---@return any result
function Playback:guarded(owner, method, argument)
  if self.fault then return nil end
  local ok, result = pcall(owner[method], owner, argument)
  if ok then return result end
  self.fault = self.world:_explain(result)
  self.report(self.fault)
end

---The view is aimed after a scene's first tick, so as to take in what `start` spawns.
---@private
function Playback:frameNewScene()
  local world = self.world
  if self.framedScene == world:_scene().tick or world.tick == world:_scene().tick then return end
  self.framedScene = world:_scene().tick
  self.player:frameWorld(world)
end

---Runs ticks at once. More than one is a fast-forward, which is silent.
---@param ticks integer
function Playback:step(ticks)
  local world, begun = self.world, self.world.sound._output.begun
  if ticks > 1 then world.sound._output.begun = false end
  local runner, method = self.replay or world, self.replay and "step" or "_stepUnlessQuit"
  for _, count in ipairs { math.min(ticks, 1), ticks - math.min(ticks, 1) } do
    self:guarded(runner, method, count)
    self:frameNewScene()
  end
  world.sound._output.begun, self.alpha = begun, 1
end

---@private
function Playback:drawFault()
  local player, margin = self.player, 24
  local width = player.width - 2 * margin
  player:rectangle(0, 0, player.width, player.height, "#14101cc8")
  player:rectangle(0, 0, player.width, 52, "#c8384c")
  local heading = (self.fault == self.shaderFault and "A shader failed. " or "A script failed. ")
    .. ((self.replay or self.isShipped) and "" or "Save a fix to go on. ")
    .. (self.replay and "" or "F5 restarts the scene. ")
    .. "Escape quits."
  local size = math.max(8, math.min(20, math.floor(width / (0.52 * #heading))))
  player:text(heading, margin, 24 - size / 2, size, "#ffffff", "left")
  local text = (self.reloadFaults ~= "" and self.reloadFaults .. "\n\n" or "") .. self.fault
  player:text((text:sub(1, 4000):gsub("\t", "    ")), margin, 72, 16, "#ffe9e0", "left", width)
end

---A strip along the bottom, which leaves the game in sight.
---@param heading string
---@param text string
---@private
function Playback:drawBanner(heading, text)
  local player, margin, size = self.player, 12, 14
  local width, shown, rows = player.width - 2 * margin, {}, 1
  for line in text:gmatch("[^\n]+") do
    if rows < 6 then
      shown[#shown + 1] = line:sub(1, 400)
      rows = rows + math.ceil(#shown[#shown] * 0.6 * size / width)
    end
  end
  local top = player.height - 18 * rows - 2 * margin
  player:rectangle(0, top, player.width, player.height - top, "#14101ce6")
  player:rectangle(0, top, player.width, 26, "#c8384c")
  player:text(heading, margin, top + 4, size, "#ffffff", "left")
  player:text(table.concat(shown, "\n"), margin, top + 32, size, "#ffe9e0", "left", width)
end

---@private
function Playback:drawNotice()
  local player, differsAt, parts = self.player, self.replay and self.replay.differsAt, {}
  if self.isHeld then parts[1] = ("Paused at tick %d. F2 resumes, F3 steps."):format(self.world.tick) end
  if differsAt then parts[#parts + 1] = ("Differs from the recording since tick %d."):format(differsAt) end
  if self.replay and not self.replay.isChecked then
    parts[#parts + 1] = "Recorded by another version of Tumble, so it may go differently."
  end
  if not parts[1] then return end
  player:rectangle(0, 0, player.width, 8 + 18 * #parts, differsAt and "#c8384ce0" or "#0c0e16e0")
  player:text(table.concat(parts, "\n"), player.width / 2, 4, 14, "#ffffff", "center")
end

---A shader that cannot run pauses the game, as a script's error does.
---@return string? fault of one whose old version still runs
---@private
function Playback:takeShaderFault()
  local fault, isFatal = self.player.painter:takeShaderFault()
  local isNews = fault and (isFatal and not self.fault or not isFatal and fault ~= self.shaderFault)
  if fault and isNews then self.report(fault) end
  self.fault, self.shaderFault = self.fault or isFatal and fault or nil, fault
  return not isFatal and fault or nil
end

function Playback:draw()
  local world, profile = self.world, self.profile
  if profile then profile:switch(profile:account("drawing")) end
  local alpha = world.paused and 1 or self.alpha
  self.player:beginFrame(world, alpha)
  self:guarded(world, "_drawAmongSprites", self.graphics)
  self.player:drawWorld(world, alpha)
  self:guarded(world, "draw", self.graphics)
  self.player:coverHud()
  local staleShader = self:takeShaderFault()
  if profile then profile:switch(nil) end
  self.debugView:drawPanel(world, self.drawnTick and world.tick - self.drawnTick or math.min(1, world.tick))
  self.drawnTick = world.tick
  self:drawNotice()
  if self.fault then
    self:drawFault()
  elseif self.reloadFaults ~= "" or staleShader then
    self:drawBanner(
      "Not reloaded. The old version is still running.",
      self.reloadFaults .. "\n" .. (staleShader or "")
    )
  end
end

---Keeps the window alive while a script keeps the game waiting.
---@param place string
---@param seconds number
---@return boolean isStopped by the user
function Playback:waitForScript(place, seconds)
  local player, isStopped = self.player, false
  for kind, key, x, y, pad in player.poll, player do
    local isEscape = kind == "keyDown" and key == "escape"
    if not isEscape then table.insert(self.putOff, { kind, key, x, y, pad }) end
    isStopped = isStopped or isEscape or kind == "quit"
  end
  Graphics.interrupt(self.graphics, self.world)
  -- The debug view would have physics catch up in the middle of a tick, which a replay would not do.
  player:setDebugView("off")
  player:drawWorld(self.world, 1)
  player:setDebugView(self.debugView.mode)
  self:drawBanner(
    "A script seems to be stuck. Escape stops it.",
    ("%s has run for %d s."):format(place, seconds)
  )
  player:present()
  self.graphics:pop()
  return isStopped
end

---@return string? kind and the rest of what `player:poll` gives
---@return any ...
---@private
function Playback:nextEvent()
  if self.putOff[1] then return unpack(table.remove(self.putOff, 1), 1, 5) end
  return self.player:poll()
end

---Takes in the files that have been saved. A good one resumes a game that an error has paused.
---@param now number
---@private
function Playback:followFiles(now)
  if self.replay or self.isShipped or now < self.polledAt + POLL_SECONDS then return end
  self.polledAt = now
  local faults, applied = self.world:_reload()
  local text = table.concat(faults, "\n")
  if text ~= "" and text ~= self.reloadFaults then self.report(text) end
  self.reloadFaults = text
  if not applied[1] then return end
  io.stderr:write("reloaded ", table.concat(applied, ", "), "\n")
  self.fault = nil
  self.player:restyle(self.world.game.title or "Tumble", (self.world.game.window or {}).background)
end

---A replay's world has the recorded run's full screen, and the viewer another.
---@private
function Playback:toggleFullscreen()
  if not self.replay then
    self.world.fullscreen = not self.world.fullscreen
    return
  end
  self.isReplayFullscreen = not self.isReplayFullscreen
  self.player:setFullscreen(self.isReplayFullscreen)
end

---@private
---@param limit number the last tick
---@return boolean open false once the user has asked to quit
function Playback:takeEvents(limit)
  local input = self.world.input
  for kind, key, x, y, pad in self.nextEvent, self do
    local isFree = kind == "keyDown" and (self.replay or not input:usesKey(key))
    local isTool = isFree and not self.isShipped
    if kind == "quit" or (kind == "keyDown" and key == "escape" and (isFree or self.fault)) then
      return false
    end
    if kind == "hidden" or kind == "shown" then
      self.isHidden = kind == "hidden"
    elseif kind == "altEnter" or (isFree and key == "f11") then
      self:toggleFullscreen()
    elseif isTool and key == "f1" then
      self.debugView:cycle()
    elseif isTool and key == "f2" then
      self.isHeld = not self.isHeld
    elseif isTool and key == "f3" and (self.replay or not input:usesKey("f2")) then
      self.isHeld = true
      self:step(math.min(1, limit - (self.replay or self.world).tick))
    elseif kind == "keyDown" and key == "f5" and (isTool or self.fault) and not self.replay then
      self.fault = nil
      self:guarded(self, "restartScene")
    elseif not self.replay then
      self.controls:take(kind, key, x, y, pad)
    end
  end
  return true
end

---@private
---@param seconds number since the last frame
---@param left number ticks
function Playback:advance(seconds, left)
  if left < Clock.MOST_TICKS_A_FRAME then
    self:step(math.min(1, left)) -- `advance` could overshoot
  else
    local counted = seconds > STALL_SECONDS and self.world.dt or seconds
    self.alpha = self:guarded(self.replay or self.world, "advance", counted) or 1
  end
end

---@private
---@param isRunning boolean
function Playback:dressWindow(isRunning)
  local world = self.world
  if self.replay then return end
  local isLetGo = not isRunning or (world.paused and world.cursor == "captured")
  self.player:setCursor(isLetGo and "shown" or world.cursor)
  self.player:setFullscreen(world.fullscreen)
  self.controls:follow(isRunning)
end

---Plays in real time until the user or the game quits. With `lastTick` nobody need be watching, so it also ends
---at that tick or at an error, and goes on while minimised.
---@param lastTick? integer
function Playback:play(lastTick)
  local world, player, limit = self.world, self.player, lastTick or math.huge
  local speaker = Speaker.new(world)
  self.controls:warnOfUnknownKeys()
  if not self.replay then self.controls:readLayout() end
  self:dressWindow(true)
  self:step(math.min(1, limit))
  self:dressWindow(true)
  self.alpha = 0
  local before = player:clock()
  while (self.replay or not world.hasQuit) and self:takeEvents(limit) do
    local now = player:clock()
    self:followFiles(now)
    local isRunning = not self.isHeld and not self.fault and (lastTick ~= nil or not self.isHidden)
    if not self.replay then self.controls:endFrame(isRunning) end
    if isRunning then self:advance(now - before, limit - (self.replay or world).tick) end
    -- A new scene is not shown before its first tick, which starts its scripts and aims its cameras.
    if isRunning and world:_scene().tick == world.tick then
      self:step(math.min(1, limit - (self.replay or world).tick))
    end
    self:frameNewScene()
    before = now
    self:dressWindow(isRunning)
    speaker:update(world.paused or not isRunning)
    self:draw()
    player:present()
    if lastTick and (self.fault or ((self.replay or world).tick >= lastTick and not self.isHeld)) then
      break
    end
  end
  self.controls:follow(false)
  speaker:close()
end

---@private
function Playback:restartScene()
  local world = self.world
  if not world.scene then return end
  world:_tell("diverged", "the scene was restarted")
  world:loadScene(world.scene, world.sceneData)
end

return Playback
