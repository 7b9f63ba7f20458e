-- What a recording and its replay compare: a hash and a sketch of what each tick changed, in the core and in scripts.
local Drawn = require "tumble.recording.drawn"
local audit = require "tumble.ffi.audit"
local heap = require "tumble.ffi.heap"
local newWatch = require "tumble.ffi.watch"

---@class tumble.TickCheck
---@field world tumble.World
---@field tick integer counted from its own start
---@field report tumble.AuditReport of that tick
---@field watch tumble.Watch
---@field drawn tumble.Drawn
---@field leftOut number[] the labels of variables that `draw` writes, in the order that they were left out
---@field private isLeftOut table<number, true>
---@field private isWhole boolean the next tick covers all that there is
---@field private users integer
---@field private unhooks fun()[]
local Check = heap.exemptKind {}
Check.__index = Check

-- The core keeps one audit, which serves both if a replay is recorded.
local byWorld = setmetatable({}, { __mode = "kv" })

---@param world tumble.World
---@return tumble.WatchRoots
local function rootsOf(world)
  local scripting, inherited = world:_scripting(), {}
  local globals = scripting.modules.globals
  for name, global in next, globals do
    if rawequal(global, rawget(_G, name)) then inherited[name] = global end
  end
  local skipped = { [world] = true }
  for _, library in ipairs { "math", "table" } do
    skipped[rawget(globals, library) or world] = true
  end
  return {
    globals = globals,
    modules = scripting.modules.loaded,
    actors = scripting.behaviours.byEntity,
    inherited = inherited,
    skipped = skipped,
  }
end

---Its hook for the end of a tick comes before those that the caller goes on to add.
---@param world tumble.World
---@return tumble.TickCheck check to `release` when done
function Check.of(world)
  local self = byWorld[world]
  if not self then
    self = setmetatable(
      { world = world, tick = 0, leftOut = {}, isLeftOut = {}, users = 0, drawn = Drawn.new() },
      Check
    )
    self.report, byWorld[world] = audit.newReport(), self
    self:takeStock()
    self:measure()
    self.unhooks = {
      world:_hook("tickEnded", function()
        self.tick = self.tick + 1
        self:measure()
      end),
      world:_hook("savedGameRead", function() self:takeStock() end),
      world:_hook("drawBegan", function() self.drawn:begin(self.tick) end),
      world:_hook("drawEnded", function() self.drawn:finish(self.tick) end),
    }
  end
  self.users = self.users + 1
  return self
end

---@package
function Check:takeStock()
  local roots = rootsOf(self.world)
  self.watch, self.isWhole = newWatch(roots), true
  for _, label in ipairs(self.leftOut) do
    self.watch:leaveOut(label)
  end
  self.drawn:takeStock(roots, self.leftOut)
end

---From the next tick's hash on.
---@param label number
---@return boolean isNew
function Check:leaveOut(label)
  if self.isLeftOut[label] then return false end
  self.isLeftOut[label] = true
  self.watch:leaveOut(label)
  table.insert(self.leftOut, label)
  self.drawn:leaveOut(label)
  return true
end

---@return boolean isAny
---@private
function Check:leaveOutDrawn()
  local isAny = false
  for label in pairs(self.drawn:labelsIn(self.watch)) do
    isAny = self:leaveOut(label) or isAny
  end
  return isAny
end

---@package
function Check:measure()
  self.watch:pass(self.tick)
  -- With one path left out, the watch may find the same table by another.
  while self.drawn.hasWritten and self:leaveOutDrawn() do
    self.watch:pass(self.tick)
  end
  audit.tick(self.world, self.tick, self.isWhole, self.watch, self.report)
  self.isWhole = false
end

function Check:release()
  self.users = self.users - 1
  if self.users > 0 then return end
  for _, unhook in ipairs(self.unhooks) do
    unhook()
  end
  byWorld[self.world] = nil
  audit.stop(self.world)
end

return Check
