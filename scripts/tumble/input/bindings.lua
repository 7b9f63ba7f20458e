-- game.json's `input`, which the core has checked, as lists of the controls behind each action.

---@class tumble.Source
---@field control string a key, "mouse:left", or a pad's control without its "pad:"
---@field sign 1|-1
---@field player? integer whose key it is; nil for a pad's control, which every player has

---@class tumble.Binding
---@field sources tumble.Source[]
---@field axis? string
---@field axisSign 1|-1
---@field deadZone number

local bindings = {}

local DEAD_ZONE = 0.2
local UP_AND_DOWN =
  { negative = { "w", "up", "pad:dpup" }, positive = { "s", "down", "pad:dpdown" }, axis = "lefty" }
local DEFAULTS = {
  moveX = {
    negative = { "a", "left", "pad:dpleft" },
    positive = { "d", "right", "pad:dpright" },
    axis = "leftx",
  },
  moveY = UP_AND_DOWN,
  moveZ = UP_AND_DOWN,
  jump = { "space", "pad:a" },
}

---@param name string
---@param sign 1|-1
---@return tumble.Source
local function readSource(name, sign)
  local onPad = name:match("^pad:(.+)")
  if onPad then return { control = onPad, sign = sign } end
  local player, key = name:match("^p(%d):(.+)")
  return { control = key or name, sign = sign, player = tonumber(player or 1) }
end

---@param spec string|table
---@param givenAway table<string, boolean> keys to leave out
---@return tumble.Binding
local function readBinding(spec, givenAway)
  if type(spec) == "string" or spec[1] then spec = { positive = spec } end
  local minus, axis = (spec.axis or ""):lower():match("^(%-?)(.+)")
  local sources = {}
  for i, names in ipairs { spec.positive or {}, spec.negative or {} } do
    for _, name in ipairs(type(names) == "table" and names or { names }) do
      if not givenAway[name] then
        table.insert(sources, readSource(tostring(name):lower(), i == 1 and 1 or -1))
      end
    end
  end
  local deadZone = spec.deadZone or DEAD_ZONE
  return { sources = sources, axis = axis, axisSign = minus == "-" and -1 or 1, deadZone = deadZone }
end

---@param declared? table
---@return table<string, tumble.Binding>
function bindings.read(declared)
  local all, givenAway = {}, {}
  for name, spec in pairs(declared or {}) do
    all[name] = readBinding(spec, {})
    for _, source in ipairs(all[name].sources) do
      if source.player and source.player > 1 then givenAway[source.control] = true end
    end
  end
  for name, spec in pairs(DEFAULTS) do
    all[name] = all[name] or readBinding(spec, givenAway)
  end
  return all
end

return bindings
