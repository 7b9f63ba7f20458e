-- The part of `world.input` that tells of controls themselves, bound or not, and of what is typed.
local bindings = require "tumble.input.bindings"
local copy = require "tumble.util.shallow_copy"
local errors = require "tumble.ffi.errors"
local names = require "tumble.input.names"
local setOf = require "tumble.util.set_of_words"
local textFile = require "tumble.ffi.text_file"

---@class tumble.Press
---@field control string as game.json names it
---@field device string "keyboard", or "pad1" to "pad8"
---@field player? integer who has that device

---Either text, or a key that edits it.
---@class tumble.Edit
---@field text? string
---@field key? string
---@field shift? boolean
---@field ctrl? boolean

---What has happened between two ticks.
---@class tumble.Strokes
---@field presses { control: string, device: string }[]
---@field edits tumble.Edit[]

---What scripts want of the host, until the next tick.
---@class tumble.InputWishes
---@field captured table<string, true>
---@field text? boolean
---@field caret? { x: number, y: number, height: number }
---@field clipboard? string

---@class tumble.Presses: tumble.Players
---@field _wishes tumble.InputWishes
---@field protected layout table<string, string> what is printed on the keys that differ from a US keyboard's
---@field private heldTicks table<string, table<string, integer>> by device and control: the ticks that have seen it
---@field private struck tumble.Strokes for this tick
---@field private striking tumble.Strokes for the next
---@field private composition string
local Presses = setmetatable({}, { __index = require "tumble.input.players" })

local EDITING_KEYS = setOf "backspace delete left right up down home end pageup pagedown return tab escape"
local REPEAT_DELAY, REPEAT_PERIOD = 0.4, 0.1
local NONE = {}

---@protected
function Presses:startPresses()
  self.heldTicks, self.layout, self.composition, self._wishes = {}, {}, "", { captured = {} }
  self:forgetStrokes()
end

---@protected
function Presses:forgetStrokes()
  self.struck, self.striking = { presses = {}, edits = {} }, { presses = {}, edits = {} }
end

---@param items table
local function clear(items)
  for key in pairs(items) do
    items[key] = nil
  end
end

---@protected
function Presses:samplePresses()
  local stale, wishes = self.struck, self._wishes
  if stale.presses[1] or stale.edits[1] then stale = { presses = {}, edits = {} } end
  self.struck, self.striking = self.striking, stale
  clear(wishes.captured)
  wishes.text, wishes.caret = nil, nil
  for _, held in pairs(self.heldTicks) do
    for control, ticks in pairs(held) do
      held[control] = ticks + 1
    end
  end
end

---@param device string
---@param control string
---@return boolean
function Presses:_isHeld(device, control) return (self.heldTicks[device] or NONE)[control] ~= nil end

