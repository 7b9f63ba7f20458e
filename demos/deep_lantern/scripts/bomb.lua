-- Breaks all but bedrock, and throws the pieces.

---@class deep.Bomb: tumble.Behaviour
---@field fuse number
---@field radius number
local Bomb = { props = { fuse = 1.8, radius = 38 } }

local FIRE = {
  speed = 220,
  drag = 5,
  size = 14,
  lifetime = 0.5,
  color = "#ffd75e",
  endColor = "#ff4030",
  blend = "add",
  order = 6,
}

function Bomb:start()
  self:tween(self.entity.Effect2D, { flash = 0.8 }, 0.15, { times = math.huge, pingPong = true })
  self:after(self.fuse, self.explode)
end

---Every other piece is light enough to float.
---@param x number
---@param y number
---@param isLight boolean
function Bomb:leaveDebris(x, y, isLight)
  local world, size = self.world, 1.5 + 1.5 * math.random()
  local piece = world:spawn {
    tags = { "debris" },
    Transform = { x = x, y = y, rz = math.random() },
    RigidBody2D = {},
    Collider2D = {
      halfW = size,
      halfH = size,
      density = isLight and 0.6 or 2,
      restitution = 0.3,
      physicsLayer = "Loose",
    },
    Renderable2D = { color = isLight and "#8a6246" or "#9aa3b8", outline = false },
  }
  world:tween(piece.Renderable2D, { opacity = 0 }, 1, { delay = 4, onDone = function() piece:destroy() end })
end

function Bomb:explode()
  local world, cave, x, y =
    self.world, assert(self.world:find "cave"), self.entity.Transform.x, self.entity.Transform.y
  local left, top = cave:cellAt(x - self.radius, y - self.radius)
  local right, bottom = cave:cellAt(x + self.radius, y + self.radius)
  for row = top, bottom do
    for column = left, right do
      local cellX, cellY = cave:cellPosition(column, row)
      if (cellX - x) ^ 2 + (cellY - y) ^ 2 < self.radius ^ 2 and cave.script:strike(column, row, true) then
        self:leaveDebris(cellX, cellY, (column + row) % 2 == 0)
      end
    end
  end
  for _, hit in ipairs(world:explode2D(x, y, 2 * self.radius, 380, { exclude = self.entity })) do
    local victim = hit.entity.alive and hit.entity
    if victim and victim:hasTag "bat" then victim.script:die() end
    if victim and victim.alive and victim:hasTag "miner" and hit.distance < self.radius then
      victim.script:hurt()
    end
  end
  for _, camera in world:each "Camera2D" do
    camera.shake = camera.shake + 4
  end
  local glare = world:spawn {
    Transform = { x = x, y = y },
    Light2D = { color = "#ffb060", radius = 220, intensity = 2.5, shadows = "static" },
  }
  world:tween(
    glare.Light2D,
    { intensity = 0 },
    0.7,
    { ease = "out", onDone = function() glare:destroy() end }
  )
  world:burst(x, y, 50, FIRE)
  world.sound:play("sounds/boom.wav", { at = { x = x, y = y }, range = 900 })
  world:emit("exploded", { x = x, y = y })
  self.entity:destroy()
end

return Bomb
