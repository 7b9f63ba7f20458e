-- What may be done to a world between two ticks: how a recording checks each kind, and does it again.
local errors = require "tumble.ffi.errors"
local settings = require "tumble.settings"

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

-- By their sorted keys. The values of `arguments` go to a method of `world.input`.
---@type table<string, { check: (fun(change: tumble.Change): string?), method: string, arguments: string[] }>
local KINDS = {}

---@param check fun(change: tumble.Change): string?
---@param method string
---@param ... string
local function define(check, method, ...)
  local keys = { ... }
  table.sort(keys)
  KINDS[table.concat(keys, ", ")] = { check = check, method = method, arguments = { ... } }
end

define(checkAction, "set", "input", "set", "player")
define(checkAction, "_drive", "input", "device", "player")
define(checkMouse, "setPointer", "pointerX", "pointerY")
define(checkMouse, "addMotion", "motionX", "motionY")
define(checkMouse, "addWheel", "wheel")
define(checkDevice, "_setDevice", "uses", "player")
define(checkDevice, "_setHasPad", "hasPad", "player")

---@param change tumble.Change
---@return string
local function keysOf(change) return table.concat(errors.namesIn(change), ", ") end

---@param change tumble.Change
---@return string? fault
function changes.check(change)
  local keys = keysOf(change)
  if settings.faults[keys] then return settings.faults[keys](change[keys]) end
  if KINDS[keys] then return KINDS[keys].check(change) end
  return ("a line must hold a hash, an input or a setting, not {%s}"):format(keys)
end

---@param world tumble.World
---@param change tumble.Change
function changes.apply(world, change)
  local keys = keysOf(change)
  if not KINDS[keys] then
    world[keys] = change[keys]
    return
  end
  local names = KINDS[keys].arguments
  world.input[KINDS[keys].method](world.input, change[names[1]], change[names[2]], change[names[3]])
end

return changes
