-- Loads Tumble's shared libraries, which lie beside the runtime's Lua modules.
local ffi = require "ffi"

local library = {}

---The folder that holds the libraries and the `tumble` package.
---@type string
library.folder = debug.getinfo(1, "S").source:match("^@(.*)/tumble/ffi/library%.lua$")

---@param name string the library, without "lib" and ".so"
---@param header string the header in core/include/tumble that declares it, without ".h"
---@return table
function library.load(name, header)
  ffi.cdef(require("tumble.declarations." .. header))
  return ffi.load(("%s/lib%s.so"):format(library.folder, name)) --[[@as table]]
end

library.C = library.load("tumble", "tumble")

return library
