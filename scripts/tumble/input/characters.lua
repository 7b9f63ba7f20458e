-- Routes each player's input to the character controllers that name that player.

local characters = {}

local TRAITS = { "CharacterController2D", "CharacterController3D" }

---@param controller table a view of the trait
---@param input tumble.Input
---@param is3D boolean
local function steer(controller, input, is3D)
  local player = controller.player
  controller.moveX = input:axis("moveX", player)
  controller.jumpHeld = input:down("jump", player)
  local second = is3D and "moveZ" or "moveY"
  controller[second] = input:axis(second, player)
  if not input:pressed("jump", player) then return end
  -- Down and jump together drop through a one-way platform, and elsewhere jump.
  controller.jump = true
  if not is3D and input:axis("moveY", player) > 0.5 then controller.drop = true end
end

---Runs at INPUT priority, so that a script can still override what it sets.
---@param world tumble.World
function characters.routeInput(world)
  for i, name in ipairs(TRAITS) do
    if world:count(name) > 0 then
      for _, controller in world:each(name) do
        if controller.player > 0 then steer(controller, world.input, i == 2) end
      end
    end
  end
end

return characters
