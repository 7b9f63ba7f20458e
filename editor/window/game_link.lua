-- Joins the game that is being played to the window's keys, mouse, gamepads and speakers.
local Controls = require "tumble.player.controls"
local Speaker = require "tumble.player.speaker"
local tumble = require "tumble"
local ui = require "tumble.ffi.ui"

---@class editor.GameLink
---@field isPointedAt boolean whether the pointer is on the viewport
---@field x number the pointer, in the game's screen space
---@field y number
---@field private app editor.App
---@field private world? tumble.World that `controls` and `speaker` are for
---@field private seeks? integer and how many its play had made
---@field private controls? tumble.Controls
---@field private speaker? tumble.Speaker
---@field private pads table<integer, tumble.PadStyle>
local GameLink = {}
GameLink.__index = GameLink

local STALL_SECONDS, SEEKING_SECONDS = 0.25, 0.04

---@param app editor.App
---@return editor.GameLink
function GameLink.new(app)
  local self = setmetatable({ app = app, pads = {}, isPointedAt = false, x = 0, y = 0 }, GameLink)
  app.editor.interrupted = function(place, seconds) return self:askToStop(place, seconds) end
  return self
end

function GameLink:close()
  if self.speaker then self.speaker:close() end
  if self.controls then self.controls:close() end
  self.world, self.controls, self.speaker = nil, nil, nil
end

---The player as `Controls` needs it. The pointer is the viewport's, and the editor's keyboard is always typing.
---@return tumble.Player
---@private
function GameLink:viewport()
  local own = { pointer = function() return self.x, self.y end, setTyping = function() end }
  return (setmetatable(own, { __index = self.app.player }))
end

---Whether keys go to the game rather than to the editor.
---@return boolean
function GameLink:hasKeys()
  local play = self.app.editor.play
  return play ~= nil and play:isLive() and not ui.frame.is_typing and not ui.frame.has_popup
end

---Whether a click goes to the game. With Alt down it is the editor's.
---@param button string such as "mouse:left"
---@return boolean
function GameLink:hasButton(button)
  return self:hasKeys() and not ui.frame.alt and self.app.editor.play.world.input:usesKey(button)
end

---A seek ends all that is sounding, and the devices are left out until they are in control again.
---@private
function GameLink:follow()
  local play = self.app.editor.play
  if not play or self.world ~= play.world or self.seeks ~= play.seeks then self:close() end
  if not play then return end
  if not self.world then
    self.world, self.seeks, self.speaker = play.world, play.seeks, Speaker.new(play.world)
  end
  if self.controls or not play:isLive() then return end
  self.controls = Controls.new(play.world, self:viewport())
  self.controls:readLayout()
  for pad, style in tumble.sortedPairs(self.pads) do
    self.controls:take("padAdded", style, 0, 0, pad)
  end
end

function GameLink:takeEvents()
  local editor, player = self.app.editor, self.app.player
  self:follow()
  for kind, key, x, y, pad in player.poll, player do
    local isCaptured = self:hasKeys() and editor.play.world.cursor == "captured"
    if kind == "padAdded" or kind == "padRemoved" then self.pads[pad] = kind == "padAdded" and key or nil end
    local isMouse = kind == "motion" or kind == "wheel" or kind:find("^key") and key:find("^mouse:")
    local isEnding = kind == "keyUp" or kind == "focusLost" or kind == "layoutChanged" or kind:find("^pad")
    if kind == "quit" then
      editor:run("file.quit")
    elseif kind == "keyDown" and key == "escape" and isCaptured then
      editor:run("play.pause")
    elseif
      self.controls
      and (
        isEnding or self:hasKeys() and (not isMouse or isCaptured or self.isPointedAt and not ui.frame.alt)
      )
    then
      self.controls:take(kind, key, x, y, pad)
    end
  end
end

---Moves the game on by one frame.
---@return boolean isBusy
function GameLink:advance()
  local play, seconds = self.app.editor.play, self.app.seconds
  self:follow()
  self.app.player:setCursor(
    self:hasKeys() and play and play.world.cursor == "captured" and "captured" or "shown"
  )
  if not play then return false end
  if self.controls then self.controls:endFrame(play:isLive()) end
  local isBusy = play:update(seconds > STALL_SECONDS and play.world.dt or seconds, SEEKING_SECONDS)
  if self.speaker and not play.isSilent then self.speaker:update(play.world.paused or not play.isRunning) end
  if self.controls then self.controls:follow(play:isLive()) end
  return isBusy
end

---Called from within a script that has run for too long.
---@param place string
---@param seconds number
---@return boolean stops
function GameLink:askToStop(place, seconds)
  local player, stops = self.app.player, false
  for kind, key in player.poll, player do
    stops = stops or kind == "quit" or (kind == "keyDown" and key == "escape")
  end
  player:rectangle(0, 0, player.width, 36, "#c8384c")
  player:text(
    ("%s has been running for %.0f s. Escape stops it."):format(place, seconds),
    12,
    8,
    16,
    "#ffffff",
    "left"
  )
  self.app.panels.viewport:place()
  self.app.panels.viewport.shown = nil
  player:swap()
  return stops
end

return GameLink
