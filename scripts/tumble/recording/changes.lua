-- What may be done to a world between two ticks: how a recording checks each kind, and does it again.
local bindings = require "tumble.input.bindings"
local errors = require "tumble.ffi.errors"
local names = require "tumble.input.names"
local settings = require "tumble.runtime.settings"

---Its keys are those of one of the kinds below, or the name of one setting.
---@alias tumble.Change table<string, any>

local changes = {}

---@param item any
---@return boolean
local function isLevel(item) return type(item) == "number" and math.abs(item) <= 1 end

---@param change tumble.Change
---@return string? fault
local function checkAction(change)
  local isWhole = type(change.input) == "string" and type(change.player) == "number"
  if isWhole and isLevel(change.set or change.device) then return nil end
  return "an input needs a name, a player's number and a value from -1 to 1"
end

---@param change tumble.Change
---@return string? fault
local function checkMouse(change)
  for _, item in pairs(change) do
    if type(item) ~= "number" or item - item ~= 0 then return "the mouse's values must be numbers" end
  end
end

---@param change tumble.Change
---@return string? fault
local function checkDevice(change)
  local isKnown = type(change.hasPad) == "boolean" or change.uses == "keyboard" or change.uses == "pad"
  if isKnown and type(change.player) == "number" then return nil end
  return 'a device needs a player\'s number, and true or false for hasPad, or "keyboard" or "pad" for uses'
end

---@param change tumble.Change
---@return string? fault
local function checkText(change)
  for key, item in pairs(change) do
    if type(item) ~= "string" then return key .. " must be text" end
  end
end

---@param item any
---@return boolean
local function isDevice(item) return item == "keyboard" or names.PAD_NUMBERS[item] ~= nil end

---@param item any
---@return boolean
local function isPlayer(item) return item and pcall(names.checkPlayer, item) or false end

---@param change tumble.Change
---@return string? fault
local function checkControl(change)
  if isDevice(change.from) and type(change.control) == "string" and type(change.down) == "boolean" then
    return nil
  end
  return "a control needs its name, the device that it is from, and true or false for down"
end

---@param change tumble.Change
---@return string? fault
local function checkPad(change)
  if isPlayer(change.pad) and (change.style == false or names.PAD_STYLES[change.style]) then return nil end
  return 'a pad needs its number, and a style such as "xbox" or false'
end

---@param change tumble.Change
---@return string? fault
local function checkAssignment(change)
  if isDevice(change.assign) and (change.to == false or isPlayer(change.to)) then return nil end
  return "an assignment needs a device, and a player's number or false"
end

---@param change tumble.Change
---@return string? fault
local function checkBinding(change)
  local isNamed = type(change.input) == "string" and (change.player == nil or isPlayer(change.player))
  if isNamed and (change.rebind == false or pcall(bindings.check, change.input, change.rebind)) then
    return nil
  end
  return "a rebinding needs an input's name, and its controls as in game.json or false"
end

-- By their sorted keys.
---@type table<string, { check: (fun(change: tumble.Change): string?), method: string, keys: string[] }>
local KINDS = {}

---@param check fun(change: tumble.Change): string?
---@param method string of `world.input`, which takes the values in the order of the keys, but the player last
---@param ... string the keys, in the order that they are written
local function define(check, method, ...)
  local sorted = { ... }
  table.sort(sorted)
  KINDS[table.concat(sorted, ", ")] = { check = check, method = method, keys = { ... } }
end

define(checkAction, "set", "input", "player", "set")
define(checkAction, "_drive", "input", "player", "device")
define(checkMouse, "setPointer", "pointerX", "pointerY")
define(checkMouse, "addMotion", "motionX", "motionY")
define(checkMouse, "addWheel", "wheel")
define(checkDevice, "_setDevice", "player", "uses")
define(checkDevice, "_setHasPad", "player", "hasPad")
define(checkPad, "_setPad", "pad", "style")
define(checkControl, "_setControl", "from", "control", "down")
define(checkText, "type", "text")
define(checkText, "press", "press")
define(checkText, "compose", "composing")
define(checkText, "setKeyLabel", "key", "label")
define(checkAssignment, "assign", "assign", "to")
define(checkBinding, "rebind", "input", "rebind")
define(checkBinding, "rebind", "input", "player", "rebind")

---@param change tumble.Change
---@return string
local function keysOf(change) return table.concat(errors.namesIn(change), ", ") end
changes.keysOf = keysOf

---@param change tumble.Change
---@return string? fault
function changes.check(change)
  local keys = keysOf(change)
  if settings.faults[keys] then return settings.faults[keys](change[keys]) end
  if KINDS[keys] then return KINDS[keys].check(change) end
  return ("a line must hold a hash, an input or a setting, not {%s}"):format(keys)
end

---@param change tumble.Change
---@return string? method of `world.input` that makes the change; nil for a setting
---@return any[] arguments
function changes.call(change)
  local kind, arguments = KINDS[keysOf(change)], {}
  if not kind then return nil, arguments end
  for _, key in ipairs(kind.keys) do
    if key ~= "player" then arguments[#arguments + 1] = change[key] end
  end
  arguments[#arguments + 1] = change.player
  return kind.method, arguments
end

---@param change tumble.Change
---@return "ui"|"input" part of the world that has its method
function changes.receiverOf(change) return change.press and "ui" or "input" end

---@param world tumble.World
---@param change tumble.Change
function changes.apply(world, change)
  local method, arguments = changes.call(change)
  if method then
    local receiver = world[changes.receiverOf(change)]
    receiver[method](receiver, unpack(arguments))
  else
    local name = keysOf(change)
    world[name] = change[name]
  end
end

---@param change tumble.Change
---@return string[]
function changes.keys(change)
  local keys = keysOf(change)
  return KINDS[keys] and KINDS[keys].keys or { keys }
end

return changes
