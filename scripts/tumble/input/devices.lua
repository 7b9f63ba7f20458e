-- What the keyboard, the mouse's buttons and the gamepads hold, and so what each player's actions are.
-- None of it is recorded: only the presses and the actions that it makes.
local errors = require "tumble.ffi.errors"
local names = require "tumble.input.names"

---@class tumble.Held
---@field levels table<string, number> by control
---@field muted table<string, true> those that give no action anything until they are let go

---@class tumble.DeviceState
---@field keyPlayers table<string, table<integer|"keyboard", true>> who has each key that is bound
---@field idOfPad table<string, integer> the system's number for each pad that is really there
---@field private input tumble.Input
---@field private bindings table<string, tumble.Binding>
---@field private actions string[]
---@field private byName table<string, tumble.Held>
local Devices = {}
Devices.__index = Devices

local OTHER_AXIS = {
  ["pad:leftx"] = "pad:lefty",
  ["pad:lefty"] = "pad:leftx",
  ["pad:rightx"] = "pad:righty",
  ["pad:righty"] = "pad:rightx",
}
-- A trigger, or half of an axis, lets go later than it presses, so that a trembling thumb presses it once.
local PRESS_AT, RELEASE_AT = 0.5, 0.4
local NOTHING = { levels = {}, muted = {} }

---@param input tumble.Input
---@param bindings table<string, tumble.Binding>
---@return tumble.DeviceState
function Devices.new(input, bindings)
  local self = setmetatable({ input = input, bindings = bindings, byName = {}, idOfPad = {} }, Devices)
  self:index()
  return self
end

---@private
function Devices:index()
  self.actions, self.keyPlayers = errors.namesIn(self.bindings), {}
  for _, binding in pairs(self.bindings) do
    for player = 1, names.MAX_PLAYERS do
      for _, source in ipairs((binding.own[player] or binding).sources) do
        if not source.isOnPad and (source.player or player) == player then
          self.keyPlayers[source.control] = self.keyPlayers[source.control] or {}
          self.keyPlayers[source.control][source.player or "keyboard"] = true
        end
      end
    end
  end
end

---@param held tumble.Held
---@param control string?
---@return number
local function levelOf(held, control) return not held.muted[control] and held.levels[control] or 0 end

---@param pad tumble.Held
---@param control string
---@param deadZone number
---@return number
local function readPad(pad, control, deadZone)
  local along, across = levelOf(pad, control), levelOf(pad, OTHER_AXIS[control])
  local reach = math.sqrt(along * along + across * across)
  if reach <= deadZone then return 0 end
  return along / reach * math.min((reach - deadZone) / (1 - deadZone), 1)
end

---@param binding tumble.Binding
---@param player integer
---@param pads tumble.Held[] the player's
---@return number
---@private
function Devices:valueOf(binding, player, pads)
  local most, least = 0, 0
  local function take(level)
    most, least = math.max(most, level), math.min(least, level)
  end
  for _, source in ipairs(binding.sources) do
    if source.isOnPad then
      for _, pad in ipairs(pads) do
        take(source.sign * readPad(pad, source.control, binding.deadZone))
      end
    elseif (source.player or self.input:playerOf("keyboard")) == player then
      take(source.sign * levelOf(self.byName.keyboard or NOTHING, source.control))
    end
  end
  for _, pad in ipairs(binding.axis and pads or NOTHING) do
    take(binding.axisSign * readPad(pad, binding.axis, binding.deadZone))
  end
  return most == -least and 0 or most + least
end

