-- Hands the player's device events to a world's input.
local errors = require "tumble.ffi.errors"

---@class tumble.Controls
---@field private world tumble.World
---@field private player tumble.Player
---@field private right number the mouse's motion in this frame
---@field private down number
---@field private notches number
---@field private x? number where the pointer last was
---@field private y? number
local Controls = {}
Controls.__index = Controls

---@param world tumble.World
---@param player tumble.Player
---@return tumble.Controls
function Controls.new(world, player)
  local self = setmetatable({ world = world, player = player, right = 0, down = 0, notches = 0 }, Controls)
  -- The mouse is no longer where it was when the game was saved.
  world:_hook("savedGameRead", function() self.x = nil end)
  return self
end

---Only SDL knows the names of keys, so loading the game could not check them.
function Controls:warnOfUnknownKeys()
  for _, key in ipairs(errors.namesIn(self.world.input._devices.keyPlayers)) do
    if not key:find("^mouse:") and not self.player:knowsKey(key) then
      local place = self.player:keyThatTypes(key)
      local advice = place ~= ""
          and ("a key is named by its place on a US keyboard, so write %q"):format(place)
        or 'name it by its place on a US keyboard, as in "w", ";", "return" and "left shift"'
      self.world:_warn(('game.json: input: no key is named "%s"; %s'):format(key, advice))
    end
  end
end

---@param kind string this and the rest are what `player:poll` gave
---@param name string
---@param x number
---@param y number
---@param pad integer
function Controls:take(kind, name, x, y, pad)
  local devices = self.world.input._devices
  if kind == "keyDown" or kind == "keyUp" then
    devices:key(name, kind == "keyDown")
  elseif kind == "focusLost" then
    devices:releaseKeys()
  elseif kind == "motion" then
    self.right, self.down = self.right + x, self.down + y
  elseif kind == "wheel" then
    local control = y > 0 and "mouse:wheelup" or "mouse:wheeldown"
    devices:key(control, true)
    devices:key(control, false)
    self.notches = self.notches + y
  elseif kind == "padAdded" then
    devices:plug(pad)
  elseif kind == "padRemoved" then
    devices:unplug(pad)
  elseif kind == "pad" then
    devices:pad(pad, name, x)
  end
end

---A mouse may report many times a frame, and a recording needs only the sum.
---@param isRunning boolean if not, the motion is dropped, so that the view does not leap on resuming
function Controls:endFrame(isRunning)
  local input, hasMoved = self.world.input, self.right ~= 0 or self.down ~= 0
  if isRunning then
    local x, y = self.player:pointer()
    -- A still mouse leaves the pointer where a script may have put it.
    if x ~= self.x or y ~= self.y then input:setPointer(x, y) end
    self.x, self.y = x, y
    input:addMotion(self.right, self.down)
    if self.notches ~= 0 then input:addWheel(self.notches) end
    if hasMoved then input:_setDevice("keyboard", 1) end
  end
  self.right, self.down, self.notches = 0, 0, 0
end

return Controls
