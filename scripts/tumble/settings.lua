-- The fields of a world that a script may assign, and what each may hold.
local errors = require "tumble.ffi.errors"

---@alias tumble.Strategy "standard"|"simplified"|"disabled"

local settings = {}

---From the dearest to the cheapest.
---@type tumble.Strategy[]
settings.STRATEGIES = { "standard", "simplified", "disabled" }
---@type table<tumble.Strategy, integer>
settings.RANKS = { standard = 1, simplified = 2, disabled = 3 }

---Each says what is wrong with a value, if anything is.
---@type table<string, fun(value: any): string?>
settings.faults = {
  strategy = function(value)
    if settings.RANKS[value] then return nil end
    return ('there is no strategy "%s"%s'):format(tostring(value), errors.options(value, settings.STRATEGIES))
  end,
  timeScale = function(value)
    if type(value) == "number" and value >= 0 and value < math.huge then return nil end
    return "timeScale must be a finite number, 0 or more, not " .. tostring(value)
  end,
  paused = function(value)
    if type(value) == "boolean" then return nil end
    return "paused must be true or false, not " .. tostring(value)
  end,
}

---@return { strategy: tumble.Strategy, timeScale: number, paused: boolean }
function settings.defaults() return { strategy = "standard", timeScale = 1, paused = false } end

return settings
