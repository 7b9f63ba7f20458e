-- Paths, programs and time, as this operating system has them.
local ffi = require "ffi"
local value = require "tumble.ffi.value"
local C = require("tumble.ffi.library").C

local system = {}

---@param path string
---@return boolean
function system.isAbsolute(path) return C.tb_path_is_absolute(path) end

---@param path string
---@return string? real absolute, free of links, and with "/" between its names; nil if there is no such file
function system.realPath(path)
  local real = C.tb_path_real(path)
  return real ~= nil and ffi.string(real) or nil
end

---@param folder string
---@return string[] names sorted; none if there is no such folder
function system.namesIn(folder) return value.take(C.tb_folder_names(folder)) end

---@param path string as a user typed it
---@return string path with "/" between its names
function system.withSlashes(path) return (path:gsub(package.config:sub(1, 1), "/")) end

---Runs a program, with no shell between.
---@param arguments string[] the first of which is the program
---@return integer status 127 if it could not be started
function system.run(arguments)
  io.stdout:flush()
  local list = ffi.new("const char *[?]", #arguments + 1)
  for i, argument in ipairs(arguments) do
    list[i - 1] = argument
  end
  return C.tb_program_run(list)
end

---@return number seconds from an arbitrary start
function system.clock() return C.tb_clock_seconds() end

---@param seconds number
function system.sleep(seconds) C.tb_clock_sleep(math.max(0, seconds)) end

---@param bytes string
---@return string? deflated as a zip file has them, unless that is no smaller
---@return integer checksum
function system.deflate(bytes)
  local packed = ffi.new("char[?]", #bytes)
  local size = tonumber(C.tb_deflate(bytes, #bytes, packed, #bytes))
  return size > 0 and ffi.string(packed, size) or nil, C.tb_crc32(bytes, #bytes)
end

return system
