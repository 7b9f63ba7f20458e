-- The part of the player that hears from its window and its input devices.
local P = require "tumble.ffi.player_library"
local ffi = require "ffi"

local EVENTS = {
  [P.TB_PLAYER_QUIT] = "quit",
  [P.TB_PLAYER_KEY_DOWN] = "keyDown",
  [P.TB_PLAYER_KEY_UP] = "keyUp",
  [P.TB_PLAYER_FOCUS_LOST] = "focusLost",
  [P.TB_PLAYER_HIDDEN] = "hidden",
  [P.TB_PLAYER_SHOWN] = "shown",
}

local event = ffi.new("TbPlayerEvent") --[[@as any]]

---@class tumble.Devices
---@field handle ffi.cdata*? TbPlayer *
local Devices = {}

---@return ("quit"|"keyDown"|"keyUp"|"focusLost"|"hidden"|"shown")? kind nil when no event is waiting
---@return string? key
function Devices:poll()
  if not P.tb_player_poll(self.handle, event) then return nil end
  return EVENTS[tonumber(event.type)], ffi.string(event.key)
end

return Devices
