-- Checks the names and numbers that `world.input` is given.
local errors = require "tumble.ffi.errors"
local setOf = require "tumble.util.set_of_words"

local names = { MAX_PLAYERS = 8 }

---The keyboard, with the mouse, and then the pads.
---@type string[]
names.DEVICES = { "keyboard" }
---@type table<string, integer>
names.PAD_NUMBERS = {}
for number = 1, names.MAX_PLAYERS do
  names.DEVICES[number + 1], names.PAD_NUMBERS["pad" .. number] = "pad" .. number, number
end
names.PAD_STYLES = setOf "xbox playstation nintendo"

---@param number any
---@param what? string "player"
---@return integer number 1 for nil
function names.checkPlayer(number, what)
  number = number or 1
  if type(number) ~= "number" or number % 1 ~= 0 or number < 1 or number > names.MAX_PLAYERS then
    local fault = "the %s must be a whole number from 1 to %d, not %s"
    errors.fail(fault, what or "player", names.MAX_PLAYERS, tostring(number))
  end
  return number
end

---@param device any
---@param call string
function names.checkDevice(device, call)
  if device == "keyboard" or names.PAD_NUMBERS[device] then return end
  errors.fail('%s: no device "%s"%s', call, tostring(device), errors.options(device, names.DEVICES))
end

---@param control string
---@return boolean
function names.isOnPad(control) return control:sub(1, 4) == "pad:" end

---@param control string
---@return boolean
function names.isKey(control) return not names.isOnPad(control) and control:sub(1, 6) ~= "mouse:" end

return names
