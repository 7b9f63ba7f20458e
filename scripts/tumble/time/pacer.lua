-- Runs a world's ticks by real time, and has the governor thin out its physics when they cost too much.
local Clock = require "tumble.time.clock"
local Governor = require "tumble.time.governor"
local realTime = require "tumble.ffi.real_time"

---@class tumble.Pacer
---@field governor tumble.Governor|false
---@field now fun(): number real time, which only the governor hears of
---@field physicsSeconds number of the last tick, if there is a governor
---@field private world tumble.World
---@field private clock tumble.Clock
local Pacer = {}
Pacer.__index = Pacer

---@param world tumble.World
---@return tumble.Pacer
function Pacer.new(world)
  local self = setmetatable({ world = world, clock = Clock.new(), now = realTime, physicsSeconds = 0 }, Pacer)
  self:setAdaptive(world.game.adaptive == true)
  return self
end

---@param isAdaptive boolean
function Pacer:setAdaptive(isAdaptive) self.governor = isAdaptive and Governor.new(self.world.dt) end

---@param governor tumble.Governor
---@private
function Pacer:stepGoverned(governor)
  local world, began, scale = self.world, self.now(), self.world.timeScale
  world:step()
  -- At twice the speed a tick has half the time.
  local cost, physics = (self.now() - began) * scale, self.physicsSeconds * scale
  local strategy = governor:observe(cost, physics, world:stats().awakeBodies)
  if strategy then world:_changeSetting("strategy", strategy) end
end

---@param passed number of ticks, which need not be whole
---@return number alpha the part of a tick left over
function Pacer:advance(passed)
  local world = self.world
  for _ = 1, self.clock:take(passed) do
    if self.governor and not world.paused then
      self:stepGoverned(self.governor --[[@as tumble.Governor]])
    else
      world:step()
    end
    -- A script that stops time stops it at the same tick, whatever the frame rate.
    if world.hasQuit or world.timeScale == 0 then break end
  end
  return self.clock.owed
end

return Pacer
