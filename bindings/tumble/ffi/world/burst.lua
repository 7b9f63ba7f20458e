-- A world's methods that give off particles with no entity.
local errors = require "tumble.ffi.errors"
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local bursts = {}

---@param world tumble.CoreWorld
---@param call string
---@param trait integer
---@param fields? table
---@param giveOff fun(core: any, particles: any, ...: number): boolean
---@param ... number the place, and then the count
local function burst(world, call, trait, fields, giveOff, ...)
  local last = select("#", ...)
  for i = 1, last do
    errors.expect(select(i, ...), "number", call, i == last and "the count" or ("xyz"):sub(i, i))
  end
  local core, item = world._handle, value.encode(fields or {}, call)
  local particles = C.tb_trait_parse(core, trait, item)
  C.tb_value_free(item)
  if particles == nil then
    errors.fail("%s", (ffi.string(C.tb_world_error(core)):gsub("the shape:", call .. ":")))
  end
  local isDone = giveOff(core, particles, ...)
  C.tb_trait_free(trait, particles)
  if not isDone then errors.failIn(core) end
end

---Gives off particles at a point in the 2D world, with no entity.
---@param world tumble.CoreWorld
---@param x number
---@param y number
---@param count number
---@param fields? table those of a Particles2D
function bursts.burst(world, x, y, count, fields)
  burst(world, "burst", C.TB_PARTICLES_2D, fields, C.tb_world_burst, x, y, count)
end

---Gives off particles at a point in the 3D world, with no entity.
---@param world tumble.CoreWorld
---@param x number
---@param y number
---@param z number
---@param count number
---@param fields? table those of a Particles3D
function bursts.burst3D(world, x, y, z, count, fields)
  burst(world, "burst3D", C.TB_PARTICLES_3D, fields, C.tb_world_burst_3d, x, y, z, count)
end

return bursts
