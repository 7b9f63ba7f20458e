-- The systems of a tick, in order of priority and then of arrival.

---@class tumble.System
---@field priority number
---@field update fun(world: tumble.World, dt: number)

---@class tumble.Pipeline
---@field stages { priority: number, update: function, phase?: string, removed: boolean }[]
local Pipeline =
  { TIME = 0, INPUT = 50, GAME = 100, ANIMATION = 150, PHYSICS = 175, TRANSFORM = 200, PROJECTION = 300 }
Pipeline.__index = Pipeline

---@return tumble.Pipeline
function Pipeline.new() return setmetatable({ stages = {} }, Pipeline) end

---A system that is added during a tick first runs in the next.
---@param priority number
---@param update fun(world: tumble.World, dt: number)
---@param phase? string what a profile calls it, if it is built in
---@return fun() remove
function Pipeline:add(priority, update, phase)
  local stage = { priority = priority, update = update, phase = phase, removed = false }
  -- A new list leaves the one that a running tick is reading as it was.
  local stages, place = {}, 1
  for _, other in ipairs(self.stages) do
    if not other.removed then
      stages[#stages + 1] = other
      if other.priority <= priority then place = #stages + 1 end
    end
  end
  table.insert(stages, place, stage)
  self.stages = stages
  return function() stage.removed = true end
end

---@param guard tumble.Guard
---@param world tumble.World
---@param dt number
function Pipeline:run(guard, world, dt)
  local stages = self.stages
  for i = 1, #stages do
    if not stages[i].removed then guard:call(stages[i].update, world, dt) end
  end
end

return Pipeline
