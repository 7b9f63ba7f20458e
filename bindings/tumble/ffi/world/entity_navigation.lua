-- The methods of an entity that has a NavigationAgent3D.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---@class tumble.Entity
local Entity = require "tumble.ffi.world.entity_orientation"

local point = ffi.new("TbVec3") --[[@as any]]

---Sends it after an entity, or to a point in the world.
---@param x number|tumble.Entity|{ x: number, y: number, z: number }
---@param y? number
---@param z? number
function Entity:walkTo(x, y, z)
  local target = value.isEntity(x) and self._world:_handleOf(x, "walkTo") or 0
  if target == 0 then
    if type(x) == "table" then
      x, y, z = x.x, x.y, x.z
    end
    if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
      errors.fail("walkTo: needs an entity, or x, y and z")
    end
    point.x, point.y, point.z = x, y, z
  end
  if not C.tb_agent_send(self._core, self._handle, target, point) then errors.failIn(self._core) end
end

function Entity:stopWalking()
  if not C.tb_agent_send(self._core, self._handle, 0, nil) then errors.failIn(self._core) end
end

return Entity
