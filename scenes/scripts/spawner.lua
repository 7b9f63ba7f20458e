-- Spawns prefabs in turn at the entity's place, and removes the oldest when there are too many.
---@class scenes.Spawner: tumble.Behaviour
---@field prefabs string[]
---@field period number seconds
---@field most integer
---@field scatter number how far along X from the entity each may start
local Spawner = { props = { prefabs = {}, period = 1, most = 8, scatter = 0 } }

function Spawner:start()
  self.spawned, self.count = {}, 0
  self:spawn()
  self:every(self.period, self.spawn)
end

function Spawner:spawn()
  local place = self.entity.Transform
  local definition = {
    prefab = self.prefabs[self.count % #self.prefabs + 1],
    Transform = { x = place.x + self.scatter * (2 * math.random() - 1), y = place.y, z = place.z },
  }
  self.count = self.count + 1
  table.insert(self.spawned, self.world:spawn(definition))
  if #self.spawned > self.most then table.remove(self.spawned, 1):destroy() end
end

return Spawner
