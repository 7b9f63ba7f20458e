-- The part of `world.input` that knows which devices there are, and whose.
local errors = require "tumble.ffi.errors"
local names = require "tumble.input.names"

---@alias tumble.PadStyle "xbox"|"playstation"|"nintendo"

---@class tumble.Players: tumble.Pointer
---@field _devices tumble.DeviceState
---@field private owners table<string, integer|false> of the devices that were assigned
---@field private styles table<string, tumble.PadStyle> of the pads that are plugged in
---@field private lastUsed table<integer, "keyboard"|"pad"> by player
local Players = setmetatable({}, { __index = require "tumble.input.pointer" })

local MOST_RUMBLE_SECONDS = 60

---@protected
function Players:startPlayers()
  self.owners, self.styles, self.lastUsed = {}, {}, {}
end

---@param device string "keyboard", or "pad1" to "pad8"
---@return integer? player
function Players:playerOf(device)
  names.checkDevice(device, "playerOf")
  if self.owners[device] == nil then return names.PAD_NUMBERS[device] or 1 end
  return self.owners[device] or nil
end

---Gives a device to a player, whether or not it is plugged in yet. What it holds is let go.
---@param device string "keyboard", or "pad1" to "pad8"
---@param player? integer|false nobody if left out
function Players:assign(device, player)
  names.checkDevice(device, "assign")
  local before, owner = self:playerOf(device), player and names.checkPlayer(player) or nil
  if owner == before then return end
  self.owners[device] = owner or false
  if before then self.lastUsed[before] = nil end
  if owner then self.lastUsed[owner] = device == "keyboard" and device or self.styles[device] and "pad" end
  self.note { assign = device, to = owner or false }
  self._devices:reconsider(function(other) return other == device end)
end

---The keyboard, and the pads that are plugged in.
---@return string[]
function Players:devices()
  local list = {}
  for _, device in ipairs(names.DEVICES) do
    if device == "keyboard" or self.styles[device] then list[#list + 1] = device end
  end
  return list
end

---Whose names the buttons of the player's pad have.
---@param player? integer
---@return tumble.PadStyle? style nil if they have no pad
function Players:padStyle(player)
  player = names.checkPlayer(player)
  for _, device in ipairs(names.DEVICES) do
    if self.styles[device] and self:playerOf(device) == player then return self.styles[device] end
  end
  return nil
end

---@param player? integer
---@return boolean
function Players:hasPad(player) return self:padStyle(player) ~= nil end

---What the player used last. The mouse counts as the keyboard.
---@param player? integer
---@return "keyboard"|"pad"
function Players:device(player)
  player = names.checkPlayer(player)
  local hasOnlyPad = self:playerOf("keyboard") ~= player and self:hasPad(player)
  return self.lastUsed[player] or hasOnlyPad and "pad" or "keyboard"
end

---@param device "keyboard"|"pad"
---@param player integer
function Players:_setDevice(device, player)
  if self:device(player) == device then return end
  self.lastUsed[player] = device
  self.note { player = player, uses = device }
end

---@param number integer
---@param style tumble.PadStyle|false
function Players:_setPad(number, style)
  local device = "pad" .. names.checkPlayer(number, "pad")
  if (self.styles[device] or false) == style then return end
  self.styles[device] = style or nil
  local player = self:playerOf(device)
  if player and not self:hasPad(player) then self.lastUsed[player] = nil end
  self.note { pad = number, style = style }
end

---As a recording of version 1 has it, in which a pad's number is its player's.
---@param hasPad boolean
---@param player integer
function Players:_setHasPad(hasPad, player) self:_setPad(player, hasPad and "xbox") end

---Plugs in a pad, for specs.
---@param number? integer 1
---@param style? tumble.PadStyle "xbox"
function Players:plug(number, style)
  if not names.PAD_STYLES[style or "xbox"] then
    local advice = errors.options(style, errors.namesIn(names.PAD_STYLES))
    errors.fail('plug: no style of pad "%s"%s', tostring(style), advice)
  end
  self:_setPad(number or 1, style or "xbox")
end

---@param number? integer 1
function Players:unplug(number) self._devices:unplug("pad" .. names.checkPlayer(number, "pad")) end

---@param device string
---@return boolean
---@protected
function Players:isPlugged(device) return self.styles[device] ~= nil end

---@param number any
---@param name string
---@param most number
---@return number
local function checkAmount(number, name, most)
  errors.expect(number, "number", "rumble", name)
  if number ~= number then errors.fail("rumble: %s must be a number, not nan", name) end
  return math.max(0, math.min(number, most))
end

---Shakes the player's pad, if that is what they are using.
---@param strength number|{ low?: number, high?: number } from 0 to 1, for both motors or for each
---@param seconds number
---@param player? integer
function Players:rumble(strength, seconds, player)
  local motors = type(strength) == "table" and strength or { low = strength or false, high = strength }
  errors.checkOptions(motors, { low = true, high = true }, "rumble")
  local rumble = { player = names.checkPlayer(player) }
  for _, motor in ipairs { "low", "high" } do
    rumble[motor] = checkAmount(motors[motor] == nil and 0 or motors[motor], "the strength", 1)
  end
  rumble.seconds = checkAmount(seconds, "seconds", MOST_RUMBLE_SECONDS)
  self.world:_journal("rumble", rumble)
  self.world:_tell("rumbleAsked", rumble)
end

---@return table<string, integer|false>
---@protected
function Players:describeOwners() return self.owners end

---@param saved? table from `describeOwners`
---@protected
function Players:resumeOwners(saved)
  for _, device in ipairs(names.DEVICES) do
    local owner = (saved or {})[device]
    self:assign(device, owner == nil and (names.PAD_NUMBERS[device] or 1) or owner)
  end
end

return Players
