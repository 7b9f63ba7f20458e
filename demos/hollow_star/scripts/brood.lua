-- The drones of a hive, or of the Warden.
local plane = require "scripts.plane"

local SHOCKWAVE_SPEED = 550

---@class hollow.Brood
---@field world tumble.World
---@field home tumble.Entity
---@field drones tumble.Entity[]
local Brood = {}
Brood.__index = Brood

---@param world tumble.World
---@param home tumble.Entity
---@return hollow.Brood
function Brood.new(world, home) return setmetatable({ world = world, home = home, drones = {} }, Brood) end

---Fills the first free place among `most`, if there is one. Every twentieth is a spitter's.
---@param most integer
function Brood:hatch(most)
  for i = 1, most do
    if not (self.drones[i] and self.drones[i].alive) then
      self.drones[i] = self.world:spawn {
        prefab = i % 20 == 0 and "prefabs/spitter.json" or "prefabs/mite.json",
        Transform = plane.along(self.home.Transform, 2 * math.pi * math.random(), 50),
        Script = { props = { home = self.home } },
      }
      return
    end
  end
end

---Bursts them all, in a wave that spreads from their home.
function Brood:perish()
  for _, drone in ipairs(self.drones) do
    if drone.alive then
      local script = drone.script --[[@as hollow.Drone]]
      script:after(
        plane.distance(self.home.Transform, drone.Transform) / SHOCKWAVE_SPEED,
        function() script:burst() end
      )
    end
  end
end

return Brood
