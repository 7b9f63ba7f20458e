-- Hands the player's device events to a world's input, and does what that asks of the devices.
local Motors = require "tumble.player.motors"
local errors = require "tumble.ffi.errors"
local labels = require "tumble.input.labels"

---@class tumble.Controls
---@field private world tumble.World
---@field private player tumble.Player
---@field private motors tumble.Motors
---@field private unhooks fun()[]
---@field private right number the mouse's motion in this frame
---@field private down number
---@field private notches number
---@field package x? number where the pointer last was
---@field private y? number
local Controls = {}
Controls.__index = Controls

---@param world tumble.World
---@param player tumble.Player
---@return tumble.Controls
function Controls.new(world, player)
  local self = setmetatable({ world = world, player = player, right = 0, down = 0, notches = 0 }, Controls)
  self.motors = Motors.new(player)
  self.unhooks = {
    -- The mouse is no longer where it was when the game was saved.
    world:_hook("savedGameRead", function() self.x = nil end),
    world:_hook("rumbleAsked", function(rumble) self:rumble(rumble) end),
    world:_hook("copyAsked", function(text)
      if world.sound:_isFirstTime("copy " .. text) then player:copy(text) end
    end),
  }
  return self
end

function Controls:close()
  self.motors:update(false)
  for _, unhook in ipairs(self.unhooks) do
    unhook()
  end
end

---@param rumble { player: integer, low: number, high: number, seconds: number }
---@package
function Controls:rumble(rumble)
  local input = self.world.input
  local key = ("rumble %d %g %g %g"):format(rumble.player, rumble.low, rumble.high, rumble.seconds)
  if input:device(rumble.player) ~= "pad" or not self.world.sound:_isFirstTime(key) then return end
  for device, id in pairs(input._devices.idOfPad) do
    if input:playerOf(device) == rumble.player then self.motors:start(id, rumble) end
  end
end

function Controls:readLayout()
  for key in labels.PRINTING_KEYS:gmatch(".") do
    local label = self.player:keyLabel(key)
    if label ~= "" then self.world.input:setKeyLabel(key, label) end
  end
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
  local input = self.world.input
  local devices, isTyping = input._devices, input._wishes.text
  if kind == "keyDown" or kind == "keyUp" then
    devices:key(name, kind == "keyDown")
    local edit = isTyping and kind == "keyDown" and input:_editOf(name)
    if edit and edit.key == "v" then input:type(self.player:paste()) end
  elseif kind == "keyRepeat" then
    if isTyping and input:_isHeld("keyboard", name) then input:_setControl("keyboard", name, true) end
  elseif kind == "text" and isTyping then
    input:type(name)
  elseif kind == "composing" and isTyping then
    input:compose(name)
  elseif kind == "layoutChanged" then
    self:readLayout()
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
    devices:plug(pad, name --[[@as tumble.PadStyle]])
  elseif kind == "padRemoved" and devices:padWithId(pad) then
    devices:unplug(devices:padWithId(pad) --[[@as string]])
  elseif kind == "pad" and devices:padWithId(pad) then
    devices:pad(devices:padWithId(pad) --[[@as string]], "pad:" .. name, x)
  end
end

---Follows what the ticks of this frame have asked for.
---@param isRunning boolean
function Controls:follow(isRunning)
  local input = self.world.input
  local isTyping = input._wishes.text == true
  self.player:setTyping(isTyping, input._wishes.caret)
  if isRunning and not isTyping and input:composing() ~= "" then input:compose("") end
  self.motors:update(isRunning)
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
    local owner = hasMoved and input:playerOf("keyboard")
    if owner then input:_setDevice("keyboard", owner) end
  end
  self.right, self.down, self.notches = 0, 0, 0
end

return Controls
