-- What the keyboard, the mouse's buttons and the gamepads hold, and so what each player's actions are.
-- None of it is recorded: only what it makes of the actions.
local errors = require "tumble.ffi.errors"

---@class tumble.DeviceState
---@field keyPlayers table<string, table<integer, boolean>> who has each key that is bound
---@field private input tumble.Input
---@field private bindings table<string, tumble.Binding>
---@field private names string[]
---@field private keys table<string, 1> those that are down, with the mouse's buttons
---@field private pads table<integer, table<string, number>> each player's controls
---@field private playerOfPad table<integer, integer>
local Devices = { MAX_PLAYERS = 8 }
Devices.__index = Devices

local OTHER_AXIS = { leftx = "lefty", lefty = "leftx", rightx = "righty", righty = "rightx" }
-- Half of an axis lets go later than it presses, so that a trembling thumb presses it once.
local PRESS_AT, RELEASE_AT = 0.5, 0.4
local NO_PAD = {}

---@param input tumble.Input
---@param bindings table<string, tumble.Binding>
---@return tumble.DeviceState
function Devices.new(input, bindings)
  local self =
    setmetatable({ input = input, bindings = bindings, keys = {}, pads = {}, playerOfPad = {} }, Devices)
  self:index()
  return self
end

---@private
function Devices:index()
  self.names, self.keyPlayers = errors.namesIn(self.bindings), {}
  for _, binding in pairs(self.bindings) do
    for _, source in ipairs(binding.sources) do
      if source.player then
        self.keyPlayers[source.control] = self.keyPlayers[source.control] or {}
        self.keyPlayers[source.control][source.player] = true
      end
    end
  end
end

---An action that is no longer listed stays, with no controls, since a script may still ask for it.
---@param bindings table<string, tumble.Binding>
function Devices:rebind(bindings)
  self:releaseKeys()
  for _, binding in pairs(self.bindings) do
    binding.sources, binding.axis = {}, nil
  end
  for name, binding in pairs(bindings) do
    self.bindings[name] = binding
  end
  self:index()
end

---@param pad table<string, number>
---@param control string
---@param deadZone number
---@return number
local function readPad(pad, control, deadZone)
  local along, across = pad[control] or 0, pad[OTHER_AXIS[control]] or 0
  local reach = math.sqrt(along * along + across * across)
  if reach <= deadZone then return 0 end
  return along / reach * math.min((reach - deadZone) / (1 - deadZone), 1)
end

---@param player integer
---@private
function Devices:refresh(player)
  local pad = self.pads[player] or NO_PAD
  for _, name in ipairs(self.names) do
    local binding = self.bindings[name]
    local tilt = binding.axis and binding.axisSign * readPad(pad, binding.axis, binding.deadZone) or 0
    local most, least = math.max(tilt, 0), math.min(tilt, 0)
    for _, source in ipairs(binding.sources) do
      local level = source.player == player and self.keys[source.control] or 0
      if not source.player then level = readPad(pad, source.control, binding.deadZone) end
      most, least = math.max(most, source.sign * level), math.min(least, source.sign * level)
    end
    self.input:_drive(name, most == -least and 0 or most + least, player)
  end
end

---@param key string its place on a US keyboard, in lower case, or "mouse:left" and the like
---@param isDown boolean
function Devices:key(key, isDown)
  local players = self.keyPlayers[key]
  if not players then return end
  self.keys[key] = isDown and 1 or nil
  for player = 1, Devices.MAX_PLAYERS do
    if players[player] then
      if isDown then self.input:_setDevice("keyboard", player) end
      self:refresh(player)
    end
  end
end

function Devices:releaseKeys()
  for _, key in ipairs(errors.namesIn(self.keys)) do
    self:key(key, false)
  end
end

---@return table[] held the tables that say what is down and what is plugged in
function Devices:held() return { self.keys, self.pads, self.playerOfPad } end

---A pad beyond the last player is ignored.
---@param id integer
function Devices:plug(id)
  for player = 1, Devices.MAX_PLAYERS do
    if not self.pads[player] and not self.playerOfPad[id] then
      self.pads[player], self.playerOfPad[id] = {}, player
      self.input:_setHasPad(true, player)
    end
  end
end

---@param id integer
function Devices:unplug(id)
  local player = self.playerOfPad[id]
  if not player then return end
  self.pads[player], self.playerOfPad[id] = nil, nil
  self.input:_setHasPad(false, player)
  self.input:_setDevice("keyboard", player)
  self:refresh(player)
end

---@param pad table<string, number>
---@param half string
---@param level number
local function pushHalf(pad, half, level)
  pad[half] = level > (pad[half] == 1 and RELEASE_AT or PRESS_AT) and 1 or 0
end

---@param id integer
---@param control string SDL's name for a button or an axis
---@param level number
function Devices:pad(id, control, level)
  local player = self.playerOfPad[id]
  if not player then return end
  local pad = self.pads[player]
  pad[control] = level
  if OTHER_AXIS[control] then
    pushHalf(pad, control .. "+", level)
    pushHalf(pad, control .. "-", -level)
  end
  if math.abs(level) > PRESS_AT then self.input:_setDevice("pad", player) end
  self:refresh(player)
end

return Devices
