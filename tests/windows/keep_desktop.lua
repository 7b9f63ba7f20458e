-- Uses wine's desktop until it is killed, so that the desktop is started once and not by some test.
local ffi = require "ffi"

ffi.cdef "void *GetDesktopWindow(void);"
ffi.load("user32").GetDesktopWindow()
print "ready"
io.stdout:flush()
require("tumble.ffi.system").sleep(24 * 3600)
