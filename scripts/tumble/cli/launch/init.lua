-- What `tumble run` and `tumble replay` share: loading a game, showing it, and ending with a status.
local Game = require "tumble.game"
local options = require "tumble.cli.launch.options"
local system = require "tumble.ffi.system"
require "tumble"

local OK, GAME_FAULT, WRONG_CALL = 0, 1, 2
local STUCK_SECONDS = 10

---@class tumble.Launch
---@field status integer of the first failure
---@field options tumble.RunOptions
---@field world tumble.Game
---@field private profile? tumble.Profile
---@field private command string
---@field private player? tumble.Player
---@field private playback? tumble.Playback
local Launch = {}
Launch.__index = Launch

---@param command "run"|"replay"
---@param args string[]
---@return tumble.Launch launch whose status is not 0 if the call is wrong
function Launch.new(command, args)
  local given, mistake = options.parse(command, args)
  local self = setmetatable({ command = command, options = given, status = OK }, Launch)
  if not given then
    self:refuse(("%s\nSee tumble %s --help."):format(mistake, command))
    return self
  end
  local file, unreadable = io.open(given.path)
  if file then file:close() end
  -- Not every system opens a folder.
  if system.realPath(given.path .. "/.") then unreadable = nil end
  local isScript = given.path:find("%.lua$")
  self:refuse(
    unreadable
      or isScript and ("%s is a script; name its game's folder, or use `tumble lua`"):format(given.path)
  )
  return self
end

---Reports a fault in the game, if there is one.
---@param message any
---@param status? integer
function Launch:fail(message, status)
  if message == nil then return end
  io.stderr:write(tostring(message), "\n")
  if self.status == OK then self.status = status or GAME_FAULT end
end

---Reports a wrong call, if there is one.
---@param message? string
function Launch:refuse(message)
  self:fail(message and ("tumble %s: %s"):format(self.command, message), WRONG_CALL)
end

---Loads the world, and opens the player if there is anything to draw.
---@param seed? number
---@return boolean opened
function Launch:open(seed)
  local given = self.options
  local function interrupted(place, seconds)
    return self.playback and self.playback:waitForScript(place, seconds) or seconds > STUCK_SECONDS
  end
  local isWatched = not given.headless and not given.screenshot
  local loaded, world =
    pcall(Game._open, { path = given.path, seed = seed, interrupted = isWatched and interrupted or nil })
  if not loaded then
    self:fail(world, tostring(world):find(": has no game.json;", 1, true) and WRONG_CALL or nil)
    return false
  end
  self.world, self.profile = world, given.profile and require("tumble.cli.launch.profile").new(world) or nil
  if given.headless and not given.screenshot then return true end
  -- This loads SDL and OpenGL, which a headless run must do without.
  local player, reason = require("tumble.player.window").open(world, given.screenshot ~= nil)
  self.player = player
  self:refuse(reason)
  return player ~= nil
end

---@param ticks? integer where to stop; a window needs no limit
---@param replay? tumble.Replay
function Launch:play(ticks, replay)
  local world, player, given = self.world, self.player, self.options
  if not player then
    local ok, fault = pcall(replay and replay.verify or world._stepUnlessQuit, replay or world, ticks)
    if not ok then self:fail(world:_explain(fault)) end
    return
  end
  local function report(fault) io.stderr:write(fault, "\n") end
  local playback = require("tumble.player.playback").new(world, player, report, given.debug, replay)
  playback.profile, playback.isShipped = self.profile, given.shipped and not given.debug
  if given.screenshot then
    playback:step(ticks or 0)
    playback:draw()
    if playback.fault then self.status = GAME_FAULT end
    self:refuse(player:screenshot(given.screenshot))
  else
    self.playback = playback
    playback:play(ticks)
    self.playback = nil
    if playback.fault then self.status = GAME_FAULT end
  end
end

---@return integer status
function Launch:close()
  local world = self.world
  if self.player then self.player:close() end
  if not world then return self.status end
  if self.profile then print(self.profile:report()) end
  local hash = self.options.hash and world:hash()
  local destroyed, fault = pcall(world.destroy, world)
  if not destroyed then self:fail(tostring(fault)) end
  if hash and self.status == OK then print(hash) end
  return self.status
end

return Launch
