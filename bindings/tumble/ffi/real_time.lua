-- The system's monotonic clock. `os.clock` would not do: it adds up every thread, a software renderer's too.
local ffi = require "ffi"

ffi.cdef 'int tb_read_clock(int clock, long *time) asm("clock_gettime");'

local MONOTONIC = 1
local time = ffi.new("long[2]") --[[@as any]]

---@return number seconds from an arbitrary start
return function()
  ffi.C.tb_read_clock(MONOTONIC, time)
  return tonumber(time[0]) + tonumber(time[1]) * 1e-9
end
