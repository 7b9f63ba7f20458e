-- The core's share of a tick. None of it makes garbage.
local errors = require "tumble.ffi.errors"
local C = require("tumble.ffi.library").C

local tick = {}

---@param world tumble.CoreWorld
---@return number seconds
function tick.length(world) return C.tb_world_tick_length(world._handle) end

---@param world tumble.CoreWorld
function tick.begin(world) C.tb_world_begin_tick(world._handle) end

---@param world tumble.CoreWorld
function tick.updateAnimators(world) C.tb_animators_update(world._handle) end

---@param world tumble.CoreWorld
function tick.updateSprites(world) C.tb_sprites_update(world._handle) end

---@param world tumble.CoreWorld
function tick.updateCameras(world) C.tb_cameras_update(world._handle) end

---Raises an error if the last step had more contacts than the physics can hold.
---@param world tumble.CoreWorld
function tick.checkRoom(world)
  if not C.tb_physics_check_room(world._handle) then errors.failIn(world._handle) end
end

---Has the physics take in what has been written since its step.
---@param world tumble.CoreWorld
function tick.catchUp(world) C.tb_physics_catch_up(world._handle) end

---@param world tumble.CoreWorld
function tick.finish(world)
  C.tb_physics_catch_up(world._handle)
  C.tb_world_end_tick(world._handle)
end

return tick
