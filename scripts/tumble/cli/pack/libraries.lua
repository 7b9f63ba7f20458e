-- Which of the system's shared libraries a packed game takes along.
local errors = require "tumble.ffi.errors"
local terms = require("tumble.cli.pack.terms").linux
local utils = require "pl.utils"

local libraries = {}

---@param names string
---@return table<string, boolean>
local function setOf(names)
  local set = {}
  for name in names:gmatch("%S+") do
    set[name] = true
  end
  return set
end

-- glibc works only with its own loader, so it comes from the player's machine. Tumble's own are packed apart.
-- Every desktop has the rest: the C++ library, HarfBuzz, what a window needs, and what those need in turn.
local LEFT_OUT = setOf [[c m dl pthread rt resolv util mvec tumble stdc++ gcc_s
  harfbuzz graphite2 glib pcre2 freetype png16 brotlidec brotlicommon z
  X11 xcb Xau Xdmcp bsd md drm gbm asound dbus systemd gcrypt gpg lz4 lzma cap]]
-- These decide how a game plays, and no driver shares them.
local ALWAYS_OURS =
  setOf "luajit chipmunk ode ccd qhull_r Recast Detour DetourCrowd cjson SDL2 fribidi unistring"

---@param file string
---@return string stem such as "SDL2"
local function stemOf(file) return file:match("[^/]*$"):gsub("^lib", ""):match("^[%w_+]*") end

---@param file string
---@return boolean isSpare whether the player's own copy is used, if there is one
function libraries.isSpare(file) return not ALWAYS_OURS[stemOf(file)] end

---@param file string
---@return string? licence nil if it is not known to be safe for a game
function libraries.licenceOf(file) return terms[stemOf(file)] end

---@param binaries string[]
---@return string[] files sorted
function libraries.neededBy(binaries)
  local command = utils.quote_arg { "env", "LD_PRELOAD=", "ldd", unpack(binaries) }
  local isRun, _, listing, messages = utils.executeex(command)
  if not isRun then error("ldd cannot list the libraries: " .. messages, 0) end
  local missing = listing:match("(%S+) => not found")
  if missing then error(missing .. " is not installed, and the packed game needs it", 0) end
  local found = {}
  for file in listing:gmatch(" => (/[^\n]*) %(0x") do
    found[file] = not LEFT_OUT[stemOf(file)] or nil
  end
  return errors.namesIn(found)
end

return libraries
