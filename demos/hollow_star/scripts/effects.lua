-- Sparks, blasts, shake and sound.
local effects = {}

local EARSHOT = 1300

---@param world tumble.World
---@return tumble.Entity
local function cameraOf(world) return (assert(world:find("camera"))) end

---Plays a sound from where it happens.
---@param world tumble.World
---@param file string
---@param at hollow.Point
function effects.sound(world, file, at)
  world.sound:play("sounds/" .. file, { at = at, range = EARSHOT, pitch = 0.92 + 0.16 * math.random() })
end

---@param world tumble.World
---@param amount number
function effects.shake(world, amount)
  local camera = cameraOf(world).Camera2D
  camera.shake = math.max(camera.shake, amount)
end

---@param world tumble.World
---@param at hollow.Point
---@param color string
---@param count integer
---@param speed number
function effects.sparks(world, at, color, count, speed)
  world:burst(at.x, at.y, count, {
    shape = "spark",
    speed = speed,
    variation = 0.8,
    drag = 3,
    lifetime = 0.3 + speed / 1200,
    size = 5,
    color = "#ffffff",
    endColor = color,
    blend = "add",
    order = 30,
  })
end

---One picture that swells and fades.
---@param world tumble.World
---@param at hollow.Point
---@param image "ring"|"glow"|"flare"
---@param color string
---@param size number at its end
function effects.bloom(world, at, image, color, size)
  world:burst(at.x, at.y, 1, {
    image = "images/" .. image .. ".png",
    speed = 0,
    variation = 0,
    lifetime = 0.2 + size / 1800,
    size = size / 4,
    endScale = 4,
    color = color,
    blend = "add",
    order = 31,
  })
end

---@param world tumble.World
---@param at hollow.Point
---@param color string
---@param radius number of what blew up
function effects.explode(world, at, color, radius)
  local isLarge = radius >= 60
  effects.sparks(world, at, color, math.ceil(radius * 0.8), 220 + 7 * radius)
  effects.bloom(world, at, "ring", color, 7 * radius)
  effects.bloom(world, at, "flare", "#ffe0c0", 14 * radius)
  world:burst(at.x, at.y, math.ceil(radius / 3), {
    speed = 7 * radius,
    variation = 0.7,
    drag = 4,
    lifetime = 0.5 + radius / 100,
    size = 2.2 * radius,
    color = "#ff8a4a",
    endColor = color,
    endScale = 0.4,
    blend = "add",
    order = 29,
  })
  effects.sound(world, isLarge and "blast.ogg" or "pop.wav", at)
  effects.shake(world, radius / 5)
end

return effects
