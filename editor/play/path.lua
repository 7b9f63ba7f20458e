-- Where an entity is at each tick of a take, as far as that has been worked out.

---@class editor.Path
---@field points any[] x, y and z for each tick from 0; false while there is no such entity
---@field ticks integer the last that is known
---@field isShared? boolean the points are another path's, until this one grows
---@field isCutShort? boolean by a script's error
local Path = {}
Path.__index = Path

---@return editor.Path
function Path.new() return setmetatable({ points = {}, ticks = -1 }, Path) end

---@param tick integer
---@return editor.Path? part nil if nothing is left
function Path:before(tick)
  if tick == 0 then return nil end
  return setmetatable({ points = self.points, ticks = math.min(self.ticks, tick - 1), isShared = true }, Path)
end

---Adds the run's tick, if that is the next.
---@param run editor.Run
---@param key editor.Key
function Path:extend(run, key)
  if run.tick ~= self.ticks + 1 then return end
  local entity, place = run:entityOf(key), 3 * run.tick
  if self.isShared then
    self.points, self.isShared = table.move(self.points, 1, place, 1, {}), nil
  end
  local points = self.points
  self.ticks, points[place + 1], points[place + 2], points[place + 3] = run.tick, false, false, false
  if entity then
    points[place + 1], points[place + 2], points[place + 3] = entity:worldPosition()
  end
end

return Path
