-- Turns real time into whole ticks.

---@class tumble.Clock
---@field owed number the part of a tick that has passed and has not yet been run
local Clock = { MOST_TICKS_A_FRAME = 6 }
Clock.__index = Clock

---@return tumble.Clock
function Clock.new() return setmetatable({ owed = 0 }, Clock) end

---Time beyond six ticks is dropped, so a slow machine slows the game down instead of falling ever further behind.
---@param passed number in ticks
---@return integer due
function Clock:take(passed)
  -- Frames that add up to a whole tick must not fall short of it by a rounding error.
  local due = math.floor(self.owed + passed + 1e-9)
  self.owed = math.max(self.owed + passed - due, 0)
  return math.min(due, Clock.MOST_TICKS_A_FRAME)
end

return Clock
