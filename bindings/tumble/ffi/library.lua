-- Loads Tumble's shared libraries, which lie beside the runtime's Lua modules.
local build = require "tumble.build"
local ffi = require "ffi"

local library = {}

---The folder that holds the libraries and the `tumble` package.
---@type string
library.folder = debug.getinfo(1, "S").source:match("^@(.*)/tumble/ffi/library%.lua$")

-- busted forgets a spec file's modules when the file ends. A library must outlast them, since worlds that are
-- yet to be collected will call it, and its types cannot be declared twice.
local registry = debug.getregistry()
registry["tumble.libraries"] = registry["tumble.libraries"] or {}
local loaded = registry["tumble.libraries"]

---@param name string
---@return string
local function fileOf(name) return ("%s/lib%s%s"):format(library.folder, name, build.libraryEnding) end

---@param name string the library, without "lib" and its ending
---@param header string the header that declares it, without ".h"
---@return table
function library.load(name, header)
  if not loaded[name] then
    ffi.cdef(require("tumble.declarations." .. header))
    loaded[name] = ffi.load(fileOf(name))
  end
  return loaded[name]
end

---@param name string a C module among the libraries
---@return table
function library.open(name)
  loaded[name] = loaded[name] or assert(package.loadlib(fileOf(name), "luaopen_" .. name))()
  return loaded[name]
end

local isFirst = not loaded.tumble
library.C = library.load("tumble", "tumble")
-- The program's own LuaJIT has Tumble's maths already. A system's has the system's.
if isFirst then
  library.C.tb_libm_lend_to_lua()
  jit.flush()
end

return library
