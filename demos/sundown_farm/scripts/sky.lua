-- The clock that everyone can see: the sun sinks and reddens as the time runs out, and at dusk the lamps come on.
local farm = require "lib.farm"

local DUSK = 0.6 -- the share of the day that has gone by then

-- Fields of Light.
local EVENING = {
  sunX = -0.87,
  sunY = 0.3,
  sunZ = 0.32,
  sunIntensity = 0.85,
  sunColor = "#ffb070",
  skyColor = "#5670b0",
  horizonColor = "#f8b088",
  groundColor = "#f8b088",
  ambient = 0.62,
  ambientSky = "#b8ace0",
}
local SUNDOWN = {
  sunX = -0.95,
  sunY = 0.07,
  sunZ = 0.25,
  sunIntensity = 0.35,
  sunColor = "#ff7040",
  skyColor = "#232455",
  horizonColor = "#b8606c",
  groundColor = "#b8606c",
  ambient = 0.42,
  ambientSky = "#8c88dc",
  ambientGround = "#8c6c8c",
}

---@class farm.Sky: tumble.Behaviour
---@field isDusk boolean
local Sky = { props = { isDusk = false } }

function Sky:start()
  local function play() self:setSun(farm.script(self.world, "game").dayLength) end
  local function hurry() self:setSun(4) end
  self.world:on("began", play)
  self.world:on("won", hurry)
  self.world:on("lost", hurry)
end

---@param seconds number until sundown
function Sky:setSun(seconds)
  if self.cancel then self.cancel() end
  local light, toDusk = self.entity.Light, self.isDusk and 0 or DUSK * seconds
  self.cancel = self:tween(light, self.isDusk and {} or EVENING, toDusk, {
    onDone = function()
      self:tween(light, SUNDOWN, seconds - toDusk)
      if not self.isDusk then self:lightLamps() end
    end,
  })
end

function Sky:lightLamps()
  self.isDusk = true
  self.world:emit("dusk")
  for i, lamp in ipairs(self.world:tagged("lamp")) do
    local light, fade = lamp.Light3D, { delay = 0.25 * i }
    self:tween(light, { intensity = light.intensity }, 0.6, fade)
    light.enabled, light.intensity = true, 0
    if lamp.Renderable3D then self:tween(lamp.Renderable3D, { glow = 1.6, color = "#ffb470" }, 0.6, fade) end
  end
end

return Sky
