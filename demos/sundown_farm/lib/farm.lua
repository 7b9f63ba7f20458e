-- What every behaviour needs from the rest of the farm.
local farm = {}

---@param world tumble.World
---@param id string
---@return any behaviour
function farm.script(world, id) return assert(world:find(id), id).script end

---@param world tumble.World
---@return boolean
function farm.isPlaying(world) return farm.script(world, "game").state == "playing" end

---Plays an effect from where an entity is.
---@param world tumble.World
---@param entity tumble.Entity
---@param name string
---@param volume? number
function farm.sound(world, entity, name, volume)
  world.sound:play(
    "sounds/" .. name .. ".wav",
    { at = entity, volume = volume, pitch = 0.9 + 0.2 * math.random() }
  )
end

return farm
