-- game.json's `input` and the players' own choices, as lists of the controls behind each action.
local CoreWorld = require "tumble.ffi.world"
local names = require "tumble.input.names"

---@class tumble.Source
---@field control string a key, or the like of "mouse:left" and "pad:a"
---@field sign 1|-1
---@field isOnPad boolean
---@field player? integer whose key it is, whoever has the keyboard

---@class tumble.Binding
---@field sources tumble.Source[]
---@field axis? string as a control, such as "pad:leftx"
---@field axisSign 1|-1
---@field deadZone number
---@field own table<integer, tumble.Binding> what stands in its place for a player

---By action, and then by player or EVERYONE: a binding as in game.json.
---@alias tumble.Choices table<string, table<integer, string|table>>

local bindings = { EVERYONE = 0 }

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

local NONE = {}

---Raises an error unless game.json could have it.
---@param name string
---@param spec any
function bindings.check(name, spec)
  CoreWorld._release(CoreWorld._configure(".", { input = { [name] = spec } }))
end

---@param name string
---@param sign 1|-1
---@param owner? integer of a key that names no player
---@return tumble.Source
local function readSource(name, sign, owner)
  if names.isOnPad(name) then return { control = name, sign = sign, isOnPad = true } end
  local player, key = name:match("^p(%d):(.+)")
  return { control = key or name, sign = sign, isOnPad = false, player = player and tonumber(player) or owner }
end

---@param spec string|table
---@param givenAway table<string, boolean> keys to leave out
---@param owner? integer
---@return tumble.Binding
local function readBinding(spec, givenAway, owner)
  if type(spec) == "string" or spec[1] then spec = { positive = spec } end
  local minus, axis = (spec.axis or ""):lower():match("^(%-?)(.+)")
  local sources = {}
  for i, side in ipairs { spec.positive or NONE, spec.negative or NONE } do
    for _, name in ipairs(type(side) == "table" and side or { side }) do
      if not givenAway[name] then
        table.insert(sources, readSource(tostring(name):lower(), i == 1 and 1 or -1, owner))
      end
    end
  end
  return {
    sources = sources,
    axis = axis and "pad:" .. axis,
    axisSign = minus == "-" and -1 or 1,
    deadZone = tonumber(spec.deadZone) or DEAD_ZONE,
    own = {},
  }
end

---A choice that names no player's keys leaves those as the game has them.
---@param chosen tumble.Binding
---@param usual tumble.Binding
local function keepSharedKeys(chosen, usual)
  for _, source in ipairs(chosen.sources) do
    if source.player then return end
  end
  for _, source in ipairs(usual.sources) do
    if (source.player or 1) > 1 then table.insert(chosen.sources, source) end
  end
end

---@param spec string|table
---@param givenAway table<string, boolean>
---@param chosen table<integer, string|table>
---@return tumble.Binding
local function readAction(spec, givenAway, chosen)
  local usual = readBinding(spec, givenAway)
  local binding = chosen[bindings.EVERYONE] and readBinding(chosen[bindings.EVERYONE], NONE) or usual
  if binding ~= usual then keepSharedKeys(binding, usual) end
  for player = 1, names.MAX_PLAYERS do
    binding.own[player] = chosen[player] and readBinding(chosen[player], NONE, player > 1 and player or nil)
  end
  return binding
end

---@param declared? table
---@param choices tumble.Choices
---@return table<string, tumble.Binding>
function bindings.read(declared, choices)
  local all, givenAway = {}, {}
  local function readAll(specs, leftOut)
    for name, spec in pairs(specs) do
      all[name] = readAction(spec, leftOut, choices[name] or NONE)
    end
  end
  readAll(DEFAULTS, NONE)
  readAll(declared or NONE, NONE)
  for _, binding in pairs(all) do
    for player = 2, names.MAX_PLAYERS do
      for _, source in ipairs((binding.own[player] or binding).sources) do
        if source.player == player then givenAway[source.control] = true end
      end
    end
  end
  readAll(DEFAULTS, givenAway)
  readAll(declared or NONE, NONE)
  return all
end

return bindings
