-- Plays as a person would: it reads the world, and touches nothing but the input.
local farm = require "lib.farm"

local Bot = {}
Bot.__index = Bot

function Bot.new(world) return setmetatable({ world = world, input = world.input }, Bot) end

local function clamp(value) return math.max(-1, math.min(1, value)) end

-- The turn to the left, the short way round, from a heading to a direction.
local function turnTo(heading, x, z) return (math.atan2(-x, -z) - heading + math.pi) % (2 * math.pi) - math.pi end

function Bot:farmer() return self.world:find("farmer") end

function Bot:sees(text)
  for _, drawn in ipairs(self.world:draw()) do
    if drawn.text == text then return true end
  end
  return false
end

function Bot:press(action)
  self.world:hold(action, 1, 1)
  self.world:step(7) -- the HUD follows within a tenth of a second
end

-- Pushes the right stick toward a point, and returns the turn that is left.
function Bot:lookAt(x, z, from)
  local fromX, _, fromZ = (from or self:farmer()):worldPosition()
  local turn = turnTo(self.world:camera(3).Camera3D.yaw, x - fromX, z - fromZ)
  self.input:set("lookX", clamp(-turn * 12))
  return turn
end

function Bot:letGo()
  for _, action in ipairs { "lookX", "lookY", "moveX", "moveZ", "pedal", "jump" } do
    self.input:set(action, 0)
  end
end

function Bot:walkTo(x, z, near)
  self.world:stepUntil(function()
    self.input:set("moveZ", math.abs(self:lookAt(x, z)) < 0.4 and -1 or 0)
    return farm.distance(self:farmer(), x, z) < (near or 0.4)
  end, 900)
  self:letGo()
  self.world:step(8)
end

function Bot:approach(entity, near)
  local x, _, z = entity:worldPosition()
  self:walkTo(x, z, near)
end

function Bot:pickUp(entity)
  self:approach(entity, 1.4)
  self:press("use")
  assert(self:sees("Put down"), "nothing was picked up")
  self.world:step(10)
end

-- Raises or lowers the view until the dotted arc meets the target.
function Bot:throwAt(target)
  local farmer, x, y, z = self:farmer().script, target:worldPosition()
  self.world:stepUntil(function()
    local vx, vy, vz = farmer:aim()
    local time = farm.distance(farmer.held, x, z) / math.sqrt(vx * vx + vz * vz)
    local over = select(2, farmer.held:worldPosition()) + vy * time - 4.905 * time * time - y
    self.input:set("lookY", clamp(over * 3))
    return math.abs(self:lookAt(x, z, farmer.held)) < 0.004 and math.abs(over) < 0.03
  end)
  self:letGo()
  self:press("throw")
end

function Bot:driveThrough(route)
  local truck = self.world:find("truck")
  for _, point in ipairs(route) do
    local x, z, speed = unpack(point)
    self.world:stepUntil(function()
      local turn = turnTo(truck:heading(), x - truck.Transform.x, z - truck.Transform.z)
      self.input:set("moveX", clamp(-2.5 * turn))
      self.input:set("pedal", clamp(speed - truck.Vehicle3D.speed))
      return farm.distance(truck, x, z) < 3
    end)
  end
  self:letGo()
end

function Bot:brake()
  self.input:set("jump", 1)
  self.world:stepUntil(function(world) return math.abs(world:find("truck").Vehicle3D.speed) < 0.1 end)
  self:letGo()
end

return Bot
