-- A miner's grappling rope. Hold to see where the hook will fly, and let go to throw it.

---@class deep.Rope
---@field miner deep.Miner
---@field arc? number[] the path of a throw, while it is being aimed
---@field hook? tumble.Entity in flight
---@field thrownAt integer
---@field anchor? { x: number, y: number }
local Rope = {}
Rope.__index = Rope

local SPEED, REEL, FLIGHT_TICKS, SHORTEST, LONGEST = 390, 75, 36, 8, 220

---@param miner deep.Miner
---@return deep.Rope
function Rope.new(miner) return setmetatable({ miner = miner }, Rope) end

---@return tumble.Entity hook
function Rope:launch()
  local miner, place = self.miner, self.miner.entity.Transform
  local angle = math.atan2(
    miner:axis "moveY" < 0 and -2.5 or -1,
    miner:axis "moveY" < 0 and miner:axis "moveX" or miner.facing
  )
  return miner.world:spawn {
    prefab = "prefabs/hook.json",
    Transform = { x = place.x, y = place.y - 2 },
    RigidBody2D = { vx = SPEED * math.cos(angle), vy = SPEED * math.sin(angle) },
  }
end

---@param hook tumble.Entity
---@return boolean
local function hasCaught(hook)
  for _, other in ipairs(hook:touching()) do
    if other:hasTag "rock" then return true end
  end
  return false
end

---The same throw, with the same physics, so it knows of crates and water too.
---@return number[] points
function Rope:foresee()
  local hook, points = self:launch(), {}
  for tick = 0, FLIGHT_TICKS do
    points[2 * tick + 1], points[2 * tick + 2] = hook.Transform.x, hook.Transform.y
    if hasCaught(hook) then break end
    self.miner.world:step()
  end
  return points
end

function Rope:release()
  if self.hook then self.hook:destroy() end
  self.miner.entity:remove "Joint2D"
  self.hook, self.anchor = nil, nil
end

function Rope:catch()
  local x, y = self.hook.Transform.x, self.hook.Transform.y
  self:release()
  self.anchor = { x = x, y = y }
  self.miner.entity:add("Joint2D", { type = "rope", anchorBX = x, anchorBY = y })
  self.miner.world.sound:play("sounds/clink.wav", { at = self.anchor })
  self.miner.world:emit("hooked", self.anchor)
end

---@param dt number
function Rope:update(dt)
  local world, player, joint = self.miner.world, self.miner.player, self.miner.entity.Joint2D
  self.arc = world.input:down("rope", player) and world:predict(function() return self:foresee() end) or nil
  if world.input:released("rope", player) then
    self:release()
    self.hook, self.thrownAt = self:launch(), world.tick
  elseif self.hook and hasCaught(self.hook) then
    self:catch()
  elseif self.hook and world.tick > self.thrownAt + FLIGHT_TICKS then
    self:release()
  elseif joint and self.anchor then
    local place = self.miner.entity.Transform
    local span = math.sqrt((place.x - self.anchor.x) ^ 2 + (place.y - self.anchor.y) ^ 2)
    -- It stops winding when the miner is caught on a ledge.
    joint.length =
      math.max(math.min(joint.length + REEL * dt * self.miner:axis "moveY", LONGEST), SHORTEST, span - 2)
    if not self:isHeld() then self:release() end
  end
end

---@return boolean
function Rope:isHeld()
  local near = { shape = "circle", radius = 5 }
  return self.miner.world:overlap2D(near, self.anchor.x, self.anchor.y, { layers = "Rock" })[1] ~= nil
end

---@param g tumble.Graphics
function Rope:draw(g)
  for i = 5, #(self.arc or {}), 4 do
    g:circle(self.arc[i], self.arc[i + 1], 1, "#fff6c8")
  end
  if self.arc then
    g:circle(self.arc[#self.arc - 1], self.arc[#self.arc], 3, { color = "#fff6c8", stroke = 1 })
  end
  local x, y = g:position(self.miner.entity)
  if self.hook then
    local hookX, hookY = g:position(self.hook)
    g:line(x, y, hookX, hookY, "tan")
  elseif self.anchor then
    g:line(x, y, self.anchor.x, self.anchor.y, "tan")
  end
end

return Rope
