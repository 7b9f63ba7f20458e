-- The part of the player that deals with its window and its input devices.
local P = require "tumble.ffi.player.player_library"
local ffi = require "ffi"

local EVENTS = {
  [P.TB_PLAYER_QUIT] = "quit",
  [P.TB_PLAYER_KEY_DOWN] = "keyDown",
  [P.TB_PLAYER_KEY_UP] = "keyUp",
  [P.TB_PLAYER_KEY_REPEAT] = "keyRepeat",
  [P.TB_PLAYER_TEXT] = "text",
  [P.TB_PLAYER_COMPOSING] = "composing",
  [P.TB_PLAYER_LAYOUT_CHANGED] = "layoutChanged",
  [P.TB_PLAYER_ALT_ENTER] = "altEnter",
  [P.TB_PLAYER_FOCUS_LOST] = "focusLost",
  [P.TB_PLAYER_HIDDEN] = "hidden",
  [P.TB_PLAYER_SHOWN] = "shown",
  [P.TB_PLAYER_MOTION] = "motion",
  [P.TB_PLAYER_WHEEL] = "wheel",
  [P.TB_PLAYER_PAD_ADDED] = "padAdded",
  [P.TB_PLAYER_PAD_REMOVED] = "padRemoved",
  [P.TB_PLAYER_PAD] = "pad",
}
local CURSORS = { shown = P.TB_CURSOR_SHOWN, hidden = P.TB_CURSOR_HIDDEN, captured = P.TB_CURSOR_CAPTURED }
local MOST_PASTED_BYTES = 2 ^ 16

local event = ffi.new("TbPlayerEvent") --[[@as any]]
local point = ffi.new("TbVec3") --[[@as any]]

---@class tumble.Devices
---@field handle ffi.cdata*? TbPlayer *
local Devices = {}

---core/include/tumble/devices.h says what each kind of event holds.
---@return string? kind nil when no event is waiting
---@return string? name
---@return number? x
---@return number? y
---@return integer? pad
function Devices:poll()
  if not P.tb_player_poll(self.handle, event) then return nil end
  return EVENTS[tonumber(event.type)], ffi.string(event.name), event.x, event.y, event.pad
end

---@return number x in screen space
---@return number y
function Devices:pointer()
  P.tb_player_pointer(self.handle, point)
  return point.x, point.y
end

---@param name string
---@return boolean
function Devices:knowsKey(name) return P.tb_player_knows_key(name) end

---@param character string
---@return string name "" if no key of the user's layout types it
function Devices.keyThatTypes(_, character) return ffi.string(P.tb_player_key_that_types(character)):lower() end

---@param name string
---@return string label "" if the user's layout has nothing there
function Devices.keyLabel(_, name) return ffi.string(P.tb_player_key_label(name)) end

---@param isTyping boolean
---@param caret? { x: number, y: number, height: number }
function Devices:setTyping(isTyping, caret)
  if caret then P.tb_player_place_caret(self.handle, caret.x, caret.y, caret.height) end
  P.tb_player_set_typing(isTyping)
end

---@return string text the start of the clipboard's
function Devices.paste()
  local text = ffi.new("char[?]", MOST_PASTED_BYTES)
  P.tb_player_paste(text, MOST_PASTED_BYTES)
  return ffi.string(text)
end

---@param text string
function Devices.copy(_, text) P.tb_player_copy(text) end

---@param pad integer
---@param low number
---@param high number
---@param seconds number
function Devices.rumble(_, pad, low, high, seconds) P.tb_player_rumble(pad, low, high, seconds) end

---@param cursor tumble.Cursor
function Devices:setCursor(cursor) P.tb_player_set_cursor(self.handle, CURSORS[cursor]) end

---@param fullscreen boolean
function Devices:setFullscreen(fullscreen) P.tb_player_set_fullscreen(self.handle, fullscreen) end

return Devices
