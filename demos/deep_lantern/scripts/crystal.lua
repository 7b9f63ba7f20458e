---@class deep.Crystal: tumble.Behaviour
local Crystal = {}

function Crystal:start()
  self:tween(
    self.entity.Renderable2D,
    { offsetY = -3 },
    0.9,
    { ease = "sine", times = math.huge, pingPong = true }
  )
end

---@param other tumble.Entity
function Crystal:onSensorEnter(other)
  if not other:hasTag "miner" then return end
  local world, place = self.world, self.entity.Transform
  world:burst(
    place.x,
    place.y,
    30,
    { speed = 90, drag = 3, size = 4, color = "#6ff0e8", blend = "add", order = 6 }
  )
  world.sound:play "sounds/chime.wav"
  self.entity:destroy()
  world:emit "crystalTaken"
end

return Crystal
