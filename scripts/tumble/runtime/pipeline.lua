-- The systems of a tick, in order of priority and then of arrival.
local Roster = require "tumble.util.roster"

---@class tumble.System
---@field priority number
---@field update fun(world: tumble.World, dt: number)

---@class tumble.Stage: tumble.Subscription
---@field priority number
---@field phase? string what a profile calls it, if it is built in
local Stage = {}
Stage.__index = Stage

---@class tumble.Pipeline
---@field private scripting tumble.Scripting
---@field roster tumble.Roster of stages, in order of arrival
---@field package sorted tumble.RosterEntry[]|false until the next change
local Pipeline =
  { TIME = 0, INPUT = 50, GAME = 100, ANIMATION = 150, PHYSICS = 175, TRANSFORM = 200, PROJECTION = 300 }
Pipeline.__index, Pipeline.Stage = Pipeline, Stage

---@param scripting tumble.Scripting
---@return tumble.Pipeline
function Pipeline.new(scripting)
  return setmetatable({ scripting = scripting, roster = Roster.new(), sorted = false }, Pipeline)
end

function Stage:stop()
  local pipeline = self.scripting.pipeline
  if self.entry then pipeline.roster:remove(self.entry) end
  pipeline.sorted = false
end

---One that has yet to be added.
---@param priority number
---@param update fun(world: tumble.World, dt: number)
---@return tumble.Stage
function Pipeline:newStage(priority, update)
  local stage = { scripting = self.scripting, kind = "world:system", priority = priority, handler = update }
  return setmetatable(stage, Stage)
end

---A stage that is added during a tick first runs in the next.
---@param stage tumble.Stage
function Pipeline:insert(stage)
  stage.entry, self.sorted = self.roster:add(stage), false
end

---@param priority number
---@param update fun(world: tumble.World, dt: number)
---@param phase? string
---@return tumble.Stage
function Pipeline:add(priority, update, phase)
  local stage = self:newStage(priority, update)
  stage.phase = phase
  self:insert(stage)
  return stage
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
    if stage then guard:call(stage.handler, world, dt) end
  end
end

return Pipeline
