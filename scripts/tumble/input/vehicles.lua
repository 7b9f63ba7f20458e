-- Routes each player's input to the vehicles that name that player.

local vehicles = {}

---@param world tumble.World
function vehicles.routeInput(world)
  if world:count("Vehicle3D") == 0 then return end
  local input = world.input
  for _, vehicle in world:each("Vehicle3D") do
    local player = vehicle.player
    if player > 0 then
      vehicle.throttle = 0 - input:axis("moveZ", player)
      vehicle.steer = input:axis("moveX", player)
      vehicle.brake = input:down("jump", player) and 1 or 0
    end
  end
end

return vehicles
