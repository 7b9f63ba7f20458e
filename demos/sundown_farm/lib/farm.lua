-- What every behaviour needs from the rest of the farm.
local farm = {}

---@param world tumble.World
---@param id string
---@return any behaviour
function farm.script(world, id) return assert(world:find(id), id).script end

---@param world tumble.World
---@return boolean
function farm.isPlaying(world) return farm.script(world, "game").state == "playing" end

---@param entity tumble.Entity
---@param x number
---@param z number
---@return number metres across the map, whatever the height
function farm.distance(entity, x, z)
  local ex, _, ez = entity:worldPosition()
  return math.sqrt((ex - x) ^ 2 + (ez - z) ^ 2)
end

---@param seconds number
---@return string
function farm.clock(seconds)
  return ("%d:%02d"):format(math.floor(math.ceil(seconds) / 60), math.ceil(seconds) % 60)
end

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

---@param world tumble.World
---@param x number
---@param y number
---@param z number
---@param size number
function farm.puff(world, x, y, z, size)
  local dust = {
    shape = "circle",
    color = "#f0d3a0b0",
    size = size,
    endScale = 2,
    speed = 1,
    spreadDeg = 150,
    lifetime = 0.6,
  }
  world:burst3D(x, y, z, 3, dust)
end

---@param world tumble.World
---@param x number
---@param y number
---@param z number
function farm.sparkle(world, x, y, z)
  local sparks = {
    shape = "spark",
    color = "#ffe05c",
    size = 0.1,
    speed = 5,
    drag = 3,
    gravityY = -3,
    endOpacity = 1,
    endScale = 0,
    lifetime = 0.9,
  }
  world:burst3D(x, y, z, 24, sparks)
end

return farm
