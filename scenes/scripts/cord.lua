-- Stretches the entity's Renderable, one unit long, from where it starts to its load: the look of a rope or a rod.
local tumble = require "tumble"

---@class scenes.Cord: tumble.Behaviour
---@field load tumble.Entity the body at the far end. If it has a joint, the cord breaks with that
local Cord = {}

function Cord:start()
  local place, load = self.entity.Transform, self.load
  local x0, y0, z0 = place.x, place.y, place.z
  local look, joint = self.entity.Renderable2D or self.entity.Renderable3D, load.Joint2D or load.Joint3D
  local function follow()
    local dx, dy, dz = load.Transform.x - x0, load.Transform.y - y0, load.Transform.z - z0
    place.x, place.y, place.z = x0 + dx / 2, y0 + dy / 2, z0 + dz / 2
    place.sx = math.max(math.sqrt(dx * dx + dy * dy + dz * dz), 0.001)
    if self.entity.Renderable3D then
      place.ry, place.rz = math.atan2(-dz, dx), math.atan2(dy, math.sqrt(dx * dx + dz * dz))
    else
      place.rz = math.atan2(dy, dx)
    end
    look.visible = not (joint and joint.isBroken)
  end
  -- After the step, or the cord would trail its load by a tick.
  self.stop = self.world:system { priority = tumble.TRANSFORM, update = follow }
end

function Cord:onDestroy()
  if self.stop then self.stop() end
end

return Cord
