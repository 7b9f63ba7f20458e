-- The system's monotonic clock. `os.clock` would not do: it adds up every thread, a software renderer's too.
local C = require("tumble.ffi.library").C

---@return number seconds from an arbitrary start
return function() return C.tb_clock_seconds() end
