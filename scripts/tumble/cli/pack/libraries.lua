-- Which of the system's shared libraries a packed game takes along.
local errors = require "tumble.ffi.errors"
local utils = require "pl.utils"

local libraries = {}

---@param names string
---@return table<string, boolean>
local function setOf(names)
  local set = {}
  for name in names:gmatch("%S+") do
    set["lib" .. name] = true
  end
  return set
end

-- glibc works only with its own loader, so it comes from the player's machine. Tumble's own are packed apart.
local LEFT_OUT = setOf "c m dl pthread rt resolv util mvec tumble"
-- These decide how a game plays, and no driver shares them.
local ALWAYS_OURS =
  setOf "luajit chipmunk ode ccd qhull_r cjson assimp draco minizip epoxy SDL2 fribidi unibreak"

---@param file string
---@return string stem such as "libSDL2"
local function stemOf(file) return file:match("[^/]*$"):match("^[%w_+]*") end

---@param file string
---@return boolean isSpare whether the player's own copy is used, if there is one
function libraries.isSpare(file) return not ALWAYS_OURS[stemOf(file)] end

---@param binaries string[]
---@param loadedLater? string the name of a library that they open at run time
---@return string[] files sorted
function libraries.neededBy(binaries, loadedLater)
  local command = utils.quote_arg { "env", "LD_PRELOAD=" .. (loadedLater or ""), "ldd", unpack(binaries) }
  local isRun, _, listing, messages = utils.executeex(command)
  if not isRun then error("ldd cannot list the libraries: " .. messages, 0) end
  local missing = listing:match("(%S+) => not found")
    or loadedLater and not listing:find(loadedLater .. " => ", 1, true) and loadedLater
  if missing then error(missing .. " is not installed, and the packed game needs it", 0) end
  local found = {}
  for file in listing:gmatch(" => (/[^\n]*) %(0x") do
    found[file] = not LEFT_OUT[stemOf(file)] or nil
  end
  return errors.namesIn(found)
end

return libraries