---@param player? integer
---@private
function Devices:refresh(player)
  if not player then return end
  local pads = {}
  for _, device in ipairs(names.DEVICES) do
    if device ~= "keyboard" and self.input:playerOf(device) == player then
      pads[#pads + 1] = self.byName[device]
    end
  end
  for _, name in ipairs(self.actions) do
    local binding = self.bindings[name]
    self.input:_drive(name, self:valueOf(binding.own[player] or binding, player, pads), player)
  end
end

---Works out every action again, since what the controls mean has changed.
---@param mutes fun(device: string, control: string): boolean for each that is held
function Devices:reconsider(mutes)
  local isAnyHeld = false
  for device, held in pairs(self.byName) do
    for control in pairs(held.levels) do
      isAnyHeld, held.muted[control] = true, held.muted[control] or mutes(device, control) or nil
    end
  end
  -- A replay holds nothing, so it must be told of what follows, and must not work it out.
  if not isAnyHeld then return end
  self.input:_noteInReplay(function()
    for player = 1, names.MAX_PLAYERS do
      self:refresh(player)
    end
  end)
end

---An action that is no longer listed stays, with no controls, since a script may still ask for it.
---@param bindings table<string, tumble.Binding>
---@param mutes fun(device: string, control: string): boolean
function Devices:rebind(bindings, mutes)
  for _, binding in pairs(self.bindings) do
    binding.sources, binding.axis, binding.own = {}, nil, {}
  end
  for name, binding in pairs(bindings) do
    self.bindings[name] = binding
  end
  self:index()
  self:reconsider(mutes)
end

---@param device string
---@param control string
---@param level number
---@private
function Devices:hold(device, control, level)
  self.byName[device] = self.byName[device] or { levels = {}, muted = {} }
  local held = self.byName[device]
  held.levels[control] = level ~= 0 and level or nil
  if math.abs(level) < RELEASE_AT then held.muted[control] = nil end
  if level ~= 0 and self.input:_isCaptured(control) then held.muted[control] = true end
end

---@param key string its place on a US keyboard, in lower case, or "mouse:left" and the like
---@param isDown boolean
function Devices:key(key, isDown)
  local input, players = self.input, self.keyPlayers[key] or { keyboard = true }
  self:hold("keyboard", key, isDown and 1 or 0)
  input:_setControl("keyboard", key, isDown)
  for player = 1, names.MAX_PLAYERS do
    if players[player] or players.keyboard and input:playerOf("keyboard") == player then
      if isDown then input:_setDevice("keyboard", player) end
      self:refresh(player)
    end
  end
end

function Devices:releaseKeys()
  for _, key in ipairs(errors.namesIn((self.byName.keyboard or NOTHING).levels)) do
    self:key(key, false)
  end
end

---@return table[] held the tables that say what is down and what is plugged in
function Devices:held() return { self.byName, self.idOfPad } end

---@param id? integer
---@return string? device the first that has it
function Devices:padWithId(id)
  for number = 1, names.MAX_PLAYERS do
    if self.idOfPad["pad" .. number] == id then return "pad" .. number end
  end
end

---A ninth pad is ignored.
---@param id integer
---@param style tumble.PadStyle
function Devices:plug(id, style)
  local device = not self:padWithId(id) and self:padWithId(nil)
  if not device then return end
  self.idOfPad[device] = id
  self.input:_setPad(names.PAD_NUMBERS[device], style)
end

---@param device string
function Devices:unplug(device)
  local input, held = self.input, self.byName[device] or NOTHING
  self.byName[device], self.idOfPad[device] = nil, nil
  for _, control in ipairs(errors.namesIn(held.levels)) do
    input:_setControl(device, control, false)
  end
  input:_setPad(names.PAD_NUMBERS[device], false)
  self:refresh(input:playerOf(device))
end

---@param device string
---@param control string
---@param level number
---@return boolean isDown
---@private
function Devices:push(device, control, level)
  local wasDown = self.input:_isHeld(device, control)
  local isDown = level > (wasDown and RELEASE_AT or PRESS_AT)
  if isDown ~= wasDown then self.input:_setControl(device, control, isDown) end
  return isDown
end

---@param device string
---@param control string "pad:" and SDL's name for a button or an axis
---@param level number
function Devices:pad(device, control, level)
  local player = self.input:playerOf(device)
  self:hold(device, control, level)
  if OTHER_AXIS[control] then
    self:hold(device, control .. "+", self:push(device, control .. "+", level) and 1 or 0)
    self:hold(device, control .. "-", self:push(device, control .. "-", -level) and 1 or 0)
  else
    self:push(device, control, level)
  end
  if player and math.abs(level) > PRESS_AT then self.input:_setDevice("pad", player) end
  self:refresh(player)
end

return Devices
