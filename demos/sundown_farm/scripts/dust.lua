-- Puffs of dust and sparkles: a ring of small meshes that are used again and again.
local COUNT, LIFETIME = 48, 0.6

---@class farm.Mote
---@field entity tumble.Entity
---@field age number
---@field size number
---@field velocity number[]

---@class farm.Dust: tumble.Behaviour
---@field motes farm.Mote[]
local Dust = {}

function Dust:start()
  self.motes, self.last = {}, 0
  for i = 1, COUNT do
    local look = { mesh = "meshes/puff.obj", visible = false, castShadow = false, glow = 0.7 }
    self.motes[i] =
      { entity = self.world:spawn { Renderable3D = look }, age = LIFETIME, size = 0, velocity = {} }
  end
end

---@param x number
---@param y number
---@param z number
---@param size number
---@param color? string
---@param speed? number
function Dust:puff(x, y, z, size, color, speed)
  self.last, speed = self.last % COUNT + 1, speed or 1
  local mote = self.motes[self.last]
  mote.age, mote.size = 0, size
  mote.velocity =
    { speed * (math.random() - 0.5), speed * (0.3 + 0.5 * math.random()), speed * (math.random() - 0.5) }
  mote.entity:teleport(x, y, z)
  mote.entity.Renderable3D.color = color or "#f0d3a090"
end

---@param x number
---@param y number
---@param z number
function Dust:sparkle(x, y, z)
  for _ = 1, 12 do
    self:puff(x, y, z, 0.08, "#ffe05c", 4)
  end
end

---@param dt number
function Dust:update(dt)
  for _, mote in ipairs(self.motes) do
    if mote.age < LIFETIME then
      mote.age = mote.age + dt
      local pose, velocity, t = mote.entity.Transform, mote.velocity, mote.age / LIFETIME
      local size = mote.size * math.max(0.01, math.min(0.3 + 5 * t, 1.2 * (1 - t)))
      pose.x, pose.y, pose.z = pose.x + velocity[1] * dt, pose.y + velocity[2] * dt, pose.z + velocity[3] * dt
      pose.sx, pose.sy, pose.sz = size, size, size
      mote.entity.Renderable3D.visible = t < 1
    end
  end
end

return Dust
