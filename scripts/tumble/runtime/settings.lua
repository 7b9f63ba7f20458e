-- The fields of a world that a script may assign, and what each may hold.
local Governor = require "tumble.time.governor"
local errors = require "tumble.ffi.errors"

---@alias tumble.Cursor "shown"|"hidden"|"captured"

local settings = {}

local CURSORS = { shown = true, hidden = true, captured = true }

---@param name string
---@return fun(value: any): string?
local function flag(name)
  return function(value)
    if type(value) == "boolean" then return nil end
    return ("%s must be true or false, not %s"):format(name, tostring(value))
  end
end

---@param name string
---@return fun(value: any): string?
local function tableNamed(name)
  return function(value)
    return type(value) ~= "table" and ("%s must be a table, not %s"):format(name, type(value)) or nil
  end
end

---Each says what is wrong with a value, if anything is.
---@type table<string, fun(value: any): string?>
settings.faults = {
  strategy = function(value)
    if Governor.RANKS[value] then return nil end
    return ('there is no strategy "%s"%s'):format(tostring(value), errors.options(value, Governor.STRATEGIES))
  end,
  timeScale = function(value)
    if type(value) == "number" and value >= 0 and value < math.huge then return nil end
    return "timeScale must be a finite number, 0 or more, not " .. tostring(value)
  end,
  game = tableNamed("game"),
  sceneData = tableNamed("sceneData"),
  paused = flag("paused"),
  fullscreen = flag("fullscreen"),
  cursor = function(value)
    if CURSORS[value] then return nil end
    return ('there is no cursor "%s"%s'):format(
      tostring(value),
      errors.options(value, errors.namesIn(CURSORS))
    )
  end,
}

---The fields that it may only read, each with what to do instead.
settings.READ_ONLY = {
  tick = "keep a count of your own",
  time = "keep a time of your own, or set timeScale",
  dt = "set tickRate in game.json, or world.timeScale",
  scene = "call world:loadScene",
  hasQuit = "call world:quit",
  root = "load another game with tumble.load",
  input = "call world.input:set, or change world.game.input",
  sound = "call its methods",
  progress = "call world.progress:set",
  saves = "call its methods",
  ui = "call world.ui:add",
}

settings.NAMES = errors.namesIn(settings.faults)

---@param window table the `window` of game.json
---@return table
function settings.defaults(window)
  local fullscreen, cursor = window.fullscreen == true, window.cursor or "shown"
  return { strategy = "standard", timeScale = 1, paused = false, fullscreen = fullscreen, cursor = cursor }
end

return settings
