local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

---Gives off particles at a point in the 2D world, with no entity.
---@param world tumble.CoreWorld
---@param x number
---@param y number
---@param count number
---@param fields? table those of a Particles2D
return function(world, x, y, count, fields)
  errors.expect(x, "number", "burst", "x")
  errors.expect(y, "number", "burst", "y")
  errors.expect(count, "number", "burst", "the count")
  local core, item = world._handle, value.encode(fields or {}, "burst")
  local particles = C.tb_trait_parse(core, C.TB_PARTICLES_2D, item)
  C.tb_value_free(item)
  if particles == nil then
    errors.fail("%s", (ffi.string(C.tb_world_error(core)):gsub("the shape:", "burst:")))
  end
  local isDone = C.tb_world_burst(core, particles, x, y, count)
  C.tb_trait_free(C.TB_PARTICLES_2D, particles)
  if not isDone then errors.failIn(core) end
end
