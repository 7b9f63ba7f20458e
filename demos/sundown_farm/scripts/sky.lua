-- The clock that everyone can see: the sun sinks and reddens as the time runs out.
local farm = require "lib.farm"

-- Fields of Light, at the start and at the end.
local NUMBERS =
  { sunX = { -0.75, -0.95 }, sunY = { 0.48, 0.1 }, sunZ = { 0.42, 0.25 }, ambient = { 0.64, 0.74 } }
local COLORS = {
  sunColor = { "#ffe6bd", "#ff8a4c" },
  skyColor = { "#6f9fd8", "#43407f" },
  horizonColor = { "#ffd9a8", "#f08a6a" },
  ambientSky = { "#d0cdf0", "#a892d4" },
}

---@class farm.Sky: tumble.Behaviour
local Sky = {}

---@param from string
---@param to string
---@param t number
---@return string
local function mix(from, to, t)
  local mixed = "#"
  for i = 2, 6, 2 do
    local a, b = tonumber(from:sub(i, i + 1), 16), tonumber(to:sub(i, i + 1), 16)
    mixed = mixed .. ("%02x"):format(math.floor(a + (b - a) * t + 0.5))
  end
  return mixed
end

function Sky:update()
  local game, light = farm.script(self.world, "game"), self.entity.Light
  local t = 1 - game.secondsLeft / game.dayLength
  for field, ends in pairs(NUMBERS) do
    light[field] = ends[1] + (ends[2] - ends[1]) * t
  end
  if self.world.tick % 20 ~= 1 and t > 0 then return end
  for field, ends in pairs(COLORS) do
    light[field] = mix(ends[1], ends[2], t * t)
  end
end

return Sky
