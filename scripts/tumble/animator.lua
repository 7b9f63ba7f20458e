-- What moves things between the scripts and the physics step: Animators, and the players' vehicles.
local vehicles = require "tumble.vehicles"
local C = require("tumble.ffi.library").C

local animator = {}

---@param world tumble.World
function animator.update(world)
  vehicles.routeInput(world)
  C.tb_animators_update(world._handle)
end

return animator
