-- What every behaviour needs from the rest of the farm.
local space = require "lib.space"

local farm = {}

---@param world tumble.World
---@param id string
---@return any behaviour
function farm.script(world, id) return assert(world:find(id), id).script end

---@param world tumble.World
---@return boolean
function farm.isPlaying(world) return farm.script(world, "game").state == "playing" end

---Plays an effect from where an entity is: quieter far from the camera, and to its side.
---@param world tumble.World
---@param entity tumble.Entity
---@param name string
---@param volume? number
function farm.sound(world, entity, name, volume)
  local camera, x, _, z = assert(world:camera(3)), entity:worldPosition()
  local distance = math.max(6, space.distance(camera, x, z))
  local rightX, rightZ = space.turned(camera.Camera3D.yaw, 0, 1)
  world.sound:play("sounds/" .. name .. ".wav", {
    volume = (volume or 1) * 6 / distance,
    pan = ((x - camera.Transform.x) * rightX + (z - camera.Transform.z) * rightZ) / distance,
    pitch = 0.9 + 0.2 * math.random(),
  })
end

return farm
