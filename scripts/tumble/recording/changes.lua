-- What may be done to a world between two ticks: how a recording checks each kind, and does it again.
local errors = require "tumble.ffi.errors"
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

---@param world tumble.World
---@param change tumble.Change
function changes.apply(world, change)
  local method, arguments = changes.call(change)
  if method then
    world.input[method](world.input, unpack(arguments))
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
