-- Saved states along a run, spaced by how long the ticks between them take to simulate, within a cap on memory.
local Journal = require "tumble.runtime.journal"
local ffi = require "ffi"
local realTime = require "tumble.ffi.real_time"

---@class editor.Checkpoints
---@field list editor.State[] by tick. Each is from before the deeds of its tick
---@field reached integer the last tick that has been simulated under the present take
---@field focus integer the tick that the user is at, or is going to
---@field private run editor.Run
---@field private costs table<integer, number> seconds that it takes to simulate from the start to each tick
---@field private savingSeconds number that one takes to make
local Checkpoints = { MOST_BYTES = 512 * 2 ^ 20, SPACING_SECONDS = 0.02 }
Checkpoints.__index = Checkpoints

-- However large they are, the start, the end and a few round the focus stay.
local FEWEST = 5
-- The simulation between two takes at least this many times as long as making one.
local LEAST_WORK = 3
local EVENT_BYTES = 5 * 8 + ffi.sizeof "TbEvent"

---@param run editor.Run at tick 0, before its deeds
---@return editor.Checkpoints
function Checkpoints.new(run)
  local self = { run = run, list = { run:save() }, reached = 0, focus = 0, costs = { [0] = 0 } }
  self.savingSeconds = 0
  return setmetatable(self, Checkpoints)
end

---@param tick integer
---@return integer place of the last one that is no later, or 0
---@private
function Checkpoints:placeOf(tick)
  local low, high = 0, #self.list
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if self.list[middle].tick <= tick then
      low = middle
    else
      high = middle - 1
    end
  end
  return low
end

---@param tick integer
---@return editor.State? checkpoint the last that is no later
function Checkpoints:before(tick) return self.list[self:placeOf(tick)] end

---Lua objects that only the checkpoints keep alive count too: events one by one, and the rest by their copies' size.
---@return number bytes
function Checkpoints:size()
  local bytes, isCounted, events = self.run.world:_snapshotter():coreSize(), {}, 0
  for _, checkpoint in ipairs(self.list) do
    local own, base, baseSize = checkpoint.snapshot:_scriptsSize()
    bytes = bytes + own + (isCounted[base] and 0 or baseSize)
    bytes = bytes + EVENT_BYTES * math.min(math.abs(checkpoint.eventCount - events), Journal.CAPACITY)
    isCounted[base], events = true, checkpoint.eventCount
  end
  return bytes
end

---Drops the one whose loss leaves the shortest gap. Near the focus, a gap is measured against its distance from there.
---@private
function Checkpoints:thin()
  local list, costs = self.list, self.costs
  local focus, near = costs[math.min(self.focus, self.reached)], 4 * costs[self.reached] / #list
  local victim, least = 2, math.huge
  for place = 2, #list - 1 do
    local gap = costs[list[place + 1].tick] - costs[list[place - 1].tick]
    local loss = gap / math.min(math.abs(costs[list[place].tick] - focus), near)
    if loss < least then
      victim, least = place, loss
    end
  end
  table.remove(list, victim).snapshot:release()
end

---Keeps to the cap: by compressing them, the earliest first, and then by dropping some.
function Checkpoints:fit()
  local list, snapshots = self.list, self.run.world:_snapshotter()
  local room = self.MOST_BYTES - self:size() + snapshots:coreSize()
  for _, checkpoint in ipairs(list) do
    if snapshots:coreSize() <= room then return end
    checkpoint.snapshot:_pack()
  end
  while #list > FEWEST and self:size() > self.MOST_BYTES do
    self:thin()
  end
end

---Call it after each tick, before the deeds.
---@param seconds number that the tick took, with the deeds before it
---@param fault? string such a tick always gets one, since a script that was stopped would not stop there again
function Checkpoints:note(seconds, fault)
  local tick, list, costs = self.run.tick, self.list, self.costs
  if tick > self.reached then
    self.reached, costs[tick] = tick, costs[tick - 1] + seconds
  end
  local place, spacing = self:placeOf(tick), math.max(self.SPACING_SECONDS, LEAST_WORK * self.savingSeconds)
  local last, next = list[place], list[place + 1]
  local isCrowded = last and costs[tick] - costs[last.tick] < spacing
    or next and costs[next.tick] - costs[tick] < spacing / 2
  if last and last.tick == tick or isCrowded and not fault then return end
  local began, checkpoint = realTime(), self.run:save()
  checkpoint.fault = fault
  table.insert(list, place + 1, checkpoint)
  -- One that the collector or the machine held up must not put off the next.
  self.savingSeconds = math.min(realTime() - began, 1.25 * spacing / LEAST_WORK)
  self:fit()
end

---@param tick integer -1 for all of them
function Checkpoints:dropAfter(tick)
  for _ = self:placeOf(tick) + 1, #self.list do
    table.remove(self.list).snapshot:release()
  end
end

---For when what follows a tick is no longer what was simulated.
---@param tick integer
function Checkpoints:cutAt(tick)
  self:dropAfter(tick)
  self.reached = math.min(self.reached, tick)
end

return Checkpoints
