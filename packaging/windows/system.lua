-- As much of LuaSystem as busted calls. That library is not built for Windows.
local system = require "tumble.ffi.system"

local offset = os.time() - system.clock()

return {
  monotime = system.clock,
  gettime = function() return offset + system.clock() end,
  sleep = system.sleep,
}
