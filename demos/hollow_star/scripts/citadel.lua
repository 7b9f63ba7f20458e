-- The boss room: a ring of walls, and a sensor in the middle. Its four gates open when the last hive dies, and
-- seal behind the ship.
local effects = require "scripts.effects"
local plane = require "scripts.plane"

local BLOCKS, RADIUS = 20, 505

---@class hollow.Citadel: tumble.Behaviour
---@field state "shut"|"open"|"sealed"|"fallen"
---@field walls tumble.Entity[]
---@field clearing number how far the asteroids keep off
local Citadel = { props = { state = "shut", walls = {}, clearing = 780 } }

---@param number integer
---@return boolean
local function isGate(number) return number % 5 < 2 end

---@param number integer
function Citadel:build(number)
  local place = plane.along(self.entity.Transform, (number - 0.5) / BLOCKS * 2 * math.pi, RADIUS)
  place.rz = place.rz + math.pi / 2
  self.walls[number] = self.world:spawn { prefab = "prefabs/wall.json", Transform = place }
end

function Citadel:start()
  for number = 1, BLOCKS do
    self:build(number)
  end
  self.world:on("hiveDestroyed", function(event)
    if event.left == 0 then self:open() end
  end)
  self.world:on("wardenDestroyed", function() self:fall() end)
end

function Citadel:open()
  self.state = "open"
  for number, wall in ipairs(self.walls) do
    if isGate(number) then wall.script:crumble(0) end
  end
end

-- The sensor ends well short of the walls, so that none is built on top of the ship.
function Citadel:onSensorEnter()
  if self.state ~= "open" then return end
  self.state = "sealed"
  for number = 1, BLOCKS do
    if isGate(number) then
      self:build(number)
      effects.bloom(self.world, self.walls[number].Transform, "flare", "#ff4f8b", 700)
    end
  end
  effects.shake(self.world, 18)
  self.world.sound:play("sounds/seal.ogg")
  self.world:emit("sealed")
end

function Citadel:fall()
  self.state = "fallen"
  for number, wall in ipairs(self.walls) do
    wall.script:crumble(0.4 + 0.08 * number)
  end
end

return Citadel
