-- The part of `world.input` that lets players choose their controls, and names those for prompts.
local bindings = require "tumble.input.bindings"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local labels = require "tumble.input.labels"
local names = require "tumble.input.names"
local plainData = require "tumble.util.plain_data"

---@class tumble.BindingSpec
---@field positive string[]
---@field negative string[]
---@field axis? string
---@field deadZone number

---@class tumble.Rebinding: tumble.Presses
---@field protected bindings table<string, tumble.Binding>
---@field private declared table game.json's
---@field private choices tumble.Choices
local Rebinding = setmetatable({}, { __index = require "tumble.input.presses" })

local SIDES = { ["+"] = "positive", ["-"] = "negative" }

---@param declared? table
---@protected
function Rebinding:startBindings(declared)
  self.declared, self.choices = plainData.copy(declared or {}, "input"), {}
  self.bindings = bindings.read(declared, self.choices)
end

---@param name any
---@protected
function Rebinding:checkAction(name)
  if not self.bindings[name] then self.world:_followGame() end
  if self.bindings[name] then return end
  local advice = errors.options(name, errors.namesIn(self.bindings))
  errors.fail('no input "%s" in the game\'s "input"%s', tostring(name), advice)
end

---@param name any an action, which may end in + or -
---@return string action
---@return "positive"|"negative"|nil side
---@private
function Rebinding:split(name)
  local action, sign = tostring(name):match("^(.+)([+-])$")
  if self.bindings[name] or not action then
    action, sign = name, nil
  end
  self:checkAction(action)
  return action, SIDES[sign]
end

---@param declared? table game.json's `input`, now that it has changed
function Rebinding:_declare(declared)
  self.declared = plainData.copy(declared or {}, "input")
  self._devices:rebind(
    bindings.read(declared, self.choices),
    function(device) return device == "keyboard" end
  )
end

---@param choices tumble.Choices
---@param mutes fun(device: string, control: string): boolean
---@private
function Rebinding:choose(choices, mutes)
  self.choices = choices
  self._devices:rebind(bindings.read(self.declared, choices), mutes)
end

---@param spec tumble.BindingSpec
---@param control string
---@return boolean
local function has(spec, control)
  for _, side in pairs(SIDES) do
    for _, other in ipairs(spec[side]) do
      if other == control then return true end
    end
  end
  return false
end

---@param name string
---@param controls any
---@param call string
local function checkControls(name, controls, call)
  local ok, fault = pcall(bindings.check, name, controls)
  if not ok then errors.fail("%s: %s", call, (tostring(fault):gsub("^.-tumble%.world: ", ""))) end
end

---Replaces the controls of an action, and remembers them for later runs.
---@param name string
---@param controls? string|table|false a binding as in game.json; the game's own if left out
---@param player? integer for this player alone
function Rebinding:rebind(name, controls, player)
  self:checkAction(name)
  controls = plainData.copy(controls or nil, "rebind")
  if controls then checkControls(name, controls, "rebind") end
  local choices, chosen = copy(self.choices), copy(self.choices[name] or {})
  chosen[player and names.checkPlayer(player) or 1] = nil
  chosen[player or bindings.EVERYONE] = controls
  choices[name] = next(chosen) and chosen or nil
  self.note { input = name, player = player, rebind = controls or false }
  local before = self:binding(name, player)
  -- A control that was pressed in order to choose it must not set its action off.
  self:choose(choices, function(_, control)
    local isFresh = not has(before, control) or self:controlPressed(control)
    return isFresh and has(self:binding(name, player), control)
  end)
  self.world:_tell("rebound", choices)
end

---Goes back to the game's own controls.
---@param player? integer everyone, if left out
function Rebinding:resetBindings(player)
  for _, name in ipairs(errors.namesIn(self.choices)) do
    for other = bindings.EVERYONE, self.bindings[name] and names.MAX_PLAYERS or -1 do
      local isMeant = not player or other == names.checkPlayer(player) or other == 0 and player == 1
      if isMeant and (self.choices[name] or {})[other] then
        self:rebind(name, nil, other > 0 and other or nil)
      end
    end
  end
end

---Takes what an earlier run chose. A choice that is damaged is left out.
---@param remembered any
function Rebinding:_recall(remembered)
  local choices, isWhole = {}, remembered == nil or type(remembered) == "table"
  for name, chosen in pairs(type(remembered) == "table" and remembered or {}) do
    isWhole = isWhole and type(chosen) == "table"
    for player = bindings.EVERYONE, type(chosen) == "table" and names.MAX_PLAYERS or -1 do
      if chosen[player] ~= nil and type(name) == "string" and pcall(bindings.check, name, chosen[player]) then
        choices[name] = choices[name] or {}
        choices[name][player] = chosen[player]
      elseif chosen[player] ~= nil then
        isWhole = false
      end
    end
  end
  if not isWhole then self.world:_warn("some remembered controls are damaged, so the game's own are used") end
  self:choose(choices, function() return true end)
