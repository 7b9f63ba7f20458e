-- The part of `world.input` that follows the mouse.
local errors = require "tumble.ffi.errors"

---@class tumble.Pointer
---@field protected world tumble.World
---@field protected note fun(change: tumble.Change) hears of every change, for a recording
---@field private at { x: number, y: number }
---@field private moved { x: number, y: number, wheel: number } for this tick
---@field private moving { x: number, y: number, wheel: number } for the next
local Pointer = {}

-- No sum of these can overflow.
local LIMIT = 1e9

---@param number any
---@param call string
local function expectFinite(number, call)
  if type(number) == "number" and math.abs(number) <= LIMIT then return end
  errors.fail("%s: needs numbers from %g to %g, not %s", call, -LIMIT, LIMIT, tostring(number))
end

---@protected
function Pointer:centrePointer()
  local window = self.world.game.window or {}
  self.at = { x = (window.width or 960) / 2, y = (window.height or 540) / 2 }
  self.moved, self.moving = { x = 0, y = 0, wheel = 0 }, { x = 0, y = 0, wheel = 0 }
end

---@protected
function Pointer:samplePointer()
  local stale = self.moved
  stale.x, stale.y, stale.wheel = 0, 0, 0
  self.moved, self.moving = self.moving, stale
end

---@return table
---@protected
function Pointer:describePointer() return { at = self.at, moved = self.moved, moving = self.moving } end

---@param saved table from `describePointer`
---@protected
function Pointer:resumePointer(saved)
  for name, numbers in pairs(self:describePointer()) do
    for key in pairs(numbers) do
      expectFinite(saved[name][key], "the pointer")
      numbers[key] = saved[name][key]
    end
  end
end

---@return number x in screen space
---@return number y
function Pointer:pointer() return self.at.x, self.at.y end

---@return number x in the 2D world
---@return number y
function Pointer:pointerWorld() return self.world:toWorld(self.at.x, self.at.y) end

---@param options? table as for `world:pick2D`
---@return any ...
function Pointer:pick2D(options) return self.world:pick2D(self.at.x, self.at.y, options) end

---@param options? table as for `world:pick3D`
---@return any ...
function Pointer:pick3D(options) return self.world:pick3D(self.at.x, self.at.y, options) end

---How far the mouse moved for this tick.
---@return number right
---@return number down
function Pointer:motion() return self.moved.x, self.moved.y end

---@return number notches for this tick, away from the user
function Pointer:wheel() return self.moved.wheel end

---@param x number in screen space
---@param y number
function Pointer:setPointer(x, y)
  expectFinite(x, "setPointer")
  expectFinite(y, "setPointer")
  if x == self.at.x and y == self.at.y then return end
  self.at.x, self.at.y = x, y
  self.note { pointerX = x, pointerY = y }
end

---@param right number
---@param down number
function Pointer:addMotion(right, down)
  expectFinite(right, "addMotion")
  expectFinite(down, "addMotion")
  if right == 0 and down == 0 then return end
  self.moving.x, self.moving.y = self.moving.x + right, self.moving.y + down
  self.note { motionX = right, motionY = down }
end

---@param notches number
function Pointer:addWheel(notches)
  expectFinite(notches, "addWheel")
  self.moving.wheel = self.moving.wheel + notches
  self.note { wheel = notches }
end

return Pointer