---A shortcut goes by the letter on its key, or by the key's place if that letter is not a Latin one.
---@param key string
---@return tumble.Edit?
function Presses:_editOf(key)
  local held = self.heldTicks.keyboard or NONE
  -- Windows reports AltGr as Ctrl and Alt.
  local ctrl = (held["left ctrl"] or held["right ctrl"]) ~= nil and not held["right alt"]
  local printed = self.layout[key] or key
  local letter = ctrl and (#printed == 1 and printed or key):lower():match("^%l$")
  key = key == "keypad enter" and "return" or key
  if not (EDITING_KEYS[key] or letter) then return nil end
  return { key = letter or key, shift = (held["left shift"] or held["right shift"]) ~= nil, ctrl = ctrl }
end

---A key that goes down while it is down is repeating.
---@param device string
---@param control string
---@param isDown boolean
function Presses:_setControl(device, control, isDown)
  local wasDown = self:_isHeld(device, control)
  local edit = isDown and device == "keyboard" and self:_editOf(control)
  if isDown == wasDown and not edit then return end
  if isDown ~= wasDown then
    self.heldTicks[device] = self.heldTicks[device] or {}
    self.heldTicks[device][control] = isDown and 0 or nil
    if isDown then table.insert(self.striking.presses, { control = control, device = device }) end
  end
  if edit then table.insert(self.striking.edits, edit) end
  self.note { from = device, control = control, down = isDown }
end

---@protected
function Presses:letGoOfControls()
  for _, device in ipairs(names.DEVICES) do
    for _, control in ipairs(errors.namesIn(self.heldTicks[device] or NONE)) do
      self:_setControl(device, control, false)
    end
  end
  self:compose("")
end

---@param device string
---@param player? integer anyone, or nobody, if left out
---@return boolean
---@private
function Presses:isFor(device, player) return not player or self:playerOf(device) == names.checkPlayer(player) end

---Every control that went down in this tick, in order.
---@param player? integer any device's, if left out
---@return tumble.Press[]
function Presses:pressedControls(player)
  local list = {}
  for _, press in ipairs(self.struck.presses) do
    if self:isFor(press.device, player) then
      list[#list + 1] =
        { control = press.control, device = press.device, player = self:playerOf(press.device) }
    end
  end
  return list
end

---The first control that went down in this tick.
---@param player? integer any device's, if left out
---@return string? control
---@return string? device
function Presses:pressedControl(player)
  for _, press in ipairs(self.struck.presses) do
    if self:isFor(press.device, player) then return press.control, press.device end
  end
  return nil
end

---@param control string
---@param player? integer anyone, if left out
---@return boolean
function Presses:controlPressed(control, player)
  errors.expect(control, "string", "world.input", "the control")
  for _, press in ipairs(self.struck.presses) do
    if press.control == control and self:isFor(press.device, player) then return true end
  end
  return false
end

---@param control string
---@param player? integer
---@return integer ticks the most that have seen it held on any device
---@private
function Presses:ticksHeld(control, player)
  local most = 0
  for device, held in pairs(self.heldTicks) do
    if held[control] and self:isFor(device, player) then most = math.max(most, held[control]) end
  end
  return most
end

---@param control string
---@param player? integer anyone, if left out
---@return boolean
function Presses:controlDown(control, player)
  return self:controlPressed(control, player) or self:ticksHeld(control, player) > 0
end

---Whether it was pressed in this tick, or has been held until it repeats.
---@param control string
---@param player? integer anyone, if left out
---@return boolean
function Presses:controlRepeated(control, player)
  if self:controlPressed(control, player) then return true end
  local function ticksIn(seconds) return math.max(1, math.floor(seconds / self.world.dt + 0.5)) end
  local since = self:ticksHeld(control, player) - 1 - ticksIn(REPEAT_DELAY)
  return since >= 0 and since % ticksIn(REPEAT_PERIOD) == 0
end

---Keeps new presses from the actions, and from the player's own keys such as Escape, until the next tick.
---@param what string a control, "keys" for the keyboard's, or "all"
function Presses:capture(what)
  errors.expect(what, "string", "capture", "its argument")
  self._wishes.captured[what] = true
end

---@param control string
---@return boolean
function Presses:_isCaptured(control)
  local captured = self._wishes.captured
  return captured.all or captured[control] or captured.keys and names.isKey(control) or false
end

---The text typed in this tick. The keyboard types only while this, or `edits`, is called in every tick.
---@return string
function Presses:typed()
  self._wishes.text = true
  if not self.struck.edits[1] then return "" end
  local pieces = {}
  for _, edit in ipairs(self.struck.edits) do
    pieces[#pieces + 1] = edit.text
  end
  return table.concat(pieces)
end

---The text and the editing keys of this tick, in order, with their repeats.
---@return tumble.Edit[]
function Presses:edits()
  self._wishes.text = true
  local list = {}
  for i, edit in ipairs(self.struck.edits) do
    list[i] = copy(edit)
  end
  return list
end

---What an input method has so far, to be shown at the caret.
---@return string
function Presses:composing() return self.composition end

---Tells an input method where to open its list, until the next tick.
---@param x number the top of the caret, in screen space
---@param y number
---@param height number
function Presses:placeCaret(x, y, height)
  errors.expect(x, "number", "placeCaret", "x")
  errors.expect(y, "number", "placeCaret", "y")
  errors.expect(height, "number", "placeCaret", "the height")
  self._wishes.caret = { x = x, y = y, height = height }
end

---Puts text on the system's clipboard.
---@param text string
function Presses:copy(text)
  errors.expect(text, "string", "copy", "the text")
  self.world:_tell("copyAsked", text)
end

---@param text any
---@param call string
---@return string text as one line of UTF-8
local function tidy(text, call)
  errors.expect(text, "string", call, "the text")
  return (textFile.decode(text):gsub("[\t\r\n]+", " "):gsub("[%z\1-\31\127]", ""))
end

---Types text for the next tick, for specs.
---@param text string
function Presses:type(text)
  text = tidy(text, "type")
  if text == "" then return end
  self:compose("")
  table.insert(self.striking.edits, { text = text })
  self.note { text = text }
end

---Does as an input method would before it types, for specs.
---@param text string
function Presses:compose(text)
  text = tidy(text, "compose")
  if text == self.composition then return end
  self.composition = text
  self.note { composing = text }
end

---Holds a control or lets it go, as a finger would, for specs.
---@param control string as game.json names it
---@param isDown boolean
---@param pad? integer which, for a pad's control: 1. It is plugged in if need be
function Presses:key(control, isDown, pad)
  errors.expect(control, "string", "world.input", "the control")
  control = control:lower()
  if control:find(":.") then bindings.check("the control", control) end
  if not names.isOnPad(control) then return self._devices:key(control, isDown and true or false) end
  local device = "pad" .. names.checkPlayer(pad, "pad")
  local axis, side = control:match("^(.*)([+-])$")
  if not self:isPlugged(device) then self:plug(pad) end
  self._devices:pad(device, axis or control, isDown and (side == "-" and -1 or 1) or 0)
end

---Presses a control and lets it go before the next tick, for specs.
---@param control string
---@param pad? integer
function Presses:press(control, pad)
  self:key(control, true, pad)
  self:key(control, false, pad)
end

function Presses:releaseKeys() self._devices:releaseKeys() end

---@param key string
---@return boolean
function Presses:usesKey(key) return self._devices.keyPlayers[key] ~= nil or self:_isCaptured(key) end

return Presses