end

---The controls that a player has for an action, in a form that `rebind` takes.
---@param name string
---@param player? integer
---@return tumble.BindingSpec
function Rebinding:binding(name, player)
  self:checkAction(name)
  player = names.checkPlayer(player)
  local binding = self.bindings[name].own[player] or self.bindings[name]
  local spec = { positive = {}, negative = {}, deadZone = binding.deadZone }
  spec.axis = binding.axis and (binding.axisSign < 0 and "-" or "") .. binding.axis:sub(#"pad:" + 1)
  for _, source in ipairs(binding.sources) do
    if source.isOnPad or (source.player or self:playerOf("keyboard")) == player then
      table.insert(source.sign > 0 and spec.positive or spec.negative, source.control)
    end
  end
  return spec
end

---Puts one control in place of those of its kind, so that a new key leaves the pad's buttons alone.
---@param name string an action; with - after it, its negative side
---@param control string
---@param player? integer
function Rebinding:rebindControl(name, control, player)
  errors.expect(control, "string", "rebindControl", "the control")
  local action, side = self:split(name)
  local spec, kept = self:binding(action, player), { control }
  for _, other in ipairs(spec[side or "positive"]) do
    if names.isOnPad(other) ~= names.isOnPad(control:lower()) then kept[#kept + 1] = other end
  end
  spec[side or "positive"] = kept
  self:rebind(action, spec, player or 1)
end

---The actions that a control is bound to, sorted. One that has two sides ends in + or -.
---@param control string
---@param player? integer
---@return string[]
function Rebinding:actionsOf(control, player)
  local list = {}
  for _, name in ipairs(errors.namesIn(self.bindings)) do
    local spec = self:binding(name, player)
    for _, sign in ipairs { "+", "-" } do
      for _, other in ipairs(spec[SIDES[sign]]) do
        if other == control then list[#list + 1] = spec.negative[1] and name .. sign or name end
      end
    end
  end
  return list
end

---What is printed on the key in a place, as when a spec tries another layout.
---@param key string
---@param label string
function Rebinding:setKeyLabel(key, label)
  errors.expect(key, "string", "setKeyLabel", "the key")
  errors.expect(label, "string", "setKeyLabel", "the label")
  if label == self:controlLabel(key) then return end
  self.layout[key] = label
  self.note { key = key, label = label }
end

---What a control is called, on this keyboard or on the player's pad.
---@param control string
---@param player? integer
---@return string
function Rebinding:controlLabel(control, player)
  errors.expect(control, "string", "controlLabel", "the control")
  return self.layout[control] or labels.of(control, self:padStyle(player))
end

---@param spec tumble.BindingSpec
---@param side? "positive"|"negative"
---@param isOnPad boolean
---@return string[] controls one for each side that has any
local function controlsToShow(spec, side, isOnPad)
  local minus, axis = (isOnPad and spec.axis or ""):match("^(%-?)(.+)")
  if axis and not side then return { "pad:" .. axis } end
  local shown = {}
  for _, each in ipairs(side and { side } or { "negative", "positive" }) do
    local count = #shown
    for _, control in ipairs(spec[each]) do
      if #shown == count and names.isOnPad(control) == isOnPad then shown[count + 1] = control end
    end
  end
  if shown[1] or not axis then return shown end
  local half = (side == "negative") == (minus == "") and "-" or "+"
  if axis:find("trigger") then return { half == "+" and "pad:" .. axis or nil } end
  return { "pad:" .. axis .. half }
end

---What to call an action's control in a prompt, or "" if it has none.
---@param name string an action; with + or - after it, one side of that
---@param player? integer
---@param device? "keyboard"|"pad" if left out, what they used last, or else the other
---@return string
function Rebinding:label(name, player, device)
  if device ~= nil and device ~= "keyboard" and device ~= "pad" then
    errors.fail('label: the device must be "keyboard" or "pad", not %s', tostring(device))
  end
  local action, side = self:split(name)
  local spec, isOnPad = self:binding(action, player), (device or self:device(player)) == "pad"
  local shown = controlsToShow(spec, side, isOnPad)
  if not shown[1] and not device then shown = controlsToShow(spec, side, not isOnPad) end
  for i, control in ipairs(shown) do
    shown[i] = self:controlLabel(control, player)
  end
  return table.concat(shown, "/")
end

return Rebinding
