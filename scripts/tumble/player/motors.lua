-- Runs the pads' motors. Rumbles that overlap are mixed, so a faint one does not cut a strong one short.
---@class tumble.Rumble
---@field low number
---@field high number
---@field ends number by the player's clock

---@class tumble.Motors
---@field private player tumble.Player
---@field private rumbles table<integer, tumble.Rumble[]> by the system's number for a pad
local Motors = {}
Motors.__index = Motors

---@param player tumble.Player
---@return tumble.Motors
function Motors.new(player) return setmetatable({ player = player, rumbles = {} }, Motors) end

---@param pad integer
---@param now number
---@private
function Motors:mix(pad, now)
  local left, low, high, ends = {}, 0, 0, now
  for _, rumble in ipairs(self.rumbles[pad]) do
    if rumble.ends > now then
      left[#left + 1] = rumble
      low, high, ends = math.max(low, rumble.low), math.max(high, rumble.high), math.max(ends, rumble.ends)
    end
  end
  self.rumbles[pad] = left[1] and left or nil
  self.player:rumble(pad, low, high, ends - now)
end

---@param pad integer
---@param asked { low: number, high: number, seconds: number } with no strength, it ends all the others
function Motors:start(pad, asked)
  local now = self.player:clock()
  self.rumbles[pad] = asked.low + asked.high > 0 and self.rumbles[pad] or {}
  table.insert(self.rumbles[pad], { low = asked.low, high = asked.high, ends = now + asked.seconds })
  self:mix(pad, now)
end

---@param isRunning boolean if not, they all stop
function Motors:update(isRunning)
  for pad in pairs(self.rumbles) do
    if not isRunning then self.rumbles[pad] = {} end
    self:mix(pad, self.player:clock())
  end
end

return Motors
