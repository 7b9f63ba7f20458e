-- Named input. Devices and `set` change it at any time, and each tick samples it once.
local errors = require "tumble.ffi.errors"

---@class tumble.Binding
---@field negative string[] names of keys
---@field positive string[]

---One name for one player.
---@class tumble.Control
---@field held number from `set`
---@field device number
---@field tap number what it was last pressed to since the last tick, or 0
---@field value number
---@field wasDown boolean at the last tick
---@field isPressed boolean
---@field isReleased boolean

---@class tumble.Input
---@field private bindings table<string, tumble.Binding>
---@field private names string[]
---@field private players table<integer, table<string, tumble.Control>>
---@field private controls tumble.Control[]
---@field private keys table<string, boolean> those that are down
---@field private note fun(change: tumble.Change) hears of every change, for a recording
local Input = {}
Input.__index = Input

local MAX_PLAYERS = 8
local DEFAULTS = {
  moveX = { negative = { "a", "left" }, positive = { "d", "right" } },
  moveY = { negative = { "w", "up" }, positive = { "s", "down" } },
  moveZ = { negative = { "w", "up" }, positive = { "s", "down" } },
  jump = { "space" },
}

---@param controls? string|string[]
---@return string[]
local function keyNames(controls)
  local names = {}
  for i, name in ipairs(type(controls) == "table" and controls or { controls }) do
    names[i] = tostring(name):lower()
  end
  return names
end

---@param declared? table the `input` of game.json
---@param note fun(change: tumble.Change)
---@return tumble.Input
function Input.new(declared, note)
  local bindings = {}
  for _, source in ipairs { DEFAULTS, declared or {} } do
    for name, spec in pairs(source) do
      local isButton = type(spec) == "string" or spec[1] ~= nil
      bindings[name] = isButton and { negative = {}, positive = keyNames(spec) }
        or { negative = keyNames(spec.negative), positive = keyNames(spec.positive) }
    end
  end
  return setmetatable({
    bindings = bindings,
    names = errors.namesIn(bindings),
    players = {},
    controls = {},
    keys = {},
    note = note,
  }, Input)
end

---@param name string
---@param player? integer
---@return tumble.Control
---@private
function Input:control(name, player)
  player = player or 1
  local control = self.players[player] and self.players[player][name]
  if control then return control end
  if not self.bindings[name] then
    errors.fail('no input "%s" in the game\'s "input"%s', tostring(name), errors.options(name, self.names))
  end
  if type(player) ~= "number" or player % 1 ~= 0 or player < 1 or player > MAX_PLAYERS then
    errors.fail("the player must be a whole number from 1 to %d, not %s", MAX_PLAYERS, tostring(player))
  end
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

---@param names string[]
---@param keys table<string, boolean>
---@return 0|1
local function anyOf(names, keys)
  for _, name in ipairs(names) do
    if keys[name] then return 1 end
  end
  return 0
end

---@private
function Input:readKeys()
  for _, name in ipairs(self.names) do
    local binding = self.bindings[name]
    self:_drive(name, anyOf(binding.positive, self.keys) - anyOf(binding.negative, self.keys), 1)
  end
end

---A key went down or up. The keyboard is player 1.
---@param key string SDL's name for it, in lower case
---@param isDown boolean
function Input:key(key, isDown)
  self.keys[key] = isDown or nil
  self:readKeys()
end

function Input:releaseKeys()
  self.keys = {}
  self:readKeys()
end

---@param key string
---@return boolean
function Input:usesKey(key)
  local keys = { [key] = true }
  for _, binding in pairs(self.bindings) do
    if anyOf(binding.positive, keys) + anyOf(binding.negative, keys) > 0 then return true end
  end
  return false
end

---Fixes what this tick sees.
function Input:_sample()
  for _, control in ipairs(self.controls) do
    local tapped = control.tap ~= 0
    control.value = level(control) ~= 0 and level(control) or control.tap
    control.isPressed = tapped
    control.isReleased = control.wasDown and (control.value == 0 or tapped)
    control.wasDown, control.tap = control.value ~= 0, 0
  end
end

return Input
