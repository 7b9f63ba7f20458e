-- The systems of a tick, in order of priority and then of arrival.
local Roster = require "tumble.util.roster"

---@class tumble.System
---@field priority number
---@field update fun(world: tumble.World, dt: number)

---@class tumble.Stage: tumble.System
---@field phase? string

---@class tumble.Pipeline
---@field private roster tumble.Roster of stages, in order of arrival
---@field private sorted tumble.RosterEntry[]|false until the next change
local Pipeline =
  { TIME = 0, INPUT = 50, GAME = 100, ANIMATION = 150, PHYSICS = 175, TRANSFORM = 200, PROJECTION = 300 }
Pipeline.__index = Pipeline

---@return tumble.Pipeline
function Pipeline.new() return setmetatable({ roster = Roster.new(), sorted = false }, Pipeline) end

---A system that is added during a tick first runs in the next.
---@param priority number
---@param update fun(world: tumble.World, dt: number)
---@param phase? string what a profile calls it, if it is built in
---@return fun() remove
function Pipeline:add(priority, update, phase)
  local entry = self.roster:add { priority = priority, update = update, phase = phase }
  self.sorted = false
  return function()
    self.roster:remove(entry)
    self.sorted = false
  end
end

---@return tumble.RosterEntry[] entries whose items are stages, in the order that they run
function Pipeline:inOrder()
  if self.sorted then
    return self.sorted --[[@as tumble.RosterEntry[] ]]
  end
  local groups, priorities, sorted = {}, {}, {}
  for _, entry in ipairs(self.roster.entries) do
    local priority = entry.item and entry.item.priority
    if priority and not groups[priority] then
      groups[priority], priorities[#priorities + 1] = {}, priority
    end
    if priority then table.insert(groups[priority], entry) end
  end
  table.sort(priorities)
  for _, priority in ipairs(priorities) do
    table.move(groups[priority], 1, #groups[priority], #sorted + 1, sorted)
  end
  self.sorted = sorted
  return sorted
end

---@param guard tumble.Guard
---@param world tumble.World
---@param dt number
function Pipeline:run(guard, world, dt)
  local entries = self:inOrder()
  for i = 1, #entries do
    local stage = entries[i].item
    if stage then guard:call(stage.update, world, dt) end
  end
end

return Pipeline
