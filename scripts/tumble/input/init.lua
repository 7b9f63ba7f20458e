-- Named input. Devices and `set` change it at any time, and each tick samples it once.
local Devices = require "tumble.input.devices"
local Rebinding = require "tumble.input.rebinding"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local names = require "tumble.input.names"

---One name for one player.
---@class tumble.Control
---@field held number from `set`
---@field device number
---@field tap number what it was last pressed to since the last tick, or 0
---@field value number
---@field wasDown boolean at the last tick
---@field isPressed boolean
---@field isReleased boolean

---@class tumble.Input: tumble.Rebinding
---@field private players table<integer, table<string, tumble.Control>>
---@field private controls tumble.Control[]
local Input = setmetatable({}, { __index = Rebinding })
Input.__index = Input

local SEALED = errors.sealed(Input, "world.input", "call world.input:set, or bind it in world.game.input")

---@param world tumble.World
---@param note fun(change: tumble.Change)
---@return tumble.Input
function Input.new(world, note)
  local self = setmetatable({ world = world, note = note, players = {}, controls = {} }, Input)
  self:startPlayers()
  self:startPresses()
  self:startBindings(world.game.input)
  self._devices = Devices.new(self, self.bindings)
  self:centrePointer()
  return (setmetatable(self, SEALED))
end

---@param name string
---@param player? integer
---@return tumble.Control
---@private
function Input:control(name, player)
  player = player or 1
  local control = self.players[player] and self.players[player][name]
  if control then return control end
  self:checkAction(name)
  names.checkPlayer(player)
  control =
    { held = 0, device = 0, tap = 0, value = 0, wasDown = false, isPressed = false, isReleased = false }
  self.players[player] = self.players[player] or {}
  self.players[player][name] = control
  table.insert(self.controls, control)
  return control
end

---@param control tumble.Control
---@return number
local function level(control) return math.max(-1, math.min(control.held + control.device, 1)) end

---@param control tumble.Control
---@param source "held"|"device"
---@param value number
local function change(control, source, value)
  local before = level(control)
  control[source] = value
  if before == 0 and level(control) ~= 0 then control.tap = level(control) end
end

---@param name string
---@param player? integer
---@return number value from -1 to 1
function Input:axis(name, player) return self:control(name, player).value end

---@param name string
---@param player? integer
---@return boolean
function Input:down(name, player) return self:control(name, player).value ~= 0 end

---Whether it went down in this tick. A press that is shorter than a tick is still seen, once.
---@param name string
---@param player? integer
---@return boolean
function Input:pressed(name, player) return self:control(name, player).isPressed end

---@param name string
---@param player? integer
---@return boolean
function Input:released(name, player) return self:control(name, player).isReleased end

---Holds an input until it is set again. `pressed` and `released` follow in the next tick.
---@param name string
---@param value number|boolean from -1 to 1
---@param player? integer
function Input:set(name, value, player)
  local control = self:control(name, player)
  if type(value) == "boolean" then value = value and 1 or 0 end
  if type(value) ~= "number" or value ~= value then
    errors.fail('input "%s": the value must be a number from -1 to 1, true or false', name)
  end
  value = math.max(-1, math.min(value, 1))
  change(control, "held", value)
  control.value = level(control)
  self.note { input = name, player = player or 1, set = value }
end

---What `set` last gave it.
---@param name string
---@param player? integer
---@return number
function Input:_held(name, player) return self:control(name, player).held end

---What a player's device now gives.
---@param name string
---@param value number
---@param player integer
function Input:_drive(name, value, player)
  local control = self:control(name, player)
  if control.device == value then return end
  change(control, "device", value)
  self.note { input = name, player = player, device = value }
end

---Lets go of all that devices hold, as when a recording of them has run out.
function Input:_letGo()
  self:letGoOfControls()
  for player = 1, names.MAX_PLAYERS do
    for _, name in ipairs(errors.namesIn(self.players[player] or {})) do
      self:_drive(name, 0, player)
    end
  end
end

---Has a recording keep what `fn` changes, even within a tick.
---@param fn fun()
function Input:_noteInReplay(fn)
  local repeats = self.world:_setRepeating(false)
  fn()
  self.world:_setRepeating(repeats)
end

---@return table input for a saved game. What devices hold is left out, since the player's hands will have moved
function Input:_describe()
  local controls = {}
  for player = 1, names.MAX_PLAYERS do
    for _, name in ipairs(errors.namesIn(self.players[player] or {})) do
      local control = copy(self.players[player][name])
      control.name, control.player, control.device = name, player, nil
      table.insert(controls, control)
    end
  end
  local pointer, owners = self:describePointer(), self:describeOwners()
  return { controls = controls, pointer = pointer, owners = owners, bindings = self.world.game.input }
end

---Raises an error if a value is not one that it could have had.
---@param saved table from `_describe`
function Input:_resume(saved)
  local game = self.world.game
  -- A script may have added an action.
  for name, binding in pairs(saved.bindings or {}) do
    game.input = game.input or {}
    game.input[name] = game.input[name] or binding
  end
  self.world:_followGame()
  for _, control in ipairs(self.controls) do
    control.held, control.tap, control.value = 0, 0, 0
    control.wasDown, control.isPressed, control.isReleased = false, false, false
  end
  for _, old in ipairs(saved.controls) do
    local control = self.bindings[old.name] and self:control(old.name, old.player) or {}
    for key, current in pairs(control) do
      local isLevel = type(old[key]) == "number" and math.abs(old[key]) <= 1
      if key ~= "device" then
        control[key] = type(current) == "number" and (isLevel and old[key] or 0) or old[key] == true
      end
    end
  end
  self:resumePointer(saved.pointer)
  self:resumeOwners(saved.owners)
  self:forgetStrokes()
end

---Fixes what this tick sees.
function Input:_sample()
  self:samplePointer()
  self:samplePresses()
  for _, control in ipairs(self.controls) do
    local tapped = control.tap ~= 0
    control.value = level(control) ~= 0 and level(control) or control.tap
    control.isPressed = tapped
    control.isReleased = control.wasDown and (control.value == 0 or tapped)
    control.wasDown, control.tap = control.value ~= 0, 0
  end
end

return Input
