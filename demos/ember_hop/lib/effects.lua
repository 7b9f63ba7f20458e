-- The game's feedback: bursts of particles, sounds and shakes.
local effects = {}

---@param fields table of a Particles2D
---@return table
local function pixels(fields)
  fields.shape, fields.size, fields.order, fields.endOpacity, fields.endScale = "square", 3, 9, 0.8, 0.3
  return fields
end

local BURSTS = {
  dust = pixels { color = "#f4dcd0", lifetime = 0.4, speed = 50, spreadDeg = 190, drag = 5, halfW = 3 },
  glint = pixels { color = "#fffbe0", endColor = "#ffa238", lifetime = 0.45, speed = 80, drag = 5 },
  splash = pixels { color = "#b8f0f7", lifetime = 0.6, speed = 150, spreadDeg = 110, gravityY = 500 },
  sparks = pixels { color = "#ffe27a", endColor = "#ee5a34", speed = 130, drag = 2.5, gravityY = 50 },
}

---@param world tumble.World
---@param name "dust"|"glint"|"splash"|"sparks"
---@param count integer
---@param at tumble.Entity
function effects.burst(world, name, count, at)
  local x, y = at:worldPosition()
  world:burst(x, y, count, BURSTS[name])
end

---@param world tumble.World
---@param name string
---@param options? table as `world.sound:play` takes
function effects.sound(world, name, options) world.sound:play("sounds/" .. name .. ".wav", options) end

---@param world tumble.World
---@param pixelsOfShake number
function effects.shake(world, pixelsOfShake) assert(world:camera(2)).Camera2D.shake = pixelsOfShake end

return effects
