-- What the disk told a recorded run, so that its replay need not ask again.
local heap = require "tumble.ffi.heap"

---@class tumble.Answer
---@field asked string
---@field answer string
---@field between? true it came before its tick, and not within it

---@class tumble.RecordedDisk
---@field unhooks fun()[]
---@field private world tumble.World
---@field private lastTick integer the world's, when no tick was running
---@field private isDrawing boolean
---@field private latest table<string, string> answers, by question
---@field private isTaken table<tumble.Answer, true>
---@field private passed integer the ticks whose answers are in `latest`
local Disk = heap.exemptKind {}
Disk.__index = Disk

local NONE = {}

---@param world tumble.World
---@return tumble.RecordedDisk
function Disk.new(world)
  local self =
    { world = world, lastTick = world.tick, isDrawing = false, latest = {}, isTaken = {}, passed = 0 }
  self.unhooks = {
    world:_hook("tickEnded", function() self.lastTick = world.tick end),
    world:_hook("savedGameRead", function() self.lastTick = world.tick end),
    world:_hook("drawBegan", function() self.isDrawing = true end),
    world:_hook("drawEnded", function() self.isDrawing = false end),
  }
  return setmetatable(self, Disk)
end

---The host and `draw` ask between ticks, and may not in a replay. A tick must not get the answers that they did.
---@return true?
---@private
function Disk:isBetween() return self.world.tick == self.lastTick or nil end

---@param question string
---@param answer string
---@return tumble.Answer? toKeep nil if a frame has only heard the same again
function Disk:hear(question, answer)
  if self.isDrawing and self.latest[question] == answer then return nil end
  self.latest[question] = answer
  return { asked = question, answer = answer, between = self:isBetween() }
end

---@param answers table<integer, tumble.Answer[]> by tick
---@param tick integer that is running, or else the next
---@param question string
---@return string
---@private
function Disk:latestOf(answers, tick, question)
  for past = self.passed + 1, tick do
    for _, kept in ipairs(answers[past] or NONE) do
      if past < tick or kept.between then self.latest[kept.asked] = kept.answer end
    end
  end
  self.passed = tick - 1
  return self.latest[question] or ""
end

---@param answers table<integer, tumble.Answer[]> by tick
---@param tick integer that is running, or else the next
---@param question string
---@return string answer "" if the recorded run had none
function Disk:answer(answers, tick, question)
  if self.isDrawing then return self:latestOf(answers, tick, question) end
  for _, kept in ipairs(answers[tick] or NONE) do
    if kept.asked == question and kept.between == self:isBetween() and not self.isTaken[kept] then
      self.isTaken[kept] = true
      return kept.answer
    end
  end
  return ""
end

function Disk:release()
  for _, unhook in ipairs(self.unhooks) do
    unhook()
  end
end

return Disk
