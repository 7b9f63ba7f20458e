local sparks = {}

---@param world tumble.World
---@param x number
---@param y number
---@param color string
---@param props { vx: number, vy: number, life?: number }
function sparks.spawn(world, x, y, color, props)
  world:spawn {
    prefab = "prefabs/spark.json",
    Transform = { x = x, y = y },
    Renderable2D = { color = color },
    Script = { props = props },
  }
end

---@param world tumble.World
---@param source tumble.Entity
---@param color string
function sparks.burst(world, source, color)
  for i = 1, 12 do
    local angle, speed = i * math.pi / 6, 60 + 90 * math.random()
    local velocity = { vx = speed * math.cos(angle), vy = speed * math.sin(angle) }
    sparks.spawn(world, source.Transform.x, source.Transform.y, color, velocity)
  end
end

return sparks
